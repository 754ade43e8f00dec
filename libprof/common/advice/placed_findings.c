/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/placed_findings.h"

#include "common/advice/operation_findings.h"
#include "common/advice/profiled_functions.h"
#include "common/advice/shared_lines.h"
#include "common/names/forms.h"
#include "common/names/system_code.h"
#include "common/profile/labels.h"

/* Foreign code exists to make the wasteful calls if those take at least one part in so many of its
   time. Otherwise they are a detail of its work. */
enum { PARTS_IN_RUNTIME = 5, PARTS_IN_LIBRARY = 2 };

/* These containers allocate for each element, so keeping the container would save nothing. */
static const char node_containers[] =
    "std::map::* std::multimap::* std::set::* std::multiset::* std::unordered_* std::list::* "
    "std::forward_list::* std::deque::* std::queue::* std::stack::* std::_Rb_tree* "
    "std::_Hashtable* std::__detail::_Map_base* alloc::collections::btree::* "
    "alloc::collections::linked_list::* ";

/* Sums over one entry. The times are in nanoseconds. */
typedef struct {
    uint64_t libc_time;
    uint64_t watched_time;   /* the cost in all its watched findings */
    uint64_t outside_saving; /* by its findings that are mended from outside */
    uint64_t drawn_saving;
    bool releases; /* it frees or closes something itself */
} EntrySums;

/* Sums over the findings of one kind in one entry. */
typedef struct {
    struct {
        uintptr_t kind, entry;
    } key;
    uint64_t time, calls;
} KindSums;

typedef struct {
    const LpProfile *profile;
    LpEntries entries;
    LpLineChooser chooser;
    LpTable findings, kind_sums;
    EntrySums *sums; /* by entry */
} Placing;

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

static uint64_t least(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

static uint64_t excess(uint64_t value, uint64_t over)
{
    return value - least(value, over);
}

bool lp_is_causing_record(const LpProfile *profile, const LpFinding *record)
{
    return record->key.function == context_at(profile, record->key.context)->key.function;
}

static const LpEntry *entry_of(const Placing *placing, const LpPlacedFinding *finding)
{
    uint32_t index = finding->place.entry;
    return index == LP_NONE ? NULL : lp_table_at(&placing->entries.table, index);
}

static bool is_watched(const LpPlacedFinding *finding)
{
    return !finding->kind->examine_profile && !finding->operation;
}

static void add_finding(Placing *placing, const LpFindingKind *kind, LpProfileFinding found)
{
    LpPlacedFinding *finding =
        lp_table_get(&placing->findings, &(uint32_t){placing->findings.count});
    finding->kind = kind;
    finding->operation = found.operation;
    finding->record = found.record;
    finding->place = lp_line_to_mend(&placing->chooser, kind, &found);

    const LpEntry *entry = entry_of(placing, finding);
    uint32_t called = context_at(placing->profile, found.record.key.context)->key.function;
    if (entry && entry->owner != LP_OWNER_LIBC &&
        entry->key.callee != lp_profile_function(placing->profile, called)->key.name)
        finding->through = entry->key.callee;
}

static void add_recorded_and_drawn_findings(Placing *placing)
{
    const LpProfile *profile = placing->profile;
    LP_EACH (const LpFinding, record, &profile->findings) {
        const LpFindingKind *kind =
            lp_finding_kind_named(lp_profile_text(profile, record->key.kind));
        if (!kind->examine_profile)
            add_finding(placing, kind, (LpProfileFinding){.record = *record});
    }
    for (const LpFindingKind *const *kind = lp_finding_kinds; *kind; kind++) {
        if (!(*kind)->examine_profile)
            continue;
        LpProfileFindings drawn = {0};
        (*kind)->examine_profile(profile, &drawn);
        for (uint32_t i = 0; i < drawn.count; i++)
            add_finding(placing, *kind, drawn.items[i]);
        lp_free(drawn.items);
    }
}

static void add_operation_findings(Placing *placing)
{
    LpProfileFindings drawn = {0};
    lp_add_operation_findings(placing->profile, &placing->entries, &drawn);
    for (uint32_t i = 0; i < drawn.count; i++)
        add_finding(placing, lp_finding_kind_named(drawn.items[i].operation->kind), drawn.items[i]);
    lp_free(drawn.items);
}

static KindSums *kind_sums_of(Placing *placing, const LpPlacedFinding *finding)
{
    KindSums wanted = {.key = {(uintptr_t)finding->kind, finding->place.entry}};
    return lp_table_get(&placing->kind_sums, &wanted.key);
}

static void sum_libc_calls(Placing *placing)
{
    const LpProfile *profile = placing->profile;
    bool *releases = lp_allocate(profile->functions.count, sizeof *releases);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        releases[i] = lp_function_takes(profile, i, LP_ARG_RELEASED_HANDLE) ||
                      lp_function_takes(profile, i, LP_ARG_CLOSED_DESCRIPTOR);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        uint32_t entry = placing->entries.of_context[i];
        if (entry == LP_NONE || placing->entries.owners.contexts[i] != LP_OWNER_LIBC)
            continue;
        placing->sums[entry].libc_time += placing->entries.self_ns[i];
        placing->sums[entry].releases |= releases[context_at(profile, i)->key.function];
    }
    lp_free(releases);
}

