/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/output.h"

#include "base/format.h"
#include "profile/write/emit.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"

enum { FILE_MODE = 0644, PRIVATE_MODE = 0600, PID = '\1' };

/* Absolute, with PID for each %p. The rest is expanded only once, since the program may change its
   directory and its environment. */
static char *pattern;

static struct {
    Int fd;
    uint32_t part;
} held = {.fd = -1};

typedef struct {
    Int fd;
    UWord error;
    Long size;
} Destination;

static char *with_pid(const char *pid, const char *percent)
{
    LpWriter path = {0};
    for (const char *at = pattern; *at; at++)
        if (*at == PID || *at == '%')
            lp_write(&path, *at == PID ? pid : percent);
        else
            lp_write_char(&path, *at);
    lp_write_char(&path, '\0');
    return path.bytes;
}

static bool is_special(const char *path)
{
    struct vg_stat status;
    return lp_stat(path, &status) && !VKI_S_ISREG(status.mode);
}

char *lp_output_path(Int pid, bool is_forked, uint32_t part)
{
    LpWriter path = {0};
    char *base = with_pid(lp_decimal((uint64_t)pid).text, "%");
    lp_write(&path, base);
    if (!is_special(base)) {
        if (is_forked && !VG_(strchr)(pattern, PID)) {
            lp_write_char(&path, '.');
            lp_write_decimal(&path, (uint64_t)pid);
        }
        if (part) {
            lp_write_char(&path, '.');
            lp_write_decimal(&path, part);
        }
    }
    lp_write_char(&path, '\0');
    lp_free(base);
    return path.bytes;
}

static char *own_path(uint32_t part)
{
    return lp_output_path(VG_(getpid)(), lp_lineage()->forked, part);
}

bool lp_output_is_stream(void)
{
    char *path = own_path(0);
    bool is_stream = is_special(path);
    lp_free(path);
    return is_stream;
}

/* Renaming over a link would replace the link, and not the file that the user means. */
static char *behind_links(const char *path)
{
    enum { MOST_LINKS = 16 };
    char *real = lp_format("%s", path), *target;
    for (int i = 0; i < MOST_LINKS && (target = lp_read_link(real)); i++) {
        *(char *)lp_basename(real) = '\0';
        char *next = lp_format("%s%s", *target == '/' ? "" : real, target);
        lp_free(target);
        lp_free(real);
        real = next;
    }
    return real;
}

/* Hidden, so that no reader takes it for a part of the run. */
static char *temporary_beside(const char *path)
{
    char *directory = lp_format("%s", path);
    *(char *)lp_basename(directory) = '\0';
    char *temporary = lp_format("%s.libprof-%d.tmp", directory, VG_(getpid)());
    lp_free(directory);
    return temporary;
}

