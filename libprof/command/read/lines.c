/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/read/lines.h"

#include <string.h>

enum { PIECE_SIZE = 1 << 16 };

/* Reads the next piece of the stream into the buffer, after the bytes that have not been consumed.
   Returns the number of bytes read. */
static size_t read_piece(LpLines *lines)
{
    if (lines->start) {
        lines->end -= lines->start;
        memmove(lines->buffer, lines->buffer + lines->start, lines->end);
        lines->start = 0;
    }
    if (lines->capacity - lines->end <= PIECE_SIZE) {
        lines->capacity = 2 * (lines->end + PIECE_SIZE);
        lines->buffer = lp_reallocate(lines->buffer, lines->capacity, 1);
    }
    size_t size = fread(lines->buffer + lines->end, 1, PIECE_SIZE, lines->stream);
    lines->end += size;
    if (lines->on_read)
        lines->on_read(lines->context, size);
    return size;
}

static LpLineStatus take_line(LpLines *lines, char *end)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *line = lines->buffer + lines->start;

    lines->start = (size_t)(end - lines->buffer) + !lines->unfinished;
    lines->number++;
    if (end - line > LP_LONGEST_LINE)
        return LP_LINE_TOO_LONG;
    while (end > line && end[-1] == '\r')
        end--;
    *end = '\0';
    if (*line == *byte_order_mark && !strncmp(line, byte_order_mark, strlen(byte_order_mark)))
        line += strlen(byte_order_mark);
    lines->line = line;
    lines->line_end = end;
    return LP_LINE_READ;
}

LpLineStatus lp_next_line(LpLines *lines)
{
    for (size_t searched = 0;;) {
        size_t held = lines->end - lines->start;
        if (held > searched) {
            char *newline = memchr(lines->buffer + lines->start + searched, '\n', held - searched);
            if (newline)
                return take_line(lines, newline);
        }
        searched = held;
        if (held <= LP_LONGEST_LINE && read_piece(lines))
            continue;
        if (ferror(lines->stream))
            return LP_LINE_UNREADABLE;
        if (!held)
            return LP_LINE_NO_MORE;
        lines->unfinished = true;
        return take_line(lines, lines->buffer + lines->end);
    }
}

void lp_lines_free(LpLines *lines)
{
    lp_free(lines->buffer);
}
