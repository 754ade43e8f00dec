/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/completion.h"
#include "command/debug_option.h"
#include "command/output.h"
#include "command/process_option.h"
#include "command/silence_file.h"
#include "common/options/tool_options.h"

enum { MOST_TABLES = 3 };

/* Walks over a command line, one operand or option at a time. */
typedef struct {
    const LpOption *tables[MOST_TABLES + 1]; /* ends with NULL */
    char **next, **end;
    bool is_past_options;

    /* The command line is like Valgrind's: a value follows only an "=", names are never shortened,
       unknown options are allowed, and the first operand ends the options. */
    bool runs_program;
} Scanner;

typedef struct {
    char *word;
    bool is_operand;
    const LpOption *option; /* NULL if the word is an operand, or an unknown option */
    const char *value;      /* NULL if the option was given none */
} Argument;

bool lp_is_help_option(const char *word)
{
    return lp_equal(word, "--help") || lp_equal(word, "-h");
}

static Scanner start_scanner(const LpArguments *arguments, const LpOption *options)
{
    Scanner scanner = {.tables = {options},
                       .next = arguments->words,
                       .end = arguments->words + arguments->word_count};
    LpOperands operands = arguments->command->operands;
    scanner.runs_program = operands == LP_TAKES_PROGRAM;
    if (operands != LP_TAKES_PROGRAM && operands != LP_TAKES_REQUEST &&
        operands != LP_TAKES_NOTHING) {
        scanner.tables[1] = lp_process_options;
        scanner.tables[2] = lp_debug_options;
    }
    return scanner;
}

/* As in GNU programs, a name may be cut short while only one option starts that way. */
static const LpOption *find_name(const Scanner *scanner, const char *name, size_t length)
{
    const LpOption *longer = NULL;
    unsigned longer_count = 0;
    for (const LpOption *const *table = scanner->tables; *table; table++) {
        for (const LpOption *option = *table; option->name; option++) {
            if (strncmp(option->name, name, length) != 0)
                continue;
            if (!option->name[length])
                return option;
            longer = option;
            longer_count++;
        }
    }
    return length && longer_count == 1 && !scanner->runs_program ? longer : NULL;
}

static const LpOption *find_letter(const Scanner *scanner, char letter)
{
    for (const LpOption *const *table = scanner->tables; *table; table++)
        for (const LpOption *option = *table; option->name; option++)
            if (option->letter == letter)
                return option;
    return NULL;
}

/* Reads one word that starts with a dash: "--name", "--name=value", "-o" or "-ovalue". */
static Argument read_option(const Scanner *scanner, char *word)
{
    if (word[1] != '-')
        return (Argument){word, false, find_letter(scanner, word[1]), word[2] ? word + 2 : NULL};
    const char *name = word + 2, *end = strchrnul(name, '=');
    return (Argument){word, false, find_name(scanner, name, (size_t)(end - name)),
                      *end ? end + 1 : NULL};
}

static bool awaits_value(const Scanner *scanner, const Argument *argument)
{
    return argument->option && lp_option_has_value(argument->option) && !argument->value &&
           !scanner->runs_program;
}

/* Returns false at the end of the command line. */
static bool scan(Scanner *scanner, Argument *argument)
{
    if (scanner->next < scanner->end && !scanner->is_past_options &&
        lp_equal(*scanner->next, "--")) {
        scanner->is_past_options = true;
        scanner->next++;
    }
    if (scanner->next == scanner->end)
        return false;
    char *word = *scanner->next++;
    if (scanner->is_past_options || word[0] != '-' || !word[1]) {
        *argument = (Argument){word, .is_operand = true};
        scanner->is_past_options |= scanner->runs_program;
        return true;
    }
    *argument = read_option(scanner, word);
    if (awaits_value(scanner, argument) && scanner->next < scanner->end)
        argument->value = *scanner->next++;
    return true;
}

/* `run` leaves the tool's options to the tool, but it describes and completes them. */
static Scanner with_tool_options(Scanner scanner)
{
    if (scanner.runs_program)
        scanner.tables[1] = lp_tool_options();
    return scanner;
}

static bool asks_for_help(Scanner scanner)
{
    for (Argument argument; scan(&scanner, &argument);)
        if (!argument.is_operand && lp_is_help_option(argument.word))
            return true;
    return false;
}

static void print_help(const LpCommand *command, Scanner scanner)
{
    LpWriter out = {.sink = lp_stream_sink, .context = stdout};
    lp_write(&out, command->help);
    lp_write(&out, "\nOptions, with their defaults in brackets:\n");
    for (const LpOption *const *table = scanner.tables; *table; table++)
        lp_write_options_help(&out, *table);
    lp_writer_close(&out);
}

static void print_fixed_values(Scanner scanner)
{
    for (const LpOption *const *table = scanner.tables; *table; table++)
        for (const LpOption *option = *table; option->name; option++)
            for (const char *const *word = lp_option_words(option); word && *word; word++)
                printf("--%s=%s\n", option->name, *word);
}

/* The last word of the command line is the unfinished one. */
static void complete(LpArguments *arguments, Scanner scanner)
{
    char *unfinished = *--scanner.end;
    Argument last = {0};
    while (scan(&scanner, &last))
        if (last.is_operand)
            arguments->operands[arguments->operand_count++] = last.word;

    if (awaits_value(&scanner, &last)) {
        lp_offer_values(last.option, last.word);
    } else if (scanner.is_past_options || unfinished[0] != '-') {
        lp_offer_operand(arguments);
    } else if (strchr(unfinished, '=')) {
        lp_offer_values(read_option(&scanner, unfinished).option, unfinished);
    } else {
        lp_offer_options(scanner.tables);
    }
}

/* Answers a request for help, completion or a list of values. Returns false if the command line is
   not such a request, and so is meant to run the command. */
static bool answer_question(LpArguments *arguments, Scanner scanner)
{
    if (arguments->wants_completion)
        complete(arguments, scanner);
    else if (asks_for_help(scanner))
        print_help(arguments->command, scanner);
    else if (arguments->word_count == 1 && lp_equal(arguments->words[0], "--list-values"))
        print_fixed_values(scanner);
    else
        return false;
    return true;
}

static bool set_option(const LpArguments *arguments, const Argument *argument)
{
    const LpOption *option = argument->option;
    if (option->preceding_operands) {
        if (*option->preceding_operands != LP_NONE) {
            lp_error("--%s can be given only once", option->name);
            return false;
        }
        *option->preceding_operands = (uint32_t)arguments->operand_count;
    }
    LpWriter fault = {0};
    bool is_set = lp_set_option(option, argument->value, &fault);
    if (!is_set)
        lp_error("%.*s", (int)fault.size, fault.bytes);
    lp_free(fault.bytes);
    return is_set;
}

bool lp_parse_options(LpArguments *arguments, const LpOption *options)
{
    Scanner scanner = start_scanner(arguments, options);
    if (answer_question(arguments, with_tool_options(scanner)))
        exit(lp_flush_output(LP_EXIT_OK));

    for (Argument argument; scan(&scanner, &argument);) {
        if (argument.is_operand) {
            arguments->operands[arguments->operand_count++] = argument.word;
        } else if (argument.option) {
            if (!set_option(arguments, &argument))
                return false;
        } else if (scanner.runs_program) {
            arguments->valgrind_options[arguments->valgrind_option_count++] = argument.word;
        } else {
            const char *name = arguments->command->name;
            lp_error("%s has no option '%s'; `libprof %s --help` lists its options", name,
                     argument.word, name);
            return false;
        }
    }
    return !arguments->command->shows_findings || lp_load_silences();
}
