/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdio.h>

#include "command/arithmetic.h"
#include "command/tables/chosen.h"
#include "command/tables/inner_table.h"
#include "command/tables/syscall_cells.h"
#include "common/base/groups.h"
#include "common/base/sort.h"
#include "common/profile/labels.h"

enum { BUCKETS = 65, LONGEST_BAR = 40 };

typedef struct {
    LpGroups buckets, causes, results, syscalls;
    LpTable syscall_sums; /* of LpSyscallSum, which `syscalls` groups */
    LpTable inner_shares;
} Records;

/* For programs, every figure is a row of one table. */
static void add_datum(LpView *view, uint32_t function, const char *figure, const char *item,
                      uint64_t value)
{
    LpReport *report = &view->report;
    lp_cell_text(report, lp_function_name(&view->profile, function));
    lp_cell_text(report, figure);
    if (lp_cell_wanted(report, item))
        lp_cell_text(report, item);
    lp_cell_count(report, value);
}

static void list_figures(LpView *view, uint32_t index, const LpFigures *figures)
{
    const LpFunction *function = lp_profile_function(&view->profile, index);
    add_datum(view, index, "calls", NULL, figures->calls);
    add_datum(view, index, "self", NULL, figures->self);
    add_datum(view, index, "inclusive", NULL, figures->inclusive);
    if (!view->profile.foreign)
        add_datum(view, index, "kernel_ns", NULL, function->kernel_ns);
    if (view->profile.call_stats && function->kind == LP_LIBRARY) {
        add_datum(view, index, "longest", NULL, function->longest);
        add_datum(view, index, "bytes", NULL, function->bytes);
    }
}

static LpNumber short_cost(const LpView *view, uint64_t cost)
{
    return lp_unit_of(view->profile.metric)->brief(cost);
}

static void tell_figures(LpView *view, uint32_t index, const LpFigures *figures)
{
    const LpFunction *function = lp_profile_function(&view->profile, index);
    const char *unit = view->profile.metric == LP_METRIC_WALL
                           ? " under Valgrind"
                           : lp_unit_of(view->profile.metric)->brief_suffix;
    LpReport *report = &view->report;
    uint64_t counted = figures->self - function->uncounted;
    lp_introduce_function(view, index, figures);
    if (lp_profile_counts(&view->profile, LP_NATIVE_NS))
        lp_report_sentence(report, "Without Valgrind: %s (estimated)",
                           lp_duration(function->self.of[LP_NATIVE_NS]).text);
    if (figures->calls)
        lp_report_sentence(report, "Average call: %s%s",
                           short_cost(view, lp_divide_rounded(counted, figures->calls)).text, unit);
    if (function->longest)
        lp_report_sentence(report, "Longest call: %s%s", short_cost(view, function->longest).text,
                           unit);
    /* An estimate hides this figure, which is measured. */
    if (function->kernel_ns && view->profile.metric != LP_METRIC_ESTIMATE)
        lp_report_sentence(report, "In the kernel: %s", lp_duration(function->kernel_ns).text);
    if (function->bytes)
        lp_report_sentence(report, "Bytes allocated or moved: %s, or %s a call",
                           lp_grouped(function->bytes).text,
                           lp_grouped(lp_divide_rounded(function->bytes, figures->calls)).text);
}

static void show_results(LpView *view, uint32_t function, const LpGroups *groups)
{
    static const LpReportColumn columns[] = {
        {NULL, "System calls", false}, {NULL, "Result", true}, {0}};
    const LpProfile *profile = &view->profile;
    LpTable results = LP_TABLE_OF(LpSyscalls);
    for (uint32_t i = groups->first[function]; i != LP_NONE; i = groups->next[i]) {
        const LpSyscalls *calls = lp_table_at(&profile->syscalls, i);
        *(LpSyscalls *)lp_table_get(&results, &calls->key) = *calls;
    }
    uint32_t *order = lp_largest_first(&results, offsetof(LpSyscalls, count));
    bool for_people = lp_report_is_for_people(&view->report);
    if (for_people && results.count) {
        lp_report_gap(&view->report);
        lp_report_table(&view->report, NULL, columns);
    }
    for (uint32_t i = 0; i < results.count; i++) {
        const LpSyscalls *calls = lp_table_at(&results, order[i]);
        const char *result =
            calls->key.error == LP_UNKNOWN ? "success" : lp_profile_text(profile, calls->key.error);
        if (for_people) {
            lp_cell_count(&view->report, calls->count);
            lp_cell_text(&view->report, result);
        } else {
            add_datum(view, function, "syscalls", result, calls->count);
        }
    }
    lp_free(order);
    lp_table_clear(&results);
}

