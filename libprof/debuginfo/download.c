/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/download.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "debuginfo/misses.h"
#include "debuginfo/paths.h"

/* debuginfod's client calls this while it talks to a server, but not for a file that is in its
   cache. Some distributions set DEBUGINFOD_URLS, so the user may not know that requests leave the
   machine. */
static int announce(void *client, long done, long all)
{
    static bool has_announced;
    (void)client, (void)done, (void)all;
    if (!has_announced)
        fputs("libprof: fetching debug information from the servers in DEBUGINFOD_URLS; "
              "unset it to work offline\n",
              stderr);
    has_announced = true;
    return 0;
}

/* Returns 0 and sets `*path`, or returns an errno value. */
static int ask_servers(void *library, const char *build_id_digits, char **path)
{
    void *(*begin)(void) = dlsym(library, "debuginfod_begin");
    void (*set_progress)(void *, int (*)(void *, long, long)) =
        dlsym(library, "debuginfod_set_progressfn");
    int (*find)(void *, const char *, int, char **) = dlsym(library, "debuginfod_find_debuginfo");
    void (*end)(void *) = dlsym(library, "debuginfod_end");

    void *client = begin();
    if (!client)
        return ENOMEM;
    set_progress(client, announce);
    char *cached = NULL;
    int result = find(client, build_id_digits, 0, &cached);
    end(client);
    if (result < 0) {
        announce(NULL, 0, 0); /* Newer clients report no progress if the refusal comes quickly. */
        return -result;
    }
    close(result);
    *path = lp_printed("%s", cached);
    free(cached);
    return 0;
}

char *lp_download_debug_file(const char *build_id_digits, char **problem)
{
    const char *servers = getenv("DEBUGINFOD_URLS");
    if (!servers || !*servers || lp_is_recent_miss(servers, build_id_digits))
        return NULL;

    /* libdebuginfod needs some thirty other libraries. Linking it would slow every start, so it is
       loaded on demand. */
    void *library = dlopen("libdebuginfod.so.1", RTLD_LAZY);
    if (!library) {
        lp_keep_first(problem, lp_printed("debuginfod cannot be used: %s", dlerror()));
        return NULL;
    }
    char *path = NULL;
    int error = ask_servers(library, build_id_digits, &path);
    if (error)
        lp_note_miss(servers, build_id_digits, error == ENOENT ? LP_NOT_FOUND : LP_SERVER_FAILED);
    if (error && error != ENOENT)
        lp_keep_first(problem, lp_printed("debuginfod failed: %s", strerror(error)));
    return path;
}
