/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program reads a few bytes with each system call, where one call could have filled a buffer. */
#include "common/advice/kinds.h"

const LpFindingKind lp_small_reads = {
    .name = "small-reads",
    .title = "A system call for a few bytes",
    .evidence = "{share} system calls of {function} continued a run of small reads"
                "[ from {subject}], and read {size} on average.",
    .remedy = "Unless the rest must stay for another reader, read into a buffer, as stdio does.",
    .cxx_remedy = "Give the stream a buffer; for std::cin, call std::ios::sync_with_stdio(false).",
    .rust_remedy = "Unless the rest must stay for another reader, read through a BufReader.",
    .variant = {"seek-back", "Others may read this file too: read a block, and seek back over "
                             "the unused part before they can."},
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_wasteful = 50,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/detection/sharing.h"
#include "collector/detection/transfers.h"

typedef struct {
    const LpNode *key;
    bool cannot_seek;     /* it has read from something that is not a file */
    bool has_longer_read; /* of more than one byte */
} Reader;

static LpTable readers = LP_TABLE_OF(Reader);

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    LpWaste waste = lp_waste_of_small_transfer(call, time);
    if (waste.amount && call->type->transfer == LP_READS) {
        lp_note_waste(watch, &lp_small_reads, waste);
        lp_note_descriptor_use(watch, call);
        Reader *reader = lp_table_get(&readers, &watch->node);
        reader->cannot_seek |= call->medium != LP_MEDIUM_FILE;
        reader->has_longer_read |= call->result > 1;
    }
}

static bool has_other_readers(const LpWatch *watch)
{
    return lp_sharing_of(watch) & LP_HAS_OTHER_READERS;
}

/* Reading single bytes is how a shell and its like leave the rest of their input to the next
   program, even if this run happens to read all of it. */
static bool leaves_rest_of_input(const LpWatch *watch, bool can_seek)
{
    const Reader *reader = lp_table_at(&readers, lp_table_find(&readers, &watch->node));
    return lp_sharing_of(watch) & LP_INHERITED && !reader->has_longer_read &&
           reader->cannot_seek != can_seek;
}

static bool is_deliberate(const LpWatch *watch)
{
    return lp_sharing_of(watch) & LP_HAS_CHOSEN_NO_BUFFER || leaves_rest_of_input(watch, false);
}

static bool must_seek_back(const LpWatch *watch)
{
    return leaves_rest_of_input(watch, true);
}

const LpDetector lp_small_reads_detector = {
    .kind = &lp_small_reads,
    .after_system_call = after_system_call,
    .is_needed = has_other_readers,
    .is_deliberate = is_deliberate,
    .needs_variant = must_seek_back,
};
#endif
