/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the measurements of `libprof calibrate` share. Each is a trial that is run several times,
   between the others, since a shared machine's speed drifts. */
#ifndef LP_CALIBRATION_TIMING_H
#define LP_CALIBRATION_TIMING_H

#include "common/prices/prices.h"

/* One round's figures, in nanoseconds. Noise may make one negative. */
typedef struct {
    double of[LP_PRICES];
} LpTimings;

/* The CPU time of this thread. */
double lp_cpu_ns(void);

/* The average CPU time of the statement, which may use the index `i`. */
#define LP_TIME_OF(count, statement)                                                               \
    ({                                                                                             \
        size_t count_ = (count);                                                                   \
        double start_ = lp_cpu_ns();                                                               \
        for (size_t i = 0; i < count_; i++)                                                        \
            statement; /* NOLINT(bugprone-macro-parentheses) */                                    \
        (lp_cpu_ns() - start_) / (double)count_;                                                   \
    })

/* Returns the result of a system call, unless it is -1: then it says what could not be done, and
   ends the command. */
long lp_must(long result, const char *action);

/* Private memory that is not yet touched. */
void *lp_map_memory(size_t size);

#endif
