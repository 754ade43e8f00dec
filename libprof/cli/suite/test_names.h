/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names a test so that the next run, in another folder, gives it the same name. The caller frees
   each result. */
#ifndef LP_TEST_NAMES_H
#define LP_TEST_NAMES_H

/* The program and its arguments, which end with NULL, less what tells where they lie. */
char *lp_name_of_command(char *const *words);

/* A file name that any archive takes, and the way back. A very long name is cut, and gets a hash.
 */
char *lp_folder_of_name(const char *name);
char *lp_name_of_folder(const char *folder);

#endif
