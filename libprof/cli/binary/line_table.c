/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The line table's half of binary.h. */
#include "cli/binary/line_table.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <errno.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>

#include "base/sort.h"

#include "cli/binary/debug_paths.h"
#include "cli/host.h"

/* Returns the row's file, or NULL if it stands for no code. */
static const char *read_row(Dwarf_Lines *rows, size_t index, LpLineRange *range)
{
    Dwarf_Line *row = dwarf_onesrcline(rows, index);
    bool is_end, is_statement;
    int line;
    if (dwarf_lineendsequence(row, &is_end) || is_end || dwarf_lineno(row, &line) || line <= 0 ||
        dwarf_linebeginstatement(row, &is_statement) || dwarf_lineaddr(row, &range->start) ||
        dwarf_lineaddr(dwarf_onesrcline(rows, index + 1), &range->end))
        return NULL;
    range->place.line = (uint32_t)line;
    return is_statement || range->end > range->start ? dwarf_linesrc(row, NULL, NULL) : NULL;
}

static void add_unit(LpLineTable *table, const LpBinary *binary, Dwarf_Die *unit, uint64_t bias,
                     LpTexts *texts)
{
    Dwarf_Lines *rows;
    size_t count;
    if (dwarf_getsrclines(unit, &rows, &count) != 0) {
        lp_exit_if_out_of_memory();
        return;
    }
    table->ranges = lp_reallocate(table->ranges, table->count + count, sizeof *table->ranges);
    LpTable paths = LP_TABLE_OF(LpKnownPath);
    for (size_t i = 0; i + 1 < count; i++) {
        LpLineRange range;
        const char *path = read_row(rows, i, &range);
        if (!path)
            continue;
        range.start += bias;
        range.end += bias;

        /* A row at the very end of a function is listed after the end of its sequence, and would
           cover what follows. */
        const LpCodeSymbol *symbol = lp_binary_symbol(binary, range.start);
        if (!symbol || range.end - symbol->address > symbol->size + LP_WIDEST_ALIGNMENT)
            continue;
        range.place.file = lp_intern_debug_path(texts, &paths, unit, path);
        table->ranges[table->count++] = range;
    }
    lp_table_clear(&paths);
}

static Elf_Data *line_programs(Elf *elf)
{
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) &&
            lp_equal(elf_strptr(elf, names, header.sh_name) ?: "", ".debug_line"))
            return elf_getdata(section, NULL);
    }
    return NULL;
}

/* Linkers keep the rows of the code that they discard, starting at address 0. Those of a long
   function reach into the code of a position-independent object, and libdw would shuffle the two
   together. So they are first moved far up, in libdwfl's private copy of the file. */
static void move_discarded_rows(const LpBinary *binary)
{
    Dwarf_Addr bias;
    Dwarf *dwarf = dwfl_module_getdwarf(binary->module, &bias);
    if (dwarf)
        dwarf_new_oom_handler(dwarf, lp_out_of_memory);
    Elf_Data *data = dwarf ? line_programs(dwarf_getelf(dwarf)) : NULL;
    if (!data || !data->d_buf)
        return;
    size_t word = binary->is_64_bit ? 8 : 4, size = 3 + word;
    const unsigned char set_address_0[3 + 8] = {0, 1 + word, DW_LNE_set_address};
    unsigned char *at = data->d_buf, *end = at + data->d_size;
    for (; (at = memmem(at, (size_t)(end - at), set_address_0, size)); at += size)
        at[size - 1] = 0xf0;
}

static bool starts_before(const void *items, uint32_t left, uint32_t right)
{
    const LpLineRange *ranges = items;
    return ranges[left].start < ranges[right].start;
}

LpLineTable lp_binary_lines(const LpBinary *binary, LpTexts *texts)
{
    LpLineTable table = {0};
    Dwarf_Addr bias;
    errno = 0;
    move_discarded_rows(binary);
    lp_exit_if_out_of_memory();
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(binary->module, unit, &bias));)
        add_unit(&table, binary, unit, bias, texts);
    lp_exit_if_out_of_memory();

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
