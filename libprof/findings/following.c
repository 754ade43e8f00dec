/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "findings/following.h"

#include <asm/unistd.h>

#include "engine/guest.h"
#include "findings/guest_data.h"

/* A block that outlasts a few calls is not short-lived, but a file may have many lines. */
enum { MOST_TRAILS = 8, CALLS_FOR_BLOCK = 48, CALLS_FOR_FILE = 4096 };

typedef struct {
    LpWatch *watch;
    LpSample *sample;
    LpFollowed *done;
    uint32_t calls;

    /* The call that is using the handle, if `use` says that there is one. */
    LpUseOfHandle use;
    const LpNode *user;
    uintptr_t user_sp;
    uint64_t system_time_before;
} Trail;

static Trail trails[MOST_TRAILS];
static unsigned trail_count;

/* The last trail takes its place, so loops that may end one run backwards. */
static void end_trail(Trail *trail)
{
    Trail ended = *trail;
    *trail = trails[--trail_count];
    lp_sample_all_calls(trail_count);
    ended.done(ended.watch, ended.calls);
}

void lp_follow(LpWatch *watch, LpSample *sample, LpFollowed *done)
{
    if (trail_count == MOST_TRAILS)
        end_trail(&trails[0]);
    trails[trail_count++] = (Trail){.watch = watch, .sample = sample, .done = done};
    lp_sample_all_calls(true);
}

static LpUseOfHandle use_of(const LpSample *sample, const LpKnownFunction *known, uintptr_t sp)
{
    bool is_descriptor = sample->gave == LP_DESCRIPTOR;
    int index = lp_find_argument(known, is_descriptor ? "dc" : "hfgx");
    if (index == LP_NO_ARGUMENT)
        return LP_NO_USE;
    uintptr_t handle = lp_guest_argument((unsigned)index, sp);
    if ((is_descriptor ? (uint32_t)handle : handle) != sample->handle)
        return LP_NO_USE;
    switch (known->arguments[index]) {
    case LP_IS_FILLED:
        return LP_FILLS_IT;
    case LP_IS_RESIZED:
        return LP_MOVES_IT;
    case LP_IS_RELEASED:
    case LP_IS_DESCRIPTOR_CLOSED:
        return LP_RELEASES_IT;
    default:
        return LP_READS_IT;
    }
}

static void note_filling(LpSample *sample, const LpKnownFunction *known, uintptr_t sp)
{
    LpSample copy = lp_begin_sample(known, sp);
    if (lp_find_argument(known, "z") == LP_NO_ARGUMENT)
        copy.size = lp_data_length(copy.data, 1, (size_t)sample->size);
    sample->filled = copy.size > sample->filled ? copy.size : sample->filled;
}

bool lp_following_enter(const LpFrame *frame, const LpKnownFunction *known)
{
    bool is_user = false;
    for (unsigned i = trail_count; i--;) {
        Trail *trail = &trails[i];
        LpUseOfHandle use = use_of(trail->sample, known, frame->sp);
        uint32_t most = trail->sample->gave == LP_BLOCK ? CALLS_FOR_BLOCK : CALLS_FOR_FILE;
        if (frame->node == trail->watch->node || use == LP_MOVES_IT || ++trail->calls > most) {
            end_trail(trail);
        } else if (use) {
            trail->use = use;
            trail->user = frame->node;
            trail->user_sp = frame->sp;
            trail->system_time_before = lp_system_time_of(frame->node);
            if (use == LP_FILLS_IT)
                note_filling(trail->sample, known, frame->sp);
            is_user = true;
        }
    }
    return is_user;
}

static bool is_used_by(const Trail *trail, const LpFrame *frame)
{
    return trail->use && trail->user == frame->node && trail->user_sp == frame->sp;
}

/* The last place is kept for the call that releases the handle. */
static void add_follower(LpSample *sample, LpFollower added)
{
    for (unsigned i = 0; i < LP_MOST_FOLLOWERS - 1; i++) {
        LpFollower *follower = &sample->followers[i];
        if (!follower->node || follower->node == added.node) {
            added.time += follower->time;
            *follower = added;
            return;
        }
    }
}

void lp_following_leave(const LpFrame *frame)
{
    for (unsigned i = trail_count; i--;) {
        Trail *trail = &trails[i];
        if (!is_used_by(trail, frame))
            continue;
        uint64_t system_time = lp_system_time_of(frame->node) - trail->system_time_before;
        LpFollower user = {frame->node, trail->use, lp_time_of_call(frame, system_time)};
        trail->use = LP_NO_USE;
        if (user.use == LP_RELEASES_IT) {
            trail->sample->followers[LP_MOST_FOLLOWERS - 1] = user;
            trail->sample->is_released = true;
            end_trail(trail);
        } else {
            add_follower(trail->sample, user);
        }
    }
}

static bool reads_unseen(const LpSystemCall *call)
{
    enum { ANONYMOUS = 0x20 };
    if (call->number == __NR_mmap)
        return !(call->arguments[3] & ANONYMOUS);
    return call->type->transfer == LP_READS || call->number == __NR_sendfile ||
           call->number == __NR_splice || call->number == __NR_copy_file_range;
}

/* A file may be read by any means, as through fileno, so all reading counts while it is open. */
void lp_following_hear(const LpSystemCall *call)
{
    enum { MOST_HASHED = 1 << 16 };
    bool delivers = call->number == __NR_read || call->number == __NR_pread64 ||
                    call->number == __NR_getdents64;
    size_t size = (size_t)lp_bytes_moved(call);
    for (unsigned i = 0; i < trail_count; i++) {
        LpSample *sample = trails[i].sample;
        if (lp_find_argument(sample->known, "p") == LP_NO_ARGUMENT)
            continue;
        if (delivers)
            sample->read_hash =
                lp_hash_data(lp_hash_number(sample->read_hash + 1, size), call->arguments[1],
                             size < MOST_HASHED ? size : MOST_HASHED);
        else
            sample->has_unseen_reads |= reads_unseen(call);
    }
}

void lp_following_clear(void)
{
    trail_count = 0;
    lp_sample_all_calls(false);
}
