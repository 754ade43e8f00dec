/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/one_line.h"

#include "common/advice/advice.h"
#include "common/profile/labels.h"
#include "common/summary/grid.h"

/* Starting the smallest dynamically linked program takes more instructions than this. */
enum { FEW_INSTRUCTIONS = 100000, SHORT_NS = 10000000 };

bool lp_is_trivial_child(const LpProfile *profile)
{
    const LpProcess *part = profile->processes.records;
    LpCost total = lp_profile_total(profile);
    return profile->processes.count == 1 && part->parent_pid &&
           total.of[LP_INSTRUCTIONS] < FEW_INSTRUCTIONS && total.of[LP_NS] < SHORT_NS &&
           total.of[LP_ESTIMATED_NS] < SHORT_NS;
}

static void write_count(LpWriter *out, uint64_t count, const char *noun)
{
    lp_write(out, lp_grouped(count).text);
    lp_write(out, noun);
    lp_write(out, lp_plural(count));
}

static void write_count_if_any(LpWriter *out, uint64_t count, const char *noun)
{
    if (!count)
        return;
    lp_write(out, ", ");
    write_count(out, count, noun);
}

void lp_write_one_line_summary(const LpProfile *profile, const char *path, LpSink *sink,
                               void *context)
{
    const LpProcess *part = profile->processes.records;
    LpCost total = lp_profile_total(profile);
    LpWriter out = {.sink = sink, .context = context};
    lp_write(&out, "Forked child of ");
    lp_write(&out, lp_profile_text(profile, part->program));
    lp_write(&out, ": ");
    write_count(&out, total.of[LP_INSTRUCTIONS], " instruction");
    lp_write(&out, ", ");
    write_count(&out, total.of[LP_LIBRARY_CALLS], " library call");
    lp_write(&out, ", ");
    lp_write(&out, lp_profile_text(profile, part->ending));
    LpAdviceList advice = lp_gather_advice(profile);
    write_count_if_any(&out, advice.count, " finding");
    lp_free(advice.items);
    write_count_if_any(&out, profile->warnings.count, " warning");
    lp_write(&out, path ? "; see " : "");
    lp_end_line(&out, path ? path : "");
    lp_writer_close(&out);
}
