/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/secrets/secrets.h"

#include "common/base/escape.h"
#include "common/base/format.h"
#include "common/profile/records.h"

/* A shorter value would be found by chance in innocent texts. */
enum { SHORTEST_VALUE = 6 };

/* Whether a secret is unusual enough to be masked wherever else it appears. Test systems have
   passwords such as "postgres", which is also in many paths. A secret that is itself a path only
   names a file, and does not give the file's contents away. */
static bool is_distinctive(LpExcerpt value)
{
    enum { LONGER_THAN_COMMON_WORDS = 12 };
    bool is_word = lp_excerpt_length(value) < LONGER_THAN_COMMON_WORDS;
    for (const char *at = value.start; is_word && at < value.end; at++)
        is_word = *at >= 'a' && *at <= 'z';
    return !is_word && lp_excerpt_length(value) >= SHORTEST_VALUE && *value.start != '/';
}

static void learn_value(LpSecrets *secrets, LpExcerpt value)
{
    if (is_distinctive(value))
        lp_intern_bytes(&secrets->values, value.start, lp_excerpt_length(value));
}

static void mark_known_values(const LpSecrets *secrets, const LpMarkedText *text)
{
    for (LpText value = LP_UNKNOWN + 1; value < secrets->values.strings.count; value++)
        lp_mark_value(text, lp_text(&secrets->values, value));
}

void lp_secrets_init(LpSecrets *secrets, char *const *environment)
{
    lp_texts_init(&secrets->values);
    for (; environment && *environment; environment++) {
        LpExcerpt name = {*environment, *environment};
        while (*name.end && *name.end != '=')
            name.end++;
        LpExcerpt value = {name.end + (*name.end == '='), name.end + lp_length(name.end)};
        if (lp_names_secret(name, value))
            learn_value(secrets, value);
    }
}

void lp_secrets_free(LpSecrets *secrets)
{
    lp_texts_free(&secrets->values);
}

LpMarkedText lp_marked_command(const LpSecrets *secrets, char *const *words)
{
    enum { LONGEST = 1 << 16 };
    LpWriter line = {0};
    do
        lp_write_bytes(&line, *words, lp_length(*words) + 1);
    while (*++words && line.size <= LONGEST);

    /* The command is cut only after it has been marked, since the text after a secret may be what
       identifies it. */
    LpMarkedText command = {line.bytes, line.size - 1, lp_allocate(line.size, sizeof(bool))};
    lp_mark_named_secrets(&command);
    mark_known_values(secrets, &command);
    command.size = command.size < LONGEST ? command.size : LONGEST;
    line.bytes[command.size] = '\0';
    return command;
}

void lp_marked_command_free(LpMarkedText *command)
{
    lp_free((char *)command->bytes);
    lp_free(command->is_secret);
}

char **lp_masked_words(const LpMarkedText *command, size_t count)
{
    char **words = lp_allocate(count + 1, sizeof *words);
    for (size_t i = 0, start = 0; i < count; i++) {
        LpMarkedText word = {command->bytes + start, lp_length(command->bytes + start),
                             command->is_secret + start};
        words[i] = lp_apply_marks(&word);
        start += word.size + (start + word.size < command->size);
    }
    return words;
}

void lp_free_words(char **words)
{
    for (char **word = words; *word; word++)
        lp_free(*word);
    lp_free(words);
}

void lp_learn_secrets(LpSecrets *secrets, const LpMarkedText *command)
{
    for (size_t start = 0, end = 0; start < command->size; start = ++end) {
        while (end < command->size && command->is_secret[end])
            end++;
        learn_value(secrets, (LpExcerpt){command->bytes + start, command->bytes + end});
    }
    mark_known_values(secrets, command);
}

typedef struct {
    LpProfile *profile;
    const LpSecrets *secrets;
    LpText *masked; /* for each of the profile's texts; LP_UNKNOWN until it has been looked at */
} Masker;

static LpText masked_copy(const Masker *masker, LpText text)
{
    char *raw = lp_unescape(lp_profile_text(masker->profile, text));
    size_t size = lp_length(raw);
    LpMarkedText marked = {raw, size, lp_allocate(size + 1, sizeof(bool))};
    lp_mark_named_secrets(&marked);
    mark_known_values(masker->secrets, &marked);
    char *masked = lp_apply_marks(&marked);
    if (!lp_equal(masked, raw))
        text = lp_intern_escaped(&masker->profile->texts, masked);
    lp_free(masked);
    lp_marked_command_free(&marked);
    return text;
}

static LpText masked_text(const Masker *masker, LpText text)
{
    if (text != LP_UNKNOWN && masker->masked[text] == LP_UNKNOWN)
        masker->masked[text] = masked_copy(masker, text);
    return masker->masked[text];
}

/* Masking has changed some keys, so the table is built again. No other record cites records of
   these kinds. */
static void sum_alike_records(LpProfile *profile, LpRecordKind kind)
{
    LpTable *table = lp_record_table(profile, kind), old = *table;
    *table = (LpTable){.record_size = old.record_size, .key_size = old.key_size, .tag = old.tag};
    for (uint32_t i = 0; i < old.count; i++) {
        void *sum = lp_table_get(table, lp_table_at(&old, i));
        for (unsigned member = 0; member < LP_MOST_MEMBERS; member++)
            lp_merge_member(sum, lp_table_at(&old, i), &lp_record_layouts[kind].columns[member]);
    }
    lp_table_clear(&old);
}

static void mask_member(const Masker *masker, LpRecordKind kind, size_t offset)
{
    const LpTable *table = lp_record_table(masker->profile, kind);
    bool has_changed = false;
    for (uint32_t i = 0; i < table->count; i++) {
        LpText *text = (LpText *)((char *)lp_table_at(table, i) + offset);
        LpText masked = masked_text(masker, *text);
        has_changed |= masked != *text;
        *text = masked;
    }
    if (has_changed && offset < table->key_size)
        sum_alike_records(masker->profile, kind);
}

void lp_mask_profile(LpProfile *profile, const LpSecrets *secrets)
{
    Masker masker = {profile, secrets, lp_allocate(profile->texts.strings.count, sizeof(LpText))};
    mask_member(&masker, LP_RECORD_PROCESS, offsetof(LpProcess, key.command));
    mask_member(&masker, LP_RECORD_PROCESS, offsetof(LpProcess, program));
    mask_member(&masker, LP_RECORD_PROCESS, offsetof(LpProcess, ending));
    mask_member(&masker, LP_RECORD_WARNING, offsetof(LpWarning, key));
    mask_member(&masker, LP_RECORD_THREAD, offsetof(LpThread, name));
    mask_member(&masker, LP_RECORD_SYSCALL, offsetof(LpNamedSyscall, key.subject));
    mask_member(&masker, LP_RECORD_FINDING, offsetof(LpFinding, key.subject));
    mask_member(&masker, LP_RECORD_WAIT, offsetof(LpWait, key.subject));
    mask_member(&masker, LP_RECORD_BLOCKED, offsetof(LpBlocked, key.subject));
    lp_free(masker.masked);
}
