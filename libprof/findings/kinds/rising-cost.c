/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each call, or each pass of a loop, costs more than the one before, so the total grows with the
   square of their number. An example is a list that is walked to its end for each new item. A cost
   that falls steadily, as when the items are taken away one by one, has the same total.

   The detector writes a record for each such call path (see collector/detection/rising/rises.h).
   Only the finished profile shows whose code that is, so the finding is drawn from the record
   there. */
#include "common/advice/entries.h"
#include "common/advice/kinds.h"
#include "common/profile/frames.h"

static void examine_profile(const LpProfile *profile, LpProfileFindings *findings);

#define SEE_GROWTH "; see `libprof growth`."
#define KEEP_OR_USE(table)                                                                         \
    "Keep the last result, use " table ", or do it once at the end" SEE_GROWTH

const LpFindingKind lp_rising_cost = {
    .name = "rising-cost",
    .title = "A cost that grows with each repeat",
    .evidence = "{calls}, whose cost changed steadily.",
    .remedy = KEEP_OR_USE("a hash table"),
    .cxx_remedy = KEEP_OR_USE("std::unordered_set"),
    .rust_remedy = KEEP_OR_USE("a HashSet"),
    .is_common_in_libraries = true,
    .yields_to_other_kinds = true,
    .examine_profile = examine_profile,
};

/* A record's variant is the name of its form. Profiles hold these names, so they must stay. */
typedef struct {
    const char *name;
    bool is_loop;
    bool is_dear_from_start;
    bool is_spread; /* see LpRise */
    bool falls;
} Form;

static const Form forms[] = {
    {"calls-rise", .falls = false},
    {"calls-fall", .falls = true},
    {"spread-calls-rise", .is_spread = true},
    {"spread-calls-fall", .is_spread = true, .falls = true},
    {"loop-rises", .is_loop = true},
    {"loop-falls", .is_loop = true, .falls = true},
    {"dear-loop-rises", .is_loop = true, .is_dear_from_start = true},
};

typedef enum { OF_LIBRARY_CALLS, OF_PROGRAM_CALLS, OF_LINE, WORDINGS } Wording;

#define ROSE " rose steadily to about {number} instructions"
#define FELL " fell steadily from about {number} instructions"

static const char remedy_of_fall[] = "Sort the items once, or remove many in one pass" SEE_GROWTH;

/* The second index says whether the cost falls. */
static const LpOperation wordings[WORDINGS][2] = {
    [OF_LIBRARY_CALLS] = {{"rising-cost", .evidence = "{calls}; their cost" ROSE " each."},
                          {"rising-cost", "{calls}; their cost" FELL " each.",
                           .remedy = remedy_of_fall}},
    [OF_PROGRAM_CALLS] = {{"rising-cost", .evidence = "{wasteful} calls; their cost" ROSE " each."},
                          {"rising-cost", "{wasteful} calls; their cost" FELL " each.",
                           .remedy = remedy_of_fall}},
    [OF_LINE] = {{"rising-cost", .evidence = "Ran about {wasteful} times, at a cost that" ROSE "."},
                 {"rising-cost", "Ran about {wasteful} times, at a cost that" FELL ".",
                  .remedy = remedy_of_fall}},
};

/* A call that is made so often for each pass of the outer loop lies in the inner one. */
enum { CALLS_WITHIN_LOOP = 8 };

typedef struct {
    const LpProfile *profile;
    LpEntries entries;
} Drawing;

static const LpContext *context_at(const Drawing *drawing, uint32_t index)
{
    return lp_table_at(&drawing->profile->contexts, index);
}

static const Form *form_of(const LpProfile *profile, const LpFinding *record)
{
    if (!lp_equal(lp_profile_text(profile, record->key.kind), lp_rising_cost.name))
        return NULL;
    for (size_t i = 0; i < LP_LENGTH(forms); i++)
        if (lp_equal(lp_profile_text(profile, record->key.variant), forms[i].name))
            return &forms[i];
    return NULL;
}

/* The time of the calls that a context makes at least so often, with all that lies below them. */
static uint64_t time_of_callees(const Drawing *drawing, uint32_t context, uint64_t least_calls)
{
    uint32_t count = drawing->profile->contexts.count;
    bool *is_counted = lp_allocate(count, sizeof *is_counted);
    uint64_t time = 0;
    for (uint32_t i = context + 1; i < count; i++) {
        const LpContext *call = context_at(drawing, i);
        if (call->key.parent == LP_NONE)
            continue;
        is_counted[i] =
            call->key.parent == context ? call->calls >= least_calls : is_counted[call->key.parent];
        time += is_counted[i] ? drawing->entries.self_ns[i] : 0;
    }
    lp_free(is_counted);
    return time;
}

static const LpSourceFrame *frame_at(const LpProfile *profile, uint32_t index)
{
    return lp_source_frame(&profile->frames, index);
}

