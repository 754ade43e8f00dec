/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An inner function is a function of a library as the linker sees it, such as _int_free. The engine
   gives it no frame: its cost belongs to the library call within which it runs. */
#ifndef LP_INNER_FUNCTION_H
#define LP_INNER_FUNCTION_H

#include "common/base/text.h"

/* The tool makes one for each function that it translates, and never frees it. */
typedef struct {
    struct LpObject *home;
    uintptr_t address; /* link-time */
    LpText object;
    LpText name;        /* LP_UNKNOWN until it is first needed */
    uint32_t last_path; /* a cache that belongs to inner_calls.c */
} LpInnerFunction;

#endif
