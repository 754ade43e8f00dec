/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile as the page reads it. viewer/types.d.ts describes the same from the other side. */
#ifndef LP_PAGE_DATA_H
#define LP_PAGE_DATA_H

#include <stdio.h>

#include "command/html/page_options.h"

/* Writes one JSON object. It presents the profile, which is then good only for reading. */
void lp_write_page_data(FILE *stream, LpProfile *profile, const LpPageOptions *options);

#endif
