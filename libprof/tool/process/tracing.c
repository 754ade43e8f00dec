/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/tracing.h"

#include "tool/support/core_options.h"
#include "tool/support/strings.h"

static bool is_overridden;

/* The core sets the mode to cloD whenever an option is changed while the program runs. */
void lp_tracing_start(void)
{
    VG_(set_Clo_Mode)(cloP);
}

bool lp_tracing_is_known(void)
{
    return VG_(Clo_Mode)() == cloP;
}

static void set_tracing(bool traces)
{
    char *option = lp_format("--trace-children=%s", traces ? "yes" : "no");
    Int verbosity = VG_(clo_verbosity);
    VG_(clo_verbosity) = 0; /* Otherwise the core would announce the change. */
    VG_(process_dynamic_option)(cloD, option);
    VG_(clo_verbosity) = verbosity;
    VG_(set_Clo_Mode)(cloP);
    lp_free(option);
}

void lp_override_tracing(bool traces)
{
    is_overridden = lp_tracing_is_known() && traces != lp_traces_children();
    if (is_overridden)
        set_tracing(traces);
}

void lp_restore_tracing(void)
{
    if (is_overridden)
        set_tracing(lp_traces_children());
    is_overridden = false;
}
