/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/coverage.h"

#include <string.h>

#include "command/arithmetic.h"
#include "command/binary/line_table.h"
#include "command/detail/executions.h"
#include "command/detail/inlined.h"
#include "common/base/escape.h"
#include "common/base/sort.h"

LpCoverage lp_coverage_new(void)
{
    return (LpCoverage){LP_TABLE_OF(LpCoveredLine), LP_TABLE_OF(LpCoveredFunction)};
}

void lp_coverage_free(LpCoverage *coverage)
{
    lp_table_clear(&coverage->lines);
    lp_table_clear(&coverage->functions);
}

/* Maps a symbol to the LpCoveredFunction that counts its calls. */
typedef struct {
    uint64_t key; /* its address */
    uint32_t function;
} Body;

typedef struct {
    LpText key;
} Path;

static void add_line(LpCoverage *coverage, LpTable *busiest, const LpLineRange *range,
                     LpSteps steps)
{
    LpCoveredLine *line = lp_table_get(&coverage->lines, &range->place);
    steps = lp_steps_between(steps, range->start,
                             range->end > range->start ? range->end : range->start + 1);
    for (uint32_t i = 0; i < steps.count; i++)
        line->executions += lp_note_busiest(busiest, range->place, &steps.steps[i]);
}

static uint32_t add_function(LpCoverage *coverage, const LpCodeSymbol *symbol, LpPlace place,
                             LpSteps steps, LpTexts *texts)
{
    LpCoveredFunction wanted = {.key = {place.file, lp_intern_escaped(texts, symbol->name)}};
    uint32_t index = lp_table_add(&coverage->functions, &wanted.key);
    LpCoveredFunction *function = lp_table_at(&coverage->functions, index);
    function->line = place.line;
    const LpStep *first = lp_step_at(steps, symbol->address);
    if (first)
        function->calls += lp_excess(first->reached, first->jumps_in);
    return index;
}

/* An inlined function is listed only if its file has lines of code. `paths` holds the files that
   do. */
static void add_inlined(LpCoverage *coverage, const LpSourceFunction *inlined,
                        const LpTable *bodies, const LpTable *paths)
{
    uint32_t body = inlined->body ? lp_table_find(bodies, &inlined->body->address) : LP_NONE;
    LpCoveredFunction *function;
    if (body != LP_NONE) {
        function = lp_table_at(&coverage->functions, ((Body *)lp_table_at(bodies, body))->function);
    } else if (lp_table_find(paths, &inlined->key.file) != LP_NONE) {
        LpCoveredFunction wanted = {.key = {inlined->key.file, inlined->key.name}};
        function = lp_table_get(&coverage->functions, &wanted.key);
        function->line = function->line ?: inlined->line;
    } else {
        return;
    }
    function->calls += inlined->entries;
}

void lp_coverage_add(LpCoverage *coverage, const LpBinary *binary, LpSteps steps, LpTexts *texts)
{
    LpLineTable table = lp_binary_lines(binary, texts);
    LpTable busiest = LP_TABLE_OF(LpBusiest), bodies = LP_TABLE_OF(Body), paths = LP_TABLE_OF(Path);
    const LpCodeSymbol *last = NULL;
    for (const LpLineRange *range = table.ranges; range < table.ranges + table.count; range++) {
        add_line(coverage, &busiest, range, steps);
        lp_table_add(&paths, &range->place.file);
        const LpCodeSymbol *symbol = lp_binary_symbol(binary, range->start);
        if (symbol != last && !lp_cold_part_of(symbol->name)) {
            Body *body = lp_table_get(&bodies, &symbol->address);
            body->function = add_function(coverage, symbol, range->place, steps, texts);
        }
        last = symbol;
    }
    LpTable functions = lp_source_functions(binary, steps, texts);
    LP_EACH (const LpSourceFunction, function, &functions)
        if (function->is_inlined)
            add_inlined(coverage, function, &bodies, &paths);
    lp_table_clear(&functions);
    lp_table_clear(&paths);
    lp_table_clear(&bodies);
    lp_table_clear(&busiest);
    lp_free(table.ranges);
}

static int compare_places(LpPlace left, LpPlace right, const LpTexts *texts)
{
    return left.file == right.file ? lp_rising(left.line, right.line)
                                   : strcmp(lp_text(texts, left.file), lp_text(texts, right.file));
}

static int compare_lines(const void *one, const void *other, void *texts)
{
    return compare_places(((const LpCoveredLine *)one)->key, ((const LpCoveredLine *)other)->key,
                          texts);
}

static int compare_functions(const void *one, const void *other, void *texts)
{
    const LpCoveredFunction *left = one, *right = other;
    return compare_places((LpPlace){left->key.file, left->line},
                          (LpPlace){right->key.file, right->line}, texts)
               ?: strcmp(lp_text(texts, left->key.name), lp_text(texts, right->key.name));
}

/* If all of a function's code was inlined from other files, the function ran although no line of
   its own file did. lcov rejects that, so the function's first line is counted once for each
   call. */
static void add_lines_of_forwarders(LpCoverage *coverage)
{
    LpTable files_that_ran = LP_TABLE_OF(Path);
    LP_EACH (const LpCoveredLine, line, &coverage->lines)
        if (line->executions)
            lp_table_add(&files_that_ran, &line->key.file);
    LP_EACH (const LpCoveredFunction, function, &coverage->functions) {
        if (!function->calls || lp_table_find(&files_that_ran, &function->key.file) != LP_NONE)
            continue;
        LpPlace start = {function->key.file, function->line};
        ((LpCoveredLine *)lp_table_get(&coverage->lines, &start))->executions += function->calls;
    }
    lp_table_clear(&files_that_ran);
}

void lp_coverage_sort(LpCoverage *coverage, const LpTexts *texts)
{
    add_lines_of_forwarders(coverage);
    lp_sort(coverage->lines.records, coverage->lines.count, sizeof(LpCoveredLine), compare_lines,
            texts);
    lp_sort(coverage->functions.records, coverage->functions.count, sizeof(LpCoveredFunction),
            compare_functions, texts);
}
