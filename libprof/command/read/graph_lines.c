/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/read/graph_lines.h"

#include <inttypes.h>

#include "command/read/foreign_names.h"
#include "command/read/tokens.h"
#include "common/profile/libraries.h"

static void forget_callee(LpGraphState *graph)
{
    graph->callee_object.text = graph->callee_file.text = LP_NONE;
    graph->next = LP_NEXT_SELF;
    graph->call_address = 0;
}

void lp_reset_graph(LpParser *parser)
{
    parser->graph = (LpGraphState){.function = LP_NONE, .callee_name.text = LP_NONE};
    forget_callee(&parser->graph);
}

static LpNumberedName take_spelt_name(LpParser *parser, const LpTable *ids)
{
    LpNumberedName name = {.function = LP_NONE};
    if (ids == &parser->functions && !parser->part.ours)
        name.recursive = lp_strip_context(parser);
    if (ids == &parser->files && parser->part.ours && lp_take(parser, "/./"))
        parser->at--;
    name.text = parser->at == parser->end ? LP_UNKNOWN : lp_take_rest(parser);
    return name;
}

/* name = "(" id ")" [text] | text */
static bool take_name(LpParser *parser, LpTable *ids, LpNumberedName *name)
{
    lp_at_end(parser);
    if (parser->at[0] != '(' || parser->at[1] < '0' || parser->at[1] > '9') {
        if (parser->part.ours)
            return lp_fail(parser, "expected an id in parentheses");
        *name = take_spelt_name(parser, ids);
        return true;
    }
    uint32_t id;
    parser->at++;
    if (!lp_take_id(parser, &id))
        return false;
    if (!lp_take(parser, ")"))
        return lp_fail(parser, "expected ) after an id");
    if (!lp_at_end(parser)) {
        *name = take_spelt_name(parser, ids);
        name->key = id;
        *(LpNumberedName *)lp_table_get(ids, &id) = *name;
        return true;
    }
    uint32_t index = lp_table_find(ids, &id);
    if (index == LP_NONE)
        return lp_fail(parser, "the name (%" PRIu32 ") is used before it is defined", id);
    *name = *(LpNumberedName *)lp_table_at(ids, index);
    return true;
}

static uint32_t resolve_function(LpParser *parser, LpText object, LpText file,
                                 const LpNumberedName *name)
{
    LpProfile *profile = parser->profile;
    LpFunction wanted = {.key = {object, file, name->text}};
    uint32_t known = profile->functions.count;
    uint32_t index = lp_table_add(&profile->functions, &wanted.key);
    if (parser->part.ours)
        ((LpNumberedName *)lp_table_get(&parser->functions, &name->key))->function = index;
    else if (index == known)
        lp_profile_function(profile, index)->kind =
            lp_system_kind_of(lp_profile_text(profile, object), NULL);
    return index;
}

/* subposition = number | "+" number | "-" number | "*" */
static bool take_position(LpParser *parser, uint64_t *position)
{
    for (int i = 0; i < parser->part.positions; i++) {
        uint64_t last = parser->graph.position[i], number = 0;
        lp_at_end(parser);
        char sign = *parser->at;
        parser->at += sign == '+' || sign == '-' || sign == '*';
        if (sign != '*' && !lp_take_number(parser, "a position", UINT64_MAX, &number))
            return false;
        position[i] = sign == '-'                  ? last - number
                      : sign == '+' || sign == '*' ? last + number
                                                   : number;
        if (i == parser->part.line_column && position[i] > UINT32_MAX)
            return lp_fail(parser, "a line number is not between 0 and %" PRIu32, UINT32_MAX);
    }
    return true;
}

static uint32_t line_of(const LpParser *parser, const uint64_t *position)
{
    int column = parser->part.line_column;
    return column == LP_NO_COLUMN ? 0 : (uint32_t)position[column];
}

/* The addresses in callgrind's own files are dropped, since no report can use them without
   libprof's records of instructions. */
static uint64_t address_of(const LpParser *parser, const uint64_t *position)
{
    int column = parser->part.address_column;
    return column == LP_NO_COLUMN || !parser->part.ours ? 0 : position[column];
}

/* Callgrind leaves out the zeros at the end of a cost line. libprof always writes every column. */
bool lp_take_cost(LpParser *parser, LpCost *cost)
{
    const LpFilePart *part = &parser->part;
    *cost = (LpCost){0};
    for (int i = 0; i < part->events && (part->ours || !lp_at_end(parser)); i++) {
        uint64_t figure;
        if (!lp_take_number(parser, "a cost", UINT64_MAX, &figure))
            return false;
        for (LpEvent event = 0; event < LP_EVENTS; event++)
            if (i == part->column_of[event])
                cost->of[event] = figure;
    }
    return lp_at_end(parser) || lp_fail(parser, "there are more costs than events");
}

static bool add_self(LpParser *parser, LpPlace place, uint64_t address, LpCost cost)
{
    if (lp_cost_is_zero(cost))
        return true;
    if (!lp_count_cost(parser, LP_RECORD_FUNCTION, cost))
        return false;
    LpFunction *function = lp_profile_function(parser->profile, parser->graph.function);
    if (!parser->part.ours && !function->line && place.file == function->key.file)
        function->line = place.line;
    if (parser->reader->omitted & LP_OMIT_DETAIL)
        lp_cost_add(&function->self, cost);
    else
        lp_profile_add_self(parser->profile, parser->graph.function, place, address, cost);
    return true;
}

