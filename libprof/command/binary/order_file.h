/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a function order in the form that each linker reads. */
#ifndef LP_ORDER_FILE_H
#define LP_ORDER_FILE_H

#include "command/binary/binary.h"

typedef enum { LP_LINKER_LLD, LP_LINKER_GOLD, LP_LINKER_BFD, LP_NO_LINKER } LpLinker;

/* The words of --linker, ending with NULL. */
extern const char *const lp_linker_words[];

/* The compiler's option that hands the file to the linker. */
const char *lp_linker_usage(LpLinker linker);

/* Returns false for a name that contains an order file's syntax. No linker's order file has a way
   to quote such a name. */
bool lp_is_orderable(const char *name);

/* Each of `symbols` points into the binary's own array, at a function's first alias. */
void lp_print_order(LpLinker linker, const LpBinary *binary, const LpCodeSymbol *const *symbols,
                    uint32_t count);

#endif
