/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tool's options, as one constant table. The tool parses by it, and both the tool and
   `libprof run` print their help from it. The values that were given belong to tool/options.c. */
#ifndef LP_PROFILE_TOOL_OPTIONS_H
#define LP_PROFILE_TOOL_OPTIONS_H

#include "common/base/format.h"

typedef enum {
    LP_OPTION_OUT_FILE,
    LP_OPTION_LIBRARY,
    LP_OPTION_METRIC,
    LP_OPTION_PRICES,
    LP_OPTION_BRANCH_SIM,
    LP_OPTION_TOP,
    LP_OPTION_SORT,
    LP_OPTION_DETAIL,
    LP_OPTION_FINDINGS,
    LP_OPTION_CALL_STATS,
    LP_OPTION_MAX_CONTEXTS,
    LP_OPTION_COLLECT_AT_START,
    LP_OPTION_INSTRUMENT_AT_START,
    LP_OPTION_TOGGLE,
    LP_OPTION_INHERIT,
    LP_OPTION_VALGRIND_LINES,
    LP_TOOL_OPTIONS
} LpToolOptionId;

typedef struct {
    const char *name;
    enum { LP_TAKES_FILE, LP_TAKES_GLOB, LP_TAKES_NUMBER, LP_TAKES_FLAG, LP_TAKES_CHOICE } takes;
    const char *help;
    const char *(*choice)(unsigned place); /* the word at a place from 0; NULL after the last */
    uint32_t least;                        /* of a number */
    uint32_t default_value;                /* a number, a flag, or the place of a choice */
    const char *default_text; /* a default that is no such value, as the help shows it */
} LpToolOption;

extern const LpToolOption lp_tool_options[LP_TOOL_OPTIONS];

/* Writes what may follow the option's "=", such as "<file>" or "cost|calls|name". */
void lp_write_option_values(LpWriter *out, const LpToolOption *option);

/* Writes two lines of help for each option. */
void lp_write_tool_options(LpWriter *out);

#endif
