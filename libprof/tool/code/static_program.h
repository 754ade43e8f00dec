/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the C library within an executable that was linked statically. */
#ifndef LP_STATIC_PROGRAM_H
#define LP_STATIC_PROGRAM_H

#include "tool/code/objects.h"

/* To be called before the first instruction runs. Does nothing if the program is not static. */
void lp_divide_static_program(void);

#endif
