/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/misses.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/text.h"
#include "debuginfo/paths.h"

static const time_t seconds_remembered[] = {
    [LP_NOT_FOUND] = (time_t)24 * 60 * 60,
    [LP_SERVER_FAILED] = (time_t)10 * 60,
};

/* Returns the path of the file that records a miss, or NULL if the user has no cache directory. */
static char *path_of_miss(const char *servers, const char *build_id_digits)
{
    static const char *const caches[][2] = {
        {"DEBUGINFOD_CACHE_PATH", ""}, {"XDG_CACHE_HOME", ""}, {"HOME", "/.cache"}};
    uint64_t hash = lp_hash_bytes(LP_HASH_START, servers, strlen(servers));
    hash = lp_hash_bytes(hash, build_id_digits, strlen(build_id_digits));
    for (size_t i = 0; i < LP_LENGTH(caches); i++) {
        const char *directory = getenv(caches[i][0]);
        if (directory && *directory)
            return lp_printed("%s%s/libprof/misses/%016" PRIx64, directory, caches[i][1], hash);
    }
    return NULL;
}

bool lp_is_recent_miss(const char *servers, const char *build_id_digits)
{
    char *path = path_of_miss(servers, build_id_digits);
    struct stat status;
    bool is_known = path && stat(path, &status) == 0;
    bool is_recent = is_known && status.st_mtime > time(NULL);
    if (is_known && !is_recent)
        unlink(path);
    lp_free(path);
    return is_recent;
}

void lp_note_miss(const char *servers, const char *build_id_digits, LpDownloadFailure miss)
{
    char *path = path_of_miss(servers, build_id_digits);
    if (!path)
        return;
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0) {
        struct timespec expiry = {.tv_sec = time(NULL) + seconds_remembered[miss]};
        futimens(file, (struct timespec[]){expiry, expiry});
        close(file);
    }
    lp_free(path);
}
