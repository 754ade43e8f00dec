/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints the causes of growth as text, Markdown, CSV or JSON. */
#ifndef LP_GROWTH_REPORT_H
#define LP_GROWTH_REPORT_H

#include "command/detail/growth/causes.h"
#include "command/tables/report.h"

typedef struct {
    unsigned format;  /* an LpReportFormat */
    uint32_t top;     /* the most entries, and the most rows of slower causes; 0 lists all */
    double max_order; /* 0 if there is no gate */
} LpGrowthOptions;

void lp_print_growth(const LpGrowth *growth, const LpGrowthOptions *options);

/* The number of causes that fail the gate. */
uint32_t lp_count_too_steep(const LpGrowth *growth, double max_order);

#endif
