/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/units.h"

#include <dwarf.h>
#include <unistd.h>

#include "debuginfo/attributes.h"
#include "debuginfo/paths.h"

struct LpDwarfUnit {
    LpDwarfUnits *all;
    Dwarf_Die die; /* For a split unit, this is the skeleton's entry. */
    bool has_read_scopes, has_read_files;
    LpUnitScopes scopes;
    LpLineProgram *lines;
};

typedef struct {
    Dwarf_CU *key;
    LpDwarfUnit *unit;
} KnownUnit;

typedef struct {
    Dwarf_Off key; /* the offset of the unit's DWARF entry */
    LpDwarfUnit *unit;
} IndexedUnit;

struct LpDwarfUnits {
    LpDebugFiles *files;
    LpLineSections sections, shared_sections;
    LpSpanIndex code;
    LpTable known, indexed;
    LpSpanIndex by_address; /* its values are indexes into `indexed` */
    bool has_indexed_all;
};

static void note_damage(LpDwarfUnits *units)
{
    lp_keep_first(&units->files->problem,
                  lp_printed("the debug information in %s is damaged", units->files->debug->path));
}

/* Several units may claim the code of one inline function. The linker kept the first unit's copy,
   so a lower offset ranks higher. */
static uint64_t rank_of(Dwarf_Off offset)
{
    return ~offset;
}

static void index_listed_units(LpDwarfUnits *units)
{
    Dwarf_Aranges *ranges;
    size_t count;
    if (dwarf_getaranges(units->files->debug->dwarf, &ranges, &count))
        return;
    for (size_t i = 0; i < count; i++) {
        Dwarf_Addr start;
        Dwarf_Word size;
        Dwarf_Off offset;
        if (!dwarf_getarangeinfo(dwarf_onearange(ranges, i), &start, &size, &offset) &&
            lp_spans_find(&units->code, start))
            lp_spans_add(&units->by_address, start, start + size, rank_of(offset),
                         lp_table_add(&units->indexed, &offset));
    }
}

/* Advances *cu to the next unit that may have code, and sets *die to its entry. Set *cu to NULL
   before the first call. */
static bool next_unit_with_code(LpDwarfUnits *units, Dwarf_CU **cu, Dwarf_Die *die)
{
    Dwarf *dwarf = units->files->debug->dwarf;
    uint8_t type;
    int status;
    while (!(status = dwarf_get_units(dwarf, *cu, cu, NULL, &type, die, NULL)))
        if (type == DW_UT_compile || type == DW_UT_skeleton)
            return true;
    if (status < 0)
        note_damage(units);
    return false;
}

/* Indexes the units that .debug_aranges leaves out. clang lists none there, and one program may mix
   compilers. */
static void index_other_units(LpDwarfUnits *units)
{
    units->has_indexed_all = true;
    Dwarf_Die die;
    for (Dwarf_CU *cu = NULL; next_unit_with_code(units, &cu, &die);) {
        Dwarf_Off offset = dwarf_dieoffset(&die);
        if (lp_table_find(&units->indexed, &offset) != LP_NONE)
            continue;
        if (dwarf_tag(&die) == DW_TAG_invalid)
            note_damage(units);
        lp_add_die_ranges(&units->by_address, &die, &units->code, rank_of(offset),
                          lp_table_add(&units->indexed, &offset));
    }
}

LpDwarfUnits *lp_units_open(LpDebugFiles *files)
{
    LpDwarfUnits *units = lp_allocate(1, sizeof *units);
    units->files = files;
    units->sections = lp_line_sections(files->debug);
    if (files->shared)
        units->shared_sections = lp_line_sections(files->shared);
    units->code = lp_elf_code(files->debug);
    units->known = LP_TABLE_OF(KnownUnit);
    units->indexed = LP_TABLE_OF(IndexedUnit);
    index_listed_units(units);
    return units;
}

