/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How many bytes a library call handles. It counts those that it allocates or writes to its
   destination, and a failed call counts none. So the arguments are noted, and the result decides.
 */
#ifndef LP_BYTES_H
#define LP_BYTES_H

#include "common/base/host.h"

typedef struct LpByteRule LpByteRule;

/* Returns NULL if the function handles no bytes that we know of. */
const LpByteRule *lp_byte_rule_of(const char *function);

/* On entry, returns a note of the arguments, or 0 if the call can handle no bytes. */
uintptr_t lp_note_arguments(const LpByteRule *rule, uintptr_t sp);

/* On return, gives the bytes that the note and the result tell. */
uint64_t lp_bytes_handled(const LpByteRule *rule, uintptr_t note);

#endif
