/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Strings: the few operations that code without libc needs, and a pool that numbers them. */
#ifndef LP_TEXT_H
#define LP_TEXT_H

#include "common/base/table.h"

size_t lp_length(const char *text);
int lp_compare(const char *left, const char *right);
bool lp_equal(const char *left, const char *right);
bool lp_starts_with(const char *text, const char *prefix);
bool lp_ends_with(const char *text, const char *suffix);
bool lp_contains(const char *text, const char *part);
const char *lp_basename(const char *path);

/* The terminator is in no set. */
bool lp_is_one_of(char byte, const char *set);

/* The caller frees the copy. */
char *lp_copy_of_text(const char *text);

/* Whether a word is in a list such as "open stat* ". Each word of the list must be followed by a
   space. A word that ends in * matches every word with that prefix. */
bool lp_is_listed(const char *word, const char *list);

/* In the pattern, each * stands for any text. */
bool lp_matches_pattern(const char *pattern, const char *text);

/* The hash is FNV-1a. Profiles store the hashes of source files, so it must never change. */
#define LP_HASH_START 0xcbf29ce484222325
uint64_t lp_hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* A string's number in a pool. Equal strings have equal numbers. */
typedef uint32_t LpText;

/* Every pool starts with "???", the callgrind format's word for a name that is not known. */
#define LP_UNKNOWN ((LpText)0)

typedef struct {
    LpTable strings;
} LpTexts;

void lp_texts_init(LpTexts *texts);
void lp_texts_free(LpTexts *texts);
LpText lp_intern_bytes(LpTexts *texts, const char *bytes, size_t size);
LpText lp_intern(LpTexts *texts, const char *text);

bool lp_is_interned(const LpTexts *texts, const char *text);

/* The result lasts as long as the pool. */
const char *lp_text(const LpTexts *texts, LpText text);

#endif
