/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/detail/inlined.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <errno.h>
#include <string.h>

#include "base/escape.h"
#include "cli/arithmetic.h"
#include "cli/binary/debug_paths.h"
#include "cli/host.h"

typedef struct {
    uint64_t key;
} Address;

typedef struct {
    const LpBinary *binary;
    LpSteps steps;
    LpTexts *texts;
    Dwarf_Die *unit;
    Dwarf_Addr bias;
    bool has_overloads; /* the unit's language lets two functions of a file share a name */
    LpTable functions, paths, bodies;
} Walk;

/* What is known from the debug entries that enclose the current one. */
typedef struct {
    bool is_linked;    /* the linker kept this code */
    uint32_t function; /* an index into `functions`, or LP_NONE */
} Scope;

static const char *text_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

/* dwarf_decl_file would do, but it aborts on split debug information before elfutils 0.191. */
static const char *declaring_file(Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Word index;
    Dwarf_Die unit;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr_integrate(die, DW_AT_decl_file, &attribute), &index) ||
        !dwarf_cu_die(attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) ||
        dwarf_getsrcfiles(&unit, &files, NULL))
        return NULL;
    return dwarf_filesrc(files, index, NULL, NULL);
}

/* GCC records no linker's name for a lambda or a static function, so its place tells it apart. */
static LpText name_function(Walk *walk, Dwarf_Die *die, uint32_t line)
{
    const char *linked = text_attribute(die, DW_AT_linkage_name);
    const char *name = linked ?: text_attribute(die, DW_AT_name) ?: "";
    if (linked || !walk->has_overloads)
        return lp_intern_escaped(walk->texts, name);
    int column = 0;
    dwarf_decl_column(die, &column);
    LpWriter whole = {0};
    for (; *name; name++)
        lp_write_bytes(&whole, *name == ',' ? ";" : name, 1); /* lcov 1 ends a name at a comma */
    lp_write_char(&whole, '@');
    lp_write_decimal(&whole, line);
    lp_write_char(&whole, ':');
    lp_write_decimal(&whole, (unsigned)column);
    lp_write_char(&whole, '\0');
    LpText text = lp_intern_escaped(walk->texts, whole.bytes);
    lp_free(whole.bytes);
    return text;
}

/* Returns LP_NONE for a function that has no place in the source. */
static uint32_t find_function(Walk *walk, Dwarf_Die *die)
{
    int line;
    const char *path = declaring_file(die);
    if (!path || dwarf_decl_line(die, &line) || line <= 0)
        return LP_NONE;
    LpSourceFunction wanted = {
        .key = {lp_intern_debug_path(walk->texts, &walk->paths, walk->unit, path),
                name_function(walk, die, (uint32_t)line)}};
    uint32_t index = lp_table_add(&walk->functions, &wanted.key);
    ((LpSourceFunction *)lp_table_at(&walk->functions, index))->line = (uint32_t)line;
    return index;
}

static bool find_entry(const Walk *walk, Dwarf_Die *die, Dwarf_Addr *entry)
{
    Dwarf_Addr base, end;
    if (dwarf_entrypc(die, entry) && dwarf_ranges(die, 0, &base, entry, &end) <= 0)
        return false;
    *entry += walk->bias;
    return true;
}

/* Counts runs of the inlined copy's first instruction, less the jumps back to it from within the
 * copy. Its other instructions are no guide, as the optimizer may have moved them to where they run
 * without it. */
static uint64_t count_entries(const Walk *walk, Dwarf_Die *copy, uint64_t entry)
{
    const LpStep *first = lp_step_at(walk->steps, entry);
    if (!first || !first->reached)
        return 0;
    uint64_t repeats = 0;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(copy, next, &base, &start, &end)) > 0;) {
        LpSteps steps = lp_steps_between(walk->steps, start + walk->bias, end + walk->bias);
        for (const LpStep *step = steps.steps; step < steps.steps + steps.count; step++)
            for (uint32_t i = 0; step >= first && i < step->jump_count; i++)
                if (step->jumps[i].key.to == entry)
                    repeats += step->jumps[i].count;
    }
    return lp_excess(first->reached, repeats) ?: 1;
}

/* Every unit describes the inline functions that it uses, though the linker keeps one body. */
static Scope enter_body(Walk *walk, Dwarf_Die *die)
{
    Dwarf_Addr entry;
    const LpCodeSymbol *symbol =
        find_entry(walk, die, &entry) ? lp_binary_symbol(walk->binary, entry) : NULL;
    if (!symbol || symbol->address != entry || lp_table_find(&walk->bodies, &entry) != LP_NONE)
        return (Scope){false, LP_NONE};
    lp_table_add(&walk->bodies, &entry);

    uint32_t index = find_function(walk, die);
    if (index != LP_NONE && !strstr(symbol->name, ".part.")) {
        LpSourceFunction *function = lp_table_at(&walk->functions, index);
        /* A name with a dot, such as f.isra.0, is a variant that the compiler made. */
        if (!function->body || !strchr(symbol->name, '.'))
            function->body = symbol;
    }
    return (Scope){true, index};
}

static Scope enter_copy(Walk *walk, Dwarf_Die *die, Scope around)
{
    Dwarf_Addr entry;
    uint32_t index = find_function(walk, die);
    /* GCC splits a function, and may inline its second part into its first: that is no call. */
    if (index != LP_NONE && index != around.function && find_entry(walk, die, &entry)) {
        LpSourceFunction *function = lp_table_at(&walk->functions, index);
        function->is_inlined = true;
        function->entries += count_entries(walk, die, entry);
    }
    return (Scope){true, index};
}

static void walk_children(Walk *walk, Dwarf_Die *parent, Scope around)
{
    Dwarf_Die die;
    for (int status = dwarf_child(parent, &die); !status; status = dwarf_siblingof(&die, &die)) {
        Scope scope = around;
        if (dwarf_tag(&die) == DW_TAG_subprogram)
            scope = enter_body(walk, &die);
        else if (dwarf_tag(&die) == DW_TAG_inlined_subroutine && around.is_linked)
            scope = enter_copy(walk, &die, around);
        walk_children(walk, &die, scope);
    }
}

static void walk_unit(Walk *walk)
{
    uint8_t type = 0;
    Dwarf_Die split = {0};
    dwarf_cu_info(walk->unit->cu, NULL, &type, NULL, &split, NULL, NULL, NULL);
    Dwarf_Die *root = type == DW_UT_skeleton && split.cu ? &split : walk->unit;
    int language = dwarf_srclang(root);
    walk->has_overloads = language != DW_LANG_C89 && language != DW_LANG_C &&
                          language != DW_LANG_C99 && language != DW_LANG_C11;
    walk_children(walk, root, (Scope){false, LP_NONE});
    lp_table_clear(&walk->paths);
}

LpTable lp_source_functions(const LpBinary *binary, LpSteps steps, LpTexts *texts)
{
    Walk walk = {
        .binary = binary,
        .steps = steps,
        .texts = texts,
        .functions = LP_TABLE_OF(LpSourceFunction),
        .paths = LP_TABLE_OF(LpKnownPath),
        .bodies = LP_TABLE_OF(Address),
    };
    errno = 0;
    while ((walk.unit = dwfl_module_nextcu(binary->module, walk.unit, &walk.bias))) {
        walk_unit(&walk);
        lp_exit_if_out_of_memory();
    }
    lp_table_clear(&walk.bodies);
    return walk.functions;
}
