/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/process_option.h"

#include <fnmatch.h>
#include <string.h>

#include "common/base/text.h"

static LpOptionValues patterns;

const LpOption lp_process_options[] = {
    {"process", "PID|GLOB",
     "read only these processes of a job. GLOB matches the command, or a word of it with or "
     "without its folder; '*' reads the whole job",
     .values = &patterns, .needs = "a process id or a pattern"},
    {0},
};

const char *lp_process_option(size_t index)
{
    return index < patterns.count ? patterns.items[index] : NULL;
}

static bool matches_command(const char *glob, const char *command)
{
    char *words = lp_copy_of_text(command), *rest = words;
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
    for (size_t i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.items[i];
        bool is_number = !pattern[strspn(pattern, "0123456789")];
        if (is_number ? lp_equal(pattern, lp_decimal(pid).text) : matches_command(pattern, command))
            return true;
    }
    return false;
}
