/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The line of source of each address in an object, from its debug information. */
#ifndef LP_COMMAND_BINARY_LINE_TABLE_H
#define LP_COMMAND_BINARY_LINE_TABLE_H

#include "command/binary/binary.h"

/* The addresses of one line's code. The range is empty for a statement that has no instruction of
   its own. */
typedef struct {
    uint64_t start, end;
    LpPlace place;
} LpLineRange;

typedef struct {
    LpLineRange *ranges; /* by rising start, and then as the compiler listed them */
    uint32_t count;
} LpLineTable;

/* Interns the files' paths in `texts`. The caller frees `ranges`. */
LpLineTable lp_binary_lines(const LpBinary *binary, LpTexts *texts);

/* Line 0 if the address has none. */
LpPlace lp_place_at(const LpLineTable *table, uint64_t address);

#endif
