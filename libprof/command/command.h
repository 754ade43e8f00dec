/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the subcommands of `libprof` have in common. */
#ifndef LP_COMMAND_H
#define LP_COMMAND_H

#include "common/profile/profile.h"
#include "hosted/host.h"

/* Each commands/NAME.c defines one, named lp_command_NAME. Completion reads its help: the operands
   in the "Usage:" line, and each option from the start of an indented line. */
typedef struct {
    const char *name;
    const char *purpose;           /* one line, for `libprof --help` */
    const char *help;              /* all of `libprof NAME --help` */
    void (*print_more_help)(void); /* optional; prints what follows `help` */

    /* argv[0] is "libprof NAME", ready for getopt_long. main answers --help itself, and checks
       afterwards that standard output was written. Returns the exit status. */
    int (*run)(int argc, char **argv);
} LpCommand;

/* Prints "libprof: MESSAGE" on standard error and returns LP_EXIT_ERROR. */
int lp_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints "libprof: MESSAGE" on standard error. */
void lp_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
