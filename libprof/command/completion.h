/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The answers to `libprof --complete WORD...`, which completion/libprof.bash sends with the words
   up to the cursor. The first line of an answer says what belongs at the cursor:

       words         one of the lines that follow
       files, directories, profiles, pids
       program N     a program's own command line, of which N words come before the cursor

   If nothing can be offered, the answer is empty. The shell drops the words that do not match. */
#ifndef LP_COMPLETION_H
#define LP_COMPLETION_H

#include "command/command.h"
#include "common/base/option.h"

/* Starts an answer whose other lines are the words to choose from. */
void lp_begin_offering_words(void);

/* `tables` ends with NULL. */
void lp_offer_options(const LpOption *const *tables);

/* `word` is the option as it was typed, and `option` is NULL if it is not one of ours. */
void lp_offer_values(const LpOption *option, const char *word);

/* Offers the operand that follows those in `arguments`. */
void lp_offer_operand(const LpArguments *arguments);

#endif
