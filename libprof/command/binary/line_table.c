/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/binary/line_table.h"

#include <errno.h>

#include "command/binary/debug_paths.h"
#include "common/base/sort.h"
#include "hosted/host.h"

typedef struct {
    const LpBinary *binary;
    LpTexts *texts;
    LpTable paths;
    LpLineTable table;
    uint32_t capacity;
} Gathering;

/* Only the lines of code that has a symbol are kept. */
static void add_line(const LpDebugLine *line, void *context)
{
    Gathering *gathering = context;
    const LpCodeSymbol *symbol = lp_binary_symbol(gathering->binary, line->code.start);
    if (!symbol || line->code.end - symbol->address > symbol->size + LP_WIDEST_ALIGNMENT)
        return;
    LpLineTable *table = &gathering->table;
    if (table->count == gathering->capacity) {
        gathering->capacity = 2 * gathering->capacity + 1024;
        table->ranges = lp_reallocate(table->ranges, gathering->capacity, sizeof *table->ranges);
    }
    LpText file = lp_intern_debug_path(gathering->texts, &gathering->paths, line->file);
    table->ranges[table->count++] =
        (LpLineRange){line->code.start, line->code.end, {file, line->line}};
}

static bool starts_before(const void *items, uint32_t left, uint32_t right)
{
    const LpLineRange *ranges = items;
    return ranges[left].start < ranges[right].start;
}

LpLineTable lp_binary_lines(const LpBinary *binary, LpTexts *texts)
{
    Gathering gathering = {binary, texts, .paths = LP_TABLE_OF(LpKnownPath)};
    errno = 0;
    if (binary->debug)
        lp_debug_list_lines(binary->debug, add_line, &gathering);
    lp_exit_if_out_of_memory();
    lp_table_clear(&gathering.paths);

    LpLineTable table = gathering.table;
    uint32_t *order = lp_sorted_order(table.ranges, table.count, starts_before);
    LpLineTable sorted = {lp_allocate(table.count, sizeof *table.ranges), table.count};
    for (uint32_t i = 0; i < table.count; i++)
        sorted.ranges[i] = table.ranges[order[i]];
    lp_free(order);
    lp_free(table.ranges);
    return sorted;
}

LpPlace lp_place_at(const LpLineTable *table, uint64_t address)
{
    uint32_t above = lp_count_up_to(table->ranges, table->count, sizeof *table->ranges, address);
    return above && address < table->ranges[above - 1].end ? table->ranges[above - 1].place
                                                           : (LpPlace){0};
}
