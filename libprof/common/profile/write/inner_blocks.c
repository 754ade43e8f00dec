/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/write/inner_blocks.h"

#include "common/profile/inner_graph.h"
#include "common/profile/records.h"
#include "common/profile/write/graph_words.h"

typedef struct {
    LpText object, name; /* both are LP_NONE for the library function itself */
} InnerName;

typedef struct {
    InnerName key;
} Named;

/* The calls from one function to an inner one, on all paths, and what they cost. */
typedef struct {
    struct {
        InnerName caller, callee;
    } key;
    uint64_t calls, self, inclusive;
} InnerArc;

static uint32_t function_of_call(const void *call)
{
    return ((const LpInnerCall *)call)->key.function;
}

LpInnerBlocks lp_begin_inner_blocks(const LpProfile *profile)
{
    return (LpInnerBlocks){
        lp_group(&profile->inner_calls, profile->functions.count, function_of_call),
        lp_inclusive_of_inner_calls(profile), LP_TABLE_OF(Named)};
}

void lp_end_inner_blocks(LpInnerBlocks *blocks)
{
    lp_groups_free(&blocks->by_function);
    lp_free(blocks->inclusive);
    lp_table_clear(&blocks->named);
}

uint64_t lp_moved_inside(const LpInnerBlocks *blocks, const LpProfile *profile,
                         const LpPosition *position)
{
    const LpGroups *groups = &blocks->by_function;
    uint64_t sum = 0;
    for (uint32_t i = groups->first[position->key.function]; i != LP_NONE; i = groups->next[i])
        if (lp_inner_call(profile, i)->key.parent != LP_NONE)
            sum += lp_inner_call(profile, i)->instructions;
    bool has_no_place = position->key.place.file == LP_UNKNOWN && !position->key.place.line;
    return has_no_place && sum <= position->self.of[LP_INSTRUCTIONS] ? sum : 0;
}

static InnerName name_of(const LpInnerCall *call)
{
    return call->key.parent == LP_NONE ? (InnerName){LP_NONE, LP_NONE}
                                       : (InnerName){call->key.object, call->key.name};
}

static LpTable sum_arcs(const LpInnerBlocks *blocks, const LpProfile *profile, uint32_t function)
{
    const LpGroups *groups = &blocks->by_function;
    LpTable arcs = LP_TABLE_OF(InnerArc);
    for (uint32_t i = groups->first[function]; i != LP_NONE; i = groups->next[i]) {
        const LpInnerCall *call = lp_inner_call(profile, i);
        if (call->key.parent == LP_NONE)
            continue;
        InnerArc wanted = {
            .key = {name_of(lp_inner_call(profile, call->key.parent)), name_of(call)}};
        InnerArc *arc = lp_table_get(&arcs, &wanted.key);
        arc->calls += call->calls;
        arc->self += call->instructions;
        arc->inclusive += blocks->inclusive[i];
    }
    return arcs;
}

/* The ids of inner functions follow those of the profile's functions. */
static void write_inner_name(LpEmitter *emitter, LpInnerBlocks *blocks, InnerName name, bool called)
{
    const LpProfile *profile = emitter->profile;
    uint32_t known = blocks->named.count, index = lp_table_add(&blocks->named, &name);
    LpWriter text = {0};
    if (index == known) {
        lp_write(&text, lp_profile_text(profile, name.name));
        if (lp_called_namesake(profile, name.object, name.name) != LP_NONE)
            lp_write(&text, LP_INNER_MARK);
        lp_write_char(&text, '\0');
    }
    lp_emit_name_of_function(emitter, name.object, LP_UNKNOWN, profile->functions.count + index + 1,
                             text.bytes, called);
    lp_free(text.bytes);
}

static void write_cost(LpEmitter *emitter, const LpPosition *position, uint64_t instructions)
{
    lp_emit_position(emitter, position->key.address, 0);
    lp_emit_cost(emitter, (LpCost){.of[LP_INSTRUCTIONS] = instructions});
}

static void write_call(LpEmitter *emitter, LpInnerBlocks *blocks, const LpPosition *position,
                       const InnerArc *arc)
{
    if (arc->key.caller.name == LP_NONE)
        lp_emit_function(emitter, (uint32_t)position->key.function, false);
    else
        write_inner_name(emitter, blocks, arc->key.caller, false);
    write_cost(emitter, position, 0);
    write_inner_name(emitter, blocks, arc->key.callee, true);
    lp_emit_calls(emitter, arc->calls, position->key.address, 0);
    write_cost(emitter, position, arc->inclusive);
}

void lp_emit_inner_blocks(LpEmitter *emitter, LpInnerBlocks *blocks, const LpPosition *position)
{
    LpTable arcs = sum_arcs(blocks, emitter->profile, (uint32_t)position->key.function);
    lp_write(&emitter->out, LP_RECORD_PREFIX LP_BEGIN_INSIDE "\n");
    LP_EACH (const InnerArc, arc, &arcs) {
        if (arc->calls) /* callgrind_annotate books the cost of `calls=0` as the caller's own. */
            write_call(emitter, blocks, position, arc);
        write_inner_name(emitter, blocks, arc->key.callee, false);
        write_cost(emitter, position, arc->self);
    }
    lp_write(&emitter->out, LP_RECORD_PREFIX LP_END_INSIDE "\n");
    lp_table_clear(&arcs);
}
