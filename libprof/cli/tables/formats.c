/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/tables/formats.h"

#include "cli/output.h"
#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

void lp_print_csv_text(const char *text)
{
    char first = text[strspn(text, " ")];
    bool formula = first && strchr("=+-@\t\r", first);
    /* Spreadsheets in many locales split at semicolons. */
    if (!formula && !strpbrk(text, ",;\"\t\r\n")) {
        fputs(text, stdout);
        return;
    }
    fputs(formula ? "\"'" : "\"", stdout);
    for (; *text; text++) {
        if (*text == '"')
            putchar('"');
        putchar(*text);
    }
    putchar('"');
}

static bool is_markup(const char *text, const char *at)
{
    if (*at == '_')
        return at == text || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
    if (*at == ':')
        return at[1] == '/';
    if (*at == '.')
        return at - text >= 3 && !strncmp(at - 3, "www", 3);
    return strchr("\\`*[]<>|&~$#@", *at) || (at == text && strchr("+-=", *at));
}

void lp_print_markdown_text(const char *text)
{
    for (; *text == ' '; text++)
        fputs("&nbsp;", stdout);
    for (const char *at = text; *at; at++) {
        if (is_markup(text, at))
            putchar('\\');
        putchar(*at);
    }
}

static size_t width_of(const char *text)
{
    size_t width = 0, left = strlen(text);
    mbstate_t state = {0};
    while (left) {
        wchar_t character;
        size_t size = (unsigned char)*text < 0x80 ? 1 : mbrtowc(&character, text, left, &state);
        if (size > left)
            return width + left;
        width += size == 1 || wcwidth(character) < 0 ? 1 : (size_t)wcwidth(character);
        text += size;
        left -= size;
    }
    return width;
}

void lp_print_aligned(const LpGridColumn *columns, LpWriter cells)
{
    /* A profile's texts are UTF-8, whatever the user's locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    LpWriter out = {.sink = lp_stream_sink, .context = stdout};
    lp_grid_write(&(LpGrid){columns, .measure = width_of, .cells = cells}, &out);
    lp_writer_close(&out);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
}
