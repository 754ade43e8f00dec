/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/locks.h"

#include "base/table.h"

/* A lock ends when its descriptor is closed, so a number that has been reused needs no removing. */
typedef struct {
    Int key;
} Descriptor;

static LpTable descriptors = LP_TABLE_OF(Descriptor);

void lp_locks_start(void)
{
    Int directory = VG_(fd_open)("/proc/self/fd", VKI_O_RDONLY, 0), size;
    if (directory < 0)
        return;
    union {
        struct vki_dirent64 first;
        char bytes[4096];
    } entries;
    while ((size = VG_(getdents64)(directory, &entries.first, sizeof entries)) > 0) {
        for (Int at = 0; at < size;) {
            const struct vki_dirent64 *entry = (const void *)(entries.bytes + at);
            Int fd = (Int)VG_(strtoll10)(entry->d_name, NULL);
            if (entry->d_name[0] != '.' && fd != directory)
                lp_table_add(&descriptors, &fd);
            at += entry->d_reclen;
        }
    }
    VG_(close)(directory);
}

void lp_locks_before_syscall(UInt number, const UWord *arguments)
{
    Int fd = (Int)arguments[0], command = (Int)arguments[1];
    bool is_fcntl = number == __NR_fcntl;
    bool locks = command == VKI_F_SETLK || command == VKI_F_SETLKW || command == VKI_F_SETLEASE;
#ifdef __NR_fcntl64
    is_fcntl |= number == __NR_fcntl64;
    locks |= command == VKI_F_SETLK64 || command == VKI_F_SETLKW64;
#endif
    if (is_fcntl && locks)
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
