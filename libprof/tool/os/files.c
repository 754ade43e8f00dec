/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/files.h"

#include "tool/os/kernel.h"
#include "tool/os/locks.h"
#include "tool/support/lineage.h"

bool lp_stat(const char *path, struct vg_stat *status)
{
    return lp_may_use_paths() && !sr_isError(VG_(stat)(path, status));
}

bool lp_file_open(LpFile *file, const char *path)
{
    if (!lp_stat(path, &file->status) || !VKI_S_ISREG(file->status.mode))
        return false;
    file->fd = lp_locking_descriptor(&file->status);
    file->is_borrowed = file->fd >= 0;
    if (!file->is_borrowed)
        file->fd = VG_(fd_open)(path, VKI_O_RDONLY, 0);
    return file->fd >= 0;
}

bool lp_file_borrow(LpFile *file, Int fd)
{
    *file = (LpFile){.fd = fd, .is_borrowed = true};
    return VG_(fstat)(fd, &file->status) == 0 && VKI_S_ISREG(file->status.mode);
}

void lp_file_close(const LpFile *file)
{
    if (!file->is_borrowed)
        VG_(close)(file->fd);
}

char *lp_read_start(const char *path, Int limit)
{
    LpFile file;
    Word size = 0;
    char *text = lp_reallocate(NULL, (size_t)limit + 1, 1);
    if (lp_file_open(&file, path)) {
        size = lp_kernel_read_at(file.fd, text, (SizeT)limit, 0);
        lp_file_close(&file);
    }
    text[size > 0 ? size : 0] = '\0';
    return text;
}

char *lp_read_link(const char *path)
{
    HChar target[VKI_PATH_MAX];
    SSizeT size = lp_may_use_paths() ? VG_(readlink)(path, target, sizeof target - 1) : 0;
    if (size <= 0)
        return NULL;
    target[size] = '\0';
    return lp_format("%s", target);
}

/* Valgrind keeps the executable open, so the file can still be read if a build replaces it during
   the run. Valgrind's own descriptors have the highest numbers. */
char *lp_path_to_inode(const char *path, ULong device, ULong inode)
{
    enum { VALGRINDS_DESCRIPTORS = 16 };
    struct vg_stat status;
    struct vki_rlimit limit;
    Int pid = lp_lineage()->id;
    bool is_in_place = lp_stat(path, &status) && status.dev == device && status.ino == inode;
    if (is_in_place && lp_lineage()->changed_root)
        return lp_format("/proc/%d/root%s", pid, path);
    bool may_have_moved = !is_in_place && !lp_lineage()->changed_root && lp_may_use_paths();
    if (may_have_moved && VG_(getrlimit)(VKI_RLIMIT_NOFILE, &limit) == 0)
        for (Int fd = (Int)limit.rlim_cur - VALGRINDS_DESCRIPTORS; fd < (Int)limit.rlim_cur; fd++)
            if (VG_(fstat)(fd, &status) == 0 && status.dev == device && status.ino == inode)
                return lp_format("/proc/%d/fd/%d", pid, fd);
    return lp_format("%s", path);
}

const char *lp_tool_path(void)
{
    static char *path;
    if (!path)
        path = lp_read_link("/proc/self/exe");
    if (!path)
        path = lp_format("%s/libprof-" LP_PLATFORM, VG_(libdir));
    return path;
}

LpText lp_file_stamp(const LpFile *file)
{
    HChar bytes[1 << 14];
    ULong hash = LP_HASH_START;
    Word size;
    for (ULong at = 0; (size = lp_kernel_read_at(file->fd, bytes, sizeof bytes, at)) > 0;
         at += (ULong)size)
        hash = lp_hash_bytes(hash, bytes, (size_t)size);
    return size < 0 ? LP_UNKNOWN : lp_string("fnv:%016llx", hash);
}

LpText lp_stamp_of_file(const char *path)
{
    LpFile file;
    if (!lp_file_open(&file, path))
        return LP_UNKNOWN;
    LpText stamp = lp_file_stamp(&file);
    lp_file_close(&file);
    return stamp;
}
