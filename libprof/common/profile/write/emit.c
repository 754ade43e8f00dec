/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes the header and the call graph. It uses only the subset of the callgrind format that
   callgrind_annotate, KCachegrind, gprof2dot and speedscope all read alike. docs/file-format.md
   gives the rules. */
#include "common/profile/write/emit.h"

#include "common/profile/records.h"
#include "common/profile/write/graph_words.h"
#include "common/profile/write/inner_blocks.h"
#include "common/profile/write/record_lines.h"
#include "lp_config.h"

static void write_line(LpEmitter *emitter, const char *key, const char *value)
{
    lp_write(&emitter->out, key);
    lp_write(&emitter->out, value);
    lp_write_newline(&emitter->out);
}

/* The metric's own event comes first, because viewers show the first event. */
static void write_events(LpEmitter *emitter)
{
    LpMetric metric = emitter->profile->metric;
    emitter->events[emitter->event_count++] = lp_metrics[metric].event;
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        if (event != lp_metrics[metric].event && lp_profile_counts(emitter->profile, event))
            emitter->events[emitter->event_count++] = event;

    for (unsigned i = 0; i < emitter->event_count; i++) {
        lp_write(&emitter->out, "event: ");
        lp_write(&emitter->out, lp_events[emitter->events[i]].name);
        write_line(emitter, " : ", lp_events[emitter->events[i]].description);
    }
    for (unsigned i = 0; i < emitter->event_count; i++) {
        lp_write(&emitter->out, i ? " " : "events: ");
        lp_write(&emitter->out, lp_events[emitter->events[i]].name);
    }
    lp_write_newline(&emitter->out);
}

static void write_header(LpEmitter *emitter)
{
    const LpProfile *profile = emitter->profile;
    write_line(emitter, "# callgrind format", "");
    write_line(emitter, LP_RECORD_PREFIX "format ", lp_decimal(LP_FORMAT_VERSION).text);
    write_line(emitter, LP_RECORD_PREFIX "detail ", lp_detail_words[profile->detail]);
    if (profile->call_stats)
        write_line(emitter, LP_RECORD_PREFIX, "call-stats");
    if (profile->foreign)
        write_line(emitter, LP_RECORD_PREFIX, "foreign");
    if (profile->exec_unprofiled)
        write_line(emitter, LP_RECORD_PREFIX, LP_EXEC_UNPROFILED);
    if (profile->prices != LP_UNKNOWN)
        write_line(emitter, LP_RECORD_PREFIX "prices ", lp_profile_text(profile, profile->prices));
    write_line(emitter, "version: ", "1");
    write_line(emitter, "creator: ", "libprof-" LP_VERSION);
    if (profile->processes.count) {
        const LpProcess *first = profile->processes.records;
        if (profile->processes.count == 1)
            write_line(emitter, "pid: ", lp_decimal(first->key.pid).text);
        write_line(emitter, "cmd: ", lp_profile_text(profile, first->key.command));
    }
    write_line(emitter,
               "positions: ", profile->detail == LP_DETAIL_INSTRUCTION ? "instr line" : "line");
    write_events(emitter);
    lp_write(&emitter->out, "summary:");
    lp_emit_cost(emitter, lp_profile_total(profile));
}

static void write_self(LpEmitter *emitter, const LpFunction *function, uint64_t address,
                       LpPlace place, LpCost cost)
{
    if (place.file != emitter->file)
        lp_emit_file(emitter, place.file == function->key.file ? "fe" : "fi", place.file);
    emitter->file = place.file;

    /* callgrind_annotate warns about a source file in which it has seen no line but 0. */
    if (!place.line && place.file != LP_UNKNOWN && !emitter->file_has_line[place.file]) {
        lp_emit_position(emitter, address, 1);
        lp_emit_cost(emitter, (LpCost){0});
    }
    emitter->file_has_line[place.file] = true;
    lp_emit_position(emitter, address, place.line);
    lp_emit_cost(emitter, cost);
}

static void write_arc(LpEmitter *emitter, const LpFunction *caller, const LpArc *arc)
{
    const LpFunction *callee = lp_profile_function(emitter->profile, arc->key.callee);

    /* callgrind_annotate shows source only near self cost, so the call's line gets a cost of 0. */
    write_self(emitter, caller, arc->key.address, arc->key.place, (LpCost){0});
    if (arc->key.address && emitter->profile->detail != LP_DETAIL_INSTRUCTION)
        write_line(emitter, LP_RECORD_PREFIX LP_CALL_ADDRESS " ",
                   lp_hexadecimal(arc->key.address).text);
    lp_emit_function(emitter, arc->key.callee, true);
    lp_emit_calls(emitter, arc->calls, callee->address, callee->line);
    lp_emit_position(emitter, arc->key.address, arc->key.place.line);
    lp_emit_cost(emitter, arc->inclusive);
}

