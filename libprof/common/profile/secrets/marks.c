/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/secrets/marks.h"

#include "common/base/format.h"
#include "common/base/text.h"
#include "common/profile/secrets/programs.h"

/* The scan stops at each name in the text, and looks at what follows it. */
typedef struct {
    const LpMarkedText *text;
    const char *end;
    const char *argument;    /* the start of the argument that is being read */
    bool is_script;          /* In this argument blanks separate words, as in a shell. */
    char quote;              /* the quotation mark that is open, or NUL */
    const char *quoted;      /* the start of what that mark encloses */
    LpSecretOptions options; /* those of the last program that was named */
} Scan;

/* No name or URL is longer than this, which keeps the scan of any text quick. */
enum { FARTHEST = 4096 };

static bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

static bool is_in_name(char byte)
{
    return lp_is_letter_or_digit(byte) || lp_is_one_of(byte, "-_.");
}

/* Returns the first of the stops, or the end of the argument, or where the search gives up. */
static const char *find_any(const char *at, const char *stops)
{
    for (size_t left = FARTHEST; left && *at && !lp_is_one_of(*at, stops); left--)
        at++;
    return at;
}

static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static void mark(const LpMarkedText *text, LpExcerpt secret)
{
    for (const char *at = secret.start; at < secret.end; at++)
        text->is_secret[at - text->bytes] = true;
}

static char byte_before(const Scan *scan, LpExcerpt name)
{
    return (char)(name.start > scan->argument ? name.start[-1] : '\0');
}

/* Reads a word as a shell does, up to one of the stops or to the end of an enclosing quotation. If
   all of the word is in quotation marks, the result is what they enclose. */
static LpExcerpt shell_word(const char *start, const char *stops, char enclosing)
{
    const char *at = start;
    for (char quote = '\0'; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (quote)
            quote = (char)(*at == quote ? '\0' : quote);
        else if (*at == enclosing || lp_is_one_of(*at, stops))
            break;
        else if (is_quote(*at))
            quote = *at;
    }
    bool is_quoted = at - start >= 2 && is_quote(*start) && at[-1] == *start;
    return (LpExcerpt){start + is_quoted, at - is_quoted};
}

/* Returns the value that starts here. Where it ends depends on what the name is a part of: an
   argument, a field of JSON, a quotation, a list or a URL. */
static LpExcerpt value_at(const Scan *scan, LpExcerpt name, const char *start)
{
    char before = byte_before(scan, name);
    bool is_rest_of_option = before == '=' && *scan->argument == '-'; /* --env=TOKEN=VALUE */
    if ((name.start == scan->argument || is_rest_of_option) && !scan->is_script)
        return (LpExcerpt){start, start + lp_length(start)};
    if (*start == '\\' && is_quote(start[1])) /* a field of JSON within a quotation */
        return (LpExcerpt){start + 2, find_any(start + 2, "\\")};
    if (is_quote(*name.end)) /* a field of JSON */
        return shell_word(start, " \t\n,}", '\0');
    if (scan->quote && name.start == scan->quoted)
        return shell_word(start, "", scan->quote);
    const char *stops = before == ','                ? " \t\n,"
                        : lp_is_one_of(before, "?&") ? " \t\n&#"
                                                     : " \t\n;";
    return shell_word(start, stops, scan->quote);
}

/* The word that follows a name, in the same argument or as the next one. It may be empty. */
static LpExcerpt next_word(const Scan *scan, LpExcerpt name)
{
    const char *at = name.end;
    if (!*at && at < scan->end)
        return (LpExcerpt){at + 1, at + 1 + lp_length(at + 1)};
    return *at == ' ' || *at == '\t' ? shell_word(skip_blanks(at), " \t\n;", scan->quote)
                                     : (LpExcerpt){at, at};
}

static LpExcerpt if_secret(LpExcerpt name, LpExcerpt value)
{
    return lp_names_secret(name, value) ? value : (LpExcerpt){0};
}

static LpExcerpt secret_of_assignment(const Scan *scan, LpExcerpt name, const char *sign)
{
    const char *start = sign[-1] == ' ' ? skip_blanks(sign + 1) : sign + 1;
    LpExcerpt value = value_at(scan, name, start);
    if (lp_is_one_of(byte_before(scan, name), "?&") && lp_parameter_names_secret(name, value))
        return value;
    return if_secret(name, value);
}

static LpExcerpt secret_after_option(const Scan *scan, LpExcerpt option)
{
    LpExcerpt value = next_word(scan, option);
    bool is_option =
        *value.start == '-' && (value.start[1] == '-' || lp_excerpt_length(value) <= 2);
    return is_option || lp_is_switch(option) ? (LpExcerpt){0} : if_secret(option, value);
}

/* Finds the secret in an HTTP header, or in a field of JSON or YAML. The scheme of an
   authorization, such as Bearer, is not a secret. */
static LpExcerpt secret_of_field(const Scan *scan, LpExcerpt name, const char *colon)
{
    if (colon[1] == ':' || lp_is_one_of(byte_before(scan, name), "/:"))
        return (LpExcerpt){0}; /* This is a path, or a name in C++ or Rust. */
    const char *start = skip_blanks(colon + 1);
    LpExcerpt scheme = {start, find_any(start, " ")};
    if (*scheme.end == ' ' && lp_excerpt_is_listed(scheme, "basic bearer digest negotiate token "))
        start = skip_blanks(scheme.end);
    return if_secret(name, value_at(scan, name, start));
}

static bool is_port(const char *at)
{
    const char *digits = at;
    while (*at >= '0' && *at <= '9')
        at++;
    return at > digits && lp_is_one_of(*at, "/?");
}

