/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/inlining.h"

#include "command/analysis/call_tree.h"
#include "command/analysis/inlined_frames.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"
#include "common/profile/own_line.h"
#include "common/profile/records.h"

/* The position of a walk down a call path, in terms of the expanded profile. */
typedef struct {
    uint32_t function, route;
    uint32_t context; /* LP_NONE on a walk that makes no contexts */
    LpPlace site;     /* If `has_site` is set, every call made from here is shown at this place. */
    bool has_site;
    bool is_under_user; /* This function, or one of its callers, is the user's code. */
} Cursor;

/* The calls from one chain of frames in system code to one function. An arc does not say which of
   the user's lines led to those calls, but the contexts do. So each context claims its part of the
   arc's figures, and this record holds the rest. */
typedef struct {
    struct {
        uint32_t caller, frame, callee;
    } key;
    uint64_t calls;
    LpCost inclusive;
} Unclaimed;

typedef struct {
    uint32_t key; /* an inlined function's context in the expanded profile */
    uint32_t arc; /* the arc that leads to that context */
} InlinedContext;

/* The cursor at which the paths reach a real function. It is of use only if it is the same on every
   path, that is, if `varies` is false. */
typedef struct {
    Cursor cursor;
    bool is_met, varies;
} Usual;

typedef struct {
    LpProfile *profile;
    const bool *kept;
    bool *is_wrapper; /* by frame; NULL if nothing folds */
    bool *is_system;  /* by function; all false if nothing folds */
    Usual *usual;     /* by function */
    LpChain chain;
    LpTable old_contexts, old_arcs, old_waits, unclaimed, inlined_contexts, routes;
} Presenter;

static bool *find_system_code(const LpProfile *profile, bool folds)
{
    bool *is_system = lp_allocate(profile->functions.count, sizeof *is_system);
    for (uint32_t i = 0; folds && i < profile->functions.count; i++)
        is_system[i] = lp_is_system_function(profile, i);
    return is_system;
}

static bool is_inlined(const Presenter *presenter, uint32_t function)
{
    return lp_profile_function(presenter->profile, function)->is_inlined;
}

static bool is_users(const Presenter *presenter, uint32_t function)
{
    return !presenter->is_system[function] &&
           lp_profile_function(presenter->profile, function)->kind == LP_PROGRAM;
}

static Cursor start_at(const Presenter *presenter, uint32_t function)
{
    return (Cursor){function, .context = LP_NONE, .is_under_user = is_users(presenter, function)};
}

/* A call from system code to system code is folded away. If none of the user's functions is on the
   path, real functions are kept, since the path would otherwise show nothing. */
static bool is_folded(const Presenter *presenter, const Cursor *from, uint32_t callee)
{
    return presenter->is_system[from->function] && presenter->is_system[callee] &&
           !(presenter->kept && presenter->kept[callee]) &&
           (from->is_under_user || is_inlined(presenter, callee));
}

static LpPlace site_of(const Cursor *from, LpPlace place)
{
    return from->has_site ? from->site : place;
}

static uint32_t arc_from(Presenter *presenter, const Cursor *from, LpPlace place, uint32_t callee)
{
    LpArc wanted = {.key = {from->route, from->function, callee, site_of(from, place)}};
    return lp_table_add(&presenter->profile->arcs, &wanted.key);
}

/* Follows one call, real or inlined. */
static Cursor step(Presenter *presenter, Cursor from, LpPlace place, uint32_t callee)
{
    place = site_of(&from, place);
    if (is_folded(presenter, &from, callee)) {
        from.site = place;
        from.has_site = true;
        return from;
    }
    Cursor to = start_at(presenter, callee);
    to.is_under_user |= from.is_under_user;
    bool from_system = presenter->is_system[from.function];
    to.has_site = presenter->is_system[callee] && from.is_under_user &&
                  (from_system || is_users(presenter, from.function));
    to.site = to.has_site ? place : (LpPlace){0};
    if (to.has_site || is_inlined(presenter, callee))
        to.route =
            1 + lp_table_add(&presenter->routes, &(LpRoute){{from.function, place, from.route}});
    if (from.context != LP_NONE) {
        LpContext wanted = {.key = {from.context, callee}};
        if (!from_system || !from.is_under_user)
            wanted.key.place = place;
        to.context = lp_table_add(&presenter->profile->contexts, &wanted.key);
    }
    return to;
}

