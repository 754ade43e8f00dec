/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/events.h"

enum { EVERY_METRIC = (1 << LP_METRICS) - 1 };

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

/* No metric shows calls as its cost, so they need none of the reports' other headings. */
static const LpUnit calls = {"calls", "Calls", "Calls", lp_grouped, .brief = lp_grouped};

static const LpUnit seconds = {
    .word = "seconds",
    .heading = "Seconds",
    .abbreviation = "Sec.",
    .aligned = lp_seconds,
    .brief = lp_duration,
    .brief_suffix = "",
    .summary_heading = "Duration",
    .per_call_heading = "Sec/Call",
    .library_heading = "Lib.Seconds",
    .range_heading = "Time from",
    .resolution = LP_NS_PER_LAST_PLACE,
    .noise = 10000000,
    .is_time = true,
};

const LpEventType lp_events[LP_EVENTS] = {
    [LP_INSTRUCTIONS] = {"Ir", "Instructions", &instructions, EVERY_METRIC, "instructions"},
    [LP_LIBRARY_CALLS] = {"LibCalls", "Library calls", &calls, EVERY_METRIC, "libraryCalls"},
    [LP_NS] = {"Ns", "Wall time (ns)", &seconds, 1 << LP_METRIC_WALL, "ns"},
    [LP_WAITING_NS] = {"Waiting", "Waiting, a part of wall time (ns)", &seconds,
                       1 << LP_METRIC_WALL, "waitingNs"},
};

const LpMetricType lp_metrics[LP_METRICS] = {
    [LP_METRIC_INSTRUCTIONS] = {"instructions", "instructions", .event = LP_INSTRUCTIONS},
    [LP_METRIC_WALL] =
        {"wall", "wall time", LP_NS, .includes_waits = true, .has_overhead = true,
         .caveat = "waits are real time, but running time is slowed by Valgrind. There is no\n"
                   "vDSO, so clock_gettime and its like make real system calls."},
};
