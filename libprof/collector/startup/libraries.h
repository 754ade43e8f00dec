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

/* An object as it is mapped. Its path, file name and image last as long as the process. */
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
    struct LpLibrary *needed_by;      /* the first library that listed it as needed, or NULL */
    bool is_program, is_from_start;
    bool is_runtime;   /* it comes with the C library or a compiler */
    bool has_link_map; /* we can tell when the loader works on it */
    bool is_inherited; /* from the parent process */
    bool is_in_child;  /* it was loaded before a fork */

    LpExpense expenses[LP_LOADER_WORKS];
    uint64_t avoidable_ps; /* the part of the expenses that `first_load` causes, in picoseconds */

    LpLibraryUse use; /* kept by usage.c */
    LpLibraryUse use_at_fork;

    /* Kept by records.c. */
    LpLibraryUse exported_use; /* the use that the latest profile recorded */
    uint64_t dumped_ps;
    bool is_being_dumped, was_dumped;

    struct LpLibrary *next; /* in order of loading */
} LpLibrary;

/* The head of the list of libraries. It is not a library itself: it is charged the loader's work
   that belongs to no single library. */
extern LpLibrary lp_no_library;

/* The first object to be added must be the program. */
LpLibrary *lp_library_add(LpLoadedFile file, LpNode *load);

/* Returns NULL unless the loader has loaded that file. */
LpLibrary *lp_library_of(LpText path);

/* Whether `library` lists `other` among the libraries that it needs. */
bool lp_library_needs(const LpLibrary *library, const LpLibrary *other);

/* lp_seeks_link_map says whether the newest library's `struct link_map` is still unknown. If so,
   lp_consider_link_map tests whether an address is that link map, and remembers it if it is. */
bool lp_seeks_link_map(void);
void lp_consider_link_map(uintptr_t address);
LpLibrary *lp_library_with_link_map(uintptr_t address);

/* Whether the function is one of the library's constructors or destructors. The library must have
   been relocated. */
bool lp_is_constructor(const LpLibrary *library, uintptr_t function);

static inline bool lp_is_dynamic_string(const LpLibrary *library, uintptr_t address)
{
    return lp_range_holds(library->file.image->dynamic.strings, address - library->file.bias);
}

void lp_expense_add(LpExpense *sum, LpExpense expense);
uint64_t lp_price_of_expense(LpExpense expense);
void lp_library_charge(LpLibrary *library, LpLoaderWork work, LpExpense expense);

#endif
