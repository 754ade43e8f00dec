/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/write/graph_words.h"

void lp_emit_cost(LpEmitter *emitter, LpCost cost)
{
    for (unsigned i = 0; i < emitter->event_count; i++)
        lp_emit_number(emitter, cost.of[emitter->events[i]]);
    lp_write_newline(&emitter->out);
}

/* `name` is NULL for an id that has been defined before. */
static void write_name(LpEmitter *emitter, const char *key, uint32_t id, const char *prefix,
                       const char *name)
{
    lp_write(&emitter->out, key);
    lp_write(&emitter->out, "=(");
    lp_write_decimal(&emitter->out, id);
    lp_write_char(&emitter->out, ')');
    if (name) {
        lp_write_char(&emitter->out, ' ');
        lp_write(&emitter->out, prefix);
        lp_write(&emitter->out, *name ? name : "???");
    }
    lp_write_newline(&emitter->out);
}

/* Gives a text its id. Returns the text if this is its first use, else NULL. */
static const char *first_use(LpEmitter *emitter, LpNameIds *ids, LpText text)
{
    if (ids->of_text[text])
        return NULL;
    ids->of_text[text] = ++ids->count;
    return lp_profile_text(emitter->profile, text);
}

void lp_emit_file(LpEmitter *emitter, const char *key, LpText file)
{
    /* callgrind_annotate strips the current directory from some paths but not from others, and then
       sees two functions where there is one. It strips nothing from a path that starts with
       "/./". */
    const char *path = first_use(emitter, &emitter->files, file);
    write_name(emitter, key, emitter->files.of_text[file], path && *path == '/' ? "/." : "", path);
}

void lp_emit_name_of_function(LpEmitter *emitter, LpText object, LpText file, uint32_t id,
                              const char *name, bool called)
{
    const char *path = first_use(emitter, &emitter->objects, object);
    write_name(emitter, called ? "cob" : "ob", emitter->objects.of_text[object], "", path);
    lp_emit_file(emitter, called ? "cfi" : "fl", file);
    write_name(emitter, called ? "cfn" : "fn", id, "", name);
}

void lp_emit_function(LpEmitter *emitter, uint32_t index, bool called)
{
    const LpFunction *function = lp_profile_function(emitter->profile, index);
    const char *name = lp_profile_text(emitter->profile, function->key.name);
    lp_emit_name_of_function(emitter, function->key.object, function->key.file, index + 1,
                             emitter->function_named[index] ? NULL : name, called);
    emitter->function_named[index] = true;
}

void lp_emit_position(LpEmitter *emitter, uint64_t address, uint32_t line)
{
    if (emitter->profile->detail == LP_DETAIL_INSTRUCTION) {
        lp_write(&emitter->out, lp_hexadecimal(address).text);
        lp_write_char(&emitter->out, ' ');
    }
    lp_write_decimal(&emitter->out, line);
}

void lp_emit_calls(LpEmitter *emitter, uint64_t calls, uint64_t address, uint32_t line)
{
    lp_write(&emitter->out, "calls=");
    lp_write_decimal(&emitter->out, calls);
    lp_write_char(&emitter->out, ' ');
    lp_emit_position(emitter, address, line);
    lp_write_newline(&emitter->out);
}
