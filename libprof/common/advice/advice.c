/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/advice.h"

#include "common/advice/profiled_functions.h"
#include "common/advice/traits.h"
#include "common/base/sort.h"

/* A line of the user's code. Code without line numbers is told apart by its function. */
typedef struct {
    LpPlace place;
    uint32_t function; /* LP_NONE if the place has a line */
} LineKey;

/* Findings that agree in this key have one cause. What a kind does not group by is left 0. */
typedef struct {
    struct {
        const LpFindingKind *kind;
        const LpOperation *operation;
        const char *joint_remedy;
        LpText recorded_kind_name; /* only for a kind that this release does not know */
        LpText subject, called_name;
        LpHold hold;
        uint32_t unused; /* in place of padding */
        LineKey line;
    } key;
    LpAdvice advice;
    bool has_unnamed_subjects;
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
    LpText key;
} Subject;

typedef struct {
    const LpProfile *profile; /* as it was recorded */
    const LpProfile *shown;
    LpTable causes, counted, unflushed_subjects;
} Gathering;

static LineKey key_of_line(LpOwnLine line)
{
    return (LineKey){line.place, line.place.line ? LP_NONE : line.function};
}

static uint32_t function_of_context(const LpProfile *profile, uint32_t context)
{
    return ((const LpContext *)lp_table_at(&profile->contexts, context))->key.function;
}

/* A look-up answers a question with a string or a named struct, or asks about a subject. */
static bool is_look_up(const LpProfile *profile, const LpFinding *record, uint32_t function)
{
    const LpKnownFunction *row = lp_row_of_function(profile, function);
    return record->key.subject != LP_UNKNOWN ||
           (row && (row->result == LP_RESULT_STRING || row->result == LP_RESULT_NAMED_STRUCT));
}

static bool is_deliberate(const LpProfile *profile, const LpFinding *record)
{
    return lp_equal(lp_profile_text(profile, record->key.variant), LP_DELIBERATE);
}

static LpHold hold_of_finding(const LpProfile *profile, const LpPlacedFinding *finding)
{
    if (lp_is_finding_silenced(profile, finding))
        return LP_HELD_AS_SILENCED;
    if (finding->is_out_of_reach)
        return LP_HELD_AS_OUT_OF_REACH;
    return is_deliberate(profile, &finding->record) ? LP_HELD_AS_DELIBERATE : LP_NOT_HELD;
}

/* Returns NULL unless the user's line itself calls a function whose row has such a remedy. */
static const char *joint_remedy_of(const LpProfile *profile, const LpPlacedFinding *finding,
                                   uint32_t function)
{
    const LpRowFinding *row =
        lp_row_finding(lp_row_of_function(profile, function), finding->kind->name);
    return row && finding->through == LP_UNKNOWN ? row->joint_remedy : NULL;
}

/* Returns the name of the C++ stream's flush that makes the wasteful call, or LP_UNKNOWN. */
static LpText stream_flush_above(const LpProfile *profile, const LpPlacedFinding *finding)
{
    if (finding->kind->grouping != LP_GROUP_BY_SUBJECT || finding->through == LP_UNKNOWN)
        return LP_UNKNOWN;
    for (uint32_t index = finding->record.key.context; index != LP_NONE;) {
        const LpContext *context = lp_table_at(&profile->contexts, index);
        LpText name = lp_profile_function(profile, context->key.function)->key.name;
        const char *text = lp_profile_text(profile, name);
        if (lp_starts_with(text, "std::") && lp_ends_with(text, "::flush()"))
            return name;
        index = context->key.parent;
    }
    return LP_UNKNOWN;
}

static void find_unflushed_subjects(Gathering *gathering, const LpTable *findings)
{
    LP_EACH (const LpPlacedFinding, finding, findings)
        if (finding->record.key.subject != LP_UNKNOWN &&
            stream_flush_above(gathering->profile, finding) == LP_UNKNOWN)
            lp_table_add(&gathering->unflushed_subjects, &finding->record.key.subject);
}

/* The habit of writing std::endl is one cause, on whichever lines and streams it shows. But if a
   stream has waste without a flush too, as the unbuffered std::cerr has, the stream is the cause.
 */
static LpText flush_to_blame(const Gathering *gathering, const LpPlacedFinding *finding)
{
    return lp_table_find(&gathering->unflushed_subjects, &finding->record.key.subject) == LP_NONE
               ? stream_flush_above(gathering->profile, finding)
               : LP_UNKNOWN;
}

