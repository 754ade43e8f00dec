/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/direct_file.h"

#include "common/profile/write/emit.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"

enum { USUAL_MODE = 0644, PRIVATE_MODE = 0600 };

static struct {
    char *path; /* This is NULL if nothing is held. */
    Int fd;
    Long size;       /* The file's size, in bytes. */
    bool is_rewound; /* Nothing has been written through the descriptor. */
} held;

typedef struct {
    Int fd;
    UWord error;
    Long size;
} Destination;

static bool write_all(void *context, const char *bytes, size_t size)
{
    Destination *to = context;
    while (size) {
        Int written = VG_(write)(to->fd, bytes, (Int)(size < INT32_MAX ? size : INT32_MAX));
        if (written <= 0) {
            to->error = written ? (UWord)-written : VKI_EIO;
            lp_kernel_drop_signal_of_write(to->error);
            return false;
        }
        to->size += written;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

/* The program may have lowered its soft limit on the size of a file. That limit is not meant for
   the profile, so it is lifted during the write. */
static bool emit_past_soft_limit(const LpProfile *profile, Destination *to)
{
    struct vki_rlimit limit;
    bool is_limited = lp_may_use_paths() && VG_(getrlimit)(LP_RLIMIT_FSIZE, &limit) == 0 &&
                      limit.rlim_cur < limit.rlim_max;
    if (is_limited)
        VG_(setrlimit)(LP_RLIMIT_FSIZE, &(struct vki_rlimit){limit.rlim_max, limit.rlim_max});
    bool is_written = lp_emit_profile(profile, write_all, to);
    if (is_limited)
        VG_(setrlimit)(LP_RLIMIT_FSIZE, &limit);
    return is_written;
}

static bool is_held(const char *path)
{
    return held.path && lp_equal(path, held.path);
}

static UWord open_and_write(const char *path, Int flags, Int mode, const LpProfile *profile)
{
    if (!lp_may_use_paths())
        return VKI_EPERM;
    SysRes opened = VG_(open)(path, VKI_O_WRONLY | flags, mode);
    if (sr_isError(opened))
        return sr_Err(opened);
    Destination to = {.fd = (Int)sr_Res(opened)};
    emit_past_soft_limit(profile, &to);
    VG_(close)(to.fd);
    if (is_held(path))
        held.size = to.size;
    return to.error;
}

/* A sandbox may forbid truncating the file, so blank lines cover what is left of the old profile.
 */
static UWord overwrite_held_file(const LpProfile *profile)
{
    Destination to = {.fd = held.fd};
    if (!held.is_rewound)
        VG_(lseek)(held.fd, 0, VKI_SEEK_SET);
    held.is_rewound = false;
    bool is_written = emit_past_soft_limit(profile, &to);
    while (is_written && to.size < held.size)
        is_written = write_all(&to, "\n", 1);
    held.size = to.size;
    return to.error;
}

static bool has_lost_the_right(UWord error)
{
    return error == VKI_EACCES || error == VKI_EPERM || error == VKI_ENOENT;
}

UWord lp_write_file_directly(const char *path, const LpProfile *profile)
{
    UWord error = open_and_write(path, VKI_O_CREAT | VKI_O_TRUNC, USUAL_MODE, profile);
    struct vg_stat status;
    bool can_use_held =
        is_held(path) && has_lost_the_right(error) &&
        (!lp_may_use_paths() || (VG_(fstat)(held.fd, &status) == 0 && status.nlink));
    return can_use_held ? overwrite_held_file(profile) : error;
}

UWord lp_write_to_descriptor(Int fd, const LpProfile *profile)
{
    Destination to = {.fd = fd};
    emit_past_soft_limit(profile, &to);
    return to.error;
}

char *lp_write_in_temporary_directory(const char *name, const LpProfile *profile)
{
    char *path = lp_format("%s/%s", VG_(tmpdir)(), name);
    UWord error = open_and_write(path, VKI_O_CREAT | VKI_O_EXCL, PRIVATE_MODE, profile);
    if (!error)
        return path;
    if (error != VKI_EEXIST)
        lp_remove_file_directly(path);
    lp_free(path);
    return NULL;
}

void lp_hold_path(const char *path)
{
    struct vg_stat status;
    if (is_held(path) || !lp_stat(path, &status))
        return;
    Int fd = VG_(fd_open)(path, VKI_O_WRONLY, 0);
    if (fd < 0)
        return;
    lp_release_path();
    held.fd = lp_kernel_hide_descriptor(fd);
    held.path = held.fd >= 0 ? lp_format("%s", path) : NULL;
    held.size = status.size;
    held.is_rewound = true;
}

void lp_release_path(void)
{
    if (held.path)
        VG_(close)(held.fd);
    lp_free(held.path);
    held.path = NULL;
}

void lp_remove_file_directly(const char *path)
{
    if (lp_may_use_paths() && !is_held(path))
        VG_(unlink)(path);
}
