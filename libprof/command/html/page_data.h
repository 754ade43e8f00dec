/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a profile as the page reads it. viewer/types.d.ts describes the same data from the
   reader's side. */
#ifndef LP_PAGE_DATA_H
#define LP_PAGE_DATA_H

#include <stdio.h>

#include "command/html/page_options.h"

/* Writes one JSON object. This expands the profile's inlined frames, after which the profile must
   not be written or merged. */
void lp_write_page_data(FILE *stream, LpProfile *profile, const LpPageOptions *options);

#endif
