/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/endings.h"

static bool is_failure(const LpProfile *profile, const LpProcess *process)
{
    const char *ending = lp_profile_text(profile, process->ending);
    return lp_equal(ending, "signal") ||
           (!process->parent_pid && lp_starts_with(ending, "exit ") && !lp_equal(ending, "exit 0"));
}

static uint32_t count_failures(const LpProfile *profile, const char *ending)
{
    uint32_t count = 0;
    LP_EACH (const LpProcess, process, &profile->processes)
        count += is_failure(profile, process) &&
                 lp_equal(lp_profile_text(profile, process->ending), ending);
    return count;
}

const char *lp_new_failure(const LpProfile *old, const LpProfile *new)
{
    LP_EACH (const LpProcess, process, &new->processes) {
        const char *ending = lp_profile_text(new, process->ending);
        if (is_failure(new, process) && count_failures(new, ending) > count_failures(old, ending))
            return ending;
    }
    return NULL;
}

/* Valgrind's launcher ends by executing one of its tools. */
bool lp_starts_valgrind(const LpProfile *profile)
{
    LP_EACH (const LpProcess, process, &profile->processes)
        if (lp_is_listed(lp_profile_text(profile, process->program), "valgrind valgrind.bin ") &&
            lp_starts_with(lp_profile_text(profile, process->ending), "exec "))
            return true;
    return false;
}