void lp_units_close(LpDwarfUnits *units)
{
    if (!units)
        return;

    /* The loop runs backwards, because a split unit's record points to its skeleton's unit, which
       has an earlier record. */
    for (uint32_t i = units->known.count; i--;) {
        const KnownUnit *known = lp_table_at(&units->known, i);
        if (known->key != known->unit->die.cu)
            continue;
        lp_scopes_free(&known->unit->scopes);
        lp_line_program_close(known->unit->lines);
        lp_free(known->unit);
    }
    lp_table_clear(&units->known);
    lp_table_clear(&units->indexed);
    lp_spans_free(&units->by_address);
    lp_spans_free(&units->code);
    lp_free(units);
}

LpDwarfUnit *lp_dwarf_unit_of(LpDwarfUnits *units, Dwarf_CU *cu)
{
    KnownUnit *known = lp_table_get(&units->known, &cu);
    if (!known->unit) {
        known->unit = lp_allocate(1, sizeof *known->unit);
        known->unit->all = units;
        dwarf_cu_die(cu, &known->unit->die, NULL, NULL, NULL, NULL, NULL, NULL);
    }
    return known->unit;
}

LpDwarfUnit *lp_next_unit(LpDwarfUnits *units, const LpDwarfUnit *previous)
{
    Dwarf_CU *cu = previous ? previous->die.cu : NULL;
    Dwarf_Die die;
    return next_unit_with_code(units, &cu, &die) ? lp_dwarf_unit_of(units, cu) : NULL;
}

LpDwarfUnit *lp_unit_at(LpDwarfUnits *units, uint64_t address)
{
    const LpRankedSpan *span = lp_spans_find(&units->by_address, address);
    if (!span && !units->has_indexed_all) {
        index_other_units(units);
        span = lp_spans_find(&units->by_address, address);
    }
    if (!span)
        return NULL;
    IndexedUnit *indexed = lp_table_at(&units->indexed, span->value);
    if (!indexed->unit) {
        Dwarf_Die die;
        if (dwarf_offdie(units->files->debug->dwarf, indexed->key, &die))
            indexed->unit = lp_dwarf_unit_of(units, die.cu);
        else
            note_damage(units);
    }
    return indexed->unit;
}

static const char *text_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr(die, name, &attribute));
}

static char *why_not_split_unit(const char *beside, const char *built, const char *package)
{
    const char *present = !access(built, F_OK) ? built : !access(beside, F_OK) ? beside : NULL;
    if (!present && !access(package, F_OK))
        return lp_printed("%s is missing, and this system's libdw cannot get it from %s", built,
                          package);
    const char *cause = NULL;
    LpElfFile *file = lp_elf_open(present ?: built, &cause);
    if (file)
        cause = lp_elf_begin_dwarf(file) ?: "it is from another build";
    lp_elf_close(file);
    return lp_printed("the split debug file %s is unusable: %s", present ?: built, cause);
}

/* Returns the path of a .dwo file that is newer than the linked object, or NULL. LLVM's id for a
   split unit ignores lines and addresses, so it often stays the same after an edit. Only a file
   that was written before the link can be trusted. */
static const char *later_than_link(Dwarf_Die *split, const char *linked, const char *beside,
                                   const char *built)
{
    if (lp_starts_with(text_of(split, DW_AT_producer) ?: "", "GNU"))
        return NULL;
    return lp_is_newer(beside, linked) ? beside : lp_is_newer(built, linked) ? built : NULL;
}

/* libdw checks the id of a split unit, but it would open these paths even if they were FIFOs or
   devices, and might block. */
