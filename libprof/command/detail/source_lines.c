/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/source_lines.h"

#include "command/detail/executions.h"
#include "command/detail/inlining_lines.h"
#include "command/detail/regions.h"
#include "common/base/sort.h"

/* A function is shown with its regions. */
static bool *shown_functions(const LpProfile *profile, const bool *chosen)
{
    bool *shown = lp_allocate(profile->functions.count, sizeof *shown);
    uint32_t *holders = lp_code_holders(profile);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        shown[i] = lp_profile_function(profile, i)->kind == LP_PROGRAM &&
                   (!chosen || chosen[i] || chosen[holders[i]]);
    lp_free(holders);
    return shown;
}

static void add_executions(LpSources *sources, const LpProfile *profile, const bool *shown)
{
    LpTable busiest = LP_TABLE_OF(LpBusiest);
    LpStepIndex code = lp_index_steps(profile);
    for (uint32_t function = 0; function < profile->functions.count; function++) {
        LpSteps steps = code.of_function[function];
        for (uint32_t i = 0; shown[function] && i < steps.count; i++) {
            LpPlace place = steps.steps[i].place;
            /* The cost of code without a line is put in the function's file too. */
            if (!place.line)
                place.file = lp_profile_function(profile, function)->key.file;
            LpSourceLine *line = lp_table_get(&sources->lines, &place);
            line->executions += lp_note_busiest(&busiest, line->key, &steps.steps[i]);
        }
    }
    lp_step_index_free(&code);
    lp_table_clear(&busiest);
}

static void add_call(LpSources *sources, const LpProfile *profile, const LpArc *arc)
{
    LpLineCall wanted = {.key = {arc->key.place, arc->key.callee}};
    uint32_t known = sources->calls.count;
    LpLineCall *call = lp_table_get(&sources->calls, &wanted.key);
    call->calls += arc->calls;
    lp_cost_add(&call->inclusive, arc->inclusive);

    LpSourceLine *line = lp_table_get(&sources->lines, &arc->key.place);
    line->call_count += sources->calls.count - known;
    lp_cost_add(&line->call_cost, arc->inclusive);
    if (lp_profile_function(profile, arc->key.callee)->kind == LP_LIBRARY) {
        line->library_calls += arc->calls;
        lp_cost_add(&line->library_cost, arc->inclusive);
    }
}

static int compare_places(LpPlace left, LpPlace right)
{
    return lp_rising(left.file, right.file) ?: lp_rising(left.line, right.line);
}

static int compare_lines(const void *one, const void *other, void *unused)
{
    (void)unused;
    return compare_places(((const LpSourceLine *)one)->key, ((const LpSourceLine *)other)->key);
}

static int compare_calls(const void *one, const void *other, void *profile)
{
    const LpLineCall *left = one, *right = other;
    return compare_places(left->key.place, right->key.place)
               ?: lp_rising(lp_profile_metric(profile, right->inclusive),
                            lp_profile_metric(profile, left->inclusive))
               ?: lp_rising(left->key.callee, right->key.callee);
}

static int compare_files(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpSourceFile *left = one, *right = other;
    return lp_rising(right->instructions, left->instructions) ?: lp_rising(left->path, right->path);
}

static void group_by_file(LpSources *sources, const LpProfile *profile)
{
    lp_sort(sources->lines.records, sources->lines.count, sizeof(LpSourceLine), compare_lines,
            NULL);
    lp_sort(sources->calls.records, sources->calls.count, sizeof(LpLineCall), compare_calls,
            profile);
    sources->files = lp_allocate(sources->lines.count, sizeof *sources->files);
    uint32_t calls = 0;
    LP_EACH (LpSourceLine, line, &sources->lines) {
        if (!sources->count || sources->files[sources->count - 1].path != line->key.file)
            sources->files[sources->count++] = (LpSourceFile){line->key.file, .lines = line};
        LpSourceFile *file = &sources->files[sources->count - 1];
        file->line_count++;
        file->instructions += line->instructions;
        line->calls = line->call_count ? lp_table_at(&sources->calls, calls) : NULL;
        calls += line->call_count;
    }
    lp_sort(sources->files, sources->count, sizeof *sources->files, compare_files, NULL);
}

static void add_instructions(LpSources *sources, const LpProfile *profile, const bool *shown)
{
    LP_EACH (const LpPosition, position, &profile->positions) {
        if (position->self.of[LP_INSTRUCTIONS] && shown[position->key.function]) {
            LpSourceLine *line = lp_table_get(&sources->lines, &position->key.place);
            line->instructions += position->self.of[LP_INSTRUCTIONS];
        }
    }
}

static LpSources ungrouped_lines(const LpProfile *profile, const bool *shown)
{
    LpSources sources = {.lines = LP_TABLE_OF(LpSourceLine), .calls = LP_TABLE_OF(LpLineCall)};
    if (profile->detail != LP_DETAIL_FUNCTION) {
        add_executions(&sources, profile, shown);
        add_instructions(&sources, profile, shown);
    }
    LP_EACH (const LpArc, arc, &profile->arcs)
        if (shown[arc->key.caller])
            add_call(&sources, profile, arc);
    return sources;
}

LpSources lp_gather_sources(const LpProfile *profile, const bool *functions)
{
    bool *shown = shown_functions(profile, functions);
    LpSources sources = ungrouped_lines(profile, shown);
    lp_free(shown);
    group_by_file(&sources, profile);
    return sources;
}

LpSources lp_gather_listing(LpProfile *profile, const bool *functions)
{
    bool *shown = shown_functions(profile, functions);
    LpSources sources = ungrouped_lines(profile, shown);
    lp_add_inlining_lines(&sources.lines, profile, shown);
    LpTable costs = lp_line_costs(profile, shown);
    LP_EACH (const LpLineCost, cost, &costs)
        if (cost->own || cost->called)
            ((LpSourceLine *)lp_table_get(&sources.lines, &cost->key))->cost = *cost;
    lp_table_clear(&costs);
    lp_free(shown);
    group_by_file(&sources, profile);
    return sources;
}

void lp_sources_free(LpSources *sources)
{
    lp_free(sources->files);
    lp_table_clear(&sources->lines);
    lp_table_clear(&sources->calls);
}
