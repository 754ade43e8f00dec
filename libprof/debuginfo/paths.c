/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/paths.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/text.h"

char *lp_path_in(const char *directory, const char *name)
{
    if (*name == '/' || !directory || !*directory)
        return lp_printed("%s", name);
    return lp_printed("%s%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/",
                      name);
}

char *lp_real_directory(const char *path)
{
    char *real = realpath(path, NULL);
    const char *whole = real ?: path;
    char *directory = lp_printed("%.*s", (int)(lp_basename(whole) - whole), whole);
    free(real);
    return directory;
}

static char *without_dots(const char *path, bool goes_up)
{
    char *plain = lp_allocate(strlen(path) + 1, 1), *end = plain;
    for (const char *at = path; *at;) {
        if (lp_starts_with(at, "/./")) {
            at += 2;
        } else if (goes_up && lp_starts_with(at, "/../")) {
            at += 3;
            while (end > plain && *--end != '/')
                continue;
        } else {
            *end++ = *at++;
        }
    }
    *end = '\0';
    return plain;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat one, two;
    return !stat(path, &one) && !stat(other, &two) && one.st_dev == two.st_dev &&
           one.st_ino == two.st_ino;
}

char *lp_plain_path(const char *path)
{
    /* After a symbolic link, ".." may lead anywhere. So it is removed only if the shorter path
       names the same file. */
    if (*path == '/' && strstr(path, "/../")) {
        char *plain = without_dots(path, true);
        if (is_same_file(plain, path))
            return plain;
        lp_free(plain);
    }
    return without_dots(path, false);
}

bool lp_is_special_file(const char *path)
{
    struct stat status;
    return !stat(path, &status) && !S_ISREG(status.st_mode);
}

bool lp_is_newer(const char *path, const char *other)
{
    struct stat one, two;
    return !stat(path, &one) && !stat(other, &two) && one.st_mtime > two.st_mtime;
}

void lp_keep_first(char **problem, char *message)
{
    if (*problem)
        lp_free(message);
    else
        *problem = message;
}
