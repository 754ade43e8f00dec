#include "profile/events.h"

enum { EVERY_METRIC = (1 << LP_METRICS) - 1 };

static const LpUnit instructions = {"instructions", "Instructions", "Instr.", lp_grouped,
                                    lp_grouped};
static const LpUnit calls = {"calls", "Calls", "Calls", lp_grouped, lp_grouped};
static const LpUnit seconds = {"seconds", "Seconds", "Sec.", lp_seconds, lp_duration};

const LpEventType lp_events[LP_EVENTS] = {
    [LP_INSTRUCTIONS] = {"Ir", "Instructions", &instructions, EVERY_METRIC},
    [LP_LIBRARY_CALLS] = {"LibCalls", "Library calls", &calls, EVERY_METRIC},
    [LP_NS] = {"Ns", "Wall time (ns)", &seconds, 1 << LP_METRIC_WALL},
};

const LpMetricType lp_metrics[LP_METRICS] = {
    [LP_METRIC_INSTRUCTIONS] = {"instructions", "instructions", LP_INSTRUCTIONS},
    [LP_METRIC_WALL] = {"wall", "wall time", LP_NS},
};
