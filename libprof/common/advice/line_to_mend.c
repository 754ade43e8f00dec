/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/line_to_mend.h"

#include "common/advice/profiled_functions.h"
#include "common/names/forms.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"

/* Limits on a function's own instructions in each call. A bare wrapper only passes its arguments on
   and checks the result. A small function may also fill in what it has allocated. */
enum { BARE_WRAPPER_INSTRUCTIONS = 10, CALLBACK_INSTRUCTIONS = 30, SMALL_INSTRUCTIONS = 100 };

/* A wrapper of the allocator may also count the bytes, or check the alignment. */
enum { ALLOCATOR_WRAPPER_INSTRUCTIONS = 20 };

/* An inlined wrapper allocates within so many lines of its start. */
enum { LINES_OF_INLINED_WRAPPER = 5 };

/* What a context does, together with all that it calls. */
typedef struct LpSubtree {
    uint64_t own_instructions; /* in the user's functions */
    bool releases;             /* it frees, resizes or closes something */
    uint32_t call_sites;       /* the context's own children, apart from lazy binding */
} Subtree;

typedef struct {
    LpText key;
} Name;

/* A walk outwards from a wasteful call, one line of the user's code at a time. */
typedef struct {
    const LpLineChooser *chooser;
    const LpFindingKind *kind; /* NULL if the walk places a cost and no finding */
    uint32_t wasteful_call;    /* a context */
    LpUserLine line;
    uint32_t entry;
} Walk;

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

static uint32_t frame_around(const LpProfile *profile, const LpContext *call)
{
    uint32_t caller = context_at(profile, call->key.parent)->key.function;
    return lp_frame_of_call(profile, caller, call->key.address, call->key.place);
}

static bool *find_releasing_functions(const LpProfile *profile)
{
    bool *releases = lp_allocate(profile->functions.count, sizeof *releases);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        releases[i] = lp_function_takes(profile, i, LP_ARG_RELEASED_HANDLE) ||
                      lp_function_takes(profile, i, LP_ARG_RESIZED_BLOCK);
    return releases;
}

static void note_inlined_functions_that_release(LpLineChooser *chooser, uint32_t context)
{
    const LpProfile *profile = chooser->profile;
    for (uint32_t index = frame_around(profile, context_at(profile, context)); index != LP_NONE;) {
        const LpSourceFrame *frame = lp_source_frame(&profile->frames, index);
        index = frame->key.outer;
        if (index != LP_NONE)
            lp_table_add(&chooser->releasing_inlined, &frame->key.function);
    }
}

LpLineChooser lp_new_line_chooser(const LpProfile *profile, const LpEntries *entries)
{
    Subtree *subtrees = lp_allocate(profile->contexts.count, sizeof *subtrees);
    LpLineChooser chooser = {profile, entries, subtrees, LP_TABLE_OF(Name)};
    bool *releases = find_releasing_functions(profile);

    /* Parents come before their children, so a context is complete when this loop reaches it. */
    for (uint32_t i = profile->contexts.count; i--;) {
        const LpContext *context = context_at(profile, i);
        if (context->key.parent == LP_NONE)
            continue;
        if (entries->owners.contexts[i] == LP_OWNER_USER)
            subtrees[i].own_instructions += context->self.of[LP_INSTRUCTIONS];
        subtrees[i].releases |= releases[context->key.function];
        if (subtrees[i].releases)
            note_inlined_functions_that_release(&chooser, i);
        subtrees[context->key.parent].own_instructions += subtrees[i].own_instructions;
        subtrees[context->key.parent].releases |= subtrees[i].releases;
        if (lp_profile_function(profile, context->key.function)->kind != LP_LOADER)
            subtrees[context->key.parent].call_sites++;
    }
    lp_free(releases);
    return chooser;
}

void lp_line_chooser_free(LpLineChooser *chooser)
{
    lp_free(chooser->subtrees);
    lp_table_clear(&chooser->releasing_inlined);
}

bool lp_releases_within(const LpLineChooser *chooser, uint32_t context)
{
    return chooser->subtrees[context].releases;
}

