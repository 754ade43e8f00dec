/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/debuginfo.h"

#include <dwarf.h>

#include "debuginfo/attributes.h"
#include "debuginfo/die_names.h"
#include "debuginfo/inventory.h"
#include "debuginfo/symbol_table.h"

struct LpDebugSession {
    LpDebugPlaces places;
    LpTexts texts;
    LpTable frames;
};

struct LpDebugObject {
    LpDebugSession *session;
    LpDebugFiles files;
    LpDwarfUnits *units; /* NULL if the object has no DWARF */
    LpTable names;
    bool has_read_symbols;
    LpElfSymbols symbols;
};

typedef struct {
    LpDebugFrame key;
} KnownFrame;

typedef struct {
    const void *key; /* the DWARF entry to which all inlined calls of the function refer */
    LpText name;
} KnownName;

LpDebugSession *lp_debug_begin(bool may_use_debuginfod)
{
    LpDebugSession *session = lp_allocate(1, sizeof *session);
    session->places.may_use_debuginfod = may_use_debuginfod;
    lp_texts_init(&session->texts);
    session->frames = LP_TABLE_OF(KnownFrame);
    return session;
}

void lp_debug_end(LpDebugSession *session)
{
    lp_directories_free(&session->places.directories);
    lp_texts_free(&session->texts);
    lp_table_clear(&session->frames);
    lp_free(session);
}

int lp_debug_add_directory(LpDebugSession *session, const char *path)
{
    return lp_directories_add(&session->places.directories, path);
}

const LpTexts *lp_debug_texts(const LpDebugSession *session)
{
    return &session->texts;
}

uint32_t lp_debug_frame_count(const LpDebugSession *session)
{
    return session->frames.count;
}

LpDebugFrame lp_debug_frame(const LpDebugSession *session, uint32_t number)
{
    LP_ASSERT(number < session->frames.count);
    return ((const KnownFrame *)lp_table_at(&session->frames, number))->key;
}

LpDebugObject *lp_debug_open(LpDebugSession *session, const char *path, const char *stamp)
{
    LpDebugObject *object = lp_allocate(1, sizeof *object);
    object->session = session;
    object->names = LP_TABLE_OF(KnownName);
    object->files = lp_find_debug_files(&session->places, path, stamp);
    if (object->files.debug)
        object->units = lp_units_open(&object->files);
    return object;
}

void lp_debug_close(LpDebugObject *object)
{
    lp_table_clear(&object->names);
    lp_elf_symbols_free(&object->symbols);
    lp_units_close(object->units);
    lp_debug_files_free(&object->files);
    lp_free(object);
}

char *lp_debug_present_stamp(const char *path)
{
    const char *cause;
    LpElfFile *file = lp_elf_open(path, &cause);
    char *stamp = file ? lp_elf_build_id_stamp(file) ?: lp_elf_contents_stamp(file) : NULL;
    lp_elf_close(file);
    return stamp;
}

LpDebugSource lp_debug_source(const LpDebugObject *object)
{
    const LpDebugFiles *files = &object->files;
    const LpElfFile *best = files->debug ?: files->symbols;
    return (LpDebugSource){best ? best->path : NULL, files->debug != NULL,
                           files->problem && (files->debug || files->has_fault)};
}

LpText lp_debug_problem(LpDebugObject *object)
{
    const char *problem = object->files.problem;
    return problem ? lp_intern(&object->session->texts, problem) : LP_UNKNOWN;
}

/* Interns the name, and frees it. */
static LpText intern_name(LpDebugObject *object, char *name)
{
    LpText text = *name ? lp_intern(&object->session->texts, name) : LP_UNKNOWN;
    lp_free(name);
    return text;
}

static LpElfSymbol *find_symbol(LpDebugObject *object, uint64_t address)
{
    if (!object->has_read_symbols) {
        const LpElfFile *debug = object->files.debug, *other = object->files.symbols;
        if (debug && (!other || lp_elf_section_of_type(debug->elf, SHT_SYMTAB)))
            object->symbols = lp_elf_symbols_read(debug);
        else if (other)
            object->symbols = lp_elf_symbols_read(other);
        object->has_read_symbols = true;
    }
    return lp_elf_symbol_at(&object->symbols, address);
}

LpDebugSymbol lp_debug_symbol_at(LpDebugObject *object, uint64_t address)
{
    LpElfSymbol *symbol = find_symbol(object, address);
    if (!symbol)
        return (LpDebugSymbol){LP_UNKNOWN, 0};
    if (!symbol->name)
        symbol->name = intern_name(object, lp_demangled_up_to(symbol->spelling, "@"));
    return (LpDebugSymbol){symbol->name, symbol->start};
}

