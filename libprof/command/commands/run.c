/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/commands/native_limits.h"
#include "command/options.h"
#include "command/suite/filing.h"
#include "command/suite/withheld_words.h"
#include "common/base/format.h"

#define UP_8 "../../../../../../../../"
#define OUT_FILE "--libprof-out-file"

/* Valgrind's name and --tool come before its other options. */
enum { FIRST_OPTION = 2 };

static char *joined(const char *first, const char *second, const char *third)
{
    LpWriter text = {0};
    lp_write(&text, first);
    lp_write(&text, second);
    lp_write_bytes(&text, third, strlen(third) + 1);
    return text.bytes;
}

/* Returns the directory's real path if it holds the tool, else NULL. */
static char *tool_directory_at(const char *parent, const char *directory)
{
    char *path = joined(parent, directory, "");
    char *tool = joined(path, "/", "libprof-" LP_MAIN_PLATFORM);
    char *found = access(tool, X_OK) == 0 ? realpath(path, NULL) : NULL;
    lp_free(tool);
    lp_free(path);
    return found;
}

static char *find_tool_directory(void)
{
    char *command = realpath("/proc/self/exe", NULL), *found = NULL;
    if (command) {
        strrchr(command, '/')[1] = '\0';
        found = tool_directory_at(command, LP_TOOL_DIR_FROM_BINDIR);
        free(command);
    }
    return found ? found : tool_directory_at("", LP_TOOL_DIR);
}

/* Returns the --tool option. Valgrind puts VALGRIND_LIB into LD_PRELOAD, which cannot hold a blank
   or a colon. A directory with such a character is therefore given in the tool's name, as a path
   that climbs with ../ out of Valgrind's own directory. */
static char *select_tool(const char *directory)
{
    if (strpbrk(directory, " :")) {
        unsetenv("VALGRIND_LIB");
        return joined("--tool=" UP_8 UP_8 UP_8, directory + 1, "/libprof");
    }
    setenv("VALGRIND_LIB", directory, true);
    return joined("--tool=", "libprof", "");
}

/* A command line, with the options that are this command's own set apart from Valgrind's. */
typedef struct {
    const char *out_dir, *name;
    bool children;
    char **words; /* Valgrind's name, --tool and its options so far */
    int count;
    char **program; /* with its arguments */
} Launch;

/* Returns what is wrong with the arguments, or NULL. */
static const char *find_fault(const Launch *launch)
{
    bool has_out_file = false;
    for (int i = FIRST_OPTION; i < launch->count; i++)
        has_out_file |= lp_starts_with(launch->words[i], OUT_FILE "=");
    if (launch->name && !launch->out_dir)
        return "--name names a test in --out-dir=DIR, which is not given";
    if (launch->out_dir && has_out_file)
        return "give either --out-dir or " OUT_FILE;
    if (!*launch->program)
        return "run needs a program: libprof run [OPTION]... PROGRAM [ARGUMENT]...";
    return NULL;
}

/* Returns the option that sends the profiles to their test's folder, or NULL, having said why. */
static char *out_file_option(const Launch *launch)
{
    LpWithheldName made = lp_withhold_words(launch->program);
    char *pattern = launch->name ? lp_file_run(launch->out_dir, launch->name, NULL)
                                 : lp_file_run(launch->out_dir, made.name, made.outline);
    char *option = pattern ? joined(OUT_FILE, "=", pattern) : NULL;
    lp_free(pattern);
    lp_free(made.name);
    lp_free(made.outline);
    return option;
}

/* Returns only on failure. */
static void start_valgrind(Launch *launch, const char *tool_directory)
{
    char *out_file = launch->out_dir ? out_file_option(launch) : NULL, **words = launch->words;
    if (launch->out_dir && !out_file)
        return;
    words[0] = LP_VALGRIND;
    words[1] = select_tool(tool_directory);
    if (launch->children || launch->out_dir) {
        /* This option comes first, so that the user's own --trace-children=no overrides it. */
        memmove(words + 3, words + 2, (size_t)(launch->count++ - 2) * sizeof *words);
        words[2] = "--trace-children=yes";
    }
    if (out_file)
        words[launch->count++] = out_file;
    words[launch->count++] = "--";
    for (char **word = launch->program; *word; word++)
        words[launch->count++] = *word;
    execvp(words[0], words);

    lp_error("cannot run %s: %s", LP_VALGRIND, strerror(errno));
    lp_free(words[1]);
    lp_free(out_file);
}

static int run(LpArguments *arguments)
{
    enum { MOST_ADDED_WORDS = 5 + LP_MOST_LIMIT_OPTIONS };
    Launch launch = {.count = FIRST_OPTION, .program = arguments->operands};
    const LpOption options[] = {
        {"children", .help = "profile the programs that PROGRAM starts too",
         .flag = &launch.children},
        {"out-dir", "DIR", "file this run and its children as one test, for `libprof diff`",
         .text = &launch.out_dir, .needs = "a directory", .path = LP_NAMES_DIRECTORY},
        {"name", "NAME", "the name of that test", .text = &launch.name, .needs = "a name",
         .default_text = "made from the command"},
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    launch.words =
        lp_allocate((size_t)arguments->word_count + 1 + MOST_ADDED_WORDS, sizeof(char *));
    launch.count += lp_native_limit_options(launch.words + launch.count);
    for (int i = 0; i < arguments->valgrind_option_count; i++)
        launch.words[launch.count++] = arguments->valgrind_options[i];

    const char *fault = find_fault(&launch);
    char *directory = find_tool_directory();
    if (fault)
        lp_error("%s", fault);
    else if (!directory)
        lp_error("the Valgrind tool is in neither %s (from this command) nor %s",
                 LP_TOOL_DIR_FROM_BINDIR, LP_TOOL_DIR);
    else
        start_valgrind(&launch, directory);
    lp_free(launch.words);
    free(directory);
    return LP_EXIT_ERROR;
}

const LpCommand lp_command_run = {
    .name = "run",
    .purpose = "run a program under the profiler",
    .help = "Usage: libprof run [OPTION]... PROGRAM [ARGUMENT]...\n"
            "Run PROGRAM under `valgrind --tool=libprof`, print the summary and write "
            "libprof.out.PID.\n"
            "The exit status is the program's, and everything after PROGRAM is the program's too.\n"
            "Valgrind's own options, such as -q and --log-file=FILE, work too.\n",
    .operands = LP_TAKES_PROGRAM,
    .run = run,
};