static void list_syscall(LpView *view, const LpSyscallSum *sum)
{
    const char *name = lp_profile_text(&view->profile, sum->key.name);
    add_datum(view, sum->key.function, sum->key.is_vdso ? "vdso_calls" : "named_syscalls", name,
              sum->count);
}

static void tell_syscall(LpView *view, const LpSyscallSum *sum)
{
    lp_cell_count(&view->report, sum->count);
    lp_cell_syscall_name(view, sum);
    lp_cells_syscall_outcome(view, sum);
    lp_cell_syscall_subject(view, sum);
}

static void show_syscalls(LpView *view, uint32_t function, const Records *records)
{
    static const LpReportColumn columns[] = {{NULL, "Calls", false},
                                             {NULL, "System call", true},
                                             LP_SYSCALL_OUTCOME_COLUMNS,
                                             {NULL, "On", true},
                                             {0}};
    const LpGroups *groups = &records->syscalls;
    LpTable sums = LP_TABLE_OF(LpSyscallSum);
    for (uint32_t i = groups->first[function]; i != LP_NONE; i = groups->next[i]) {
        const LpSyscallSum *sum = lp_table_at(&records->syscall_sums, i);
        *(LpSyscallSum *)lp_table_get(&sums, &sum->key) = *sum;
    }
    bool for_people = lp_report_is_for_people(&view->report);
    if (for_people && sums.count) {
        lp_report_gap(&view->report);
        lp_report_table(&view->report, NULL, columns);
    }
    uint32_t *order = lp_largest_first(&sums, offsetof(LpSyscallSum, count));
    for (uint32_t i = 0; i < sums.count; i++)
        (for_people ? tell_syscall : list_syscall)(view, lp_table_at(&sums, order[i]));
    lp_free(order);
    lp_table_clear(&sums);
}

/* A later release may have written a cause that this one has no label for. */
static const char *label_of_cause(const char *word)
{
    for (LpCause cause = 0; cause < LP_CAUSES; cause++)
        if (lp_equal(word, lp_causes[cause].word))
            return lp_causes[cause].label;
    return word;
}

static void show_cause(LpView *view, const LpCauseShare *share, uint64_t self)
{
    LpReport *report = &view->report;
    const char *word = lp_profile_text(&view->profile, share->key.cause);
    if (lp_report_is_for_people(report)) {
        lp_cell_text(report, label_of_cause(word));
        lp_cell_count(report, share->count);
        lp_cell_cost(report, share->ns);
        lp_cell_percent(report, share->ns, self);
    } else {
        add_datum(view, share->key.function, "cause_count", word, share->count);
        add_datum(view, share->key.function, "cause_ns", word, share->ns);
    }
}

static void show_causes(LpView *view, uint32_t function, const LpGroups *groups)
{
    LpProfile *profile = &view->profile;
    const LpReportColumn columns[] = {{NULL, "Self time goes on", true},
                                      {NULL, "Count", false},
                                      {NULL, lp_unit_of(profile->metric)->heading, false},
                                      {NULL, "Pct.", false},
                                      {0}};
    const uint64_t *self = lp_profile_function(profile, function)->self.of;
    LpCauseShare rest = {
        {function, lp_intern(&profile->texts, lp_causes[LP_CAUSE_INSTRUCTIONS].word)},
        self[LP_INSTRUCTIONS],
        self[LP_ESTIMATED_NS]};
    LpTable shares = LP_TABLE_OF(LpCauseShare);
    for (uint32_t i = groups->first[function]; i != LP_NONE; i = groups->next[i]) {
        const LpCauseShare *share = lp_table_at(&profile->causes, i);
        *(LpCauseShare *)lp_table_get(&shares, &share->key) = *share;
        rest.ns -= lp_least(share->ns, rest.ns);
    }
    *(LpCauseShare *)lp_table_get(&shares, &rest.key) = rest;
    if (lp_report_is_for_people(&view->report)) {
        lp_report_gap(&view->report);
        lp_report_table(&view->report, NULL, columns);
    }
    uint32_t *order = lp_largest_first(&shares, offsetof(LpCauseShare, ns));
    for (uint32_t i = 0; i < shares.count; i++)
        show_cause(view, lp_table_at(&shares, order[i]), self[LP_ESTIMATED_NS]);
    lp_free(order);
    lp_table_clear(&shares);
}

