/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/static_program.h"

#include "collector/elf/image_reader.h"
#include "collector/elf/static_link.h"
#include "collector/elf/symbols.h"
#include "tool/code/questions.h"
#include "tool/code/slots.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"

/* The functions that glibc and musl export, in byte order. */
static const struct {
    const char *name;
    LpNameOrigin origin;
} public_names[] = {
#include "tool/code/public_names.inc"
};

static LpNameOrigin origin_of(const char *name)
{
    size_t low = 0, high = LP_LENGTH(public_names);
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = lp_compare(public_names[middle].name, name);
        if (order == 0)
            return public_names[middle].origin;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return LP_NAME_UNKNOWN;
}

typedef struct {
    const LpImage *image;
    bool *has_line; /* for each symbol */
} Lines;

static void note_line(void *has_line, LpAnswer answer)
{
    *(bool *)has_line = lp_place_in(answer).line;
}

static Lines lines_of_symbols(LpObject *executable)
{
    const LpImage *image = &executable->image;
    Lines lines = {image, lp_allocate(image->symbol_count, sizeof(bool))};
    /* otherwise the program has no C library to find */
    if (lp_symbol_named(image, "__libc_start_main"))
        for (uint32_t i = 0; i < image->symbol_count; i++)
            lp_add_question(executable, image->symbols[i].address, note_line, &lines.has_line[i]);
    lp_ask_questions();
    return lines;
}

static bool has_source_line(uintptr_t address, void *context)
{
    const Lines *lines = context;
    return lines->has_line[lp_symbol_at(lines->image, address) - lines->image->symbols];
}

/* mold 2 moves an IFUNC's symbols from its resolver to its stub, and so does lld if the program
   takes the function's address. This moves the symbols back. */
static void restore_ifunc_symbols(LpObject *executable)
{
    LpImage *image = &executable->image;
    for (uint32_t i = 0; i < image->symbol_count; i++) {
        LpSymbol *symbol = &image->symbols[i];
        LpStub stub;
        if (!lp_is_in_stub(image, symbol->address) ||
            !lp_cpu_decode_stub(symbol->address + executable->bias, &stub))
            continue;
        const LpSlot *slot = lp_slot_of(executable, stub.slot);
        if (slot && slot->resolver) {
            symbol->address = slot->resolver;
            symbol->flags |= LP_SYMBOL_IFUNC;
        }
    }
    lp_image_sort_symbols(image);
}

static void divide(LpObject *executable)
{
    restore_ifunc_symbols(executable);
    Lines lines = lines_of_symbols(executable);
    LpLinkFacts facts = {origin_of, has_source_line, &lines};
    executable->library_run = lp_divide_static_image(&executable->image, &facts);
    lp_free(lines.has_line);
    executable->is_divided = executable->library_run.end != 0;
    executable->is_profiled = lp_options.profile_libc;

    const char *name = lp_basename(VG_(args_the_exename));
    if (executable->is_divided)
        lp_warn(lp_string("%s is linked statically, so the C library's code was told from the "
                          "program's by symbol names and link order.",
                          name));
    else if (!executable->image.has_symbol_table)
        lp_warn(lp_string("%s is linked statically and stripped, so no library call can be seen. "
                          "Profile a copy that still has its symbols.",
                          name));
}

void lp_divide_static_program(void)
{
    bool has_loader = false;
    for (const LpObject *object = lp_anonymous.next; object; object = object->next)
        has_loader |= object->group != LP_GROUP_PROGRAM && object->image.dynamic_strings;
    for (LpObject *object = lp_anonymous.next; object && !has_loader; object = object->next)
        if (object->group == LP_GROUP_PROGRAM && object->image.is_static)
            divide(object);
}