static void write_block(LpEmitter *emitter, uint32_t index, const LpGroups *positions,
                        const LpGroups *arcs, LpInnerBlocks *inner)
{
    const LpProfile *profile = emitter->profile;
    const LpFunction *function = lp_profile_function(profile, index);
    LpPlace start = {function->key.file, function->line};

    lp_write_newline(&emitter->out);
    lp_emit_function(emitter, index, false);
    emitter->file = start.file;

    /* Readers want a cost line in the function's own file before any other. */
    uint32_t first = positions->first[index];
    const LpPosition *first_position =
        first == LP_NONE ? NULL : lp_table_at(&profile->positions, first);
    if (!first_position || first_position->key.place.file != start.file)
        write_self(emitter, function, function->address, start, (LpCost){0});

    uint64_t moved = first_position ? lp_moved_inside(inner, profile, first_position) : 0;
    for (uint32_t i = first; i != LP_NONE; i = positions->next[i]) {
        const LpPosition *position = lp_table_at(&profile->positions, i);
        LpCost cost = position->self;
        cost.of[LP_INSTRUCTIONS] -= i == first ? moved : 0;
        write_self(emitter, function, position->key.address, position->key.place, cost);
    }
    for (uint32_t i = arcs->first[index]; i != LP_NONE; i = arcs->next[i]) {
        const LpArc *arc = lp_table_at(&profile->arcs, i);
        if (arc->calls) /* callgrind_annotate books the cost of `calls=0` as the caller's own */
            write_arc(emitter, function, arc);
    }
    if (moved)
        lp_emit_inner_blocks(emitter, inner, first_position);
}

static uint32_t function_of_position(const void *position)
{
    return (uint32_t)((const LpPosition *)position)->key.function;
}

static uint32_t caller_of_arc(const void *arc)
{
    return ((const LpArc *)arc)->key.caller;
}

/* A function with neither cost nor calls gets no block: it would be an empty row in every viewer.
 */
static void write_blocks(LpEmitter *emitter)
{
    const LpProfile *profile = emitter->profile;
    uint32_t count = profile->functions.count;
    LpGroups positions = lp_group(&profile->positions, count, function_of_position);
    LpGroups arcs = lp_group(&profile->arcs, count, caller_of_arc);
    LpInnerBlocks inner = lp_begin_inner_blocks(profile);
    bool *in_graph = lp_allocate(count, sizeof *in_graph);

    LP_EACH (const LpArc, arc, &profile->arcs)
        if (arc->calls)
            in_graph[arc->key.caller] = in_graph[arc->key.callee] = true;
    for (uint32_t i = 0; i < count && !emitter->out.failed; i++)
        if (in_graph[i] || !lp_cost_is_zero(lp_profile_function(profile, i)->self))
            write_block(emitter, i, &positions, &arcs, &inner);

    lp_free(in_graph);
    lp_end_inner_blocks(&inner);
    lp_groups_free(&arcs);
    lp_groups_free(&positions);
}

bool lp_emit_profile(const LpProfile *profile, LpSink *sink, void *context)
{
    uint32_t texts = profile->texts.strings.count;
    LpEmitter emitter = {
        .profile = profile,
        .out = {.sink = sink, .context = context},
        .objects.of_text = lp_allocate(texts, sizeof(uint32_t)),
        .files.of_text = lp_allocate(texts, sizeof(uint32_t)),
        .function_named = lp_allocate(profile->functions.count, sizeof(bool)),
        .file_has_line = lp_allocate(texts, sizeof(bool)),
    };
    write_header(&emitter);
    write_blocks(&emitter);
    lp_write(&emitter.out, "\ntotals:");
    lp_emit_cost(&emitter, lp_profile_total(profile));
    lp_emit_records(&emitter);
    write_line(&emitter, LP_RECORD_PREFIX, "end");

    lp_free(emitter.objects.of_text);
    lp_free(emitter.files.of_text);
    lp_free(emitter.function_named);
    lp_free(emitter.file_has_line);
    return lp_writer_close(&emitter.out);
}
