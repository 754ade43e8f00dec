/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "command/command.h"
#include "command/debug_option.h"
#include "command/process_option.h"
#include "command/spelling.h"

/* In the order of `libprof --help`: making a profile, reading one, comparing and converting. */
// clang-format off
#define EACH_COMMAND(COMMAND) \
    COMMAND(run) \
    COMMAND(control) \
    COMMAND(calibrate) \
    COMMAND(findings) \
    COMMAND(flat) \
    COMMAND(callers) \
    COMMAND(paths) \
    COMMAND(tree) \
    COMMAND(objects) \
    COMMAND(syscalls) \
    COMMAND(startup) \
    COMMAND(processes) \
    COMMAND(threads) \
    COMMAND(waits) \
    COMMAND(show) \
    COMMAND(source) \
    COMMAND(asm) \
    COMMAND(loops) \
    COMMAND(coverage) \
    COMMAND(order) \
    COMMAND(diff) \
    COMMAND(merge) \
    COMMAND(folded) \
    COMMAND(html) \
    /* end of commands */
// clang-format on

#define DECLARE(name) extern const LpCommand lp_command_##name;
#define ADDRESS(name) &lp_command_##name,

EACH_COMMAND(DECLARE)
static const LpCommand *const commands[] = {EACH_COMMAND(ADDRESS)};

enum { MOST_TYPING_ERRORS = 2 };

static void print_usage(FILE *stream)
{
    fputs("Usage: libprof COMMAND [OPTION]... [ARGUMENT]...\n"
          "Profile a program's calls into the C library, and read the profiles.\n\n",
          stream);
    for (size_t i = 0; i < LP_LENGTH(commands); i++)
        fprintf(stream, "  %-10s%s\n", commands[i]->name, commands[i]->purpose);
    fputs("\nA command that reads profiles sums the files it is given; - is standard input. With\n"
          "no file it reads the newest run in this directory.\n"
          "`libprof help COMMAND` lists a command's options; `libprof --version` the version.\n",
          stream);
}

/* Returns NULL, having said why, if there is no such command. */
static const LpCommand *find_command(const char *name)
{
    const char *nearest = NULL;
    size_t least = MOST_TYPING_ERRORS + 1;
    for (size_t i = 0; i < LP_LENGTH(commands); i++) {
        const char *known = commands[i]->name;
        if (!strcmp(known, name))
            return commands[i];
        size_t distance = *name && lp_starts_with(known, name) ? 1 : lp_edit_distance(name, known);
        if (distance < least) {
            least = distance;
            nearest = known;
        }
    }
    if (strchr(name, '/'))
        lp_error("'%s' is not a command; to profile a program, use `libprof run PROGRAM`", name);
    else if (nearest)
        lp_error("'%s' is not a command; did you mean '%s'?", name, nearest);
    else
        lp_error("'%s' is not a command; `libprof --help` lists them", name);
    return NULL;
}

static bool is_help_option(const char *argument)
{
    return !strcmp(argument, "--help") || !strcmp(argument, "-h");
}

static bool asks_for_help(const LpCommand *command, char **arguments)
{
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (is_help_option(*arguments))
            return true;
        if (!strcmp(command->name, "run") && **arguments != '-')
            break; /* the rest is the profiled program's */
    }
    return false;
}

static bool reads_profiles(const LpCommand *command)
{
    return command != &lp_command_run && command != &lp_command_control &&
           command != &lp_command_calibrate;
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return LP_EXIT_ERROR;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("libprof " LP_VERSION);
        return LP_EXIT_OK;
    }
    bool help = !strcmp(argv[1], "help") || is_help_option(argv[1]);
    if (help && (argc == 2 || is_help_option(argv[2]) || !strcmp(argv[2], "help"))) {
        print_usage(stdout);
        return LP_EXIT_OK;
    }
    const LpCommand *command = find_command(argv[help ? 2 : 1]);
    if (!command)
        return LP_EXIT_ERROR;
    if (help || asks_for_help(command, argv + 2)) {
        fputs(command->help, stdout);
        if (command->print_more_help)
            command->print_more_help();
        if (reads_profiles(command))
            printf("\n%s%s", lp_process_option_help, lp_debug_option_help);
        return LP_EXIT_OK;
    }
    static char full_name[32];
    snprintf(full_name, sizeof full_name, "libprof %s", command->name);
    argv[1] = full_name;
    int count = argc - 1;
    if (reads_profiles(command) &&
        (!lp_take_debug_options(&count, argv + 1) || !lp_take_process_options(&count, argv + 1)))
        return LP_EXIT_ERROR;
    return command->run(count, argv + 1);
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return lp_error("cannot write to standard output: %s", strerror(errno));
    return status;
}
