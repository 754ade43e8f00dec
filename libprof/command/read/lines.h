/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Splits a stream into lines, whatever their ending, with a buffer that grows to hold the
   longest. The caller owns the stream; a line lasts until the next is read. */
#ifndef LP_LINES_H
#define LP_LINES_H

#include <stdio.h>

#include "common/base/host.h"

/* This many bytes hold the longest command line that Linux allows, even if every byte of it is
   escaped. */
enum { LP_LONGEST_LINE = 32 << 20 };

typedef enum { LP_LINE_READ, LP_LINE_NO_MORE, LP_LINE_TOO_LONG, LP_LINE_UNREADABLE } LpLineStatus;

/* Start with {.stream = ...}. */
typedef struct {
    FILE *stream;
    /* If this is set, it is called after each read, with the number of bytes. */
    void (*on_read)(void *context, size_t size);
    void *context;

    char *line, *line_end; /* the last line read, with a NUL in place of its line ending */
    uint64_t number;       /* of that line, from 1 */
    bool unfinished;       /* The stream ended before that line's ending. */

    char *buffer;
    size_t start, end, capacity;
} LpLines;

/* After LP_LINE_UNREADABLE, errno says why. */
LpLineStatus lp_next_line(LpLines *lines);

void lp_lines_free(LpLines *lines);

#endif
