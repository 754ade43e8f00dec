/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/stretches.h"

#include "collector/engine/frames.h"
#include "collector/engine/guest.h"
#include "collector/engine/line_samples.h"

typedef struct {
    struct {
        LpObject *object;
        Addr address; /* link-time */
    } key;
    uint32_t first_size, count; /* its instructions' sizes, in `all_sizes` */
} Stretch;

static LpTable stretches = LP_TABLE_OF(Stretch);
static LpWriter all_sizes;

uint32_t lp_stretch_number(LpObject *object, Addr start, const uint8_t *sizes, uint8_t count)
{
    Stretch wanted = {.key = {object, start - object->bias}};
    uint32_t index = lp_table_add(&stretches, &wanted.key);
    Stretch *stretch = lp_table_at(&stretches, index);
    if (!stretch->count) {
        stretch->first_size = (uint32_t)all_sizes.size;
        stretch->count = count;
        lp_write_bytes(&all_sizes, (const char *)sizes, count);
    }
    return index + 1;
}

bool lp_has_stretches(void)
{
    return stretches.count;
}

/* Within a region, the instructions of the function that began it are the region's self cost. */
static LpRoutine *charged_routine(Addr address)
{
    LpRoutine *routine = lp_guest_routine_around(address);
    const LpFrame *frame = lp_running.top;
    while (frame->flags & LP_FRAME_REGION)
        frame--;
    return frame->node->routine == routine ? lp_running.top->node->routine : routine;
}

void lp_sample_stretch(uint32_t number, uint64_t executions)
{
    const Stretch *stretch = lp_table_at(&stretches, number - 1);
    LpObject *object = stretch->key.object;
    Addr address = stretch->key.address;
    LpRoutine *routine = charged_routine(address + object->bias);
    for (uint32_t i = 0; i < stretch->count; i++) {
        lp_add_line_sample(routine, object, address, executions);
        address += (uint8_t)all_sizes.bytes[stretch->first_size + i];
    }
}
