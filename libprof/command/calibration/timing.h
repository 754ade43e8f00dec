/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The helpers that the measurements of `libprof calibrate` share. The measurements take turns over
   several rounds, since a shared machine's speed drifts. */
#ifndef LP_CALIBRATION_TIMING_H
#define LP_CALIBRATION_TIMING_H

#include "common/prices/prices.h"

/* One round's figures, in nanoseconds. Noise may make one negative. */
typedef struct {
    double of[LP_PRICES];
} LpTimings;

/* Returns the CPU time that this thread has used, in nanoseconds. */
double lp_cpu_ns(void);

/* Runs the statement `count` times, and gives its average CPU time in nanoseconds. The statement
   may use the index `i`. */
#define LP_TIME_OF(count, statement)                                                               \
    ({                                                                                             \
        size_t count_ = (count);                                                                   \
        double start_ = lp_cpu_ns();                                                               \
        for (size_t i = 0; i < count_; i++)                                                        \
            statement; /* NOLINT(bugprone-macro-parentheses) */                                    \
        (lp_cpu_ns() - start_) / (double)count_;                                                   \
    })

/* Returns the result of a system call. If the result is -1, this prints that `action` failed, and
   ends the command. */
long lp_must(long result, const char *action);

/* Maps private, anonymous memory, without touching its pages. */
void *lp_map_memory(size_t size);

#endif
