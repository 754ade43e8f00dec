/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/advice.h"

#include "common/advice/line_to_mend.h"
#include "common/base/sort.h"

/* A finding on one call path, from a record or drawn from the profile. */
typedef struct {
    uint32_t key;     /* a serial number */
    LpText kind_name; /* in the gathering's `kind_names` */
    const LpFindingKind *kind;
    LpProfileFinding found;
} Finding;

/* A line of the user's code. Code without line numbers is told apart by its function. */
typedef struct {
    LpPlace place;
    uint32_t function; /* LP_NONE if the place has a line */
} LineKey;

/* Findings that agree in this key have one cause. What a kind does not group by is left 0. */
typedef struct {
    struct {
        LpText kind_name, subject, called_name;
        LineKey line;
    } key;
    LpAdvice advice;
} Cause;

/* A line or a subject that has been counted for a cause. */
typedef struct {
    struct {
        uint32_t cause;
        LpText subject;
        LineKey line;
    } key;
} Counted;

typedef struct {
    const LpProfile *profile;
    LpTexts kind_names; /* a profile's own texts name only the kinds that it has records of */
    LpLineChooser line_chooser;
    LpTable findings, causes, counted;
} Gathering;

static void take_finding(Gathering *gathering, const char *kind_name, LpProfileFinding found)
{
    Finding *finding = lp_table_get(&gathering->findings, &(uint32_t){gathering->findings.count});
    finding->kind_name = lp_intern(&gathering->kind_names, kind_name);
    finding->kind = lp_finding_kind_named(kind_name);
    finding->found = found;
}

static void take_recorded_findings(Gathering *gathering)
{
    LP_EACH (const LpFinding, record, &gathering->profile->findings) {
        const char *name = lp_profile_text(gathering->profile, record->key.kind);
        if (!lp_finding_kind_named(name)->examine_profile)
            take_finding(gathering, name, (LpProfileFinding){.record = *record});
    }
}

static void take_drawn_findings(Gathering *gathering, const LpFindingKind *kind)
{
    LpProfileFindings drawn = {0};
    kind->examine_profile(gathering->profile, &drawn);
    for (uint32_t i = 0; i < drawn.count; i++)
        take_finding(gathering, kind->name, drawn.items[i]);
    lp_free(drawn.items);
}

static LineKey key_of_line(LpOwnLine line)
{
    return (LineKey){line.place, line.place.line ? LP_NONE : line.function};
}

static uint32_t function_of_context(const LpProfile *profile, uint32_t context)
{
    return ((const LpContext *)lp_table_at(&profile->contexts, context))->key.function;
}

/* Returns an index in `causes`. A cause stands where its first and largest finding does. */
static uint32_t cause_of(Gathering *gathering, const Finding *finding, LpOwnLine line)
{
    const LpProfile *profile = gathering->profile;
    const LpFinding *record = &finding->found.record;
    const LpFindingKind *kind = finding->kind;
    uint32_t function = function_of_context(profile, record->key.context);

    Cause wanted = {.key.kind_name = finding->kind_name};
    if (kind->grouping == LP_GROUP_BY_SUBJECT && record->key.subject != LP_UNKNOWN)
        wanted.key.subject = record->key.subject;
    else
        wanted.key.line = key_of_line(line);
    if (kind->grouping == LP_GROUP_BY_LINE_AND_FUNCTION)
        wanted.key.called_name = lp_profile_function(profile, function)->key.name;

    uint32_t index = lp_table_add(&gathering->causes, &wanted.key);
    Cause *cause = lp_table_at(&gathering->causes, index);
    if (!cause->advice.kind)
        cause->advice = (LpAdvice){
            .kind = kind,
            .kind_name = *kind->name ? kind->name : lp_profile_text(profile, record->key.kind),
            .grouping_subject = wanted.key.subject,
            .context = record->key.context,
            .function = function,
            .line = line,
        };
    return index;
}

static bool count_once(Gathering *gathering, Counted item)
{
    uint32_t known = gathering->counted.count;
    return lp_table_add(&gathering->counted, &item.key) == known;
}

static void add_to_its_cause(Gathering *gathering, const Finding *finding)
{
    const LpFinding *record = &finding->found.record;
    LpOwnLine line = lp_line_to_mend(&gathering->line_chooser, finding->kind, &finding->found);
    uint32_t cause = cause_of(gathering, finding, line);
    LpAdvice *advice = &((Cause *)lp_table_at(&gathering->causes, cause))->advice;
    advice->cost_ns += record->cost_ns;
    advice->saving_ns += record->saving_ns;
    advice->variant = advice->variant ?: record->key.variant;

    /* A record for another function, such as the free after a malloc, adds only its time. */
    if (record->key.function != function_of_context(gathering->profile, record->key.context))
        return;

    advice->calls += record->calls;
    advice->examined += record->examined;
    advice->wasteful += record->wasteful;
    advice->amount += record->amount;
    advice->has_other_functions |= record->key.function != advice->function;
    advice->lines += count_once(gathering, (Counted){{cause, LP_UNKNOWN, key_of_line(line)}});
    LpText subject = record->key.subject;
    if (subject != LP_UNKNOWN && count_once(gathering, (Counted){{cause, .subject = subject}})) {
        if (advice->subject_count < LP_NAMED_SUBJECTS)
            advice->subjects[advice->subject_count] = subject;
        advice->subject_count++;
    }
}

static int larger_saving_first(const void *left, const void *right, void *context)
{
    (void)context;
    return lp_rising(((const LpAdvice *)right)->saving_ns, ((const LpAdvice *)left)->saving_ns);
}

/* The last file of a run may hold a saving for the whole run. If that file is read alone, the
   saving can exceed all that it covers, and is then left out. */
static LpAdviceList sorted_advice(const LpTable *causes, uint64_t total_ns)
{
    LpAdviceList list = {lp_allocate(causes->count, sizeof(LpAdvice)), .total_ns = total_ns};
    LP_EACH (const Cause, cause, causes)
        if (cause->advice.saving_ns <= total_ns)
            list.items[list.count++] = cause->advice;
    lp_sort(list.items, list.count, sizeof(LpAdvice), larger_saving_first, NULL);
    return list;
}

LpAdviceList lp_gather_advice(const LpProfile *profile)
{
    Gathering gathering = {profile, .line_chooser.profile = profile,
                           .findings = LP_TABLE_OF(Finding), .causes = LP_TABLE_OF(Cause),
                           .counted = LP_TABLE_OF(Counted)};
    lp_texts_init(&gathering.kind_names);
    uint64_t total_ns = lp_profile_estimated_ns(profile);
    take_recorded_findings(&gathering);
    for (const LpFindingKind *const *kind = lp_finding_kinds; *kind && total_ns; kind++)
        if ((*kind)->examine_profile)
            take_drawn_findings(&gathering, *kind);

    uint32_t *order =
        lp_largest_first(&gathering.findings, offsetof(Finding, found.record.saving_ns));
    for (uint32_t i = 0; i < gathering.findings.count; i++)
        add_to_its_cause(&gathering, lp_table_at(&gathering.findings, order[i]));
    LpAdviceList list = sorted_advice(&gathering.causes, total_ns);

    lp_free(order);
    lp_line_chooser_free(&gathering.line_chooser);
    lp_texts_free(&gathering.kind_names);
    lp_table_clear(&gathering.findings);
    lp_table_clear(&gathering.causes);
    lp_table_clear(&gathering.counted);
    return list;
}

bool lp_has_advice(const LpProfile *profile)
{
    LpAdviceList list = lp_gather_advice(profile);
    lp_free(list.items);
    return list.count > 0;
}
