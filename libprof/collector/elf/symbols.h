/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Looks up the functions, stubs and GOT slots of an image by address or by name. */
#ifndef LP_SYMBOLS_H
#define LP_SYMBOLS_H

#include "collector/elf/image.h"
#include "common/profile/profile.h"

/* The first of the symbols that start nearest at or below the address, or NULL. */
LpSymbol *lp_symbol_around(const LpImage *image, uintptr_t address);

/* lp_symbol_at returns the first symbol at exactly this address, and lp_next_alias returns the next
   symbol at the same address. Both return NULL if there is none. */
LpSymbol *lp_symbol_at(const LpImage *image, uintptr_t address);
LpSymbol *lp_next_alias(const LpImage *image, LpSymbol *symbol);

/* Given two names for the same code, returns whether programmers know the first one better. */
bool lp_is_better_known(const LpSymbol *symbol, const LpSymbol *other);

const LpSymbol *lp_best_symbol_at(const LpImage *image, uintptr_t address);
const LpSymbol *lp_symbol_named(const LpImage *image, const char *name);

/* Returns the range from the start of the function that holds an address to the start of the next
   function. It uses both the symbols and the unwind table. The range starts at 0 if no function is
   known there. */
LpRange lp_function_around(const LpImage *image, uintptr_t address);

bool lp_is_in_stub(const LpImage *image, uintptr_t address);
LpSlot *lp_slot_at(const LpImage *image, uintptr_t address);

/* LP_LOADER, LP_LIBRARY or LP_PROGRAM, for the image of the file at `path`. */
LpKind lp_kind_of_image(const LpImage *image, const char *path);

#endif