static bool add_call(LpParser *parser, LpPlace place, uint64_t address, LpCost cost)
{
    const LpGraphState *graph = &parser->graph;
    if (graph->callee_name.recursive)
        cost = (LpCost){0};
    if (!lp_count_cost(parser, LP_RECORD_ARC, cost) ||
        !lp_count_figure(parser, LP_RECORD_ARC, graph->calls))
        return false;
    LpArc wanted = {.key = {address, graph->function, graph->callee, place}};
    LpArc *arc = lp_table_get(&parser->profile->arcs, &wanted.key);
    arc->calls += graph->calls;
    lp_cost_add(&arc->inclusive, cost);
    return true;
}

/* cost line = subposition... cost... */
bool lp_parse_cost_line(LpParser *parser)
{
    LpGraphState *graph = &parser->graph;
    uint64_t position[LP_MOST_POSITIONS] = {0};
    LpCost cost;
    if (graph->function == LP_NONE)
        return lp_fail(parser, "a cost comes before any fn= line");
    if (!take_position(parser, position) || !lp_take_cost(parser, &cost))
        return false;

    /* In callgrind's own files a relative position is measured from the last line of self cost,
       so a call or a jump must not move the base. */
    if (graph->next == LP_NEXT_SELF || !parser->part.by_callgrind)
        for (int i = 0; i < LP_MOST_POSITIONS; i++)
            graph->position[i] = position[i];

    LpPlace place = {graph->file, line_of(parser, position)};
    if (graph->next != LP_NEXT_CALL) {
        graph->next = LP_NEXT_SELF;
        return add_self(parser, place, address_of(parser, position), cost);
    }
    uint64_t address = graph->call_address ? graph->call_address : address_of(parser, position);
    forget_callee(graph);
    return graph->is_inside || add_call(parser, place, address, cost);
}

/* "calls=" count subposition..., followed by one cost line */
static bool parse_calls(LpParser *parser)
{
    LpGraphState *graph = &parser->graph;
    uint64_t target[LP_MOST_POSITIONS] = {0};
    if (graph->callee_name.text == LP_NONE)
        return lp_fail(parser, "calls= comes before any cfn= line");
    if (!lp_take_number(parser, "a call count", UINT64_MAX, &graph->calls) ||
        !take_position(parser, target))
        return false;
    graph->next = LP_NEXT_CALL;
    if (graph->is_inside)
        return true;
    LpText object = graph->callee_object.text, file = graph->callee_file.text;
    graph->callee = resolve_function(parser, object == LP_NONE ? graph->object : object,
                                     file == LP_NONE ? graph->file : file, &graph->callee_name);
    if (!parser->part.ours)
        lp_profile_function(parser->profile, graph->callee)->line = line_of(parser, target);
    parser->part.has_calls = true;
    return true;
}

static bool parse_function(LpParser *parser)
{
    LpGraphState *graph = &parser->graph;
    LpNumberedName name = {0};
    if (!take_name(parser, &parser->functions, &name))
        return false;
    if (!graph->is_inside)
        graph->function = resolve_function(parser, graph->object, graph->function_file, &name);
    graph->file = graph->function_file;
    forget_callee(graph);
    return true;
}

static bool take_text(LpParser *parser, LpTable *ids, LpText *text)
{
    LpNumberedName name = {0};
    bool taken = take_name(parser, ids, &name);
    *text = name.text;
    return taken;
}

/* Nothing of these lines is kept in the profile. They are parsed because they may define a name
   that later lines use. */
static bool parse_unused(LpParser *parser)
{
    LpText unused;
    if (lp_take(parser, "jump=") || lp_take(parser, "jcnd=")) {
        parser->graph.next = LP_NEXT_JUMP;
        return true;
    }
    if (lp_take(parser, "jfi="))
        return take_text(parser, &parser->files, &unused);
    if (lp_take(parser, "jfn=") || lp_take(parser, "frfn="))
        return take_text(parser, &parser->functions, &unused);
    return lp_take(parser, "rec=") || lp_take(parser, "bb=") || lp_take(parser, "ln=") ||
           lp_fail(parser, "this line is not in the callgrind format");
}

bool lp_parse_specification(LpParser *parser)
{
    LpGraphState *graph = &parser->graph;
    if (lp_take(parser, "calls="))
        return parse_calls(parser);
    if (lp_take(parser, "cfn="))
        return take_name(parser, &parser->functions, &graph->callee_name);
    if (lp_take(parser, "cfi=") || lp_take(parser, "cfl="))
        return take_name(parser, &parser->files, &graph->callee_file);
    if (lp_take(parser, "cob="))
        return take_name(parser, &parser->objects, &graph->callee_object);
    if (lp_take(parser, "fn="))
        return parse_function(parser);
    if (lp_take(parser, "fi=") || lp_take(parser, "fe="))
        return take_text(parser, &parser->files, &graph->file);
    if (lp_take(parser, "ob="))
        return take_text(parser, &parser->objects, &graph->object);
    if (lp_take(parser, "fl=")) {
        bool taken = take_text(parser, &parser->files, &graph->file);
        graph->function_file = graph->file;
        return taken;
    }
    return parse_unused(parser);
}
