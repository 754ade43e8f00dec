/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/html/page_data.h"

#include <inttypes.h>

#include "cli/command.h"
#include "cli/detail/source_lines.h"
#include "cli/tables/json_text.h"
#include "cli/tables/view.h"
#include "profile/records.h"
#include "profile/summary/summary.h"

/* A member of a record. It is a number, unless it is an LpText or an index into `words`. */
typedef struct {
    const char *name;
    LpColumn member;
    const char *const *words;
} Field;

// clang-format off
#define MEMBER(Type, type, member) {type, offsetof(Type, member), sizeof(((Type *)0)->member)}
#define NUMBER(Type, name, member) {name, MEMBER(Type, LP_COLUMN_NUMBER, member), NULL}
#define TEXT(Type, name, member) {name, MEMBER(Type, LP_COLUMN_TEXT, member), NULL}
#define WORD(Type, name, member, words) {name, MEMBER(Type, LP_COLUMN_NUMBER, member), words}
#define PLACE(Type) TEXT(Type, "file", key.place.file), NUMBER(Type, "line", key.place.line)
// NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses
#define COST(Type, cost) \
    NUMBER(Type, "ns", cost.ns), NUMBER(Type, "instructions", cost.instructions), \
    NUMBER(Type, "libraryCalls", cost.library_calls)
// NOLINTEND(bugprone-macro-parentheses)

static const struct {
    const char *name;
    LpRecordKind kind;
    Field fields[16];
} tables[] = {
    {"functions", LP_RECORD_FUNCTION, {
        TEXT(LpFunction, "name", key.name),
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
        NUMBER(LpWait, "count", count),
        NUMBER(LpWait, "totalNs", total_ns),
        NUMBER(LpWait, "longestNs", longest_ns)}},
    {"threads", LP_RECORD_THREAD, {
        NUMBER(LpThread, "pid", key.pid),
        NUMBER(LpThread, "tid", key.tid),
        TEXT(LpThread, "name", name),
        NUMBER(LpThread, "instructions", instructions),
        NUMBER(LpThread, "libraryCalls", library_calls),
        NUMBER(LpThread, "runningNs", running_ns),
        NUMBER(LpThread, "kernelNs", kernel_ns),
        NUMBER(LpThread, "lockWaitNs", lock_wait_ns)}},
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
        fputs(field == fields ? "" : ",", out->stream);
        write_column(out, table, field);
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

void lp_write_page_data(FILE *stream, const LpProfile *profile, const LpPageOptions *options)
{
    Output out = {.stream = stream, .profile = profile};
    lp_texts_init(&out.words);
    bool has_lines = profile->detail != LP_DETAIL_FUNCTION;
    fprintf(stream, "{\"wall\":%s,\"foreign\":%s,\"callStats\":%s,\"lineDetail\":%s",
            truth(profile->metric == LP_METRIC_WALL), truth(profile->foreign),
            truth(profile->call_stats), truth(has_lines));
    write_totals(&out);
    for (size_t i = 0; i < LP_LENGTH(tables); i++)
        write_table(&out, tables[i].name, lp_record_table(profile, tables[i].kind),
                    tables[i].fields);
    write_figures(&out);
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
