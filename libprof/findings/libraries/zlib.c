/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions of zlib. libprof sees their calls if it is run with --library='libz*'. */
#include "common/advice/known_functions.h"

static const char sum_whole_runs[] = "Gather the bytes, and pass a whole run of them in one call.";

// clang-format off
static const LpKnownFunction rows[] = {
    {.names = {"crc32", "adler32"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_IGNORED, LP_ARG_INT_SIZE},
     .unavoidable_instructions = 8,
     .findings = {{.kind = "per-byte", .remedy = sum_whole_runs}}},

    {.names = {"crc32_z", "adler32_z"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_IGNORED, LP_ARG_SIZE},
     .unavoidable_instructions = 8,
     .findings = {{.kind = "per-byte", .remedy = sum_whole_runs}}},
};
// clang-format on

const LpLibraryTable lp_zlib_table = {
    .soname = "libz.so.1",
    .rows = rows,
    .row_count = LP_LENGTH(rows),
};
