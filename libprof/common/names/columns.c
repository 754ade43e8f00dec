/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/names/columns.h"

#include "common/base/text.h"

enum { DOTS = 3, ESCAPE_SIZE = 4, LONGEST_CHARACTER = 4, LEAD_IN = 12 };

static bool is_hex(char byte)
{
    return (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'f');
}

/* Steps over one character or escape, and returns its width. */
static size_t advance(const char **text)
{
    const char *at = *text;
    if (at[0] == '\\' && at[1] == 'x' && is_hex(at[2]) && is_hex(at[3])) {
        *text += ESCAPE_SIZE;
        return ESCAPE_SIZE;
    }
    size_t size = 1;
    while ((at[0] & 0xc0) == 0xc0 && size < LONGEST_CHARACTER && (at[size] & 0xc0) == 0x80)
        size++;
    *text += size;
    return size > 2 ? 2 : 1;
}

size_t lp_columns(const char *text)
{
    size_t columns = 0;
    while (*text)
        columns += advance(&text);
    return columns;
}

/* Appends the start of the text, and returns the rest. */
static const char *write_head(LpWriter *out, const char *text, size_t most)
{
    const char *end = text;
    size_t columns = 0;
    for (const char *next = text; *next && (columns += advance(&next)) <= most;)
        end = next;
    if (end > text)
        lp_write_bytes(out, text, (size_t)(end - text));
    return end;
}

void lp_write_fitted(LpWriter *out, const char *text, size_t most)
{
    if (lp_columns(text) > most) {
        size_t head = (most - DOTS) / 2;
        text = write_head(out, text, head);
        lp_write(out, "...");
        for (size_t left = lp_columns(text); left > most - DOTS - head;)
            left -= advance(&text);
    }
    lp_write(out, text);
}

void lp_write_excerpt(LpWriter *out, const char *text, size_t offset, size_t most)
{
    const char *start = text, *word = NULL;
    while (*start && (size_t)(start - text) + LEAD_IN < offset)
        advance(&start);
    for (const char *at = start; start > text && at < text + offset && !word; at++)
        if (*at == ' ' || *at == '<' || *at == '(' || (*at == ':' && at[1] != ':'))
            word = at + 1;
    if (start > text)
        lp_write(out, "...");
    if (*write_head(out, word ? word : start, most - DOTS - DOTS))
        lp_write(out, "...");
}
