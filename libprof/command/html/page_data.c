/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/page_data.h"

#include "command/analysis/call_tree.h"
#include "command/analysis/figures.h"
#include "command/analysis/inner_calls.h"
#include "command/analysis/job/work.h"
#include "command/html/finding_data.h"
#include "command/html/inner_data.h"
#include "command/html/line_data.h"
#include "command/html/process_data.h"
#include "command/html/source_data.h"
#include "command/html/startup_data.h"
#include "command/html/syscall_data.h"
#include "command/html/wait_data.h"
#include "common/names/forms.h"
#include "common/profile/labels.h"
#include "common/summary/summary.h"

// clang-format off
static const struct {
    const char *name;
    LpRecordKind kind;
    LpField fields[16];
} tables[] = {
    {"functions", LP_RECORD_FUNCTION, {
        LP_TEXT(LpFunction, "fullName", key.name),
        LP_TEXT(LpFunction, "object", key.object),
        LP_TEXT(LpFunction, "file", key.file),
        LP_NUMBER(LpFunction, "line", line),
        LP_ONE_OF(LpFunction, "kind", kind, lp_kind_words),
        LP_COST(LpFunction, self),
        LP_NUMBER(LpFunction, "inner", is_inner),
        LP_NUMBER(LpFunction, "innerInstructions", inner_instructions),
        LP_NUMBER(LpFunction, "longest", longest),
        LP_NUMBER(LpFunction, "bytes", bytes)}},
    {"arcs", LP_RECORD_ARC, {
        LP_NUMBER(LpArc, "caller", key.caller),
        LP_NUMBER(LpArc, "callee", key.callee),
        LP_PLACE(LpArc, key.place),
        LP_NUMBER(LpArc, "route", key.address),
        LP_NUMBER(LpArc, "calls", calls),
        LP_COST(LpArc, inclusive)}},
    {"contexts", LP_RECORD_CONTEXT, {
        LP_NUMBER(LpContext, "parent", key.parent),
        LP_NUMBER(LpContext, "fn", key.function),
        LP_PLACE(LpContext, key.place),
        LP_NUMBER(LpContext, "calls", calls),
        LP_COST(LpContext, self)}},
    {"buckets", LP_RECORD_BUCKET, {
        LP_NUMBER(LpBucket, "fn", key.function),
        LP_NUMBER(LpBucket, "bits", key.bits),
        LP_NUMBER(LpBucket, "calls", calls)}},
    {"syscalls", LP_RECORD_SYSCALLS, {
        LP_NUMBER(LpSyscalls, "fn", key.function),
        LP_TEXT(LpSyscalls, "error", key.error),
        LP_NUMBER(LpSyscalls, "count", count)}},
    {"causes", LP_RECORD_CAUSE, {
        LP_NUMBER(LpCauseShare, "fn", key.function),
        LP_TEXT(LpCauseShare, "cause", key.cause),
        LP_NUMBER(LpCauseShare, "count", count),
        LP_NUMBER(LpCauseShare, "ns", ns)}},
    {"warnings", LP_RECORD_WARNING, {
        LP_TEXT(LpWarning, "text", key)}},
};

// clang-format on

static void write_figures(LpDataWriter *out)
{
    static const LpField fields[] = {
        LP_NUMBER(LpFigures, "calls", calls),
        LP_NUMBER(LpFigures, "inclusive", inclusive),
        {0},
    };
    static const LpField kernel_fields[] = {LP_NUMBER(LpFunction, "kernelNs", kernel_ns), {0}};
    LpFigures *figures = lp_function_figures(out->profile);
    lp_write_data_table(out, "figures", LP_ROWS(figures, out->profile->functions.count), fields);
    lp_write_data_table(out, "kernelTimes", &out->profile->functions, kernel_fields);
    lp_free(figures);
}

/* Flags the functions that the page shows. Those that were folded away are left out, or they would
   force longer short names on the others. */
static bool *find_shown(const LpProfile *profile)
{
    bool *shown = lp_allocate(profile->functions.count, sizeof *shown);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        shown[i] = !lp_cost_is_zero(lp_profile_function(profile, i)->self);
    LP_EACH (const LpArc, arc, &profile->arcs)
        shown[arc->key.caller] = shown[arc->key.callee] = true;
    LP_EACH (const LpContext, context, &profile->contexts)
        shown[context->key.function] = true;
    return shown;
}

/* A short name depends on the other names in the profile. The page's URLs must be stable, so they
   use the bare name. */
static const char *bare_name(LpDataWriter *out, uint32_t function)
{
    const char *full = lp_function_name(out->profile, function);
    if (lp_profile_function(out->profile, function)->is_region)
        return full;
    LpWriter bare = {0};
    lp_write_bare_name(&bare, full, 0);
    return lp_keep_written(out, &bare);
}

