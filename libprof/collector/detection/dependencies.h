/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Notes the changes that give a program a reason to ask the same question again.

   For example, getpid gives one answer until the process forks. If a line has called getpid and the
   process forks afterwards, then keeping the answer on that line would be wrong. Samples may never
   see the other answer, so the changes themselves are watched. None of them is missed, and they are
   remembered across dumps. */
#ifndef LP_DEPENDENCIES_H
#define LP_DEPENDENCIES_H

#include "collector/detection/sample.h"

/* What a call of the function changes. These are the functions that no system call gives away. */
typedef enum {
    LP_CHANGES_NOTHING,
    LP_CHANGES_VARIABLE, /* the one whose name starts its first argument */
    LP_CHANGES_ALL_VARIABLES,
    LP_CHANGES_LOCALE,
    LP_CHANGES_LOCALE_IF_NAMED, /* unless its second argument is NULL */
    LP_CHANGES_PROGRAM,         /* exec */
    LP_CHANGES_BUFFERING,       /* of the stream that is its first argument */
} LpSideEffect;

LpSideEffect lp_change_made_by(const char *libc_function);

/* `sp` is the stack pointer on entry to the function. */
void lp_note_changing_call(LpSideEffect change, uintptr_t sp);

/* This must be told of the first call on each path whose row has `depends_on`. */
void lp_note_dependent_call(const LpNode *node, const LpKnownFunction *row, uintptr_t sp);

/* This must be told of every system call. `maker` is the row of the function that made it, or NULL.
   `is_in_handler` says whether a signal handler is running. */
void lp_changes_after_system_call(const LpSystemCall *call, const LpKnownFunction *maker,
                                  bool is_in_handler);

/* Notes that the path's call site has been seen to get two answers to one question. */
void lp_note_changed_answer(const LpNode *node);
bool lp_has_changed_answer(const LpNode *node);

/* Whether an answer, or anything that the row depends on, has changed since the path's call site
   was first used. All the paths through one call site agree, since one edit would alter them all.
 */
bool lp_has_reason_to_ask_again(const LpNode *node, const LpKnownFunction *row);

bool lp_has_started_threads(void);

/* Whether the system call has started a process. It is true in the child too. */
bool lp_starts_process(const LpSystemCall *call);

#endif
