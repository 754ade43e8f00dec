/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds to each block one count of its instructions, and a probe where it leaves its frame. */
#ifndef LP_INSTRUMENT_H
#define LP_INSTRUMENT_H

#include "tool/support/valgrind_api.h"

/* Tells VEX how to cut the program into blocks. */
void lp_instrument_configure(void);

IRSB *lp_instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                    const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                    IRType host_word);

#endif
