/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/inner_data.h"

#include "command/analysis/inner_shares.h"

typedef struct {
    LpInnerShare share;
    const char *advice;
} Row;

static const LpField fields[] = {
    LP_NUMBER(Row, "fn", share.key.function),
    LP_TEXT(Row, "name", share.key.name),
    LP_NUMBER(Row, "instructions", share.instructions),
    LP_NUMBER(Row, "samples", share.samples),
    LP_NUMBER(Row, "calls", share.calls),
    LP_STRING(Row, "advice", advice),
    {0},
};

void lp_write_inner_data(LpDataWriter *out)
{
    LpTable shares = lp_inner_shares(out->profile);
    Row *rows = lp_allocate(shares.count, sizeof *rows), *next = rows;
    LP_EACH (const LpInnerShare, share, &shares) {
        char *advice = lp_advice_on_inner_name(out->profile, share);
        *next++ = (Row){*share, advice ? lp_keep_string(out, advice) : NULL};
        lp_free(advice);
    }
    lp_write_data_table(out, "innerShares", LP_ROWS(rows, shares.count), fields);
    lp_free(rows);
    lp_table_clear(&shares);
}
