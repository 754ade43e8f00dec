/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "estimate/pricing.h"

enum {
    INSTRUCTION_PS = 134,
    BYTE_PS = 100,
    VDSO_NS = 20,
    NULL_CALL_NS = 110,
    TRANSFER_NS = 250,
    LOOKUP_NS = 500,
    FIRST_WRITE_NS = 1600,
    PAGE_BYTES = 4096,
};

uint64_t lp_price_of_instructions(uint64_t count)
{
    return count * INSTRUCTION_PS;
}

uint64_t lp_price_of_system_call(const LpSystemCall *call)
{
    uint64_t ns = call->is_vdso                        ? VDSO_NS
                  : call->type->path != LP_NO_ARGUMENT ? LOOKUP_NS
                  : call->type->transfer               ? TRANSFER_NS
                                                       : NULL_CALL_NS;
    return ns * LP_PS_PER_NS + lp_bytes_moved(call) * BYTE_PS;
}

uint64_t lp_price_of_fresh_memory(uint64_t bytes)
{
    return bytes / PAGE_BYTES * FIRST_WRITE_NS * LP_PS_PER_NS;
}
