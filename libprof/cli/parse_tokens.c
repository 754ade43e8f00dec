#include <inttypes.h>
#include <stdarg.h>

#include "cli/parser.h"
#include "core/escape.h"

bool lp_fail(LpParser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(parser->reader->error, sizeof parser->reader->error, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

bool lp_at_end(LpParser *parser)
{
    while (is_blank(*parser->at))
        parser->at++;
    return parser->at == parser->end;
}

bool lp_take(LpParser *parser, const char *prefix)
{
    char *at = parser->at;
    while (*prefix && *at == *prefix)
        at++, prefix++;
    if (!*prefix)
        parser->at = at;
    return !*prefix;
}

bool lp_take_word(LpParser *parser, const char *word)
{
    lp_at_end(parser);
    char *start = parser->at;
    if (lp_take(parser, word) && (parser->at == parser->end || is_blank(*parser->at)))
        return true;
    parser->at = start;
    return false;
}

static unsigned digit_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return (unsigned)(digit - '0');
    unsigned letter = (unsigned)((digit | 0x20) - 'a');
    return letter < 6 ? letter + 10 : UINT8_MAX;
}

bool lp_take_number(LpParser *parser, const char *what, uint64_t most, uint64_t *number)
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
    if (at == parser->at || (at != parser->end && !is_blank(*at) && *at != ')' && *at != ','))
        return lp_fail(parser, "expected %s", what);
    parser->at = at;
    *number = value;
    return true;
}

bool lp_take_id(LpParser *parser, uint32_t *id)
{
    uint64_t number = 0;
    bool taken = lp_take_number(parser, "an id", UINT32_MAX, &number);
    *id = (uint32_t)number;
    return taken;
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
    while (end > start && is_blank(end[-1]))
        end--;
    parser->at = parser->end;
    return lp_intern_sanitized(&parser->profile->texts, start, (size_t)(end - start));
}

bool lp_count_figure(LpParser *parser, LpRecordKind kind, uint64_t figure)
{
    uint64_t *sum = &parser->reader->figure_sums[kind];
    if (figure >= (UINT64_C(1) << 62) - *sum)
        return lp_fail(parser, "the figures add up to more than the limit of 2^62");
    *sum += figure;
    return true;
}
