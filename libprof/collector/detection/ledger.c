/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/ledger.h"

#include "collector/estimate/pricing.h"
#include "common/base/escape.h"

/* A saving of less than this part of the run, 0.05%, makes no finding. */
enum { NEGLIGIBLE_PARTS = 2000 };

/* The time that one kind's remedy, applied to one call path, would save in one node.

   A needless malloc has two entries. Both have the malloc's path as their cause. The causing entry
   charges the malloc's own node, and the other charges the node of the free. */
typedef struct {
    struct {
        LpWatch *cause;
        LpNode *charged_node;
        const LpFindingKind *kind;
    } key;
    uint64_t saving; /* in picoseconds */

    /* The rest is kept only in the causing entry. */
    uint64_t wasteful; /* the samples, or system calls, that were wasteful */
    uint64_t calls;    /* the wasteful calls, scaled up from the samples */
    uint64_t amount;   /* the sum of those calls' amounts */
    char *subject;     /* NULL unless all the wasteful calls had the same */
    bool is_ruled_out;
    LpRuling outcome;      /* set during an export, if it may be the node's best */
    uint64_t whole_saving; /* the sum over all the charged nodes; set during an export */
} Entry;

/* What an export has decided for a node. */
typedef struct {
    LpNode *key;
    const Entry *best;  /* the causing entry of its finding, or NULL */
    uint64_t explained; /* how much of its time the findings of other nodes would save */
} Choice;

typedef struct {
    const LpFindingKind *key;
} ExportedKind;

static LpTable entries = LP_TABLE_OF(Entry);

static Entry *entry_of(LpWatch *cause, const LpFindingKind *kind, LpNode *charged_node)
{
    Entry wanted = {.key = {cause, charged_node, kind}};
    return lp_table_get(&entries, &wanted.key);
}

void lp_note_sampled_waste(LpWatch *cause, const LpFindingKind *kind, LpWaste waste, uint64_t calls)
{
    Entry *entry = entry_of(cause, kind, cause->node);
    if (!entry->wasteful && waste.subject) {
        entry->subject = lp_copy_of_text(waste.subject);
    } else if (entry->subject && !(waste.subject && lp_equal(entry->subject, waste.subject))) {
        lp_free(entry->subject);
        entry->subject = NULL;
    }
    entry->wasteful++;
    entry->calls += calls;
    entry->amount += waste.amount * calls;
    entry->saving += waste.saving * calls;
}

void lp_note_waste(LpWatch *cause, const LpFindingKind *kind, LpWaste waste)
{
    lp_note_sampled_waste(cause, kind, waste, 1);
}

void lp_note_further_saving(LpWatch *cause, const LpFindingKind *kind, LpNode *charged_node,
                            uint64_t saving)
{
    entry_of(cause, kind, cause->node); /* an export must not have to add the causing entry */
    entry_of(cause, kind, charged_node)->saving += saving;
}

void lp_rule_out(LpWatch *cause, const LpFindingKind *kind, bool is_ruled_out)
{
    entry_of(cause, kind, cause->node)->is_ruled_out = is_ruled_out;
}

static Entry *causing_entry(const Entry *entry)
{
    return entry_of(entry->key.cause, entry->key.kind, entry->key.cause->node);
}

static uint64_t examined(const Entry *entry)
{
    const LpWatch *cause = entry->key.cause;
    return entry->key.kind->is_sampled ? cause->judged_samples : cause->system_calls;
}

static bool is_proven(const Entry *entry)
{
    const LpFindingKind *kind = entry->key.kind;
    return !entry->is_ruled_out && entry->wasteful >= kind->least_wasteful &&
           entry->wasteful * 100 >= examined(entry) * kind->least_percent;
}

/* An estimate charges a page fault to the code that touches the page. A remedy saves it all the
   same, so here it counts for the node that caused it, as it does under the other metrics. */
static uint64_t cost_of(const Entry *entry)
{
    const LpWatch *watch = lp_find_watch(entry->key.charged_node);
    bool lacks_faults = watch && lp_tree.main_event == LP_ESTIMATED_NS;
    return lp_time_of_node(entry->key.charged_node) + (lacks_faults ? watch->fault_time : 0);
}

/* The saving is scaled up to include the calls since the last sample. It is never more than the
   charged node has cost. */
static uint64_t saving_of(const Entry *entry)
{
    const LpWatch *cause = entry->key.cause;
    const LpFindingKind *kind = entry->key.kind;
    uint64_t saving = entry->saving, measured = cost_of(entry);
    if (kind->saves_average_cost && entry->calls)
        saving = lp_scaled(measured, entry->calls, cause->represented_calls);
    else if (kind->is_sampled)
        saving = lp_scaled(saving, lp_node_calls(cause->node), cause->represented_calls);
    return saving < measured ? saving : measured;
}

static Choice *choice_for(LpTable *choices, LpNode *node)
{
    return lp_table_get(choices, &node);
}

static bool is_best(LpTable *choices, const Entry *entry)
{
    return choice_for(choices, entry->key.cause->node)->best == causing_entry(entry);
}

/* If the heap shrinks and grows under a library, its blocks are short-lived too. Removing them
   would save more, but only the heap's settings are in the user's hands. So that kind comes first,
   unless it concerns only a few of the calls. The counts that decide this are the same in every
   metric. */
static bool comes_first(const Entry *entry)
{
    enum { MOST_CALLS_FOR_EACH_WASTEFUL = 20 };
    return entry->key.kind->is_mended_from_outside &&
           entry->wasteful * MOST_CALLS_FOR_EACH_WASTEFUL >= lp_node_calls(entry->key.cause->node);
}

