/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program syncs one file after each item, although nobody learns of an item before the next.

   A sync is needed if the program then acts on it: it replies, prints, waits, renames a file, or
   writes to another file, as a database does after its journal. Such a sync does not count. */
#include "common/advice/kinds.h"

const LpFindingKind lp_frequent_syncs = {
    .name = "frequent-syncs",
    .title = "A sync for each item",
    .evidence = "{function} synced[ {subject}] {wasteful} times, after {size} each, "
                "and told nobody in between.",
    .remedy = "If a crash may lose the latest batch, sync once for each batch, "
              "before you report it as stored.",
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_wasteful = 20,
    .least_percent = 75,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"
#include "collector/detection/pauses.h"

/* What a thread has done since its latest sync. */
typedef struct {
    uint32_t key; /* the thread */
    uint32_t descriptor;
    bool is_unobserved; /* it has only written to the same file */
    uint64_t bytes;
} Thread;

static LpTable threads = LP_TABLE_OF(Thread);

static bool may_rely_on_sync(const LpSystemCall *call, const Thread *thread)
{
    bool is_same_file =
        call->medium && call->arguments[call->type->descriptor] == thread->descriptor;
    if (call->type->transfer == LP_WRITES)
        return !is_same_file;
    return lp_is_pause(call) || lp_starts_process(call) ||
           (call->number == __NR_close && is_same_file) ||
           lp_is_listed(call->type->name, "rename* link* unlink* futex* flock fcntl* kill tgkill ");
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    /* With larger items, writing the data takes the time, and fewer syncs would save little. */
    enum { LARGEST_ITEM = 64 << 10 };
    bool is_sync = (call->number == __NR_fsync || call->number == __NR_fdatasync) && !call->error;
    if (!is_sync && !threads.count)
        return;
    Thread *thread = lp_table_get(&threads, &call->thread);
    if (!is_sync) {
        thread->is_unobserved = thread->is_unobserved && !may_rely_on_sync(call, thread);
        thread->bytes += call->type->transfer == LP_WRITES ? lp_bytes_moved(call) : 0;
        return;
    }
    uint32_t descriptor = (uint32_t)call->arguments[0];
    if (thread->is_unobserved && thread->descriptor == descriptor && thread->bytes <= LARGEST_ITEM)
        lp_note_waste(watch, &lp_frequent_syncs, (LpWaste){time, thread->bytes, call->subject});
    *thread = (Thread){call->thread, descriptor, .is_unobserved = true};
}

const LpDetector lp_frequent_syncs_detector = {
    .kind = &lp_frequent_syncs,
    .after_system_call = after_system_call,
};
#endif
