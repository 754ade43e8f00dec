/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/tables/formats.h"

#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* A longer cell pushes the rest of its own row to the right: nothing is cut. */
enum { WIDEST_COLUMN = 48, GAP = 2 };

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

typedef struct {
    size_t width;
    bool is_text;
} Slot;

/* Returns the next row's first cell. */
static const char *print_row(const Slot *slots, size_t count, const char *cell)
{
    size_t blanks = 0; /* owed until something follows, so that no line ends in one */
    for (const Slot *slot = slots; slot < slots + count; slot++, cell += strlen(cell) + 1) {
        size_t width = width_of(cell), spare = width < slot->width ? slot->width - width : 0;
        blanks += slot->is_text ? 0 : spare;
        if (*cell) {
            printf("%*s%s", (int)blanks, "", cell);
            blanks = 0;
        }
        blanks += (slot->is_text ? spare : 0) + GAP;
    }
    putchar('\n');
    return cell;
}

void lp_print_aligned(const LpReportColumn *columns, const LpWriter *cells)
{
    size_t count = 0;
    Slot *slots = NULL;
    for (; columns->key || columns->heading; columns++) {
        if (!columns->heading)
            continue;
        slots = lp_reallocate(slots, count + 1, sizeof *slots);
        slots[count++] = (Slot){.is_text = columns->is_text};
    }
    LP_ASSERT(count > 0);

    /* A profile's texts are UTF-8, whatever the user's locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    const char *end = cells->bytes + cells->size;
    size_t i = 0;
    for (const char *cell = cells->bytes; cell < end; cell += strlen(cell) + 1, i++) {
        size_t width = width_of(cell);
        if (width > slots[i % count].width && width <= WIDEST_COLUMN)
            slots[i % count].width = width;
    }
    for (const char *cell = cells->bytes; cell < end;)
        cell = print_row(slots, count, cell);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    lp_free(slots);
}