/* The call that the walk's line makes on the way to the waste. */
static uint32_t call_from_line(const Walk *walk)
{
    uint32_t call = walk->wasteful_call;
    while (context_at(walk->chooser->profile, call)->key.parent != walk->line.context)
        call = context_at(walk->chooser->profile, call)->key.parent;
    return call;
}

/* Whether the real function that holds the line spends at most so many instructions in a call. That
   leaves out the call towards the waste, so that each layer of wrappers is judged by itself. */
static bool spends_at_most(const Walk *walk, uint64_t instructions)
{
    const LpProfile *profile = walk->chooser->profile;
    const Subtree *subtrees = walk->chooser->subtrees;
    uint64_t spent = subtrees[walk->line.context].own_instructions -
                     subtrees[call_from_line(walk)].own_instructions;
    uint64_t calls = context_at(profile, walk->line.context)->calls;
    return calls && spent <= instructions * calls;
}

/* By their instructions, xrealloc and a function that appends to an array may look the same, and
   the second is where the remedy goes. Only there, and for inlined code, does a name decide. */
static bool is_named_like_allocator(const Walk *walk)
{
    char *name = lp_bare_name(lp_profile_text(walk->chooser->profile, walk->line.function));
    bool result = lp_ends_with(name, "alloc") || lp_ends_with(name, "Alloc") ||
                  lp_ends_with(name, "allocarray") || lp_ends_with(name, "dup");
    lp_free(name);
    return result;
}

/* A closure is written where it is used, so a remedy can go into it. */
static bool is_in_closure(const Walk *walk)
{
    const char *name = lp_profile_text(walk->chooser->profile, walk->line.function);
    return lp_contains(name, "{closure") || lp_contains(name, "{lambda") ||
           lp_contains(name, "operator()");
}

static bool calls_allocator_itself(const Walk *walk)
{
    const LpEntry *entry = lp_table_at(&walk->chooser->entries->table, walk->entry);
    const char *callee = lp_profile_text(walk->chooser->profile, entry->key.callee);
    return entry->owner == LP_OWNER_LIBC || lp_starts_with(callee, "operator new");
}

/* Nothing counts the instructions or the calls of an inlined function, so its lines stand in. */
static bool is_in_inlined_wrapper(const Walk *walk)
{
    const LpProfile *profile = walk->chooser->profile;
    const LpUserLine *line = &walk->line;
    if (is_named_like_allocator(walk))
        return true;
    uint32_t start = lp_source_frame(&profile->frames, line->frame)->key.definition.line;
    return walk->kind->is_mended_where_block_is_used && calls_allocator_itself(walk) &&
           line->place.line - start <= LINES_OF_INLINED_WRAPPER &&
           lp_table_find(&walk->chooser->releasing_inlined, &line->function) == LP_NONE;
}

static bool is_in_real_wrapper(const Walk *walk)
{
    const LpProfile *profile = walk->chooser->profile;
    const LpContext *wasteful = context_at(profile, walk->wasteful_call);
    if (!spends_at_most(walk, SMALL_INSTRUCTIONS))
        return false;
    if (is_named_like_allocator(walk))
        return true;
    if (context_at(profile, call_from_line(walk))->calls >
        context_at(profile, walk->line.context)->calls)
        return false;

    /* A small function that allocates and frees nothing hands its block on. */
    if (walk->kind->is_mended_where_block_is_used &&
        !walk->chooser->subtrees[walk->line.context].releases)
        return true;
    return lp_function_takes(profile, wasteful->key.function, LP_ARG_RESIZED_BLOCK) &&
           spends_at_most(walk, BARE_WRAPPER_INSTRUCTIONS);
}

static bool is_named_like_sleep(const Walk *walk)
{
    char *name = lp_bare_name(lp_profile_text(walk->chooser->profile, walk->line.function));
    bool result = lp_contains(name, "sleep") || lp_contains(name, "Sleep") ||
                  lp_contains(name, "delay") || lp_contains(name, "Delay");
    lp_free(name);
    return result;
}

static bool has_other_calling_lines(const Walk *walk)
{
    const LpProfile *profile = walk->chooser->profile;
    LP_EACH (const LpContext, call, &profile->contexts) {
        uint32_t index =
            call->key.parent == walk->line.context ? frame_around(profile, call) : LP_NONE;
        while (index != LP_NONE) {
            const LpSourceFrame *frame = lp_source_frame(&profile->frames, index);
            if (frame->key.function == walk->line.function &&
                frame->key.place.line != walk->line.place.line)
                return true;
            index = frame->key.outer;
        }
    }
    return false;
}

