/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the findings know of the costly operations of libraries and of language runtimes.

   They are a part of each library's table (see known_functions.h). A row says which entries
   (see entries.h) are uses of one operation. It knows them by name alone, so one row serves a
   library whether that is inlined, linked statically or shared. */
#ifndef LP_OPERATIONS_H
#define LP_OPERATIONS_H

#include "common/base/host.h"

/* Patterns for names without template arguments or parameters, such as "std::vector::push_back".
   A star stands for any text. The list ends with NULL. */
typedef const char *const *LpNamePatterns;
#define LP_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* These two stand in for the names of such functions, whatever the type. */
#define LP_COPY_CONSTRUCTOR "(copy constructor)"
#define LP_RUST_CLONE "(clone)"

typedef struct {
    const char *kind; /* the name of the kind of finding, such as "repeated-setup" */

    /* These replace the kind's own sentences, and may be NULL. {wasteful} in the evidence is the
       number of uses, or for copies and containers that of their allocations. */
    const char *evidence, *remedy;

    /* An entry is a use if the user's line calls one of `calls`, and that leads to one of `inside`.
       Either may be NULL, which allows anything. */
    LpNamePatterns calls, inside;
    const char *unless_name_has; /* text in the callee's full name that rules the entry out */
    const char *if_run_calls;    /* a pattern for a function that the run must have called */

    /* Other entries that undo the operation or follow from it, and that the remedy removes too. */
    LpNamePatterns teardown;

    /* A part of the operation that the remedy still has to do. */
    LpNamePatterns kept;

    uint32_t least_uses;    /* in the whole run, from one line; 0 stands for 100 */
    uint32_t least_percent; /* of the run that the remedy must save; 0 stands for 2 */
    uint32_t saved_percent; /* the part of the cost that the remedy removes; 0 stands for all */
    uint32_t least_instructions; /* in the average use, outside the C library */

    bool costs_only_inside;   /* the rest of the entry is useful work */
    bool is_one_cause;        /* one change, such as that of a type, mends all the lines */
    bool is_mended_in_caller; /* a function that does nothing else is not where the change goes */
    bool is_last_resort; /* a detector sees the arguments, so any finding of its own is better */
    bool starts_thread;
    bool fills_container; /* `teardown` must then be in the same function of the user's */
} LpOperation;

#endif
