/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/ir_checks.h"

#include "lp_config.h"

static Bool checks_ir;

Bool lp_ir_checks_take_option(const HChar *option)
{
    return VG_BOOL_CLO(option, "--check-ir", checks_ir);
}

void lp_ir_checks_print_usage(void)
{
    VG_(printf)("    --check-ir=no|yes          let VEX check each block that it translates\n");
}

#ifdef LP_HOOK_IR_CHECKS

__typeof__(sanityCheckIRSB) __real_sanityCheckIRSB, __wrap_sanityCheckIRSB;

void __wrap_sanityCheckIRSB(const IRSB *block, const HChar *caller, Bool must_be_flat, IRType word)
{
    if (checks_ir)
        __real_sanityCheckIRSB(block, caller, must_be_flat, word);
}

#endif

#ifdef LP_HOOK_FLATNESS_CHECKS

/* VEX's optimiser asks this only in an assertion. */
__typeof__(isFlatIRSB) __real_isFlatIRSB, __wrap_isFlatIRSB;

Bool __wrap_isFlatIRSB(const IRSB *block)
{
    return !checks_ir || __real_isFlatIRSB(block);
}

#endif
