/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Remembers which debug files the debuginfod servers failed to deliver, so that the next report
   does not wait for them again. debuginfod's own client remembers only some misses, and only for
   ten minutes.

   Each miss is an empty file in the user's cache directory. The file's modification time says when
   the servers may be asked again. */
#ifndef LP_DEBUGINFO_MISSES_H
#define LP_DEBUGINFO_MISSES_H

#include <stdbool.h>

typedef enum { LP_NOT_FOUND, LP_SERVER_FAILED } LpDownloadFailure;

bool lp_is_recent_miss(const char *servers, const char *build_id_digits);

/* Does nothing if the cache cannot be written. */
void lp_note_miss(const char *servers, const char *build_id_digits, LpDownloadFailure miss);

#endif
