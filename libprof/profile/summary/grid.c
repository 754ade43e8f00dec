/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/summary/grid.h"

#include "base/text.h"

enum { GAP = 2, WIDEST_TEXT = 60 };

static const char ellipsis[] = "...";

void lp_end_line(LpWriter *out, const char *text)
{
    lp_write(out, text);
    lp_write_char(out, '\n');
    lp_writer_flush(out);
}

void lp_grid_cell(LpGrid *grid, const char *text)
{
    lp_write(&grid->cells, text);
    lp_write_char(&grid->cells, '\0');
}

/* The terminal columns taken by the character that starts at this byte, or 0 within one. Those
   from U+3000 to U+DFFF, the East Asian scripts, are double. */
static size_t width_at(const char *at)
{
    unsigned char byte = (unsigned char)*at;
    return (byte & 0xc0) == 0x80 ? 0 : byte >= 0xe3 && byte <= 0xed ? 2 : 1;
}

/* Returns the width of as much of the text as fits in `room`, and that part's size. */
static size_t fit(const char *text, size_t room, size_t *size)
{
    size_t width = 0;
    for (*size = 0; text[*size] && width + width_at(text + *size) <= room; ++*size)
        width += width_at(text + *size);
    return width;
}

/* Blanks are owed until something follows them, so that no line ends in one. */
static void write_cell(LpWriter *out, const LpGridColumn *column, size_t room, const char *text,
                       size_t *blanks)
{
    size_t size, width = fit(text, room, &size);
    const char *ending = text[size] ? ellipsis : "";
    if (*ending)
        width = fit(text, room - lp_length(ending), &size) + lp_length(ending);
    *blanks += column->is_text ? 0 : room - width;
    for (; *text && *blanks; --*blanks)
        lp_write_char(out, ' ');
    lp_write_bytes(out, text, size);
    lp_write(out, ending);
    *blanks += (column->is_text ? room - width : 0) + GAP;
}

static void widen(size_t *width, const char *text)
{
    size_t size, needed = fit(text, WIDEST_TEXT, &size);
    if (needed > *width)
        *width = needed;
}

void lp_grid_write(LpGrid *grid, LpWriter *out)
{
    const LpGridColumn *columns = grid->columns;
    const char *indent = grid->indent ? grid->indent : "";
    size_t widths[LP_MOST_GRID_COLUMNS] = {0}, count = 0, blanks = 0;
    for (; columns[count].heading; count++) {
        widths[count] = columns[count].least_width;
        widen(&widths[count], columns[count].heading);
    }
    LP_ASSERT(count > 0);
    const char *cells = grid->cells.bytes;
    for (size_t at = 0, i = 0; at < grid->cells.size; at += lp_length(cells + at) + 1, i++)
        widen(&widths[i % count], cells + at);

    lp_write(out, indent);
    for (size_t i = 0; i < count; i++)
        write_cell(out, &columns[i], widths[i], columns[i].heading, &blanks);
    for (size_t at = 0, i = 0; at < grid->cells.size; at += lp_length(cells + at) + 1, i++) {
        if (i % count == 0) {
            lp_end_line(out, "");
            lp_write(out, indent);
            blanks = 0;
        }
        write_cell(out, &columns[i % count], widths[i % count], cells + at, &blanks);
    }
    lp_end_line(out, "");
    lp_free(grid->cells.bytes);
}
