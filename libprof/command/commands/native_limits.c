/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/commands/native_limits.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* Valgrind reserves 7 kB for each thread that this allows. A higher limit would be useless, since
   it runs out of mappings at about 7,000 real threads. */
#define THREADS_OPTION "--max-threads=5120"

/* Valgrind's default limit on the stack, and the largest limit that is asked for. Even a 32-bit
   program has room for that. */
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

/* Whether the option is set in VALGRIND_OPTS or in a .valgrindrc. An option on the command line
   would override the user's choice there. */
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
