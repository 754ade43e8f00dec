/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/inlined.h"

#include <errno.h>
#include <string.h>

#include "command/arithmetic.h"
#include "command/binary/debug_paths.h"
#include "common/base/escape.h"
#include "hosted/host.h"

typedef struct {
    uint64_t key;
} Address;

typedef struct {
    const LpBinary *binary;
    LpSteps steps;
    LpTexts *texts;
    LpTable functions, paths, bodies;
} Walk;

/* What is known of a copy, for the copies that are inlined into it. */
typedef struct {
    bool is_linked;    /* the linker kept this code */
    uint32_t function; /* an index into `functions`, or LP_NONE */
} Scope;

/* GCC records no mangled name for a lambda or a static function, so the line and column are
   appended to make its name unique. */
static LpText name_function(Walk *walk, const LpDebugCopy *copy)
{
    if (copy->linkage_name || !copy->may_share_name)
        return lp_intern_escaped(walk->texts, copy->linkage_name ?: copy->name);
    LpWriter whole = {0};
    for (const char *name = copy->name; *name; name++)
        lp_write_bytes(&whole, *name == ',' ? ";" : name, 1); /* lcov 1 ends a name at a comma */
    lp_write_char(&whole, '@');
    lp_write_decimal(&whole, copy->line);
    lp_write_char(&whole, ':');
    lp_write_decimal(&whole, copy->column);
    lp_write_char(&whole, '\0');
    LpText text = lp_intern_escaped(walk->texts, whole.bytes);
    lp_free(whole.bytes);
    return text;
}

/* Returns LP_NONE for a function that has no place in the source. */
static uint32_t find_function(Walk *walk, const LpDebugCopy *copy)
{
    if (!copy->file || !copy->line)
        return LP_NONE;
    LpSourceFunction wanted = {.key = {lp_intern_debug_path(walk->texts, &walk->paths, copy->file),
                                       name_function(walk, copy)}};
    uint32_t index = lp_table_add(&walk->functions, &wanted.key);
    ((LpSourceFunction *)lp_table_at(&walk->functions, index))->line = copy->line;
    return index;
}

/* Counts the entries into an inlined copy. That is the executions of its first instruction, less
   the jumps back to it from within the copy. The other instructions are no guide, since the
   optimizer may have moved them to where they run even when the copy is not entered. */
static uint64_t count_entries(const Walk *walk, const LpDebugCopy *copy)
{
    const LpStep *first = lp_step_at(walk->steps, copy->entry);
    if (!first || !first->reached)
        return 0;
    uint64_t repeats = 0;
    for (uint32_t range = 0; range < copy->range_count; range++) {
        LpSteps steps =
            lp_steps_between(walk->steps, copy->ranges[range].start, copy->ranges[range].end);
        for (const LpStep *step = steps.steps; step < steps.steps + steps.count; step++)
            for (uint32_t i = 0; step >= first && i < step->jump_count; i++)
                if (step->jumps[i].key.to == copy->entry)
                    repeats += step->jumps[i].count;
    }
    return lp_excess(first->reached, repeats) ?: 1;
}

/* Every unit describes the inline functions that it uses, though the linker keeps one body. */
static Scope enter_body(Walk *walk, const LpDebugCopy *copy)
{
    uint64_t entry = copy->entry;
    const LpCodeSymbol *symbol = copy->has_entry ? lp_binary_symbol(walk->binary, entry) : NULL;
    if (!symbol || symbol->address != entry || lp_table_find(&walk->bodies, &entry) != LP_NONE)
        return (Scope){false, LP_NONE};
    lp_table_add(&walk->bodies, &entry);

    uint32_t index = find_function(walk, copy);
    if (index != LP_NONE && !strstr(symbol->name, ".part.")) {
        LpSourceFunction *function = lp_table_at(&walk->functions, index);
        /* A name with a dot, such as f.isra.0, is a variant that the compiler made. */
        if (!function->body || !strchr(symbol->name, '.'))
            function->body = symbol;
    }
    return (Scope){true, index};
}

static Scope enter_inlined_call(Walk *walk, const LpDebugCopy *copy, Scope around)
{
    uint32_t index = find_function(walk, copy);
    /* GCC may split a function, and then inline the second part into the first. That does not count
       as a call. */
    if (index != LP_NONE && index != around.function && copy->has_entry) {
        LpSourceFunction *function = lp_table_at(&walk->functions, index);
        function->is_inlined = true;
        function->entries += count_entries(walk, copy);
    }
    return (Scope){true, index};
}

static void walk_unit(const LpDebugCopy *copies, uint32_t count, void *walk)
{
    Scope *scopes = lp_allocate(count, sizeof *scopes);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t outer = copies[i].outer;
        if (outer == LP_NONE)
            scopes[i] = enter_body(walk, &copies[i]);
        else if (scopes[outer].is_linked)
            scopes[i] = enter_inlined_call(walk, &copies[i], scopes[outer]);
    }
    lp_free(scopes);
    lp_exit_if_out_of_memory();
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
    if (binary->debug)
        lp_debug_list_copies(binary->debug, walk_unit, &walk);
    lp_table_clear(&walk.paths);
    lp_table_clear(&walk.bodies);
    return walk.functions;
}
