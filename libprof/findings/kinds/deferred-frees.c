/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One allocation pays for the frees before it. glibc's free only puts a small block on a list. The
   next allocation of a large block joins all the blocks on those lists to their neighbours.

   That call may be the only one of its path, so samples of calls would miss it. The samples of
   inner functions show it, provided that the library has its symbols. */
#include "common/advice/kinds.h"

const LpFindingKind lp_deferred_frees = {
    .name = "deferred-frees",
    .title = "An allocation pays for earlier frees",
    .evidence =
        "In {calls}, about {number}% of the time went on tidying up after small blocks that had "
        "been freed before.",
    .remedy = "Take the many small blocks from one large block, and free that once. "
              "`libprof callers free` shows where they are freed.",
    .cxx_remedy = "Keep the many small objects in a std::vector, or take them from a "
                  "std::pmr::monotonic_buffer_resource. `libprof paths free` shows where they are "
                  "freed.",
    .rust_remedy = "Keep the many small values in one Vec, and not each in a Box. "
                   "`libprof paths free` shows where they are dropped.",
    .is_common_in_libraries = true,
    .least_wasteful = 8, /* samples */
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/engine/inner_samples.h"
#include "collector/estimate/pricing.h"

/* The sampled instructions of one call path. */
typedef struct {
    LpNode *key;
    uint64_t all, joining, unlinking;
    uint64_t samples_of_joining;
} Work;

static void export_work(LpExport *export, const Work *work)
{
    /* Joining takes each neighbour off its list, at less than its own cost. Other work does too. */
    uint64_t tidying =
        work->joining + (work->unlinking < work->joining ? work->unlinking : work->joining);
    uint64_t calls = lp_node_calls(work->key);
    uint64_t instructions = lp_node_self(work->key).of[LP_INSTRUCTIONS];
    uint64_t cost = lp_time_of_node(work->key);
    uint64_t saving = lp_price_of_instructions(lp_scaled(instructions, tidying, work->all));
    if (!calls || !cost)
        return;
    saving = saving < cost ? saving : cost;

    LpFinding *record = lp_export_finding(export, &lp_deferred_frees, work->key, NULL);
    record->calls += calls;
    record->examined += calls;
    record->wasteful += calls;
    record->amount += lp_scaled(100 * calls, saving, cost);
    record->cost_ns += cost / LP_PS_PER_NS;
    record->saving_ns += saving / LP_PS_PER_NS;
}

static void export_records(LpExport *export)
{
    LpTable works = LP_TABLE_OF(Work);
    LP_EACH (const LpInnerTally, tally, lp_inner_tallies()) {
        const char *name = lp_text(export->texts, tally->key.inner->name);
        Work *work = lp_table_get(&works, &tally->key.call);
        work->all += tally->instructions;
        if (lp_starts_with(name, "unlink_chunk"))
            work->unlinking += tally->instructions;
        if (lp_starts_with(name, "malloc_consolidate")) {
            work->joining += tally->instructions;
            work->samples_of_joining += tally->samples;
        }
    }

    /* It surprises nobody that free pays for freeing, or that malloc_trim tidies up. */
    LP_EACH (const Work, work, &works)
        if (work->samples_of_joining >= lp_deferred_frees.least_wasteful &&
            !lp_is_listed(lp_name_of_routine(work->key->routine), "free malloc_trim mallopt "))
            export_work(export, work);
    lp_table_clear(&works);
}

const LpDetector lp_deferred_frees_detector = {
    .kind = &lp_deferred_frees,
    .export_records = export_records,
};
#endif
