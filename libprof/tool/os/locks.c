/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/locks.h"

#include "common/base/table.h"
#include "tool/os/kernel.h"

/* A descriptor that may hold a lock. A lock ends when its descriptor is closed, so an entry whose
   number has been reused does no harm, and is never removed. */
typedef struct {
    Int key;
} Descriptor;

static LpTable descriptors = LP_TABLE_OF(Descriptor);

/* A sandbox may forbid listing /proc/self/fd. Inherited descriptors have low numbers, so those are
   tried instead. */
static void add_low_descriptors(void)
{
    enum { LOW = 256 };
    struct vg_stat status;
    for (Int fd = 0; fd < LOW; fd++)
        if (VG_(fstat)(fd, &status) == 0)
            lp_table_add(&descriptors, &fd);
}

static void add_listed_descriptor(void *directory, const char *name)
{
    Int fd = (Int)VG_(strtoll10)(name, NULL);
    if (name[0] != '.' && fd != *(const Int *)directory)
        lp_table_add(&descriptors, &fd);
}

void lp_locks_start(void)
{
    if (lp_is_sandboxed()) {
        add_low_descriptors();
        return;
    }
    Int directory = VG_(fd_open)("/proc/self/fd", VKI_O_RDONLY, 0);
    if (directory < 0)
        return;
    lp_kernel_list_directory(directory, add_listed_descriptor, &directory);
    VG_(close)(directory);
}

void lp_locks_before_system_call(const LpSystemCall *call)
{
    Int fd = (Int)call->arguments[0], command = (Int)call->arguments[1];
    if (call->number == __NR_fcntl &&
        (command == VKI_F_SETLK || command == VKI_F_SETLKW || command == VKI_F_SETLEASE))
        lp_table_add(&descriptors, &fd);
}

Int lp_locking_descriptor(const struct vg_stat *file)
{
    struct vg_stat open;
    LP_EACH (const Descriptor, descriptor, &descriptors)
        if (VG_(fstat)(descriptor->key, &open) == 0 && open.dev == file->dev &&
            open.ino == file->ino)
            return descriptor->key;
    return -1;
}
