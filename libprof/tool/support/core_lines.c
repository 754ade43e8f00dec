/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/core_lines.h"

#include "common/cpu/cpu.h"
#include "lp_config.h"

bool lp_core_lines_wanted; /* not static, since the hook reads it by name */

void lp_want_core_lines(bool wanted)
{
    lp_core_lines_wanted = wanted;
}

#ifdef LP_HOOK_CORE_LINES

bool lp_core_reads_lines(void)
{
    return lp_core_lines_wanted;
}

/* The core's function is private, and its parameters change between versions. So the hook never
   touches the arguments. It either returns at once, or jumps to the real function. */
__asm__(LP_CPU_SKIP_UNLESS("__wrap_vgModuleLocal_read_debuginfo_dwarf3", "lp_core_lines_wanted",
                           "__real_vgModuleLocal_read_debuginfo_dwarf3"));

#else

bool lp_core_reads_lines(void)
{
    return true;
}

#endif
