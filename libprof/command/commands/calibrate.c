/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdlib.h>

#include "command/calibration/files.h"
#include "command/calibration/kernel.h"
#include "command/calibration/processor.h"
#include "command/command.h"
#include "command/options.h"
#include "command/output.h"

enum { ROUNDS = 15 };

static int by_size(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

/* Converts nanoseconds to picoseconds, rounded to three significant digits. Further digits would be
   noise. */
static uint64_t to_three_digits(double ns)
{
    uint64_t ps = ns > 0 ? (uint64_t)(ns * LP_PS_PER_NS + 0.5) : 0, unit = 1;
    while (ps / unit >= 1000)
        unit *= 10;
    return lp_divide_rounded(ps, unit) * unit;
}

static LpPrices measure(void)
{
    double figures[LP_PRICES][ROUNDS];
    LpTimings timings;
    for (LpPrice price = 0; price < LP_PRICES; price++)
        timings.of[price] = (double)lp_prices.of[price] / LP_PS_PER_NS;
    for (int round = 0; round < ROUNDS; round++) {
        lp_time_kernel(&timings);
        lp_time_processor(&timings);
        lp_time_files(&timings);
        for (LpPrice price = 0; price < LP_PRICES; price++)
            figures[price][round] = timings.of[price];
    }
    LpPrices medians;
    for (LpPrice price = 0; price < LP_PRICES; price++) {
        qsort(figures[price], ROUNDS, sizeof(double), by_size);
        medians.of[price] = to_three_digits(figures[price][ROUNDS / 2]);
    }
    return medians;
}

static void write_prices(FILE *stream, const void *prices)
{
    LpWriter out = {.sink = lp_stream_sink, .context = stream};
    lp_write_price_file(&out, prices);
    lp_writer_close(&out);
}

static int calibrate(LpArguments *arguments)
{
    const char *path = "-";
    const LpOption options[] = {
        {"output", "FILE", "write the prices here; - is standard output", .text = &path,
         .letter = 'o', .path = LP_NAMES_FILE},
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    if (arguments->operand_count)
        return lp_error("calibrate takes no operand; to name the file, use -o %s",
                        arguments->operands[0]);
    LpPrices prices = measure();
    return lp_replace_file(path, write_prices, &prices) ? LP_EXIT_OK : LP_EXIT_ERROR;
}

const LpCommand lp_command_calibrate = {
    .name = "calibrate",
    .purpose = "measure this machine's prices, for --metric=estimate",
    .help =
        "Usage: libprof calibrate [-o FILE]\n"
        "Measure what instructions, cache misses, page faults and system calls cost on this\n"
        "machine, for `libprof run --metric=estimate --prices=FILE`. It takes a few seconds, and\n"
        "needs an idle machine. Files are measured in TMPDIR, or in /tmp, and take 40 MB there.\n",
    .operands = LP_TAKES_NOTHING,
    .run = calibrate,
};
