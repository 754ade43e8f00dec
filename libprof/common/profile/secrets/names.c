/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/secrets/names.h"

#include "common/base/text.h"

/* A name is a secret's if it has one of these anywhere, as in DB_PASSWORD_PROD. */
static const char *const secret_stems[] = {"password",   "passwords", "passwd",
                                           "passphrase", "secret",    "secrets"};

/* If such a name ends in one of these words, as in PASSWORD_FILE, its value only describes the
   secret. */
static const char descriptions[] =
    "file files path dir directory fd stdin env var command cmd program length len size min max "
    "name id type prompt policy format mode store method encryption algorithm timeout ttl url ";

/* A name is a secret's if it ends in one of these, even within a word, as in AUTHTOKEN. */
static const char *const secret_endings[] = {
    "token",   "apikey",    "accesskey", "privatekey", "credential", "credentials",
    "sshpass", "storepass", "keypass",   "dbpass",     "pgpass",     "authorization",
};

static const char secret_last_words[] =
    "pass pw pwd passin passout passcode auth bearer cookie jwt otp psk ";

/* These words say which secret is meant, as in GITHUB_TOKEN_CI, so they are passed over. */
static const char qualifiers[] = "ci dev live new old prod production staging string test value ";

/* "key" or "token" means a secret if one of these words comes before it, as in API_KEY. */
static const char kinds_of_secret_key[] =
    "access account admin api app auth client decryption encryption hmac licence license master "
    "private session shared signing subscription ";

enum { LONGEST_WORD = 31, SHORTEST_RANDOM_KEY = 16 };

typedef struct {
    char text[LONGEST_WORD + 1];
} Word;

/* If the word is too long, only its end is kept. */
static Word in_lower_case(LpExcerpt excerpt)
{
    Word word = {0};
    if (lp_excerpt_length(excerpt) > LONGEST_WORD)
        excerpt.start = excerpt.end - LONGEST_WORD;
    for (char *next = word.text; excerpt.start < excerpt.end;)
        *next++ = lp_lower_case(*excerpt.start++);
    return word;
}

bool lp_excerpt_is_listed(LpExcerpt excerpt, const char *list)
{
    return lp_excerpt_length(excerpt) && lp_is_listed(in_lower_case(excerpt).text, list);
}

static bool is_capital(char byte)
{
    return lp_lower_case(byte) != byte;
}

static bool is_letter(char byte)
{
    return lp_is_letter_or_digit(byte) && byte > '9';
}

/* Removes the first word from the name. The word is empty if there are no more. */
static Word take_word(LpExcerpt *name)
{
    while (name->start < name->end && !is_letter(*name->start))
        name->start++;
    LpExcerpt word = {name->start, name->start};
    while (word.end < name->end && is_letter(*word.end) &&
           !(word.end > word.start && is_capital(*word.end) && !is_capital(word.end[-1])))
        word.end++;
    name->start = word.end;
    return in_lower_case(word);
}

static bool ends_with_one_of(const Word *word, const char *const *endings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (lp_ends_with(word->text, endings[i]))
            return true;
    return false;
}

/* A setting such as that of ffmpeg's "-pass 2" or of "--auth=none" gives nothing away. */
static bool is_setting(LpExcerpt value)
{
    bool is_small_number = lp_excerpt_length(value) <= 2;
    for (const char *at = value.start; is_small_number && at < value.end; at++)
        is_small_number = *at >= '0' && *at <= '9';
    return is_small_number || lp_excerpt_is_listed(value, "yes no on off true false none ");
}

/* Whether the value is a long run of letters and digits that is neither a file's name nor a
   field's. */
static bool looks_like_random_key(LpExcerpt value)
{
    bool has_digit = false;
    for (const char *at = value.start; at < value.end; at++) {
        if (*at == '.' || *at == ' ' || *at == ',' || (*at == '/' && at == value.start))
            return false;
        has_digit |= *at >= '0' && *at <= '9';
    }
    return has_digit && lp_excerpt_length(value) >= SHORTEST_RANDOM_KEY;
}

static bool is_number(LpExcerpt value)
{
    while (value.start < value.end && *value.start >= '0' && *value.start <= '9')
        value.start++;
    return value.start == value.end;
}

/* These two words mean a secret wherever they stand in a name, as in API_TOKEN_EU. */
static bool is_secret_pair(const Word *first, const Word *second)
{
    if (lp_equal(first->text, "pass"))
        return lp_is_listed(second->text, "phrase word ");
    return lp_is_listed(second->text, "key keys token ") &&
           lp_is_listed(first->text, kinds_of_secret_key);
}

bool lp_names_secret(LpExcerpt name, LpExcerpt value)
{
    if (is_setting(value))
        return false;
    if (lp_excerpt_is_listed(name, "pwd ") && *value.start == '/')
        return false; /* This is the shell's working directory. */

    Word last = {0};
    bool has_stem = false;
    for (Word word = take_word(&name); *word.text; word = take_word(&name)) {
        if (lp_is_listed(word.text, qualifiers))
            continue;
        has_stem |= ends_with_one_of(&word, secret_stems, LP_LENGTH(secret_stems)) ||
                    is_secret_pair(&last, &word);
        last = word;
    }
    if (!*last.text)
        return false;
    if (has_stem)
        return !lp_is_listed(last.text, descriptions);
    if (lp_equal(last.text, "key"))
        return looks_like_random_key(value);
    if (lp_equal(last.text, "tokens"))
        return !is_number(value);
    return lp_is_listed(last.text, secret_last_words) ||
           ends_with_one_of(&last, secret_endings, LP_LENGTH(secret_endings));
}

bool lp_parameter_names_secret(LpExcerpt name, LpExcerpt value)
{
    static const char parameters[] = "key sig signature x-amz-signature x-goog-signature ";
    return lp_names_secret(name, value) ||
           (lp_excerpt_is_listed(name, parameters) && !is_setting(value));
}

bool lp_may_name_secret(LpExcerpt name)
{
    static const char random_key[] = "0123456789abcdef";
    return lp_parameter_names_secret(name,
                                     (LpExcerpt){random_key, random_key + lp_length(random_key)});
}

bool lp_is_switch(LpExcerpt option)
{
    /* A compiler's -DHAVE_TOKEN defines a macro. */
    return lp_starts_with(option.start, "-D") ||
           lp_is_listed(take_word(&option).text,
                        "ask disable enable force no print prompt require show skip use with "
                        "without ");
}