/* A call as it was recorded, before inlined frames are expanded. */
typedef struct {
    uint32_t caller, frame, callee;
    LpPlace place;
} Call;

static Call call_of(const Presenter *presenter, uint32_t caller, uint32_t callee, uint64_t address,
                    LpPlace place)
{
    uint32_t frame = lp_frame_of_call(presenter->profile, caller, address, place);
    if (frame != LP_NONE && presenter->is_wrapper && presenter->is_wrapper[frame])
        frame = lp_source_frame(&presenter->profile->frames, frame)->key.outer;
    if (frame != LP_NONE)
        place = lp_source_frame(&presenter->profile->frames, frame)->key.place;
    return (Call){caller, frame, callee, place};
}

/* Follows the inlined calls that lie between a real function and a call that it makes. */
static Cursor enter_inlined(Presenter *presenter, Cursor at, const Call *call, bool adds_arcs)
{
    lp_find_chain(&presenter->chain, presenter->profile, call->caller, call->frame);
    for (uint32_t i = presenter->chain.count; i--;) {
        LpInlinedCall inlined = presenter->chain.calls[i];
        Cursor from = at;
        at = step(presenter, from, inlined.place, inlined.callee);
        if (!adds_arcs || is_folded(presenter, &from, inlined.callee))
            continue;
        uint32_t arc = arc_from(presenter, &from, inlined.place, inlined.callee);
        if (at.context != LP_NONE)
            ((InlinedContext *)lp_table_get(&presenter->inlined_contexts, &at.context))->arc = arc;
    }
    return at;
}

static void add_arc(Presenter *presenter, const Cursor *from, const Call *call, uint64_t calls,
                    LpCost inclusive)
{
    if (is_folded(presenter, from, call->callee))
        return;
    uint32_t index = arc_from(presenter, from, call->place, call->callee);
    LpArc *arc = lp_table_at(&presenter->profile->arcs, index);
    arc->calls += calls;
    lp_cost_add(&arc->inclusive, inclusive);
}

static Unclaimed *unclaimed_of(Presenter *presenter, const Call *call)
{
    Unclaimed wanted = {.key = {call->caller, call->frame, call->callee}};
    return lp_table_get(&presenter->unclaimed, &wanted.key);
}

static uint64_t take(uint64_t *from, uint64_t wanted)
{
    uint64_t taken = wanted < *from ? wanted : *from;
    *from -= taken;
    return taken;
}

static LpCost take_cost(LpCost *from, LpCost wanted)
{
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        wanted.of[event] = take(&from->of[event], wanted.of[event]);
    return wanted;
}

/* Takes a context's figures out of the call's unclaimed ones, and lowers them if less than that is
   left. Returns whether anything was taken. */
static bool claim(Presenter *presenter, const Call *call, uint64_t *calls, LpCost *inclusive)
{
    Unclaimed *left = unclaimed_of(presenter, call);
    *calls = take(&left->calls, *calls);
    *inclusive = take_cost(&left->inclusive, *inclusive);
    return *calls || !lp_cost_is_zero(*inclusive);
}

static Call call_of_arc(const Presenter *presenter, const LpArc *arc)
{
    return call_of(presenter, arc->key.caller, arc->key.callee, arc->key.address, arc->key.place);
}

static void gather_unclaimed(Presenter *presenter)
{
    LP_EACH (const LpArc, arc, &presenter->old_arcs) {
        if (!presenter->is_system[arc->key.caller])
            continue;
        Call call = call_of_arc(presenter, arc);
        Unclaimed *unclaimed = unclaimed_of(presenter, &call);
        unclaimed->calls += arc->calls;
        lp_cost_add(&unclaimed->inclusive, arc->inclusive);
    }
}