/* Returns the outermost frame, from `index` outwards, of the function with this definition. Returns
   LP_NONE if there is none. */
static uint32_t outermost_frame_of(const LpProfile *profile, uint32_t index, LpPlace definition)
{
    uint32_t found = LP_NONE;
    for (; index != LP_NONE && definition.line; index = frame_at(profile, index)->key.outer) {
        LpPlace own = frame_at(profile, index)->key.definition;
        found = own.file == definition.file && own.line == definition.line ? index : found;
    }
    return found;
}

/* A compiler may inline a recursive function into itself. Returns the definition of such a
   function, and for any other a place without a line. */
static LpPlace definition_if_inlined_into_itself(const LpProfile *profile, uint32_t function)
{
    LP_EACH (const LpLineSample, sample, &profile->line_samples) {
        if (sample->key.function != function || sample->key.frame == LP_NONE)
            continue;
        LpPlace definition = frame_at(profile, sample->key.frame)->key.definition;
        uint32_t outermost = outermost_frame_of(profile, sample->key.frame, definition);
        if (outermost != LP_NONE && outermost != sample->key.frame &&
            frame_at(profile, outermost)->key.outer == LP_NONE)
            return definition;
    }
    return (LpPlace){0};
}

/* Sets `place` to the user's line into which a frame is inlined. Returns false if there is none. */
static bool find_inlining_line(const Drawing *drawing, uint32_t context, uint32_t frame,
                               LpPlace *place)
{
    uint32_t outer = frame == LP_NONE ? LP_NONE : frame_at(drawing->profile, frame)->key.outer,
             inlined;
    LpUserLine line;
    if (outer == LP_NONE || !lp_find_user_line(&drawing->entries.owners, drawing->profile, context,
                                               outer, *place, &line, &inlined))
        return false;
    *place = line.place;
    return true;
}

/* The first levels of a recursion may be inlined into its caller too. */
static void leave_recursion(const Drawing *drawing, LpOwnLine *line)
{
    const LpProfile *profile = drawing->profile;
    const LpContext *call = context_at(drawing, line->context);
    uint32_t frame = lp_frame_of_call(profile, line->function, call->key.address, call->key.place);
    LpPlace definition = definition_if_inlined_into_itself(profile, call->key.function);
    find_inlining_line(drawing, call->key.parent, outermost_frame_of(profile, frame, definition),
                       &line->place);
}

/* Puts the finding on the user's line that calls the context. Returns false if the repeats are made
   within foreign code, where the user cannot change them. */
static bool stand_on_call(const Drawing *drawing, LpProfileFinding *finding)
{
    uint32_t call = finding->record.key.context;
    const LpEntry *entry = lp_entry_of_context(&drawing->entries, call);
    if (!entry && drawing->entries.owners.contexts[call] != LP_OWNER_USER)
        return false;
    while (entry && context_at(drawing, call)->key.parent != entry->key.line.context)
        call = context_at(drawing, call)->key.parent;
    LpOwnLine *line = &finding->line_of_operation;
    *line = lp_own_line(drawing->profile, call);
    if (line->function == LP_NONE || context_at(drawing, call)->calls < finding->record.calls / 2)
        return false;
    leave_recursion(drawing, line);
    return true;
}

static const LpLineSample *growing_loop_of(const LpProfile *profile, uint32_t function)
{
    const LpLineSample *found = NULL;
    LP_EACH (const LpLineSample, sample, &profile->line_samples)
        if (sample->key.function == function && sample->closes_growing_loop &&
            (!found || sample->instructions > found->instructions))
            found = sample;
    return found;
}

/* As a rule the loop is what must change. But a recursion, or a function that is dear from its
   first call on, goes over a whole structure by design. The change is then to call it less often.
 */
static bool stand_on_loop(const Drawing *drawing, const Form *form, LpProfileFinding *finding)
{
    const LpProfile *profile = drawing->profile;
    const LpOwners *owners = &drawing->entries.owners;
    uint32_t context = finding->record.key.context, function = finding->record.key.function;
    const LpLineSample *loop = growing_loop_of(profile, function);
    LpUserLine line;
    uint32_t inlined;
    bool is_recursion = definition_if_inlined_into_itself(profile, function).line;
    if ((is_recursion || owners->contexts[context] != LP_OWNER_USER) &&
        stand_on_call(drawing, finding))
        return true;
    if (!loop || !lp_find_user_line(owners, profile, context, loop->key.frame, (LpPlace){0}, &line,
                                    &inlined))
        return false;
    if (form->is_dear_from_start &&
        !find_inlining_line(drawing, context, line.frame, &line.place) &&
        stand_on_call(drawing, finding))
        return true;
    finding->line_of_operation = (LpOwnLine){function, line.place, context, .makes_no_call = true};
    return true;
}

