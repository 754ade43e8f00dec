/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/elf/symbols.h"

#include "common/profile/libraries.h"

static uint32_t first_symbol_above(const LpImage *image, uintptr_t address)
{
    uint32_t low = 0, high = image->symbol_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (image->symbols[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

LpSymbol *lp_symbol_around(const LpImage *image, uintptr_t address)
{
    uint32_t above = first_symbol_above(image, address);
    if (!above)
        return NULL;
    LpSymbol *symbol = &image->symbols[above - 1];
    while (symbol > image->symbols && symbol[-1].address == symbol->address)
        symbol--;
    return symbol;
}

LpSymbol *lp_symbol_at(const LpImage *image, uintptr_t address)
{
    LpSymbol *symbol = lp_symbol_around(image, address);
    return symbol && symbol->address == address ? symbol : NULL;
}

LpSymbol *lp_next_alias(const LpImage *image, LpSymbol *symbol)
{
    LpSymbol *next = symbol + 1;
    return next < image->symbols + image->symbol_count && next->address == symbol->address ? next
                                                                                           : NULL;
}

/* Scores a name. Of two names for the same code, programmers know the one with the lower score. */
static size_t obscurity(const LpSymbol *symbol)
{
    enum { LEGACY = 1 << 16, UNDERSCORE = 1 << 17, LOCAL = 1 << 28, PRIVATE = 1 << 29 };
    size_t score = lp_length(symbol->name) % LEGACY;
    if (lp_is_listed(symbol->name, "bcmp index rindex _Exit drem* gamma* finite* llseek eaccess "
                                   "cfree ssignal strtoq strtouq wcstoq wcstouq "))
        score += LEGACY;
    for (size_t i = 0; i < 4 && symbol->name[i] == '_'; i++)
        score += UNDERSCORE;
    if (symbol->flags & LP_SYMBOL_PUBLIC)
        return score;
    return score + PRIVATE + (symbol->flags & (LP_SYMBOL_LOCAL | LP_SYMBOL_HIDDEN) ? LOCAL : 0);
}

bool lp_is_better_known(const LpSymbol *symbol, const LpSymbol *other)
{
    size_t score = obscurity(symbol), other_score = obscurity(other);
    return score != other_score ? score < other_score : lp_compare(symbol->name, other->name) < 0;
}

const LpSymbol *lp_best_symbol_at(const LpImage *image, uintptr_t address)
{
    const LpSymbol *best = NULL;
    for (LpSymbol *alias = lp_symbol_at(image, address); alias; alias = lp_next_alias(image, alias))
        if (!best || lp_is_better_known(alias, best))
            best = alias;
    return best;
}

const LpSymbol *lp_symbol_named(const LpImage *image, const char *name)
{
    for (uint32_t i = 0; i < image->symbol_count; i++)
        if (lp_equal(image->symbols[i].name, name))
            return &image->symbols[i];
    return NULL;
}

static uintptr_t unwind_start(const LpImage *image, uint32_t index)
{
    return image->unwind_base + (uintptr_t)(intptr_t)image->unwind_table[(size_t)index * 2];
}

LpRange lp_function_around(const LpImage *image, uintptr_t address)
{
    uint32_t above = first_symbol_above(image, address);
    LpRange range = {above ? image->symbols[above - 1].address : 0,
                     above < image->symbol_count ? image->symbols[above].address : UINTPTR_MAX};

    uint32_t low = 0, high = image->unwind_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (unwind_start(image, middle) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (low && unwind_start(image, low - 1) > range.start)
        range.start = unwind_start(image, low - 1);
    if (low < image->unwind_count && unwind_start(image, low) < range.end)
        range.end = unwind_start(image, low);
    return range;
}

bool lp_is_in_stub(const LpImage *image, uintptr_t address)
{
    for (uint32_t i = 0; i < image->stub_count; i++)
        if (address >= image->stubs[i].start && address < image->stubs[i].end)
            return true;
    return false;
}

LpSlot *lp_slot_at(const LpImage *image, uintptr_t address)
{
    uint32_t index = lp_table_find(&image->slots, &address);
    return index == LP_NONE ? NULL : lp_table_at(&image->slots, index);
}

static bool exports(const LpImage *image, const char *name)
{
    for (uint32_t i = 0; i < image->symbol_count; i++)
        if (image->symbols[i].flags & LP_SYMBOL_PUBLIC && lp_equal(image->symbols[i].name, name))
            return true;
    return false;
}

LpKind lp_kind_of_image(const LpImage *image, const char *path)
{
    LpObjectContents contents = {image->soname, exports(image, "__libc_start_main"),
                                 exports(image, "gconv")};
    return lp_system_kind_of(path, &contents);
}
