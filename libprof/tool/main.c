/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libprof, a Valgrind tool that profiles a program's calls into the C library. */
#include "collector/detection/findings.h"
#include "collector/engine/observers/call_stats.h"
#include "lp_config.h"
#include "tool/code/command_line.h"
#include "tool/code_cache/code_cache.h"
#include "tool/estimating.h"
#include "tool/hooks.h"
#include "tool/instrument/instrument.h"
#include "tool/instrument/probes.h"
#include "tool/observers/system_calls.h"
#include "tool/observers/waits.h"
#include "tool/os/clock.h"
#include "tool/os/files.h"
#include "tool/os/keeper_channel.h"
#include "tool/os/locks.h"
#include "tool/os/sandbox.h"
#include "tool/os/silence_file.h"
#include "tool/output/checkpoints.h"
#include "tool/output/output.h"
#include "tool/process/control.h"
#include "tool/process/inherited_filter.h"
#include "tool/process/life.h"
#include "tool/process/loading.h"
#include "tool/support/ir_checks.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"
#include "tool/threads/inner_tracking.h"
#include "tool/threads/scheduling.h"
#include "tool/tidy/tidy.h"

/* The observers that choose functions must be added first. */
static void add_observers(void)
{
    if (lp_options.call_stats)
        lp_observe_call_stats();
    lp_observe_waits();
    lp_observe_system_calls();
    lp_observe_inner_functions();
    if (lp_options.findings) {
        lp_observe_loading(); /* first, since findings use the results of its export */
        lp_observe_waste(&lp_strings);
    }
}

static void after_options(void)
{
    lp_options_finish();
    lp_lineage_start();
    lp_tool_path();
    if (!lp_lineage()->first_part && lp_inherited_filter_may_kill())
        lp_start_in_sandbox();
    lp_locks_start();
    if (lp_options.findings)
        lp_load_silence_file();
    lp_output_start();
    lp_code_cache_start();
    lp_tree_init(&lp_strings, lp_options.metric, lp_options.max_contexts);
    lp_set_stopped(!lp_options.instrument_at_start);
    if (lp_metric_counts(lp_options.metric, LP_NS))
        lp_clock_count_time();
    add_observers();
    lp_start_estimating();
    lp_observe_secrets();
    lp_probes_choose();
    lp_instrument_configure();
    VG_(clo_show_below_main) = True;
}

static Bool take_option(const HChar *option)
{
    return lp_options_take(option) || lp_checkpoints_take_option(option) ||
           lp_lineage_take_option(option) || lp_sandbox_take_option(option) ||
           lp_channel_take_option(option) || lp_output_take_option(option) ||
           lp_silences_take_option(option) || lp_ir_checks_take_option(option) ||
           lp_code_cache_take_option(option);
}

static void print_debug_usage(void)
{
    lp_checkpoints_print_usage();
    lp_lineage_print_usage();
    lp_sandbox_print_usage();
    lp_channel_print_usage();
    lp_output_print_usage();
    lp_silences_print_usage();
    lp_ir_checks_print_usage();
    lp_code_cache_print_usage();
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
    VG_(needs_final_IR_tidy_pass)(lp_tidy_block);
    VG_(needs_command_line_options)(take_option, lp_options_print_usage, print_debug_usage);

    lp_clock_start();
    lp_texts_init(&lp_strings);
    lp_command_line_start();
    lp_hooks_register();
    lp_scheduling_register(
        (LpSchedulingCallbacks){lp_checkpoint_if_due, lp_process_note_thread_end});
    lp_control_register();
}

VG_DETERMINE_INTERFACE_VERSION(before_options)