static LpCost *inclusive_costs(const LpTable *contexts)
{
    LpCost *inclusive = lp_allocate(contexts->count, sizeof *inclusive);
    for (uint32_t i = contexts->count; i--;) {
        const LpContext *context = lp_table_at(contexts, i);
        lp_cost_add(&inclusive[i], context->self);
        if (context->key.parent != LP_NONE)
            lp_cost_add(&inclusive[context->key.parent], inclusive[i]);
    }
    return inclusive;
}

static void note_usual(Usual *usual, Cursor cursor)
{
    usual->varies |= usual->is_met && (usual->cursor.function != cursor.function ||
                                       usual->cursor.route != cursor.route ||
                                       usual->cursor.is_under_user != cursor.is_under_user);
    usual->is_met = true;
    usual->cursor = cursor;
    usual->cursor.context = LP_NONE;
}

static void add_own_figures(Presenter *presenter, const LpContext *old, const Cursor *at)
{
    LpProfile *profile = presenter->profile;
    LpContext *context = lp_table_at(&profile->contexts, at->context);
    lp_cost_add(&context->self, old->self);
    if (at->function == old->key.function) {
        context->calls += old->calls;
        return;
    }
    LpCost moved = take_cost(&lp_profile_function(profile, old->key.function)->self, old->self);
    lp_cost_add(&lp_profile_function(profile, at->function)->self, moved);
}

/* Makes each record cite the expanded context in place of the recorded one. Records that then share
   a key are merged. */
static void move_to_expanded_contexts(LpProfile *profile, LpRecordKind kind, const Cursor *cursors)
{
    LpTable *table = lp_record_table(profile, kind), old = *table;
    *table = (LpTable){.record_size = old.record_size, .key_size = old.key_size, .tag = old.tag};
    void *record = lp_allocate(1, old.record_size); /* a copy, since the old table may be kept */
    for (uint32_t i = 0; i < old.count; i++) {
        __builtin_memcpy(record, lp_table_at(&old, i), old.record_size);
        LP_EACH_MEMBER (column, kind, LP_COLUMN_CONTEXT)
            lp_column_set(record, column, cursors[lp_column_get(record, column)].context);
        void *sum = lp_table_get(table, record);
        for (const LpColumn *column = lp_record_layouts[kind].columns; column->type; column++)
            lp_merge_member(sum, record, column);
    }
    lp_free(record);
    if (kind == LP_RECORD_SYSCALL)
        profile->recorded.named_syscalls = old;
    else if (kind == LP_RECORD_FINDING)
        profile->recorded.findings = old;
    else
        lp_table_clear(&old);
}

static void present_contexts(Presenter *presenter)
{
    const LpTable *contexts = &presenter->old_contexts;
    Cursor *cursors = lp_allocate(contexts->count, sizeof *cursors);
    LpCost *inclusive = inclusive_costs(contexts);
    LpRecordedTree *recorded = &presenter->profile->recorded;
    recorded->contexts = *contexts;
    recorded->shown_contexts = lp_allocate(contexts->count, sizeof(uint32_t));
    for (uint32_t i = 0; i < contexts->count; i++) {
        const LpContext *old = lp_table_at(contexts, i);
        uint32_t parent = old->key.parent;
        if (parent == LP_NONE) {
            LpContext root = {.key = {LP_NONE, old->key.function, old->key.place}};
            cursors[i] =
                (Cursor){old->key.function,
                         .context = lp_table_add(&presenter->profile->contexts, &root.key)};
        } else {
            const LpContext *outer = lp_table_at(contexts, parent);
            Call call = call_of(presenter, outer->key.function, old->key.function, old->key.address,
                                old->key.place);
            Cursor from = enter_inlined(presenter, cursors[parent], &call, true);
            uint64_t calls = old->calls;
            if (presenter->is_system[call.caller] && cursors[parent].is_under_user &&
                claim(presenter, &call, &calls, &inclusive[i]))
                add_arc(presenter, &from, &call, calls, inclusive[i]);
            cursors[i] = step(presenter, from, call.place, call.callee);
        }
        recorded->shown_contexts[i] = cursors[i].context;
        add_own_figures(presenter, old, &cursors[i]);
        note_usual(&presenter->usual[old->key.function], cursors[i]);
    }
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        LP_EACH_MEMBER (column, kind, LP_COLUMN_CONTEXT)
            if (!lp_record_layouts[kind]
                     .numbered) /* Merging would break the links between those. */
                move_to_expanded_contexts(presenter->profile, kind, cursors);
    lp_free(inclusive);
    lp_free(cursors);
}

