/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/base/format.h"

#include "common/base/text.h"

enum { PIECE_SIZE = 1 << 16, MOST_DIGITS = 20 };

/* The prepend functions write backwards from `at`, and return the new start. */
static char *prepend_decimal(char *at, uint64_t value)
{
    do
        *--at = (char)('0' + value % 10);
    while (value /= 10);
    return at;
}

static char *prepend_fixed_point(char *at, uint64_t value, unsigned places)
{
    for (unsigned i = 0; i < places; i++, value /= 10)
        *--at = (char)('0' + value % 10);
    if (places)
        *--at = '.';
    return prepend_decimal(at, value);
}

static LpNumber number_from(const char *start, const char *end, const char *unit)
{
    LpNumber number = {{0}};
    size_t size = (size_t)(end - start);
    __builtin_memcpy(number.text, start, size);
    __builtin_memcpy(number.text + size, unit, lp_length(unit));
    return number;
}

static LpNumber fixed_point(uint64_t value, unsigned places, const char *unit)
{
    char digits[sizeof(LpNumber)], *end = digits + sizeof digits;
    return number_from(prepend_fixed_point(end, value, places), end, unit);
}

uint64_t lp_divide_rounded(uint64_t dividend, uint64_t divisor)
{
    if (!divisor)
        return 0;
    uint64_t remainder = dividend % divisor;
    return dividend / divisor + (remainder >= divisor - remainder);
}

LpNumber lp_decimal(uint64_t value)
{
    return fixed_point(value, 0, "");
}

LpNumber lp_grouped(uint64_t value)
{
    char digits[sizeof(LpNumber)], *end = digits + sizeof digits, *at = end;
    for (unsigned count = 0; value || !count; count++, value /= 10) {
        if (count && count % 3 == 0)
            *--at = ',';
        *--at = (char)('0' + value % 10);
    }
    return number_from(at, end, "");
}

LpNumber lp_hexadecimal(uint64_t value)
{
    char digits[sizeof(LpNumber)], *end = digits + sizeof digits, *at = end;
    do
        *--at = "0123456789abcdef"[value & 15];
    while (value >>= 4);
    *--at = 'x';
    *--at = '0';
    return number_from(at, end, "");
}

/* Returns part * scale / all. If the product would overflow, low bits of `part` and `all` are
   dropped. */
static uint64_t scaled_ratio(uint64_t part, uint64_t all, uint64_t scale)
{
    while (part > UINT64_MAX / scale)
        part >>= 1, all >>= 1;
    return lp_divide_rounded(part * scale, all);
}

LpNumber lp_percentage(uint64_t part, uint64_t all)
{
    return fixed_point(scaled_ratio(part, all, 10000), 2, "");
}

LpNumber lp_seconds(uint64_t ns)
{
    return fixed_point(lp_divide_rounded(ns, LP_NS_PER_LAST_PLACE), LP_SECOND_PLACES, "");
}

/* Formats a value in the smallest unit that keeps the figure under `step`. Each unit is `step`
   times the one before it. */
static LpNumber with_unit(uint64_t value, uint64_t step, const char *const *units, size_t count)
{
    if (value < step)
        return fixed_point(value, 0, units[0]);
    size_t unit = 1;
    uint64_t size = step;
    while (unit + 1 < count && scaled_ratio(value, size, 10) >= step * 10)
        unit++, size *= step;
    return fixed_point(scaled_ratio(value, size, 10), 1, units[unit]);
}

LpNumber lp_duration(uint64_t ns)
{
    static const char *const units[] = {" ns", " us", " ms", " s"};
    return with_unit(ns, 1000, units, LP_LENGTH(units));
}

LpNumber lp_average_duration(uint64_t total_ns, uint64_t count)
{
    uint64_t ns = lp_divide_rounded(total_ns, count);
    return ns < 10 ? fixed_point(scaled_ratio(total_ns, count, 10), 1, " ns") : lp_duration(ns);
}

LpNumber lp_byte_size(uint64_t bytes)
{
    static const char *const units[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    return with_unit(bytes, 1024, units, LP_LENGTH(units));
}

static char *extend(LpWriter *writer, size_t size)
{
    if (LP_UNLIKELY(writer->capacity - writer->size <= size)) {
        writer->capacity = 2 * (writer->size + size) + 1;
        writer->bytes = lp_reallocate(writer->bytes, writer->capacity, 1);
    }
    writer->size += size;
    return writer->bytes + writer->size - size;
}

void lp_write_bytes(LpWriter *writer, const char *bytes, size_t size)
{
    __builtin_memcpy(extend(writer, size), bytes, size);
}

void lp_write_char(LpWriter *writer, char byte)
{
    *extend(writer, 1) = byte;
}

void lp_write(LpWriter *writer, const char *text)
{
    while (*text)
        lp_write_char(writer, *text++);
}

void lp_write_decimal(LpWriter *writer, uint64_t value)
{
    size_t size = 1;
    for (uint64_t limit = 10; size < MOST_DIGITS && value >= limit; limit *= 10)
        size++;
    prepend_decimal(extend(writer, size) + size, value);
}

void lp_write_newline(LpWriter *writer)
{
    lp_write_char(writer, '\n');
    if (writer->size >= PIECE_SIZE)
        lp_writer_flush(writer);
}

void lp_writer_flush(LpWriter *writer)
{
    if (writer->size && !writer->failed)
        writer->failed = !writer->sink(writer->context, writer->bytes, writer->size);
    writer->size = 0;
}

bool lp_writer_close(LpWriter *writer)
{
    lp_writer_flush(writer);
    lp_free(writer->bytes);
    writer->bytes = NULL;
    writer->capacity = 0;
    return !writer->failed;
}