/* Returns an index in `causes`. A cause stands where its first and largest finding does. */
static uint32_t cause_of(Gathering *gathering, const LpPlacedFinding *finding)
{
    const LpProfile *profile = gathering->profile;
    const LpFinding *record = &finding->record;
    const LpFindingKind *kind = finding->kind;
    uint32_t function = function_of_context(profile, record->key.context);

    Cause wanted = {.key = {.kind = kind,
                            .operation = finding->operation,
                            .joint_remedy = joint_remedy_of(profile, finding, function),
                            .hold = hold_of_finding(profile, finding)}};
    if (!*kind->name)
        wanted.key.recorded_kind_name = record->key.kind;
    bool spans_lines = kind->grouping == LP_GROUP_BY_SUBJECT && record->key.subject != LP_UNKNOWN;
    if (kind->grouping == LP_GROUP_BY_LINE_AND_FUNCTION) {
        wanted.key.called_name = lp_profile_function(profile, function)->key.name;
        spans_lines = is_look_up(profile, record, function);
    }
    LpText flush = flush_to_blame(gathering, finding);
    if (flush != LP_UNKNOWN)
        wanted.key.subject = flush;
    else if (spans_lines || (finding->operation && finding->operation->is_one_cause))
        wanted.key.subject = record->key.subject;
    else if (wanted.key.joint_remedy)
        wanted.key.line.function = finding->place.line.function;
    else
        wanted.key.line = key_of_line(finding->place.line);

    uint32_t index = lp_table_add(&gathering->causes, &wanted.key);
    Cause *cause = lp_table_at(&gathering->causes, index);
    if (!cause->advice.kind)
        cause->advice = (LpAdvice){
            .kind = kind,
            .operation = finding->operation,
            .kind_name = *kind->name ? kind->name : lp_profile_text(profile, record->key.kind),
            .grouping_subject = wanted.key.subject,
            .context = lp_shown_context(gathering->shown, record->key.context),
            .function = function,
            .line = lp_shown_line(gathering->shown, finding->place, record->key.context),
            .function_name = finding->place.function_name,
            .through = finding->through,
            .hold = wanted.key.hold,
        };
    return index;
}

static bool count_once(Gathering *gathering, Counted item)
{
    uint32_t known = gathering->counted.count;
    return lp_table_add(&gathering->counted, &item.key) == known;
}

static void count_line(Gathering *gathering, uint32_t cause, LpAdvice *advice, LpOwnLine line)
{
    if (!count_once(gathering, (Counted){{cause, LP_UNKNOWN, key_of_line(line)}}))
        return;
    advice->lines++;
    if (line.place.file == advice->line.place.file && line.place.line == advice->line.place.line)
        return;
    for (size_t i = 0; i < LP_NAMED_OTHER_LINES; i++) {
        if (!advice->other_lines[i].line) {
            advice->other_lines[i] = line.place;
            break;
        }
    }
}

static void add_to_its_cause(Gathering *gathering, const LpPlacedFinding *finding)
{
    const LpFinding *record = &finding->record;
    uint32_t cause = cause_of(gathering, finding);
    Cause *gathered = lp_table_at(&gathering->causes, cause);
    LpAdvice *advice = &gathered->advice;
    advice->cost_ns += record->cost_ns;
    advice->saving_ns += record->saving_ns;
    advice->elapsed_saving_ns += record->elapsed_saving_ns;
    if (!is_deliberate(gathering->profile, record))
        advice->variant = advice->variant ?: record->key.variant;

    /* A record for another function, such as the free after a malloc, adds only its time. */
    if (!lp_is_causing_record(gathering->profile, record))
        return;

    advice->calls += record->calls;
    advice->examined += record->examined;
    advice->wasteful += record->wasteful;
    advice->amount += record->amount;
    advice->has_other_functions |= record->key.function != advice->function;
    count_line(gathering, cause, advice, finding->place.line);
    LpText subject = record->key.subject;
    gathered->has_unnamed_subjects |= subject == LP_UNKNOWN;
    if (subject != LP_UNKNOWN && count_once(gathering, (Counted){{cause, .subject = subject}})) {
        if (advice->subject_count < LP_NAMED_SUBJECTS)
            advice->subjects[advice->subject_count] = subject;
        advice->subject_count++;
    }
}

static int larger_saving_first(const void *left, const void *right, void *context)
{
    (void)context;
    const LpAdvice *first = left, *second = right;
    return lp_rising(second->elapsed_saving_ns, first->elapsed_saving_ns)
               ?: lp_rising(second->saving_ns, first->saving_ns);
}

/* A wait must take much of its own process's time. It must also matter beside the work of all the
   processes, since it is listed before their findings. */
