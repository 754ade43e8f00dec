/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/snapshot.h"

#include "collector/detection/findings.h"
#include "collector/detection/stalls.h"
#include "collector/engine/line_samples.h"
#include "common/profile/records.h"
#include "tool/code/command_line.h"
#include "tool/code/places.h"
#include "tool/code/questions.h"
#include "tool/instrument/counters.h"
#include "tool/os/clock.h"
#include "tool/os/kernel.h"
#include "tool/os/memory_peaks.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"
#include "tool/threads/sampling.h"
#include "tool/threads/scheduling.h"
#include "tool/threads/thread_records.h"

static uint64_t part_start, killed_children;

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

static void set_header(LpProfile *profile, LpSnapshotKind kind)
{
    profile->metric = lp_options.metric;
    profile->detail = kind == LP_SNAPSHOT_FOR_SUMMARY ? LP_DETAIL_FUNCTION : lp_options.detail;
    profile->call_stats = lp_options.call_stats;
}

static LpProcess *add_process(LpExport *export, uint32_t part, LpText command, LpText ending)
{
    LpProcess wanted = {.key = {(uint32_t)lp_lineage()->id, part, lp_export_text(export, command)}};
    LpProcess *process = lp_table_get(&export->profile->processes, &wanted.key);
    process->ending = lp_export_text(export, ending);
    process->parent_pid = (uint32_t)lp_lineage()->parent_id;
    process->job = (uint64_t)lp_lineage()->job;
    return process;
}

static void warn_of_unfinished(LpProfile *profile)
{
    static const char sentence[] = "A process was killed, or was still running, so its profile is "
                                   "unfinished: the last of its work is missing.";
    lp_table_add(&profile->warnings, &(LpText){lp_intern(&profile->texts, sentence)});
}

void lp_snapshot_add_beginning(LpProfile *profile, uint32_t part, const char *program)
{
    set_header(profile, LP_SNAPSHOT_WHOLE);
    LpExport export = lp_export_begin(profile, &lp_strings);
    LpText ending = lp_string(LP_UNFINISHED_ENDING);
    LpProcess *process = add_process(&export, part, lp_string("%s", program), ending);
    process->program = lp_export_text(&export, lp_string("%s", lp_basename(program)));
    warn_of_unfinished(profile);
    lp_export_end(&export);
}

static bool has_line_samples(void)
{
    return lp_options.detail != LP_DETAIL_FUNCTION || lp_has_enough_samples();
}

/* Looking up lines is too slow for a checkpoint, so the command finds them when it reads the file.
   But the command skips an object that has some of its lines already. So once any lines have been
   looked up, a checkpoint must look up the rest. */
static void locate(const LpProfile *profile, LpSnapshotKind kind)
{
    if (kind == LP_SNAPSHOT_CHECKPOINT && !lp_has_asked_questions())
        return;
    if (has_line_samples())
        lp_locate_samples();
    lp_locate_tree();
    if (profile->detail != LP_DETAIL_FUNCTION)
        lp_counters_locate();
}

void lp_snapshot_add(LpProfile *profile, uint32_t part, LpText ending, LpSnapshotKind kind)
{
    bool is_checkpoint = kind == LP_SNAPSHOT_CHECKPOINT;
    set_header(profile, kind);
    uint64_t now = lp_threads_settle();
    if (is_checkpoint)
        warn_of_unfinished(profile);
    else
        warn_if_paths_were_cut();
    if (lp_options.detail != LP_DETAIL_FUNCTION)
        lp_counters_fill_line_samples();
    locate(profile, kind);

    /* A checkpoint has no arguments, since the program may not yet have wiped a secret in them. */
    LpText program = lp_string("%s", lp_basename(VG_(args_the_exename)));
    LpText command = is_checkpoint ? lp_string("%s", VG_(args_the_exename)) : lp_command_line();

    LpExport export = lp_export_begin(profile, &lp_strings);
    export.frames = &lp_source_frames;
    export.is_checkpoint = is_checkpoint;
    LpProcess *process = add_process(&export, part, command, ending);
    process->program = lp_export_text(&export, program);
    process->killed_children += killed_children;
    process->elapsed_ns += now - part_start;
    process->overhead_ns += lp_clock.is_counted ? lp_clock.stopwatch.overhead_ns : 0;
    process->estimated_ns += lp_options.findings ? lp_observed_time_ns() : 0;
    process->stalled_run_ns += lp_time_of_stalled_run();
    Switches switches = context_switches();
    process->voluntary_switches += switches.voluntary - switches_before_part.voluntary;
    process->involuntary_switches += switches.involuntary - switches_before_part.involuntary;
    if (!is_checkpoint)
        lp_memory_export(process); /* Its survey of the mappings would raise the peaks. */
    lp_thread_records_export(&export);
    lp_warnings_export(&export);

    if (profile->detail != LP_DETAIL_FUNCTION)
        lp_counters_export(&export);
    lp_export_self_costs(&export);
    if (has_line_samples())
        lp_export_line_samples(&export);
    if (profile->metric == LP_METRIC_ESTIMATE)
        process->estimated_ns = lp_profile_total(profile).of[LP_ESTIMATED_NS];
    if (kind != LP_SNAPSHOT_FOR_SUMMARY)
        lp_export_arcs(&export);
    else if (lp_options.findings)
        lp_export_locations(&export);
    if (kind != LP_SNAPSHOT_FOR_SUMMARY || lp_options.findings)
        lp_export_contexts(&export); /* The summary's findings are drawn from the tree too. */
    lp_export_observations(&export);
    lp_export_objects(&export);
    lp_export_end(&export);
}

void lp_snapshot_note_killed_child(void)
{
    killed_children++;
}

void lp_snapshot_zero(void)
{
    killed_children = 0;
    part_start = lp_threads_settle();
    switches_before_part = context_switches();
    lp_clock_zero_overhead();
    lp_export_zero();
    lp_thread_records_zero();
    lp_counters_zero();
    lp_sampling_zero();
    lp_memory_zero();
}
