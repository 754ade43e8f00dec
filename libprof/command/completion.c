/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/completion.h"

#include <stdio.h>
#include <string.h>

void lp_begin_offering_words(void)
{
    puts("words");
}

void lp_offer_options(const LpOption *const *tables)
{
    lp_begin_offering_words();
    for (; *tables; tables++)
        for (const LpOption *option = *tables; option->name; option++)
            printf("--%s%s\n", option->name, lp_option_has_value(option) ? "=" : "");
    puts("--help");
}

void lp_offer_values(const LpOption *option, const char *word)
{
    /* Valgrind's own options that take a file are named like --log-file. */
    if (option ? option->path == LP_NAMES_FILE : lp_contains(word, "-file=")) {
        puts("files");
    } else if (option && option->path == LP_NAMES_DIRECTORY) {
        puts("directories");
    } else if (option && lp_option_words(option)) {
        lp_begin_offering_words();
        for (const char *const *value = lp_option_words(option); *value; value++)
            puts(*value);
    }
}

/* A request has one word or two, as in "zero" and "collect on". */
static void offer_request(const LpArguments *arguments)
{
    lp_begin_offering_words();
    for (const char *const *request = arguments->command->requests; *request; request++) {
        size_t length = strcspn(*request, " ");
        if (arguments->operand_count == 1)
            printf("%.*s\n", (int)length, *request);
        else if (arguments->operand_count == 2 && (*request)[length] &&
                 strlen(arguments->operands[1]) == length &&
                 lp_starts_with(*request, arguments->operands[1]))
            puts(*request + length + 1);
    }
}

void lp_offer_operand(const LpArguments *arguments)
{
    bool is_first = !arguments->operand_count;
    switch (arguments->command->operands) {
    case LP_TAKES_PROFILES:
        puts("profiles");
        break;
    case LP_TAKES_FUNCTION_AND_PROFILES:
        if (!is_first)
            puts("profiles");
        break;
    case LP_TAKES_SOURCE_AND_PROFILES:
        puts(is_first ? "files" : "profiles");
        break;
    case LP_TAKES_PROGRAM:
        printf("program %d\n", arguments->operand_count);
        break;
    case LP_TAKES_REQUEST:
        if (is_first)
            puts("pids");
        else
            offer_request(arguments);
        break;
    case LP_TAKES_NOTHING:
        break;
    }
}
