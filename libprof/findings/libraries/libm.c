/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The mathematical functions. A profile does not have their arguments, so each remedy says which
   arguments it is for. */
#include "common/advice/known_functions.h"

// clang-format off
static const LpOperation operations[] = {
    {.kind = "costly-operation",
     .calls = LP_NAMES("pow", "powf", "powl", "std::pow", "*::powf"),
     .is_last_resort = true,
     .saved_percent = 90,
     .least_percent = 10,
     .evidence = "{wasteful} powers were worked out by the general method.",
     .remedy = "If the exponent is a small whole number, and the last digit may differ, "
               "multiply instead."},

    {.kind = "costly-operation",
     .calls = LP_NAMES("fmod", "fmodf", "std::fmod"),
     .is_last_resort = true,
     .saved_percent = 90,
     .least_percent = 10,
     .evidence = "{wasteful} remainders were worked out in floating point.",
     .remedy = "If both numbers are whole and fit an integer type, use % on integers."},
};
// clang-format on

const LpLibraryTable lp_libm_table = {
    .operations = operations,
    .operation_count = LP_LENGTH(operations),
};
