/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/read/tokens.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/base/escape.h"

bool lp_fail(LpParser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(parser->reader->error, sizeof parser->reader->error, format, arguments);
    va_end(arguments);
    return false;
}

static unsigned digit_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return (unsigned)(digit - '0');
    unsigned letter = (unsigned)((digit | 0x20) - 'a');
    return letter < 6 ? letter + 10 : UINT8_MAX;
}

bool lp_take_any_number(LpParser *parser, const char *what, uint64_t most, uint64_t *number)
{
    lp_at_end(parser);
    unsigned base = lp_take(parser, "0x") ? 16 : 10;
    char *at = parser->at;
    uint64_t value = 0;
    bool overflow = false;
    for (unsigned digit; !overflow && (digit = digit_value(*at)) < base; at++)
        overflow = __builtin_mul_overflow(value, base, &value) ||
                   __builtin_add_overflow(value, digit, &value);
    if (overflow || value > most)
        return lp_fail(parser, "%s is past the limit of %" PRIu64, what, most);
    if (at == parser->at || (at != parser->end && !lp_is_blank(*at) && *at != ')' && *at != ','))
        return lp_fail(parser, "expected %s", what);
    parser->at = at;
    *number = value;
    return true;
}

bool lp_take_quoted(LpParser *parser, LpText *text)
{
    if (lp_at_end(parser) || !lp_take(parser, "\""))
        return lp_fail(parser, "expected a text in quotes");
    char *start = parser->at, *out = start;
    while (!lp_take(parser, "\"") || *parser->at == '"') {
        if (parser->at == parser->end)
            return lp_fail(parser, "a text lacks its closing quote");
        *out++ = *parser->at++;
    }
    *text = lp_intern_sanitized(&parser->profile->texts, start, (size_t)(out - start));
    return true;
}

LpText lp_take_rest(LpParser *parser)
{
    lp_at_end(parser);
    char *start = parser->at, *end = parser->end;
    while (end > start && lp_is_blank(end[-1]))
        end--;
    parser->at = parser->end;
    return lp_intern_sanitized(&parser->profile->texts, start, (size_t)(end - start));
}
