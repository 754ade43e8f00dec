/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on lines of source. */
#ifndef LP_SOURCE_DATA_H
#define LP_SOURCE_DATA_H

#include "cli/analysis/inlining.h"
#include "cli/html/data_writer.h"

typedef struct {
    LpFrames frames;
    bool without_source;
    const char *source_directory; /* as for lp_read_source */
} LpPageOptions;

/* The writer's profile is a presented one. Names each source file that has changed on standard
   error. */
void lp_write_source_data(LpDataWriter *out, const LpPageOptions *options);

#endif