static uint64_t most_with_bits(unsigned bits)
{
    return bits ? UINT64_MAX >> (64 - bits) : 0;
}

static uint64_t least_with_bits(unsigned bits)
{
    return bits ? most_with_bits(bits - 1) + 1 : 0;
}

static void draw_histogram(LpView *view, const uint64_t calls[static BUCKETS])
{

    const LpReportColumn columns[] = {
        {NULL, lp_unit_of(view->profile.metric)->range_heading, false},
        {NULL, "To", false},
        {NULL, "Calls", false},
        {NULL, "Pct.", false},
        {NULL, "", true},
        {0},
    };
    static const char bar[LONGEST_BAR + 1] = "########################################";
    LpReport *report = &view->report;
    uint64_t all = 0, most = 0;
    for (unsigned bits = 0; bits < BUCKETS; bits++) {
        all += calls[bits];
        most = calls[bits] > most ? calls[bits] : most;
    }
    if (!all)
        return;
    lp_report_gap(report);
    lp_report_table(report, NULL, columns);
    uint64_t drawn = 0;
    for (unsigned bits = 0; drawn < all; bits++) {
        drawn += calls[bits];
        if (!drawn)
            continue;
        int length = (int)((double)calls[bits] / (double)most * (LONGEST_BAR - 1));
        lp_cell_text(report, short_cost(view, least_with_bits(bits)).text);
        lp_cell_text(report, short_cost(view, most_with_bits(bits)).text);
        lp_cell_count(report, calls[bits]);
        lp_cell_percent(report, calls[bits], all);
        lp_cell_printf(report, "%.*s", length + (calls[bits] > 0), bar);
    }
}

static void show_histogram(LpView *view, uint32_t function, const LpGroups *groups)
{
    uint64_t calls[BUCKETS] = {0};
    for (uint32_t i = groups->first[function]; i != LP_NONE; i = groups->next[i]) {
        const LpBucket *bucket = lp_table_at(&view->profile.buckets, i);
        calls[bucket->key.bits] = bucket->calls;
    }
    if (lp_report_is_for_people(&view->report)) {
        draw_histogram(view, calls);
        return;
    }
    for (unsigned bits = 0; bits < BUCKETS; bits++) {
        char range[2 * sizeof(LpNumber) + 2];
        snprintf(range, sizeof range, "%s..%s", lp_decimal(least_with_bits(bits)).text,
                 lp_decimal(most_with_bits(bits)).text);
        if (calls[bits])
            add_datum(view, function, "histogram", range, calls[bits]);
    }
}

static void list_inner_shares(LpView *view, uint32_t function, const LpTable *shares)
{
    LP_EACH (const LpInnerShare, share, shares) {
        if (share->key.function != function)
            continue;
        const char *name = lp_profile_text(&view->profile, share->key.name);
        add_datum(view, function, "inner_instructions", name, share->instructions);
        if (share->samples)
            add_datum(view, function, "inner_samples", name, share->samples);
        else
            add_datum(view, function, "inner_calls", name, share->calls);
    }
}

