/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file's position is moved, or asked for, within the reach of a buffer. */
#include <asm/unistd.h>

#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum { REACH = 4096 };

typedef struct {
    uint32_t key; /* the descriptor */
    bool has_position, was_near;
    uint64_t position; /* after the last seek */
} File;

static LpTable files = LP_TABLE_OF(File);

static bool read_new_position(const LpSystemCall *call, uint64_t *position)
{
    *position = call->result;
    return call->number == __NR_lseek ||
           (lp_equal(call->type->name, "_llseek") &&
            lp_copy_data(position, call->arguments[3], sizeof *position));
}

static void end(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (call->medium != LP_MEDIUM_FILE || call->error)
        return;
    File *file = lp_table_get(&files, &(uint32_t){(uint32_t)call->arguments[0]});
    uint64_t position;
    if (call->number == __NR_close) {
        file->has_position = file->was_near = false;
    } else if (read_new_position(call, &position)) {
        uint64_t distance = lp_distance(position, file->position);
        file->was_near = file->has_position && distance <= REACH;
        file->has_position = true;
        file->position = position;
        if (file->was_near)
            lp_note_waste(watch, LP_SHORT_SEEKS, (LpWaste){time, distance, call->subject});
    } else if (file->was_near && watch->known && watch->known->remedied == LP_SHORT_SEEKS) {
        /* The stream has had to write its buffer, or to read it again. */
        lp_note_further_saving(watch, LP_SHORT_SEEKS, watch->node, time);
    }
}

const LpSystemMechanism lp_short_seeks = {.end = end};
