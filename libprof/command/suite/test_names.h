/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names a test so that the next run, in another folder, gives it the same name. The caller frees
   each result. */
#ifndef LP_TEST_NAMES_H
#define LP_TEST_NAMES_H

#include "common/base/format.h"

void lp_write_name_of_program(LpWriter *out, const char *path);
void lp_write_name_of_argument(LpWriter *out, const char *word);

/* Whether an argument could be a password. A path, an option without a value, and a value of a few
   characters could not. */
bool lp_could_be_secret(const char *word);

/* The command that a profile records, less what tells where its program and arguments lie. */
char *lp_name_of_line(const char *command);

/* A file name that any archive takes, and the way back. A very long name is cut, and gets a hash.
 */
char *lp_folder_of_name(const char *name);
char *lp_name_of_folder(const char *folder);

#endif
