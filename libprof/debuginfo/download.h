/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Fetching debug files from the debuginfod servers that DEBUGINFOD_URLS names. */
#ifndef LP_DEBUGINFO_DOWNLOAD_H
#define LP_DEBUGINFO_DOWNLOAD_H

/* Returns the path of a file in debuginfod's cache, which the caller frees, or NULL. Any failure
   but a server's not having the file goes to lp_keep_first(problem). The first request to a
   server is announced on standard error. */
char *lp_download_debug_file(const char *build_id_digits, char **problem);

#endif
