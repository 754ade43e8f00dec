/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/debug_option.h"

static LpOptionValues directories;

const LpOption lp_debug_options[] = {
    {"debug-dir", "DIR", "debug files or unstripped copies of a stripped program",
     .values = &directories, .needs = "a directory", .path = LP_NAMES_DIRECTORY},
    {0},
};

const char *lp_debug_option(size_t index)
{
    return index < directories.count ? directories.items[index] : NULL;
}
