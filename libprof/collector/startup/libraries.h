/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The objects that the dynamic loader has loaded, and what loading each has cost. */
#ifndef LP_STARTUP_LIBRARIES_H
#define LP_STARTUP_LIBRARIES_H

#include "collector/elf/image.h"
#include "collector/engine/tree.h"

typedef struct {
    LpCost cost;
    uint64_t system_calls, their_price;
} LpExpense;

/* An object as it is mapped. The text, the name and the image last as long as the process. */
typedef struct {
    LpText path;
    const char *file_name;
    const LpImage *image;
    uintptr_t bias;
    LpGroup group;
} LpLoadedFile;

/* A library is never freed, and serves again if its file is loaded again. */
typedef struct LpLibrary {
    LpLoadedFile file;
    const char *name;
    LpNode *first_load, *latest_load; /* start-up, or a call such as dlopen */
    struct LpLibrary *needed_by;      /* the first that named it, or NULL */
    bool is_program, is_from_start;
    bool is_runtime;   /* it comes with the C library or a compiler */
    bool has_link_map; /* we can tell when the loader works on it */
    bool is_inherited; /* from the parent process */
    bool is_in_child;  /* it was loaded before a fork */

    LpExpense expenses[LP_LOADER_WORKS];
    uint64_t avoidable_ps; /* the part of them that `first_load` causes */

    LpLibraryUse use; /* kept by usage.c */
    LpLibraryUse use_at_fork;

    /* Kept by records.c. */
    LpLibraryUse exported_use; /* what the latest profile says of it */
    uint64_t dumped_ps;
    bool is_being_dumped, was_dumped;

    struct LpLibrary *next; /* in order of loading */
} LpLibrary;

/* All the libraries. The first stands for the loader's work for no one library. */
extern LpLibrary lp_no_library;

/* The first to be added is the program. */
LpLibrary *lp_library_add(LpLoadedFile file, LpNode *load);

/* NULL unless the loader has loaded that file. */
LpLibrary *lp_library_of(LpText path);

/* Whether the first was linked with the second. */
bool lp_library_needs(const LpLibrary *library, const LpLibrary *other);

/* Takes note if the address is that of the newest library's `struct link_map`. */
bool lp_seeks_link_map(void);
void lp_consider_link_map(uintptr_t address);
LpLibrary *lp_library_with_link_map(uintptr_t address);

/* Whether it is among the constructors and destructors. The library must have been relocated. */
bool lp_is_constructor(const LpLibrary *library, uintptr_t function);

static inline bool lp_is_dynamic_string(const LpLibrary *library, uintptr_t address)
{
    return lp_range_holds(library->file.image->dynamic.strings, address - library->file.bias);
}

void lp_expense_add(LpExpense *sum, LpExpense expense);
uint64_t lp_price_of_expense(LpExpense expense);
void lp_library_charge(LpLibrary *library, LpLoaderWork work, LpExpense expense);

#endif
