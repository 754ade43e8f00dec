/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps secrets out of a profile, since profiles and reports get shared. */
#ifndef LP_SECRETS_H
#define LP_SECRETS_H

#include "common/profile/profile.h"
#include "common/profile/secrets/marks.h"

/* Values that are known to be secret, and so are masked wherever else they appear. */
typedef struct {
    LpTexts values;
} LpSecrets;

/* Starts with the values of the secret variables in the environment, which may be NULL. */
void lp_secrets_init(LpSecrets *secrets, char *const *environment);
void lp_secrets_free(LpSecrets *secrets);

/* Joins words, which end with NULL, and marks their secrets. A very long command is cut. */
LpMarkedText lp_marked_command(const LpSecrets *secrets, char *const *words);
void lp_marked_command_free(LpMarkedText *command);

/* Returns the command's first `count` words, masked, and then NULL. A word that was cut off is
   empty. Free the result with lp_free_words. */
char **lp_masked_words(const LpMarkedText *command, size_t count);
void lp_free_words(char **words);

/* Remembers the values that are marked in the command, and marks their other occurrences in it. */
void lp_learn_secrets(LpSecrets *secrets, const LpMarkedText *command);

/* Masks the texts that come from the program: commands, endings, warnings, threads' names, and the
   subjects of system calls, findings and waits. Records that become alike are summed. */
void lp_mask_profile(LpProfile *profile, const LpSecrets *secrets);

#endif
