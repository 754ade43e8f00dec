/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one way to watch library calls and system calls. An observer is a set of functions, any of
   which may be NULL, and it owns whatever it gathers. */
#ifndef LP_OBSERVER_H
#define LP_OBSERVER_H

#include "collector/engine/routine.h"
#include "collector/kernel/system_calls.h"

struct LpExport;

enum {
    /* The call returned, so lp_guest_result is valid. A call that a longjmp ends has no result. */
    LP_CALL_RETURNED = 1,
    /* The call began before the counts were last zeroed, or while collection was off. */
    LP_CALL_UNCOUNTED = 2,
};

typedef struct {
    /* This is called once for each function outside the program's own code. It returns NULL unless
       the function's calls are to be observed. The result is passed to `enter` and `leave` as
       `chosen`, and is never freed. */
    void *(*choose)(const LpRoutine *routine, const char *name);

    /* Returns a note to keep with the call. lp_guest_argument gives the arguments. */
    uintptr_t (*enter)(void *chosen, const LpSite *site, uintptr_t sp);

    /* `cost` is the call's self cost, in the run's metric. `how` holds LP_CALL_ flags. */
    void (*leave)(void *chosen, uintptr_t note, uint64_t cost, unsigned how);

    /* These are called for every system call, whatever code makes it; lp_running_node says which
       function that is. `note` is what `enter` returned for the enclosing library call, or 0. The
       time of one system call may be reported in several pieces. A system call that is restarted
       begins again without having ended. */
    void (*begin_system_call)(LpSystemCall *call, uintptr_t note);
    void (*spend_in_system_call)(LpSystemCall *call, uintptr_t note, uint64_t ns);
    void (*end_system_call)(const LpSystemCall *call);

    /* Adds what the observer has gathered to a profile, and does not change the gathered data. */
    void (*export)(struct LpExport *export);
    void (*zero)(void);
} LpObserver;

enum { LP_MOST_OBSERVERS = 12 };

/* The observers, ending with NULL. Those that have a `choose` function must be among the first
   LP_CALL_OBSERVERS. */
extern const LpObserver *lp_observers[LP_MOST_OBSERVERS + 1];

/* To be called before any code runs. Returns the observer's index in a routine's `chosen`. */
unsigned lp_add_observer(const LpObserver *observer);

/* Lets each observer choose a new routine. */
void lp_offer_to_observers(LpRoutine *routine, const char *name);

/* Whether any observer has a `leave` function, which the quickest probes cannot call. */
bool lp_observers_see_returns(void);

#endif
