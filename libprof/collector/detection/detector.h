/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A detector watches the running program for one kind of waste.

   It is defined in its kind's file in kinds/, and make lists all the detectors. The command links
   those files too, for the kinds' sentences, but has no engine. So a detector stands within
   `#ifdef LP_WITH_DETECTORS`, which is defined only for the tool.

   A detector reads the program's memory only through guest_data.h, which never faults. */
#ifndef LP_DETECTOR_H
#define LP_DETECTOR_H

#include "collector/detection/guest_data.h"
#include "collector/detection/ledger.h"
#include "collector/detection/sample.h"

/* What a detector makes of one sampled call. It is all zero for a call that wastes nothing. */
typedef struct {
    LpWaste waste;

    /* The remedy also saves the later calls that use the sample's handle in these ways, such as the
       free after a needless malloc. These are LpHandleUse bits. */
    unsigned saved_handle_uses;

    /* The remedy also saves this many picoseconds in the caller, such as the steps of its loop. */
    uint64_t saved_in_caller;
} LpVerdict;

/* All members but `kind` are optional. */
typedef struct {
    const LpFindingKind *kind;

    /* For a kind that is sampled. It sees calls of the functions whose rows name it, and of its
       `libc_functions`. Calls come in bursts of consecutive calls on one call path. The first calls
       of a burst only prime the detector: their verdicts are dropped. */

    size_t state_size; /* the bytes that it keeps for each call path; they start as zeros */

    /* These look at the program's memory just before the call, and just after it. */
    void (*before_call)(void *state, const LpSample *call);
    void (*after_call)(void *state, const LpSample *call);

    /* This comes after the call or, if the call created a handle, once that has been tracked.
       `previous` is the call just before on this path, or NULL at the start of a burst. */
    LpVerdict (*judge_call)(void *state, const LpSample *call, const LpSample *previous);

    /* Asks for another priming call, when the burst has had `calls_seen`. The default is one. */
    bool (*needs_more_priming)(const void *state, uint32_t calls_seen);

    /* Asks that the burst go on, whatever the budget, because any call might disprove a finding. */
    bool (*needs_every_call)(const void *state);

    /* Says that the path has no finding, whatever single calls show. The last answer counts. */
    bool (*rules_out)(const void *state);

    /* A path is normally sampled only from its second call on. If this is not 0, a first call of so
       many bytes is sampled too, since it may be the only one. */
    uint64_t least_size_of_first_call;

    /* Hears of every sampled call that has ended, whichever kind it was sampled for. */
    void (*overhear_call)(const LpSample *call);

    /* These hear of every system call. They report waste themselves, with lp_note_waste. `watch` is
       the call path that made the system call, and `time` its price in picoseconds. */

    void (*before_system_call)(const LpSystemCall *call);
    void (*after_system_call)(LpWatch *watch, const LpSystemCall *call, uint64_t time);

    /* These judge a path by all that the run has shown so far. They are asked each time a profile
       is made, which may be a checkpoint, so they must change nothing. The first says that the
       pattern is needed. The second says that the author seems to want it, so that the finding is
       held back. The third says that only the kind's `variant` is a safe remedy. */

    bool (*is_needed)(const LpWatch *watch);
    bool (*is_deliberate)(const LpWatch *watch);
    bool (*needs_variant)(const LpWatch *watch);

    /* For a pattern that is so common that it is worth a mention only if it saves this much. */
    uint32_t least_percent_of_run;

    /* For a kind that writes `finding` records of its own. It runs after the ledger's export. */
    void (*export_records)(LpExport *export);

    /* For a kind that saves elapsed time: the nanoseconds that the run would take at the least,
       even if all of the kind's findings were mended. */
    uint64_t (*least_elapsed_time)(void);

    /* Drops what the detector knows, when the counts are zeroed and in a new process. */
    void (*forget)(void);
} LpDetector;

/* All the detectors, in the order of their files' names. The list ends with NULL. */
extern const LpDetector *const lp_detectors[];

static inline uint64_t lp_absolute_difference(uint64_t one, uint64_t other)
{
    return one > other ? one - other : other - one;
}

#endif
