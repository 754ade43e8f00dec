/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Handles those events of Valgrind's core that concern several modules, and fixes the order in
   which the modules are called. */
#ifndef LP_HOOKS_H
#define LP_HOOKS_H

void lp_hooks_register(void);

#endif
