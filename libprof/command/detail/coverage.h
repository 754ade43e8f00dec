/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out which lines and functions ran, by matching the objects' line tables with a profile's
   instructions. */
#ifndef LP_COVERAGE_H
#define LP_COVERAGE_H

#include "command/binary/binary.h"
#include "command/detail/steps.h"

typedef struct {
    LpPlace key;
    uint64_t executions;
} LpCoveredLine;

typedef struct {
    struct {
        LpText file, name; /* the linker's name */
    } key;
    uint32_t line;
    uint64_t calls;
} LpCoveredFunction;

typedef struct {
    LpTable lines, functions;
} LpCoverage;

LpCoverage lp_coverage_new(void);
void lp_coverage_free(LpCoverage *coverage);

/* Adds every line and function that has code in the object. `steps` are the object's. */
void lp_coverage_add(LpCoverage *coverage, const LpBinary *binary, LpSteps steps, LpTexts *texts);

/* Sorts both tables by path and line. Nothing can be added afterwards. */
void lp_coverage_sort(LpCoverage *coverage, const LpTexts *texts);

#endif
