/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/resolve.h"

#include "command/input/debug_chains.h"
#include "command/input/debug_files.h"
#include "command/input/positions.h"
#include "command/input/source_text.h"
#include "common/profile/frames.h"

typedef struct {
    LpProfile *profile;
    LpDebugObject **objects; /* by function; NULL for a function that is left as it is */
    LpDebugChains chains;    /* the profile keeps only those that it cites */
} Resolver;

/* The innermost frame at an address in a function's object, or LP_NONE. */
static uint32_t chain_at(Resolver *resolver, uint64_t function, uint64_t address)
{
    return lp_debug_chain_at(&resolver->chains, resolver->objects[function], address);
}

static LpPlace place_at(void *context, uint32_t function, uint64_t address)
{
    Resolver *resolver = context;
    return lp_debug_chain_place(&resolver->chains, chain_at(resolver, function, address));
}

/* Whether the function has a stand-in name such as prog+0x1234, or one that Valgrind could not
   demangle. */
static bool lacks_name(const LpProfile *profile, const LpFunction *function)
{
    const char *name = lp_profile_text(profile, function->key.name);
    const char *object = lp_basename(lp_profile_text(profile, function->key.object));
    return lp_starts_with(name, "_Z") || lp_starts_with(name, "_R") ||
           (lp_starts_with(name, object) && lp_starts_with(name + lp_length(object), "+0x"));
}

static void resolve_function(Resolver *resolver, uint32_t index)
{
    LpFunction *function = lp_profile_function(resolver->profile, index);
    if (!function->address)
        return;
    LpDebugSymbol symbol = lp_debug_symbol_at(resolver->objects[index], function->address);
    if (symbol.name && lacks_name(resolver->profile, function)) {
        function->key.name = lp_debug_chain_text(&resolver->chains, symbol.name);
        function->address = symbol.start;
    }
    uint32_t chain = chain_at(resolver, index, function->address);
    if (chain == LP_NONE)
        return;
    bool is_region = symbol.name && symbol.start != function->address;
    LpPlace place = is_region ? lp_debug_chain_place(&resolver->chains, chain)
                              : lp_start_of_function(&resolver->chains.frames, chain);
    function->key.file = place.file;
    function->line = place.line;
}

static uint32_t keep_chain(Resolver *resolver, uint32_t chain)
{
    LpSourceFrame frame = *lp_source_frame(&resolver->chains.frames, chain);
    if (frame.key.outer != LP_NONE)
        frame.key.outer = keep_chain(resolver, frame.key.outer);
    return lp_table_add(&resolver->profile->frames, &frame.key);
}

/* Returns false, and changes nothing, if the call has no line. */
static bool resolve_call(Resolver *resolver, uint32_t caller, uint64_t *address, LpPlace *place)
{
    uint32_t chain = chain_at(resolver, caller, *address);
    LpPlace found = lp_debug_chain_place(&resolver->chains, chain);
    if (!found.line)
        return false;
    *place = found;
    if (lp_source_frame(&resolver->chains.frames, chain)->key.outer != LP_NONE) {
        LpLocation wanted = {.key = {*address, caller, found}};
        uint32_t frame = keep_chain(resolver, chain);
        ((LpLocation *)lp_table_get(&resolver->profile->locations, &wanted.key))->frame = frame;
    } else {
        *address = 0;
    }
    return true;
}

static void resolve_calls(Resolver *resolver)
{
    LpProfile *profile = resolver->profile;
    LP_EACH (LpArc, arc, &profile->arcs) {
        const LpFunction *caller = lp_profile_function(profile, arc->key.caller);
        uint64_t address = arc->key.address;
        if (resolve_call(resolver, arc->key.caller, &address, &arc->key.place))
            arc->key.address =
                profile->detail == LP_DETAIL_INSTRUCTION ? arc->key.address : address;
        else if (resolver->objects[arc->key.caller] && !arc->key.place.line)
            /* A large tree keeps no address for some calls, so their line cannot be known. */
            arc->key.place = (LpPlace){caller->key.file, address ? caller->line : 0};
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

static void resolve_line_samples(Resolver *resolver)
{
    LpProfile *profile = resolver->profile;
    LP_EACH (LpLineSample, sample, &profile->line_samples) {
        if (!sample->key.address)
            continue;
        uint32_t chain = chain_at(resolver, sample->key.function, sample->key.address);
        if (chain == LP_NONE)
            continue;
        chain = lp_without_inner_system_frames(&resolver->chains.frames, &profile->texts, chain);
        sample->key.frame = keep_chain(resolver, chain);
        sample->key.address = 0;
    }
}

static void stamp_sources(Resolver *resolver)
{
    bool *was_seen = lp_allocate(resolver->profile->texts.strings.count, sizeof *was_seen);
    LP_EACH (const LpInstruction, code, &resolver->profile->instructions) {
        const LpDebugObject *object = resolver->objects[code->key.function];
        if (object && code->place.line && !was_seen[code->place.file]) {
            was_seen[code->place.file] = true;
            lp_stamp_unseen_source(resolver->profile, code->place.file,
                                   lp_debug_source(object).path);
        }
    }
    lp_free(was_seen);
}

/* If a sum holds two builds with one path, nothing says to which build an address belongs. */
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

/* Drops the tool's warnings that the object's lines are missing, since they have been found. */
static void drop_warnings(LpProfile *profile, const LpObjectFile *object)
{
    static const char missing[] = "Lines are missing for ";
    const char *name = lp_basename(lp_profile_text(profile, object->key.path));
    LpTable kept = LP_TABLE_OF(LpWarning);
    LP_EACH (const LpWarning, warning, &profile->warnings) {
        const char *text = lp_profile_text(profile, warning->key);
        const char *rest = lp_starts_with(text, missing) ? text + lp_length(missing) : "";
        if (!(lp_starts_with(rest, name) && rest[lp_length(name)] == ':') &&
            !lp_starts_with(text, "Lines could not be looked up"))
            lp_table_add(&kept, &warning->key);
    }
    lp_table_clear(&profile->warnings);
    profile->warnings = kept;
}

static void resolve_object(Resolver *resolver, LpObjectFile *object, LpDebugObject *debug)
{
    for (uint32_t i = 0; i < resolver->profile->functions.count; i++) {
        const LpFunction *function = lp_profile_function(resolver->profile, i);
        if (function->key.object == object->key.path && function->kind == LP_PROGRAM) {
            resolver->objects[i] = debug;
            resolve_function(resolver, i);
        }
    }
    object->has_lines = lp_debug_source(debug).has_dwarf;
    if (object->has_lines)
        drop_warnings(resolver->profile, object);
}

void lp_resolve(LpProfile *profile)
{
    Resolver resolver = {profile, lp_allocate(profile->functions.count, sizeof(LpDebugObject *)),
                         lp_debug_chains_new(&profile->texts)};
    LP_EACH (LpObjectFile, object, &profile->objects) {
        LpDebugObject *debug = debug_file_for(profile, object);
        if (debug)
            resolve_object(&resolver, object, debug);
    }
    resolve_calls(&resolver);
    resolve_line_samples(&resolver);
    lp_place_positions(profile, place_at, &resolver);
    stamp_sources(&resolver);

    lp_debug_chains_free(&resolver.chains);
    lp_free(resolver.objects);
}
