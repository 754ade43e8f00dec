/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/parts.h"

#include "common/profile/records.h"
#include "common/summary/one_line.h"
#include "common/summary/summary.h"
#include "tool/os/kernel.h"
#include "tool/output/output.h"
#include "tool/output/snapshot.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"

static uint32_t last_part, next_part, ended_children;
static LpProfile dumped; /* the sum of the parts so far, for the summary */
static bool last_is_held, checkpoint_has_counts;

void lp_mark_beginning(uint32_t part, const char *program)
{
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add_beginning(&profile, part, program);
    lp_output_checkpoint(&profile, part);
    lp_profile_free(&profile);
    checkpoint_has_counts = false;
}

void lp_parts_start(uint32_t last)
{
    last_part = last;
    next_part = last + 1;
    ended_children = 0;
    last_is_held = false;
    if (dumped.texts.strings.count)
        lp_profile_free(&dumped);
    lp_profile_init(&dumped);
    lp_mark_beginning(last_part, VG_(args_the_exename));
}

uint32_t lp_last_part(void)
{
    return last_part;
}

uint32_t lp_next_part(void)
{
    return next_part;
}

static bool to_log(void *context, const char *line, size_t size)
{
    (void)context;
    char *text = VG_(memcpy)(lp_allocate(size + 1, 1), line, size);
    VG_(umsg)("%s", text);
    lp_free(text);
    return true;
}

static const char *shown_path(const char *path)
{
    char *here = lp_format("%s/", VG_(get_startup_wd)());
    const char *shown = lp_starts_with(path, here) ? path + lp_length(here) : path;
    lp_free(here);
    return lp_string_of(lp_string("%s", shown));
}

static bool has_log_of_its_own(void)
{
    return lp_contains(lp_core_option("log-file"), "%p") ||
           lp_contains(lp_core_option("log-file"), "%n");
}

/* A daemon outlives the process that forked it. Its summary is then the one that the user wants. */
static bool has_outlived_parent(void)
{
    return !lp_is_sandboxed() && VG_(getppid)() != lp_pid_of_forker();
}

/* A child whose parent has yet to print its summary to the same log leaves the screen to that. */
static bool deserves_only_one_line(const LpProfile *profile)
{
    if (!lp_is_forked() || last_part)
        return false;
    return lp_is_trivial_child(profile) ||
           (profile->processes.count == 1 && lp_keeps_to_one_screen(profile, &lp_options.summary) &&
            !has_log_of_its_own() && !has_outlived_parent());
}

void lp_note_ended_children(uint32_t count)
{
    ended_children += count;
}

uint32_t lp_ended_children(void)
{
    return ended_children;
}

/* Valgrind prints an empty line before each child's. The summary makes room for only a few
   children, since it would otherwise lose its findings. */
static uint32_t lines_of_children(void)
{
    enum { LINES_PER_CHILD = 2, MOST_CHILDREN = 3 };
    if (has_log_of_its_own())
        return 0;
    return LINES_PER_CHILD * (ended_children < MOST_CHILDREN ? ended_children : MOST_CHILDREN);
}

/* `path` is NULL if no file was written. */
static void print_summary(const LpProfile *profile, const char *path)
{
    if (deserves_only_one_line(profile)) {
        lp_write_one_line_summary(profile, path ? shown_path(path) : NULL, to_log, NULL);
        return;
    }
    LpSummaryOptions options = lp_options.summary;
    options.lines_of_children = lines_of_children();
    lp_write_summary(profile, &options, to_log, NULL);
    if (path) {
        VG_(umsg)("\n");
        VG_(umsg)("Profile written to %s\n", shown_path(path));
    }
}

/* Writing to the log can raise SIGPIPE or SIGXFSZ, which the program must not get. */
static void summarize(const LpProfile *part, LpText ending, const char *path)
{
    if (VG_(clo_verbosity) == 0)
        return;
    vki_sigset_t pending = lp_kernel_pending_signals();
    bool has_dumps = dumped.processes.count && !part->exec_unprofiled;
    if (has_dumps)
        lp_snapshot_add(&dumped, 0, ending, LP_SNAPSHOT_FOR_SUMMARY);
    print_summary(has_dumps ? &dumped : part, path);
    lp_kernel_drop_write_signals(pending);
}

/* A checkpoint must not keep counts that a dump has too, or that the user has discarded. */
static void clear_checkpoint(void)
{
    if (checkpoint_has_counts)
        lp_mark_beginning(last_part, VG_(args_the_exename));
}

void lp_zero(void)
{
    clear_checkpoint();
    lp_snapshot_zero();
}

char *lp_dump(const char *label)
{
    LpText ending = label && *label ? lp_string("dump %s", label) : lp_string("dump");
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, next_part, ending, LP_SNAPSHOT_WHOLE);
    clear_checkpoint();
    char *path = lp_output_write(&profile, next_part, false);
    lp_profile_free(&profile);
    if (!path)
        return NULL;
    lp_snapshot_add(&dumped, 0, ending, LP_SNAPSHOT_FOR_SUMMARY);
    lp_snapshot_zero();
    next_part++;
    return path;
}

void lp_write_part_at_exit(LpText ending)
{
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, last_part, ending, LP_SNAPSHOT_WHOLE);
    char *path = lp_output_write(&profile, last_part, true);
    summarize(&profile, ending, path);
    lp_free(path);
    lp_profile_free(&profile);
}

void lp_write_part_at_exec(LpText ending, const char *unprofiled)
{
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, last_part, ending, LP_SNAPSHOT_WHOLE);
    profile.exec_unprofiled = unprofiled != NULL;
    if (unprofiled)
        lp_table_add(&profile.warnings, &(LpText){lp_intern(&profile.texts, unprofiled)});
    char *path = lp_output_write(&profile, last_part, false);
    if (unprofiled && !lp_is_forked())
        summarize(&profile, ending, path);
    lp_free(path);
    lp_profile_free(&profile);
}

void lp_withdraw_last_part(void)
{
    lp_output_withdraw(last_part);
    lp_mark_beginning(last_part, VG_(args_the_exename));
    lp_output_withdraw(next_part); /* The beginning of the next program may have been marked. */
}

static void deliver_checkpoint(void deliver(const LpProfile *profile, uint32_t part))
{
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, last_part, lp_string(LP_UNFINISHED_ENDING), LP_SNAPSHOT_CHECKPOINT);
    deliver(&profile, last_part);
    lp_profile_free(&profile);
    checkpoint_has_counts = true;
}

void lp_write_checkpoint(void)
{
    if (lp_output_takes_checkpoints())
        deliver_checkpoint(lp_output_checkpoint);
}

void lp_hold_last_part(void)
{
    if (last_is_held || !lp_output_needs_path() || !lp_may_use_paths())
        return;
    deliver_checkpoint(lp_output_hold);
    last_is_held = true;
}

void lp_summarize_so_far(LpSink *sink)
{
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, last_part, lp_string("running"), LP_SNAPSHOT_FOR_SUMMARY);
    lp_write_summary(&profile, &lp_options.summary, sink, NULL);
    lp_profile_free(&profile);
}
