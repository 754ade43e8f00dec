/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/input/resolve.h"

#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "cli/input/debug_files.h"
#include "cli/input/positions.h"
#include "profile/frames.h"

typedef struct {
    uint32_t key, in_profile;
} Translation;

typedef struct {
    LpProfile *profile;
    LpDebugObject **objects; /* for each function; NULL if it stays as it is */
    LpTable texts, frames;   /* of Translation, from the session's numbers */
    LpTable chains;          /* of LpSourceFrame; the profile keeps only those of calls */
} Resolver;

static LpText text_of(Resolver *resolver, LpText text)
{
    Translation *known = lp_table_get(&resolver->texts, &text);
    if (text && !known->in_profile)
        known->in_profile = lp_intern_escaped(
            &resolver->profile->texts, lp_text(lp_debug_texts(lp_debug_files_session()), text));
    return known->in_profile;
}

/* Copies a frame of the session, and those around it. */
static uint32_t frame_of(Resolver *resolver, uint32_t number)
{
    if (number == LP_NONE)
        return LP_NONE;
    uint32_t known = lp_table_find(&resolver->frames, &number);
    if (known != LP_NONE)
        return ((Translation *)lp_table_at(&resolver->frames, known))->in_profile;
    LpDebugFrame frame = lp_debug_frame(lp_debug_files_session(), number);
    LpSourceFrame copy = {{text_of(resolver, frame.function),
                           {text_of(resolver, frame.defining_file), frame.defining_line},
                           {text_of(resolver, frame.file), frame.line},
                           frame_of(resolver, frame.outer)}};
    uint32_t index = lp_table_add(&resolver->chains, &copy.key);
    ((Translation *)lp_table_get(&resolver->frames, &number))->in_profile = index;
    return index;
}

/* The innermost of `chains` at an address in a function's object, or LP_NONE. */
static uint32_t chain_at(Resolver *resolver, uint64_t function, uint64_t address)
{
    LpDebugObject *object = resolver->objects[function];
    return object && address ? frame_of(resolver, lp_debug_frame_at(object, address)) : LP_NONE;
}

static LpPlace place_of(const Resolver *resolver, uint32_t chain)
{
    return chain == LP_NONE ? (LpPlace){0}
                            : lp_users_place(&resolver->chains, &resolver->profile->texts, chain);
}

static LpPlace place_at(void *resolver, uint32_t function, uint64_t address)
{
    return place_of(resolver, chain_at(resolver, function, address));
}

/* The address in a name such as prog+0x1234, or 0 if the name is not of that form. */
static uint64_t address_in_name(const LpProfile *profile, const LpFunction *function)
{
    const char *name = lp_profile_text(profile, function->key.name);
    const char *object = lp_basename(lp_profile_text(profile, function->key.object));
    if (!lp_starts_with(name, object) || !lp_starts_with(name + strlen(object), "+0x"))
        return 0;
    char *end;
    uint64_t address = strtoull(name + strlen(object) + 1, &end, 16);
    return *end ? 0 : address;
}

static void resolve_function(Resolver *resolver, uint32_t index)
{
    LpFunction *function = lp_profile_function(resolver->profile, index);
    uint64_t nameless = address_in_name(resolver->profile, function);
    uint64_t address = nameless ?: function->address;
    if (!address)
        return;
    LpDebugSymbol symbol = lp_debug_symbol_at(resolver->objects[index], address);
    if (nameless && symbol.name) {
        function->key.name = text_of(resolver, symbol.name);
        address = symbol.start;
        function->address = function->address ? address : 0;
    }
    uint32_t chain = chain_at(resolver, index, address);
    if (chain == LP_NONE)
        return;
    bool is_region = symbol.name && symbol.start != address;
    const LpSourceFrame *frame = lp_source_frame(&resolver->chains, chain);
    while (frame->key.outer != LP_NONE)
        frame = lp_source_frame(&resolver->chains, frame->key.outer);
    LpPlace place = is_region ? place_of(resolver, chain) : frame->key.place;
    function->key.file = place.file;
    function->line = place.line;
}

