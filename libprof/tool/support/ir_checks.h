/* SPDX-License-Identifier: GPL-2.0-or-later */
/* VEX checks the IR of every block several times, which takes a tenth of the time of translating
   it. Those checks find mistakes in a tool's instrumentation, so only the tests need them. A hook
   skips them unless --check-ir=yes is given. */
#ifndef LP_IR_CHECKS_H
#define LP_IR_CHECKS_H

#include "tool/support/valgrind_api.h"

Bool lp_ir_checks_take_option(const HChar *option);
void lp_ir_checks_print_usage(void);

#endif
