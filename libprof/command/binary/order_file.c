/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/binary/order_file.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

const char *const lp_linker_words[] = {"lld", "gold", "bfd", NULL};

const char *lp_linker_usage(LpLinker linker)
{
    static const char *const usages[] = {
        [LP_LINKER_LLD] = "-fuse-ld=lld -Wl,--symbol-ordering-file=ORDER",
        [LP_LINKER_GOLD] = "-fuse-ld=gold -Wl,--section-ordering-file=ORDER",
        [LP_LINKER_BFD] = "-fuse-ld=bfd -Wl,-T,ORDER",
    };
    return usages[linker];
}

bool lp_is_orderable(const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (!isalnum(*at) && !strchr("_.$", *at) && *at < 0x80)
            return false;
    return true;
}

static void print_section(LpLinker linker, const char *prefix, const char *name, size_t size)
{
    printf(linker == LP_LINKER_GOLD ? ".text.%s%.*s\n" : " .text.%s%.*s", prefix, (int)size, name);
}

/* GCC may put a function in .text.NAME, .text.hot.NAME and so on. A linked program does not say
   which, so all are listed. A glob would not do: .text.unlikely.NAME may hold either a whole cold
   function, or only the cold part of a hot one. */
static void print_sections(LpLinker linker, const char *name, bool has_cold_part)
{
    static const char *const prefixes[] = {"", "hot.", "startup.", "exit."};
    size_t parent = lp_cold_part_of(name), size = strlen(name);
    for (size_t i = 0; i < LP_LENGTH(prefixes) && !parent; i++)
        print_section(linker, prefixes[i], name, size);
    if (parent || !has_cold_part)
        print_section(linker, "unlikely.", name, parent ?: size);
}

void lp_print_order(LpLinker linker, const LpBinary *binary, const LpCodeSymbol *const *symbols,
                    uint32_t count)
{
    const LpCodeSymbol *end = binary->symbols + binary->symbol_count;
    /* The names of functions with a cold part are interned first, so they get the lowest
       numbers. */
    LpTexts parents;
    lp_texts_init(&parents);
    for (const LpCodeSymbol *symbol = binary->symbols; symbol < end; symbol++)
        lp_intern_bytes(&parents, symbol->name, lp_cold_part_of(symbol->name));
    LpText first_other = parents.strings.count;

    if (linker == LP_LINKER_BFD)
        puts("SECTIONS {\n  .text.ordered : {");
    for (uint32_t i = 0; i < count; i++) {
        if (linker == LP_LINKER_LLD) {
            puts(symbols[i]->name);
            continue;
        }
        /* The section is named after one of the function's aliases, so all of them are listed. */
        fputs(linker == LP_LINKER_BFD ? "    *(" : "", stdout);
        for (const LpCodeSymbol *alias = symbols[i];
             alias < end && alias->address == symbols[i]->address; alias++)
            if (lp_is_orderable(alias->name))
                print_sections(linker, alias->name, lp_intern(&parents, alias->name) < first_other);
        fputs(linker == LP_LINKER_BFD ? " )\n" : "", stdout);
    }
    if (linker == LP_LINKER_BFD)
        puts("  }\n} INSERT BEFORE .text;");
    lp_texts_free(&parents);
}
