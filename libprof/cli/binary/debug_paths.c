/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/binary/debug_paths.h"

#include <stdlib.h>

#include "base/escape.h"
#include "cli/host.h"
#include "cli/input/debug_files.h"

static LpText intern_path(LpTexts *texts, const char *path)
{
    char *resolved = realpath(path, NULL);
    if (!resolved)
        lp_exit_if_out_of_memory();
    LpText text = lp_intern_escaped(texts, resolved ? resolved : path);
    free(resolved);
    return text;
}

LpText lp_intern_debug_path(LpTexts *texts, LpTable *known, LpText debug_path)
{
    LpKnownPath *entry = lp_table_get(known, &debug_path);
    if (!entry->text)
        entry->text =
            intern_path(texts, lp_text(lp_debug_texts(lp_debug_files_session()), debug_path));
    return entry->text;
}
