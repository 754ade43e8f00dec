/* Dividing a static executable, laid out as the linker does with glibc. */
#include "collector/elf/static_link.h"
#include "collector/elf/symbols.h"
#include "property.h"

enum { PROGRAM = 0, LIBRARY = LP_SYMBOL_LIBRARY, UNDECIDED = LP_SYMBOL_UNDECIDED };

static const struct {
    LpSymbol symbol;
    uint32_t verdict;
} layout[] = {
    {{0x100, "abort", 0}, LIBRARY}, /* seldom run, so before the entry point */
    {{0x200, "_start", 0}, PROGRAM},
    {{0x300, "getline", 0}, PROGRAM}, /* a borrowed name */
    {{0x400, "main", 0}, PROGRAM},
    {{0x500, "helper", LP_SYMBOL_LOCAL}, UNDECIDED},
    {{0x600, "malloc", 0}, PROGRAM},
    {{0x700, "cos", 0}, LIBRARY},
    {{0x800, "__kernel_cos", LP_SYMBOL_LOCAL}, UNDECIDED},
    {{0x900, "__libc_start_main", 0}, LIBRARY},
    {{0xa00, "__libc_setup_tls", 0}, LIBRARY},
    {{0xb00, "_IO_puts", 0}, LIBRARY},
    {{0xb00, "puts", 0}, PROGRAM}, /* only an address's first symbol is marked */
    {{0xc00, "_fini", 0}, PROGRAM},
};

static LpSymbol symbols[LP_LENGTH(layout)];
static LpImage image = {.entry = 0x200, .symbols = symbols};

static LpNameOrigin origin_of(const char *name)
{
    if (lp_equal(name, "cos"))
        return LP_NAME_OF_SIDE_LIBRARY;
    return lp_is_listed(name, "abort getline malloc puts ") ? LP_NAME_OF_LIBC : LP_NAME_UNKNOWN;
}

static bool has_source_line(uintptr_t address, void *with_lines)
{
    const LpRange *range = with_lines;
    return address >= range->start && address < range->end;
}

static LpRange divide(uint32_t symbol_count, LpRange with_lines)
{
    image.symbol_count = symbol_count;
    for (uint32_t i = 0; i < symbol_count; i++)
        symbols[i] = layout[i].symbol;
    return lp_divide_static_image(&image, &(LpLinkFacts){origin_of, has_source_line, &with_lines});
}

static uint32_t verdict_on(const char *name)
{
    return lp_symbol_named(&image, name)->flags & (LIBRARY | UNDECIDED);
}

static void names_and_places_decide(LpRange with_lines)
{
    LpRange run = divide(LP_LENGTH(layout), with_lines);
    REQUIRE(run.start == 0x900 && run.end == 0xc00);
    for (size_t i = 0; i < LP_LENGTH(layout); i++)
        REQUIRE(verdict_on(symbols[i].name) == layout[i].verdict);
    REQUIRE(lp_equal(lp_best_symbol_at(&image, 0xb00)->name, "puts"));
}

static void lines_mark_the_program_if_the_library_has_none(void)
{
    divide(LP_LENGTH(layout), (LpRange){0x300, 0x800});
    REQUIRE(verdict_on("helper") == PROGRAM && verdict_on("cos") == PROGRAM);
    REQUIRE(verdict_on("abort") == LIBRARY);
}

static void first_reference_settles_a_private_function(void)
{
    divide(LP_LENGTH(layout), (LpRange){0});
    lp_note_static_reference(&image, 0x500, false);
    lp_note_static_reference(&image, 0x500, true);
    lp_note_static_reference(&image, 0x810, true);
    lp_note_static_reference(&image, 0x400, true);
    lp_note_static_reference(&image, 0, true);
    REQUIRE(verdict_on("helper") == PROGRAM && verdict_on("main") == PROGRAM);
    REQUIRE(verdict_on("__kernel_cos") == LIBRARY);
}

static void without_libc_nothing_is_library(void)
{
    LpRange run = divide(4, (LpRange){0});
    REQUIRE(run.start == run.end && verdict_on("abort") == PROGRAM);
}

int main(void)
{
    names_and_places_decide((LpRange){0});
    names_and_places_decide((LpRange){0, UINTPTR_MAX});
    lines_mark_the_program_if_the_library_has_none();
    first_reference_settles_a_private_function();
    without_libc_nothing_is_library();
}