static bool find_split_unit(LpDwarfUnit *unit, Dwarf_Die *split)
{
    LpDebugFiles *files = unit->all->files;
    const char *name =
        text_of(&unit->die, DW_AT_dwo_name) ?: text_of(&unit->die, DW_AT_GNU_dwo_name) ?: "";
    char *directory = lp_real_directory(files->debug->path);
    char *in_unit_directory = lp_path_in(text_of(&unit->die, DW_AT_comp_dir), name);
    char *beside = lp_path_in(directory, name), *built = lp_path_in(directory, in_unit_directory);
    char *package = lp_printed("%s.dwp", files->debug->path);
    bool is_found =
        !lp_is_special_file(beside) && !lp_is_special_file(built) && !lp_is_special_file(package) &&
        !dwarf_cu_info(unit->die.cu, NULL, NULL, NULL, split, NULL, NULL, NULL) && split->addr;
    const char *newer = is_found ? later_than_link(split, files->debug->path, beside, built) : NULL;
    if (newer)
        lp_keep_first(
            &files->problem,
            lp_printed(
                "the split debug file %s is newer than the object, so it may be from another build",
                newer));
    else if (is_found)
        ((KnownUnit *)lp_table_get(&unit->all->known, &split->cu))->unit = unit;
    else if (!files->problem)
        files->problem = why_not_split_unit(beside, built, package);
    lp_free(package);
    lp_free(built);
    lp_free(beside);
    lp_free(in_unit_directory);
    lp_free(directory);
    return is_found && !newer;
}

LpUnitScopes *lp_unit_scopes(LpDwarfUnit *unit)
{
    if (unit->has_read_scopes)
        return &unit->scopes;
    unit->has_read_scopes = true;
    Dwarf_Die die = unit->die;
    uint8_t type = 0;
    dwarf_cu_info(die.cu, NULL, &type, NULL, NULL, NULL, NULL, NULL);
    if (type == DW_UT_type || type == DW_UT_split_type)
        return &unit->scopes;
    if (type == DW_UT_skeleton && !find_split_unit(unit, &die))
        return &unit->scopes;
    if (!lp_scopes_read(&unit->scopes, &die, &unit->all->code))
        note_damage(unit->all);
    return &unit->scopes;
}

LpLineProgram *lp_unit_files(LpDwarfUnit *unit)
{
    if (unit->has_read_files)
        return unit->lines;
    unit->has_read_files = true;
    LpDwarfUnits *units = unit->all;
    Dwarf *dwarf = dwarf_cu_getdwarf(unit->die.cu);
    bool is_shared = units->files->shared && dwarf == units->files->shared->dwarf;
    Dwarf_Attribute attribute;
    if ((!is_shared && dwarf != units->files->debug->dwarf) ||
        !dwarf_attr(&unit->die, DW_AT_stmt_list, &attribute))
        return NULL;
    Dwarf_Word offset;
    if (!dwarf_formudata(&attribute, &offset))
        unit->lines = lp_line_program_open(is_shared ? &units->shared_sections : &units->sections,
                                           offset, text_of(&unit->die, DW_AT_comp_dir),
                                           units->files->object_directory);
    if (!unit->lines)
        note_damage(units);
    return unit->lines;
}

LpLineProgram *lp_unit_lines(LpDwarfUnit *unit)
{
    LpLineProgram *lines = lp_unit_files(unit);
    if (lines && !lp_line_program_run(lines, &unit->all->code))
        note_damage(unit->all);
    return lines;
}

/* A definition states only what differs from its declaration, so the file and the line are looked
   up separately. A file number refers to the table of the unit that states it, which after LTO or
   dwz may not be the entry's unit. */
LpSourcePlace lp_stated_place(LpDwarfUnits *units, Dwarf_Die *die, unsigned file, unsigned line,
                              LpTexts *texts)
{
    LpSourcePlace place = {0};
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    if (!dwarf_formudata(lp_inherited_attribute(die, line, &attribute), &number))
        place.line = (uint32_t)number;
    if (!dwarf_formudata(lp_inherited_attribute(die, file, &attribute), &number)) {
        LpLineProgram *files = lp_unit_files(lp_dwarf_unit_of(units, attribute.cu));
        if (files)
            place.file = lp_line_program_file(files, number, texts);
    }
    return place;
}
