/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The unwinder: libgcc's, LLVM's and libunwind. The C++ library's table has its exceptions. */
#include "common/advice/known_functions.h"

// clang-format off
static const LpOperation operations[] = {
    {.kind = "costly-operation",
     .calls = LP_NAMES("backtrace", "_Unwind_Backtrace", "unw_backtrace",
                       "std::*stacktrace::current", "boost::stacktrace::*::basic_stacktrace",
                       "std::backtrace::Backtrace::*capture"),
     .inside = LP_NAMES("_Unwind_Backtrace", "unw_backtrace"),
     .is_mended_in_caller = true,
     .evidence = "{wasteful} stack traces were taken.",
     .remedy = "If most are never shown, take one only when it is needed."},
};
// clang-format on

const LpLibraryTable lp_unwinder_table = {
    .operations = operations,
    .operation_count = LP_LENGTH(operations),
};
