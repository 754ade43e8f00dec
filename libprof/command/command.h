/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the subcommands of `libprof` have in common. */
#ifndef LP_COMMAND_H
#define LP_COMMAND_H

#include "common/profile/profile.h"
#include "hosted/host.h"

/* What a command takes besides its options. */
typedef enum {
    LP_TAKES_PROFILES,
    LP_TAKES_FUNCTION_AND_PROFILES,
    LP_TAKES_SOURCE_AND_PROFILES,
    LP_TAKES_PROGRAM, /* a program and its arguments */
    LP_TAKES_REQUEST, /* a process id and a request */
    LP_TAKES_NOTHING,
} LpOperands;

typedef struct LpCommand LpCommand;

/* One use of a command. main owns the arrays, and each of them ends with NULL. */
typedef struct {
    const LpCommand *command;
    char **words; /* all that follow the command's name */
    int word_count;
    bool wants_completion; /* Complete the last word, and do not run the command. */

    /* lp_parse_options fills these. */
    char **operands;
    int operand_count;
    char **valgrind_options; /* the options that `run` does not take itself */
    int valgrind_option_count;
} LpArguments;

/* Each commands/NAME.c defines one, named lp_command_NAME. */
struct LpCommand {
    const char *name;
    const char *purpose; /* one line, for `libprof --help` */
    const char *help;    /* what `libprof NAME --help` prints before the options */
    LpOperands operands;
    bool shows_findings;         /* so lp_parse_options reads the file that silences them */
    const char *const *requests; /* of LP_TAKES_REQUEST; ends with NULL */

    /* Starts with lp_parse_options or lp_open_view, and returns the exit status. main checks
       afterwards that standard output was written. */
    int (*run)(LpArguments *arguments);
};

/* Returns `status` if all of standard output was written. Otherwise it says so, and returns
   LP_EXIT_ERROR. */
int lp_flush_output(int status);

/* Prints "libprof: MESSAGE" on standard error and returns LP_EXIT_ERROR. */
int lp_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints "libprof: MESSAGE" on standard error. */
void lp_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
