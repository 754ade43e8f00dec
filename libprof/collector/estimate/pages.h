/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which of a process's pages Linux would have mapped, and so which uses of memory would fault. */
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

/* `start` is that of a page. Returns how many of the pages had been written, and tells `on_page`
   of each that was mapped. */
uint64_t lp_pages_unmap(LpPages *pages, uintptr_t start, uintptr_t size,
                        void on_page(uintptr_t address));

/* As mremap does, to a place where nothing is mapped. */
void lp_pages_move(LpPages *pages, uintptr_t from, uintptr_t to, uintptr_t size,
                   void on_page(uintptr_t address));

/* After a fork, each process faults at its next write to a page. The child also has to map the
   pages of files again. */
void lp_pages_fork(LpPages *pages, bool is_child);

#endif
