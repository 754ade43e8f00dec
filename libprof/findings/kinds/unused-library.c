/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A shared library is loaded, and nothing ever uses it.

   Only the end of a process shows that. So the detector writes a record into the process's last
   file, with the saving for the whole run. The cost of the loading may lie in an earlier dump,
   though. The finding is therefore drawn from the finished profile, if that has both the record and
   the cost.

   The finding names only libraries that the user's code links or loads itself. The saving includes
   the unused libraries that those pull in. */
#include "common/advice/kinds.h"
#include "common/advice/language.h"
#include "common/advice/owners.h"

static void examine_profile(const LpProfile *profile, LpProfileFindings *findings);

const LpFindingKind lp_unused_library = {
    .name = "unused-library",
    .title = "Loaded and never used",
    .evidence = "{subject_count} loaded and never used[: {subject}].",
    .subject_nouns = {"library was", "libraries were"},
    .remedy = "Load a library when it is first needed, or link without it; see `libprof startup`.",
    .leaves_calls_in_place = true,
    .examine_profile = examine_profile,

    /* Most libraries that one run leaves unused serve another option, and dlopen is much work. */
    .least_percent_shown = 25,
};

static uint64_t loading_ns(const LpProfile *profile, LpText library)
{
    uint64_t ns = 0;
    LP_EACH (const LpLoading, loading, &profile->loadings)
        ns += loading->key.name == library ? loading->estimated_ns : 0;
    return ns;
}

/* The record of the library with this name, or NULL. */
static const LpLoading *loading_of(const LpProfile *profile, LpText name)
{
    LP_EACH (const LpLoading, loading, &profile->loadings)
        if (loading->key.name == name)
            return loading;
    return NULL;
}

/* Follows the libraries that pulled this one in, back to one that the program or a call of dlopen
   asked for. The program itself is needed by nothing. A damaged profile may have a cycle. */
static LpText direct_dependency(const LpProfile *profile, LpText name)
{
    const LpLoading *library = loading_of(profile, name);
    for (uint32_t steps = 0; library && steps < profile->loadings.count; steps++) {
        const LpLoading *user = loading_of(profile, library->key.needed_by);
        if (library->key.needed_by == LP_UNKNOWN || !user || user->key.needed_by == LP_UNKNOWN)
            return library->key.name;
        library = user;
    }
    return name;
}

static bool is_of_this_kind(const LpProfile *profile, const LpFinding *record)
{
    return lp_equal(lp_profile_text(profile, record->key.kind), lp_unused_library.name);
}

static bool is_unused(const LpProfile *profile, LpText library)
{
    LP_EACH (const LpFinding, record, &profile->findings)
        if (record->key.subject == library && is_of_this_kind(profile, record))
            return true;
    return false;
}

/* Compilers link their unwinder unasked, and Rust's links the parts of the C library too. */
static bool is_users_choice(const LpProfile *profile, const LpFinding *record)
{
    const char *name = lp_profile_text(profile, record->key.subject);
    LpOwnLine line = lp_own_line(profile, record->key.context);
    if (lp_is_listed(name, "libgcc_s.so* ") ||
        (line.function != LP_NONE && lp_is_in_other_library(profile, line.function)))
        return false;
    return !lp_is_listed(name, "libm.so* libdl.so* librt.so* libpthread.so* libutil.so* ") ||
           !lp_is_rust_program(profile);
}

static void examine_profile(const LpProfile *profile, LpProfileFindings *findings)
{
    LP_EACH (const LpFinding, record, &profile->findings) {
        if (!is_of_this_kind(profile, record) ||
            loading_ns(profile, record->key.subject) < record->saving_ns)
            continue;
        LpFinding direct = *record;
        direct.key.subject = direct_dependency(profile, record->key.subject);
        if (is_unused(profile, direct.key.subject) && is_users_choice(profile, &direct))
            lp_add_profile_finding(findings, (LpProfileFinding){.record = direct});
    }
}

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/startup/usage.h"
#include "common/base/escape.h"
#include "common/prices/prices.h"

/* Whether the library would be loaded anyway, because another one that stays is linked with it,
   directly or through others. `visited` holds those that the search has met. */
static bool is_pulled_in(const LpLibrary *library, LpTable *visited)
{
    uint32_t known = visited->count;
    if (lp_table_add(visited, &library) < known)
        return false;
    for (const LpLibrary *other = lp_no_library.next; other; other = other->next)
        if (!other->is_program && lp_library_needs(other, library) &&
            (lp_use_of(other, true) != LP_USE_NO || is_pulled_in(other, visited)))
            return true;
    return false;
}

/* The program's author has no say in what libc loads for itself, such as the modules of iconv. */
static bool can_be_dropped(const LpLibrary *library)
{
    typedef struct {
        const LpLibrary *key;
    } Visit;
    LpTable visited = LP_TABLE_OF(Visit);
    bool stays = is_pulled_in(library, &visited);
    lp_table_clear(&visited);
    return !stays &&
           (library->is_from_start ||
            lp_is_listed(lp_name_of_routine(library->first_load->routine), "dlopen dlmopen "));
}

static void export_record(LpExport *export, const LpLibrary *library, uint64_t saving_ns)
{
    LpProfile *profile = export->profile;
    LpFinding wanted = {.key.kind = lp_intern(&profile->texts, lp_unused_library.name)};
    wanted.key.context = lp_export_context(export, library->first_load);
    wanted.key.function = lp_export_function(export, library->first_load->routine);
    wanted.key.subject = lp_intern_escaped(&profile->texts, library->name);

    /* Two files in different folders may have one name. They then share a record. */
    LpFinding *record = lp_table_get(&profile->findings, &wanted.key);
    record->calls = record->examined = record->wasteful = record->amount = 1;
    record->cost_ns += saving_ns;
    record->saving_ns += saving_ns;
}

static void export_records(LpExport *export)
{
    for (const LpLibrary *library = lp_no_library.next; library; library = library->next) {
        uint64_t saving_ns = (library->dumped_ps + library->avoidable_ps) / LP_PS_PER_NS;
        if (library->exported_use == LP_USE_NO && saving_ns && can_be_dropped(library))
            export_record(export, library, saving_ns);
    }
}

const LpDetector lp_unused_library_detector = {
    .kind = &lp_unused_library,
    .export_records = export_records,
};
#endif
