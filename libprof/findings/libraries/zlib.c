/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions of zlib. libprof samples the calls in `rows` if it is run with --library='libz*'.
   The operations need no option. */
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

static const LpOperation operations[] = {
    {.kind = "repeated-setup",
     .calls = LP_NAMES("deflateInit_", "deflateInit2_"),
     .teardown = LP_NAMES("deflateEnd"),
     .kept = LP_NAMES("deflateReset"),
     .evidence = "A z_stream was set up for compression {wasteful} times.",
     .remedy = "Keep one z_stream, and call deflateReset for each item."},

    {.kind = "repeated-setup",
     .calls = LP_NAMES("compress", "compress2"),
     .inside = LP_NAMES("deflateInit_", "deflateInit2_", "deflateEnd"),
     .kept = LP_NAMES("deflateReset"),
     .costs_only_inside = true,
     .evidence = "compress made {wasteful} calls to set up and tear down a z_stream.",
     .remedy = "Set up one z_stream with deflateInit. "
               "For each item, call deflateReset, and deflate with Z_FINISH."},
};
// clang-format on

const LpLibraryTable lp_zlib_table = {
    .soname = "libz.so.1",
    .rows = rows,
    .row_count = LP_LENGTH(rows),
    .operations = operations,
    .operation_count = LP_LENGTH(operations),
};
