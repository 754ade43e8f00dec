/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/top_findings.h"

#include "common/advice/wording.h"
#include "common/profile/labels.h"
#include "common/summary/grid.h"

#define INDENT "        "

enum { SHARE_COLUMNS = 6, NAME_COLUMNS = 60 };

static void write_place(LpWriter *out, const LpProfile *profile, const LpAdvice *advice)
{
    LpWriter place = {0};
    lp_write_advice_line(&place, profile, advice);
    lp_write_char(&place, '\0');
    LpWriter shortened = lp_shorten_labels(&place, NULL, NAME_COLUMNS);
    lp_end_line(out, shortened.bytes);
    lp_free(shortened.bytes);
    lp_free(place.bytes);
}

static void write_finding(LpWriter *out, const LpProfile *profile, const LpAdviceList *list,
                          const LpAdvice *advice)
{
    LpNumber share = lp_saving_share(list, advice);
    for (size_t column = lp_length(share.text); column < SHARE_COLUMNS; column++)
        lp_write_char(out, ' ');
    lp_write(out, share.text);
    lp_write(out, "  ");
    write_place(out, profile, advice);

    char *evidence = lp_evidence_text(profile, advice);
    lp_write(out, INDENT);
    lp_end_line(out, evidence);
    lp_free(evidence);
    lp_write(out, INDENT);
    lp_end_line(out, lp_remedy(profile, advice));
}

static uint32_t count_notable(const LpAdviceList *list)
{
    uint32_t count = 0;
    while (count < list->count && lp_is_notable(list, &list->items[count]))
        count++;
    return count;
}

/* The first heading counts the findings under both. */
static void write_heading(LpWriter *out, const LpAdviceList *list, const LpAdvice *first,
                          uint32_t most_findings)
{
    lp_end_line(out, "");
    if (first->kind->saves_elapsed_time) {
        lp_write(out, "Needless waits, with the saving in about ");
        lp_write(out, lp_duration(list->elapsed_ns).text);
        lp_write(out, " of elapsed time");
    } else {
        lp_write(out, "Findings, with the estimated saving");
        lp_write(out, first == list->items ? "" : " in CPU time");
    }
    if (first == list->items)
        lp_end_heading(out, most_findings, count_notable(list), "findings");
    else
        lp_end_line(out, ":");
}

void lp_write_top_findings(LpWriter *out, const LpProfile *profile, const LpAdviceList *list,
                           uint32_t most_findings)
{
    LpWriter places = {0};
    uint32_t count = count_notable(list);
    for (uint32_t i = 0; i < count && i < most_findings; i++) {
        if (lp_begins_section(list, i))
            write_heading(out, list, &list->items[i], most_findings);
        write_finding(out, profile, list, &list->items[i]);
        lp_write_advice_line(&places, profile, &list->items[i]);
    }
    char *names_advice = lp_advice_on_missing_names(&places);
    if (names_advice)
        lp_end_line(out, names_advice);
    lp_free(names_advice);
    lp_free(places.bytes);
}
