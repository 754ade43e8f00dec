/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Requests from the program (callgrind.h and libprof.h) and from outside (vgdb). */
#ifndef LP_CONTROL_H
#define LP_CONTROL_H

void lp_control_register(void);

#endif
