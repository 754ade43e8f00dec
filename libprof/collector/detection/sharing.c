/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/sharing.h"

#include <asm/unistd.h>

#include "collector/detection/dependencies.h"
#include "collector/detection/guest_data.h"
#include "collector/engine/guest.h"

enum { FIRST_ORDINARY_DESCRIPTOR = 3, APPEND_FLAG = 02000, DATA_SYNC_FLAG = 010000 };

/* All zeros describe a descriptor that the program started with. */
typedef struct {
    uint32_t key;
    bool is_own, has_flags, is_used, has_chosen_no_buffer;
    uint32_t flags;             /* as for open */
    uint32_t thread;            /* the first to be noted as a user */
    uint64_t children_when_new; /* `children` at the time that it was opened */
} Descriptor;

/* One path's use of one descriptor's number, which may stand for many files in turn. */
typedef struct {
    struct {
        const LpWatch *watch;
        uintptr_t descriptor;
    } key;
    unsigned sharing;
    bool is_active; /* the present file has been used, and is neither closed nor at its end */
    bool is_inherited;
} Use;

static LpTable descriptors = LP_TABLE_OF(Descriptor), uses = LP_TABLE_OF(Use);

/* The processes that were started here or in an ancestor: so far, and up to this one. */
static uint64_t children, children_at_birth;

static Descriptor *descriptor_of(uintptr_t number)
{
    return lp_table_get(&descriptors, &(uint32_t){(uint32_t)number});
}

static unsigned sharing_if_abandoned(const Use *use)
{
    return use->sharing | (use->is_active && use->is_inherited ? LP_LEFT_UNREAD : 0);
}

static void end_uses(uintptr_t number, bool is_at_end)
{
    Descriptor *descriptor = descriptor_of(number);
    if (!descriptor->is_used)
        return;
    descriptor->is_used = false;
    LP_EACH (Use, use, &uses) {
        if (use->key.descriptor != descriptor->key)
            continue;
        use->sharing = is_at_end ? use->sharing : sharing_if_abandoned(use);
        use->is_active = false;
    }
}

static void replace(uintptr_t number, Descriptor with)
{
    end_uses(number, false);
    with.key = (uint32_t)number;
    with.is_used = false;
    *descriptor_of(number) = with;
}

static void note_opened(uintptr_t number, uintptr_t flags)
{
    replace(number, (Descriptor){.is_own = true,
                                 .has_flags = true,
                                 .flags = (uint32_t)flags,
                                 .children_when_new = children});
}

static void note_opened_pair(uintptr_t address)
{
    uint32_t pair[2];
    if (lp_copy_data(pair, address, sizeof pair)) {
        note_opened(pair[0], 0);
        note_opened(pair[1], 0);
    }
}

void lp_note_passing_on(void)
{
    LP_EACH (Use, use, &uses)
        use->sharing |= use->is_active ? LP_PASSED_ON : 0;
}

/* glibc's FILE is part of its ABI. It starts with flags that hold a magic number, and has its
   descriptor after 14 words. Returns false for the stream of another C library. */
static bool read_descriptor_of_stream(uintptr_t stream, uint32_t *descriptor)
{
    enum { MAGIC = 0xfbad, WORDS_BEFORE_DESCRIPTOR = 14 };
    uint32_t flags;
    return lp_copy_data(&flags, stream, sizeof flags) && flags >> 16 == MAGIC &&
           lp_copy_data(descriptor, stream + WORDS_BEFORE_DESCRIPTOR * sizeof(uintptr_t),
                        sizeof *descriptor);
}

static bool asks_for_full_buffer(const char *libc_function, uintptr_t sp)
{
    enum { FULLY_BUFFERED = 0 };
    if (lp_ends_with(libc_function, "setvbuf"))
        return (uint32_t)lp_guest_argument(2, sp) == FULLY_BUFFERED;
    return !lp_equal(libc_function, "setlinebuf") && lp_guest_argument(1, sp);
}

