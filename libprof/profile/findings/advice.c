/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/findings/advice.h"

#include "base/sort.h"
#include "profile/labels.h"

/* What has been counted for a piece of advice. */
typedef struct {
    struct {
        uint32_t advice;
        LpText subject;
        uint32_t caller;
        LpPlace place;
    } key;
} Counted;

typedef struct {
    const LpProfile *profile;
    LpTable advice, counted;
} Gathering;

static bool is_new(LpTable *counted, Counted item)
{
    uint32_t known = counted->count;
    return lp_table_add(counted, &item.key) == known;
}

/* Such as xmalloc or g_strdup: it is named like an allocator, and does little of its own. */
static bool wraps_allocator(const LpProfile *profile, const LpContext *context)
{
    enum { MOST_INSTRUCTIONS = 100 };
    const char *name = lp_function_name(profile, context->key.function);
    return (lp_ends_with(name, "alloc") || lp_ends_with(name, "Alloc") ||
            lp_ends_with(name, "allocarray") || lp_ends_with(name, "dup")) &&
           !lp_profile_function(profile, context->key.function)->is_inlined &&
           context->self.of[LP_INSTRUCTIONS] <= MOST_INSTRUCTIONS * context->calls;
}

/* All of a program's allocations may pass through one wrapper, where nothing can be mended. */
static LpOwnLine line_to_mend(const LpProfile *profile, uint32_t context)
{
    LpOwnLine line = lp_own_line(profile, context);
    while (line.function != LP_NONE) {
        const LpContext *call = lp_table_at(&profile->contexts, line.context);
        if (!wraps_allocator(profile, lp_table_at(&profile->contexts, call->key.parent)))
            break;
        LpOwnLine outer = lp_own_line(profile, call->key.parent);
        if (outer.function == LP_NONE)
            break;
        line = outer;
    }
    return line;
}

/* Code without lines is told apart by function. */
static uint32_t caller_without_line(LpOwnLine line)
{
    return line.place.line ? LP_NONE : line.function;
}

static uint32_t advice_for(Gathering *gathering, const LpFinding *finding, LpOwnLine line)
{
    LpFindingKind kind = lp_finding_kind_of(lp_profile_text(gathering->profile, finding->key.kind));
    LpAdvice wanted = {.key = {kind, finding->key.kind}, .context = LP_NONE};
    if (lp_finding_types[kind].follows_subject && finding->key.subject != LP_UNKNOWN) {
        wanted.key.subject = finding->key.subject;
    } else {
        wanted.key.caller = caller_without_line(line);
        wanted.key.place = line.place;
    }
    if (kind == LP_REPEATED_CALL) {
        const LpContext *call = lp_table_at(&gathering->profile->contexts, finding->key.context);
        wanted.key.function = lp_profile_function(gathering->profile, call->key.function)->key.name;
    }
    return lp_table_add(&gathering->advice, &wanted.key);
}

/* An unused library is known only in a run's last part, though a dump may hold its cost. */
static bool lacks_its_cost(const LpProfile *profile, const LpFinding *finding)
{
    if (lp_finding_kind_of(lp_profile_text(profile, finding->key.kind)) != LP_UNUSED_LIBRARY)
        return false;
    uint64_t ns = 0;
    LP_EACH (const LpLoading, loading, &profile->loadings)
        ns += loading->key.name == finding->key.subject ? loading->estimated_ns : 0;
    return ns < finding->saving_ns;
}

static void add_finding(Gathering *gathering, const LpFinding *finding)
{
    if (lacks_its_cost(gathering->profile, finding))
        return;
    const LpContext *context = lp_table_at(&gathering->profile->contexts, finding->key.context);
    LpOwnLine line = line_to_mend(gathering->profile, finding->key.context);
    uint32_t known = gathering->advice.count, index = advice_for(gathering, finding, line);
    LpAdvice *advice = lp_table_at(&gathering->advice, index);
    if (index == known) {
        advice->context = finding->key.context;
        advice->function = context->key.function;
        advice->line = line;
    }
    advice->cost_ns += finding->cost_ns;
    advice->saving_ns += finding->saving_ns;
    if (finding->key.function != context->key.function)
        return;

    advice->calls += finding->calls;
    advice->examined += finding->examined;
    advice->wasteful += finding->wasteful;
    advice->amount += finding->amount;
    advice->has_other_functions |= finding->key.function != advice->function;
    Counted place = {{index, LP_UNKNOWN, caller_without_line(line), line.place}};
    advice->lines += is_new(&gathering->counted, place);
    LpText subject = finding->key.subject;
    if (subject != LP_UNKNOWN &&
        is_new(&gathering->counted, (Counted){.key = {index, subject, LP_NONE, {0}}})) {
        if (advice->subject_count < LP_NAMED_SUBJECTS)
            advice->subjects[advice->subject_count] = subject;
        advice->subject_count++;
    }
}

static int larger_saving_first(const void *left, const void *right, void *context)
{
    (void)context;
    return lp_rising(((const LpAdvice *)right)->saving_ns, ((const LpAdvice *)left)->saving_ns);
}

LpAdviceList lp_gather_advice(const LpProfile *profile)
{
    Gathering gathering = {profile, LP_TABLE_OF(LpAdvice), LP_TABLE_OF(Counted)};
    uint32_t *order = lp_largest_first(&profile->findings, offsetof(LpFinding, saving_ns));
    for (uint32_t i = 0; i < profile->findings.count; i++)
        add_finding(&gathering, lp_table_at(&profile->findings, order[i]));
    lp_free(order);

    LpAdviceList list = {.items = lp_allocate(gathering.advice.count, sizeof(LpAdvice))};
    list.total_ns = lp_profile_estimated_ns(profile);

    /* The last part of a run says what went unused in all of it, and may be read alone. */
    LP_EACH (const LpAdvice, advice, &gathering.advice)
        if (advice->saving_ns <= list.total_ns)
            list.items[list.count++] = *advice;
    lp_sort(list.items, list.count, sizeof(LpAdvice), larger_saving_first, NULL);
    lp_table_clear(&gathering.advice);
    lp_table_clear(&gathering.counted);
    return list;
}