static bool write_all(void *context, const char *bytes, size_t size)
{
    Destination *to = context;
    while (size) {
        Int written = VG_(write)(to->fd, bytes, (Int)(size < INT32_MAX ? size : INT32_MAX));
        if (written <= 0) {
            to->error = written ? (UWord)-written : VKI_EIO;
            return false;
        }
        to->size += written;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

/* Returns an error number, or 0, and closes the file. A NULL profile leaves it empty. */
static UWord fill(SysRes opened, const LpProfile *profile)
{
    if (sr_isError(opened))
        return sr_Err(opened);
    Destination to = {.fd = (Int)sr_Res(opened)};
    if (profile)
        lp_emit_profile(profile, write_all, &to);
    VG_(close)(to.fd);
    return to.error;
}

static SysRes create(const char *path, Int mode)
{
    return VG_(open)(path, VKI_O_WRONLY | VKI_O_CREAT | VKI_O_EXCL, mode);
}

/* A profile holds the command line, so no one new may read it. */
static SysRes create_like(const char *path, const struct vg_stat *old)
{
    enum { PERMISSIONS = 0777, OF_GROUP = 0070 };
    SysRes created = create(path, PRIVATE_MODE);
    if (sr_isError(created))
        return created;
    Int fd = (Int)sr_Res(created);
    bool has_group =
        lp_kernel_set_owner(fd, old->uid, old->gid) || lp_kernel_set_owner(fd, -1U, old->gid);
    lp_kernel_set_mode(fd, old->mode & (has_group ? PERMISSIONS : PERMISSIONS & ~OF_GROUP));
    return created;
}

/* Returns an error number, or 0. A NULL profile only tries whether one could be written. */
static UWord replace_file(const char *path, const LpProfile *profile)
{
    if (lp_is_sandboxed())
        return VKI_EPERM;
    struct vg_stat status;
    SysRes found = VG_(stat)(path, &status);
    if (sr_isError(found) && sr_Err(found) != VKI_ENOENT)
        return sr_Err(found);
    if (!sr_isError(found) && !VKI_S_ISREG(status.mode))
        return profile || VKI_S_ISDIR(status.mode) ? fill(VG_(open)(path, VKI_O_WRONLY, 0), profile)
                                                   : 0;

    char *real = behind_links(path), *temporary = temporary_beside(real);
    VG_(unlink)(temporary);
    UWord error =
        fill(sr_isError(found) ? create(temporary, FILE_MODE) : create_like(temporary, &status),
             profile);
    if (!error && profile && VG_(rename)(temporary, real) != 0)
        error = VKI_EPERM; /* Valgrind keeps the number to itself */
    VG_(unlink)(temporary);
    lp_free(temporary);
    lp_free(real);
    return error;
}

/* A sandbox may forbid truncating the file, so blank lines cover what is left of the old one. */
static UWord overwrite_held(const LpProfile *profile)
{
    Destination to = {.fd = held.fd};
    Long old_size = VG_(lseek)(held.fd, 0, VKI_SEEK_END);
    VG_(lseek)(held.fd, 0, VKI_SEEK_SET);
    bool ok = lp_emit_profile(profile, write_all, &to);
    while (ok && to.size < old_size)
        ok = write_all(&to, "\n", 1);
    return to.error;
}

static bool is_held(uint32_t part)
{
    struct vg_stat status;
    return held.fd >= 0 && part == held.part &&
           (lp_is_sandboxed() || (VG_(fstat)(held.fd, &status) == 0 && status.nlink));
}

static void complain(const char *path, UWord error)
{
    VG_(umsg)
    ("libprof: cannot write %s: %s\n", lp_string_of(lp_string("%s", path)),
     lp_is_sandboxed() ? "the program's seccomp filter might kill it for that"
                       : lp_error_message(error));
}

/* Other users may write in that directory too, so nothing is replaced and no link is followed. */
static char *write_to_temporary_directory(const char *path, const LpProfile *profile)
{
    char *other = lp_format("%s/%s", VG_(tmpdir)(), lp_basename(path));
    UWord error = fill(create(other, PRIVATE_MODE), profile);
    if (!error) {
        VG_(umsg)("libprof: writing %s instead\n", lp_string_of(lp_string("%s", other)));
        return other;
    }
    if (error != VKI_EEXIST)
        VG_(unlink)(other);
    lp_free(other);
    return NULL;
}

char *lp_output_write(const LpProfile *profile, uint32_t part)
{
    char *path = own_path(part);
    UWord error = replace_file(path, profile);
    bool lost_the_right = error == VKI_EACCES || error == VKI_EPERM || error == VKI_ENOENT;
    if (lost_the_right && is_held(part))
        error = overwrite_held(profile);
    if (!error)
        return path;
    complain(path, error);
    char *other = error == VKI_EACCES && lp_lineage()->dropped_root
                      ? write_to_temporary_directory(path, profile)
                      : NULL;
    lp_free(path);
    return other;
}

void lp_output_withdraw(const char *path)
{
    char *real = behind_links(path);
    if (!is_special(real) && held.fd < 0)
        VG_(unlink)(real);
    lp_free(real);
}

void lp_output_hold(uint32_t part)
{
    /* Valgrind refuses the program the last few descriptors, and fills them from below. */
    enum { SPARE = 3 };
    struct vki_rlimit limit;
    struct vg_stat status;
    char *path = own_path(part);
    Int fd = VG_(fd_open)(path, VKI_O_WRONLY, 0);
    lp_free(path);
    if (fd < 0)
        return;
    lp_output_release();
    VG_(getrlimit)(VKI_RLIMIT_NOFILE, &limit);
    for (Int high = (Int)limit.rlim_cur - 1; high >= (Int)limit.rlim_cur - SPARE; high--)
        if (held.fd < 0 && VG_(fstat)(high, &status) != 0 && !sr_isError(VG_(dup2)(fd, high)))
            held.fd = high;
    lp_kernel_close_on_exec(held.fd);
    held.part = part;
    VG_(close)(fd);
}

void lp_output_release(void)
{
    if (held.fd >= 0)
        VG_(close)(held.fd);
    held.fd = -1;
}

void lp_output_pass_on(void)
{
    char *name = with_pid("%p", "%%");
    lp_pass_option(lp_format("--libprof-out-file=%s", name));
    lp_free(name);
}

void lp_output_start(void)
{
    LpWriter format = {0};
    for (const char *at = lp_options.out_file; *at; at++) {
        bool is_escape = at[0] == '%' && at[1];
        if (is_escape && at[1] == 'p')
            lp_write_char(&format, PID);
        else
            lp_write_bytes(&format, at, 1 + is_escape);
        at += is_escape;
    }
    lp_write_char(&format, '\0');
    pattern = VG_(expand_file_name)("--libprof-out-file", format.bytes);
    lp_free(format.bytes);

    /* A program that another has executed must run, even if its profile is lost. */
    char *path = own_path(0);
    UWord error = lp_lineage()->first_part ? 0 : replace_file(path, NULL);
    if (error) {
        complain(path, error);
        VG_(exit)(1);
    }
    lp_free(path);
}
