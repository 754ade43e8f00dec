/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells from dates whether a source file is the one that the profiled code was compiled from.

   A stamp can say only what the file held during the run, and a run without line detail stamps no
   sources. But a file is the right one if the profiled object still exists, and was built after the
   file was written. Without that object, a file is trusted if nothing has touched it since the run
   began. A later date alone proves no change, because a checkout gives every file one. */
#ifndef LP_SOURCE_DATES_H
#define LP_SOURCE_DATES_H

#include "command/input/stamps.h"

typedef struct {
    LpFileState state;
    bool has_object; /* an object of the file still lies where it did, though it may be rebuilt */
    bool has_profiled_object; /* and it is the one that ran */
} LpSourceDating;

/* `found` is where the source `path` lies today. `is_as_stamped` says that it is known to hold what
   it did during the run. The state is a usable one, or LP_FILE_CHANGED if the file was written
   after the run and its object is by now another. */
LpSourceDating lp_date_source(const LpProfile *profile, LpText path, const char *found,
                              bool is_as_stamped);

#endif
