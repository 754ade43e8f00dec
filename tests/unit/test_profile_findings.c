/* Findings that a kind draws from a finished profile. This program has its own list of kinds. */
#include <string.h>

#include "common/advice/wording.h"
#include "common/profile/labels.h"
#include "common/summary/top_findings.h"
#include "property.h"

enum { CALL_LINE = 7, LOOP_LINE = 21, RUN_NS = 1000000 };

static bool stands_within;

/* Reports each call of the function "spin", and says that all its time could be saved. */
static void examine_profile(const LpProfile *profile, LpProfileFindings *findings)
{
    LpNativePace pace = lp_native_pace(profile);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        if (strcmp(lp_function_name(profile, context->key.function), "spin") != 0)
            continue;
        uint64_t ns = lp_native_ns(pace, context->self);
        LpProfileFinding finding = {
            .record = {.key = {.context = i, .function = context->key.function},
                       .calls = context->calls,
                       .cost_ns = ns,
                       .saving_ns = ns}};
        if (stands_within)
            finding.place_within = (LpPlace){context->key.place.file, LOOP_LINE};
        lp_add_profile_finding(findings, finding);
    }
}

static const LpFindingKind spinning = {
    .name = "spinning",
    .evidence = "{calls} spun.",
    .remedy = "Stop it.",
    .examine_profile = examine_profile,
};

const LpFindingKind *const lp_finding_kinds[] = {&spinning, NULL};

static uint32_t add_call(LpProfile *profile, uint32_t parent, const char *name,
                         uint64_t instructions)
{
    LpText file = lp_intern(&profile->texts, "main.c");
    LpFunction function = {.key = {LP_UNKNOWN, file, lp_intern(&profile->texts, name)}};
    LpContext wanted = {
        .key = {parent, lp_table_add(&profile->functions, &function.key), {file, CALL_LINE}}};
    uint32_t index = lp_table_add(&profile->contexts, &wanted.key);
    LpContext *context = lp_table_at(&profile->contexts, index);
    LpCost cost = {.of[LP_INSTRUCTIONS] = instructions};
    context->calls++;
    lp_cost_add(&context->self, cost);
    lp_profile_add_self(profile, wanted.key.function, (LpPlace){0}, 0, cost);
    return index;
}

/* Adds a run in which system calls take half the time, and "spin" a quarter of the rest. */
static uint32_t add_run(LpProfile *profile)
{
    LpProcess process = {.key.pid = profile->processes.count};
    ((LpProcess *)lp_table_get(&profile->processes, &process.key))->estimated_ns = RUN_NS;
    LpNamedSyscall calls = {0};
    ((LpNamedSyscall *)lp_table_get(&profile->named_syscalls, &calls.key))->estimated_ns +=
        RUN_NS / 2;
    uint32_t root = add_call(profile, LP_NONE, LP_ROOT_PROCESS, 0);
    return add_call(profile, add_call(profile, root, "main", 3000), "spin", 1000);
}

static void check_the_only_advice(const LpProfile *profile, unsigned runs)
{
    LpAdviceList list = lp_gather_advice(profile);
    REQUIRE(list.count == 1 && strcmp(list.items->kind_name, "spinning") == 0);
    REQUIRE(list.items->calls == runs && list.items->saving_ns == runs * (RUN_NS / 8));
    LpOwnLine line = list.items->line;
    REQUIRE(line.place.line == (stands_within ? LOOP_LINE : CALL_LINE));
    REQUIRE(strcmp(lp_function_name(profile, line.function), stands_within ? "spin" : "main") == 0);
    lp_free(list.items);
}

static void a_drawn_finding_counts_once(void)
{
    stands_within = random_below(2);
    unsigned runs = 1 + random_below(4);
    LpProfile profile;
    lp_profile_init(&profile);
    uint32_t spin = 0;
    for (unsigned i = 0; i < runs; i++)
        spin = add_run(&profile);
    check_the_only_advice(&profile, runs);
    REQUIRE(profile.findings.count == 0);

    /* A record of the same kind, as a release with a detector for it might have written. */
    LpFinding record = {.key = {lp_intern(&profile.texts, "spinning"), spin}};
    ((LpFinding *)lp_table_get(&profile.findings, &record.key))->saving_ns = 1000;
    check_the_only_advice(&profile, runs);
    lp_profile_free(&profile);
}

static void add_watched_finding(LpProfile *profile, uint32_t context, uint64_t saving_ns)
{
    uint32_t function = ((LpContext *)lp_table_at(&profile->contexts, context))->key.function;
    LpFinding wanted = {.key = {lp_intern(&profile->texts, "watched"), context, function}};
    LpFinding *record = lp_table_get(&profile->findings, &wanted.key);
    record->cost_ns = record->saving_ns = saving_ns;
}

static void a_drawn_finding_swallows_the_watched_ones_inside_its_call(void)
{
    stands_within = false;
    LpProfile profile;
    lp_profile_init(&profile);
    uint32_t spin = add_run(&profile);
    uint32_t caller = ((LpContext *)lp_table_at(&profile.contexts, spin))->key.parent;
    add_watched_finding(&profile, add_call(&profile, spin, "inside", 0), RUN_NS / 10);
    check_the_only_advice(&profile, 1);

    add_watched_finding(&profile, add_call(&profile, caller, "beside", 0), RUN_NS / 20);
    LpAdviceList list = lp_gather_advice(&profile);
    REQUIRE(list.count == 2 && list.items[1].saving_ns == RUN_NS / 20);
    lp_free(list.items);
    lp_profile_free(&profile);
}

static bool append(void *text, const char *bytes, size_t size)
{
    strncat(text, bytes, size);
    return true;
}

static void a_drawn_finding_reaches_the_summary(void)
{
    stands_within = true;
    LpProfile profile;
    lp_profile_init(&profile);
    add_run(&profile);
    char summary[1000] = "";
    LpWriter out = {.sink = append, .context = summary};
    LpAdviceList list = lp_gather_advice(&profile);
    lp_write_top_findings(&out, &profile, &list, 1);
    lp_free(list.items);
    REQUIRE(lp_writer_close(&out));
    REQUIRE(strstr(summary, "12%  main.c:21\n") && strstr(summary, "1 call of spin spun.\n"));

    /* With --findings=no, a run has no estimated time. */
    ((LpProcess *)lp_table_at(&profile.processes, 0))->estimated_ns = 0;
    list = lp_gather_advice(&profile);
    REQUIRE(list.count == 0);
    lp_free(list.items);
    lp_profile_free(&profile);
}

int main(void)
{
    for_seeds(20, a_drawn_finding_counts_once);
    a_drawn_finding_swallows_the_watched_ones_inside_its_call();
    a_drawn_finding_reaches_the_summary();
}
