/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/warnings.h"

static LpTable warnings = LP_TABLE_OF(LpWarning);

void lp_warn(LpText sentence)
{
    lp_table_add(&warnings, &sentence);
}

void lp_warnings_export(LpExport *export)
{
    LP_EACH (LpWarning, warning, &warnings) {
        LpText sentence = lp_export_text(export, warning->key);
        lp_table_add(&export->profile->warnings, &sentence);
    }
}
