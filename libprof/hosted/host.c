/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "hosted/host.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/host.h"

void lp_out_of_memory(void)
{
    fputs("libprof: out of memory\n", stderr); /* lp_error would allocate memory. */
    exit(LP_EXIT_ERROR);
}

void lp_exit_if_out_of_memory(void)
{
    if (errno == ENOMEM)
        lp_out_of_memory();
}

static void *or_exit(void *block)
{
    if (!block)
        lp_out_of_memory();
    return block;
}

void *lp_allocate_for(const char *tag, size_t count, size_t size)
{
    (void)tag;
    return or_exit(calloc(count ? count : 1, size));
}

void *lp_reallocate_for(const char *tag, void *block, size_t count, size_t size)
{
    (void)tag;
    return or_exit(reallocarray(block, count ? count : 1, size));
}

void lp_free(void *block)
{
    free(block);
}

void lp_panic(const char *what)
{
    fprintf(stderr, "libprof: internal error: %s\n", what);
    abort();
}

char *lp_vprinted(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        lp_out_of_memory();
    return text;
}

char *lp_printed(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = lp_vprinted(format, arguments);
    va_end(arguments);
    return text;
}

uint64_t lp_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

const char *lp_temporary_directory(void)
{
    const char *directory = getenv("TMPDIR");
    return directory && *directory ? directory : P_tmpdir;
}
