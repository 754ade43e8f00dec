/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file's position is moved by a short distance, or only asked for, with a system call each time.
   A buffer of one page would have held both the old position and the new. */
#include "common/advice/kinds.h"

const LpFindingKind lp_short_seeks = {
    .name = "short-seeks",
    .title = "Seeks within a buffer's reach",
    .evidence = "{share} system calls of {function} were short seeks[ in {subject}], "
                "by {size} on average.",
    .remedy = "Keep the position yourself, and read past short gaps or work in memory.",
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_wasteful = 50,
    .least_percent = 25,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/detector.h"
#include "collector/detection/sharing.h"

enum { LONGEST_SHORT_SEEK = 4096 }; /* bytes */

/* An open file, and the latest seek in it. */
typedef struct {
    uint32_t key; /* the descriptor */
    bool was_short, is_patched;
    const LpNode *seeker; /* NULL before the first seek */
    uint64_t sought;      /* where that seek led */
    uint64_t position;    /* after the reads and writes since then */
    uint64_t end_of_written;
} File;

typedef struct {
    const LpNode *key;
} PatchingPath;

static LpTable files = LP_TABLE_OF(File), patching_paths = LP_TABLE_OF(PatchingPath);

/* Returns false unless the call is a seek. On 32-bit systems, _llseek stores the position. */
static bool read_new_position(const LpSystemCall *call, uint64_t *position)
{
    *position = call->result;
    return call->number == __NR_lseek ||
           (lp_equal(call->type->name, "_llseek") &&
            lp_copy_data(position, call->arguments[3], sizeof *position));
}

static void note_patching(const LpNode *node)
{
    lp_table_add(&patching_paths, &node);
}

/* A program that goes back to overwrite its own output, as to fill in a header, needs that seek and
   the one by which it returns. */
static void follow_transfer(File *file, const LpSystemCall *call)
{
    if (call->number != __NR_read && call->number != __NR_readv && call->number != __NR_write &&
        call->number != __NR_writev)
        return;
    bool writes = call->type->transfer == LP_WRITES;
    if (writes && file->seeker && file->position < file->end_of_written) {
        file->is_patched = true;
        note_patching(file->seeker);
    }
    file->position += call->result;
    if (writes && file->position > file->end_of_written)
        file->end_of_written = file->position;
}

/* A seek that follows a long transfer is no waste, however short it is. */
static void follow_seek(File *file, LpWatch *watch, const LpSystemCall *call, uint64_t position,
                        uint64_t time)
{
    uint64_t distance = lp_absolute_difference(position, file->position);
    file->was_short = file->seeker && distance <= LONGEST_SHORT_SEEK &&
                      lp_absolute_difference(position, file->sought) <= LONGEST_SHORT_SEEK;
    file->seeker = watch->node;
    file->position = file->sought = position;
    if (file->is_patched)
        note_patching(watch->node);
    if (file->was_short) {
        lp_note_waste(watch, &lp_short_seeks, (LpWaste){time, distance, call->subject});
        lp_note_descriptor_use(watch, call);
    }
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (call->medium != LP_MEDIUM_FILE || call->error)
        return;
    File *file = lp_table_get(&files, &(uint32_t){(uint32_t)call->arguments[0]});
    uint64_t position;
    if (call->number == __NR_close) {
        *file = (File){.key = file->key};
    } else if (read_new_position(call, &position)) {
        follow_seek(file, watch, call, position, time);
    } else {
        follow_transfer(file, call);

        /* A function such as fseek also has to write out the stream's buffer, or to refill it. */
        if (file->was_short && lp_row_finding(watch->row, lp_short_seeks.name))
            lp_note_further_saving(watch, &lp_short_seeks, watch->node, time);
    }
}

/* Processes that share a descriptor share its position. A shell seeks back after each line that it
   reads, so that the next reader starts in the right place. */
static bool shares_position(const LpWatch *watch)
{
    return lp_sharing_of(watch) & (LP_INHERITED | LP_FROM_PARENT | LP_PASSED_BEFORE | LP_PASSED_ON);
}

static bool is_needed(const LpWatch *watch)
{
    return shares_position(watch) || lp_table_find(&patching_paths, &watch->node) != LP_NONE;
}

const LpDetector lp_short_seeks_detector = {
    .kind = &lp_short_seeks,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
};
#endif
