/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one way to watch library calls and system calls. An observer is a set of functions, any of
   which may be NULL, and it owns whatever it gathers. */
#ifndef LP_OBSERVER_H
#define LP_OBSERVER_H

#include "collector/engine/routine.h"
#include "collector/kernel/system_calls.h"

struct LpExport;

enum {
    LP_CALL_RETURNED = 1,  /* so lp_guest_result is its result. A longjmp ends a call without one */
    LP_CALL_UNCOUNTED = 2, /* it began before the present counts did, or while they were off */
};

typedef struct {
    /* Asked once about each function outside the program's own code. Returns NULL unless its calls
       are to be observed. The result is passed to `enter` and `leave`, and is never freed. */
    void *(*choose)(const LpRoutine *routine, const char *name);

    /* Returns a note to keep with the call. lp_guest_argument gives the arguments. */
    uintptr_t (*enter)(void *chosen, const LpSite *site, uintptr_t sp);

    /* `cost` is the call's own, in the run's metric. `how` has LP_CALL_ flags. */
    void (*leave)(void *chosen, uintptr_t note, uint64_t cost, unsigned how);

    /* These hear of every system call, whatever code makes it: lp_running_node tells. `note` is
       that of the call in which it is made, or 0. The time of one call may come in several pieces.
       A call that is restarted begins again without having ended. */
    void (*begin_system_call)(LpSystemCall *call, uintptr_t note);
    void (*spend_in_system_call)(LpSystemCall *call, uintptr_t note, uint64_t ns);
    void (*end_system_call)(const LpSystemCall *call);

    /* Adds to a profile what has been gathered, and leaves that as it is. */
    void (*export)(struct LpExport *export);
    void (*zero)(void);
} LpObserver;

enum { LP_MOST_OBSERVERS = 8 };

/* Those that choose functions are the first LP_CALL_OBSERVERS. The list ends with NULL. */
extern const LpObserver *lp_observers[LP_MOST_OBSERVERS + 1];

/* To be called before any code runs. Returns the observer's index in a routine's `chosen`. */
unsigned lp_add_observer(const LpObserver *observer);

/* Lets each observer choose a new routine. */
void lp_offer_to_observers(LpRoutine *routine, const char *name);

/* Whether any observer has a `leave` function, which the quickest probes cannot call. */
bool lp_observers_see_returns(void);

#endif
