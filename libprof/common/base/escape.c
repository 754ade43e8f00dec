/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/base/escape.h"

enum { ESCAPE_SIZE = 4 };

static int hex_value(unsigned char digit)
{
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    return digit >= 'a' && digit <= 'f' ? digit - 'a' + 10 : -1;
}

/* Returns the byte that the \xNN at `at` stands for, or -1 if there is none. */
static int escape_value(const unsigned char *at, size_t left)
{
    if (left < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'x')
        return -1;
    int high = hex_value(at[2]), low = hex_value(at[3]);
    return high < 0 || low < 0 ? -1 : high * 16 + low;
}

/* The unsafe characters are the controls, the line separators, the marks that reorder text, and the
   byte-order mark. */
static bool is_unsafe(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfeff;
}

/* Returns the size of the character at `at` if it is valid UTF-8 and safe, else 0. */
static size_t safe_size(const unsigned char *at, size_t left)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (at[0] < 0x80)
        return !is_unsafe(at[0]);
    size_t size = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    if (at[0] < 0xc0 || at[0] >= 0xf8 || size > left)
        return 0;
    uint32_t code = at[0] & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3f);
    }
    bool valid = code >= smallest[size] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return valid && !is_unsafe(code) ? size : 0;
}

/* Returns the offset of the first byte from `at` on that needs escaping, or `size`. */
static size_t next_unsafe(const unsigned char *bytes, size_t at, size_t size, bool raw)
{
    while (at < size) {
        size_t step = safe_size(bytes + at, size - at);
        /* readers would trim such a blank */
        bool outer_blank = bytes[at] == ' ' && (at == 0 || at == size - 1);
        if (!step || outer_blank || (raw && escape_value(bytes + at, size - at) >= 0))
            break;
        at += step;
    }
    return at;
}

static LpText intern_safely(LpTexts *texts, const char *text, size_t size, bool raw)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (next_unsafe(bytes, 0, size, raw) == size)
        return lp_intern_bytes(texts, text, size);

    char *safe = lp_allocate(size, ESCAPE_SIZE);
    size_t length = 0;
    for (size_t at = 0; at < size; at++) {
        for (size_t end = next_unsafe(bytes, at, size, raw); at < end; at++)
            safe[length++] = text[at];
        if (at == size)
            break;
        safe[length++] = '\\';
        safe[length++] = 'x';
        safe[length++] = "0123456789abcdef"[bytes[at] >> 4];
        safe[length++] = "0123456789abcdef"[bytes[at] & 15];
    }
    LpText interned = lp_intern_bytes(texts, safe, length);
    lp_free(safe);
    return interned;
}

LpText lp_intern_escaped(LpTexts *texts, const char *raw)
{
    return intern_safely(texts, raw, lp_length(raw), true);
}

LpText lp_intern_sanitized(LpTexts *texts, const char *bytes, size_t size)
{
    return intern_safely(texts, bytes, size, false);
}

char *lp_unescape(const char *escaped)
{
    size_t size = lp_length(escaped), length = 0;
    char *raw = lp_allocate(size + 1, 1);
    for (size_t at = 0; at < size;) {
        int value = escape_value((const unsigned char *)escaped + at, size - at);
        if (value > 0) {
            raw[length++] = (char)value;
            at += ESCAPE_SIZE;
        } else {
            raw[length++] = escaped[at++];
        }
    }
    return raw;
}
