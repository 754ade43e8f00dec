/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/process_option.h"

#include <fnmatch.h>
#include <string.h>

#include "command/command.h"
#include "command/options.h"
#include "common/base/format.h"

#define OPTION "--process"

const char lp_process_option_help[] =
    "  " OPTION "=PID|GLOB read only these processes of a job; may be repeated. GLOB matches\n"
    "                     the command, or a word of it with or without its folder; '*' reads\n"
    "                     the whole job\n";

static const char **patterns;
static size_t count;

static bool add_pattern(const char *pattern)
{
    if (!pattern || !*pattern) {
        lp_error(OPTION " needs a process id or a pattern");
        return false;
    }
    patterns = lp_reallocate(patterns, count + 1, sizeof *patterns);
    patterns[count++] = pattern;
    return true;
}

bool lp_take_process_options(int *argc, char **argv)
{
    return lp_take_shared_option(argc, argv, OPTION, add_pattern);
}

const char *lp_process_option(size_t index)
{
    return index < count ? patterns[index] : NULL;
}

static bool matches_command(const char *glob, const char *command)
{
    size_t size = strlen(command) + 1;
    char *words = memcpy(lp_allocate(size, 1), command, size), *rest = words;
    bool found = !fnmatch(glob, command, 0);
    while (rest && !found) {
        const char *word = strsep(&rest, " ");
        found = !fnmatch(glob, word, 0) || !fnmatch(glob, lp_basename(word), 0);
    }
    lp_free(words);
    return found;
}

bool lp_is_chosen_process(uint32_t pid, const char *command)
{
    for (size_t i = 0; i < count; i++) {
        bool is_number = !patterns[i][strspn(patterns[i], "0123456789")];
        if (is_number ? lp_equal(patterns[i], lp_decimal(pid).text)
                      : matches_command(patterns[i], command))
            return true;
    }
    return false;
}
