/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/stamps.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool spells_build_id(const char *digits, LpBytes build_id)
{
    if (strlen(digits) != 2 * build_id.size)
        return false;
    for (size_t i = 0; i < build_id.size; i++) {
        char pair[3];
        snprintf(pair, sizeof pair, "%02x", ((const unsigned char *)build_id.bytes)[i]);
        if (memcmp(pair, digits + 2 * i, 2) != 0)
            return false;
    }
    return true;
}

LpNumber lp_stamp_of_contents(LpBytes contents)
{
    LpNumber hash;
    snprintf(hash.text, sizeof hash.text, "fnv:%016" PRIx64,
             lp_hash_bytes(LP_HASH_START, contents.bytes, contents.size));
    return hash;
}

static bool stamp_fits(const char *stamp, LpBytes contents, LpBytes build_id)
{
    static const char by_build_id[] = "build-id:";
    if (lp_starts_with(stamp, by_build_id))
        return spells_build_id(stamp + strlen(by_build_id), build_id);
    return !strcmp(stamp, lp_stamp_of_contents(contents).text);
}

bool lp_has_mixed_stamps(const LpProfile *profile, LpText path)
{
    uint32_t count = 0;
    LP_EACH (const LpStamp, stamp, &profile->stamps)
        count += stamp->key.path == path;
    return count > 1;
}

LpFileState lp_check_stamp(const LpProfile *profile, LpText path, LpBytes contents,
                           LpBytes build_id)
{
    if (lp_has_mixed_stamps(profile, path))
        return LP_FILE_MIXED;
    LP_EACH (const LpStamp, stamp, &profile->stamps)
        if (stamp->key.path == path)
            return stamp_fits(lp_profile_text(profile, stamp->key.stamp), contents, build_id)
                       ? LP_FILE_SAME
                       : LP_FILE_CHANGED;
    return LP_FILE_UNCHECKED;
}

int lp_open_regular(const char *path, const char **cause)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        *cause = "not a regular file";
        return -1;
    }
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        *cause = strerror(errno);
    return descriptor;
}

char *lp_describe_file(const char *path, LpFileState state, const char *cause)
{
    static const char *const predicates[] = {
        [LP_FILE_UNCHECKED] = " was not read during the run, so it may be another version",
        [LP_FILE_TOUCHED] = " has a later date than the run, so it may be another version",
        [LP_FILE_UNBUILT] = " is newer than the program, which may not have been rebuilt",
        [LP_FILE_ASTRAY] =
            " has its calls on other lines than the program did, so it may be another version",
        [LP_FILE_OUTDATED] = " has changed since the program was built",
        [LP_FILE_MISSING] = " cannot be read: ",
        [LP_FILE_CHANGED] = " has changed since the run",
        [LP_FILE_MIXED] = " changed between the runs that are summed here",
    };
    LP_ASSERT(state != LP_FILE_SAME);
    LpWriter sentence = {0};
    lp_write(&sentence, path);
    lp_write(&sentence, predicates[state]);
    if (state == LP_FILE_MISSING)
        lp_write(&sentence, cause);
    lp_write_char(&sentence, '\0');
    return sentence.bytes;
}
