/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/calls.h"

#include "collector/engine/guest.h"
#include "collector/engine/memo.h"

LpSite lp_no_site;

static LpRoutine *loader;
static bool libc_is_profiled;

void lp_calls_init(LpRoutine *loader_routine, bool profile_libc)
{
    loader = loader_routine;
    libc_is_profiled = profile_libc;
}

bool lp_calls_need_detail(void)
{
    return lp_tree.event_count > LP_FIRST_OPTIONAL_EVENT || lp_observers_see_returns();
}

LpNode *lp_loader_node(LpNode *context, LpSite *site)
{
    return lp_tree_child(context, site, loader);
}

bool lp_is_inner_call(LpGroup from, LpGroup to)
{
    return lp_is_opaque(from) && lp_is_opaque(to) &&
           (from == to || from == LP_GROUP_LOADER || to == LP_GROUP_LOADER ||
            (to == LP_GROUP_LIBC && !libc_is_profiled));
}

bool lp_is_loader_within_libc(uintptr_t target)
{
    return lp_guest_code(target).group == LP_GROUP_LIBC && lp_guest_is_tls_resolver(target);
}

static LpRoutine *callee_at(const LpSite *named_by, uintptr_t target)
{
    return lp_is_loader_within_libc(target) ? loader : lp_guest_callee(named_by, target);
}

/* Whether a call gets a node for its own site. A node for each site multiplies the paths. In a
   stripped object that is useful only if debug information turns up later. So once the tree is
   large, only the library calls of such an object keep their sites. A call that has its node
   already stays with it, or else the profile would depend on what the cache of calls forgets. */
static bool keeps_site(const LpNode *context, const LpSite *site, const LpRoutine *callee)
{
    if (site->expects_line || site->object_path == LP_UNKNOWN)
        return site->expects_line;
    return callee->counted || lp_tree.count < LP_CONTEXTS_WITH_ALL_SITES ||
           lp_tree_has_early_child(context, site, callee);
}

LpNode *lp_node_for(LpSite *site, const LpSite *named_by, uintptr_t target)
{
    LpNode *context = lp_running.top->context;
    uintptr_t key = target ^ (uintptr_t)named_by;
    LpNode *node = lp_recall(site, context, key);
    if (!node) {
        bool same_callee = !named_by && site->context && site->target == target;
        LpRoutine *callee =
            same_callee ? site->node->routine : callee_at(named_by ? named_by : site, target);
        node =
            lp_tree_child(context, keeps_site(context, site, callee) ? site : &lp_no_site, callee);

        /* The probe pushes a cached call by itself, without the engine. That would skip the toggle
           or the observer, so such a call is not cached. */
        if (node->routine->toggles || (node->routine->is_observed && !lp_calls_need_detail()))
            return node;
        lp_remember((LpMemo){site, context, key, node});
    }
    if (!named_by) {
        site->context = context;
        site->target = target;
        site->node = node;
    }
    return node;
}

LpFrame *lp_tail_frame_of(const LpRoutine *routine, uintptr_t sp)
{
    if (routine->active)
        for (LpFrame *frame = lp_running.top; frame->sp == sp; frame--)
            if (frame->node->routine == routine)
                return frame;
    return NULL;
}

void lp_enter_by_tail_call(LpNode *node, uintptr_t sp, uintptr_t return_to)
{
    /* A loop of tail calls must not grow the stack. */
    LpFrame *earlier = lp_tail_frame_of(node->routine, sp);
    if (earlier) {
        lp_count_call(node, node->routine);
        lp_close_frames_above(earlier);
        if (earlier->flags & LP_FRAME_OBSERVED)
            lp_observe_exit(earlier);
        if (node->routine->is_observed)
            lp_observe_entry(earlier, node);
    } else {
        lp_begin_call(node, sp, return_to);
    }
}
