/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A test's folder is made before its program has had the chance to wipe a password from its
   arguments. So an argument that could be one is withheld from the folder's name. A file in the
   folder holds an outline of the test's whole name, which is filled in from the command that the
   profile records, where wiped arguments are masked. For `./parse data.json strict` it is:

       word parse
       word data.json
       recorded 2

   The number counts the words of the recorded command, from 0. */
#ifndef LP_WITHHELD_WORDS_H
#define LP_WITHHELD_WORDS_H

#include <stdbool.h>

typedef struct {
    char *name;    /* the test's name, without the arguments that are withheld */
    char *outline; /* NULL if no argument is withheld */
} LpWithheldName;

/* `words` is the command, and ends with NULL. The caller frees both members of the result. */
LpWithheldName lp_withhold_words(char *const *words);

/* Returns false and sets errno on failure. */
bool lp_save_outline(const char *folder, const char *outline);

/* Returns the whole name of the test in the folder, which the caller frees. `command` is the
   command that the profile records, or NULL if the run left no profile. */
char *lp_whole_name(const char *folder, const char *command);

#endif
