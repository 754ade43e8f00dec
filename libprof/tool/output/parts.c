/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/parts.h"

#include "profile/summary/one_line.h"
#include "profile/summary/summary.h"
#include "tool/os/kernel.h"
#include "tool/output/output.h"
#include "tool/output/snapshot.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"

static uint32_t last_part, next_part;
static LpProfile dumped; /* the sum of the parts so far, for the summary */
static bool last_is_held, a_write_failed;

void lp_parts_start(uint32_t last)
{
    last_part = last;
    next_part = last + 1;
    last_is_held = a_write_failed = false;
    lp_output_release();
    if (dumped.texts.strings.count)
        lp_profile_free(&dumped);
    lp_profile_init(&dumped);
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

/* `path` is NULL if no file was written. */
static void print_summary(const LpProfile *profile, const char *path)
{
    if (!last_part && lp_is_trivial_child(profile)) {
        lp_write_one_line_summary(profile, path ? shown_path(path) : NULL, to_log, NULL);
        return;
    }
    lp_write_summary(profile, &lp_options.summary, to_log, NULL);
    if (path) {
        VG_(umsg)("\n");
        VG_(umsg)("Profile written to %s\n", shown_path(path));
    }
}

static char *write_part(uint32_t part, LpText ending, const char *unprofiled, bool summarize)
{
    vki_sigset_t pending = lp_kernel_pending_signals();
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, part, ending, true);
    profile.exec_unprofiled = unprofiled != NULL;
    if (unprofiled)
        lp_table_add(&profile.warnings, &(LpText){lp_intern(&profile.texts, unprofiled)});
    char *written = lp_output_write(&profile, part);
    a_write_failed |= !written;

    if (summarize && VG_(clo_verbosity) > 0) {
        bool has_dumps = dumped.processes.count && !unprofiled;
        if (has_dumps)
            lp_snapshot_add(&dumped, 0, ending, false);
        print_summary(has_dumps ? &dumped : &profile, written);
    }
    lp_profile_free(&profile);
    lp_kernel_drop_write_signals(pending);
    return written;
}

char *lp_dump(const char *label)
{
    LpText ending = label && *label ? lp_string("dump %s", label) : lp_string("dump");
    char *path = write_part(next_part, ending, NULL, false);
    if (!path)
        return NULL;
    lp_snapshot_add(&dumped, 0, ending, false);
    lp_snapshot_zero();
    next_part++;
    return path;
}

char *lp_write_last_part(LpText ending, const char *unprofiled, bool summarize)
{
    return write_part(last_part, ending, unprofiled, summarize);
}

void lp_withdraw_last_part(char *path)
{
    lp_output_withdraw(path);
    lp_free(path);
    last_is_held = false; /* writing it may have replaced the file that is held */
}

void lp_hold_last_part(void)
{
    if (last_is_held || lp_is_sandboxed())
        return;
    if (!lp_output_is_stream())
        lp_free(write_part(last_part, lp_string("running"), NULL, false));
    lp_output_hold(last_part);
    last_is_held = true;
}

bool lp_a_part_was_lost(void)
{
    return a_write_failed;
}

void lp_summarize_so_far(LpSink *sink)
{
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, last_part, lp_string("running"), false);
    lp_write_summary(&profile, &lp_options.summary, sink, NULL);
    lp_profile_free(&profile);
}
