/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names a test so that it gets the same name when it is run from another directory. The caller
   frees each result. */
#ifndef LP_TEST_NAMES_H
#define LP_TEST_NAMES_H

#include "common/base/format.h"

void lp_write_name_of_program(LpWriter *out, const char *path);
void lp_write_name_of_argument(LpWriter *out, const char *word);

/* Whether an argument could be a password. A path, an option without a value, and a value of a few
   characters could not. */
bool lp_could_be_secret(const char *word);

/* Returns a test's name for the command that a profile records. The name leaves out the directories
   of the program and its arguments. */
char *lp_name_of_line(const char *command);

/* These convert a test's name to a file name that any archive accepts, and back. A very long name
   is cut short, and a hash is appended. */
char *lp_folder_of_name(const char *name);
char *lp_name_of_folder(const char *folder);

#endif
