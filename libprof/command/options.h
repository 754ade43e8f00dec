/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a subcommand's arguments by its table of options (see common/base/option.h). */
#ifndef LP_OPTIONS_H
#define LP_OPTIONS_H

#include "command/command.h"
#include "common/base/option.h"

/* Sets the options' variables, and fills in the operands of `arguments`. A command that reads
   profiles also gets --process and --debug-dir. On failure this says why and returns false.

   If help or completion was asked for, this prints the answer and ends the program. So a command
   must call it before doing anything else. */
bool lp_parse_options(LpArguments *arguments, const LpOption *options);

bool lp_is_help_option(const char *word);

#endif
