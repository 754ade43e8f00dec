/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/detail/common.h"

#include <getopt.h>

#include "base/escape.h"
#include "cli/command.h"
#include "cli/analysis/lookup.h"

bool lp_load_detailed(LpProfile *profile, int count, char *const *paths, const char *option)
{
    if (!lp_load(profile, count, paths))
        return false;
    bool is_detailed = profile->detail != LP_DETAIL_FUNCTION && !profile->foreign;
    if (is_detailed && profile->instructions.count)
        return true;
    if (is_detailed)
        lp_error("no program code was counted in this profile");
    else
        lp_error("%s was made without %s; profile again with `libprof run %s PROGRAM`",
                 count > 1 ? "one of these profiles" : "this profile", option, option);
    lp_profile_free(profile);
    return false;
}

const char *lp_load_named(LpProfile *profile, int argc, char **argv, const char *what,
                          const char *option)
{
    if (optind == argc || !*argv[optind]) {
        lp_error("name %s, as in `%s main`", what, argv[0]);
        return NULL;
    }
    return lp_load_detailed(profile, argc - optind - 1, argv + optind + 1, option) ? argv[optind]
                                                                                   : NULL;
}

bool *lp_lookup_program_code(const LpProfile *profile, const char *name)
{
    bool *chosen = lp_lookup(profile, name), any = false;
    for (uint32_t i = 0; chosen && i < profile->functions.count; i++) {
        chosen[i] &= lp_profile_function(profile, i)->kind == LP_PROGRAM;
        any |= chosen[i];
    }
    if (!chosen || any)
        return chosen;
    lp_error("'%s' is library code, which is counted by call and not by line; "
             "`libprof callers` shows where it is called",
             name);
    lp_free(chosen);
    return NULL;
}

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

void lp_cell_count_or_blank(LpReport *report, uint64_t count)
{
    lp_cell_number(report, count, count ? lp_grouped(count).text : "");
}

void lp_cell_cost_or_blank(LpReport *report, uint64_t cost)
{
    lp_cell_number(report, cost, cost ? lp_cost_text(report->metric, cost).text : "");
}

void lp_skip_to_last_cell(LpReport *report)
{
    while (report->column[1].key || report->column[1].heading)
        lp_cell_empty(report);
}

const char *lp_library_cost_heading(LpMetric metric)
{
    return metric == LP_METRIC_WALL ? "Lib.Seconds" : "Lib.Instr.";
}