/* The calls that follow from a wasteful one lie in its entry if the entry releases what it made. */
static void sum_findings(Placing *placing)
{
    LP_EACH (const LpPlacedFinding, finding, &placing->findings) {
        if (finding->place.entry == LP_NONE || lp_is_counterexample(finding))
            continue;
        EntrySums *sums = &placing->sums[finding->place.entry];
        if (!is_watched(finding)) {
            sums->drawn_saving += finding->record.saving_ns;
            continue;
        }
        if (finding->kind->is_mended_from_outside)
            sums->outside_saving += finding->record.saving_ns;
        if (sums->releases || lp_is_causing_record(placing->profile, &finding->record)) {
            sums->watched_time += finding->record.cost_ns;
            kind_sums_of(placing, finding)->time += finding->record.cost_ns;
            kind_sums_of(placing, finding)->calls += finding->record.calls;
        }
    }
}

/* The C++ library is an installed library too, but the kinds have remedies for what it does. */
static bool enters_other_library(const Placing *placing, const LpEntry *entry)
{
    const LpProfile *profile = placing->profile;
    uint32_t callee = context_at(profile, entry->context)->key.function;
    LpText object = lp_profile_function(profile, callee)->key.object;
    return entry->owner == LP_OWNER_LIBRARY &&
           !lp_is_system_code(NULL, NULL, lp_profile_text(profile, object));
}

static bool enters_node_container(const Placing *placing, const LpEntry *entry)
{
    char *name = lp_bare_name(lp_profile_text(placing->profile, entry->key.callee));
    bool found = lp_is_listed(name, node_containers);
    lp_free(name);
    return found;
}

/* Whether the foreign code is a wrapper of the wasteful calls, so that the user can avoid them. */
static bool wraps_waste(Placing *placing, const LpPlacedFinding *finding)
{
    const LpEntry *entry = entry_of(placing, finding);
    const EntrySums *sums = &placing->sums[finding->place.entry];
    const KindSums *waste = kind_sums_of(placing, finding);
    const LpFindingKind *kind = finding->kind;

    if (kind->is_mended_where_block_is_used &&
        (sums->releases || enters_node_container(placing, entry)))
        return false;

    /* A remedy that speaks of the C library fits another library only in an allocator. */
    if (enters_other_library(placing, entry))
        return kind->is_mended_where_block_is_used && waste->calls <= entry->calls &&
               PARTS_IN_LIBRARY * waste->time >= entry->native_ns;

    /* A system call is never a mere detail of the runtime's work. */
    uint64_t time = kind->saves == LP_SAVES_LIBC_CALLS ? sums->libc_time : waste->time;
    return !kind->is_sampled || PARTS_IN_RUNTIME * time >= entry->native_ns;
}

/* The part of the entry's time that goes with its wasteful calls, besides their own time. */
static uint64_t further_time(Placing *placing, const LpPlacedFinding *finding)
{
    const LpEntry *entry = entry_of(placing, finding);
    const EntrySums *sums = &placing->sums[finding->place.entry];
    switch (finding->kind->saves) {
    case LP_SAVES_WHOLE_CALL:
        return excess(entry->native_ns, sums->watched_time);
    case LP_SAVES_LIBC_CALLS:
        return excess(sums->libc_time, sums->watched_time);
    case LP_SAVES_WASTE_ALONE:
        break;
    }
    return 0;
}

/* The entry's findings share its further time, each by what it saves. */
static void widen_saving(Placing *placing, LpPlacedFinding *finding)
{
    LpFinding *record = &finding->record;
    uint64_t shared = placing->sums[finding->place.entry].watched_time;
    if (!shared || !lp_is_causing_record(placing->profile, record))
        return;
    double factor = 1 + (double)further_time(placing, finding) / (double)shared;
    record->cost_ns = (uint64_t)((double)record->cost_ns * factor);
    record->saving_ns = (uint64_t)((double)record->saving_ns * factor);
}

/* A library may also waste time on a thread of its own, or in a constructor. */
static bool is_in_library_alone(const Placing *placing, const LpPlacedFinding *finding)
{
    uint32_t function = finding->place.line.function;
    return function != LP_NONE && lp_is_in_other_library(placing->profile, function);
}

static void judge_watched_finding(Placing *placing, LpPlacedFinding *finding)
{
    const LpFindingKind *kind = finding->kind;
    if (finding->through == LP_UNKNOWN) {
        finding->is_out_of_reach =
            !kind->is_mended_from_outside && is_in_library_alone(placing, finding);
        return;
    }
    finding->is_out_of_reach = !kind->is_mended_from_outside && !wraps_waste(placing, finding);
    if (!finding->is_out_of_reach)
        widen_saving(placing, finding);

    /* Where the heap churns, a library's allocations and first writes are dear for that reason. */
    finding->is_swallowed =
        finding->is_out_of_reach && placing->sums[finding->place.entry].outside_saving;
}

