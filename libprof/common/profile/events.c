/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/events.h"

enum {
    WALL = 1 << LP_METRIC_WALL | 1 << LP_METRIC_NATIVE_WALL,
    ESTIMATE = 1 << LP_METRIC_ESTIMATE,
    EVERY_METRIC = 1 << LP_METRIC_INSTRUCTIONS | WALL | ESTIMATE,
};

static const LpUnit instructions = {
    .word = "instructions",
    .heading = "Instructions",
    .abbreviation = "Instr.",
    .aligned = lp_grouped,
    .brief = lp_grouped,
    .brief_suffix = " instructions",
    .summary_heading = "Instructions",
    .per_call_heading = "Instr/Call",
    .library_heading = "Lib.Instr.",
    .range_heading = "Instr. from",
    .resolution = 1,
    .noise = 10000,
};

/* No metric shows these two units as its cost, so they need no other headings. */
static const LpUnit calls = {"calls", "Calls", "Calls", lp_grouped, .brief = lp_grouped};
static const LpUnit times = {"times", "Count", "Count", lp_grouped, .brief = lp_grouped};

static const LpUnit seconds = {
    .word = "seconds under Valgrind",
    .heading = LP_MEASURED_HEADING,
    .abbreviation = "Sec.",
    .aligned = lp_seconds,
    .brief = lp_duration,
    .brief_suffix = "",
    .summary_heading = LP_MEASURED_HEADING,
    .per_call_heading = "Time/Call",
    .library_heading = "Lib.Seconds",
    .range_heading = "Time from",
    .resolution = LP_NS_PER_LAST_PLACE,
    .noise = 10000000,
    .is_time = true,
};

static const LpUnit estimated_seconds = {
    .word = "estimated seconds",
    .heading = "Est.Seconds",
    .abbreviation = "Est.Sec.",
    .aligned = lp_seconds,
    .brief = lp_duration,
    .brief_suffix = " (estimated)",
    .summary_heading = "Est.Duration",
    .per_call_heading = "Time/Call",
    .library_heading = "Lib.Est.Sec.",
    .range_heading = "Est. from",
    .resolution = LP_NS_PER_LAST_PLACE,
    .noise = 10000,
    .is_time = true,
};

const LpEventType lp_events[LP_EVENTS] = {
    [LP_INSTRUCTIONS] = {"Ir", "Instructions", &instructions, EVERY_METRIC, "instructions"},
    [LP_LIBRARY_CALLS] = {"LibCalls", "Library calls", &calls, EVERY_METRIC, "libraryCalls"},
    [LP_NS] = {"Ns", "Wall time under Valgrind (ns)", &seconds, WALL, "ns"},
    [LP_WAITING_NS] = {"Waiting", "Waiting, a part of wall time (ns)", &seconds, WALL, "waitingNs"},
    [LP_NATIVE_NS] = {"NativeNs", "Estimated native wall time (ns)", &estimated_seconds, WALL,
                      "nativeNs"},
    [LP_ESTIMATED_NS] = {"EstNs", "Estimated native CPU time (ns)", &estimated_seconds, ESTIMATE,
                         "estimatedNs"},
    [LP_CACHE_MISSES] = {"CacheMisses", "Simulated cache misses", &times, ESTIMATE, "cacheMisses"},
    [LP_PAGE_FAULTS] = {"PageFaults", "Simulated page faults", &times, ESTIMATE, "pageFaults"},
    [LP_SYSTEM_CALLS] = {"SysCalls", "System calls", &calls, ESTIMATE, "systemCalls"},
    [LP_MISPREDICTIONS] = {"Mispredicts", "Simulated branch mispredictions", &times, ESTIMATE,
                           "mispredictions"},
};

const LpCauseType lp_causes[LP_CAUSES] = {
    [LP_CAUSE_INSTRUCTIONS] = {"instructions", "Instructions", LP_INSTRUCTIONS},
    [LP_CAUSE_MISPREDICTIONS] = {"mispredictions", "Mispredicted branches", LP_MISPREDICTIONS},
    [LP_CAUSE_CACHE_MISSES] = {"cache-misses", "Cache misses", LP_CACHE_MISSES},
    [LP_CAUSE_PREFETCHES] = {"prefetches", "Prefetched cache lines", LP_EVENTS},
    [LP_CAUSE_PAGE_FAULTS] = {"page-faults", "Page faults", LP_PAGE_FAULTS},
    [LP_CAUSE_UNMAPPED_PAGES] = {"unmapped-pages", "Pages given back", LP_EVENTS},
    [LP_CAUSE_SYSTEM_CALLS] = {"system-calls", "System calls", LP_SYSTEM_CALLS},
    [LP_CAUSE_VDSO_CALLS] = {"vdso-calls", "Calls of the vDSO", LP_EVENTS},
};

const LpMetricType lp_metrics[LP_METRIC_NATIVE_WALL + 1] = {
    [LP_METRIC_INSTRUCTIONS] = {"instructions", "instructions", .event = LP_INSTRUCTIONS},
    [LP_METRIC_WALL] =
        {"wall", "wall time", LP_NS, .includes_waits = true, .has_overhead = true,
         .caveat = "waits are real time, but running time is slowed by Valgrind. There is no\n"
                   "vDSO, so clock_gettime and its like make real system calls."},
    [LP_METRIC_ESTIMATE] =
        {"estimate", "estimated time", LP_ESTIMATED_NS,
         .caveat = "times are an estimate of native CPU time, made from counts and prices.\n"
                   "Waits are not in it."},
    [LP_METRIC_NATIVE_WALL] =
        {"wall", "wall time", LP_NATIVE_NS, .includes_waits = true, .has_overhead = true,
         .caveat = "Est.Duration is the time without Valgrind: waits as measured, and an estimate\n"
                   "of the work, which Valgrind slows unevenly."},
};
