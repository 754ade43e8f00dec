/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code_cache/directory.h"

#include <asm/errno.h>

#include "common/base/sort.h"
#include "common/cpu/cpu.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"

#define SUFFIX ".libprof-code"
enum { KEY_DIGITS = 16, PRIVATE_FILE = 0600, PRIVATE_DIRECTORY = 0700, OTHERS_WRITE = 0022 };

static char *directory; /* an absolute path, or NULL */

static bool is_private(const struct vg_stat *status)
{
    return status->uid == (UInt)VG_(geteuid)() && !(status->mode & OTHERS_WRITE);
}

/* After a change of root the path would lead into the program's own tree. */
static bool may_use_directory(void)
{
    struct vg_stat status;
    return directory && !lp_is_sandboxed() && !lp_lineage()->changed_root &&
           lp_stat(directory, &status) && VKI_S_ISDIR(status.mode) && is_private(&status);
}

/* Under sudo, HOME may be another user's. A directory of root's must not be left there. */
static void make_directory(const char *path)
{
    struct vg_stat parent;
    if (!lp_is_sandboxed() && lp_stat(VG_(dirname)(path), &parent) &&
        (parent.uid == (UInt)VG_(geteuid)() || parent.uid == 0))
        lp_kernel_make_directory(path, PRIVATE_DIRECTORY);
}

/* The XDG specification says to ignore a relative path. */
static const char *absolute_path_in(const char *variable)
{
    const char *path = VG_(getenv)(variable);
    return path && *path == '/' ? path : NULL;
}

static char *default_directory(void)
{
    const char *named = absolute_path_in("XDG_CACHE_HOME"), *home = absolute_path_in("HOME");
    if (!named && !home)
        return NULL;
    char *caches = named ? lp_format("%s", named) : lp_format("%s/.cache", home);
    make_directory(caches);
    char *path = lp_format("%s/libprof", caches);
    lp_free(caches);
    return path;
}

static char *chosen_directory(void)
{
    const char *given = lp_options.code_cache, *current = VG_(get_startup_wd)();
    if (!given)
        return default_directory();
    if (lp_equal(given, "no") || (*given != '/' && !current))
        return NULL;
    return *given == '/' ? lp_format("%s", given) : lp_format("%s/%s", current, given);
}

void lp_cache_directory_start(void)
{
    directory = chosen_directory();
    if (lp_lineage()->first_part)
        return;
    if (directory)
        make_directory(directory);
    if (!may_use_directory()) {
        lp_free(directory);
        directory = NULL;
    }
    lp_pass_option(lp_format("--code-cache=%s", directory ? directory : "no"));
}

bool lp_has_cache_directory(void)
{
    return directory;
}

/* A writer removes what it cannot use, such as a link or a file with the wrong mode, so that the
   next one can make the file anew. The open must not block if the name is that of a FIFO. */
Int lp_open_cache_file(uint64_t key, bool for_writing, struct vg_stat *status)
{
    if (!may_use_directory())
        return -1;
    char *path = lp_format("%s/%0*llx" SUFFIX, directory, KEY_DIGITS, (ULong)key);
    Int access = for_writing ? VKI_O_RDWR | VKI_O_APPEND | VKI_O_CREAT : VKI_O_RDONLY;
    SysRes opened = VG_(open)(path, access | VKI_O_NONBLOCK | LP_CPU_O_NOFOLLOW, PRIVATE_FILE);
    Int fd = sr_isError(opened) ? -1 : (Int)sr_Res(opened);
    bool is_unfit = fd < 0 && (sr_Err(opened) == EACCES || sr_Err(opened) == ELOOP);
    if (fd >= 0 && (VG_(fstat)(fd, status) || !VKI_S_ISREG(status->mode) || !is_private(status))) {
        VG_(close)(fd);
        fd = -1;
        is_unfit = true;
    }
    if (is_unfit && for_writing)
        VG_(unlink)(path);
    lp_free(path);
    return fd;
}

static ULong limit_in_bytes(void)
{
    return (ULong)lp_options.code_cache_megabytes << 20;
}

/* A process holds each file that it uses in memory, of which a 32-bit one has little. */
size_t lp_cache_file_limit(void)
{
    const ULong most = VG_WORDSIZE == 8 ? 256 << 20 : 32 << 20;
    return (size_t)(limit_in_bytes() < most ? limit_in_bytes() : most);
}

typedef struct {
    char *path;
    ULong size, last_use_ns;
} ListedFile;

/* The directory may be one that the user has named, with other files in it. */
static bool is_cache_file(const char *name)
{
    return lp_length(name) == KEY_DIGITS + lp_length(SUFFIX) && lp_ends_with(name, SUFFIX);
}

/* A small file counts as larger than it is. That bounds the number of files, and so the time that
   listing them takes. */
static void list_file(void *files, const char *name)
{
    enum { LEAST_SIZE = 128 << 10, NS_PER_SECOND = 1000000000 };
    if (!is_cache_file(name))
        return;
    struct vg_stat status;
    ListedFile file = {.path = lp_format("%s/%s", directory, name)};
    if (lp_stat(file.path, &status)) {
        file.size = status.size > LEAST_SIZE ? (ULong)status.size : LEAST_SIZE;
        file.last_use_ns = status.mtime * NS_PER_SECOND + status.mtime_nsec;
    }
    VG_(addToXA)(files, &file);
}

static void list_files(XArray *files)
{
    Int fd = may_use_directory() ? VG_(fd_open)(directory, VKI_O_RDONLY, 0) : -1;
    if (fd < 0)
        return;
    lp_kernel_list_directory(fd, list_file, files);
    VG_(close)(fd);
}

static Int latest_first(const void *left, const void *right)
{
    return lp_rising(((const ListedFile *)right)->last_use_ns,
                     ((const ListedFile *)left)->last_use_ns);
}

void lp_trim_cache_directory(void)
{
    XArray *files = VG_(newXA)(VG_(malloc), __FILE__, VG_(free), sizeof(ListedFile));
    list_files(files);
    VG_(setCmpFnXA)(files, latest_first);
    VG_(sortXA)(files);
    ULong total = 0;
    for (Word i = 0; i < VG_(sizeXA)(files); i++) {
        ListedFile *file = VG_(indexXA)(files, i);
        total += file->size;
        if (total > limit_in_bytes())
            VG_(unlink)(file->path);
        lp_free(file->path);
    }
    VG_(deleteXA)(files);
}
