/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/limits.h"

#include "common/base/format.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"

static const struct {
    uint32_t most;
    const char *things, *outcome;
} limits[] = {
    [LP_REGION_NAMES] = {20000, "region names", "share the row " LP_OTHER_REGIONS},
    [LP_GENERATED_FUNCTIONS] = {20000, "generated functions",
                                "share the row " LP_OTHER_GENERATED_CODE},
    [LP_GENERATED_SITES] = {50000, "call sites in generated code", "are not told apart"},
    [LP_GENERATED_BLOCKS] = {50000, "blocks of generated code", "have no line detail"},
};

bool lp_limit_admits(LpLimit limit)
{
    static uint64_t asked[LP_LENGTH(limits)];
    if (asked[limit] == limits[limit].most)
        lp_warn(lp_string("The limit of %s %s was reached, so later ones %s. Totals and library "
                          "calls are exact.",
                          lp_grouped(limits[limit].most).text, limits[limit].things,
                          limits[limit].outcome));
    return asked[limit]++ < limits[limit].most;
}
