/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/suite/harness.h"

#include <fnmatch.h>

#include "command/analysis/left_out.h"
#include "command/command.h"
#include "command/input/job_files.h"
#include "command/input/load.h"
#include "command/input/sum.h"
#include "common/profile/records.h"

static const char utilities[] =
    "[ awk basename cat chmod cksum cmp comm cp cut date dd diff dirname echo egrep env expand "
    "expr "
    "false fgrep find gawk getconf grep head hostname id ln ls mawk md5sum mkdir mkfifo mktemp mv "
    "nice nproc od paste printf pwd readlink realpath rm rmdir sed seq sha1sum sha256sum sleep "
    "sort "
    "stat tail tee test timeout touch tr true uname uniq wc which xargs ";

typedef enum { UNDER_TEST, UTILITY, IGNORED, ROLES } Role;

void lp_harness_begin(LpHarness *harness)
{
    harness->has_matched = lp_allocate(harness->globs.count, sizeof(bool));
    lp_texts_init(&harness->left_out);
}

void lp_mention_unmatched_programs(const LpHarness *harness)
{
    for (uint32_t i = 0; i < harness->globs.count; i++)
        if (!harness->has_matched[i])
            lp_note("--ignore-program=%s matched no program of a test", harness->globs.items[i]);
}

void lp_harness_free(LpHarness *harness)
{
    lp_free(harness->globs.items);
    lp_free(harness->has_matched);
    lp_texts_free(&harness->left_out);
}

static Role role_of(LpHarness *harness, const char *program)
{
    const char *name = lp_basename(program);
    bool is_in_system = !fnmatch("?(/usr)/bin/*", program, FNM_EXTMATCH | FNM_PATHNAME);
    Role role = is_in_system && lp_is_listed(name, utilities) ? UTILITY : UNDER_TEST;
    for (uint32_t i = 0; i < harness->globs.count; i++) {
        const char *glob = harness->globs.items[i];
        if (!fnmatch(glob, name, 0) || !fnmatch(glob, program, 0)) {
            harness->has_matched[i] = true;
            role = IGNORED;
        }
    }
    return role;
}

static bool is_system_library(const char *object)
{
    return lp_is_listed(object, "/lib* /usr/lib* ??? ") || lp_contains(object, "/vgpreload_");
}

static bool is_harness_code(const char *object)
{
    return lp_is_system_shell(object) || is_system_library(object);
}

static bool is_system_code(const char *object)
{
    return lp_is_listed(object, "/bin/* /usr/bin/* ") || is_system_library(object);
}

static bool has_code_other_than(const LpProfile *profile, bool is_of_kind(const char *object))
{
    LP_EACH (const LpFunction, function, &profile->functions)
        if (function->kind == LP_PROGRAM &&
            !is_of_kind(lp_profile_text(profile, function->key.object)))
            return true;
    return false;
}

static void keep_only_endings(LpProfile *profile, LpHarness *harness)
{
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        if (kind != LP_RECORD_PROCESS && kind != LP_RECORD_WARNING)
            lp_table_clear(lp_record_table(profile, kind));
    LP_EACH (LpProcess, process, &profile->processes) {
        process->estimated_ns = 0; /* A finding's saving is a share of this. */
        lp_intern(&harness->left_out, lp_profile_text(profile, process->program));
    }
}

static bool load_by_role(LpProfile profiles[ROLES], LpHarness *harness, int count,
                         char *const *paths)
{
    LpFiles files[ROLES] = {0};
    for (int i = 0; i < count; i++) {
        char *program = lp_program_of_file(paths[i]);
        lp_files_add(&files[program ? role_of(harness, program) : UNDER_TEST], paths[i]);
        lp_free(program);
    }
    bool loaded = true;
    for (Role role = 0; role < ROLES; role++) {
        bool is_wanted = loaded && files[role].count;
        if (is_wanted)
            loaded = lp_load(&profiles[role], files[role].count, files[role].paths);
        if (!is_wanted || !loaded)
            lp_profile_init(&profiles[role]);
        lp_files_free(&files[role]);
    }
    return loaded;
}

bool lp_load_without_harness(LpProfile *profile, LpHarness *harness, int count, char *const *paths)
{
    LpProfile profiles[ROLES];
    bool loaded = load_by_role(profiles, harness, count, paths);
    if (has_code_other_than(&profiles[UNDER_TEST], is_harness_code) &&
        !has_code_other_than(&profiles[UTILITY], is_system_code))
        keep_only_endings(&profiles[UTILITY], harness);
    keep_only_endings(&profiles[IGNORED], harness);

    /* The sum starts from a profile that holds some file, since only such a profile has its metric
       set. */
    Role first = 0;
    while (first + 1 < ROLES && !profiles[first].functions.count)
        first++;
    *profile = profiles[first];
    for (Role role = 0; role < ROLES; role++) {
        if (role != first) {
            lp_add_profile(profile, &profiles[role]);
            lp_profile_free(&profiles[role]);
        }
    }
    if (!loaded)
        lp_profile_free(profile);
    return loaded;
}
