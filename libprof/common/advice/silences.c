/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/silences.h"

#include "common/advice/kinds.h"
#include "common/base/escape.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *const trait_keys[LP_TRAITS] = {"file=", "in=", "calls=", "subject="};

/* The entries' texts are patterns, and point into `file_text`. */
static char *file_text;
static LpTraits *entries;
static size_t entry_count;

static char *path_in(const char *directory, size_t size, const char *name)
{
    LpWriter path = {0};
    lp_write_bytes(&path, directory, size);
    lp_write_char(&path, '/');
    lp_write_bytes(&path, name, lp_length(name) + 1);
    return path.bytes;
}

char *lp_find_silence_file(const char *directory, bool exists(const char *path))
{
    for (size_t size = lp_length(directory) + 1; size--;) {
        if (directory[size] && directory[size] != '/')
            continue;
        char *path = path_in(directory, size, LP_SILENCE_FILE);
        if (exists(path))
            return path;
        lp_free(path);

        path = path_in(directory, size, ".git");
        bool is_top = exists(path);
        lp_free(path);
        if (is_top)
            break;
    }
    return NULL;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* Cuts the next word out of a line, in place, and removes its quotes. Returns NULL at the end of
   the line and at a comment. */
static char *take_word(char **line, bool *has_open_quote)
{
    char *from = *line;
    while (is_blank(*from))
        from++;
    if (!*from || *from == '#')
        return NULL;
    char *word = from, *to = from;
    for (; *from && (*has_open_quote || !is_blank(*from)); from++) {
        if (*from == '"')
            *has_open_quote = !*has_open_quote;
        else
            *to++ = *from;
    }
    *line = *from ? from + 1 : from;
    *to = '\0';
    return word;
}

/* Returns what is wrong with the word, or NULL. */
static const char *take_condition(LpTraits *entry, const char *word)
{
    for (LpTrait trait = 0; trait < LP_TRAITS; trait++) {
        if (!lp_starts_with(word, trait_keys[trait]))
            continue;
        const char *pattern = word + lp_length(trait_keys[trait]);
        if (!*pattern)
            return "has no value";
        if (entry->of[trait])
            return "repeats a condition; write a line for each";
        if (trait == LP_TRAIT_FILE && lp_contains(pattern, ":"))
            return "has a line number, which would move; name the function with in=";
        entry->of[trait] = trait == LP_TRAIT_FILE && lp_starts_with(pattern, "./")
                               ? pattern + lp_length("./")
                               : pattern;
        return NULL;
    }
    return "does not start with file=, in=, calls= or subject=";
}

static const char *take_kind(LpTraits *entry, const char *word)
{
    entry->kind = word;
    bool is_known = lp_equal(word, "*") || *lp_finding_kind_named(word)->name;
    return is_known ? NULL : "is not a kind of finding, such as repeated-call, or *";
}

static char *error_text(size_t line_number, const char *word, const char *problem)
{
    LpTexts texts;
    lp_texts_init(&texts);
    LpWriter text = {0};
    lp_write(&text, "line ");
    lp_write_decimal(&text, line_number);
    lp_write(&text, ": '");
    lp_write(&text, lp_text(&texts, lp_intern_escaped(&texts, word)));
    lp_write(&text, "' ");
    lp_write_bytes(&text, problem, lp_length(problem) + 1);
    lp_texts_free(&texts);
    return text.bytes;
}

/* Returns an error's text, or NULL. */
static char *take_line(char *line, size_t number)
{
    LpTraits entry = {0};
    bool has_open_quote = false;
    for (const char *word; (word = take_word(&line, &has_open_quote));) {
        const char *problem = has_open_quote ? "lacks a closing quote"
                              : entry.kind   ? take_condition(&entry, word)
                                             : take_kind(&entry, word);
        if (problem)
            return error_text(number, word, problem);
    }
    if (entry.kind) {
        entries = lp_reallocate(entries, entry_count + 1, sizeof entry);
        entries[entry_count++] = entry;
    }
    return NULL;
}

static char *take_lines(char *text)
{
    char *error = NULL;
    for (size_t number = 1; *text && !error; number++) {
        char *line = text;
        while (*text && *text != '\n' && *text != '\r')
            text++;
        char *end = text;
        text += lp_starts_with(text, "\r\n") ? 2 : *text != '\0';
        *end = '\0';
        error = take_line(line, number);
    }
    return error;
}

static char *copy_of(const char *bytes, size_t size)
{
    return __builtin_memcpy(lp_allocate(size + 1, 1), bytes, size);
}

char *lp_use_silences(const char *bytes, size_t size)
{
    static const char too_long[] = "the file is past the limit of 256 KiB";
    static const char not_text[] = "the file is not UTF-8 text; if it is UTF-16, save it as UTF-8";
    entry_count = 0;
    if (size > LP_LONGEST_SILENCE_FILE)
        return copy_of(too_long, sizeof too_long);
    lp_free(file_text);
    file_text = copy_of(bytes, size);
    if (lp_length(file_text) < size)
        return copy_of(not_text, sizeof not_text);

    size_t start = lp_starts_with(file_text, BYTE_ORDER_MARK) ? lp_length(BYTE_ORDER_MARK) : 0;
    char *error = take_lines(file_text + start);
    if (error)
        entry_count = 0;
    return error;
}

bool lp_has_silences(void)
{
    return entry_count > 0;
}

/* A checkout may lie anywhere, so a pattern may leave out a path's first folders. */
static bool matches_end_of_path(const char *pattern, const char *path)
{
    for (const char *at = path; *at; at++)
        if ((at == path || at[-1] == '/') && lp_matches_pattern(pattern, at))
            return true;
    return false;
}

static bool covers(const LpTraits *entry, const LpTraits *finding)
{
    bool is_covered = lp_matches_pattern(entry->kind, finding->kind);
    for (LpTrait trait = 0; is_covered && trait < LP_TRAITS; trait++) {
        const char *pattern = entry->of[trait], *text = finding->of[trait] ?: "";
        if (pattern)
            is_covered =
                (trait == LP_TRAIT_FILE ? matches_end_of_path : lp_matches_pattern)(pattern, text);
    }
    return is_covered;
}

bool lp_is_silenced(const LpTraits *finding)
{
    for (size_t i = 0; i < entry_count; i++)
        if (covers(&entries[i], finding))
            return true;
    return false;
}

void lp_write_silence(LpWriter *out, const LpTraits *traits)
{
    lp_write(out, traits->kind);
    for (LpTrait trait = 0; trait < LP_TRAITS; trait++) {
        const char *text = traits->of[trait];
        if (!text)
            continue;
        const char *quote = lp_contains(text, " ") ? "\"" : "";
        lp_write_char(out, ' ');
        lp_write(out, trait_keys[trait]);
        lp_write(out, quote);
        for (; *text; text++) {
            bool cannot_be_written = *text == '"' || (trait == LP_TRAIT_FILE && *text == ':');
            lp_write_bytes(out, cannot_be_written ? "*" : text, 1);
        }
        lp_write(out, quote);
    }
}
