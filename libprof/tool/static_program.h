/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the C library within an executable that was linked statically. */
#ifndef LP_STATIC_PROGRAM_H
#define LP_STATIC_PROGRAM_H

#include "tool/objects.h"

void lp_divide_static_program(LpObject *executable);

#endif
