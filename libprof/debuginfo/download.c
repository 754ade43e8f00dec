/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/download.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "debuginfo/paths.h"

char *lp_download_debug_file(const char *build_id_digits, char **problem)
{
    const char *servers = getenv("DEBUGINFOD_URLS");
    if (!servers || !*servers)
        return NULL;

    /* It brings some thirty libraries with it, which would slow every start if it were linked. */
    void *library = dlopen("libdebuginfod.so.1", RTLD_LAZY);
    if (!library) {
        lp_keep_first(problem, lp_printed("debuginfod cannot be used: %s", dlerror()));
        return NULL;
    }
    void *(*begin)(void) = dlsym(library, "debuginfod_begin");
    int (*find)(void *, const char *, int, char **) = dlsym(library, "debuginfod_find_debuginfo");
    void (*end)(void *) = dlsym(library, "debuginfod_end");

    void *client = begin();
    char *cached = NULL, *path = NULL;
    int result = client ? find(client, build_id_digits, 0, &cached) : -ENOMEM;
    if (result >= 0) {
        close(result);
        path = lp_printed("%s", cached);
        free(cached);
    } else if (result != -ENOENT) {
        lp_keep_first(problem, lp_printed("debuginfod failed: %s", strerror(-result)));
    }
    end(client);
    return path;
}