static void show_function(LpView *view, uint32_t function, const LpFigures *figures,
                          const void *context)
{
    const Records *records = context;
    if (lp_report_is_for_people(&view->report))
        tell_figures(view, function, figures);
    else
        list_figures(view, function, figures);
    if (view->profile.metric == LP_METRIC_ESTIMATE)
        show_causes(view, function, &records->causes);
    if (lp_report_is_for_people(&view->report))
        lp_tell_inner_shares(view, function, &records->inner_shares);
    else
        list_inner_shares(view, function, &records->inner_shares);
    if (view->profile.call_stats)
        show_histogram(view, function, &records->buckets);
    /* For people, the table of system calls by name includes their results. An early release's
       profile has no names, so it gets the table of results. */
    if (!lp_report_is_for_people(&view->report) || !records->syscall_sums.count)
        show_results(view, function, &records->results);
    show_syscalls(view, function, records);
}

static void explain_gaps(LpView *view)
{
    const LpProfile *profile = &view->profile;
    bool in_library = false;
    for (uint32_t i = 0; i < profile->functions.count; i++)
        in_library |= view->chosen[i] && lp_profile_function(profile, i)->kind == LP_LIBRARY &&
                      !lp_profile_function(profile, i)->is_inner;
    const char *reason = profile->foreign       ? "callgrind does not record them"
                         : !in_library          ? "they are kept for library functions only"
                         : !profile->call_stats ? "profile with --call-stats=yes to get them"
                                                : NULL;
    lp_report_gap(&view->report);
    if (reason)
        lp_report_sentence(&view->report, "No histogram, longest call or bytes: %s.", reason);
}

static uint32_t function_of_bucket(const void *bucket)
{
    return ((const LpBucket *)bucket)->key.function;
}

static uint32_t function_of_cause(const void *share)
{
    return ((const LpCauseShare *)share)->key.function;
}

static uint32_t function_of_result(const void *calls)
{
    return ((const LpSyscalls *)calls)->key.function;
}

static uint32_t function_of_syscall(const void *sum)
{
    return ((const LpSyscallSum *)sum)->key.function;
}

static int show(LpArguments *arguments)
{
    static const LpReportColumn data_columns[] = {
        {"function", NULL, true},
        {"figure", NULL, true},
        {"item", NULL, true},
        {"value", NULL, false},
        {0},
    };
    LpView view = LP_NEW_VIEW;
    const LpOption options[] = {
        LP_FORMAT_OPTION(&view.report.format),
        {0},
    };
    if (!lp_open_view(&view, arguments, options, LP_NEEDS_FUNCTION | LP_SHOWS_INNER))
        return LP_EXIT_ERROR;
    uint32_t count = view.profile.functions.count;
    LpTable sums = lp_sum_system_calls(&view.profile, LP_SYSCALLS_BY_FUNCTION);
    Records records = {lp_group(&view.profile.buckets, count, function_of_bucket),
                       lp_group(&view.profile.causes, count, function_of_cause),
                       lp_group(&view.profile.syscalls, count, function_of_result),
                       lp_group(&sums, count, function_of_syscall),
                       sums,
                       lp_inner_shares(&view.profile)};
    if (!lp_report_is_for_people(&view.report))
        lp_report_table(&view.report, "figures", data_columns);
    lp_each_chosen(&view, show_function, &records);
    explain_gaps(&view);
    lp_groups_free(&records.buckets);
    lp_groups_free(&records.causes);
    lp_groups_free(&records.results);
    lp_groups_free(&records.syscalls);
    lp_table_clear(&records.syscall_sums);
    lp_table_clear(&records.inner_shares);
    return lp_close_view(&view);
}

const LpCommand lp_command_show = {
    .name = "show",
    .purpose = "a function's inner functions, histogram of cost and system calls",
    .help =
        "Usage: libprof show [OPTION]... FUNCTION [FILE]...\n"
        "Print what is known of FUNCTION: its calls and cost, and its system calls by name.\n"
        "For a costly library function, print the inner functions that ran its instructions.\n"
        "With --metric=estimate, its time is split among instructions, cache misses, page faults\n"
        "and system calls.\n"
        "A profile made with --call-stats=yes or --metric=wall adds, for a library function, the\n"
        "longest call, a histogram of cost per call, and the bytes allocated or "
        "moved.\n" LP_FUNCTION_HELP,
    .operands = LP_TAKES_FUNCTION_AND_PROFILES,
    .run = show,
};
