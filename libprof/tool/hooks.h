/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The core's events that concern several modules, and the order in which they hear of each. */
#ifndef LP_HOOKS_H
#define LP_HOOKS_H

void lp_hooks_register(void);

#endif
