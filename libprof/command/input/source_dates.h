/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Uses dates to tell whether a source file is the one that the profiled code was compiled from.

   A stamp says only what the file held during the run, and a run without line detail stamps no
   sources. But a source is the right one if the profiled object still exists, and was built after
   the source was written. If that object is gone, a source is trusted if nothing has touched it
   since the run began. A later date alone proves no change, because a checkout gives every file a
   new date. */
#ifndef LP_SOURCE_DATES_H
#define LP_SOURCE_DATES_H

#include "command/input/stamps.h"

typedef struct {
    LpFileState state;
    /* An object built from the source is still at its path, though perhaps rebuilt. */
    bool has_object;
    bool has_profiled_object; /* That object is the very one that ran. */
} LpSourceDating;

/* `found` is where the source `path` lies today. `is_as_stamped` says that the file is known to
   hold what it held during the run. The resulting state is LP_FILE_CHANGED if the source was
   written after the run and its object has been rebuilt. Any other result passes
   lp_file_is_usable. */
LpSourceDating lp_date_source(const LpProfile *profile, LpText path, const char *found,
                              bool is_as_stamped);

#endif
