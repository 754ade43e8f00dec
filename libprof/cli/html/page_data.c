/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/html/page_data.h"

#include <inttypes.h>

#include "cli/analysis/call_tree.h"
#include "cli/analysis/figures.h"
#include "cli/analysis/inlining.h"
#include "cli/command.h"
#include "cli/detail/source_lines.h"
#include "cli/input/source_text.h"
#include "cli/tables/json_text.h"
#include "profile/labels.h"
#include "profile/records.h"
#include "profile/summary/columns.h"
#include "profile/summary/summary.h"

/* A member of a record. It is a number, unless it is an LpText or an index into `words`. */
typedef struct {
    const char *name;
    LpColumn member;
    bool is_cost; /* an LpCost, which becomes a column for each event */
    const char *const *words;
} Field;

/* What `libprof paths` works out for a context, so that the page need not. */
typedef struct {
    uint64_t cost, is_end;
} PathStep;

// clang-format off
#define MEMBER(Type, type, member) {type, offsetof(Type, member), sizeof(((Type *)0)->member)}
#define NUMBER(Type, name, member) {name, MEMBER(Type, LP_COLUMN_NUMBER, member), false, NULL}
#define TEXT(Type, name, member) {name, MEMBER(Type, LP_COLUMN_TEXT, member), false, NULL}
#define WORD(Type, name, member, words) {name, MEMBER(Type, LP_COLUMN_NUMBER, member), false, words}
#define PLACE(Type) TEXT(Type, "file", key.place.file), NUMBER(Type, "line", key.place.line)
#define COST(Type, cost) {"", MEMBER(Type, LP_COLUMN_NUMBER, cost), true, NULL}
#define OF_THREAD(member, heading, format, name) NUMBER(LpThread, name, member),
#define OF_WAIT(member, heading, format, name) NUMBER(LpWait, name, member),

static const struct {
    const char *name;
    LpRecordKind kind;
    Field fields[16];
} tables[] = {
    {"functions", LP_RECORD_FUNCTION, {
        TEXT(LpFunction, "fullName", key.name),
        TEXT(LpFunction, "object", key.object),
        TEXT(LpFunction, "file", key.file),
        NUMBER(LpFunction, "line", line),
        WORD(LpFunction, "kind", kind, lp_kind_words),
        COST(LpFunction, self),
        NUMBER(LpFunction, "kernelNs", kernel_ns),
        NUMBER(LpFunction, "longest", longest),
        NUMBER(LpFunction, "bytes", bytes)}},
    {"arcs", LP_RECORD_ARC, {
        NUMBER(LpArc, "caller", key.caller),
        NUMBER(LpArc, "callee", key.callee),
        PLACE(LpArc),
        NUMBER(LpArc, "route", key.address),
        NUMBER(LpArc, "calls", calls),
        COST(LpArc, inclusive)}},
    {"contexts", LP_RECORD_CONTEXT, {
        NUMBER(LpContext, "parent", key.parent),
        NUMBER(LpContext, "fn", key.function),
        PLACE(LpContext),
        NUMBER(LpContext, "calls", calls),
        COST(LpContext, self)}},
    {"buckets", LP_RECORD_BUCKET, {
        NUMBER(LpBucket, "fn", key.function),
        NUMBER(LpBucket, "bits", key.bits),
        NUMBER(LpBucket, "calls", calls)}},
    {"syscalls", LP_RECORD_SYSCALLS, {
        NUMBER(LpSyscalls, "fn", key.function),
        TEXT(LpSyscalls, "error", key.error),
        NUMBER(LpSyscalls, "count", count)}},
    {"waits", LP_RECORD_WAIT, {
        WORD(LpWait, "kind", key.kind, lp_wait_words),
        TEXT(LpWait, "subject", key.subject),
        NUMBER(LpWait, "fn", key.function),
        NUMBER(LpWait, "caller", key.caller),
        PLACE(LpWait),
        NUMBER(LpWait, "route", key.address),
        LP_WAIT_FIGURES(OF_WAIT)}},
    {"threads", LP_RECORD_THREAD, {
        NUMBER(LpThread, "pid", key.pid),
        NUMBER(LpThread, "tid", key.tid),
        TEXT(LpThread, "name", name),
        LP_THREAD_FIGURES(OF_THREAD)}},
    {"processes", LP_RECORD_PROCESS, {
        NUMBER(LpProcess, "pid", key.pid),
        NUMBER(LpProcess, "part", key.part),
        TEXT(LpProcess, "command", key.command),
        TEXT(LpProcess, "program", program),
        TEXT(LpProcess, "ending", ending),
        NUMBER(LpProcess, "elapsedNs", elapsed_ns),
        NUMBER(LpProcess, "voluntarySwitches", voluntary_switches),
        NUMBER(LpProcess, "involuntarySwitches", involuntary_switches),
        NUMBER(LpProcess, "code", peak_bytes[LP_MEMORY_CODE]),
        NUMBER(LpProcess, "data", peak_bytes[LP_MEMORY_DATA]),
        NUMBER(LpProcess, "heap", peak_bytes[LP_MEMORY_HEAP]),
        NUMBER(LpProcess, "stacks", peak_bytes[LP_MEMORY_STACKS]),
        NUMBER(LpProcess, "anonymous", peak_bytes[LP_MEMORY_ANONYMOUS])}},
    {"warnings", LP_RECORD_WARNING, {
        TEXT(LpWarning, "text", key)}},
};

