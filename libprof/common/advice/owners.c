/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/owners.h"

#include "common/names/special_members.h"
#include "common/names/system_code.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"
#include "common/profile/libraries.h"
#include "common/profile/own_line.h"

/* Each of these starts a path. They include such folders as /usr/lib64. */
static const char package_folders[] = "/lib* /usr/lib* /nix/store/* /gnu/store/* /snap/* ";

/* Users install their own libraries here too, and those tend to have debug information. */
static const char local_folders[] = "/usr/local/lib* /opt/* ";

static bool is_shared_object(const char *path)
{
    const char *name = lp_basename(path);
    return lp_ends_with(name, ".so") || lp_contains(name, ".so.");
}

bool lp_is_packaged_library(const char *path)
{
    return is_shared_object(path) &&
           (lp_is_listed(path, package_folders) || lp_is_system_code(NULL, NULL, path));
}

static bool has_lines(const LpProfile *profile, LpText object)
{
    LP_EACH (const LpObjectFile, file, &profile->objects)
        if (file->key.path == object && file->has_lines)
            return true;
    return false;
}

static LpOwner owner_of_object(const LpProfile *profile, LpText object)
{
    const char *path = lp_profile_text(profile, object);
    if (lp_system_kind_of(path, NULL) != LP_PROGRAM)
        return LP_OWNER_LIBC;
    if (!is_shared_object(path))
        return LP_OWNER_USER;
    bool may_be_installed =
        lp_is_listed(path, local_folders) || lp_contains(path, "/site-packages/");
    bool is_installed =
        lp_is_packaged_library(path) || (may_be_installed && !has_lines(profile, object));
    return is_installed ? LP_OWNER_LIBRARY : LP_OWNER_USER;
}

bool lp_is_in_other_library(const LpProfile *profile, uint32_t function)
{
    LpText object = lp_profile_function(profile, function)->key.object;
    return owner_of_object(profile, object) == LP_OWNER_LIBRARY;
}

static bool is_in_downloaded_crate(const char *file)
{
    return lp_contains(file, "/.cargo/registry/") || lp_contains(file, "/.cargo/git/");
}

/* With `cargo install`, the program's own crate is a downloaded one too. */
static bool is_program_downloaded(const LpProfile *profile)
{
    LP_EACH (const LpFunction, function, &profile->functions)
        if (lp_ends_with(lp_profile_text(profile, function->key.name), "::main") &&
            is_in_downloaded_crate(lp_profile_text(profile, function->key.file)))
            return true;
    return false;
}

/* A function, whether it is real or inlined. */
typedef struct {
    struct {
        LpText name, file;
    } key;
} Definition;

typedef struct {
    LpText key; /* the object's path */
    LpOwner owner;
    bool has_lines;
} Object;

typedef struct {
    const LpProfile *profile;
    LpTable objects;
    LpTable with_several_lines; /* of Definition */
    bool is_program_downloaded;
} Judge;

static const Object *object_of(Judge *judge, const LpFunction *function)
{
    uint32_t known = judge->objects.count;
    Object *object = lp_table_get(&judge->objects, &function->key.object);
    if (judge->objects.count > known) {
        object->owner = owner_of_object(judge->profile, object->key);
        object->has_lines = has_lines(judge->profile, object->key);
    }
    return object;
}

static void note_line(Judge *judge, LpText name, LpPlace definition, LpPlace place)
{
    if (place.line && place.file == definition.file && place.line != definition.line)
        lp_table_add(&judge->with_several_lines, &(Definition){{name, definition.file}});
}

static void find_functions_with_several_lines(Judge *judge)
{
    const LpProfile *profile = judge->profile;
    LP_EACH (const LpSourceFrame, frame, &profile->frames)
        note_line(judge, frame->key.function, frame->key.definition, frame->key.place);
    LP_EACH (const LpContext, call, &profile->contexts) {
        if (call->key.parent == LP_NONE)
            continue;
        const LpContext *parent = lp_table_at(&profile->contexts, call->key.parent);
        uint32_t caller = parent->key.function;
        if (lp_frame_of_call(profile, caller, call->key.address, call->key.place) == LP_NONE)
            note_line(judge, lp_profile_function(profile, caller)->key.name,
                      lp_function_start(profile, caller), call->key.place);
    }
}

/* All the code of an implicit C++ member stands on one line, that of its class. A member that the
   user wrote on one line looks the same, and little is lost by passing over that one too. A derived
   clone has the lines of its fields, so nothing tells it from one that was written by hand. */
static bool is_made_by_compiler(const Judge *judge, Definition definition)
{
    const char *name = lp_profile_text(judge->profile, definition.key.name);
    if (lp_is_rust_clone(name))
        return true;
    return definition.key.file != LP_UNKNOWN && lp_is_special_member(name) &&
           lp_table_find(&judge->with_several_lines, &definition) == LP_NONE;
}