static LpText name_of(LpDebugObject *object, LpCodeScope *scope)
{
    /* A mangled ELF symbol gives the exact C++ name, while a name built from DWARF entries may
       differ. The suffix of a clone, such as .isra.0, is dropped. */
    if (scope->outer == LP_NONE && !lp_die_mangled_name(&scope->die)) {
        const LpElfSymbol *symbol = find_symbol(object, scope->entry);
        if (symbol && lp_starts_with(symbol->spelling, "_Z"))
            return intern_name(object, lp_demangled_up_to(symbol->spelling, "@."));
        if (symbol && lp_equal(symbol->spelling,
                               lp_inherited_text(&scope->die, DW_AT_name) ?: symbol->spelling))
            return lp_debug_symbol_at(object, scope->entry).name;
    }
    Dwarf_Attribute attribute;
    Dwarf_Die origin;
    if (!lp_referenced_die(dwarf_attr(&scope->die, DW_AT_abstract_origin, &attribute), &origin))
        origin = scope->die;
    KnownName *known = lp_table_get(&object->names, &origin.addr);
    if (!known->name)
        known->name = intern_name(object, lp_die_function_name(object->units, &scope->die));
    return known->name;
}

static LpSourcePlace stated_place(LpDebugObject *object, Dwarf_Die *die, unsigned file,
                                  unsigned line)
{
    return lp_stated_place(object->units, die, file, line, &object->session->texts);
}

static LpSourcePlace call_place(LpDebugObject *object, LpCodeScope *scope)
{
    return stated_place(object, &scope->die, DW_AT_call_file, DW_AT_call_line);
}

static LpSourcePlace row_place(LpDebugObject *object, LpDwarfUnit *unit, uint64_t address,
                               bool is_entry)
{
    LpLineProgram *lines = lp_unit_lines(unit);
    const LpLineRow *row = NULL;
    if (lines)
        row = is_entry ? lp_first_line_row_at(lines, address) : lp_line_row_at(lines, address);
    if (!row)
        return (LpSourcePlace){0};
    return (LpSourcePlace){lp_line_program_file(lines, row->file, &object->session->texts),
                           row->line};
}

static LpSourcePlace defining_place(LpDebugObject *object, LpDwarfUnit *unit, LpCodeScope *scope)
{
    LpSourcePlace place = stated_place(object, &scope->die, DW_AT_decl_file, DW_AT_decl_line);
    if (place.file)
        return place;

    /* For a lambda or an implicit member function, gcc states the place only on the enclosing
       type. */
    Dwarf_Die type;
    if (lp_die_container(object->units, &scope->die, &type) &&
        dwarf_tag(&type) != DW_TAG_namespace) {
        place = stated_place(object, &type, DW_AT_decl_file, DW_AT_decl_line);
        if (place.file)
            return place;
    }

    /* The last resort is the place of the function's first instruction. If that instruction belongs
       to an inlined call, the place of the call is used. */
    LpUnitScopes *all = lp_unit_scopes(unit);
    for (uint32_t at = lp_scope_at(all, scope->entry); at != LP_NONE; at = all->scopes[at].outer)
        if (all->scopes[at].outer == (uint32_t)(scope - all->scopes))
            return call_place(object, &all->scopes[at]);
    return row_place(object, unit, scope->entry, false);
}

static uint32_t add_frame(LpDebugObject *object, LpDebugFrame frame, LpSourcePlace place)
{
    frame.file = place.file;
    frame.line = place.line;
    return lp_table_add(&object->session->frames, &frame);
}

static uint32_t frame_in(LpDebugObject *object, LpDwarfUnit *unit, uint32_t number,
                         LpSourcePlace place)
{
    LpCodeScope *scope = &lp_unit_scopes(unit)->scopes[number];
    if (!scope->is_described) {
        LpSourcePlace definition = defining_place(object, unit, scope);
        scope->frame = (LpDebugFrame){name_of(object, scope), definition.file, definition.line,
                                      .outer = LP_NONE};
        if (scope->outer != LP_NONE)
            scope->frame.outer = frame_in(object, unit, scope->outer, call_place(object, scope));
        scope->is_described = true;
    }
    return add_frame(object, scope->frame, place);
}

uint32_t lp_debug_frame_at(LpDebugObject *object, uint64_t address)
{
    LpDwarfUnit *unit = object->units ? lp_unit_at(object->units, address) : NULL;
    if (!unit)
        return LP_NONE;
    LpSourcePlace place = row_place(object, unit, address, false);
    uint32_t scope = lp_scope_at(lp_unit_scopes(unit), address);
    if (scope != LP_NONE)
        return frame_in(object, unit, scope, place);
    if (!place.file)
        return LP_NONE;

    /* An address can have a line but no function, in assembly code or in a unit whose .dwo file is
       lost. The ELF symbol then names the function. */
    LpDebugSymbol symbol = lp_debug_symbol_at(object, address);
    LpSourcePlace entry =
        symbol.name ? row_place(object, unit, symbol.start, true) : (LpSourcePlace){0};
    return add_frame(object, (LpDebugFrame){symbol.name, entry.file, entry.line, .outer = LP_NONE},
                     place);
}

void lp_debug_list_lines(LpDebugObject *object, LpLineVisitor *visit, void *context)
{
    if (object->units)
        lp_inventory_lines(object->units, &object->session->texts, visit, context);
}

void lp_debug_list_copies(LpDebugObject *object, LpCopyVisitor *visit, void *context)
{
    if (object->units)
        lp_inventory_copies(object->units, &object->session->texts, visit, context);
}
