/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the profiled program's memory for the detectors. Nothing here faults: the data is taken to
   end at the first byte that cannot be read. This module also counts its own work, so that the
   sampler can keep to a budget. */
#ifndef LP_GUEST_DATA_H
#define LP_GUEST_DATA_H

#include "common/base/host.h"

/* Like strnlen, for characters of `unit` bytes. `unit` is a power of two. */
size_t lp_data_length(uintptr_t address, size_t unit, size_t most);

/* Returns false unless all the bytes can be read. */
bool lp_copy_data(void *copy, uintptr_t address, size_t size);

/* Whether the bytes hold anything but zeros, or cannot be read. */
bool lp_is_in_use(uintptr_t address, size_t size);

enum { LP_SPOTS = 32 };

/* Checks LP_SPOTS pieces of `spot_size` bytes, spread over a block, and says whether more than
   `most` of them are in use. The block must have at least spot_size + LP_SPOTS bytes. */
bool lp_has_more_in_use(uintptr_t start, size_t size, size_t spot_size, unsigned most);

/* These add to a hash, which starts as LP_HASH_START. */
uint64_t lp_hash_data(uint64_t hash, uintptr_t address, size_t size);
uint64_t lp_hash_number(uint64_t hash, uint64_t number);

/* The work that these functions have done so far. One step is reading 64 bytes or checking a page,
   which takes about as long as showing one call to the sampler. */
uint64_t lp_data_steps(void);

#endif
