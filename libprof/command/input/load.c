/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/load.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/command.h"
#include "command/input/debug_files.h"
#include "command/input/foreign_system.h"
#include "command/input/newest.h"
#include "command/input/read_resolved.h"
#include "command/process_option.h"
#include "common/base/format.h"
#include "common/profile/secrets/secrets.h"

enum { FIRST_PROGRESS_MS = 500, PROGRESS_EVERY_MS = 100 };

typedef struct {
    int file, files;
    uint64_t bytes, all_bytes; /* all_bytes is 0 if it is not known */
    uint64_t due_ms;
    bool shown;
} Progress;

static void show_progress(void *context, size_t size)
{
    Progress *progress = context;
    progress->bytes += size;
    if (lp_now_ms() < progress->due_ms)
        return;
    progress->due_ms = lp_now_ms() + PROGRESS_EVERY_MS;
    progress->shown = true;
    fprintf(stderr, "\rlibprof: reading file %d of %d, %s", progress->file + 1, progress->files,
            lp_byte_size(progress->bytes).text);
    if (progress->all_bytes)
        fprintf(stderr, " of %s", lp_byte_size(progress->all_bytes).text);
    fputs("\033[K", stderr);
}

static void hide_progress(Progress *progress)
{
    if (progress->shown)
        fputs("\r\033[K", stderr);
    progress->shown = false;
}

static uint64_t size_of_files(int count, char *const *paths)
{
    uint64_t size = 0;
    for (int i = 0; i < count; i++) {
        struct stat status;
        if (stat(paths[i], &status) != 0 || !S_ISREG(status.st_mode))
            return 0;
        size += (uint64_t)status.st_size;
    }
    return size;
}

static bool read_file(LpReader *reader, const char *path, Progress *progress)
{
    bool is_stdin = !strcmp(path, "-");
    LpLines lines = {.on_read = isatty(STDERR_FILENO) ? show_progress : NULL, .context = progress};
    lines.stream = is_stdin ? stdin : fopen(path, "r");
    if (!lines.stream) {
        const char *cause = strerror(errno);
        hide_progress(progress);
        lp_error("%s: %s", path, cause);
        return false;
    }
    bool parsed = lp_parse_resolved(reader, &lines);
    if (!parsed) {
        const char *name = is_stdin ? "standard input" : path;
        hide_progress(progress);
        if (lines.number)
            lp_error("%s:%" PRIu64 ": %s", name, lines.number, reader->error);
        else
            lp_error("%s: %s", name, reader->error);
    }
    if (!is_stdin)
        fclose(lines.stream);
    lp_lines_free(&lines);
    return parsed;
}

/* With --separate-threads, callgrind writes BASE-THREAD or BASE.PART-THREAD and leaves BASE empty.
   Any other empty file is a lost profile, which a sum must not pass over. */
static bool is_base_of_threads(const char *path, int count, char *const *paths)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size)
        return false;
    for (int i = 0; i < count; i++)
        if (lp_starts_with(paths[i], path) &&
            !fnmatch("?(.+([0-9]))-+([0-9])", paths[i] + strlen(path), FNM_EXTMATCH))
            return true;
    return false;
}

static bool read_files(LpReader *reader, int count, char *const *paths)
{
    Progress progress = {
        .files = count,
        .all_bytes = size_of_files(count, paths),
        .due_ms = lp_now_ms() + FIRST_PROGRESS_MS,
    };
    for (; progress.file < count; progress.file++)
        if (!is_base_of_threads(paths[progress.file], count, paths) &&
            !read_file(reader, paths[progress.file], &progress))
            return false;
    hide_progress(&progress);
    return true;
}

/* The tool masks secrets as it writes a profile, but older releases and callgrind did not. So every
   profile is masked again as it is read. */
static void mask_secrets(LpProfile *profile)
{
    LpSecrets none;
    lp_secrets_init(&none, NULL);
    lp_mask_profile(profile, &none);
    lp_secrets_free(&none);
}

