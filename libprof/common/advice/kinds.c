/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/kinds.h"

static const LpFindingKind kind_of_later_release = {
    .name = "",
    .title = "A finding of a later libprof",
    .evidence = "{calls}.",
    .remedy = "A later release of libprof says more.",
};

const LpFindingKind *lp_finding_kind_named(const char *name)
{
    for (const LpFindingKind *const *kind = lp_finding_kinds; *kind; kind++)
        if (lp_equal(name, (*kind)->name))
            return *kind;
    return &kind_of_later_release;
}
