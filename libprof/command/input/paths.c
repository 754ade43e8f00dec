/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/paths.h"

#include "common/base/escape.h"

bool lp_stat_escaped(const char *escaped, struct stat *status)
{
    char *path = lp_unescape(escaped);
    bool found = stat(path, status) == 0;
    lp_free(path);
    return found;
}

bool lp_is_same_file(const char *escaped, const char *wanted)
{
    struct stat one, other;
    return stat(wanted, &one) == 0 && lp_stat_escaped(escaped, &other) &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}
