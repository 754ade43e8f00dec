/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/commands/remote/vgdb_pipes.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <stdio.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/command.h"
#include "command/commands/remote/family.h"

static const char to_process[] = "-from-vgdb-to-", from_process[] = "-to-vgdb-from-";

/* The process keeps one of the FIFOs open. This stores that FIFO's path in `path`, and returns
   where the text `to_process` starts within it, or NULL. */
static char *find_open_pipe(int pid, char path[PATH_MAX])
{
    char pattern[32], marker[48], *found = NULL;
    snprintf(pattern, sizeof pattern, "/proc/%d/fd/*", pid);
    snprintf(marker, sizeof marker, "%s%d-by-", to_process, pid);
    glob_t links = {0};
    glob(pattern, GLOB_NOSORT, NULL, &links);
    for (size_t i = 0; i < links.gl_pathc && !found; i++) {
        ssize_t size = readlink(links.gl_pathv[i], path, PATH_MAX - 1);
        path[size > 0 ? size : 0] = '\0';
        found = strstr(lp_basename(path), marker);
    }
    globfree(&links);
    return found;
}

bool lp_has_vgdb_pipes(int pid)
{
    char path[PATH_MAX];
    return find_open_pipe(pid, path);
}

static bool is_within_its_root(const LpLiveProcess *process, const char *path,
                               const struct stat *pipe)
{
    char inner[PATH_MAX + 32];
    struct stat seen;
    snprintf(inner, sizeof inner, "/proc/%d/root%s", process->pid, path);
    return stat(inner, &seen) == 0 && seen.st_dev == pipe->st_dev && seen.st_ino == pipe->st_ino;
}

static bool may_enter_directory(const LpLiveProcess *process, const char *path)
{
    struct stat seen;
    setgroups(0, NULL);
    setfsgid(process->group.for_files);
    setfsuid(process->user.for_files);
    bool found = stat(path, &seen) == 0;
    setfsuid(geteuid());
    setfsgid(getegid());
    return found;
}

/* Returns why the process could not open the FIFO, or NULL. */
static const char *make_usable(const LpLiveProcess *process, const char *path, int fd)
{
    struct stat pipe;
    const LpIds *user = &process->user;
    if (fstat(fd, &pipe) != 0 || !S_ISFIFO(pipe.st_mode))
        return "one has been removed";
    if (!is_within_its_root(process, path, &pipe))
        return "they lie outside its root directory";
    if (user->for_files == pipe.st_uid || user->for_files == 0)
        return NULL;

    /* Whoever owns the FIFOs can command the process. */
    if (user->real != user->for_files || user->effective != user->for_files ||
        user->saved != user->for_files)
        return "it acts as another user for now, who must not gain its other rights through them";
    if (!may_enter_directory(process, path))
        return "its new user may not enter their directory; choose another with --vgdb-prefix";
    return fchownat(fd, "", user->for_files, (gid_t)-1, AT_EMPTY_PATH) ? strerror(errno) : NULL;
}

static bool prepare(const LpLiveProcess *process, const char *path)
{
    int fd = open(path, O_PATH | O_NOFOLLOW);
    const char *obstacle = make_usable(process, path, fd);
    if (fd >= 0)
        close(fd);
    /* A process that is ending has removed them itself. */
    if (obstacle && lp_has_vgdb_pipes(process->pid))
        lp_error("a request would end process %d, since it cannot open vgdb's FIFOs (%s): %s",
                 process->pid, path, obstacle);
    return !obstacle;
}

bool lp_prepare_vgdb_pipes(int pid, LpVgdbPipes *pipes)
{
    *pipes = (LpVgdbPipes){.owner = getuid()};
    char path[PATH_MAX], *direction = find_open_pipe(pid, path);
    if (!direction)
        return true; /* vgdb will fail too, and say why */
    LpLiveProcess process = lp_live_process(pid);
    memcpy(pipes->prefix, path, (size_t)(direction - path));
    pipes->owner = process.user.for_files;
    if (!prepare(&process, path))
        return false;
    memcpy(direction, from_process, sizeof from_process - 1);
    return prepare(&process, path);
}