/* A function that does nothing but make the call, such as send_all, has no part in a wait's cause.
   In inlined code, a loop around a sleep looks the same, so there the name decides. */
static bool is_in_wrapper_of_wait(const Walk *walk)
{
    const LpProfile *profile = walk->chooser->profile;
    if (walk->line.frame != LP_NONE)
        return walk->kind->is_mended_in_its_loop ? is_named_like_sleep(walk)
                                                 : !has_other_calling_lines(walk);
    return walk->chooser->subtrees[walk->line.context].call_sites == 1 &&
           spends_at_most(walk, SMALL_INSTRUCTIONS) &&
           context_at(profile, call_from_line(walk))->calls ==
               context_at(profile, walk->line.context)->calls;
}

/* The line calls a function such as vfprintf itself, or lies in one such as xasprintf. */
static bool passes_format_on(const Walk *walk)
{
    const LpProfile *profile = walk->chooser->profile;
    const char *callee =
        lp_function_name(profile, context_at(profile, call_from_line(walk))->key.function);
    const LpEntry *entry = lp_table_at(&walk->chooser->entries->table, walk->entry);
    bool takes_list = call_from_line(walk) == walk->wasteful_call &&
                      walk->line.frame == entry->key.line.frame && entry->owner == LP_OWNER_LIBC &&
                      lp_is_listed(callee, "v* __v* __isoc99_v* __isoc23_v* ") &&
                      !lp_is_listed(callee, "vfork __vfork valloc versionsort* vmsplice ");
    return takes_list || lp_contains(lp_profile_text(profile, walk->line.function), "printf");
}

static bool is_in_wrapper(const Walk *walk)
{
    if (walk->kind->is_mended_in_format)
        return passes_format_on(walk);
    if (walk->kind->saves_elapsed_time)
        return !is_in_closure(walk) && is_in_wrapper_of_wait(walk);
    bool is_inlined = walk->line.frame != LP_NONE;
    return !is_in_closure(walk) &&
           (is_inlined ? is_in_inlined_wrapper(walk) : is_in_real_wrapper(walk));
}

/* Moves to the user's line that calls the line's function. Returns false if there is none. */
static bool step_outwards(Walk *walk)
{
    const LpProfile *profile = walk->chooser->profile;
    const LpEntries *entries = walk->chooser->entries;
    const LpUserLine from = walk->line;
    uint32_t context = from.context, frame, inlined;
    LpPlace place = from.place;
    if (from.frame != LP_NONE) {
        frame = lp_source_frame(&profile->frames, from.frame)->key.outer;
    } else {
        const LpContext *call = context_at(profile, context);
        context = call->key.parent;
        frame = frame_around(profile, call);
        place = call->key.place;
    }
    LpUserLine outer;
    if (lp_find_user_line(&entries->owners, profile, context, frame, place, &outer, &inlined)) {
        walk->line = outer;
        return true;
    }

    /* Foreign code calls the wrapper, as zlib calls the allocator that it is given. A library's
       other callbacks are the user's own business. */
    const LpEntry *entry = lp_entry_of_context(entries, context);
    if (!entry || entry->owner == LP_OWNER_LIBC ||
        (entry->owner == LP_OWNER_LIBRARY && !spends_at_most(walk, CALLBACK_INSTRUCTIONS)))
        return false;
    walk->line = entry->key.line;
    walk->entry = entries->of_context[context];
    return true;
}

static bool enters_allocator(const LpProfile *profile, const LpEntry *entry)
{
    const char *callee = lp_profile_text(profile, entry->key.callee);
    return lp_starts_with(callee, "operator new") || lp_starts_with(callee, "operator delete") ||
           lp_is_listed(callee, "malloc calloc realloc reallocarray free aligned_alloc memalign "
                                "posix_memalign strdup strndup ");
}

