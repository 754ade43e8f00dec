/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/summary/grid.h"

#include "base/text.h"

enum { GAP = 2, WIDEST_CUT_COLUMN = 60, WIDEST_UNCUT_COLUMN = 48 };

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

static void widen(const LpGrid *grid, size_t *width, const char *text)
{
    size_t size, needed = grid->measure ? grid->measure(text) : fit(text, WIDEST_CUT_COLUMN, &size);
    if (needed > *width && (!grid->measure || needed <= WIDEST_UNCUT_COLUMN))
        *width = needed;
}

/* Blanks are only counted until text follows them, so that no line ends in one. */
static void write_cell(const LpGrid *grid, LpWriter *out, bool is_text, size_t room,
                       const char *text, size_t *blanks)
{
    size_t size = lp_length(text);
    size_t width = grid->measure ? grid->measure(text) : fit(text, room, &size);
    const char *ending = text[size] ? ellipsis : "";
    if (*ending)
        width = fit(text, room - lp_length(ending), &size) + lp_length(ending);
    size_t spare = width < room ? room - width : 0;
    *blanks += is_text ? 0 : spare;
    for (; *text && *blanks; --*blanks)
        lp_write_char(out, ' ');
    lp_write_bytes(out, text, size);
    lp_write(out, ending);
    *blanks += (is_text ? spare : 0) + GAP;
}

void lp_grid_write(LpGrid *grid, LpWriter *out)
{
    const LpGridColumn *columns = grid->columns;
    const char *indent = grid->indent ? grid->indent : "", *cells = grid->cells.bytes;
    size_t count = 0, blanks = 0;
    while (columns[count].heading)
        count++;
    LP_ASSERT(count > 0);
    size_t *widths = lp_allocate(count, sizeof *widths);
    for (size_t i = 0; i < count; i++) {
        widths[i] = columns[i].least_width;
        widen(grid, &widths[i], columns[i].heading);
    }
    for (size_t at = 0, i = 0; at < grid->cells.size; at += lp_length(cells + at) + 1, i++)
        widen(grid, &widths[i % count], cells + at);

    lp_write(out, indent);
    for (size_t i = 0; i < count; i++)
        write_cell(grid, out, columns[i].is_text, widths[i], columns[i].heading, &blanks);
    for (size_t at = 0, i = 0; at < grid->cells.size; at += lp_length(cells + at) + 1, i++) {
        if (i % count == 0) {
            lp_end_line(out, "");
            lp_write(out, indent);
            blanks = 0;
        }
        write_cell(grid, out, columns[i % count].is_text, widths[i % count], cells + at, &blanks);
    }
    lp_end_line(out, "");
    lp_free(widths);
    lp_free(grid->cells.bytes);
}
