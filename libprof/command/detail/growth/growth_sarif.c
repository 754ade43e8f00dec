/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/growth_sarif.h"

#include <stdio.h>

#include "command/detail/growth/notation.h"
#include "command/detail/growth/wording.h"
#include "command/tables/sarif.h"

#define RULE "steep-growth"
#define TITLE "A cost grows faster than the input"
#define REMEDY "Do the repeated work once, or keep what it finds, so that no pass starts afresh."

/* GitHub refuses a result without a file, so code without lines stands at the start of its object.
 */
static void print_end(const LpProfile *sum, const LpLink *link)
{
    LpPlace object = {lp_profile_function(sum, link->holder)->key.object, 1};
    lp_print_sarif_location(sum, link->holder, link->place.line ? link->place : object);
}

static void print_result(const LpGrowth *growth, const LpGrowthCause *cause, bool fails)
{
    bool matters = lp_share_projected(growth, cause) >= LP_SHARE_THAT_MATTERS;
    printf("\n{\"ruleId\":\"" RULE "\",\"level\":\"%s\"", fails     ? "error"
                                                          : matters ? "warning"
                                                                    : "note");
    char *ends = lp_tell_ends(growth, cause), *shares = lp_tell_shares(growth, cause);
    LpNumber shape = lp_shape_text(cause->fit.shape);
    lp_print_sarif_message(
        "message", (const char *[]){"This grows as ", shape.text, ". ", ends, " ", shares, NULL});
    lp_free(ends);
    lp_free(shares);

    const LpGrowthChain *chain = &cause->chain;
    fputs(",\"locations\":[", stdout);
    print_end(&growth->measures->sum, &chain->links[chain->inner]);
    if (chain->outer != LP_NONE) {
        fputs("],\"relatedLocations\":[", stdout);
        print_end(&growth->measures->sum, &chain->links[chain->outer]);
    }
    fputs("]}", stdout);
}

void lp_print_growth_sarif(const LpGrowth *growth, double max_order)
{
    fputs(LP_SARIF_BEFORE_RULES "\n{\"id\":\"" RULE "\"", stdout);
    lp_print_sarif_message("shortDescription", (const char *[]){TITLE, NULL});
    lp_print_sarif_message("fullDescription", (const char *[]){TITLE ". " REMEDY, NULL});
    lp_print_sarif_message("help", (const char *[]){REMEDY, NULL});
    fputs("}" LP_SARIF_BEFORE_RESULTS, stdout);
    uint32_t printed = 0;
    for (uint32_t i = 0; i < growth->count; i++) {
        const LpGrowthCause *cause = &growth->causes[i];
        bool fails = max_order > 0 && lp_exceeds_order(growth, cause, max_order);
        if (!fails && !lp_is_steep(cause))
            continue;
        fputs(printed++ ? "," : "", stdout);
        print_result(growth, cause, fails);
    }
    puts(LP_SARIF_END);
}
