/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdio.h>
#include <string.h>

#include "command/command.h"
#include "command/completion.h"
#include "command/options.h"
#include "command/spelling.h"

/* The commands, grouped by the user's task as `libprof --help` shows them. */
// clang-format off
#define EACH_COMMAND(HEADING, COMMAND) \
    HEADING("Make a profile") \
    COMMAND(run) \
    COMMAND(control) \
    COMMAND(calibrate) \
    HEADING("See what is slow, and what to do about it") \
    COMMAND(findings) \
    COMMAND(lines) \
    COMMAND(flat) \
    COMMAND(objects) \
    COMMAND(syscalls) \
    COMMAND(startup) \
    COMMAND(growth) \
    HEADING("Follow the calls") \
    COMMAND(callers) \
    COMMAND(paths) \
    COMMAND(tree) \
    COMMAND(show) \
    HEADING("Look at processes, threads and waiting") \
    COMMAND(processes) \
    COMMAND(threads) \
    COMMAND(waits) \
    HEADING("Look inside your own code (needs --detail=line)") \
    COMMAND(source) \
    COMMAND(asm) \
    COMMAND(loops) \
    COMMAND(coverage) \
    COMMAND(order) \
    HEADING("Compare and combine profiles") \
    COMMAND(diff) \
    COMMAND(merge) \
    HEADING("View a profile in another program") \
    COMMAND(html) \
    COMMAND(folded) \
    /* end of commands */
// clang-format on

#define SKIP(heading)
#define DECLARE(name) extern const LpCommand lp_command_##name;
#define ADDRESS(name) &lp_command_##name,

EACH_COMMAND(SKIP, DECLARE)
static const LpCommand *const commands[] = {EACH_COMMAND(SKIP, ADDRESS)};

enum { MOST_TYPING_ERRORS = 2 };

static void print_usage(FILE *stream)
{
    fputs("Usage: libprof COMMAND [OPTION]... [ARGUMENT]...\n"
          "Profile a program's calls into the C library, and read the profiles.\n",
          stream);
#define PRINT_HEADING(heading) fputs("\n" heading ":\n", stream);
#define PRINT_COMMAND(name) fprintf(stream, "  %-11s%s\n", #name, lp_command_##name.purpose);
    EACH_COMMAND(PRINT_HEADING, PRINT_COMMAND)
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

/* `words` starts with the command's name. */
static int run_command(int count, char **words, bool wants_completion)
{
    const LpCommand *command = find_command(words[0]);
    if (!command)
        return LP_EXIT_ERROR;
    char **operands = lp_allocate((size_t)count, sizeof *operands);
    char **valgrind_options = lp_allocate((size_t)count, sizeof *valgrind_options);
    LpArguments arguments = {command,
                             words + 1,
                             count - 1,
                             wants_completion,
                             .operands = operands,
                             .valgrind_options = valgrind_options};
    int status = command->run(&arguments);
    lp_free(operands);
    lp_free(valgrind_options);
    return status;
}

/* Answers `libprof --complete WORD...`, which completion.h describes. */
static int complete(int count, char **words)
{
    bool is_after_help = count == 2 && !strcmp(words[0], "help");
    if (count > 1 && !is_after_help)
        return run_command(count, words, true);
    lp_begin_offering_words();
    if (count == 1 && words[0][0] == '-') {
        puts("--help\n--version");
        return LP_EXIT_OK;
    }
    for (size_t i = 0; i < LP_LENGTH(commands); i++)
        puts(commands[i]->name);
    if (!is_after_help)
        puts("help");
    return LP_EXIT_OK;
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
    if (!strcmp(argv[1], "--complete"))
        return complete(argc - 2, argv + 2);
    bool help = !strcmp(argv[1], "help") || lp_is_help_option(argv[1]);
    if (help && (argc == 2 || lp_is_help_option(argv[2]) || !strcmp(argv[2], "help"))) {
        print_usage(stdout);
        return LP_EXIT_OK;
    }
    if (help)
        return run_command(2, (char *[]){argv[2], "--help", NULL}, false);
    return run_command(argc - 1, argv + 1, false);
}

int main(int argc, char **argv)
{
    return lp_flush_output(dispatch(argc, argv));
}
