/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/commands/native_limits.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* Each possible thread costs Valgrind 7 kB. It runs out of mappings at about 7,000 real ones. */
#define THREADS_OPTION "--max-threads=5120"

/* Even a 32-bit program has room for the larger of these. */
enum { VALGRINDS_STACK_BYTES = 16 << 20, LARGEST_STACK_BYTES = 1 << 30 };

static bool file_mentions(const char *directory, const char *option)
{
    char path[PATH_MAX], *text = NULL;
    size_t capacity = 0;
    snprintf(path, sizeof path, "%s/.valgrindrc", directory ? directory : ".");
    FILE *file = fopen(path, "r");
    bool found = file && getdelim(&text, &capacity, '\0', file) > 0 && strstr(text, option);
    if (file)
        fclose(file);
    free(text);
    return found;
}

/* The command line would override these places. */
static bool user_has_set(const char *option)
{
    const char *variable = getenv("VALGRIND_OPTS");
    return (variable && strstr(variable, option)) || file_mentions(getenv("HOME"), option) ||
           file_mentions(".", option);
}

int lp_native_limit_options(char **words)
{
    static char stack_option[sizeof "--main-stacksize=4294967295"];
    int count = 0;
    if (!user_has_set("--max-threads"))
        words[count++] = THREADS_OPTION;
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur > VALGRINDS_STACK_BYTES &&
        !user_has_set("--main-stacksize")) {
        unsigned bytes =
            stack.rlim_cur < LARGEST_STACK_BYTES ? stack.rlim_cur : LARGEST_STACK_BYTES;
        snprintf(stack_option, sizeof stack_option, "--main-stacksize=%u", bytes);
        words[count++] = stack_option;
    }
    return count;
}
