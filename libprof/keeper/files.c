/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "keeper/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/profile/file_names.h"
#include "hosted/host.h"

enum { USUAL_MODE = 0644, PRIVATE_MODE = 0600 };

static const char *pattern;
static uint32_t first_process;

/* A descriptor of the output directory, opened when the job began, in case the program renames the
   directory. */
static int first_directory;

typedef struct {
    struct {
        uint32_t process, part;
    } key;
    char *path;         /* NULL unless the part is on the disk. */
    struct stat status; /* This tells the file from one that another job has put in its place. */
} Part;

static LpTable parts = LP_TABLE_OF(Part);

static int directory_length(const char *path)
{
    return (int)(lp_basename(path) - path);
}

void lp_job_files_start(const char *job_pattern, uint32_t first)
{
    pattern = job_pattern;
    first_process = first;
    char *directory = lp_printed("%.*s", directory_length(pattern), pattern);
    first_directory = open(directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
    free(directory);
}

/* Follows symbolic links to the file that the user means. Renaming over a link would replace the
   link itself. The file need not exist yet, so realpath cannot be used. */
static char *behind_links(const char *path)
{
    enum { MOST_LINKS = 16 };
    char *real = lp_printed("%s", path), target[PATH_MAX];
    for (int links = 0; links < MOST_LINKS; links++) {
        int size = (int)readlink(real, target, sizeof target);
        if (size <= 0)
            break;
        int kept = *target == '/' ? 0 : directory_length(real);
        char *next = lp_printed("%.*s%.*s", kept, real, size, target);
        free(real);
        real = next;
    }
    return real;
}

/* The new file must not let anyone read the profile who could not read the old one. */
static void copy_owner_and_mode(int fd, const struct stat *old)
{
    bool has_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    fchmod(fd, old->st_mode & (has_group ? ACCESSPERMS : ACCESSPERMS & ~S_IRWXG));
}

/* Returns an error number, or 0. It closes the descriptor. */
static int fill_and_close(int fd, const LpWriter *profile)
{
    int error = 0;
    for (size_t done = 0; done < profile->size && !error;) {
        ssize_t written = write(fd, profile->bytes + done, profile->size - done);
        if (written > 0)
            done += (size_t)written;
        else
            error = written ? errno : EIO;
    }
    return close(fd) != 0 && !error ? errno : error;
}

static bool is_own_file(const Part *part, const struct stat *file)
{
    return part->path && file->st_ino == part->status.st_ino &&
           file->st_mtim.tv_sec == part->status.st_mtim.tv_sec &&
           file->st_mtim.tv_nsec == part->status.st_mtim.tv_nsec;
}

/* Renames an earlier run's file, so that it is not overwritten. In a container, every run has the
   same pids. The earlier libprof.out.7 becomes libprof.out.7-1, or the next such name that is
   free. */
static void move_aside(const char *path)
{
    struct stat taken;
    char *other = NULL;
    for (unsigned number = 1; !other || lstat(other, &taken) == 0; number++) {
        free(other);
        other = lp_printed("%s-%u", path, number);
    }
    rename(path, other);
    free(other);
}

/* Returns an error number, or 0. */
static int replace_file(const char *path, const Part *part, const LpWriter *profile)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return S_ISDIR(old.st_mode) ? EISDIR : EEXIST;
    bool is_of_other_job =
        exists && old.st_size && lp_pattern_has_id(pattern) && !is_own_file(part, &old);
    bool is_replacing = exists && !is_of_other_job;

    /* The name is hidden, so that no reader takes the file for a part of the run. */
    char *temporary =
        lp_printed("%.*s.libprof-%08x.tmp", directory_length(path), path, arc4random());
    int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL, is_replacing ? PRIVATE_MODE : USUAL_MODE);
    if (fd >= 0 && is_replacing)
        copy_owner_and_mode(fd, &old);
    int error = fd < 0 ? errno : fill_and_close(fd, profile);
    if (!error && is_of_other_job)
        move_aside(path);
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error && fd >= 0)
        unlink(temporary);
    free(temporary);
    return error;
}

static LpWritten write_at(const char *path, const Part *part, const LpWriter *profile)
{
    char *real = behind_links(path);
    int error = replace_file(real, part, profile);
    free(real);
    return (LpWritten){error, error ? NULL : lp_printed("%s", path)};
}

/* Returns NULL if the directory has been removed. */
static char *path_in_first_directory(const char *name)
{
    char *link = lp_printed("/proc/self/fd/%d", first_directory), *directory = realpath(link, NULL);
    char *path = directory ? lp_printed("%s/%s", directory, name) : NULL;
    free(directory);
    free(link);
    return path;
}

/* Other users may write in the temporary directory too, so nothing is replaced and no link is
   followed. */
static char *write_in_temporary_directory(const char *name, const LpWriter *profile)
{
    enum { MOST_TRIES = 1000 };
    const char *directory = lp_temporary_directory();
    for (unsigned number = 0; number < MOST_TRIES; number++) {
        char *path = number ? lp_printed("%s/%s-%u", directory, name, number)
                            : lp_printed("%s/%s", directory, name);
        int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, PRIVATE_MODE);
        int error = fd < 0 ? errno : fill_and_close(fd, profile);
        if (!error)
            return path;
        if (fd >= 0)
            unlink(path);
        free(path);
        if (error != EEXIST)
            break;
    }
    return NULL;
}

static Part *part_of(uint32_t process, uint32_t number)
{
    Part wanted = {.key = {process, number}};
    return lp_table_get(&parts, &wanted.key);
}

static void remove_file(Part *part)
{
    struct stat file;
    char *real = part->path ? behind_links(part->path) : NULL;
    if (real && stat(real, &file) == 0 && is_own_file(part, &file))
        unlink(real);
    free(real);
    free(part->path);
    part->path = NULL;
}

/* The part's earlier file may be in another directory. It is removed, or a reader would count both
   files. */
static void remember_file(Part *part, const char *path)
{
    if (part->path && !lp_equal(part->path, path))
        remove_file(part);
    free(part->path);
    part->path = stat(path, &part->status) == 0 ? lp_printed("%s", path) : NULL;
}

LpWritten lp_write_job_file(uint32_t process, uint32_t number, const LpWriter *profile)
{
    Part *part = part_of(process, number);
    char *path = lp_path_of_part(pattern, (LpFileName){process, number, process != first_process});
    LpWritten written = write_at(path, part, profile);
    char *moved = written.error == ENOENT ? path_in_first_directory(lp_basename(path)) : NULL;
    if (moved)
        written = write_at(moved, part, profile);
    if (written.error && !lp_starts_with(lp_basename(path), LP_SCRATCH_PREFIX))
        written.path = write_in_temporary_directory(lp_basename(path), profile);
    if (written.error && process != first_process)
        close(open(path, O_WRONLY | O_CREAT | O_EXCL, USUAL_MODE)); /* A reader must see the gap. */
    if (written.path)
        remember_file(part, written.path);
    free(moved);
    lp_free(path);
    return written;
}

void lp_remove_job_file(uint32_t process, uint32_t number)
{
    remove_file(part_of(process, number));
}
