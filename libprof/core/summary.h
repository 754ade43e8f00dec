/* The flat summary, as the tool prints it at exit. */
#ifndef LP_SUMMARY_H
#define LP_SUMMARY_H

#include "core/profile.h"
#include "core/sink.h"

typedef enum { LP_SORT_COST, LP_SORT_CALLS, LP_SORT_NAME } LpSortOrder;

enum { LP_DEFAULT_TOP = 20 };

typedef struct {
    uint32_t top; /* library functions listed by name; 0 lists all */
    LpSortOrder sort;
} LpSummaryOptions;

/* Hands the sink one whole line at a time, newline included. Returns false if the sink did. */
bool lp_write_summary(const LpProfile *profile, const LpSummaryOptions *options, LpSink *sink,
                      void *context);

#endif
