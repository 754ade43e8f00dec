/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "findings/ledger.h"

#include "base/escape.h"
#include "estimate/pricing.h"

enum { NEGLIGIBLE_PARTS = 2000 }; /* of the run */

typedef struct {
    struct {
        LpWatch *cause;
        LpNode *payer;
        uintptr_t kind;
    } key;
    uint64_t saving;

    /* The rest is kept in the cause's own entry, where it is the payer. */
    uint64_t wasteful;
    uint64_t calls, amount; /* that the wasteful ones stand for, and their sum */
    char *subject;
    bool is_ruled_out;
    uint64_t whole_saving; /* with that of the other payers; set during an export */
} Entry;

/* What an export has decided for a node. */
typedef struct {
    LpNode *key;
    const Entry *best;
    uint64_t explained; /* its part in the savings of other nodes' findings */
} Choice;

static LpTable entries = LP_TABLE_OF(Entry);

static Entry *entry_of(LpWatch *cause, LpFindingKind kind, LpNode *payer)
{
    Entry wanted = {.key = {cause, payer, kind}};
    return lp_table_get(&entries, &wanted.key);
}

void lp_note_sampled_waste(LpWatch *cause, LpFindingKind kind, LpWaste waste, uint64_t calls)
{
    Entry *entry = entry_of(cause, kind, cause->node);
    if (!entry->wasteful && waste.subject) {
        size_t size = lp_length(waste.subject) + 1;
        entry->subject = __builtin_memcpy(lp_allocate(size, 1), waste.subject, size);
    } else if (entry->subject && !(waste.subject && lp_equal(entry->subject, waste.subject))) {
        lp_free(entry->subject);
        entry->subject = NULL;
    }
    entry->wasteful++;
    entry->calls += calls;
    entry->amount += waste.amount * calls;
    entry->saving += waste.saving * calls;
}

void lp_note_waste(LpWatch *cause, LpFindingKind kind, LpWaste waste)
{
    lp_note_sampled_waste(cause, kind, waste, 1);
}

void lp_note_further_saving(LpWatch *cause, LpFindingKind kind, LpNode *payer, uint64_t saving)
{
    entry_of(cause, kind, cause->node); /* so that an export finds it, and adds none */
    entry_of(cause, kind, payer)->saving += saving;
}

void lp_rule_out(LpWatch *cause, LpFindingKind kind, bool is_ruled_out)
{
    entry_of(cause, kind, cause->node)->is_ruled_out = is_ruled_out;
}

static Entry *own_entry(const Entry *entry)
{
    return entry_of(entry->key.cause, entry->key.kind, entry->key.cause->node);
}

static uint64_t examined(const Entry *entry)
{
    const LpWatch *cause = entry->key.cause;
    return lp_finding_types[entry->key.kind].is_sampled ? cause->judged : cause->system_calls;
}

static bool is_proven(const Entry *entry)
{
    const LpFindingType *type = &lp_finding_types[entry->key.kind];
    return !entry->is_ruled_out && entry->wasteful >= type->fewest &&
           entry->wasteful * 100 >= examined(entry) * type->least_percent;
}

/* The calls since the last sample are taken to be like the others. */
static uint64_t saving_of(const Entry *entry)
{
    const LpWatch *cause = entry->key.cause;
    const LpFindingType *type = &lp_finding_types[entry->key.kind];
    uint64_t saving = entry->saving, measured = lp_time_of_node(entry->key.payer);
    if (type->is_rarely_costly && entry->calls)
        saving = lp_part_of(measured, entry->calls, cause->covered);
    else if (type->is_sampled)
        saving = lp_part_of(saving, lp_node_calls(cause->node), cause->covered);
    return saving < measured ? saving : measured;
}

static Choice *choice_for(LpTable *choices, LpNode *node)
{
    return lp_table_get(choices, &node);
}

static bool is_best(LpTable *choices, const Entry *entry)
{
    return choice_for(choices, entry->key.cause->node)->best == own_entry(entry);
}

static void choose(LpTable *choices)
{
    uint64_t negligible = lp_time_of_run() / NEGLIGIBLE_PARTS;
    LP_EACH (Entry, entry, &entries)
        entry->whole_saving = 0;
    LP_EACH (const Entry, entry, &entries)
        own_entry(entry)->whole_saving += saving_of(entry);
    LP_EACH (const Entry, entry, &entries) {
        Choice *choice = choice_for(choices, entry->key.cause->node);
        if (is_proven(entry) &&
            entry->whole_saving > (choice->best ? choice->best->whole_saving : negligible))
            choice->best = entry;
    }
    LP_EACH (const Entry, entry, &entries)
        if (entry != own_entry(entry) && is_best(choices, entry))
            choice_for(choices, entry->key.payer)->explained += saving_of(entry);
}

static void export_entry(LpExport *export, const Entry *entry)
{
    LpProfile *profile = export->profile;
    const Entry *own = own_entry(entry);
    LpFinding wanted = {.key = {lp_intern(&profile->texts, lp_finding_types[entry->key.kind].word),
                                lp_export_context(export, entry->key.cause->node),
                                lp_export_function(export, entry->key.payer->routine), LP_UNKNOWN}};
    if (own->subject)
        wanted.key.subject = lp_intern_escaped(&profile->texts, own->subject);
    LpFinding *finding = lp_table_get(&profile->findings, &wanted.key);
    finding->saving_ns += saving_of(entry) / LP_PS_PER_NS;
    finding->cost_ns +=
        (entry == own ? lp_time_of_node(entry->key.payer) : saving_of(entry)) / LP_PS_PER_NS;
    if (entry == own) {
        finding->calls += lp_node_calls(entry->key.payer);
        finding->examined += examined(entry);
        finding->wasteful += entry->wasteful;
        finding->amount += lp_part_of(entry->amount, entry->wasteful, entry->calls);
    }
}

/* A needless call makes needless all that it calls back, such as the modules of a look-up. */
static bool is_within_other_waste(const LpTable *choices, const Entry *own)
{
    for (LpNode *node = own->key.cause->node->parent; node; node = node->parent) {
        uint32_t index = lp_table_find(choices, &node);
        const Entry *outer =
            index == LP_NONE ? NULL : ((Choice *)lp_table_at(choices, index))->best;
        if (outer && lp_finding_types[outer->key.kind].is_sampled)
            return true;
    }
    return false;
}

/* If a file is opened over and over, how it is then read is no finding of its own. */
static bool is_explained(LpTable *choices, const Entry *own)
{
    return choice_for(choices, own->key.cause->node)->explained >= own->whole_saving ||
           is_within_other_waste(choices, own);
}

void lp_ledger_export(LpExport *export)
{
    LpTable choices = LP_TABLE_OF(Choice);
    choose(&choices);
    LP_EACH (const Entry, entry, &entries)
        if (is_best(&choices, entry) && !is_explained(&choices, own_entry(entry)))
            export_entry(export, entry);
    lp_table_clear(&choices);
}

void lp_ledger_clear(void)
{
    LP_EACH (Entry, entry, &entries)
        lp_free(entry->subject);
    lp_table_clear(&entries);
}