static bool is_better(const Entry *entry, const Entry *other)
{
    bool are_both_about_blocks = entry->key.kind->is_mended_where_block_is_used &&
                                 other->key.kind->is_mended_where_block_is_used;
    if (are_both_about_blocks && comes_first(entry) != comes_first(other))
        return comes_first(entry);
    return entry->whole_saving > other->whole_saving;
}

/* Finds the best entry of each node: the proven kind that saves most, unless that is negligible. */
static void choose(LpTable *choices, LpReview *review)
{
    uint64_t time_of_run = lp_time_of_run(), negligible = time_of_run / NEGLIGIBLE_PARTS;
    LP_EACH (Entry, entry, &entries)
        entry->whole_saving = 0;
    LP_EACH (const Entry, entry, &entries)
        causing_entry(entry)->whole_saving += saving_of(entry);
    LP_EACH (Entry, entry, &entries) {
        Choice *choice = choice_for(choices, entry->key.cause->node);
        if (!is_proven(entry) || entry->whole_saving <= negligible ||
            (choice->best && !is_better(entry, choice->best)))
            continue;
        entry->outcome =
            review(entry->key.kind, entry->key.cause, entry->whole_saving, time_of_run);
        if (entry->outcome != LP_WITHDRAWN)
            choice->best = entry;
    }
    LP_EACH (const Entry, entry, &entries)
        if (entry != causing_entry(entry) && is_best(choices, entry))
            choice_for(choices, entry->key.charged_node)->explained += saving_of(entry);
}

static void export_entry(LpExport *export, const Entry *entry)
{
    LpProfile *profile = export->profile;
    const Entry *causing = causing_entry(entry);
    LpFinding wanted = {.key = {lp_intern(&profile->texts, entry->key.kind->name),
                                lp_export_context(export, entry->key.cause->node),
                                lp_export_function(export, entry->key.charged_node->routine),
                                LP_UNKNOWN}};
    if (causing->subject)
        wanted.key.subject = lp_intern_escaped(&profile->texts, causing->subject);
    if (causing->outcome == LP_STANDS_WITH_VARIANT)
        wanted.key.variant = lp_intern(&profile->texts, entry->key.kind->variant.name);
    else if (causing->outcome == LP_STANDS_AS_DELIBERATE)
        wanted.key.variant = lp_intern(&profile->texts, LP_DELIBERATE);
    LpFinding *finding = lp_table_get(&profile->findings, &wanted.key);
    finding->saving_ns += saving_of(entry) / LP_PS_PER_NS;
    finding->cost_ns += (entry == causing ? cost_of(entry) : saving_of(entry)) / LP_PS_PER_NS;
    if (entry == causing) {
        finding->calls += lp_node_calls(entry->key.charged_node);
        finding->examined += examined(entry);
        finding->wasteful += entry->wasteful;
        finding->amount += lp_scaled(entry->amount, entry->wasteful, entry->calls);
    }
}

/* If a call is needless, so is all that it calls back. For example, waste in the comparison
   function of a needless qsort is no finding of its own. */
static bool is_within_other_waste(const LpTable *choices, const Entry *causing)
{
    for (LpNode *node = causing->key.cause->node->parent; node; node = node->parent) {
        uint32_t index = lp_table_find(choices, &node);
        const Entry *outer =
            index == LP_NONE ? NULL : ((Choice *)lp_table_at(choices, index))->best;
        if (outer && outer->key.kind->is_sampled)
            return true;
    }
    return false;
}

/* Whether another finding's remedy would cure this waste too. For example, if a file is opened over
   and over, then reading it in small pieces is no finding of its own. */
static bool is_explained(LpTable *choices, const Entry *causing)
{
    return choice_for(choices, causing->key.cause->node)->explained >= causing->whole_saving ||
           is_within_other_waste(choices, causing);
}

LpFinding *lp_export_finding(LpExport *export, const LpFindingKind *kind, LpNode *node,
                             const char *subject)
{
    LpProfile *profile = export->profile;
    LpFinding wanted = {.key = {lp_intern(&profile->texts, kind->name),
                                lp_export_context(export, node),
                                lp_export_function(export, node->routine), LP_UNKNOWN}};
    if (subject)
        wanted.key.subject = lp_intern_escaped(&profile->texts, subject);
    return lp_table_get(&profile->findings, &wanted.key);
}

/* A counterexample is a record with no wasteful calls. Only a report knows which paths share a
   line of the user's code, so all are recorded once the kind has any finding. */
static void export_counterexamples(LpExport *export, const LpFindingKind *kind)
{
    LP_EACH (const Entry, entry, &entries) {
        if (entry->key.kind != kind || !entry->is_ruled_out)
            continue;
        LpNode *node = entry->key.cause->node;
        LpFinding *record = lp_export_finding(export, kind, node, NULL);
        record->calls += lp_node_calls(node);
        record->examined += examined(entry);
    }
}

void lp_ledger_export(LpExport *export, LpReview *review)
{
    LpTable choices = LP_TABLE_OF(Choice);
    LpTable exported_kinds = LP_TABLE_OF(ExportedKind);
    choose(&choices, review);
    LP_EACH (const Entry, entry, &entries) {
        if (is_best(&choices, entry) && !is_explained(&choices, causing_entry(entry))) {
            export_entry(export, entry);
            lp_table_add(&exported_kinds, &entry->key.kind);
        }
    }
    LP_EACH (const ExportedKind, kind, &exported_kinds)
        if (kind->key->must_hold_on_every_path)
            export_counterexamples(export, kind->key);
    lp_table_clear(&exported_kinds);
    lp_table_clear(&choices);
}

void lp_ledger_clear(void)
{
    LP_EACH (Entry, entry, &entries)
        lp_free(entry->subject);
    lp_table_clear(&entries);
}