/* Gives the arcs to inlined functions their inclusive cost. The cost comes from the contexts,
   because arcs cannot tell when an inlined function is on the stack twice. */
static void charge_inlined_calls(Presenter *presenter)
{
    LpProfile *profile = presenter->profile;
    LpCost *inclusive = inclusive_costs(&profile->contexts);
    LP_EACH (const InlinedContext, inlined, &presenter->inlined_contexts) {
        LpArc *arc = lp_table_at(&profile->arcs, inlined->arc);
        if (!lp_is_nested(profile, lp_table_at(&profile->contexts, inlined->key)))
            lp_cost_add(&arc->inclusive, inclusive[inlined->key]);
    }
    lp_free(inclusive);
}

/* Returns the cursor from which a call is made, when the call's path is not known. */
static Cursor cursor_of_caller(Presenter *presenter, const Call *call, bool adds_arcs)
{
    const Usual *usual = &presenter->usual[call->caller];
    bool is_known = presenter->is_system[call->caller] && usual->is_met && !usual->varies;
    return enter_inlined(presenter, is_known ? usual->cursor : start_at(presenter, call->caller),
                         call, adds_arcs);
}

static void present_arcs(Presenter *presenter)
{
    LP_EACH (LpArc, arc, &presenter->old_arcs) {
        Call call = call_of_arc(presenter, arc);
        if (presenter->is_system[call.caller] &&
            !claim(presenter, &call, &arc->calls, &arc->inclusive))
            continue;
        Cursor from = cursor_of_caller(presenter, &call, true);
        add_arc(presenter, &from, &call, arc->calls, arc->inclusive);
    }
}

static void present_waits(Presenter *presenter)
{
    LP_EACH (const LpWait, old, &presenter->old_waits) {
        Call call = call_of(presenter, old->key.caller, old->key.function, old->key.address,
                            old->key.place);
        Cursor from = cursor_of_caller(presenter, &call, false);
        LpWait wanted = {.key = {old->key.kind, old->key.subject, old->key.function, from.function,
                                 site_of(&from, call.place), from.route}};
        LpWait *wait = lp_table_get(&presenter->profile->waits, &wanted.key);
        wait->count += old->count;
        wait->total_ns += old->total_ns;
        if (old->longest_ns > wait->longest_ns)
            wait->longest_ns = old->longest_ns;
    }
}

LpTable lp_expand_inlined_frames(LpProfile *profile, LpFrames frames, const bool *kept)
{
    lp_add_inlined_functions(profile);
    bool folds = frames == LP_FOLD_SYSTEM_FRAMES && !profile->foreign;
    Presenter presenter = {
        .profile = profile,
        .kept = kept,
        .is_wrapper = folds ? lp_find_wrappers(profile) : NULL,
        .is_system = find_system_code(profile, folds),
        .usual = lp_allocate(profile->functions.count, sizeof(Usual)),
        .old_contexts = profile->contexts,
        .old_arcs = profile->arcs,
        .old_waits = profile->waits,
        .unclaimed = LP_TABLE_OF(Unclaimed),
        .inlined_contexts = LP_TABLE_OF(InlinedContext),
        .routes = LP_TABLE_OF(LpRoute),
    };
    profile->contexts = LP_TABLE_OF(LpContext);
    profile->arcs = LP_TABLE_OF(LpArc);
    profile->waits = LP_TABLE_OF(LpWait);

    gather_unclaimed(&presenter);
    present_contexts(&presenter);
    charge_inlined_calls(&presenter);
    present_arcs(&presenter);
    present_waits(&presenter);

    lp_free(presenter.is_system);
    lp_free(presenter.is_wrapper);
    lp_free(presenter.usual);
    lp_free(presenter.chain.calls);
    lp_table_clear(&presenter.old_arcs);
    lp_table_clear(&presenter.old_waits);
    lp_table_clear(&presenter.unclaimed);
    lp_table_clear(&presenter.inlined_contexts);
    return presenter.routes;
}
