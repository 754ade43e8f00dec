/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/newest.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "command/command.h"
#include "common/base/sort.h"
#include "hosted/host.h"

/* Returns the pid in a name such as libprof.out.PID, libprof.out.PID.PART or
   callgrind.out.PID-THREAD. Returns -1 for any other name. */
static long pid_of(const char *path)
{
    const char *numbers = strstr(path, ".out.") + strlen(".out.");
    return numbers[strspn(numbers, "0123456789.-")] ? -1 : strtol(numbers, NULL, 10);
}

/* Returns the file's modification time, or 0 if it is not a profile. An empty file is not one:
   callgrind leaves such files while it runs. */
static uint64_t written_ns(const char *path)
{
    struct stat status;
    if (pid_of(path) < 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return 0;
    return (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec + 1;
}

/* File times are coarse, so two may be equal. The file with the lower pid is then taken, since it
   is likelier to be the parent's. */
static const char *newest_file(const glob_t *files)
{
    const char *newest = NULL;
    uint64_t newest_ns = 0;
    for (size_t i = 0; i < files->gl_pathc; i++) {
        const char *path = files->gl_pathv[i];
        uint64_t written = written_ns(path);
        if (written > newest_ns ||
            (newest && written == newest_ns && pid_of(path) < pid_of(newest))) {
            newest_ns = written;
            newest = path;
        }
    }
    return newest;
}

static int compare_parts(const void *left, const void *right, void *unused)
{
    (void)unused;
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

static glob_t files_of_tool(bool is_ours)
{
    glob_t files = {0};
    if (glob(is_ours ? "libprof.out.[0-9]*" : "callgrind.out.[0-9]*", GLOB_NOSORT, NULL, &files))
        lp_exit_if_out_of_memory();
    lp_sort(files.gl_pathv, (uint32_t)files.gl_pathc, sizeof(char *), compare_parts, NULL);
    return files;
}

/* In a container every run has the same pid, so the files must also be of one job. */
static bool find_run(LpFiles *run, bool is_ours)
{
    glob_t candidates = files_of_tool(is_ours);
    const char *newest = newest_file(&candidates);
    uint64_t job = newest ? lp_job_of_file(newest) : 0;
    for (size_t i = 0; newest && i < candidates.gl_pathc; i++) {
        const char *path = candidates.gl_pathv[i];
        if (pid_of(path) != pid_of(newest) || !written_ns(path))
            continue;

        /* A damaged file names no job. It stays in, so that reading it reports the damage. */
        uint64_t its_job = lp_job_of_file(path);
        if (its_job == job || !its_job || !job)
            lp_files_add(run, path);
    }
    globfree(&candidates);
    return run->count > 0;
}

LpFiles lp_newest_run(void)
{
    LpFiles run = {0};
    if (!find_run(&run, true) && !find_run(&run, false))
        lp_error("no libprof.out.PID in this directory; name a file, or make one with "
                 "`libprof run PROGRAM`");
    return run;
}

void lp_mention_overlapping_runs(const LpFiles *run, const LpProfile *profile)
{
    glob_t candidates = files_of_tool(lp_starts_with(run->paths[0], "libprof"));
    uint64_t ended = 0, elapsed = 0;
    for (int i = 0; i < run->count; i++) {
        uint64_t written = written_ns(run->paths[i]);
        ended = written > ended ? written : ended;
    }
    LP_EACH (const LpProcess, process, &profile->processes)
        elapsed += process->elapsed_ns;

    const char *example = NULL;
    size_t count = 0;
    for (size_t i = 0; i < candidates.gl_pathc; i++) {
        const char *path = candidates.gl_pathv[i];
        uint64_t written = written_ns(path);
        if (pid_of(path) != pid_of(run->paths[0]) && written && written + elapsed > ended) {
            example = path;
            count++;
        }
    }
    if (count == 1)
        lp_note("%s, perhaps a child's, dates from the same run; name the files to sum them",
                example);
    else if (count)
        lp_note("%zu more files, such as %s, date from the same run; name the files to sum them",
                count, example);
    globfree(&candidates);
}
