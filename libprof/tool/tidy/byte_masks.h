/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The C library's string functions run pmovmskb for every 16 bytes, and Valgrind does it by a call
   of a helper that tests the bytes one by one. Two multiplications give the same result. */
#ifndef LP_BYTE_MASKS_H
#define LP_BYTE_MASKS_H

#include "tool/support/valgrind_api.h"

/* Returns an expression for the top bits of the vector's 16 bytes. */
IRExpr *lp_byte_mask_of(IRSB *out, IRExpr *vector);

#endif
