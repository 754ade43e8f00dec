/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/descriptors.h"

#include "collector/engine/guest.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"

typedef struct {
    Int key;
    LpDescriptor descriptor; /* its target is NULL until it has been looked up */
} Entry;

static LpTable entries = LP_TABLE_OF(Entry);

/* An io_uring can close descriptors with no system call that the tool sees, and a thread may get a
   descriptor table of its own. After either has happened, descriptors are looked up afresh for each
   call. */
static bool change_unseen;

static void forget(Entry *entry)
{
    lp_free(entry->descriptor.target);
    lp_free(entry->descriptor.label);
    entry->descriptor = (LpDescriptor){0};
}

static Entry *find(Int fd)
{
    uint32_t index = lp_table_find(&entries, &fd);
    return index == LP_NONE ? NULL : lp_table_at(&entries, index);
}

static char *label_of(Int fd, const char *target, LpMedium medium)
{
    static const char *const streams[] = {"stdin", "stdout", "stderr"};
    const char *what = medium == LP_MEDIUM_PIPE       ? "pipe"
                       : medium == LP_MEDIUM_SOCKET   ? "socket"
                       : medium == LP_MEDIUM_TERMINAL ? "terminal"
                                                      : target;
    if (medium != LP_MEDIUM_FILE && (UInt)fd < LP_LENGTH(streams))
        return lp_format("%s (%s)", streams[fd], what);
    return *what == '/' ? lp_format("%s", what) : lp_format("descriptor %d (%s)", fd, what);
}

const LpDescriptor *lp_descriptor(int fd)
{
    Entry *entry = find(fd);
    if (entry && entry->descriptor.target && !change_unseen)
        return &entry->descriptor;
    char *link = lp_format("/proc/thread-self/fd/%d", fd), *target = lp_read_link(link);
    lp_free(link);
    if (!target) /* not kept, since the descriptor may yet be opened */
        return NULL;
    entry = lp_table_get(&entries, &fd);
    forget(entry);
    LpMedium medium = lp_medium_of(target);
    entry->descriptor = (LpDescriptor){target, label_of(fd, target, medium), medium, false};
    return &entry->descriptor;
}

uint32_t lp_guest_descriptor_flags(int descriptor)
{
    return lp_may_use_paths() ? (uint32_t)lp_kernel_open_flags(descriptor) : 0;
}

void lp_descriptors_follow(const LpSystemCall *call)
{
    enum { CLOSE_RANGE_UNSHARE = 2 };
    change_unseen |=
        call->number == __NR_io_uring_setup || call->number == __NR_io_uring_enter ||
        (call->number == __NR_unshare && call->arguments[0] & VKI_CLONE_FILES) ||
        (call->number == LP_NR_CLOSE_RANGE && call->arguments[2] & CLOSE_RANGE_UNSHARE);
    if (call->number == __NR_close || call->number == __NR_dup3) {
        Entry *closed = find((Int)call->arguments[call->number == __NR_close ? 0 : 1]);
        if (closed)
            forget(closed);
    } else if (call->number == LP_NR_CLOSE_RANGE) {
        LP_EACH (Entry, entry, &entries)
            forget(entry);
    } else if (call->number == __NR_ftruncate && !call->arguments[1] && !call->error) {
        Entry *emptied = find((Int)call->arguments[0]);
        if (emptied)
            emptied->descriptor.was_emptied = true;
    }
}
