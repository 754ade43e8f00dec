/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/handles.h"

#include <asm/unistd.h>

#include "collector/detection/guest_data.h"
#include "collector/engine/guest.h"

enum { MOST_TRACKED = 8 };

/* Tracking is given up after so many library calls. A block that outlasts a few calls is not
   short-lived, but reading a file may take a call for each of its lines. */
enum { CALLS_FOR_BLOCK = 48, CALLS_FOR_FILE = 4096 };

typedef struct {
    LpWatch *watch;
    LpSample *sample;
    LpTrackingDone *done;
    uint32_t calls; /* of known functions, since the handle was created */

    /* The call in progress that uses the handle. There is none if `use` is LP_NO_USE. */
    LpHandleUse use;
    const LpNode *user;
    uintptr_t user_sp;
    uint64_t system_time_before;
    LpCost clock_before;
} TrackedHandle;

static TrackedHandle handles[MOST_TRACKED];
static unsigned tracked_count;

/* The last handle moves into the freed place, so a loop that calls this must run backwards. */
static void stop_tracking(TrackedHandle *tracked)
{
    TrackedHandle ended = *tracked;
    *tracked = handles[--tracked_count];
    lp_sample_all_calls(tracked_count);
    ended.done(ended.watch, ended.calls);
}

void lp_track_handle(LpWatch *watch, LpSample *sample, LpTrackingDone *done)
{
    if (tracked_count == MOST_TRACKED)
        stop_tracking(&handles[0]);
    handles[tracked_count++] = (TrackedHandle){.watch = watch, .sample = sample, .done = done};
    lp_sample_all_calls(true);
}

static LpHandleUse use_of(const LpSample *sample, const LpKnownFunction *row, uintptr_t sp)
{
    bool is_descriptor = sample->created == LP_DESCRIPTOR;
    int index = is_descriptor
                    ? LP_FIND_ARGUMENT(row, LP_ARG_READ_DESCRIPTOR, LP_ARG_CLOSED_DESCRIPTOR)
                    : LP_FIND_ARGUMENT(row, LP_ARG_READ_HANDLE, LP_ARG_FILLED_BLOCK,
                                       LP_ARG_RESIZED_BLOCK, LP_ARG_RELEASED_HANDLE);
    if (index == LP_NO_ARGUMENT)
        return LP_NO_USE;
    uintptr_t handle = lp_guest_argument((unsigned)index, sp);
    if ((is_descriptor ? (uint32_t)handle : handle) != sample->handle)
        return LP_NO_USE;
    switch (row->arguments[index]) {
    case LP_ARG_FILLED_BLOCK:
        return LP_FILLS_HANDLE;
    case LP_ARG_RESIZED_BLOCK:
        return LP_MOVES_HANDLE;
    case LP_ARG_RELEASED_HANDLE:
    case LP_ARG_CLOSED_DESCRIPTOR:
        return LP_RELEASES_HANDLE;
    default:
        return LP_READS_HANDLE;
    }
}

static void note_filling(LpSample *sample, const LpKnownFunction *row, uintptr_t sp)
{
    LpSample copy = lp_begin_sample(row, sp);
    if (!lp_has_size_argument(row))
        copy.size = lp_data_length(copy.scanned, 1, (size_t)sample->size);
    sample->filled_size = copy.size > sample->filled_size ? copy.size : sample->filled_size;
}

bool lp_handles_enter_call(const LpFrame *frame, const LpKnownFunction *row)
{
    bool is_user = false;
    for (unsigned i = tracked_count; i--;) {
        TrackedHandle *tracked = &handles[i];
        LpHandleUse use = use_of(tracked->sample, row, frame->sp);
        uint32_t most = tracked->sample->created == LP_BLOCK ? CALLS_FOR_BLOCK : CALLS_FOR_FILE;
        if (frame->node == tracked->watch->node || use == LP_MOVES_HANDLE ||
            ++tracked->calls > most) {
            stop_tracking(tracked);
        } else if (use) {
            tracked->use = use;
            tracked->user = frame->node;
            tracked->user_sp = frame->sp;
            tracked->system_time_before = lp_system_time_of(frame->node);
            tracked->clock_before = lp_running.clock;
            if (use == LP_FILLS_HANDLE)
                note_filling(tracked->sample, row, frame->sp);
            is_user = true;
        }
    }
    return is_user;
}

static bool is_used_by(const TrackedHandle *tracked, const LpFrame *frame)
{
    return tracked->use && tracked->user == frame->node && tracked->user_sp == frame->sp;
}

/* Adds to the time of a call path that uses the handle. The last place in the list is reserved for
   the call that releases it. */
static void add_user(LpSample *sample, LpHandleUser added)
{
    for (unsigned i = 0; i < LP_MOST_HANDLE_USERS - 1; i++) {
        LpHandleUser *user = &sample->handle_users[i];
        if (!user->node || user->node == added.node) {
            added.time += user->time;
            *user = added;
            return;
        }
    }
}

void lp_handles_leave_call(const LpFrame *frame)
{
    for (unsigned i = tracked_count; i--;) {
        TrackedHandle *tracked = &handles[i];
        if (!is_used_by(tracked, frame))
            continue;
        uint64_t system_time = lp_system_time_of(frame->node) - tracked->system_time_before;
        if (tracked->sample->created == LP_BLOCK) /* these belong to the kind heap-churn */
            system_time = 0;
        LpHandleUser user = {frame->node, tracked->use,
                             lp_time_of_call(frame->node, tracked->clock_before, system_time)};
        tracked->use = LP_NO_USE;
        if (user.use == LP_RELEASES_HANDLE) {
            tracked->sample->handle_users[LP_MOST_HANDLE_USERS - 1] = user;
            tracked->sample->is_released = true;
            stop_tracking(tracked);
        } else {
            add_user(tracked->sample, user);
        }
    }
}

/* Whether the system call reads a file in such a way that the data cannot be hashed. */
static bool reads_unseen(const LpSystemCall *call)
{
    enum { ANONYMOUS = 0x20 };
    if (call->number == __NR_mmap)
        return !(call->arguments[3] & ANONYMOUS);
    return call->type->transfer == LP_READS || call->number == __NR_sendfile ||
           call->number == __NR_splice || call->number == __NR_copy_file_range;
}

/* Hashes what is read while a tracked file is open. The program may read it by any means, such as
   the descriptor that fileno gives, so reads of every descriptor count. */
void lp_handles_after_system_call(const LpSystemCall *call)
{
    enum { MOST_HASHED = 1 << 16 };
    bool delivers = call->number == __NR_read || call->number == __NR_pread64 ||
                    call->number == __NR_getdents64;
    size_t size = (size_t)lp_bytes_moved(call);
    for (unsigned i = 0; i < tracked_count; i++) {
        LpSample *sample = handles[i].sample;
        if (LP_FIND_ARGUMENT(sample->row, LP_ARG_PATH_OR_NAME) == LP_NO_ARGUMENT)
            continue;
        if (delivers)
            sample->read_hash =
                lp_hash_data(lp_hash_number(sample->read_hash + 1, size), call->arguments[1],
                             size < MOST_HASHED ? size : MOST_HASHED);
        else
            sample->has_unseen_reads |= reads_unseen(call);
    }
}

void lp_handles_clear(void)
{
    tracked_count = 0;
    lp_sample_all_calls(false);
}