static const Field figure_fields[] = {
    NUMBER(LpFigures, "calls", calls),
    NUMBER(LpFigures, "inclusive", inclusive),
    {0}};

static const Field path_fields[] = {
    NUMBER(PathStep, "pathCost", cost),
    NUMBER(PathStep, "endsPath", is_end),
    {0}};

static const Field route_fields[] = {
    NUMBER(LpRoute, "caller", key.function),
    PLACE(LpRoute),
    NUMBER(LpRoute, "route", key.outer),
    {0}};

static const Field line_fields[] = {
    NUMBER(LpSourceLine, "line", key.line),
    NUMBER(LpSourceLine, "executions", executions),
    NUMBER(LpSourceLine, "instructions", instructions),
    NUMBER(LpSourceLine, "libraryCalls", library_calls),
    {0}};

static const Field line_call_fields[] = {
    NUMBER(LpLineCall, "line", key.place.line),
    NUMBER(LpLineCall, "callee", key.callee),
    NUMBER(LpLineCall, "calls", calls),
    COST(LpLineCall, inclusive),
    {0}};
// clang-format on

typedef struct {
    FILE *stream;
    const LpProfile *profile;
    LpTexts words; /* of the columns so far; the page numbers them after the profile's texts */
} Output;

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void write_column(Output *out, const LpTable *table, const Field *field)
{
    fprintf(out->stream, "{\"name\":\"%s\",\"isText\":%s,\"values\":[", field->name,
            truth(field->words || field->member.type == LP_COLUMN_TEXT));
    for (uint32_t i = 0; i < table->count; i++) {
        uint64_t value = lp_column_get(lp_table_at(table, i), &field->member);
        if (field->words)
            value = (uint64_t)out->profile->texts.strings.count +
                    lp_intern(&out->words, field->words[value]);
        if (i)
            putc_unlocked(',', out->stream);
        fputs_unlocked(lp_decimal(value).text, out->stream);
    }
    fputs("]}", out->stream);
}

/* Tables go by column, and texts by number, which keeps a large profile's page small. */
static void write_table(Output *out, const char *name, const LpTable *table, const Field *fields)
{
    fprintf(out->stream, ",\"%s\":[", name);
    for (const Field *field = fields; field->name; field++) {
        for (LpEvent event = 0; event < (field->is_cost ? LP_EVENTS : 1); event++) {
            Field column = *field;
            if (field->is_cost) {
                column.name = lp_events[event].key;
                column.member.size = sizeof(uint64_t);
                column.member.offset += event * sizeof(uint64_t);
            }
            fputs(field == fields && !event ? "" : ",", out->stream);
            write_column(out, table, &column);
        }
    }
    fputc(']', out->stream);
}

static void write_figures(Output *out)
{
    LpTable figures = {lp_function_figures(out->profile), out->profile->functions.count,
                       .record_size = sizeof(LpFigures)};
    write_table(out, "figures", &figures, figure_fields);
    lp_free(figures.records);
}

/* Functions that were folded away must not lengthen the names of the others. */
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

static void write_labels(Output *out)
{
    typedef struct {
        uint32_t function, is_inlined;
    } Label;
    uint32_t count = out->profile->functions.count;
    bool *shown = find_shown(out->profile);
    LpShortLabels names = lp_short_labels_of(out->profile, shown);
    Label *labels = lp_allocate(count, sizeof *labels);
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = (Label){i, lp_profile_function(out->profile, i)->is_inlined};
        if (lp_equal(names.of[i], lp_function_name(out->profile, i)))
            names.of[i] = ""; /* the page has that text already */
    }
    const Field fields[] = {
        WORD(Label, "name", function, names.of), NUMBER(Label, "inlined", is_inlined), {0}};
    write_table(out, "labels", &(LpTable){labels, count, .record_size = sizeof *labels}, fields);
    lp_free(labels);
    lp_short_labels_free(&names);
    lp_free(shown);
}

static void write_paths(Output *out)
{
    const LpProfile *profile = out->profile;
    const LpContext *contexts = profile->contexts.records;
    uint32_t count = profile->contexts.count;
    uint64_t *inclusive = lp_inclusive_of_contexts(profile);
    PathStep *steps = lp_allocate(count, sizeof *steps);
    for (uint32_t i = 0; i < count; i++)
        steps[i] = (PathStep){lp_path_cost(profile, &contexts[i], inclusive[i]),
                              lp_ends_path(profile, &contexts[i])};
    write_table(out, "paths", &(LpTable){steps, count, .record_size = sizeof *steps}, path_fields);
    lp_free(steps);
    lp_free(inclusive);
}

