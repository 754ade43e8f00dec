/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/names/forms.h"

#include "common/names/parts.h"

/* `kinds` has a bit for each kind of part to keep. A part is kept only if its parent is kept
   too. */
static void write_kinds(LpWriter *out, const char *name, unsigned kinds)
{
    LpParsedName parsed = {0};
    lp_parse_name(&parsed, name);
    for (uint32_t i = 1; i < parsed.count; i++)
        if (kinds >> parsed.parts[i].kind & 1 && parsed.parts[parsed.parts[i].parent].is_shown)
            lp_show_part(&parsed, i);
    lp_write_shown(out, &parsed, LP_STYLE_EXACT);
    lp_parsed_name_free(&parsed);
}

void lp_write_bare_name(LpWriter *out, const char *name, unsigned keep)
{
    unsigned kinds = 0;
    if (keep & LP_KEEP_TEMPLATES)
        kinds |= 1U << LP_PART_TRAIT | 1U << LP_PART_ARGUMENT;
    if (keep & LP_KEEP_SPELLING)
        kinds |= 1U << LP_PART_INLINE;
    if (keep == (LP_KEEP_TEMPLATES | LP_KEEP_SPELLING))
        kinds |= 1U << LP_PART_IMPLIED;
    write_kinds(out, name, kinds);
}

char *lp_bare_name(const char *name)
{
    LpWriter out = {0};
    lp_write_bare_name(&out, name, 0);
    lp_write_char(&out, '\0');
    return out.bytes;
}

void lp_write_stable_name(LpWriter *out, const char *name)
{
    write_kinds(out, name, ~(1U << LP_PART_CLONE | 1U << LP_PART_HASH));
}
