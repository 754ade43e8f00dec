/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/left_out.h"

#include <fnmatch.h>

#include "command/analysis/loading_growth.h"
#include "command/command.h"
#include "common/names/forms.h"
#include "common/names/source_names.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"

static bool is_ignored(LpIgnored *ignored, const char *name, bool in_library)
{
    LpWriter bare = {0};
    lp_write_bare_name(&bare, name, 0);
    lp_write_char(&bare, '\0');
    bool found = false;
    for (uint32_t i = 0; i < ignored->globs.count; i++) {
        const char *glob = ignored->globs.items[i];
        if (!fnmatch(glob, name, 0) || !fnmatch(glob, bare.bytes, 0) || lp_equal(glob, name) ||
            (in_library && lp_is_source_name(glob, name)))
            found = ignored->has_matched[i] = true;
    }
    lp_free(bare.bytes);
    return found;
}

/* Flags each inlined frame that is ignored, or lies within one that is. */
static bool *ignored_frames(const LpProfile *profile, LpIgnored *ignored)
{
    bool *flags = lp_allocate(profile->frames.count, sizeof *flags);
    for (uint32_t i = 0; i < profile->frames.count; i++) {
        const LpSourceFrame *frame = lp_source_frame(&profile->frames, i);
        flags[i] = frame->key.outer != LP_NONE &&
                   (is_ignored(ignored, lp_profile_text(profile, frame->key.function), false) ||
                    flags[frame->key.outer]);
    }
    return flags;
}

static void take_away(uint64_t *figure, uint64_t part)
{
    *figure -= part < *figure ? part : *figure;
}

static void take_cost_away(LpCost *cost, LpCost part)
{
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        take_away(&cost->of[event], part.of[event]);
}

static void drop_context(LpProfile *profile, LpContext *context)
{
    take_cost_away(&lp_profile_function(profile, context->key.function)->self, context->self);
    if (context->key.parent != LP_NONE) {
        const LpContext *caller = lp_table_at(&profile->contexts, context->key.parent);
        LpArc wanted = {.key = {context->key.address, caller->key.function, context->key.function,
                                context->key.place}};
        uint32_t index = lp_table_find(&profile->arcs, &wanted.key);
        if (index != LP_NONE) {
            LpArc *arc = lp_table_at(&profile->arcs, index);
            take_away(&arc->calls, context->calls);
            take_cost_away(&arc->inclusive, context->self);
        }
    }
    context->calls = 0;
    context->self = (LpCost){0};
}

/* Drops all that lies under the flagged functions and frames. `frames` may be NULL. */
static void drop_contexts(LpProfile *profile, const bool *functions, const bool *frames)
{
    bool *dropped = lp_allocate(profile->contexts.count, sizeof *dropped);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        LpContext *context = lp_table_at(&profile->contexts, i);
        dropped[i] = functions[context->key.function];
        if (context->key.parent != LP_NONE) {
            const LpContext *caller = lp_table_at(&profile->contexts, context->key.parent);
            uint32_t frame = lp_frame_of_call(profile, caller->key.function, context->key.address,
                                              context->key.place);
            dropped[i] |=
                dropped[context->key.parent] || (frames && frame != LP_NONE && frames[frame]);
        }
        if (dropped[i])
            drop_context(profile, context);
    }
    LP_EACH (LpNamedSyscall, calls, &profile->named_syscalls)
        if (dropped[calls->key.context])
            calls->count = 0;
    LP_EACH (LpFinding, finding, &profile->findings)
        if (dropped[finding->key.context])
            finding->saving_ns = finding->elapsed_saving_ns = 0;
    lp_free(dropped);
}

void lp_leave_out_ignored(LpProfile *profile, LpIgnored *ignored)
{
    if (!ignored->globs.count)
        return;
    if (!ignored->has_matched)
        ignored->has_matched = lp_allocate(ignored->globs.count, sizeof(bool));
    bool *functions = lp_allocate(profile->functions.count, sizeof *functions);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        functions[i] = is_ignored(ignored, lp_function_name(profile, i),
                                  lp_profile_function(profile, i)->kind == LP_LIBRARY);
    bool *frames = ignored_frames(profile, ignored);
    drop_contexts(profile, functions, frames);

    /* A file without call paths does not say what a function's callees cost under it, so only the
       function's own figures can be left out. */
    for (uint32_t i = 0; i < profile->functions.count; i++)
        if (functions[i])
            lp_profile_function(profile, i)->self = (LpCost){0};
    LP_EACH (LpArc, arc, &profile->arcs)
        if (functions[arc->key.callee])
            *arc = (LpArc){.key = arc->key};
    LP_EACH (LpSyscalls, calls, &profile->syscalls)
        if (functions[calls->key.function])
            calls->count = 0;
    lp_free(frames);
    lp_free(functions);
}

