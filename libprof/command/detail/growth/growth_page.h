/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A page that plots each cause of growth. It is plain HTML with SVG, and has no script. */
#ifndef LP_GROWTH_PAGE_H
#define LP_GROWTH_PAGE_H

#include "command/output.h"

/* An LpFill whose context is an LpGrowth. */
LpFill lp_write_growth_page;

#endif
