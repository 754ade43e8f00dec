/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/formats.h"

#include "command/output.h"
#include "common/profile/labels.h"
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

static void print_markdown_cell(const LpGridColumn *column, const char *text, bool is_text)
{
    fputs("| ", stdout);
    if (is_text)
        lp_print_markdown_text(text);
    else
        fputs(text, stdout);
    fputs(column[1].heading ? " " : " |\n", stdout);
}

void lp_print_markdown_table(LpGrid grid)
{
    LpWriter cells = lp_shorten_labels(&grid.cells, grid.title, LP_SHORT_NAME_COLUMNS);
    const LpGridColumn *columns = grid.columns, *column;
    for (column = columns; column->heading; column++)
        print_markdown_cell(column, column->heading, true);
    for (column = columns; column->heading; column++)
        print_markdown_cell(column, column->is_text ? ":--" : "--:", false);
    for (size_t at = 0; at < cells.size; at += strlen(cells.bytes + at) + 1, column++) {
        column = column->heading ? column : columns;
        print_markdown_cell(column, cells.bytes + at, column->is_text);
    }
    lp_free(cells.bytes);
    lp_free(grid.cells.bytes);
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

void lp_print_aligned(LpGrid grid)
{
    /* A profile's texts are UTF-8, whatever the user's locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    LpWriter out = {.sink = lp_stream_sink, .context = stdout};
    grid.measure = width_of;
    lp_grid_write(&grid, &out);
    lp_writer_close(&out);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
}
