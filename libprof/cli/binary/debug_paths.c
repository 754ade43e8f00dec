/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/binary/debug_paths.h"

#include <dwarf.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/format.h"
#include "cli/host.h"

static LpText intern_path(LpTexts *texts, Dwarf_Die *unit, const char *path)
{
    Dwarf_Attribute attribute;
    const char *directory = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    LpWriter whole = {0};
    if (*path != '/' && directory && !lp_starts_with(path, directory)) {
        lp_write(&whole, directory);
        lp_write_char(&whole, '/');
    }
    lp_write_bytes(&whole, path, lp_length(path) + 1);
    char *resolved = realpath(whole.bytes, NULL);
    if (!resolved)
        lp_exit_if_out_of_memory();
    LpText text = lp_intern_escaped(texts, resolved ? resolved : whole.bytes);
    free(resolved);
    lp_free(whole.bytes);
    return text;
}

LpText lp_intern_debug_path(LpTexts *texts, LpTable *known, Dwarf_Die *unit, const char *path)
{
    LpKnownPath *entry = lp_table_get(known, &path);
    if (!entry->text)
        entry->text = intern_path(texts, unit, path);
    return entry->text;
}
