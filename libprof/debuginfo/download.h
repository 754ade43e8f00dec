/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Fetches debug files from the debuginfod servers that DEBUGINFOD_URLS names. */
#ifndef LP_DEBUGINFO_DOWNLOAD_H
#define LP_DEBUGINFO_DOWNLOAD_H

/* Returns the path of a file in debuginfod's cache, which the caller frees, or NULL. A failure is
   recorded in *problem with lp_keep_first, unless the servers simply lack the file. The first
   request to a server is announced on standard error. */
char *lp_download_debug_file(const char *build_id_digits, char **problem);

#endif
