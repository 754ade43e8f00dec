/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/command.h"
#include "command/commands/native_limits.h"
#include "command/suite/filing.h"
#include "command/suite/withheld_words.h"
#include "common/base/format.h"
#include "common/options/tool_options.h"

#define UP_8 "../../../../../../../../"
#define OUT_FILE "--libprof-out-file"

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
   or a colon; such a directory is reached by climbing out of the launcher's own instead. */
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

/* Takes the value of OPTION=VALUE. That of a bare OPTION is empty. */
static bool take_value(const char *argument, const char *option, const char **value)
{
    const char *end = lp_starts_with(argument, option) ? argument + strlen(option) : NULL;
    if (!end || (*end && *end != '='))
        return false;
    *value = *end ? end + 1 : end;
    return true;
}

/* Returns what is wrong with the arguments, or NULL. */
static const char *parse(Launch *launch, char **arguments)
{
    const char *out_file = NULL;
    for (; *arguments && **arguments == '-' && !lp_equal(*arguments, "--"); arguments++) {
        take_value(*arguments, OUT_FILE, &out_file);
        if (lp_equal(*arguments, "--children"))
            launch->children = true;
        else if (!take_value(*arguments, "--out-dir", &launch->out_dir) &&
                 !take_value(*arguments, "--name", &launch->name))
            launch->words[launch->count++] = *arguments;
    }
    launch->program = arguments + (*arguments && lp_equal(*arguments, "--"));
    if (launch->out_dir && !*launch->out_dir)
        return "--out-dir needs a directory: --out-dir=DIR";
    if (launch->name && !*launch->name)
        return "--name needs a name: --name=NAME";
    if (launch->name && !launch->out_dir)
        return "--name names a test in --out-dir=DIR, which is not given";
    if (launch->out_dir && out_file)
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
        /* It comes first, so that the user's own --trace-children=no wins. */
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

static int run(int argc, char **argv)
{
    enum { MOST_ADDED_WORDS = 5 + LP_MOST_LIMIT_OPTIONS };
    Launch launch = {.words = lp_allocate((size_t)argc + MOST_ADDED_WORDS, sizeof(char *)),
                     .count = 2};
    launch.count += lp_native_limit_options(launch.words + launch.count);
    const char *fault = parse(&launch, argv + 1);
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

static void print_options(void)
{
    LpWriter text = {0};
    lp_write_tool_options(&text);
    fwrite(text.bytes, 1, text.size, stdout);
    lp_free(text.bytes);
}

const LpCommand lp_command_run = {
    .name = "run",
    .purpose = "run a program under the profiler",
    .help = "Usage: libprof run [OPTION]... PROGRAM [ARGUMENT]...\n"
            "Run PROGRAM under `valgrind --tool=libprof`, print the summary and write "
            "libprof.out.PID.\n"
            "The exit status is the program's, and everything after PROGRAM is the program's too.\n"
            "Valgrind's own options, such as -q and --log-file=FILE, work too.\n"
            "\n"
            "    --children\n"
            "        profile the programs that PROGRAM starts too\n"
            "    --out-dir=<directory>\n"
            "        file this run and its children as one test, for `libprof diff`\n"
            "    --name=<name> [made from the command]\n"
            "        the name of that test\n",
    .print_more_help = print_options,
    .run = run,
};
