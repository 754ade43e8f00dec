/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A shared library is loaded, and nothing ever uses it.

   Only the end of a process shows that. So the detector writes a record into the process's last
   file, with the saving for the whole run. The cost of the loading may lie in an earlier dump,
   though. The finding is therefore drawn from the finished profile, if that has both the record and
   the cost. */
#include "common/advice/kinds.h"

static void examine_profile(const LpProfile *profile, LpProfileFindings *findings);

const LpFindingKind lp_unused_library = {
    .name = "unused-library",
    .title = "Loaded and never used",
    .evidence = "{subject_count} loaded and never used[: {subject}].",
    .subject_nouns = {"library was", "libraries were"},
    .remedy = "Load a library when it is first needed, or link without it; see `libprof startup`.",
    .examine_profile = examine_profile,
};

static uint64_t loading_ns(const LpProfile *profile, LpText library)
{
    uint64_t ns = 0;
    LP_EACH (const LpLoading, loading, &profile->loadings)
        ns += loading->key.name == library ? loading->estimated_ns : 0;
    return ns;
}

static void examine_profile(const LpProfile *profile, LpProfileFindings *findings)
{
    LP_EACH (const LpFinding, record, &profile->findings)
        if (lp_equal(lp_profile_text(profile, record->key.kind), lp_unused_library.name) &&
            loading_ns(profile, record->key.subject) >= record->saving_ns)
            lp_add_profile_finding(findings, (LpProfileFinding){.record = *record});
}

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/startup/usage.h"
#include "common/base/escape.h"
#include "common/prices/prices.h"

/* The program's author has no say in what a compiler's runtime needs, nor in what libc loads for
   itself, such as the modules of iconv. */
static bool can_be_dropped(const LpLibrary *library)
{
    for (const LpLibrary *other = lp_no_library.next; other; other = other->next)
        if (other->is_runtime && lp_use_of(other, true) != LP_USE_NO &&
            lp_library_needs(other, library))
            return false;
    return library->is_from_start ||
           lp_is_listed(lp_name_of_routine(library->first_load->routine), "dlopen dlmopen ");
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
