/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/job/process_labels.h"

#include <string.h>

#include "common/base/format.h"
#include "common/base/text.h"

enum { SHORT_ARGUMENTS = 32, MOST_WORDS = 3, LONGEST_WORD = 48 };

/* How many different commands of one program contain a word. The word LP_UNKNOWN counts all the
   program's commands. */
typedef struct {
    struct {
        LpText program, word;
    } key;
    uint32_t commands;
    LpText counted_in; /* the last command that was counted, so that none counts twice */
} Use;

typedef struct {
    LpTexts texts;
    LpTable uses;
} Census;

/* An iterator over the arguments of a command. */
typedef struct {
    const char *rest;
    LpText program, word;
    bool is_output; /* the word follows -o */
} Words;

static Words words_of(Census *census, const char *command)
{
    size_t size = strcspn(command, " ");
    const char *slash = memrchr(command, '/', size), *name = slash ? slash + 1 : command;
    return (Words){command + size,
                   lp_intern_bytes(&census->texts, name, (size_t)(command + size - name)),
                   LP_UNKNOWN, false};
}

static bool next_word(Census *census, Words *words)
{
    words->is_output = lp_equal(lp_text(&census->texts, words->word), "-o");
    words->rest += strspn(words->rest, " ");
    size_t size = strcspn(words->rest, " ");
    words->word = lp_intern_bytes(&census->texts, words->rest, size);
    words->rest += size;
    return size;
}

static Use *use_of(Census *census, LpText program, LpText word)
{
    return lp_table_get(&census->uses, &(Use){.key = {program, word}});
}

static void count_words(Census *census, const char *command, LpText number)
{
    Words words = words_of(census, command);
    do {
        Use *use = use_of(census, words.program, words.word);
        use->commands += use->counted_in != number;
        use->counted_in = number;
    } while (next_word(census, &words));
}

/* Kinds of argument, from the least informative to the most. */
typedef enum {
    OPTION_WITH_TEMPORARY,
    TEMPORARY,
    OPTION,
    PLAIN_WORD,
    ANY_FILE,
    OUTPUT,
    SOURCE,
    INTERESTS
} Interest;

static Interest interest_of(const char *word, bool is_output)
{
    static const char sources[] =
        "c cc cpp cxx C m mm f f90 F90 adb d go rs zig java ml hs py pl rb "
        "js sh s S ";
    const char *name = lp_basename(word), *dot = strrchr(name, '.');
    const char *folder = strstr(word, "/tmp/");
    bool is_temporary = folder && !strchr(folder + strlen("/tmp/"), '/');
    if (*word == '-')
        return is_temporary ? OPTION_WITH_TEMPORARY : OPTION;
    if (is_temporary)
        return TEMPORARY;
    if (is_output)
        return OUTPUT;
    if (!dot || dot == name)
        return PLAIN_WORD;
    return lp_is_listed(dot + 1, sources) ? SOURCE : ANY_FILE;
}

/* Scores a word for use in a label. A word that all the program's commands share scores lowest.
   Among the others, the kind of word counts for more than its rarity, since the rarest words are
   the names of temporary files. */
static uint64_t merit_of(Census *census, const Words *words)
{
    uint32_t all = use_of(census, words->program, LP_UNKNOWN)->commands;
    uint32_t holders = use_of(census, words->program, words->word)->commands;
    uint64_t interest = interest_of(lp_text(&census->texts, words->word), words->is_output);
    return (holders < all ? interest + INTERESTS : interest) << 32 | (all - holders + 1);
}

/* Returns LP_UNKNOWN if every word is taken. */
static LpText best_word(Census *census, Words words, const LpText taken[MOST_WORDS])
{
    LpText best = LP_UNKNOWN;
    uint64_t best_merit = 0;
    while (next_word(census, &words)) {
        uint64_t merit = merit_of(census, &words);
        for (unsigned i = 0; i < MOST_WORDS; i++)
            merit = taken[i] == words.word ? 0 : merit;
        if (merit > best_merit) {
            best = words.word;
            best_merit = merit;
        }
    }
    return best;
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* A long word is cut at its start, since the end of a path says the most. */
static void write_word(LpWriter *label, const char *word)
{
    size_t size = strlen(word);
    lp_write(label, size > LONGEST_WORD ? " ..." : " ");
    if (size > LONGEST_WORD)
        word += size - LONGEST_WORD;
    while (continues_character(*word))
        word++;
    lp_write(label, word);
}

static void write_telling_words(LpWriter *label, Census *census, Words words)
{
    LpText taken[MOST_WORDS] = {0};
    uint32_t fewest = use_of(census, words.program, LP_UNKNOWN)->commands;
    for (unsigned i = 0; i < MOST_WORDS; i++) {
        LpText word = best_word(census, words, taken);
        uint32_t holders = use_of(census, words.program, word)->commands;
        if (word == LP_UNKNOWN ||
            (i && (fewest == 1 || holders == use_of(census, words.program, LP_UNKNOWN)->commands)))
            return;
        write_word(label, lp_text(&census->texts, word));
        taken[i] = word;
        fewest = holders < fewest ? holders : fewest;
    }
}

/* Whether a few words can stand for the command. If the program ran with only one command line, a
   plain word would mislead, as `sh ls` does for `sh -c ls; make`. A file name would not. */
static bool has_telling_words(Census *census, Words words)
{
    bool has_any = use_of(census, words.program, LP_UNKNOWN)->commands > 1;
    while (!has_any && next_word(census, &words))
        has_any = interest_of(lp_text(&census->texts, words.word), words.is_output) > PLAIN_WORD;
    return has_any;
}

static void write_start(LpWriter *label, const char *arguments)
{
    size_t size = SHORT_ARGUMENTS;
    while (size && continues_character(arguments[size]))
        size--;
    lp_write_bytes(label, arguments, size);
    lp_write(label, "...");
}

char **lp_label_commands(const char *const *commands, uint32_t count)
{
    Census census = {.uses = LP_TABLE_OF(Use)};
    LpTexts seen;
    lp_texts_init(&census.texts);
    lp_texts_init(&seen);
    for (uint32_t i = 0; i < count; i++)
        if (!lp_is_interned(&seen, commands[i]))
            count_words(&census, commands[i], lp_intern(&seen, commands[i]));

    char **labels = lp_allocate(count, sizeof *labels);
    for (uint32_t i = 0; i < count; i++) {
        Words words = words_of(&census, commands[i]);
        LpWriter label = {0};
        lp_write(&label, lp_text(&census.texts, words.program));
        if (strlen(words.rest) <= SHORT_ARGUMENTS)
            lp_write(&label, words.rest);
        else if (has_telling_words(&census, words))
            write_telling_words(&label, &census, words);
        else
            write_start(&label, words.rest);
        lp_write_char(&label, '\0');
        labels[i] = label.bytes;
    }
    lp_texts_free(&seen);
    lp_texts_free(&census.texts);
    lp_table_clear(&census.uses);
    return labels;
}