static uint32_t keep_chain(Resolver *resolver, uint32_t chain)
{
    LpSourceFrame frame = *lp_source_frame(&resolver->chains, chain);
    if (frame.key.outer != LP_NONE)
        frame.key.outer = keep_chain(resolver, frame.key.outer);
    return lp_table_add(&resolver->profile->frames, &frame.key);
}

/* Returns false, and changes nothing, if the call has no line. */
static bool resolve_call(Resolver *resolver, uint32_t caller, uint64_t *address, LpPlace *place)
{
    uint32_t chain = chain_at(resolver, caller, *address);
    LpPlace found = place_of(resolver, chain);
    if (!found.line)
        return false;
    *place = found;
    if (lp_source_frame(&resolver->chains, chain)->key.outer != LP_NONE) {
        LpLocation wanted = {.key = {*address, caller, found}};
        uint32_t frame = keep_chain(resolver, chain);
        ((LpLocation *)lp_table_get(&resolver->profile->locations, &wanted.key))->frame = frame;
    } else if (resolver->profile->detail != LP_DETAIL_INSTRUCTION) {
        *address = 0;
    }
    return true;
}

static void resolve_calls(Resolver *resolver)
{
    LpProfile *profile = resolver->profile;
    LP_EACH (LpArc, arc, &profile->arcs) {
        const LpFunction *caller = lp_profile_function(profile, arc->key.caller);
        if (!resolve_call(resolver, arc->key.caller, &arc->key.address, &arc->key.place) &&
            resolver->objects[arc->key.caller] && !arc->key.place.line)
            arc->key.place = (LpPlace){caller->key.file, caller->line};
    }
    LP_EACH (LpContext, context, &profile->contexts) {
        if (context->key.parent == LP_NONE)
            continue;
        const LpContext *parent = lp_table_at(&profile->contexts, context->key.parent);
        resolve_call(resolver, parent->key.function, &context->key.address, &context->key.place);
    }
    LP_EACH (LpWait, wait, &profile->waits)
        resolve_call(resolver, wait->key.caller, &wait->key.address, &wait->key.place);
}

/* In a sum of two builds at one path, nothing tells whose an address is. */
static bool has_another_build(const LpProfile *profile, const LpObjectFile *object)
{
    LP_EACH (const LpObjectFile, other, &profile->objects)
        if (other != object && other->key.path == object->key.path)
            return true;
    return false;
}

static LpDebugObject *debug_file_for(const LpProfile *profile, const LpObjectFile *object)
{
    if (object->has_lines || has_another_build(profile, object))
        return NULL;
    return lp_matching_debug_file(lp_profile_text(profile, object->key.path),
                                  lp_profile_text(profile, object->key.stamp));
}

bool lp_can_resolve(const LpProfile *profile)
{
    LP_EACH (const LpObjectFile, object, &profile->objects)
        if (debug_file_for(profile, object))
            return true;
    return false;
}

static void resolve_functions_of(Resolver *resolver, LpObjectFile *object, LpDebugObject *debug)
{
    for (uint32_t i = 0; i < resolver->profile->functions.count; i++) {
        const LpFunction *function = lp_profile_function(resolver->profile, i);
        if (function->key.object == object->key.path && function->kind == LP_PROGRAM) {
            resolver->objects[i] = debug;
            resolve_function(resolver, i);
        }
    }
    object->has_lines = lp_debug_source(debug).has_dwarf;
}

void lp_resolve(LpProfile *profile)
{
    Resolver resolver = {profile, lp_allocate(profile->functions.count, sizeof(LpDebugObject *)),
                         LP_TABLE_OF(Translation), LP_TABLE_OF(Translation),
                         LP_TABLE_OF(LpSourceFrame)};
    LP_EACH (LpObjectFile, object, &profile->objects) {
        LpDebugObject *debug = debug_file_for(profile, object);
        if (debug)
            resolve_functions_of(&resolver, object, debug);
    }
    resolve_calls(&resolver);
    lp_place_positions(profile, place_at, &resolver);

    lp_table_clear(&resolver.chains);
    lp_table_clear(&resolver.frames);
    lp_table_clear(&resolver.texts);
    lp_free(resolver.objects);
}