static void write_labels(LpDataWriter *out)
{
    typedef struct {
        const char *name, *bare_name;
        bool is_inlined;
    } Label;
    static const LpField fields[] = {
        LP_STRING(Label, "name", name),
        LP_STRING(Label, "bareName", bare_name),
        LP_NUMBER(Label, "inlined", is_inlined),
        {0},
    };
    uint32_t count = out->profile->functions.count;
    bool *shown = find_shown(out->profile);
    LpShortLabels names = lp_short_labels_of(out->profile, shown);
    Label *labels = lp_allocate(count, sizeof *labels);
    for (uint32_t i = 0; i < count; i++)
        labels[i] = (Label){names.of[i], bare_name(out, i),
                            lp_profile_function(out->profile, i)->is_inlined};
    lp_write_data_table(out, "labels", LP_ROWS(labels, count), fields);
    lp_free(labels);
    lp_short_labels_free(&names);
    lp_free(shown);
}

static void write_routes(LpDataWriter *out, const LpTable *routes)
{
    static const LpField fields[] = {
        LP_NUMBER(LpRoute, "caller", key.function),
        LP_PLACE(LpRoute, key.place),
        LP_NUMBER(LpRoute, "route", key.outer),
        {0},
    };
    lp_write_data_table(out, "routes", routes, fields);
}

/* Writes the figures that `libprof paths` works out for each context, so that the page need not
   repeat that logic. */
static void write_paths(LpDataWriter *out)
{
    typedef struct {
        uint64_t cost;
        bool is_end;
    } Step;
    static const LpField fields[] = {
        LP_NUMBER(Step, "pathCost", cost),
        LP_NUMBER(Step, "endsPath", is_end),
        {0},
    };
    const LpProfile *profile = out->profile;
    const LpContext *contexts = profile->contexts.records;
    uint32_t count = profile->contexts.count;
    uint64_t *inclusive = lp_inclusive_of_contexts(profile);
    Step *steps = lp_allocate(count, sizeof *steps);
    for (uint32_t i = 0; i < count; i++)
        steps[i] = (Step){lp_path_cost(profile, &contexts[i], inclusive[i]),
                          lp_ends_path(profile, &contexts[i])};
    lp_write_data_table(out, "paths", LP_ROWS(steps, count), fields);
    lp_free(steps);
    lp_free(inclusive);
}

static void write_metric(FILE *stream, LpMetric metric)
{
    static const LpField cause_fields[] = {
        LP_STRING(LpCauseType, "word", word),
        LP_STRING(LpCauseType, "label", label),
        {0},
    };
    const LpMetricType *type = &lp_metrics[metric];
    const LpUnit *unit = lp_unit_of(metric);
    LpDataWriter out = lp_begin_data(stream, NULL);
    lp_write_data_string(&out, "heading", unit->summary_heading);
    lp_write_data_string(&out, "suffix", unit->brief_suffix);
    lp_write_data_flag(&out, "isTime", unit->is_time);
    lp_write_data_flag(&out, "includesWaits", type->includes_waits);
    lp_write_data_flag(&out, "hasOverhead", type->has_overhead);
    lp_write_data_flag(&out, "isEstimate", metric == LP_METRIC_ESTIMATE);
    lp_write_data_string(&out, "caveat", type->caveat);
    lp_write_data_table(&out, "causeTypes", LP_ROWS(lp_causes, LP_CAUSES), cause_fields);
    lp_end_data(&out);
}

static void write_totals(LpDataWriter *out)
{
    static const LpField fields[] = {
        LP_NUMBER(LpSummary, "total", total),
        LP_NUMBER(LpSummary, "loader", loader),
        LP_NUMBER(LpSummary, "program", program),
        LP_NUMBER(LpSummary, "library", library),
        LP_NUMBER(LpSummary, "overheadNs", overhead_ns),
        {0},
    };
    LpSummary summary = lp_summarize(out->profile, &(LpSummaryOptions){0});
    lp_write_data_table(out, "totals", LP_ROWS(&summary, 1), fields);
    lp_summary_free(&summary);
}

void lp_write_page_data(FILE *stream, LpProfile *profile, const LpPageOptions *options)
{
    LpDataWriter out = lp_begin_data(stream, profile);
    lp_write_line_data(&out);
    LpTable routes = lp_expand_inlined_frames(profile, options->frames, NULL);
    lp_expand_inner_calls(profile);
    lp_write_data_key(&out, "metricType");
    write_metric(stream, profile->metric);
    lp_write_data_flag(&out, "foreign", profile->foreign);
    lp_write_data_flag(&out, "callStats", profile->call_stats);
    lp_write_data_flag(&out, "lineDetail", profile->detail != LP_DETAIL_FUNCTION);
    lp_write_data_number(&out, "largerJob", options->larger_job);
    lp_write_data_number(&out, "waitingNs", lp_profile_total(profile).of[LP_WAITING_NS]);
    for (size_t i = 0; i < LP_LENGTH(tables); i++)
        lp_write_data_table(&out, tables[i].name, lp_record_table(profile, tables[i].kind),
                            tables[i].fields);
    write_labels(&out);
    write_routes(&out, &routes);
    lp_write_process_data(&out);
    lp_write_wait_data(&out);
    lp_write_finding_data(&out, options);
    lp_write_syscall_data(&out);
    lp_write_inner_data(&out);

    /* The data below is computed from costs, and must leave out waiting. */
    lp_keep_time(profile, LP_TIME_WORK);
    write_totals(&out);
    write_figures(&out);
    write_paths(&out);
    lp_write_startup_data(&out);
    lp_write_source_data(&out, options);
    lp_end_data(&out);
    lp_table_clear(&routes);
}