static bool lies_within(const LpProfile *profile, uint32_t context, uint32_t outer)
{
    while (context != LP_NONE && context != outer)
        context = context_at(profile, context)->key.parent;
    return context == outer;
}

/* A finding on a loop shares its context with the rest of its function. Only the calls that are
   made more often than the loop is run can lie in that loop. */
static bool explains(const LpProfile *profile, const LpPlacedFinding *cause,
                     const LpPlacedFinding *symptom)
{
    enum { LEAST_PART_OF_SAVING = 4 };
    const LpFinding *of_cause = &cause->record, *of_symptom = &symptom->record;
    if (cause->kind->yields_to_other_kinds || cause->is_out_of_reach ||
        of_cause->saving_ns < of_symptom->saving_ns / LEAST_PART_OF_SAVING)
        return false;
    if (symptom->place.line.makes_no_call)
        return lies_within(profile, of_cause->key.context, of_symptom->key.context) &&
               of_cause->calls > 2 * of_symptom->calls;
    return lies_within(profile, of_cause->key.context, symptom->place.line.context) ||
           lies_within(profile, of_symptom->key.context, of_cause->key.context);
}

static void swallow_symptoms(Placing *placing)
{
    LP_EACH (LpPlacedFinding, symptom, &placing->findings)
        if (symptom->kind->yields_to_other_kinds)
            LP_EACH (const LpPlacedFinding, cause, &placing->findings)
                symptom->is_swallowed |= explains(placing->profile, cause, symptom);
}

/* Flags each context that a drawn finding covers. The caller frees the result. */
static bool *find_covered_contexts(const Placing *placing)
{
    const LpProfile *profile = placing->profile;
    bool *is_covered = lp_allocate(profile->contexts.count, sizeof *is_covered);
    LP_EACH (const LpPlacedFinding, finding, &placing->findings)
        if (!is_watched(finding) && !finding->kind->leaves_calls_in_place &&
            !finding->is_swallowed && !finding->place.line.makes_no_call)
            is_covered[finding->record.key.context] = true;
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        uint32_t parent = context_at(profile, i)->key.parent;
        is_covered[i] |= parent != LP_NONE && is_covered[parent];
    }
    return is_covered;
}

/* Where a library allocates and frees within one call, such as compress, the user has no object to
   keep for the next call. If a remedy from outside saves most of the cost, that is the finding. */
static bool is_best_mended_from_outside(const Placing *placing, const LpPlacedFinding *finding)
{
    const LpEntry *entry = entry_of(placing, finding);
    if (!entry || !enters_other_library(placing, entry))
        return false;
    const EntrySums *sums = &placing->sums[finding->place.entry];
    return sums->releases && 2 * sums->outside_saving > sums->drawn_saving;
}

static void swallow_covered_findings(Placing *placing)
{
    bool *is_covered = find_covered_contexts(placing);
    LP_EACH (LpPlacedFinding, finding, &placing->findings) {
        if (finding->kind->saves_elapsed_time)
            continue;
        if (is_best_mended_from_outside(placing, finding))
            finding->is_swallowed |= !finding->kind->is_mended_from_outside;
        else if (is_watched(finding) && is_covered[finding->record.key.context])
            finding->is_swallowed = true;
    }
    lp_free(is_covered);
}

static bool covers(const LpPlacedFinding *finding, const LpPlacedFinding *other)
{
    LpOwnLine line = finding->place.line, other_line = other->place.line;
    return lp_equal(finding->kind->covers_kind, other->kind->name) &&
           line.function == other_line.function && line.place.file == other_line.place.file &&
           line.place.line == other_line.place.line;
}

static void swallow_findings_of_covered_kinds(Placing *placing)
{
    LP_EACH (const LpPlacedFinding, finding, &placing->findings)
        if (finding->kind->covers_kind)
            LP_EACH (LpPlacedFinding, other, &placing->findings)
                other->is_swallowed |= covers(finding, other);
}

LpTable lp_place_findings(const LpProfile *profile)
{
    Placing placing = {profile, lp_find_entries(profile), .findings = LP_TABLE_OF(LpPlacedFinding),
                       .kind_sums = LP_TABLE_OF(KindSums)};
    placing.chooser = lp_new_line_chooser(profile, &placing.entries);
    placing.sums = lp_allocate(placing.entries.table.count, sizeof *placing.sums);

    add_recorded_and_drawn_findings(&placing);
    add_operation_findings(&placing);
    sum_libc_calls(&placing);
    sum_findings(&placing);
    LP_EACH (LpPlacedFinding, finding, &placing.findings)
        if (is_watched(finding))
            judge_watched_finding(&placing, finding);
    swallow_symptoms(&placing);
    swallow_covered_findings(&placing);
    swallow_findings_of_covered_kinds(&placing);
    lp_judge_shared_lines(&placing.chooser, &placing.findings);
    LP_EACH (LpPlacedFinding, finding, &placing.findings)
        finding->rank = finding->record.saving_ns + finding->record.elapsed_saving_ns;

    lp_free(placing.sums);
    lp_table_clear(&placing.kind_sums);
    lp_line_chooser_free(&placing.chooser);
    lp_entries_free(&placing.entries);
    return placing.findings;
}
