/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/checkpoints.h"

#include "collector/engine/tree.h"
#include "tool/observers/blocking.h"
#include "tool/os/clock.h"
#include "tool/os/descriptors.h"
#include "tool/output/output.h"
#include "tool/output/parts.h"
#include "tool/threads/sleeps.h"

enum {
    INTERVAL_NS = 1000000000,
    ELAPSED_PER_SPENT = 67, /* This keeps the checkpoints to 1.5% of the elapsed time. */

    /* A checkpoint's time is about proportional to its number of nodes. Its fixed work equals this
       many more nodes. */
    FIXED_NODES = 200,
    FIRST_GUESS_NS_PER_NODE = 3000,

    EAGER_TURNS = 50,
};

static Bool is_eager;
static uint64_t started_at, next_due, spent_ns;
static uint64_t ns_per_node = FIRST_GUESS_NS_PER_NODE;

Bool lp_checkpoints_take_option(const HChar *option)
{
    return VG_BOOL_CLO(option, "--eager-checkpoints", is_eager);
}

void lp_checkpoints_print_usage(void)
{
    VG_(printf)("    --eager-checkpoints=no|yes take checkpoints at any cost, for tests\n");
}

void lp_checkpoints_start(void)
{
    started_at = lp_clock_now();
    next_due = started_at + INTERVAL_NS;
    spent_ns = 0;
}

static uint64_t nodes(void)
{
    return lp_tree.awake_count + FIXED_NODES;
}

static bool is_affordable(uint64_t now)
{
    return (spent_ns + nodes() * ns_per_node) * ELAPSED_PER_SPENT <= now - started_at;
}

static bool has_debt(uint64_t now)
{
    return spent_ns * ELAPSED_PER_SPENT > now - started_at;
}

static void take_checkpoint(uint64_t now)
{
    lp_write_checkpoint();
    uint64_t after = lp_clock_now();
    spent_ns += after - now;
    lp_sleeps_note_own_wait();
    ns_per_node = (after - now) / nodes();
    next_due = after + INTERVAL_NS;
}

void lp_checkpoint_if_due(uint64_t now)
{
    static unsigned turns;
    if (is_eager ? ++turns % EAGER_TURNS == 0 : now >= next_due && is_affordable(now))
        take_checkpoint(now);
}

static bool may_wait_for_ever(const LpSystemCall *call)
{
    LpBlocking blocking;
    if (call->type->transfer == LP_WRITES || !lp_blocking_describe(call, &blocking) ||
        blocking.seldom_blocks)
        return false;
    if (blocking.type != LP_ON_DESCRIPTOR)
        return true;
    const LpDescriptor *descriptor = lp_descriptor((int)blocking.subject);
    return !descriptor ||
           (descriptor->medium != LP_MEDIUM_FILE && descriptor->medium != LP_MEDIUM_DEVICE);
}

/* A checkpoint on the disk would show in a listing of its directory, and would keep the directory
   from being removed. */
static bool could_notice_checkpoint(const LpSystemCall *call)
{
    enum { REMOVE_DIRECTORY = 0x200 }; /* AT_REMOVEDIR */
    if (call->number == __NR_getdents64)
        return lp_is_output_directory((Int)call->arguments[0]);
#ifdef __NR_rmdir
    if (call->number == __NR_rmdir)
        return true;
#endif
    return call->number == __NR_unlinkat && call->arguments[2] & REMOVE_DIRECTORY;
}

/* The tool does not run while the program waits. So if the program is about to hang, this is the
   last chance for a checkpoint. It may be taken on credit, which a long wait soon pays back. */
void lp_checkpoints_before_system_call(const LpSystemCall *call)
{
    if (could_notice_checkpoint(call)) {
        lp_output_hide_checkpoints(lp_last_part());
    } else if (may_wait_for_ever(call)) {
        uint64_t now = lp_clock_now();
        if (is_eager || !has_debt(now))
            take_checkpoint(now);
    }
}
