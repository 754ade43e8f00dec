/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A model of which of a process's pages Linux would have mapped, and so of which accesses would
   fault. For example, reading a fresh anonymous page faults once, and writing to it faults
   again. */
#ifndef LP_PAGES_H
#define LP_PAGES_H

#include "common/base/table.h"

enum {
    LP_PAGE_SIZE = 4096,
    LP_PAGES_PER_FILE_FAULT = 16, /* a read maps the page's neighbours in the file too */
};

typedef enum { LP_NO_FAULT, LP_READ_FAULT, LP_FILE_FAULT, LP_WRITE_FAULT } LpFault;

/* Gives the first and last byte of the mapping around an address, and returns whether that maps a
   file. */
typedef bool LpFindFileMapping(uintptr_t address, uintptr_t *first, uintptr_t *last);

typedef struct {
    LpFindFileMapping *find_file_mapping;
    LpTable chunks;
    uint32_t recent[256]; /* indexes into `chunks` */
} LpPages;

LpPages lp_new_pages(LpFindFileMapping *find_file_mapping);
void lp_pages_free(LpPages *pages);

LpFault lp_pages_use(LpPages *pages, uintptr_t address, bool writes);

/* `start` must be page-aligned. Calls `on_page` for each page that was mapped, and returns how many
   of those had been written. */
uint64_t lp_pages_unmap(LpPages *pages, uintptr_t start, uintptr_t size,
                        void on_page(uintptr_t address));

/* Moves pages as mremap does. Nothing may be mapped at the destination. */
void lp_pages_move(LpPages *pages, uintptr_t from, uintptr_t to, uintptr_t size,
                   void on_page(uintptr_t address));

/* After a fork, each process faults at its next write to a page. The child also has to map the
   pages of files again. */
void lp_pages_fork(LpPages *pages, bool is_child);

#endif
