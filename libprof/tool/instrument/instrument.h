/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Instruments each block. It adds the block's length to the thread's count of instructions, and
   calls a probe wherever control may leave the running frame.

   For example, a block of 5 instructions that ends in `call strlen@plt` gets one addition, the
   stub's own load and jump, and a call of the `call` probe. A jump within the function gets no
   probe. */
#ifndef LP_INSTRUMENT_H
#define LP_INSTRUMENT_H

#include "tool/support/valgrind_api.h"

/* Tells VEX how to cut the program into blocks. */
void lp_instrument_configure(void);

IRSB *lp_instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                    const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                    IRType host_word);

#endif
