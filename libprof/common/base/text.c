/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/base/text.h"

typedef struct {
    struct {
        uint32_t hash;
        uint32_t collision; /* tells apart strings that have the same hash */
    } key;
    char *bytes;
    size_t size;
} String;

size_t lp_length(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

int lp_compare(const char *left, const char *right)
{
    while (*left && *left == *right)
        left++, right++;
    return (unsigned char)*left - (unsigned char)*right;
}

bool lp_equal(const char *left, const char *right)
{
    return lp_compare(left, right) == 0;
}

bool lp_starts_with(const char *text, const char *prefix)
{
    while (*prefix && *prefix == *text)
        text++, prefix++;
    return !*prefix;
}

bool lp_ends_with(const char *text, const char *suffix)
{
    size_t length = lp_length(text), suffix_length = lp_length(suffix);
    return length >= suffix_length && lp_equal(text + length - suffix_length, suffix);
}

bool lp_contains(const char *text, const char *part)
{
    for (; *text; text++)
        if (lp_starts_with(text, part))
            return true;
    return !*part;
}

bool lp_is_one_of(char byte, const char *set)
{
    while (*set && *set != byte)
        set++;
    return *set;
}

char *lp_copy_of_text(const char *text)
{
    size_t size = lp_length(text) + 1;
    return __builtin_memcpy(lp_allocate(size, 1), text, size);
}

const char *lp_basename(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/')
            name = path + 1;
    return name;
}

bool lp_is_listed(const char *word, const char *list)
{
    while (*list) {
        const char *rest = word;
        while (*list != ' ' && *list == *rest)
            list++, rest++;
        if (*list == '*' || (*list == ' ' && !*rest))
            return true;
        while (*list++ != ' ')
            continue;
    }
    return false;
}

uint64_t lp_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return hash;
}

void lp_texts_init(LpTexts *texts)
{
    texts->strings = LP_TABLE_OF(String);
    lp_intern(texts, "???");
}

void lp_texts_free(LpTexts *texts)
{
    LP_EACH (String, string, &texts->strings)
        lp_free(string->bytes);
    lp_table_clear(&texts->strings);
}

static bool holds(const String *string, const char *bytes, size_t size)
{
    if (string->size != size)
        return false;
    for (size_t i = 0; i < size; i++)
        if (string->bytes[i] != bytes[i])
            return false;
    return true;
}

static String first_key_for(const char *bytes, size_t size)
{
    uint64_t hash = lp_hash_bytes(LP_HASH_START, bytes, size);
    return (String){.key.hash = (uint32_t)(hash ^ hash >> 32)};
}

bool lp_is_interned(const LpTexts *texts, const char *text)
{
    size_t size = lp_length(text);
    for (String wanted = first_key_for(text, size);; wanted.key.collision++) {
        uint32_t index = lp_table_find(&texts->strings, &wanted.key);
        if (index == LP_NONE || holds(lp_table_at(&texts->strings, index), text, size))
            return index != LP_NONE;
    }
}

LpText lp_intern_bytes(LpTexts *texts, const char *bytes, size_t size)
{
    for (String wanted = first_key_for(bytes, size);; wanted.key.collision++) {
        LpText text = lp_table_add(&texts->strings, &wanted.key);
        String *string = lp_table_at(&texts->strings, text);
        if (!string->bytes) {
            string->bytes = lp_allocate(size + 1, 1);
            string->size = size;
            __builtin_memcpy(string->bytes, bytes, size);
            return text;
        }
        if (holds(string, bytes, size))
            return text;
    }
}

LpText lp_intern(LpTexts *texts, const char *text)
{
    return lp_intern_bytes(texts, text, lp_length(text));
}

const char *lp_text(const LpTexts *texts, LpText text)
{
    return ((const String *)lp_table_at(&texts->strings, text))->bytes;
}

/* After a mismatch, only the latest * needs to take more. */
bool lp_matches_pattern(const char *pattern, const char *text)
{
    const char *after_star = NULL, *end_of_star = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            end_of_star = text;
        } else if (*pattern == *text) {
            pattern++, text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++end_of_star;
        } else {
            return false;
        }
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern;
}