void lp_note_buffering_call(const char *libc_function, uintptr_t sp)
{
    uint32_t number;
    if (read_descriptor_of_stream(lp_guest_argument(0, sp), &number))
        descriptor_of(number)->has_chosen_no_buffer = !asks_for_full_buffer(libc_function, sp);
}

static void follow_fcntl(const LpSystemCall *call)
{
    enum { DUPLICATE = 0, SET_FLAGS = 4, DUPLICATE_CLOSED_ON_EXEC = 1030 };
    if (call->arguments[1] == DUPLICATE || call->arguments[1] == DUPLICATE_CLOSED_ON_EXEC)
        replace(call->result, *descriptor_of(call->arguments[0]));
    else if (call->arguments[1] == SET_FLAGS)
        descriptor_of(call->arguments[0])->has_flags = false;
}

void lp_sharing_after_system_call(const LpSystemCall *call)
{
    if (call->error)
        return;
    switch (call->number) {
    case __NR_openat:
        note_opened(call->result, call->arguments[2]);
        break;
    case __NR_socket:
    case __NR_accept4:
    case __NR_memfd_create:
        note_opened(call->result, 0);
        break;
#ifdef __NR_pipe
    case __NR_pipe:
#endif
    case __NR_pipe2:
        note_opened_pair(call->arguments[0]);
        break;
    case __NR_socketpair:
        note_opened_pair(call->arguments[3]);
        break;
    case __NR_dup:
    case __NR_dup3:
        replace(call->result, *descriptor_of(call->arguments[0]));
        break;
    case __NR_fcntl:
        follow_fcntl(call);
        break;
    case __NR_close:
        replace(call->arguments[0], (Descriptor){0});
        break;
    default:
        if (lp_starts_process(call)) {
            lp_note_passing_on();
            children++;
            children_at_birth = call->result ? children_at_birth : children;
        } else if (call->type->transfer == LP_READS && call->medium && !call->result) {
            end_uses(call->arguments[call->type->descriptor], true);
        }
    }
}

static unsigned sharing_by_flags(Descriptor *descriptor)
{
    if (!descriptor->has_flags)
        descriptor->flags = lp_guest_descriptor_flags((int)descriptor->key);
    descriptor->has_flags = true;
    return (descriptor->flags & APPEND_FLAG ? LP_APPENDS : 0) |
           (descriptor->flags & DATA_SYNC_FLAG ? LP_SYNCS : 0);
}

void lp_note_descriptor_use(const LpWatch *watch, const LpSystemCall *call)
{
    Descriptor *descriptor = descriptor_of(call->arguments[call->type->descriptor]);
    descriptor->is_used = true;
    descriptor->thread = descriptor->thread ?: call->thread;

    Use *use = lp_table_get(&uses, &(Use){.key = {watch, descriptor->key}}.key);
    use->is_active = true;
    use->is_inherited = !descriptor->is_own || descriptor->key < FIRST_ORDINARY_DESCRIPTOR;
    use->sharing |= (use->is_inherited ? LP_INHERITED : 0) |
                    (descriptor->children_when_new < children_at_birth ? LP_FROM_PARENT : 0) |
                    (descriptor->children_when_new < children ? LP_PASSED_BEFORE : 0) |
                    (descriptor->has_chosen_no_buffer ? LP_HAS_CHOSEN_NO_BUFFER : 0) |
                    (descriptor->thread != call->thread ? LP_USED_BY_THREADS : 0);
    if (call->type->transfer == LP_WRITES)
        use->sharing |= sharing_by_flags(descriptor);
}

unsigned lp_sharing_of(const LpWatch *watch)
{
    unsigned sharing = 0;
    LP_EACH (const Use, use, &uses)
        sharing |= use->key.watch == watch ? sharing_if_abandoned(use) : 0;
    return sharing;
}

void lp_sharing_forget_watches(void)
{
    lp_table_clear(&uses);
}
