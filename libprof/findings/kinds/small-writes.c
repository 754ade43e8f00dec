/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program writes a few bytes with each system call, as when it flushes after each line. */
#include "common/advice/kinds.h"

const LpFindingKind lp_small_writes = {
    .name = "small-writes",
    .title = "A system call for a few bytes",
    .evidence = "{share} system calls of {function} continued a run of small writes"
                "[ to {subject}], and wrote {size} on average.",

    /* A child that this run did not start may, in another run, write before the buffer does. */
    .remedy = "Unless a reader waits for each piece, gather them in a buffer; "
              "for a stream, use setvbuf. Flush before starting a child.",
    .cxx_remedy = "Write '\\n' for std::endl. For std::cerr, use std::clog after "
                  "std::ios::sync_with_stdio(false). Flush before starting a child.",
    .rust_remedy =
        "Unless a reader waits for each piece, write through a BufWriter, and flush it at the end "
        "and before starting a child.",
    .variant = {"shared", "Others may write there too: gather whole records, up to 4 KiB, and "
                          "write them before any fork."},
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_percent_shown = 3,
    .least_wasteful = 50,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/detector.h"
#include "collector/detection/sharing.h"
#include "collector/detection/transfers.h"

typedef struct {
    uint32_t key;         /* the thread */
    bool has_closed_file; /* since its latest write */
} Thread;

typedef struct {
    const LpNode *key;
    uint64_t writes, writes_after_files;
    uint64_t messages; /* the writes to standard error */
} Tally;

static LpTable threads = LP_TABLE_OF(Thread), tallies = LP_TABLE_OF(Tally);

/* The writes to standard error from all call paths, and those of them that ended a line. */
static uint64_t messages, whole_messages;

static bool is_message(const LpSystemCall *call)
{
    enum { STANDARD_ERROR = 2 };
    return call->arguments[call->type->descriptor] == STANDARD_ERROR;
}

/* A progress meter starts or ends each of its lines with a carriage return. */
static bool writes_whole_line(const LpSystemCall *call)
{
    char first, last;
    return call->number == __NR_write && !call->error && call->result &&
           lp_copy_data(&first, call->arguments[1], 1) &&
           lp_copy_data(&last, call->arguments[1] + call->result - 1, 1) &&
           (last == '\n' || last == '\r' || first == '\r');
}

static Thread *thread_of(const LpSystemCall *call)
{
    return lp_table_get(&threads, &call->thread);
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (call->number == __NR_close && call->medium == LP_MEDIUM_FILE)
        thread_of(call)->has_closed_file = true;
    if (call->type->transfer != LP_WRITES)
        return;
    if (is_message(call)) {
        messages++;
        whole_messages += writes_whole_line(call);
    }
    LpWaste waste = lp_waste_of_small_transfer(call, time);
    if (waste.amount) {
        lp_note_waste(watch, &lp_small_writes, waste);
        lp_note_descriptor_use(watch, call);
        Tally *tally = lp_table_get(&tallies, &watch->node);
        tally->writes++;
        tally->messages += is_message(call);
        tally->writes_after_files += thread_of(call)->has_closed_file;
    } else if (lp_table_find(&tallies, &watch->node) != LP_NONE) {
        /* The buffer would take the path's longer pieces too. */
        lp_note_further_saving(watch, &lp_small_writes, watch->node,
                               lp_saving_of_longer_piece(call, time));
    }
    thread_of(call)->has_closed_file = false;
}

static const Tally *tally_of(const LpWatch *watch)
{
    return lp_table_at(&tallies, lp_table_find(&tallies, &watch->node));
}

/* Threads that share an output, and write once for each file that they finish, have gathered their
   output already. They write each result whole, so that the results do not mix. */
static bool writes_result_of_each_file(const LpWatch *watch)
{
    const Tally *tally = tally_of(watch);
    return lp_sharing_of(watch) & LP_USED_BY_THREADS &&
           10 * tally->writes_after_files >= 9 * tally->writes;
}

static bool is_needed(const LpWatch *watch)
{
    return lp_sharing_of(watch) & LP_SYNCS || writes_result_of_each_file(watch);
}

/* Standard error is unbuffered so that each message shows at once, and survives a crash. Only a
   message that is written in pieces makes more system calls than that takes. */
static bool is_deliberate(const LpWatch *watch)
{
    const Tally *tally = tally_of(watch);
    return lp_sharing_of(watch) & LP_HAS_CHOSEN_NO_BUFFER ||
           (tally->messages == tally->writes && 10 * whole_messages >= 9 * messages);
}

static bool has_other_writers(const LpWatch *watch)
{
    return lp_sharing_of(watch) & LP_HAS_OTHER_WRITERS;
}

const LpDetector lp_small_writes_detector = {
    .kind = &lp_small_writes,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
    .is_deliberate = is_deliberate,
    .needs_variant = has_other_writers,
};
#endif
