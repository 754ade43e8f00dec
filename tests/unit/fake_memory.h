/* A program's memory of a few pages, with nothing readable around them. */
#ifndef LP_FAKE_MEMORY_H
#define LP_FAKE_MEMORY_H

#include "collector/engine/guest.h"
#include "property.h"

enum { MEMORY = 16 * LP_GUEST_PAGE, MEMORY_SIZE = 4 * LP_GUEST_PAGE };

static uint8_t memory[MEMORY_SIZE];

const uint8_t *lp_guest_bytes(uintptr_t address, size_t size)
{
    REQUIRE(address % LP_GUEST_PAGE + size <= LP_GUEST_PAGE);
    return address - MEMORY < MEMORY_SIZE ? &memory[address - MEMORY] : NULL;
}

#endif