static void write_metric(FILE *stream, LpMetric metric)
{
    const LpMetricType *type = &lp_metrics[metric];
    const LpUnit *unit = lp_unit_of(metric);
    fprintf(stream,
            ",\"metricType\":{\"event\":\"%s\",\"heading\":\"%s\",\"suffix\":\"%s\",\"isTime\":%s,"
            "\"includesWaits\":%s,\"hasOverhead\":%s,\"caveat\":",
            lp_events[type->event].key, unit->summary_heading, unit->brief_suffix,
            truth(unit->is_time), truth(type->includes_waits), truth(type->has_overhead));
    lp_print_script_text(stream, type->caveat ? type->caveat : "");
    fputc('}', stream);
}

static void write_totals(Output *out)
{
    LpSummary summary = lp_summarize(out->profile, &(LpSummaryOptions){0});
    fprintf(out->stream,
            ",\"totals\":{\"total\":%" PRIu64 ",\"loader\":%" PRIu64 ",\"program\":%" PRIu64
            ",\"library\":%" PRIu64 ",\"overheadNs\":%" PRIu64 "}",
            summary.total, summary.loader, summary.program, summary.library, summary.overhead_ns);
    lp_summary_free(&summary);
}

static void write_source_figures(Output *out, const LpSourceFile *file)
{
    LpTable lines = LP_TABLE_OF(LpSourceLine), calls = LP_TABLE_OF(LpLineCall);
    for (const LpSourceLine *line = file->lines; line < file->lines + file->line_count; line++) {
        *(LpSourceLine *)lp_table_get(&lines, &line->key) = *line;
        for (const LpLineCall *call = line->calls; call < line->calls + line->call_count; call++)
            *(LpLineCall *)lp_table_get(&calls, &call->key) = *call;
    }
    fprintf(out->stream, ",\"instructions\":%" PRIu64, file->instructions);
    write_table(out, "lines", &lines, line_fields);
    write_table(out, "calls", &calls, line_call_fields);
    lp_table_clear(&lines);
    lp_table_clear(&calls);
}

static void write_source_text(Output *out, LpText path, const char *directory)
{
    LpSourceText text = lp_read_source(out->profile, path, directory);
    if (text.state == LP_FILE_CHANGED || text.state == LP_FILE_MIXED)
        lp_note("%s", text.problem);
    fputs(",\"text\":[", out->stream);
    for (uint32_t i = 0; i < text.count; i++) {
        fputs(i ? "," : "", out->stream);
        lp_print_script_text(out->stream, text.lines[i]);
    }
    fputc(']', out->stream);
    if (text.problem) {
        fputs(",\"problem\":", out->stream);
        lp_print_script_text(out->stream, text.problem);
    }
    lp_source_text_free(&text);
}

static void write_sources(Output *out, const LpPageOptions *options)
{
    LpSources sources = lp_gather_sources(out->profile, NULL);
    const char *separator = "";
    for (const LpSourceFile *file = sources.files; file < sources.files + sources.count; file++) {
        if (file->path == LP_UNKNOWN)
            continue;
        fprintf(out->stream, "%s{\"path\":", separator);
        lp_print_script_text(out->stream, lp_profile_text(out->profile, file->path));
        write_source_figures(out, file);
        if (!options->without_source)
            write_source_text(out, file->path, options->source_directory);
        fputc('}', out->stream);
        separator = ",";
    }
    lp_sources_free(&sources);
}

/* The page shows LP_UNKNOWN, which is the first text of each pool, as nothing. */
static void write_texts(FILE *stream, const LpTexts *texts)
{
    fputs("\"\"", stream);
    for (LpText text = LP_UNKNOWN + 1; text < texts->strings.count; text++) {
        fputc(',', stream);
        lp_print_script_text(stream, lp_text(texts, text));
    }
}

void lp_write_page_data(FILE *stream, const LpProfile *profile, const LpTable *routes,
                        const LpPageOptions *options)
{
    Output out = {.stream = stream, .profile = profile};
    lp_texts_init(&out.words);
    bool has_lines = profile->detail != LP_DETAIL_FUNCTION;
    fprintf(stream, "{\"foreign\":%s,\"callStats\":%s,\"lineDetail\":%s", truth(profile->foreign),
            truth(profile->call_stats), truth(has_lines));
    write_metric(stream, profile->metric);
    write_totals(&out);
    for (size_t i = 0; i < LP_LENGTH(tables); i++)
        write_table(&out, tables[i].name, lp_record_table(profile, tables[i].kind),
                    tables[i].fields);
    write_figures(&out);
    write_labels(&out);
    write_table(&out, "routes", routes, route_fields);
    write_paths(&out);
    fputs(",\"sources\":[", stream);
    if (has_lines)
        write_sources(&out, options);
    fputs("],\"texts\":[", stream);
    write_texts(stream, &profile->texts);
    fputc(',', stream);
    write_texts(stream, &out.words);
    fputs("]}", stream);
    lp_texts_free(&out.words);
}