static bool load_files(LpReader *reader, const LpFiles *files)
{
    lp_profile_init(reader->profile);
    if (lp_begin_debug_files() && read_files(reader, files->count, files->paths)) {
        mask_secrets(reader->profile);
        return true;
    }
    lp_profile_free(reader->profile);
    return false;
}

bool lp_load_quietly(LpProfile *profile, const LpFiles *files, unsigned omitted)
{
    return load_files(&(LpReader){.profile = profile, .omitted = omitted}, files);
}

static void announce(const LpFiles *files)
{
    if (files->count == 1)
        lp_note("reading %s", files->paths[0]);
    else if (files->count == 2)
        lp_note("reading %s and %s", files->paths[0], files->paths[1]);
    else
        lp_note("reading %d parts, %s to %s", files->count, files->paths[0],
                files->paths[files->count - 1]);
}

static LpFiles newest_files(bool whole_job)
{
    LpFiles run = lp_newest_run();
    LpFiles job = run.count && whole_job ? lp_files_of_job(run.paths[0]) : (LpFiles){0};
    if (!job.count)
        return run;
    lp_files_free(&run);
    return job;
}

static bool choose_files(LpFiles *files, int count, char *const *paths, bool whole_job)
{
    *files = count ? (LpFiles){0} : newest_files(whole_job || lp_process_option(0));
    for (int i = 0; i < count; i++)
        lp_files_add(files, paths[i]);
    if (!files->count || !lp_keep_chosen_processes(files))
        return false;
    if (!count)
        announce(files);
    return true;
}

uint32_t lp_size_of_larger_job(const LpFiles *files, const LpProfile *profile)
{
    const LpProcess *first = profile->processes.records;
    LP_EACH (const LpProcess, part, &profile->processes)
        if (part->key.pid != first->key.pid || !part->job)
            return 0;
    uint32_t size = lp_processes_in_job(files->paths[0]);
    return size > 1 ? size : 0;
}

static void mention_rest_of_job(const LpFiles *files, const LpProfile *profile, bool were_named)
{
    static bool has_looked; /* A command that loads many profiles gives this note only once. */
    if (has_looked || !profile->processes.count)
        return;
    has_looked = true;
    const LpProcess *part = lp_table_at(&profile->processes, profile->processes.count - 1);
    uint32_t size = lp_size_of_larger_job(files, profile);
    const char *advice = lp_process_option(0) ? ""
                         : were_named         ? "; name all its files to sum them"
                                      : "; see `libprof processes`, or sum all with --process='*'";
    if (size)
        lp_note("process %u (%s) is one of %s in its job%s", part->key.pid,
                lp_profile_text(profile, part->program), lp_grouped(size).text, advice);
    else if (!part->job && !were_named)
        lp_mention_overlapping_runs(files, profile);
}

/* The caller must free `files`, even after a failure. */
static bool load(LpReader *reader, LpFiles *files, int count, char *const *paths, bool whole_job)
{
    if (!choose_files(files, count, paths, whole_job) || !load_files(reader, files))
        return false;
    mention_rest_of_job(files, reader->profile, count);
    lp_warn_of_foreign_system(reader->profile);
    lp_mention_debug_problems();
    lp_mention_unused_directories_at_exit();
    return true;
}

static bool load_run(LpReader *reader, int count, char *const *paths)
{
    LpFiles files;
    bool loaded = load(reader, &files, count, paths, false);
    lp_files_free(&files);
    return loaded;
}

bool lp_load(LpProfile *profile, int count, char *const *paths)
{
    return lp_load_without(profile, count, paths, 0);
}

bool lp_load_without(LpProfile *profile, int count, char *const *paths, unsigned omitted)
{
    return load_run(&(LpReader){.profile = profile, .omitted = omitted}, count, paths);
}

bool lp_load_every_event(LpProfile *profile, int count, char *const *paths)
{
    return load_run(&(LpReader){.profile = profile, .refuses_other_events = true}, count, paths);
}

bool lp_load_job(LpProfile *profile, LpFiles *files, int count, char *const *paths,
                 unsigned omitted)
{
    return load(&(LpReader){.profile = profile, .omitted = omitted}, files, count, paths, true);
}