static bool only_passes_allocation_on(const Walk *walk)
{
    const LpProfile *profile = walk->chooser->profile;
    if (walk->line.frame != LP_NONE)
        return is_named_like_allocator(walk);
    if (is_named_like_allocator(walk))
        return spends_at_most(walk, SMALL_INSTRUCTIONS);
    return walk->chooser->subtrees[walk->line.context].call_sites == 1 &&
           spends_at_most(walk, ALLOCATOR_WRAPPER_INSTRUCTIONS) &&
           context_at(profile, call_from_line(walk))->calls <=
               context_at(profile, walk->line.context)->calls;
}

LpPayingLine lp_line_that_pays(const LpLineChooser *chooser, uint32_t entry)
{
    const LpEntry *inner = lp_table_at(&chooser->entries->table, entry);
    bool allocates = enters_allocator(chooser->profile, inner);
    Walk walk = {chooser, NULL, inner->context, inner->key.line, entry};
    while ((allocates ? only_passes_allocation_on(&walk) : passes_format_on(&walk)) &&
           !is_in_closure(&walk) && step_outwards(&walk))
        continue;
    const LpEntry *outer = lp_table_at(&chooser->entries->table, walk.entry);
    return (LpPayingLine){walk.line, outer->key.callee};
}

/* The name of the function that holds a line. It may be one that is inlined around the call. */
static LpText name_of_holder(const LpProfile *profile, LpOwnLine line)
{
    if (line.function == LP_NONE)
        return LP_UNKNOWN;
    uint32_t index =
        line.makes_no_call ? LP_NONE : frame_around(profile, context_at(profile, line.context));
    while (index != LP_NONE) {
        const LpSourceFrame *frame = lp_source_frame(&profile->frames, index);
        index = frame->key.outer;
        if (index != LP_NONE && frame->key.place.file == line.place.file &&
            frame->key.place.line == line.place.line)
            return frame->key.function;
    }
    return lp_profile_function(profile, line.function)->key.name;
}

static LpLineToMend on_line(const LpProfile *profile, LpOwnLine line, uint32_t entry)
{
    return (LpLineToMend){line, name_of_holder(profile, line), entry};
}

LpLineToMend lp_line_to_mend(const LpLineChooser *chooser, const LpFindingKind *kind,
                             const LpProfileFinding *finding)
{
    const LpProfile *profile = chooser->profile;
    uint32_t context = finding->record.key.context;
    if (finding->operation)
        return on_line(profile, finding->line_of_operation, chooser->entries->of_context[context]);
    if (finding->place_within.line) {
        LpOwnLine line = {context_at(profile, context)->key.function, finding->place_within,
                          context, .makes_no_call = true};
        return on_line(profile, line, LP_NONE);
    }
    const LpEntry *entry = lp_entry_of_context(chooser->entries, context);
    if (!entry)
        return on_line(profile, lp_own_line(profile, context), LP_NONE);

    Walk walk = {chooser, kind, context, entry->key.line, chooser->entries->of_context[context]};
    while (is_in_wrapper(&walk) && step_outwards(&walk))
        continue;
    LpOwnLine line = {context_at(profile, walk.line.context)->key.function, walk.line.place,
                      .context = call_from_line(&walk)};
    return (LpLineToMend){line, walk.line.function, walk.entry};
}

LpOwnLine lp_shown_line(const LpProfile *shown, LpLineToMend place, uint32_t context)
{
    LpProfile recorded = lp_as_recorded(shown);
    LpOwnLine line = place.line;
    if (line.function == LP_NONE || line.makes_no_call) {
        line.context = lp_shown_context(shown, line.context);
        return line;
    }

    /* Among the inlined functions between the line's real function and its callee, find the one
       that holds the line. */
    uint32_t holder = lp_shown_context(shown, context_at(&recorded, line.context)->key.parent);
    for (uint32_t call = lp_shown_context(shown, line.context); call != holder;) {
        uint32_t parent = context_at(shown, call)->key.parent;
        uint32_t caller = context_at(shown, parent)->key.function;
        if (parent == holder || lp_profile_function(shown, caller)->key.name == place.function_name)
            return (LpOwnLine){caller, line.place, .context = call};
        call = parent;
    }
    return lp_own_line(shown, lp_shown_context(shown, context)); /* the call was folded away */
}