static LpHold hold_of_wait(const LpAdviceList *list, const LpAdvice *advice)
{
    enum { PARTS_OF_ELAPSED_TIME = 5, PARTS_OF_CPU_TIME = 10 };
    bool matters = advice->elapsed_saving_ns >= list->elapsed_ns / PARTS_OF_ELAPSED_TIME &&
                   advice->elapsed_saving_ns >= list->total_ns / PARTS_OF_CPU_TIME;
    return matters ? LP_NOT_HELD : LP_HELD_AS_MINOR;
}

static int shown_first(const void *left, const void *right, void *context)
{
    const LpAdvice *first = left, *second = right;
    return lp_rising(first->hold != LP_NOT_HELD, second->hold != LP_NOT_HELD)
               ?: larger_saving_first(left, right, context);
}

typedef struct {
    struct {
        const LpFindingKind *kind;
        uintptr_t function;
    } key;
    uint64_t saving_ns;
} AlikeAdvice;

static AlikeAdvice *alike_to(LpTable *sums, const LpAdvice *advice)
{
    return lp_table_get(sums, &(AlikeAdvice){.key = {advice->kind, advice->function}});
}

static void sum_alike_savings(const LpTable *causes)
{
    LpTable sums = LP_TABLE_OF(AlikeAdvice);
    LP_EACH (const Cause, cause, causes)
        if (!cause->advice.hold)
            alike_to(&sums, &cause->advice)->saving_ns += cause->advice.saving_ns;
    LP_EACH (Cause, cause, causes)
        cause->advice.alike_saving_ns = alike_to(&sums, &cause->advice)->saving_ns;
    lp_table_clear(&sums);
}

/* The last file of a run may hold a saving for the whole run. If that file is read alone, the
   saving can exceed all that it covers, and is then left out. */
static LpAdviceList sorted_advice(const LpProfile *profile, const LpTable *causes,
                                  uint64_t total_ns)
{
    LpAdviceList list = {lp_allocate(causes->count, sizeof(LpAdvice)), .total_ns = total_ns};
    LP_EACH (const LpProcess, process, &profile->processes)
        list.elapsed_ns += process->stalled_run_ns;
    LP_EACH (const Cause, cause, causes) {
        LpAdvice advice = cause->advice;
        if (advice.saving_ns > total_ns)
            continue;
        if (cause->has_unnamed_subjects)
            advice.subject_count = 0; /* the counts are not those of the named subjects alone */
        if (!advice.hold)
            advice.hold = advice.kind->saves_elapsed_time
                              ? hold_of_wait(&list, &advice)
                              : lp_hold_by_merit(profile, &advice, total_ns);
        list.items[list.count + list.held_count] = advice;
        *(advice.hold ? &list.held_count : &list.count) += 1;
    }
    lp_sort(list.items, list.count + list.held_count, sizeof(LpAdvice), shown_first, NULL);
    return list;
}

LpAdviceList lp_gather_advice(const LpProfile *profile)
{
    uint64_t total_ns = lp_profile_estimated_ns(profile);
    LpProfile recorded = lp_as_recorded(profile);
    LpTable findings = total_ns ? lp_place_findings(&recorded) : LP_TABLE_OF(LpPlacedFinding);
    Gathering gathering = {&recorded, profile, LP_TABLE_OF(Cause), LP_TABLE_OF(Counted),
                           LP_TABLE_OF(Subject)};
    find_unflushed_subjects(&gathering, &findings);
    uint32_t *order = lp_largest_first(&findings, offsetof(LpPlacedFinding, rank));
    for (uint32_t i = 0; i < findings.count; i++) {
        const LpPlacedFinding *finding = lp_table_at(&findings, order[i]);
        if (!finding->is_swallowed)
            add_to_its_cause(&gathering, finding);
    }
    sum_alike_savings(&gathering.causes);
    LpAdviceList list = sorted_advice(profile, &gathering.causes, total_ns);

    lp_free(order);
    lp_table_clear(&findings);
    lp_table_clear(&gathering.causes);
    lp_table_clear(&gathering.counted);
    lp_table_clear(&gathering.unflushed_subjects);
    return list;
}

void lp_show_all_advice(LpAdviceList *list)
{
    list->count += list->held_count;
    list->held_count = 0;
    lp_sort(list->items, list->count, sizeof(LpAdvice), larger_saving_first, NULL);
}

bool lp_has_advice(const LpProfile *profile)
{
    LpAdviceList list = lp_gather_advice(profile);
    lp_free(list.items);
    return list.count > 0;
}
