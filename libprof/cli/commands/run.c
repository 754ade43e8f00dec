/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/format.h"
#include "cli/command.h"
#include "profile/tool_options.h"

#define UP_8 "../../../../../../../../"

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
    char *tool = joined(path, "/", "libprof-amd64-linux");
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

static bool names_a_program(char **arguments)
{
    while (*arguments && **arguments == '-' && strcmp(*arguments, "--") != 0)
        arguments++;
    return *arguments && (**arguments != '-' || arguments[1]);
}

static int run(int argc, char **argv)
{
    if (!names_a_program(argv + 1))
        return lp_error("run needs a program: libprof run [OPTION]... PROGRAM [ARGUMENT]...");
    char *directory = find_tool_directory();
    if (!directory)
        return lp_error("the Valgrind tool is in neither %s (from this command) nor %s",
                        LP_TOOL_DIR_FROM_BINDIR, LP_TOOL_DIR);

    char **arguments = lp_allocate((size_t)argc + 2, sizeof *arguments);
    arguments[0] = LP_VALGRIND;
    arguments[1] = select_tool(directory);
    memcpy(arguments + 2, argv + 1, (size_t)(argc - 1) * sizeof *arguments);
    execvp(arguments[0], arguments);

    int status = lp_error("cannot run %s: %s", LP_VALGRIND, strerror(errno));
    lp_free(arguments[1]);
    lp_free(arguments);
    free(directory);
    return status;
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
    .help =
        "Usage: libprof run [OPTION]... PROGRAM [ARGUMENT]...\n"
        "Run PROGRAM under `valgrind --tool=libprof`, print the summary and write "
        "libprof.out.PID.\n"
        "The exit status is the program's, and everything after PROGRAM is the program's too.\n"
        "Valgrind's own options, such as -q, --log-file=FILE and --trace-children=yes, work too.\n"
        "\n",
    .print_more_help = print_options,
    .run = run,
};
