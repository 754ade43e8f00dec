/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The entries of a profile: the calls by which the user's code enters foreign code (see owners.h).

   For `total += std::stoi(text);` the entry names that line and std::stoi, although std::stoi is
   inlined and the profile has only its calls of strtol and __cxa_throw. The entry's cost is that of
   all the foreign code below it. Where that code calls the user's code back, the entry's cost
   stops, and the callback has entries of its own. So no cost is counted twice.

   There is one entry for each call path. The lines, names and costs are the same before and after
   lp_expand_inlined_frames. */
#ifndef LP_ENTRIES_H
#define LP_ENTRIES_H

#include "common/advice/owners.h"

/* A line of the user's code, on one call path. */
typedef struct {
    uint32_t context; /* of the function whose code holds the line */
    uint32_t frame;   /* the line's source frame, or LP_NONE if the context's function says all */
    LpText function;  /* the name of the user's function, which may be an inlined one */
    LpPlace place;    /* its line is 0 without debug information */
} LpUserLine;

typedef struct {
    struct {
        LpUserLine line;
        LpText callee; /* the full name of the outermost foreign function */
    } key;
    LpOwner owner;    /* of the callee */
    bool is_inlined;  /* the callee is inlined into the line */
    uint32_t context; /* the first of the contexts that the line calls for this entry */
    uint64_t calls;   /* 0 for an inlined callee, since nothing counts its calls */

    /* An inlined callee's own instructions are not included: they are in the line's context. */
    LpCost cost;
    uint64_t native_ns; /* estimated CPU time, with the system calls; 0 with --findings=no */
} LpEntry;

typedef struct {
    LpTable table; /* of LpEntry, in the order of the contexts */

    /* For each context, the entry that its self cost belongs to. It is LP_NONE for the user's own
       functions, and for foreign code that none of the user's code leads to. */
    uint32_t *of_context;

    /* For each context, the estimated native time of its self cost and its own system calls. */
    uint64_t *self_ns;

    LpOwners owners;
} LpEntries;

/* The profile must have been loaded with its call paths. */
LpEntries lp_find_entries(const LpProfile *profile);
void lp_entries_free(LpEntries *entries);

/* Returns NULL where `of_context` has LP_NONE. */
static inline const LpEntry *lp_entry_of_context(const LpEntries *entries, uint32_t context)
{
    uint32_t index = entries->of_context[context];
    return index == LP_NONE ? NULL : lp_table_at(&entries->table, index);
}

/* Finds the user's innermost line at an instruction of a context's function. `frame` is the
   instruction's innermost source frame, or LP_NONE, and `place` its place. Returns false if all the
   code there is foreign. Otherwise `inlined` is set to the frame of the foreign function that is
   inlined into the line, or to LP_NONE. */
bool lp_find_user_line(const LpOwners *owners, const LpProfile *profile, uint32_t context,
                       uint32_t frame, LpPlace place, LpUserLine *line, uint32_t *inlined);

#endif
