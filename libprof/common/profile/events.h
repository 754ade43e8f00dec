/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The events that a cost is made of, and the metrics that choose among them. To add an event, give
   it a name here and a row in events.c, and count it with lp_add_cost. */
#ifndef LP_EVENTS_H
#define LP_EVENTS_H

#include "common/base/format.h"

/* The probes themselves count the first two events, in every run. */
typedef enum {
    LP_INSTRUCTIONS,
    LP_LIBRARY_CALLS,
    LP_NS,
    LP_WAITING_NS,
    LP_NATIVE_NS, /* an estimate of LP_NS without Valgrind; it includes waiting too */
    LP_ESTIMATED_NS,
    LP_CACHE_MISSES,
    LP_PAGE_FAULTS,
    LP_SYSTEM_CALLS,
    LP_MISPREDICTIONS, /* only with --branch-sim=yes */
    LP_EVENTS
} LpEvent;

typedef enum {
    LP_METRIC_INSTRUCTIONS,
    LP_METRIC_WALL,
    LP_METRIC_ESTIMATE,
    LP_METRICS,

    /* No run or file has this metric. Reports for people use it to show a wall profile by its
       estimated native time. */
    LP_METRIC_NATIVE_WALL = LP_METRICS,
} LpMetric;

/* The heading over wall time as it was measured. */
#define LP_MEASURED_HEADING "Under Valgrind"

/* What estimated time is spent on. */
typedef enum {
    /* The time that no other cause explains; a profile has no record of it. */
    LP_CAUSE_INSTRUCTIONS,
    LP_CAUSE_MISPREDICTIONS,
    LP_CAUSE_CACHE_MISSES,
    LP_CAUSE_PREFETCHES,
    LP_CAUSE_PAGE_FAULTS,
    LP_CAUSE_UNMAPPED_PAGES,
    LP_CAUSE_SYSTEM_CALLS,
    LP_CAUSE_VDSO_CALLS,
    LP_CAUSES
} LpCause;

/* How the figures of an event are shown to people. */
typedef struct {
    const char *word;              /* follows a figure in a sentence */
    const char *heading;           /* the heading of a column */
    const char *abbreviation;      /* within a heading, as in "Self Instr." */
    LpNumber (*aligned)(uint64_t); /* for a column, in one scale */
    LpNumber (*brief)(uint64_t);   /* for a figure that stands alone */
    const char *brief_suffix;      /* follows `brief`, if that does not name the unit itself */
    const char *summary_heading, *per_call_heading; /* head the summary's two columns of cost */
    const char *library_heading; /* over the cost of a line's or a loop's library calls */
    const char *range_heading;   /* over the lower bounds of a histogram */
    uint64_t resolution;         /* the value of one in the last digit that `aligned` prints */
    uint64_t noise; /* by default, the gate of diff ignores a growth smaller than this */
    bool is_time;
} LpUnit;

typedef struct {
    const char *name, *description; /* in the file's header */
    const LpUnit *unit;
    unsigned metrics; /* a bit for each metric under which it is counted */
    const char *key;  /* in the data of the HTML page */
} LpEventType;

typedef struct {
    const char *word;        /* of --metric, and in JSON */
    const char *description; /* in a message */
    LpEvent event;           /* the one that tables show */
    bool includes_waits;     /* time in the kernel and on locks is a part of the cost */
    bool has_overhead;       /* the time spent on measuring is shown, outside the total */
    const char *caveat;      /* lines for the foot of the summary, or NULL */
} LpMetricType;

typedef struct {
    const char *word;  /* in the file, and in CSV and JSON */
    const char *label; /* for people */
    LpEvent event;     /* the event that counts it, or LP_EVENTS if there is none */
} LpCauseType;

extern const LpCauseType lp_causes[LP_CAUSES];
extern const LpEventType lp_events[LP_EVENTS];
extern const LpMetricType lp_metrics[LP_METRIC_NATIVE_WALL + 1];

static inline bool lp_metric_counts(LpMetric metric, LpEvent event)
{
    return lp_events[event].metrics >> metric & 1;
}

static inline const LpUnit *lp_unit_of(LpMetric metric)
{
    return lp_events[lp_metrics[metric].event].unit;
}

typedef struct {
    uint64_t of[LP_EVENTS];
} LpCost;

static inline void lp_cost_add(LpCost *sum, LpCost cost)
{
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        sum->of[event] += cost.of[event];
}

static inline LpCost lp_cost_minus(LpCost left, LpCost right)
{
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        left.of[event] -= right.of[event];
    return left;
}

static inline bool lp_cost_is_zero(LpCost cost)
{
    uint64_t any = 0;
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        any |= cost.of[event];
    return !any;
}

#endif
