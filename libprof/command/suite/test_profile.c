/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/suite/test_profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "command/input/load.h"
#include "command/input/sum.h"
#include "common/profile/estimates.h"
#include "common/profile/records.h"

static bool is_same_run(const LpSuiteFile *one, const LpSuiteFile *other)
{
    return one->operand == other->operand && one->run == other->run &&
           one->first_pid == other->first_pid;
}

/* lp_file_run leaves an empty file for the first process, and the keeper leaves one for a child
   whose profile it could not write. */
static bool is_placeholder(const LpSuiteFile *file)
{
    struct stat status;
    return file->first_pid && stat(file->path, &status) == 0 && !status.st_size;
}

static bool load_run(LpProfile *profile, LpHarness *harness, const LpSuiteFile *files,
                     uint32_t count)
{
    char **paths = lp_allocate(count, sizeof *paths);
    int written = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!is_placeholder(&files[i]))
            paths[written++] = files[i].path;
    if (!written)
        lp_profile_init(profile);
    /* A file that was named directly may be a sum of several programs, so the harness cannot be
       separated from it. */
    bool loaded =
        !written || (files->first_pid ? lp_load_without_harness(profile, harness, written, paths)
                                      : lp_load(profile, written, paths));
    lp_free(paths);
    return loaded;
}

static bool has_empty_file_of_child(const LpSuiteFile *files, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (files[i].pid != files[i].first_pid && is_placeholder(&files[i]))
            return true;
    return false;
}

/* Earlier releases wrote "running" for the one kind of checkpoint that they took. */
static bool is_unfinished(const char *ending)
{
    return lp_equal(ending, LP_UNFINISHED_ENDING) || lp_equal(ending, "running");
}

static bool is_left_out(const LpHarness *harness, const LpProfile *run, const LpProcess *process)
{
    return lp_is_interned(&harness->left_out, lp_profile_text(run, process->program));
}

/* Whether some child's profile is missing or unfinished. Without a keeper, a child that is killed
   leaves no file. The only sign is then that the parents counted more killed children than the
   files account for. */
static bool lacks_whole_child(const LpProfile *run, const LpHarness *harness, uint32_t first_pid)
{
    int64_t killed_without_file = 0;
    LP_EACH (const LpProcess, process, &run->processes) {
        const char *ending = lp_profile_text(run, process->ending);
        killed_without_file += (int64_t)process->killed_children;
        if (process->key.pid == first_pid)
            continue;
        if (is_unfinished(ending) && !is_left_out(harness, run, process))
            return true;
        killed_without_file -= !lp_starts_with(ending, "exit") && !lp_starts_with(ending, "dump");
    }
    return killed_without_file > 0;
}

/* Files that were named directly may be dumps, so they are not required to hold the end of a
   run. */
static void note_ending(LpOutcome *outcome, const LpProfile *run, const LpHarness *harness,
                        uint32_t first_pid)
{
    uint32_t signalled = 0;
    uint32_t ending = first_pid ? LP_UNFINISHED : 0;
    LP_EACH (const LpProcess, process, &run->processes) {
        const char *text = lp_profile_text(run, process->ending);
        bool by_signal = lp_equal(text, "signal");
        first_pid = first_pid ? first_pid : process->key.pid;
        if (process->key.pid != first_pid)
            signalled += by_signal && !is_left_out(harness, run, process);
        else if (by_signal)
            ending = LP_ENDED_BY_SIGNAL;
        else if (is_unfinished(text))
            ending = LP_UNFINISHED;
        else if (lp_starts_with(text, "exit "))
            ending = (uint8_t)strtoul(text + lp_length("exit "), NULL, 10);
    }
    outcome->ending = ending > outcome->ending ? ending : outcome->ending;
    if (signalled > outcome->signalled_children)
        outcome->signalled_children = signalled;
    outcome->runs++;
}

static void note_unfinished_child(LpOutcome *outcome, const LpProfile *run,
                                  const LpHarness *harness, const LpSuiteFile *files,
                                  uint32_t count)
{
    const LpProcess *first = run->processes.records;
    uint32_t first_pid = files->first_pid || !first ? files->first_pid : first->key.pid;
    if (outcome->ending != LP_UNFINISHED &&
        (has_empty_file_of_child(files, count) || lacks_whole_child(run, harness, first_pid))) {
        outcome->ending_of_first = outcome->ending;
        outcome->ending = LP_UNFINISHED;
        outcome->is_unfinished_in_child = true;
    }
}

static bool is_outdated(const LpProfile *run, const LpProfile *later)
{
    if (run->functions.count && later->functions.count &&
        (run->metric != later->metric || lp_unlike_estimates(run, later)))
        return true;
    LP_EACH (const LpObjectFile, one, &run->objects)
        LP_EACH (const LpObjectFile, other, &later->objects)
            if (lp_equal(lp_profile_text(run, one->key.path),
                         lp_profile_text(later, other->key.path)) &&
                !lp_equal(lp_profile_text(run, one->key.stamp),
                          lp_profile_text(later, other->key.stamp)))
                return true;
    return false;
}

static void add_run(LpProfile *sum, LpProfile *run)
{
    if (sum->functions.count) {
        lp_add_profile(sum, run);
    } else {
        LpProfile empty = *sum;
        *sum = *run;
        *run = empty;
    }
}

bool lp_load_test(LpProfile *profile, LpOutcome *outcome, LpHarness *harness,
                  const LpSuiteFile *files, uint32_t count)
{
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && is_same_run(&files[first], &files[end]))
            end++;
        LpProfile run;
        if (!load_run(&run, harness, files + first, end - first))
            return false;
        if (!is_outdated(&run, profile)) {
            note_ending(outcome, &run, harness, files[first].first_pid);
            note_unfinished_child(outcome, &run, harness, files + first, end - first);
            add_run(profile, &run);
        }
        lp_profile_free(&run);
    }
    return true;
}

LpNumber lp_ending_text(LpOutcome outcome)
{
    LpNumber result;
    if (outcome.ending >= LP_ENDED_BY_SIGNAL)
        snprintf(result.text, sizeof result.text, "%s",
                 outcome.ending == LP_UNFINISHED ? "unfinished" : "signal");
    else
        snprintf(result.text, sizeof result.text, "exit %u%s", outcome.ending,
                 outcome.signalled_children ? ", signal in a child" : "");
    return result;
}
