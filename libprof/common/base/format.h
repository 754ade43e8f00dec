/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Formats numbers, and buffers output. It does not use printf, because the tool has no fast one. */
#ifndef LP_FORMAT_H
#define LP_FORMAT_H

#include "common/base/sink.h"

/* Returned by value, so `lp_grouped(n).text` lasts to the end of the full expression. */
typedef struct {
    char text[32];
} LpNumber;

enum { LP_SECOND_PLACES = 8, LP_NS_PER_LAST_PLACE = 10 };

LpNumber lp_decimal(uint64_t value);                 /* 1234567 */
LpNumber lp_grouped(uint64_t value);                 /* 1,234,567 */
LpNumber lp_hexadecimal(uint64_t value);             /* 0x12d687 */
LpNumber lp_percentage(uint64_t part, uint64_t all); /* 19.57, and 0.00 if `all` is 0 */
LpNumber lp_seconds(uint64_t ns);                    /* 0.00123457 */
LpNumber lp_duration(uint64_t ns);                   /* 850 ns, 12.3 us, 1.2 ms, 75.0 s */
LpNumber lp_byte_size(uint64_t bytes);               /* 850 B, 12.3 KiB, 1.2 GiB */

/* As lp_duration, but with tenths below 10 ns: 0.3 ns. */
LpNumber lp_average_duration(uint64_t total_ns, uint64_t count);

/* Returns the nearest whole quotient, or 0 if the divisor is 0. */
uint64_t lp_divide_rounded(uint64_t dividend, uint64_t divisor);

/* Gathers text until it is flushed. Start with {.sink = ..., .context = ...}. */
typedef struct {
    LpSink *sink;
    void *context;
    char *bytes;
    size_t size, capacity;
    bool failed; /* the sink refused some bytes, and has been given nothing since */
} LpWriter;

void lp_write_bytes(LpWriter *writer, const char *bytes, size_t size);
void lp_write(LpWriter *writer, const char *text);
void lp_write_char(LpWriter *writer, char byte);
void lp_write_decimal(LpWriter *writer, uint64_t value);

/* Ends a line, and flushes if a large piece has gathered. */
void lp_write_newline(LpWriter *writer);

void lp_writer_flush(LpWriter *writer);

/* Flushes the writer and frees its buffer. Returns false if the sink ever failed. */
bool lp_writer_close(LpWriter *writer);

#endif