static LpOwner owner_outside_runtime(const Judge *judge, Definition definition)
{
    if (!judge->is_program_downloaded &&
        is_in_downloaded_crate(lp_profile_text(judge->profile, definition.key.file)))
        return LP_OWNER_LIBRARY;
    return is_made_by_compiler(judge, definition) ? LP_OWNER_COMPILER : LP_OWNER_USER;
}

static LpOwner owner_of_function(Judge *judge, uint32_t index)
{
    const LpFunction *function = lp_profile_function(judge->profile, index);
    if (function->is_region)
        return LP_OWNER_USER;
    LpOwner owner = object_of(judge, function)->owner;
    if (owner != LP_OWNER_USER)
        return owner;

    /* This is a static C library, or a library that the user chose with --library. */
    if (function->kind != LP_PROGRAM)
        return is_shared_object(lp_profile_text(judge->profile, function->key.object))
                   ? LP_OWNER_LIBRARY
                   : LP_OWNER_LIBC;
    if (lp_is_system_function(judge->profile, index) ||
        lp_equal(lp_function_name(judge->profile, index), "_start"))
        return LP_OWNER_RUNTIME;
    return owner_outside_runtime(judge, (Definition){{function->key.name, function->key.file}});
}

static LpOwner owner_of_inlined_frame(const Judge *judge, const LpSourceFrame *frame)
{
    Definition definition = {{frame->key.function, frame->key.definition.file}};
    if (lp_is_system_code(lp_profile_text(judge->profile, definition.key.name),
                          lp_profile_text(judge->profile, definition.key.file), NULL))
        return LP_OWNER_RUNTIME;
    return owner_outside_runtime(judge, definition);
}

/* The inner functions of a static libstdc++ or libgcc have neither lines nor telling names. */
static LpOwner owner_of_context(Judge *judge, const LpOwners *owners, const LpContext *context)
{
    if (context->key.parent == LP_NONE)
        return LP_OWNER_NOBODY;
    const LpFunction *function = lp_profile_function(judge->profile, context->key.function);
    LpOwner owner = owners->functions[context->key.function];
    bool is_helper_of_runtime = owner == LP_OWNER_USER && function->key.file == LP_UNKNOWN &&
                                owners->contexts[context->key.parent] == LP_OWNER_RUNTIME &&
                                object_of(judge, function)->has_lines;
    return is_helper_of_runtime ? LP_OWNER_RUNTIME : owner;
}

/* rustc writes a `main` without lines, which starts the runtime, which calls the user's own. */
static void disown_rust_start(LpOwners *owners, const LpProfile *profile)
{
    LP_EACH (const LpContext, call, &profile->contexts) {
        if (call->key.parent == LP_NONE ||
            !lp_starts_with(lp_function_name(profile, call->key.function), "std::rt::lang_start"))
            continue;
        const LpContext *caller = lp_table_at(&profile->contexts, call->key.parent);
        if (lp_equal(lp_function_name(profile, caller->key.function), "main"))
            owners->functions[caller->key.function] = LP_OWNER_RUNTIME;
    }
}

LpOwners lp_find_owners(const LpProfile *profile)
{
    Judge judge = {profile, LP_TABLE_OF(Object), LP_TABLE_OF(Definition),
                   is_program_downloaded(profile)};
    find_functions_with_several_lines(&judge);
    LpOwners owners = {.functions = lp_allocate(profile->functions.count, sizeof(LpOwner)),
                       .contexts = lp_allocate(profile->contexts.count, sizeof(LpOwner)),
                       .frames = lp_allocate(profile->frames.count, sizeof(LpOwner))};
    for (uint32_t i = 0; i < profile->functions.count; i++)
        owners.functions[i] = owner_of_function(&judge, i);
    disown_rust_start(&owners, profile);
    for (uint32_t i = 0; i < profile->frames.count; i++)
        owners.frames[i] = owner_of_inlined_frame(&judge, lp_source_frame(&profile->frames, i));
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        owners.contexts[i] = owner_of_context(&judge, &owners, context);
        if (context->key.parent == LP_NONE)
            owners.functions[context->key.function] = LP_OWNER_NOBODY;
    }
    lp_table_clear(&judge.objects);
    lp_table_clear(&judge.with_several_lines);
    return owners;
}

void lp_owners_free(LpOwners *owners)
{
    lp_free(owners->functions);
    lp_free(owners->contexts);
    lp_free(owners->frames);
}

LpOwner lp_owner_of_frame(const LpOwners *owners, const LpProfile *profile, uint32_t context,
                          uint32_t frame)
{
    const LpContext *holder = lp_table_at(&profile->contexts, context);
    LpOwner owner = owners->contexts[context];
    bool is_real_function = lp_source_frame(&profile->frames, frame)->key.outer == LP_NONE;
    if (is_real_function || owner == LP_OWNER_LIBC ||
        (owner == LP_OWNER_LIBRARY && lp_is_in_other_library(profile, holder->key.function)))
        return owner;
    return owners->frames[frame];
}
