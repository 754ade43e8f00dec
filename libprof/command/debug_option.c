/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/debug_option.h"

#include "command/command.h"
#include "command/options.h"

#define OPTION "--debug-dir"

const char lp_debug_option_help[] =
    "  " OPTION "=DIR    debug files or unstripped copies of a stripped program; may be\n"
    "                     repeated\n";

static const char **directories;
static size_t count;

static bool add_directory(const char *path)
{
    if (!path || !*path) {
        lp_error(OPTION " needs a directory");
        return false;
    }
    directories = lp_reallocate(directories, count + 1, sizeof *directories);
    directories[count++] = path;
    return true;
}

bool lp_take_debug_options(int *argc, char **argv)
{
    return lp_take_shared_option(argc, argv, OPTION, add_directory);
}

const char *lp_debug_option(size_t index)
{
    return index < count ? directories[index] : NULL;
}
