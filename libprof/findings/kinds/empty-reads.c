/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program reads a descriptor again and again after its end. Such a descriptor is always ready, so
   a loop around poll or select spins instead of sleeping.

   A program that sleeps between its reads, as `tail -f` does, is waiting for the file to grow. */
#include "common/advice/kinds.h"

const LpFindingKind lp_empty_reads = {
    .name = "empty-reads",
    .title = "Reading on after the end",
    .evidence = "{share} system calls of {function} read nothing from an input "
                "that had already ended[: {subject}].",
    .remedy = "When a read returns 0, stop reading that input, and stop watching it.",
    .least_wasteful = 50,
    .least_percent = 50,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"
#include "collector/detection/pauses.h"

typedef struct {
    uint32_t key; /* the descriptor */
    bool has_ended;
    const LpNode *spinner; /* the latest path to read it after its end, or NULL */
    uint64_t sleeps;       /* as they were at the latest read */
} Input;

static LpTable inputs = LP_TABLE_OF(Input);
static uint64_t sleeps;

/* The system call just before, if that was a poll which found only one descriptor ready. */
static struct {
    LpNode *node;
    uint64_t time;
} needless_poll;

static void note_read(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    Input *input = lp_table_get(&inputs, &(uint32_t){(uint32_t)call->arguments[0]});
    if (call->result && input->spinner)
        lp_note_changed_answer(input->spinner);
    if (!call->result && input->has_ended && input->sleeps == sleeps) {
        input->spinner = watch->node;
        lp_note_waste(
            watch, &lp_empty_reads,
            (LpWaste){.saving = lp_time_with_wrapper(watch, time), .subject = call->subject});
        if (needless_poll.node && needless_poll.node->is_awake)
            lp_note_further_saving(watch, &lp_empty_reads, needless_poll.node, needless_poll.time);
    }
    input->has_ended = !call->result;
    input->sleeps = sleeps;
}

static void forget(uintptr_t descriptor)
{
    uint32_t index = lp_table_find(&inputs, &(uint32_t){(uint32_t)descriptor});
    if (index != LP_NONE)
        *(Input *)lp_table_at(&inputs, index) = (Input){.key = (uint32_t)descriptor};
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    bool reads =
        call->number == __NR_read || call->number == __NR_readv || call->number == __NR_recvfrom;
    sleeps += lp_is_sleep(call);
    if (reads && !call->error && call->arguments[2])
        note_read(watch, call, time);
    else if (call->number == __NR_close || call->number == __NR_lseek ||
             lp_equal(call->type->name, "_llseek"))
        forget(call->arguments[0]);
    else if (call->number == __NR_dup3)
        forget(call->arguments[1]);

    needless_poll.node = lp_is_poll(call) && call->result == 1 ? watch->node : NULL;
    if (needless_poll.node)
        needless_poll.time = lp_time_with_wrapper(watch, time);
}

/* The input has gone on after all, so the program must not stop reading it. */
static bool is_needed(const LpWatch *watch)
{
    return lp_has_changed_answer(watch->node);
}

const LpDetector lp_empty_reads_detector = {
    .kind = &lp_empty_reads,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
};
#endif