/* The record of a loop has only the time of the function's own code. */
static void add_calls_within_loop(const Drawing *drawing, LpFinding *record)
{
    uint64_t time =
        time_of_callees(drawing, record->key.context, CALLS_WITHIN_LOOP * record->calls);
    record->amount += (uint64_t)((double)record->amount * (double)time / (double)record->cost_ns);
    record->cost_ns += time;
    record->saving_ns += time;
}

static Wording wording_for(const LpProfile *profile, const LpProfileFinding *finding)
{
    if (finding->line_of_operation.makes_no_call)
        return OF_LINE;
    LpKind kind = lp_profile_function(profile, finding->record.key.function)->kind;
    return kind == LP_PROGRAM ? OF_PROGRAM_CALLS : OF_LIBRARY_CALLS;
}

static void draw_finding(const Drawing *drawing, const Form *form, const LpFinding *record,
                         LpProfileFindings *findings)
{
    const LpProfile *profile = drawing->profile;
    LpProfileFinding finding = {.record = *record};
    finding.record.key.variant = LP_UNKNOWN;
    if (form->is_spread && !definition_if_inlined_into_itself(profile, record->key.function).line)
        return;
    if (form->is_loop ? !stand_on_loop(drawing, form, &finding) : !stand_on_call(drawing, &finding))
        return;
    finding.operation = &wordings[wording_for(profile, &finding)][form->falls];
    if (form->is_loop)
        add_calls_within_loop(drawing, &finding.record);
    lp_add_profile_finding(findings, finding);
}

static void examine_profile(const LpProfile *profile, LpProfileFindings *findings)
{
    Drawing drawing = {0};
    LP_EACH (const LpFinding, record, &profile->findings) {
        const Form *form = form_of(profile, record);
        if (!form || !record->cost_ns)
            continue;
        if (!drawing.profile)
            drawing = (Drawing){profile, lp_find_entries(profile)};
        draw_finding(&drawing, form, record, findings);
    }
    if (drawing.profile)
        lp_entries_free(&drawing.entries);
}

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/detection/rising/histories.h"
#include "collector/detection/rising/item_sizes.h"
#include "collector/detection/rising/rises.h"
#include "collector/engine/line_samples.h"
#include "collector/estimate/pricing.h"

static const Form *form_of_rise(const LpRise *rise)
{
    const Form *form = forms;
    while (form->is_loop != (rise->loop.edge != NULL) || form->falls != rise->ramp.falls ||
           form->is_dear_from_start != lp_is_shallow(&rise->ramp) ||
           form->is_spread != rise->is_spread)
        form++;
    return form;
}

static uint64_t time_of_whole_calls(LpCost inclusive)
{
    return lp_tree.main_event == LP_ESTIMATED_NS
               ? inclusive.of[LP_ESTIMATED_NS] * LP_PS_PER_NS
               : lp_price_of_instructions(inclusive.of[LP_INSTRUCTIONS]);
}

static void export_rise(const LpRise *rise, void *context)
{
    LpExport *export = context;
    LpProfile *profile = export->profile;
    LpNode *node = rise->node;
    LpFinding wanted = {.key = {lp_intern(&profile->texts, lp_rising_cost.name),
                                lp_export_context(export, node),
                                lp_export_function(export, node->routine), LP_UNKNOWN,
                                lp_intern(&profile->texts, form_of_rise(rise)->name)}};
    LpFinding *record = lp_table_get(&profile->findings, &wanted.key);
    record->calls += rise->ramp.all_repeats;
    record->examined = record->wasteful = record->calls;
    record->amount += rise->ramp.all_repeats * (uint64_t)rise->ramp.highest;

    LpCost inclusive = lp_node_inclusive(node);
    bool is_whole_function = !rise->loop.edge && node->routine->group == LP_GROUP_PROGRAM;
    uint64_t time = is_whole_function ? time_of_whole_calls(inclusive) : lp_time_of_node(node);
    record->cost_ns += time / LP_PS_PER_NS;
    record->saving_ns +=
        rise->loop.edge
            ? (uint64_t)(rise->loop.share * (double)time) / LP_PS_PER_NS
            : lp_scaled(time, rise->ramp.excess, inclusive.of[LP_INSTRUCTIONS]) / LP_PS_PER_NS;
    if (rise->loop.edge)
        lp_export_growing_loop(export, node->routine, rise->loop.edge->source);
}

static void export_records(LpExport *export)
{
    lp_visit_rises(export_rise, export);
}

static void count_bytes(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    (void)watch, (void)time;
    lp_histories_add_bytes(lp_bytes_moved(call));
}

static void forget(void)
{
    lp_histories_clear();
    lp_item_sizes_clear();
}

const LpDetector lp_rising_cost_detector = {
    .kind = &lp_rising_cost,
    .after_system_call = count_bytes,
    .export_records = export_records,
    .overhear_call = lp_note_item_size,
    .forget = forget,
};
#endif
