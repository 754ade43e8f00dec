/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/snapshot.h"

#include "base/format.h"
#include "engine/stacks.h"
#include "tool/clock.h"
#include "tool/counters.h"
#include "tool/kernel.h"
#include "tool/memory.h"
#include "tool/options.h"
#include "tool/strings.h"
#include "tool/syscalls.h"
#include "tool/waits.h"
#include "tool/warnings.h"

static uint64_t part_start;

typedef struct {
    uint64_t voluntary, involuntary;
} Switches;

static Switches switches_before_part;

static Switches context_switches(void)
{
    static struct vki_rusage usage; /* in a sandbox the last figures stand */
    lp_kernel_get_usage(&usage);
    return (Switches){(UWord)usage.ru_nvcsw, (UWord)usage.ru_nivcsw};
}

void lp_snapshot_start(void)
{
    switches_before_part = context_switches(); /* the kernel counts on across exec */
}

static LpText command_line(void)
{
    enum { LONGEST = 1 << 16 };
    LpWriter line = {0};
    lp_write(&line, VG_(args_the_exename));
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_client)) && line.size < LONGEST; i++) {
        lp_write_char(&line, ' ');
        lp_write(&line, *(HChar **)VG_(indexXA)(VG_(args_for_client), i));
    }
    line.size = line.size < LONGEST ? line.size : LONGEST;
    lp_write_char(&line, '\0');
    LpText text = lp_string("%s", line.bytes);
    lp_free(line.bytes);
    return text;
}

static void warn_if_paths_were_cut(void)
{
    static bool warned; /* the limit may rise, and one warning is enough */
    if (warned || !lp_tree_is_cut())
        return;
    warned = true;
    lp_warn(lp_string("Paths were cut at the limit of %u contexts. Counts and arcs are exact; "
                      "for whole paths, raise --max-contexts.",
                      lp_tree.context_limit));
}

void lp_snapshot_add(LpProfile *profile, uint32_t part, LpText ending, bool whole)
{
    profile->metric = lp_options.metric;
    profile->detail = whole ? lp_options.detail : LP_DETAIL_FUNCTION;
    profile->call_stats = lp_options.call_stats;

    uint64_t now = lp_threads_settle();
    lp_threads_refresh();
    warn_if_paths_were_cut();
    LpText command = command_line(), program = lp_string("%s", lp_basename(VG_(args_the_exename)));

    lp_stacks_enter_open_calls();
    LpExport export = lp_export_begin(profile, &lp_strings);
    LpProcess wanted = {.key = {(uint32_t)VG_(getpid)(), part, lp_export_text(&export, command)}};
    LpProcess *process = lp_table_get(&profile->processes, &wanted.key);
    process->program = lp_export_text(&export, program);
    process->ending = lp_export_text(&export, ending);
    process->elapsed_ns += now - part_start;
    process->overhead_ns += lp_running.timed ? lp_stopwatch.overhead_ns : 0;
    Switches switches = context_switches();
    process->voluntary_switches += switches.voluntary - switches_before_part.voluntary;
    process->involuntary_switches += switches.involuntary - switches_before_part.involuntary;
    lp_memory_export(process);
    lp_threads_export(&export);
    lp_warnings_export(&export);

    if (profile->detail != LP_DETAIL_FUNCTION)
        lp_counters_export(&export);
    lp_export_self_costs(&export);
    if (whole) {
        lp_export_arcs(&export);
        lp_export_contexts(&export);
    }
    lp_syscalls_export(&export);
    lp_waits_export(&export);
    lp_export_end(&export);
    lp_stacks_withdraw_open_calls();
}

void lp_snapshot_zero(void)
{
    part_start = lp_threads_settle();
    switches_before_part = context_switches();
    lp_stopwatch.overhead_ns = 0;
    lp_stacks_zero();
    lp_export_zero();
    lp_threads_zero();
    lp_counters_zero();
    lp_syscalls_zero();
    lp_waits_zero();
    lp_memory_zero();
}