void lp_mention_unmatched_globs(const LpIgnored *ignored)
{
    for (uint32_t i = 0; ignored->has_matched && i < ignored->globs.count; i++)
        if (!ignored->has_matched[i])
            lp_note("--ignore=%s matched no function", ignored->globs.items[i]);
}

void lp_ignored_free(LpIgnored *ignored)
{
    lp_free(ignored->globs.items);
    lp_free(ignored->has_matched);
}

static bool is_library_function(const LpProfile *profile, uint32_t function, const char *names)
{
    return lp_profile_function(profile, function)->kind == LP_LIBRARY &&
           lp_is_listed(lp_function_name(profile, function), names);
}

/* In a static program, libc's start-up code scans the environment, as the loader otherwise does. */
static bool starts_program(const LpProfile *profile, uint32_t function)
{
    return is_library_function(profile, function, "__libc_start_main ");
}

static bool searches_environment(const LpProfile *profile, uint32_t function)
{
    return is_library_function(profile, function, "getenv secure_getenv ");
}

static double cost_of_a_search(const LpProfile *profile)
{
    LpCost sum = {0};
    for (uint32_t i = 0; i < profile->functions.count; i++)
        if (searches_environment(profile, i))
            lp_cost_add(&sum, lp_profile_function(profile, i)->self);
    uint64_t calls = sum.of[LP_LIBRARY_CALLS];
    return calls ? (double)lp_profile_metric(profile, sum) / (double)calls : 0;
}

/* Factors for the two costs that depend on the environment: the loader's work, and getenv's
   searches. */
typedef struct {
    double of_loading, of_search;
} Scale;

static uint64_t scaled(uint64_t cost, double factor)
{
    return (uint64_t)(2 * (double)cost * factor + 1) / 2;
}

static void rescale(const LpProfile *profile, uint32_t function, LpCost *self, Scale scale)
{
    uint64_t *cost = &self->of[lp_metrics[profile->metric].event];
    if (starts_program(profile, function))
        *cost = 0;
    else if (lp_is_loading(profile, function))
        *cost = scaled(*cost, scale.of_loading);
    else if (searches_environment(profile, function))
        *cost = scaled(*cost, scale.of_search);
}

static void rescale_profile(LpProfile *profile, Scale scale)
{
    for (uint32_t i = 0; i < profile->functions.count; i++)
        rescale(profile, i, &lp_profile_function(profile, i)->self, scale);
    LP_EACH (LpContext, context, &profile->contexts)
        rescale(profile, context->key.function, &context->self, scale);
}

bool lp_is_system_shell(const char *path)
{
    return lp_is_listed(path,
                        "/bin/sh /bin/dash /bin/bash /usr/bin/sh /usr/bin/dash /usr/bin/bash ");
}

/* A shell's cost depends on the environment, since it copies every variable as it starts, and
   searches PATH. */
static void drop_shells(LpProfile *profile)
{
    bool *functions = lp_allocate(profile->functions.count, sizeof *functions);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        functions[i] = lp_is_system_shell(
            lp_profile_text(profile, lp_profile_function(profile, i)->key.object));
    drop_contexts(profile, functions, NULL);
    lp_free(functions);
}

void lp_leave_out_environment(LpProfile *old, LpProfile *new, const uint32_t runs[LP_SIDES])
{
    drop_shells(old);
    drop_shells(new);
    double before = cost_of_a_search(old), now = cost_of_a_search(new);
    double loading[LP_SIDES];
    lp_shares_of_loading((const LpProfile *[]){old, new}, runs, loading);
    rescale_profile(old, (Scale){loading[LP_OLD], 1});
    rescale_profile(new, (Scale){loading[LP_NEW], before > 0 && now > 0 ? before / now : 1});
}
