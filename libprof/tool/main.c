/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libprof, a Valgrind tool that profiles a program's calls into the C library. */
#include "engine/frames.h"
#include "lp_config.h"
#include "tool/clock.h"
#include "tool/control.h"
#include "tool/instrument.h"
#include "tool/locks.h"
#include "tool/memory.h"
#include "tool/options.h"
#include "tool/output.h"
#include "tool/probes.h"
#include "tool/process.h"
#include "tool/strings.h"
#include "tool/syscalls.h"

static void after_options(void)
{
    lp_options_finish();
    lp_locks_start();
    lp_output_start();
    lp_instrument_configure();
    lp_probes_choose();
    lp_tree_init(&lp_strings, lp_options.max_contexts);
    lp_running.stopped = !lp_options.instrument_at_start;
    VG_(clo_show_below_main) = True;
}

static void before_options(void)
{
    VG_(details_name)("libprof");
    VG_(details_version)(LP_VERSION);
    VG_(details_description)("a profiler of library calls");
    VG_(details_copyright_author)("Copyright (C) 2026, and GNU GPL'd, by the libprof authors.");
    VG_(details_bug_reports_to)("the libprof project");
    VG_(details_avg_translation_sizeB)(240);
    VG_(basic_tool_funcs)(after_options, lp_instrument, lp_process_end);

    lp_clock_start();
    lp_texts_init(&lp_strings);
    lp_options_register();
    lp_threads_register();
    lp_syscalls_register();
    lp_memory_register();
    lp_process_register();
    lp_control_register();
}

VG_DETERMINE_INTERFACE_VERSION(before_options)
