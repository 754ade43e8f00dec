/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/command.h"
#include "common/base/format.h"

enum { MOST_OPTIONS = 16, FIRST_OPTION_CODE = 256 };

static bool take_count(const LpOption *option, const char *text)
{
    uint64_t most = option->count ? UINT32_MAX : UINT64_MAX;
    char *end;
    errno = 0;
    uint64_t count = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || count > most) {
        lp_error("--%s takes a whole number from 0 to %" PRIu64 ", not '%s'", option->name, most,
                 text);
        return false;
    }
    if (option->count)
        *option->count = (uint32_t)count;
    else
        *option->large_count = count;
    return true;
}

static bool take_percent(const LpOption *option, const char *text)
{
    char *end;
    errno = 0;
    *option->percent = strtod(text, &end);
    bool plain = end > text && end == text + strspn(text, "0123456789.") && !errno;
    if (plain && (!*end || !strcmp(end, "%")))
        return true;
    lp_error("--%s takes a percentage such as 5%% or 0.5%%, not '%s'", option->name, text);
    return false;
}

static bool take_choice(const LpOption *option, const char *text)
{
    for (unsigned i = 0; option->words[i]; i++) {
        if (!strcmp(option->words[i], text)) {
            *option->choice = i;
            return true;
        }
    }
    LpWriter list = {0};
    for (const char *const *word = option->words; *word; word++) {
        lp_write(&list, word == option->words ? "" : word[1] ? ", " : " or ");
        lp_write(&list, *word);
    }
    lp_error("--%s takes %.*s, not '%s'", option->name, (int)list.size, list.bytes, text);
    lp_free(list.bytes);
    return false;
}

static void add_value(LpOptionValues *values, const char *text)
{
    values->items = lp_reallocate(values->items, values->count + 1, sizeof *values->items);
    values->items[values->count++] = text;
}

static bool take(const LpOption *option, const char *text)
{
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = text;
    else if (option->values)
        add_value(option->values, text);
    else if (option->percent)
        return take_percent(option, text);
    else
        return option->choice ? take_choice(option, text) : take_count(option, text);
    return true;
}

static void print_fixed_values(const LpOption *options)
{
    for (const LpOption *option = options; option->name; option++)
        for (const char *const *word = option->words; word && *word; word++)
            printf("--%s=%s\n", option->name, *word);
}

bool lp_parse_options(int argc, char **argv, const LpOption *options)
{
    if (argc == 2 && lp_equal(argv[1], "--list-values")) {
        print_fixed_values(options);
        exit(LP_EXIT_OK);
    }
    struct option known[MOST_OPTIONS + 1] = {{0}};
    for (int i = 0; options[i].name; i++) {
        LP_ASSERT(i < MOST_OPTIONS);
        known[i] =
            (struct option){options[i].name, options[i].flag ? no_argument : required_argument,
                            NULL, FIRST_OPTION_CODE + i};
    }
    for (int code; (code = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (code < FIRST_OPTION_CODE) {
            lp_note("`%s --help` lists the options", argv[0]);
            return false;
        }
        if (!take(&options[code - FIRST_OPTION_CODE], optarg))
            return false;
    }
    return true;
}

bool lp_take_shared_option(int *argc, char **argv, const char *name, bool take(const char *value))
{
    bool is_operand = false, taken = true;
    int kept = 1;
    for (int i = 1; i < *argc && taken; i++) {
        is_operand |= lp_equal(argv[i], "--");
        if (!is_operand && lp_equal(argv[i], name))
            taken = take(argv[++i]);
        else if (!is_operand && lp_starts_with(argv[i], name) && argv[i][lp_length(name)] == '=')
            taken = take(argv[i] + lp_length(name) + 1);
        else
            argv[kept++] = argv[i];
    }
    argv[ *argc = kept] = NULL;
    return taken;
}
