/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the program's data for the findings. Nothing here faults: what cannot be read ends the
   data. It counts its own work, so that the sampler can keep to a budget. */
#ifndef LP_GUEST_DATA_H
#define LP_GUEST_DATA_H

#include "base/host.h"

/* The items of `unit` bytes before the first that is 0, or `most`. */
size_t lp_data_length(uintptr_t address, size_t unit, size_t most);

/* Returns false if not all can be read. */
bool lp_copy_data(void *copy, uintptr_t address, size_t size);

enum { LP_SPOTS = 32 };

/* Looks at LP_SPOTS spots of a block, which must be larger than a spot by as many bytes. Says
   whether more than `most` hold anything but zeros, or cannot be read. */
bool lp_has_more_in_use(uintptr_t start, size_t size, size_t spot_size, unsigned most);

uint64_t lp_hash_data(uint64_t hash, uintptr_t address, size_t size);
uint64_t lp_hash_number(uint64_t hash, uint64_t number);

/* The work so far, in steps that each take about as long as showing the sampler a call. */
uint64_t lp_data_steps(void);

#endif
