#include <string.h>

#include "common/advice/wording.h"
#include "reading.h"

static LpProfile profile;

static LpText text(const char *spelling)
{
    return lp_intern(&profile.texts, spelling);
}

static uint32_t add(const char *object, const char *name, LpKind kind, LpCost self)
{
    LpFunction wanted = {.key = {text(object), LP_UNKNOWN, text(name)}};
    uint32_t index = lp_table_add(&profile.functions, &wanted.key);
    lp_profile_function(&profile, index)->kind = kind;
    lp_profile_add_self(&profile, index, (LpPlace){0}, 0, self);
    return index;
}

static bool summary_holds(const char *part)
{
    Bytes summary = summarized(&profile, (LpSummaryOptions){0});
    bool found = strstr(summary.bytes, part);
    free(summary.bytes);
    return found;
}

static bool is_not_free(const LpProfile *of, const LpFunction *function, const void *context)
{
    (void)context;
    return !lp_equal(lp_profile_text(of, function->key.name), "free");
}

static void rows_are_by_name_and_the_rest_are_summed(void)
{
    lp_profile_init(&profile);
    add("demo", "main", LP_PROGRAM, (LpCost){{[LP_INSTRUCTIONS] = 1000}});
    add("ld.so", "(dynamic loader)", LP_LOADER, (LpCost){{[LP_INSTRUCTIONS] = 2000}});
    add("lib/libc.so", "malloc", LP_LIBRARY,
        (LpCost){{[LP_INSTRUCTIONS] = 300, [LP_LIBRARY_CALLS] = 3}});
    add("lib32/libc.so", "malloc", LP_LIBRARY,
        (LpCost){{[LP_INSTRUCTIONS] = 200, [LP_LIBRARY_CALLS] = 1}});
    add("lib/libc.so", "free", LP_LIBRARY,
        (LpCost){{[LP_INSTRUCTIONS] = 400, [LP_LIBRARY_CALLS] = 4}});
    add("lib/libc.so", "abs", LP_LIBRARY,
        (LpCost){{[LP_INSTRUCTIONS] = 100, [LP_LIBRARY_CALLS] = 50}});
    add("lib/libc.so", "unused", LP_LIBRARY, (LpCost){0});

    LpSummary summary = lp_summarize(&profile, &(LpSummaryOptions){.top = 2, .sort = LP_SORT_NAME});
    REQUIRE(summary.total == 4000 && summary.loader == 2000 && summary.library == 1000);
    REQUIRE(summary.count == 3 && lp_equal(summary.rows[0].name, "free"));
    REQUIRE(summary.rows[1].cost == 500 && summary.rows[1].calls == 4);
    REQUIRE(summary.others.cost == 100 && summary.others.calls == 50);
    lp_summary_free(&summary);

    summary =
        lp_summarize(&profile, &(LpSummaryOptions){.sort = LP_SORT_CALLS, .keep = is_not_free});
    REQUIRE(summary.listed == 2 && lp_equal(summary.rows[0].name, "abs"));
    REQUIRE(summary.others.cost == 400);
    lp_summary_free(&summary);
    lp_profile_free(&profile);
}

static void sections_appear_once_they_matter(void)
{
    lp_profile_init(&profile);
    profile.metric = LP_METRIC_WALL;
    profile.lacks_native_time = true;
    uint32_t caller =
        add("demo", "main", LP_PROGRAM, (LpCost){{[LP_NS] = 600000000, [LP_INSTRUCTIONS] = 1}});
    uint32_t reader =
        add("libc.so", "read", LP_LIBRARY,
            (LpCost){{[LP_NS] = 400000000, [LP_INSTRUCTIONS] = 1, [LP_LIBRARY_CALLS] = 20}});
    LpWait *wait = lp_table_get(
        &profile.waits,
        &(LpWait){
            .key = {LP_WAIT_DESCRIPTOR, text("/dev/tty"), reader, caller, {text("src/a.c"), 7}}});
    LpSyscalls *failed =
        lp_table_get(&profile.syscalls, &(LpSyscalls){.key = {reader, text("EAGAIN")}});
    lp_table_add(&profile.threads, &(LpThread){.key = {5, 5, 1}});

    wait->total_ns = lp_profile_function(&profile, reader)->kernel_ns = 9999999;
    failed->count = 9;
    REQUIRE(summary_holds("Measurement overhead") && summary_holds("vDSO"));
    REQUIRE(!summary_holds("/dev/tty") && !summary_holds("In kernel") && !summary_holds("EAGAIN"));

    wait->total_ns = lp_profile_function(&profile, reader)->kernel_ns = 10000000;
    failed->count = 10;
    REQUIRE(summary_holds("main (a.c:7)") && summary_holds("390.0 ms") && summary_holds("EAGAIN"));

    REQUIRE(!summary_holds("Threads"));
    lp_table_add(&profile.threads, &(LpThread){.key = {5, 6, 2}});
    REQUIRE(summary_holds("Threads"));
    lp_profile_free(&profile);
}

/* A clause that describes the subject, or a word that leads to it, must go when the subject goes.
 */
static void evidence_is_whole_without_a_subject(void)
{
    static const char *const remnants[] = {
        ", which", ", whose", ", where", "  ",   " ,",     " .",     ":.",   " from,", " from.",
        " to,",    " to.",    " on,",    " on.", " with,", " with.", " in,", " in.",   " for,"};
    lp_profile_init(&profile);
    static LpAdvice advice;
    advice.function = add("libc.so", "read", LP_LIBRARY, (LpCost){0});
    advice.calls = advice.examined = advice.wasteful = 9;
    uint32_t tried = 0;
    for (const LpFindingKind *const *kind = lp_finding_kinds; *kind; kind++) {
        if (!(*kind)->evidence || !strstr((*kind)->evidence, "{subject}"))
            continue;
        advice.kind = *kind;
        char *sentence = lp_evidence_text(&profile, &advice);
        for (size_t i = 0; i < LP_LENGTH(remnants); i++)
            REQUIRE(!strstr(sentence, remnants[i]));
        REQUIRE(sentence[strlen(sentence) - 1] == '.');
        lp_free(sentence);
        tried++;
    }
    REQUIRE(tried > 0);
    lp_profile_free(&profile);
}

int main(void)
{
    rows_are_by_name_and_the_rest_are_summed();
    sections_appear_once_they_matter();
    evidence_is_whole_without_a_subject();
    return 0;
}
