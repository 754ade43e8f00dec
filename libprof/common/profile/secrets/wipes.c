/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/secrets/wipes.h"

#include "common/base/text.h"

/* Whether a byte was changed to hide it. Parsers change bytes too: they put a NUL in place of a
   separator, and some normalise the spelling of a name. */
static bool is_overwritten(char was, char is)
{
    bool is_split = !is && !lp_is_letter_or_digit(was) && (unsigned char)was < 0x80;
    return !is_split && lp_lower_case(was) != lp_lower_case(is) && !(was == '-' && is == '_');
}

static bool is_padding(const char *now, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (now[i] && now[i] != ' ')
            return false;
    return true;
}

static bool is_one_byte_repeated(const char *now, size_t length)
{
    for (size_t i = 1; i < length; i++)
        if (now[i] != now[0])
            return false;
    return length > 1;
}

/* A process title is written over the arguments from the start of the program's name, and is padded
   with NULs or blanks. Returns the offset of the first argument that the title has not reached. */
static size_t end_of_title(const LpMarkedText *arguments, const char *now, bool is_script)
{
    const char *given = arguments->bytes;
    /* The end of the last argument that the title may have reached. */
    size_t end = lp_length(given);
    bool has_words = is_script || (!is_padding(now, 1) && !is_one_byte_repeated(now, end + 1));
    while (has_words && end < arguments->size) {
        size_t length = lp_length(given + end + 1);
        bool reaches_end = end && is_overwritten(given[end - 1], now[end - 1]);
        bool is_past_name = end > lp_length(given);
        if (!now[end] && !((reaches_end || is_past_name) && is_padding(now + end + 1, length)))
            break;
        end += 1 + length;
    }
    return end + 1;
}

/* awk and find replace \t with a tab in place, and move the rest of the argument up. */
static bool is_expanded_escape(const char *given, char now)
{
    return *given == '\\' && ((unsigned char)now < ' ' || now == given[1]);
}

/* Returns `end` if the argument is not wiped. */
static size_t start_of_wipe(const char *given, const char *now, size_t start, size_t end)
{
    size_t at = start;
    while (at < end && !is_overwritten(given[at], now[at]))
        at++;
    if (at < end && is_expanded_escape(given + at, now[at]))
        return end;

    /* The secret may begin with the very byte that it is wiped with, or with punctuation. MySQL
       puts a NUL after the first x of its wipe. */
    while (at < end && at > start &&
           (now[at - 1] == now[at] || now[at - 1] != given[at - 1] || now[at - 1] == now[at + 1]))
        at--;
    return at;
}

void lp_mark_wiped_arguments(const LpMarkedText *arguments, const char *now, bool is_script)
{
    for (size_t start = end_of_title(arguments, now, is_script), end; start < arguments->size;
         start = end + 1) {
        end = start + lp_length(arguments->bytes + start);
        for (size_t at = start_of_wipe(arguments->bytes, now, start, end); at < end; at++)
            arguments->is_secret[at] = true;
    }
}
