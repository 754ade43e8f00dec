/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/command.h"

bool lp_stream_sink(void *stream, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size;
}

static bool fill_and_close(FILE *stream, LpFill *fill, const void *context)
{
    if (!stream)
        return false;
    fill(stream, context);
    bool filled = !ferror(stream);
    return fclose(stream) == 0 && filled;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

/* The temporary file that is being written. It is removed at exit, since running out of memory ends
   the command in the middle of a write. */
static const char *unfinished_file;

__attribute__((destructor)) static void remove_unfinished_file(void)
{
    if (unfinished_file)
        unlink(unfinished_file);
    unfinished_file = NULL;
}

static bool write_and_rename(const char *path, mode_t mode, LpFill *fill, const void *context)
{
    static const char pattern[] = ".libprof.tmpXXXXXX";
    size_t directory_size = (size_t)(lp_basename(path) - path);
    char *temporary = lp_allocate(directory_size + sizeof pattern, 1);
    memcpy(mempcpy(temporary, path, directory_size), pattern, sizeof pattern);

    int descriptor = mkstemp(temporary);
    unfinished_file = descriptor >= 0 ? temporary : NULL;
    bool written = descriptor >= 0 && fill_and_close(fdopen(descriptor, "w"), fill, context) &&
                   chmod(temporary, mode) == 0 && rename(temporary, path) == 0;
    int cause = errno;
    if (written)
        unfinished_file = NULL;
    remove_unfinished_file();
    lp_free(temporary);
    errno = cause;
    return written;
}

bool lp_replace_file(const char *path, LpFill *fill, const void *context)
{
    if (!strcmp(path, "-")) {
        fill(stdout, context);
        return true;
    }
    struct stat old;
    char *target = NULL;
    bool written;
    if (stat(path, &old) != 0) {
        written = write_and_rename(path, new_file_mode(), fill, context);
    } else if (S_ISREG(old.st_mode)) {
        target = realpath(path, NULL);
        written = target && access(target, W_OK) == 0 &&
                  write_and_rename(target, old.st_mode & ACCESSPERMS, fill, context);
    } else {
        written = fill_and_close(fopen(path, "w"), fill, context); /* a pipe or a device */
    }
    if (!written)
        lp_error("cannot write %s: %s", path, strerror(errno));
    free(target);
    return written;
}
