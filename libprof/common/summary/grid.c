/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/grid.h"

#include "common/profile/labels.h"

enum { GAP = 2, WIDEST_CUT_COLUMN = 60, WIDEST_UNCUT_COLUMN = 48, WIDEST_ROW = 160, NARROWING = 8 };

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

void lp_grid_name_cell(LpGrid *grid, const char *name)
{
    lp_write_name_label(&grid->cells, name, LP_LABEL_FUNCTION);
    lp_grid_cell(grid, "");
}

/* Returns how many terminal columns the character that starts at this byte takes, or 0 for a byte
   inside a character. The East Asian scripts, from U+3000 to U+DFFF, take two columns. */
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

static void widen(const LpGrid *grid, size_t *width, const char *text, bool is_last)
{
    size_t size, room = is_last ? 2 * WIDEST_CUT_COLUMN : WIDEST_CUT_COLUMN;
    size_t needed = grid->measure ? grid->measure(text) : fit(text, room, &size);
    if (needed > *width && (!grid->measure || needed <= WIDEST_UNCUT_COLUMN))
        *width = needed;
}

/* Blanks are counted, and written only when text follows them. So no line ends in a blank. */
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

/* `start` is the column at which the cell begins. */
static void write_wrapped(LpWriter *out, const char *text, size_t start, size_t blanks)
{
    enum { NARROWEST = 40 };
    size_t size, room = start + NARROWEST < WIDEST_ROW ? WIDEST_ROW - start : NARROWEST;
    for (; *text; text += size, blanks = start) {
        fit(text, room, &size);
        for (size_t end = size; text[size] && end > size / 2; end--)
            if (text[end] == ' ' && text[end - 1] != ' ') {
                size = end;
                break;
            }
        while (blanks--)
            lp_write_char(out, ' ');
        lp_write_bytes(out, text, size);
        if (text[size])
            lp_end_line(out, "");
    }
}

static void write_rows(const LpGrid *grid, LpWriter *out)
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
        widen(grid, &widths[i], columns[i].heading, false);
    }
    for (size_t at = 0, i = 0; at < grid->cells.size; at += lp_length(cells + at) + 1, i++)
        widen(grid, &widths[i % count], cells + at, i % count == count - 1);

    size_t last_start = lp_length(indent);
    for (size_t i = 0; i + 1 < count; i++)
        last_start += widths[i] + GAP;

    lp_write(out, indent);
    for (size_t i = 0; i < count; i++)
        write_cell(grid, out, columns[i].is_text, widths[i], columns[i].heading, &blanks);
    for (size_t at = 0, i = 0; at < grid->cells.size; at += lp_length(cells + at) + 1, i++) {
        if (i % count == 0) {
            lp_end_line(out, "");
            lp_write(out, indent);
            blanks = 0;
        }
        if (grid->wraps_last && i % count == count - 1)
            write_wrapped(out, cells + at, last_start, blanks);
        else
            write_cell(grid, out, columns[i % count].is_text, widths[i % count], cells + at,
                       &blanks);
    }
    lp_end_line(out, "");
    lp_free(widths);
}

typedef struct {
    const LpGrid *grid;
    LpWriter line;
    size_t widest;
} Ruler;

static bool measure_line(void *context, const char *bytes, size_t size)
{
    Ruler *ruler = context;
    ruler->line.size = 0;
    lp_write_bytes(&ruler->line, bytes, size - 1); /* without the newline */
    lp_write_char(&ruler->line, '\0');
    const char *line = ruler->line.bytes;
    size_t width = ruler->grid->measure ? ruler->grid->measure(line) : fit(line, SIZE_MAX, &size);
    ruler->widest = width > ruler->widest ? width : ruler->widest;
    return true;
}

static size_t widest_row(const LpGrid *grid)
{
    Ruler ruler = {.grid = grid};
    LpWriter out = {.sink = measure_line, .context = &ruler};
    write_rows(grid, &out);
    lp_writer_close(&out);
    lp_free(ruler.line.bytes);
    return ruler.widest;
}

/* If the rows are too wide, the names are given fewer columns until the rows fit. The names are
   shortened afresh each time, so that they still differ. */
void lp_grid_write(LpGrid *grid, LpWriter *out)
{
    LpGrid shown = *grid;
    size_t columns = grid->measure ? LP_SHORT_NAME_COLUMNS : WIDEST_CUT_COLUMN;
    for (;; columns -= NARROWING) {
        shown.cells = lp_shorten_labels(&grid->cells, grid->title, columns);
        if (columns < LP_FEWEST_NAME_COLUMNS + NARROWING || widest_row(&shown) <= WIDEST_ROW)
            break;
        lp_free(shown.cells.bytes);
    }
    write_rows(&shown, out);
    lp_free(shown.cells.bytes);
    lp_free(grid->cells.bytes);
}

void lp_end_heading(LpWriter *out, uint32_t most_rows, uint32_t count, const char *command)
{
    bool is_cut = count > most_rows;
    if (is_cut) {
        lp_write(out, " (top ");
        lp_write_decimal(out, most_rows);
        lp_write(out, " of ");
        lp_write(out, lp_grouped(count).text);
    }
    if (command) {
        lp_write(out, is_cut ? "; more: libprof " : " (more: libprof ");
        lp_write(out, command);
    }
    lp_end_line(out, is_cut || command ? "):" : ":");
}
