/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file's position is moved by a short distance, or only asked for, with a system call each time.
   A buffer of one page would have held both the old position and the new. */
#include "common/advice/kinds.h"

const LpFindingKind lp_short_seeks = {
    .name = "short-seeks",
    .title = "Seeks within a buffer's reach",
    .evidence = "{function} made {wasteful} system calls to seek {size} on average[ in {subject}].",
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

/* The latest seek in an open file. */
typedef struct {
    uint32_t key; /* the descriptor */
    bool has_position, was_short;
    uint64_t position;
} File;

static LpTable files = LP_TABLE_OF(File);

/* Returns false unless the call is a seek. On 32-bit systems, _llseek stores the position. */
static bool read_new_position(const LpSystemCall *call, uint64_t *position)
{
    *position = call->result;
    return call->number == __NR_lseek ||
           (lp_equal(call->type->name, "_llseek") &&
            lp_copy_data(position, call->arguments[3], sizeof *position));
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (call->medium != LP_MEDIUM_FILE || call->error)
        return;
    File *file = lp_table_get(&files, &(uint32_t){(uint32_t)call->arguments[0]});
    uint64_t position;
    if (call->number == __NR_close) {
        file->has_position = file->was_short = false;
    } else if (read_new_position(call, &position)) {
        uint64_t distance = lp_absolute_difference(position, file->position);
        file->was_short = file->has_position && distance <= LONGEST_SHORT_SEEK;
        file->has_position = true;
        file->position = position;
        if (file->was_short) {
            lp_note_waste(watch, &lp_short_seeks, (LpWaste){time, distance, call->subject});
            lp_note_descriptor_use(watch, call);
        }
    } else if (file->was_short && lp_row_finding(watch->row, lp_short_seeks.name)) {
        /* A function such as fseek also has to write out the stream's buffer, or to refill it. */
        lp_note_further_saving(watch, &lp_short_seeks, watch->node, time);
    }
}

/* Processes that share a descriptor share its position. A shell seeks back after each line that it
   reads, so that the next reader starts in the right place. */
static bool shares_position(const LpWatch *watch)
{
    return lp_sharing_of(watch) & (LP_INHERITED | LP_FROM_PARENT | LP_PASSED_BEFORE | LP_PASSED_ON);
}

const LpDetector lp_short_seeks_detector = {
    .kind = &lp_short_seeks,
    .after_system_call = after_system_call,
    .is_needed = shares_position,
};
#endif
