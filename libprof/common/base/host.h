/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the shared code needs from the program that it is linked into. The tool has no C library, so
   the shared code uses none. It calls only these functions, and the compiler's own memcpy, memmove
   and memset. */
#ifndef LP_HOST_H
#define LP_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns zeroed memory, and ends the program if there is none. The tag says what the memory is
   for, as Valgrind's --profile-heap=yes shows. */
void *lp_allocate_for(const char *tag, size_t count, size_t size) __attribute__((returns_nonnull));

/* Like realloc: added bytes are not zeroed. Ends the program if there is no memory. */
void *lp_reallocate_for(const char *tag, void *block, size_t count, size_t size)
    __attribute__((returns_nonnull));

#define lp_allocate(count, size) lp_allocate_for(__FILE__, count, size)
#define lp_reallocate(block, count, size) lp_reallocate_for(__FILE__, block, count, size)

void lp_free(void *block);

/* Ends the program because of a bug of our own. Never use it for bad input. */
_Noreturn void lp_panic(const char *what);

#define LP_ASSERT(condition) ((condition) ? (void)0 : lp_panic(__FILE__ ": " #condition))
#define LP_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define LP_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define LP_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#endif
