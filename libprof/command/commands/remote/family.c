/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/commands/remote/family.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/protocols/keeper.h"

// NOLINTBEGIN(cert-err34-c): the kernel wrote the numbers
static void take_status_line(LpLiveProcess *process, const char *line)
{
    LpIds *ids = line[0] == 'U' ? &process->user : &process->group;
    sscanf(line, "%*1[UG]id: %u %u %u %u", &ids->real, &ids->effective, &ids->saved,
           &ids->for_files);
    sscanf(line, "PPid: %d", &process->parent);
    sscanf(line, "Seccomp_filters: %u", &process->seccomp_filters);
    process->bears_name |= lp_starts_with(line, "Name:\tlibprof-");
    process->is_keeper |= lp_equal(line, "Name:\t" LP_KEEPER_NAME "\n");
    if (lp_starts_with(line, "State:\t"))
        process->is_alive = !strchr("ZX", line[strlen("State:\t")]);
}
// NOLINTEND(cert-err34-c)

LpLiveProcess lp_live_process(int pid)
{
    LpLiveProcess process = {.pid = pid};
    char path[32], line[256];
    snprintf(path, sizeof path, "/proc/%d/status", pid);
    FILE *status = fopen(path, "r");
    while (status && fgets(line, sizeof line, status))
        take_status_line(&process, line);
    if (status)
        fclose(status);
    return process;
}

LpProcessProgram lp_what_runs(int pid)
{
    char link[32], program[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/%d/exe", pid);
    if (readlink(link, program, sizeof program - 1) < 0 && errno != ENOENT)
        return LP_RUNS_HIDDEN;
    const char *name = lp_basename(program);
    return lp_starts_with(name, "libprof-") && strstr(name, "-linux") ? LP_RUNS_LIBPROF
                                                                      : LP_RUNS_OTHER;
}

static bool is_profiled(const LpLiveProcess *process)
{
    LpProcessProgram running = lp_what_runs(process->pid);
    return process->is_alive && !process->is_keeper &&
           (running == LP_RUNS_LIBPROF || (running == LP_RUNS_HIDDEN && process->bears_name));
}

LpList lp_profiled_descendants(int pid)
{
    glob_t folders = {0};
    glob("/proc/[0-9]*", 0, NULL, &folders);
    LpLiveProcess *all = lp_allocate(folders.gl_pathc, sizeof *all);
    for (size_t i = 0; i < folders.gl_pathc; i++)
        all[i] = lp_live_process((int)strtol(lp_basename(folders.gl_pathv[i]), NULL, 10));

    LpList parents = {0}, profiled = {0};
    lp_list_add(&parents, (uint32_t)pid);
    for (uint32_t next = 0; next < parents.count; next++) {
        for (LpLiveProcess *child = all; child < all + folders.gl_pathc; child++) {
            /* The profiled program may itself have started this command, so this process is
               skipped. */
            if (child->parent != (int)parents.items[next] || child->pid == getpid())
                continue;
            /* This prevents a circle, should a pid be reused during the search. */
            child->parent = 0;
            lp_list_add(&parents, (uint32_t)child->pid);
            if (is_profiled(child))
                lp_list_add(&profiled, (uint32_t)child->pid);
        }
    }
    lp_free(parents.items);
    lp_free(all);
    globfree(&folders);
    return profiled;
}
