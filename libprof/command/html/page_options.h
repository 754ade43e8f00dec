/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What goes into a page. */
#ifndef LP_PAGE_OPTIONS_H
#define LP_PAGE_OPTIONS_H

#include "command/analysis/inlining.h"

typedef struct {
    LpFrames frames;
    bool without_source;
    const char *source_directory; /* as for lp_read_source */
    uint32_t larger_job;          /* as lp_size_of_larger_job gives it */
    /* This profile is one process of the page's sum, so it leaves the text of the sources to the
       sum. */
    bool is_part;
} LpPageOptions;

#endif
