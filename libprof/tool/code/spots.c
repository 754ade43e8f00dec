/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/spots.h"

#include "collector/elf/static_link.h"
#include "collector/elf/symbols.h"
#include "common/cpu/cpu.h"
#include "tool/os/guest_state.h"

static struct {
    Addr address;
    LpCode code;
    uint32_t generation;
} recent[4096];

LpGroup lp_group_at(LpObject *object, Addr address)
{
    if (!object->is_divided || lp_is_in_stub(&object->image, address - object->bias))
        return object->group;

    /* A function must never change its group, so one that is still undecided becomes the
       program's. */
    lp_note_static_reference(&object->image, address - object->bias, false);
    const LpSymbol *symbol = lp_symbol_around(&object->image, address - object->bias);
    return symbol && symbol->flags & LP_SYMBOL_LIBRARY ? LP_GROUP_LIBC : LP_GROUP_PROGRAM;
}

/* A retpoline or a veneer stands for one jump or return, and so counts as a stub. */
static bool is_in_trampoline(const LpObject *object, Addr address)
{
    if (object->group != LP_GROUP_PROGRAM)
        return false;
    const LpSymbol *symbol = lp_symbol_around(&object->image, address);
    return (symbol && symbol->flags & LP_SYMBOL_VENEER &&
            lp_function_around(&object->image, address).start == symbol->address) ||
           lp_cpu_is_in_trampoline(address + object->bias);
}

static LpSpot spot_at(const LpObject *object, Addr address)
{
    const LpImage *image = &object->image;
    if (lp_is_in_stub(image, address) || is_in_trampoline(object, address))
        return LP_AT_STUB;
    Addr start = lp_function_around(image, address).start;
    if (!start)
        return LP_AT_UNKNOWN;
    const LpSymbol *symbol = start == address ? lp_symbol_at(image, address) : NULL;
    return start != address || (symbol && symbol->flags & LP_SYMBOL_COLD) ? LP_AT_INSIDE
                                                                          : LP_AT_ENTRY;
}

LpCode lp_guest_code(uintptr_t address)
{
    size_t at = (address ^ address >> 12) % LP_LENGTH(recent);
    if (recent[at].address != address || recent[at].generation != lp_objects_generation() ||
        !address) {
        LpObject *object = lp_object_at(address);
        recent[at].code =
            (LpCode){lp_group_at(object, address), spot_at(object, address - object->bias)};
        recent[at].address = address;
        recent[at].generation = lp_objects_generation();
    }
    return recent[at].code;
}

uintptr_t lp_guest_function_start(uintptr_t address)
{
    const LpObject *object = lp_object_at(address);
    Addr start = lp_function_around(&object->image, address - object->bias).start;
    return start ? start + object->bias : 0;
}

/* A public function that merely fetches a field can look like a TLS resolver, so public functions
   are excluded. */
bool lp_guest_is_tls_resolver(uintptr_t address)
{
    if (!lp_cpu_is_tls_resolver(address))
        return false;
    const LpObject *object = lp_object_at(address);
    const LpSymbol *symbol = lp_best_symbol_at(&object->image, address - object->bias);
    return !symbol || !(symbol->flags & LP_SYMBOL_PUBLIC);
}

/* Cuts each run of stubs out of the range, keeping the side that `address` is on. */
static LpRange without_stubs(const LpImage *image, LpRange range, Addr address)
{
    for (uint32_t i = 0; i < image->stub_count; i++) {
        LpRange stubs = image->stubs[i];
        if (stubs.end <= address)
            range.start = stubs.end > range.start ? stubs.end : range.start;
        else if (stubs.start > address)
            range.end = stubs.start < range.end ? stubs.start : range.end;
        else
            return (LpRange){0};
    }
    return range;
}

static LpRange segment_around(const LpImage *image, Addr address)
{
    for (uint32_t i = 0; i < image->code_count; i++)
        if (address >= image->code[i].range.start && address < image->code[i].range.end)
            return image->code[i].range;
    return (LpRange){0};
}

LpRange lp_own_code(LpObject *object, LpGroup group, Addr address)
{
    const LpImage *image = &object->image;
    Addr own = address - object->bias;
    LpRange range = segment_around(image, own), run = object->library_run;
    if (!range.end) {
        const NSegment *segment = VG_(am_find_nsegment)(address);
        return segment ? (LpRange){segment->start, segment->end} : range;
    }
    if (is_in_trampoline(object, own))
        return (LpRange){0};
    if (group != LP_GROUP_PROGRAM && own >= run.start && own < run.end) {
        range = run;
    } else if (group == LP_GROUP_PROGRAM || object->is_divided) {
        LpRange function = lp_function_around(image, own);
        range.start = function.start > range.start ? function.start : range.start;
        range.end = function.end < range.end ? function.end : range.end;
    }
    range = without_stubs(image, range, own);
    return (LpRange){range.start + object->bias, range.end + object->bias};
}
