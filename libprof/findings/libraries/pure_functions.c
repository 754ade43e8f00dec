/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions of libm whose results can be kept in a table. */
#include "common/advice/known_functions.h"

static const char tabulate[] = "Work out each value once, and keep the results in a table.";

// clang-format off
static const LpKnownFunction rows[] = {
    /* The same arguments always give the same result, so the result is not read. */
    {.names = {"exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p", "cbrt"},
     .arguments = {LP_ARG_DOUBLE},
     .findings = {{.kind = "repeated-call", .remedy = tabulate}}},

    {.names = {"sin", "cos", "tan", "sincos", "asin", "acos", "atan"},
     .arguments = {LP_ARG_DOUBLE},
     .findings = {{.kind = "repeated-call", .remedy = tabulate}}},

    {.names = {"sinh", "cosh", "tanh", "erf", "erfc", "lgamma", "tgamma"},
     .arguments = {LP_ARG_DOUBLE},
     .findings = {{.kind = "repeated-call", .remedy = tabulate}}},

    {.names = {"pow", "atan2", "hypot"},
     .arguments = {LP_ARG_DOUBLE, LP_ARG_DOUBLE},
     .findings = {{.kind = "repeated-call", .remedy = tabulate}}},

    {.names = {"expf", "exp2f", "logf", "log2f", "log10f", "cbrtf", "tanhf"},
     .arguments = {LP_ARG_FLOAT},
     .findings = {{.kind = "repeated-call", .remedy = tabulate}}},

    {.names = {"sinf", "cosf", "tanf", "sincosf", "asinf", "acosf", "atanf"},
     .arguments = {LP_ARG_FLOAT},
     .findings = {{.kind = "repeated-call", .remedy = tabulate}}},

    {.names = {"powf", "atan2f", "hypotf"},
     .arguments = {LP_ARG_FLOAT, LP_ARG_FLOAT},
     .findings = {{.kind = "repeated-call", .remedy = tabulate}}},
};
// clang-format on

const LpLibraryTable lp_pure_functions_table = {
    .soname = "libm.so.6",
    .is_part_of_libc = true,
    .rows = rows,
    .row_count = LP_LENGTH(rows),
};
