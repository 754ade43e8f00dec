/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The profile as the page reads it. viewer/types.d.ts describes the same from the other side. */
#ifndef LP_PAGE_DATA_H
#define LP_PAGE_DATA_H

#include <stdio.h>

#include "profile/profile.h"

typedef struct {
    bool without_source;
    const char *source_directory; /* as for lp_read_source */
} LpPageOptions;

/* Writes JSON that is safe inside a <script>. Names each source file that has changed on standard
   error. The routes are those that lp_present_profile gave. */
void lp_write_page_data(FILE *stream, const LpProfile *profile, const LpTable *routes,
                        const LpPageOptions *options);

#endif
