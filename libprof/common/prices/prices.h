/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The prices that an estimate is made from, and the text file that holds them. */
#ifndef LP_PRICES_H
#define LP_PRICES_H

#include "common/base/format.h"

enum { LP_PS_PER_NS = 1000 };

typedef enum {
    LP_PRICE_INSTRUCTION,
    LP_PRICE_PREDICTED_INSTRUCTION,
    LP_PRICE_MISPREDICTION,
    LP_PRICE_ATOMIC,
    LP_PRICE_DIVISION,
    LP_PRICE_FLOATING_POINT,
    LP_PRICE_REPEATED_BYTE,
    LP_PRICE_NEAR_MISS,
    LP_PRICE_FAR_MISS,
    LP_PRICE_PREFETCH,
    LP_PRICE_WRITE_FAULT,
    LP_PRICE_READ_FAULT,
    LP_PRICE_FILE_FAULT,
    LP_PRICE_UNMAPPED_PAGE,
    LP_PRICE_VDSO,
    LP_PRICE_SYSTEM_CALL,
    LP_PRICE_STATUS,
    LP_PRICE_LOOKUP,
    LP_PRICE_PATH_STEP,
    LP_PRICE_OPEN,
    LP_PRICE_CREATE,
    LP_PRICE_FLUSH,
    LP_PRICE_MAPPING,
    LP_PRICE_SLEEP,
    LP_PRICE_THREAD,
    LP_PRICE_FORK,

    /* Each price of a call from here on is followed by its price for each byte. */
    LP_PRICE_DIRECTORY,
    LP_PRICE_DIRECTORY_BYTE,
    LP_PRICE_FILE_READ,
    LP_PRICE_FILE_READ_BYTE,
    LP_PRICE_FILE_WRITE,
    LP_PRICE_FILE_WRITE_BYTE,
    LP_PRICE_PIPE,
    LP_PRICE_PIPE_BYTE,
    LP_PRICE_SOCKET,
    LP_PRICE_SOCKET_BYTE,
    LP_PRICE_TERMINAL,
    LP_PRICE_TERMINAL_BYTE,
    LP_PRICES
} LpPrice;

typedef struct {
    uint64_t of[LP_PRICES]; /* in picoseconds */
} LpPrices;

/* These are the built-in prices, unless the tool has replaced them before the program starts. */
extern LpPrices lp_prices;

/* Sets the prices that the text names. Returns NULL, or a message that the caller frees. */
char *lp_parse_prices(const char *text, LpPrices *prices);

void lp_write_price_file(LpWriter *out, const LpPrices *prices);

/* Writes the prices as a profile records them: NAME=NS pairs on one line, with no newline. */
void lp_write_price_list(LpWriter *out, const LpPrices *prices);

#endif
