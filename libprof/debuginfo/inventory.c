/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/inventory.h"

#include <dwarf.h>

#include "debuginfo/attributes.h"

static void list_sequence(LpLineProgram *program, LpLineSequence sequence, LpTexts *texts,
                          LpLineVisitor *visit, void *context)
{
    for (uint32_t i = 0; i < sequence.count; i++) {
        const LpLineRow *row = &sequence.rows[i];
        uint64_t end = i + 1 < sequence.count ? row[1].address : sequence.end;
        bool stands_for_code = end > row->address || (end == row->address && row->is_statement);
        if (!row->line || !stands_for_code || row->address >= sequence.end)
            continue;
        LpText file = lp_line_program_file(program, row->file, texts);
        if (file)
            visit(&(LpDebugLine){{row->address, end}, file, row->line}, context);
    }
}

void lp_inventory_lines(LpDwarfUnits *units, LpTexts *texts, LpLineVisitor *visit, void *context)
{
    for (LpDwarfUnit *unit = NULL; (unit = lp_next_unit(units, unit));) {
        LpLineProgram *program = lp_unit_lines(unit);
        for (uint32_t i = 0; program && i < lp_line_sequence_count(program); i++)
            list_sequence(program, lp_line_sequence(program, i), texts, visit, context);
    }
}

static void add_ranges(LpDebugCopy *copy, Dwarf_Die *die)
{
    LpDebugRange *ranges = NULL;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;) {
        ranges = lp_reallocate(ranges, copy->range_count + 1, sizeof *ranges);
        ranges[copy->range_count++] = (LpDebugRange){start, end};
    }
    copy->ranges = ranges;
}

static LpDebugCopy describe_copy(LpDwarfUnits *units, LpCodeScope *scope, LpTexts *texts)
{
    Dwarf_Die *die = &scope->die, unit;
    LpSourcePlace place = lp_stated_place(units, die, DW_AT_decl_file, DW_AT_decl_line, texts);
    Dwarf_Attribute attribute;
    Dwarf_Word column = 0;
    dwarf_formudata(lp_inherited_attribute(die, DW_AT_decl_column, &attribute), &column);
    LpDebugCopy copy = {
        .name = lp_inherited_text(die, DW_AT_name) ?: "",
        .linkage_name = lp_inherited_text(die, DW_AT_linkage_name),
        .may_share_name = !lp_has_plain_names(dwarf_srclang(dwarf_diecu(die, &unit, NULL, NULL))),
        .file = place.file,
        .line = place.line,
        .column = (uint32_t)column,
        .outer = scope->outer,
    };
    add_ranges(&copy, die);
    copy.has_entry = !dwarf_entrypc(die, &copy.entry);
    if (!copy.has_entry && copy.range_count) {
        copy.has_entry = true;
        copy.entry = copy.ranges[0].start;
    }
    return copy;
}

void lp_inventory_copies(LpDwarfUnits *units, LpTexts *texts, LpCopyVisitor *visit, void *context)
{
    for (LpDwarfUnit *unit = NULL; (unit = lp_next_unit(units, unit));) {
        LpUnitScopes *found = lp_unit_scopes(unit);
        LpDebugCopy *copies = lp_allocate(found->count, sizeof *copies);
        for (uint32_t i = 0; i < found->count; i++)
            copies[i] = describe_copy(units, &found->scopes[i], texts);
        visit(copies, found->count, context);
        for (uint32_t i = 0; i < found->count; i++)
            lp_free((void *)copies[i].ranges);
        lp_free(copies);
    }
}
