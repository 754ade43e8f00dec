/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out how many bytes a library call handles: those that it allocates, or writes to its
   destination. A failed call handles none. So the arguments are noted on entry, and the result
   decides on return. For example, fread(buffer, 4, 100, file) notes 4, and a result of 60 makes
   that 240 bytes. */
#ifndef LP_BYTES_H
#define LP_BYTES_H

#include "common/base/host.h"

typedef struct LpByteRule LpByteRule;

/* Returns NULL if the function handles no bytes that we know of. */
const LpByteRule *lp_byte_rule_of(const char *function);

/* On entry, returns a note of the arguments, or 0 if the call can handle no bytes. */
uintptr_t lp_note_arguments(const LpByteRule *rule, uintptr_t sp);

/* On return, works out the number of bytes from the note and the call's result. */
uint64_t lp_bytes_handled(const LpByteRule *rule, uintptr_t note);

#endif
