/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/prices/prices.h"

#include "common/base/text.h"

/* Profiles with different prices cannot be compared, so a change here makes users remake their
   baselines. */
LpPrices lp_prices = {{
    [LP_PRICE_INSTRUCTION] = 120,     [LP_PRICE_PREDICTED_INSTRUCTION] = 96,
    [LP_PRICE_MISPREDICTION] = 6100,  [LP_PRICE_ATOMIC] = 4000,
    [LP_PRICE_DIVISION] = 3900,       [LP_PRICE_FLOATING_POINT] = 180,
    [LP_PRICE_REPEATED_BYTE] = 10,    [LP_PRICE_NEAR_MISS] = 15000,
    [LP_PRICE_FAR_MISS] = 83000,      [LP_PRICE_PREFETCH] = 1200,
    [LP_PRICE_WRITE_FAULT] = 1700000, [LP_PRICE_READ_FAULT] = 630000,
    [LP_PRICE_FILE_FAULT] = 3900000,  [LP_PRICE_UNMAPPED_PAGE] = 250000,
    [LP_PRICE_VDSO] = 22000,          [LP_PRICE_SYSTEM_CALL] = 160000,
    [LP_PRICE_STATUS] = 310000,       [LP_PRICE_LOOKUP] = 1200000,
    [LP_PRICE_PATH_STEP] = 31000,     [LP_PRICE_OPEN] = 1600000,
    [LP_PRICE_CREATE] = 8100000,      [LP_PRICE_FLUSH] = 20000000,
    [LP_PRICE_MAPPING] = 1300000,     [LP_PRICE_SLEEP] = 9700000,
    [LP_PRICE_THREAD] = 34000000,     [LP_PRICE_FORK] = 170000000,
    [LP_PRICE_DIRECTORY] = 1100000,   [LP_PRICE_DIRECTORY_BYTE] = 6900,
    [LP_PRICE_FILE_READ] = 390000,    [LP_PRICE_FILE_READ_BYTE] = 200,
    [LP_PRICE_FILE_WRITE] = 540000,   [LP_PRICE_FILE_WRITE_BYTE] = 540,
    [LP_PRICE_PIPE] = 320000,         [LP_PRICE_PIPE_BYTE] = 10,
    [LP_PRICE_SOCKET] = 720000,       [LP_PRICE_SOCKET_BYTE] = 48,
    [LP_PRICE_TERMINAL] = 1800000,    [LP_PRICE_TERMINAL_BYTE] = 2400,
}};

static const struct {
    const char *name, *meaning;
} kinds[LP_PRICES] = {
    [LP_PRICE_INSTRUCTION] = {"instruction", "with the average stalls and mispredictions"},
    [LP_PRICE_PREDICTED_INSTRUCTION] = {"predicted-instruction", "the same under --branch-sim=yes"},
    [LP_PRICE_MISPREDICTION] = {"misprediction", "under --branch-sim=yes"},
    [LP_PRICE_ATOMIC] = {"atomic", "added for an atomic instruction"},
    [LP_PRICE_DIVISION] = {"division", "added for a division or a square root"},
    [LP_PRICE_FLOATING_POINT] = {"floating-point", "added for other floating-point arithmetic"},
    [LP_PRICE_REPEATED_BYTE] = {"repeated-byte", "stored by an instruction that repeats"},
    [LP_PRICE_NEAR_MISS] = {"near-miss", "a read that waits for the last-level cache"},
    [LP_PRICE_FAR_MISS] = {"far-miss", "a read that waits for memory"},
    [LP_PRICE_PREFETCH] = {"prefetch", "a line that is loaded with no wait"},
    [LP_PRICE_WRITE_FAULT] = {"write-fault", "the first write to a page"},
    [LP_PRICE_READ_FAULT] = {"read-fault", "the first read of an unwritten page"},
    [LP_PRICE_FILE_FAULT] = {"file-fault", "the first read within 16 pages of a mapped file"},
    [LP_PRICE_UNMAPPED_PAGE] = {"unmapped-page", "giving back a written page"},
    [LP_PRICE_VDSO] = {"vdso", "clock_gettime and its like"},
    [LP_PRICE_SYSTEM_CALL] = {"system-call", "any that has no price below"},
    [LP_PRICE_STATUS] = {"status", "fstat, close, poll and their like"},
    [LP_PRICE_LOOKUP] = {"lookup", "stat, and any other call that takes a path"},
    [LP_PRICE_PATH_STEP] = {"path-step", "added for each slash in a path"},
    [LP_PRICE_OPEN] = {"open", "opening or resizing a file that exists"},
    [LP_PRICE_CREATE] = {"create", "making, renaming or removing a file"},
    [LP_PRICE_FLUSH] = {"flush", "closing a file that ftruncate has emptied"},
    [LP_PRICE_MAPPING] = {"mapping", "mmap, munmap, brk and their like"},
    [LP_PRICE_SLEEP] = {"sleep", "going to sleep, and waking"},
    [LP_PRICE_THREAD] = {"thread", "starting a thread, or vfork"},
    [LP_PRICE_FORK] = {"fork", "starting a process"},
    [LP_PRICE_DIRECTORY] = {"directory", "reading a directory"},
    [LP_PRICE_DIRECTORY_BYTE] = {"directory-byte", NULL},
    [LP_PRICE_FILE_READ] = {"file-read", "from the page cache"},
    [LP_PRICE_FILE_READ_BYTE] = {"file-read-byte", NULL},
    [LP_PRICE_FILE_WRITE] = {"file-write", "to the page cache"},
    [LP_PRICE_FILE_WRITE_BYTE] = {"file-write-byte", NULL},
    [LP_PRICE_PIPE] = {"pipe", "a read or a write"},
    [LP_PRICE_PIPE_BYTE] = {"pipe-byte", NULL},
    [LP_PRICE_SOCKET] = {"socket", "a read or a write, on a local socket"},
    [LP_PRICE_SOCKET_BYTE] = {"socket-byte", NULL},
    [LP_PRICE_TERMINAL] = {"terminal", "a read or a write"},
    [LP_PRICE_TERMINAL_BYTE] = {"terminal-byte", NULL},
};