/* Finds the password in USER:PASSWORD@HOST, with or without a scheme. A password should have its @
   and / percent-encoded, but often has not. */
static LpExcerpt password_before_host(const char *colon, bool has_scheme)
{
    const char *sign = find_any(colon + 1, has_scheme ? "@ \t\n" : "@ \t\n/");
    if (*sign != '@' || is_port(colon + 1) || lp_starts_with(sign, "@sha256:"))
        return (LpExcerpt){0};
    for (const char *at = sign, *end = find_any(sign, " \t\n/?"); at < end; at++)
        sign = *at == '@' ? at : sign;
    return (LpExcerpt){colon + 1, sign};
}

/* Some servers take a token in place of the user's name. */
static LpExcerpt secret_of_url(const char *user)
{
    enum { SHORTEST_TOKEN = 20 };
    const char *end = find_any(user, ":@/[ \t\n");
    if (*end == ':')
        return password_before_host(end, true);
    return *end == '@' && end - user >= SHORTEST_TOKEN ? (LpExcerpt){user, end} : (LpExcerpt){0};
}

static LpExcerpt secret_of_known_program(const Scan *scan, LpExcerpt word)
{
    const LpSecretOption *option = lp_find_secret_option(scan->options, word);
    if (!option)
        return (LpExcerpt){0};
    bool is_grouped = !lp_starts_with(word.start, option->name);
    const char *start = is_grouped ? word.end : word.start + lp_length(option->name);
    bool is_apart = lp_is_one_of(*start, " \t") || !*start;
    if (is_apart && option->is_always_attached)
        return (LpExcerpt){0};
    LpExcerpt value =
        is_apart ? next_word(scan, word) : value_at(scan, word, start + (*start == '='));
    if (option->separator) {
        while (value.start < value.end && *value.start != option->separator)
            value.start++;
        value.start += value.start < value.end;
    }
    return value;
}

static LpExcerpt secret_of_name(const Scan *scan, LpExcerpt name)
{
    const char *after = name.end;
    while (lp_is_one_of(*after, "\\\"']")) /* These may close the name, as in user[password]. */
        after++;
    const char *sign = skip_blanks(after);
    if (*sign == '=')
        return secret_of_assignment(scan, name, sign);
    if (*sign == ':')
        return secret_of_field(scan, name, sign);
    return *name.start == '-' ? secret_after_option(scan, name) : (LpExcerpt){0};
}

/* The result is empty if the name leads to no secret. */
static LpExcerpt secret_after(const Scan *scan, LpExcerpt name)
{
    const char *next = name.end;
    LpExcerpt secret = secret_of_known_program(scan, name);
    if (lp_excerpt_length(secret))
        return secret;
    if (lp_starts_with(next, "://"))
        return secret_of_url(next + lp_length("://"));
    if (lp_may_name_secret(name))
        secret = secret_of_name(scan, name);
    bool may_be_user = *next == ':' && next[1] != ':' && byte_before(scan, name) != ':';
    return lp_excerpt_length(secret) || !may_be_user ? secret : password_before_host(next, false);
}

/* A shell takes its script after -c, which may end a group such as -ec. */
static void begin_next_argument(Scan *scan, const char *end_of_last)
{
    const char *last = scan->argument;
    scan->is_script =
        *last == '-' && end_of_last[-1] == 'c' && end_of_last - last <= 5 && last[1] != '-';
    scan->argument = end_of_last + 1;
    scan->quote = '\0';
}

static void follow_punctuation(Scan *scan, const char *at)
{
    if (!*at) {
        begin_next_argument(scan, at);
    } else if (*at == scan->quote) {
        scan->quote = '\0';
    } else if (!scan->quote && is_quote(*at)) {
        scan->quote = *at;
        scan->quoted = at + 1;
    } else if (!scan->quote && scan->is_script && lp_is_one_of(*at, ";|\n")) {
        scan->options = 0;
    }
}

void lp_mark_named_secrets(const LpMarkedText *text)
{
    Scan scan = {text, text->bytes + text->size, text->bytes, .is_script = true};
    const char *end_of_secret = text->bytes;
    for (const char *at = text->bytes; at < scan.end;) {
        if (!is_in_name(*at)) {
            follow_punctuation(&scan, at++);
            continue;
        }
        LpExcerpt name = {at, at};
        while (is_in_name(*name.end))
            name.end++;
        at = name.end;
        if (name.start < end_of_secret)
            continue;
        LpExcerpt secret = secret_after(&scan, name);
        if (lp_excerpt_length(secret)) {
            mark(text, secret);
            end_of_secret = secret.end;
            scan.options = lp_secret_options_left(scan.options);
        } else if (!*at || *at == ' ') {
            scan.options = lp_secret_options_after(scan.options, name);
        }
    }
}

void lp_mark_value(const LpMarkedText *text, const char *value)
{
    size_t length = lp_length(value);
    for (const char *at = text->bytes; at + length <= text->bytes + text->size; at++)
        if (*at == *value && (at == text->bytes || !lp_is_letter_or_digit(at[-1])) &&
            lp_starts_with(at, value) && !lp_is_letter_or_digit(at[length]))
            mark(text, (LpExcerpt){at, at + length});
}

char *lp_apply_marks(const LpMarkedText *text)
{
    LpWriter masked = {0};
    bool was_secret = false;
    for (size_t i = 0; i < text->size; i++) {
        char byte = (char)(text->bytes[i] ? text->bytes[i] : ' ');
        bool is_secret = text->is_secret[i] && byte != ' ';
        if (!is_secret)
            lp_write_char(&masked, byte);
        else if (!was_secret)
            lp_write(&masked, LP_MASK);
        was_secret = is_secret;
    }
    lp_write_char(&masked, '\0');
    return masked.bytes;
}
