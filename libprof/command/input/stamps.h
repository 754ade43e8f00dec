/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells whether a source file or an object is still the one that a profile was made with. */
#ifndef LP_STAMPS_H
#define LP_STAMPS_H

#include "common/base/format.h"
#include "common/profile/profile.h"

/* The states are in rising order of doubt. */
typedef enum {
    LP_FILE_SAME,
    LP_FILE_UNCHECKED, /* readable, but the profile has no stamp for it */
    LP_FILE_TOUCHED,   /* a source without a stamp, whose date is later than the run */
    LP_FILE_UNBUILT,   /* a source that was written after its object, and before the run */
    LP_FILE_ASTRAY,    /* a source whose lines seem to have moved, and whose object is gone */
    LP_FILE_MISSING,   /* a file that is missing or unreadable */
    LP_FILE_OUTDATED,  /* as LP_FILE_UNBUILT, and its lines are seen to have moved */
    LP_FILE_CHANGED,
    LP_FILE_MIXED, /* the summed profiles were made with different versions of it */
} LpFileState;

static inline bool lp_file_is_usable(LpFileState state)
{
    return state < LP_FILE_MISSING;
}

static inline bool lp_file_has_changed(LpFileState state)
{
    return state > LP_FILE_MISSING;
}

typedef struct {
    const void *bytes;
    size_t size;
} LpBytes;

LpNumber lp_stamp_of_contents(LpBytes contents);

/* Compares a file's present contents, or its build-id (which may be empty), with its stamp. */
LpFileState lp_check_stamp(const LpProfile *profile, LpText path, LpBytes contents,
                           LpBytes build_id);

/* Whether the profile is a sum over different versions of the file, whose addresses and lines then
   mean nothing. This does not read the file. */
bool lp_has_mixed_stamps(const LpProfile *profile, LpText path);

/* Returns a descriptor, or returns -1 and sets *cause. A pipe or a device is refused without
   blocking. */
int lp_open_regular(const char *path, const char **cause);

/* Returns a sentence, without a full stop, about a file whose state is not LP_FILE_SAME. The caller
   frees it. */
char *lp_describe_file(const char *path, LpFileState state, const char *cause);

#endif