/* With prices below this limit, no sum of a real run can overflow. */
enum { MOST_NS = 10000000 };

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool ends_line(char byte)
{
    return !byte || byte == '\n' || byte == '\r';
}

static bool skip_to_content(const char **at)
{
    while (is_blank(**at))
        ++*at;
    return !ends_line(**at) && **at != '#';
}

static LpPrice take_name(const char **at)
{
    LpPrice price = 0;
    for (; price < LP_PRICES; price++) {
        const char *name = kinds[price].name;
        if (!lp_starts_with(*at, name))
            continue;
        const char *end = *at + lp_length(name);
        if (is_blank(*end) || ends_line(*end)) {
            *at = end;
            break;
        }
    }
    return price;
}

static bool take_figure(const char **at, uint64_t *ps)
{
    uint64_t ns = 0;
    if (!is_digit(**at))
        return false;
    while (is_digit(**at) && ns <= MOST_NS)
        ns = ns * 10 + (uint64_t)(*(*at)++ - '0');
    *ps = ns * LP_PS_PER_NS;
    if (**at == '.')
        for (uint64_t place = LP_PS_PER_NS / 10; is_digit(*++*at) && place; place /= 10)
            *ps += place * (uint64_t)(**at - '0');
    return *ps <= (uint64_t)MOST_NS * LP_PS_PER_NS;
}

/* Returns what is wrong with the line, or NULL. */
static const char *parse_line(const char *at, LpPrices *prices, uint64_t *given)
{
    _Static_assert(LP_PRICES <= 64, "a bit for each price");
    if (!skip_to_content(&at))
        return NULL;
    LpPrice price = take_name(&at);
    if (price == LP_PRICES)
        return "expected the name of a price, as `libprof calibrate` writes them, and a space";
    if (*given >> price & 1)
        return "this price was given before";
    *given |= UINT64_C(1) << price;
    if (!skip_to_content(&at) || !take_figure(&at, &prices->of[price]) || skip_to_content(&at))
        return "expected nanoseconds from 0 to 10000000, with at most three digits after a point";
    return NULL;
}

/* `line` is 0 for an error that concerns the whole file. */
static char *message(uint32_t line, const char *fault)
{
    LpWriter text = {0};
    if (line) {
        lp_write(&text, "line ");
        lp_write_decimal(&text, line);
        lp_write(&text, ": ");
    }
    lp_write_bytes(&text, fault, lp_length(fault) + 1);
    return text.bytes;
}

char *lp_parse_prices(const char *text, LpPrices *prices)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (lp_starts_with(text, "\xff\xfe") || lp_starts_with(text, "\xfe\xff"))
        return message(0, "the file is in UTF-16; save it as UTF-8");
    if (lp_starts_with(text, byte_order_mark))
        text += lp_length(byte_order_mark);
    uint64_t given = 0;
    for (uint32_t line = 1; *text; line++) {
        const char *fault = parse_line(text, prices, &given);
        if (fault)
            return message(line, fault);
        while (!ends_line(*text))
            text++;
        text += *text == '\r';
        text += *text == '\n';
    }
    return given ? NULL : message(0, "the file holds no price");
}

static void write_figure(LpWriter *out, uint64_t ps)
{
    lp_write_decimal(out, ps / LP_PS_PER_NS);
    lp_write(out, ps % LP_PS_PER_NS ? "." : "");
    for (uint64_t place = LP_PS_PER_NS; ps % place; place /= 10)
        lp_write_decimal(out, ps % place * 10 / place);
}

static void pad(LpWriter *out, size_t end)
{
    do
        lp_write_char(out, ' ');
    while (out->size < end);
}

void lp_write_price_file(LpWriter *out, const LpPrices *prices)
{
    enum { FIGURE_COLUMN = 23, MEANING_COLUMN = 32 };
    lp_write(out, "# Prices for libprof's --metric=estimate, in nanoseconds\n");
    for (LpPrice price = 0; price < LP_PRICES; price++) {
        size_t start = out->size;
        lp_write(out, kinds[price].name);
        pad(out, start + FIGURE_COLUMN);
        write_figure(out, prices->of[price]);
        if (kinds[price].meaning) {
            pad(out, start + MEANING_COLUMN);
            lp_write(out, "# ");
            lp_write(out, kinds[price].meaning);
        }
        lp_write_char(out, '\n');
    }
}

void lp_write_price_list(LpWriter *out, const LpPrices *prices)
{
    for (LpPrice price = 0; price < LP_PRICES; price++) {
        lp_write(out, price ? " " : "");
        lp_write(out, kinds[price].name);
        lp_write_char(out, '=');
        write_figure(out, prices->of[price]);
    }
}
