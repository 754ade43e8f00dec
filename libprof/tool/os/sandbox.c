/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/sandbox.h"

#include "tool/support/core_options.h"

static Bool is_sandboxed;
static bool has_own_filter;

Bool lp_sandbox_take_option(const HChar *option)
{
    return VG_BOOL_CLO(option, "--sandboxed", is_sandboxed);
}

void lp_sandbox_print_usage(void)
{
    VG_(printf)("    --sandboxed=no|yes         it is under a seccomp filter that may kill\n");
}

void lp_start_in_sandbox(void)
{
    is_sandboxed = true;
}

void lp_enter_sandbox(void)
{
    is_sandboxed = has_own_filter = true;
}

bool lp_is_sandboxed(void)
{
    return is_sandboxed;
}

bool lp_may_use_paths(void)
{
    return !has_own_filter;
}

void lp_sandbox_pass_on(void)
{
    lp_pass_flag("sandboxed", is_sandboxed);
}
