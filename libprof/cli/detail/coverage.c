#include "cli/detail/coverage.h"

#include <string.h>

#include "cli/detail/executions.h"
#include "cli/detail/figures.h"
#include "core/escape.h"

LpCoverage lp_coverage_new(void)
{
    return (LpCoverage){LP_TABLE_OF(LpCoveredLine), LP_TABLE_OF(LpCoveredFunction)};
}

void lp_coverage_free(LpCoverage *coverage)
{
    lp_table_clear(&coverage->lines);
    lp_table_clear(&coverage->functions);
}

static const LpStep *first_step_from(LpSteps steps, uint64_t address)
{
    return steps.steps +
           (address ? lp_count_up_to(steps.steps, steps.count, sizeof(LpStep), address - 1) : 0);
}

static void add_line(LpCoverage *coverage, LpTable *busiest, const LpLineRange *range,
                     LpSteps steps)
{
    LpCoveredLine *line = lp_table_get(&coverage->lines, &range->place);
    for (const LpStep *step = first_step_from(steps, range->start);
         step < steps.steps + steps.count &&
         (step->address < range->end || step->address == range->start);
         step++)
        line->executions += lp_note_busiest(busiest, range->place, step);
}

static void add_function(LpCoverage *coverage, const LpCodeSymbol *symbol, LpPlace place,
                         LpSteps steps, LpTexts *texts)
{
    LpCoveredFunction wanted = {.key = {place.file, lp_intern_escaped(texts, symbol->name)}};
    LpCoveredFunction *function = lp_table_get(&coverage->functions, &wanted.key);
    function->line = place.line;
    const LpStep *first = lp_step_at(steps, symbol->address);
    if (first)
        function->calls += lp_excess(first->reached, first->jumps_in);
}

void lp_coverage_add(LpCoverage *coverage, const LpBinary *binary, LpSteps steps, LpTexts *texts)
{
    LpLineTable table = lp_binary_lines(binary, texts);
    LpTable busiest = LP_TABLE_OF(LpBusiest);
    const LpCodeSymbol *last = NULL;
    for (const LpLineRange *range = table.ranges; range < table.ranges + table.count; range++) {
        add_line(coverage, &busiest, range, steps);
        const LpCodeSymbol *symbol = lp_binary_symbol(binary, range->start);
        if (symbol != last && !lp_cold_part_of(symbol->name))
            add_function(coverage, symbol, range->place, steps, texts);
        last = symbol;
    }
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

void lp_coverage_sort(LpCoverage *coverage, const LpTexts *texts)
{
    lp_sort(coverage->lines.records, coverage->lines.count, sizeof(LpCoveredLine), compare_lines,
            texts);
    lp_sort(coverage->functions.records, coverage->functions.count, sizeof(LpCoveredFunction),
            compare_functions, texts);
}
