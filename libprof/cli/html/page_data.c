#include "cli/html/page_data.h"

#include "cli/command.h"
#include "cli/detail/source_lines.h"
#include "cli/view.h"
#include "core/records.h"
#include "core/summary.h"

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

/* Tables go by column, and texts by number, which keeps a large profile's page small. */
static json_object *table_data(const LpTable *table, const Field *fields, json_object *texts)
{
    json_object *columns = json_object_new_array();
    for (const Field *field = fields; field->name; field++) {
        json_object *column = json_object_new_object(), *values = json_object_new_array();
        size_t first_word = json_object_array_length(texts);
        for (const char *const *word = field->words; word && *word; word++)
            json_object_array_add(texts, json_object_new_string(*word));
        for (uint32_t i = 0; i < table->count; i++) {
            uint64_t value = lp_column_get(lp_table_at(table, i), &field->member);
            json_object_array_add(values,
                                  json_object_new_uint64(value + (field->words ? first_word : 0)));
        }
        bool is_text = field->words || field->member.type == LP_COLUMN_TEXT;
        json_object_object_add(column, "name", json_object_new_string(field->name));
        json_object_object_add(column, "isText", json_object_new_boolean(is_text));
        json_object_object_add(column, "values", values);
        json_object_array_add(columns, column);
    }
    return columns;
}

static json_object *figures_data(const LpProfile *profile, json_object *texts)
{
    LpTable figures = {lp_function_figures(profile), profile->functions.count,
                       .record_size = sizeof(LpFigures)};
    json_object *columns = table_data(&figures, figure_fields, texts);
    lp_free(figures.records);
    return columns;
}

static json_object *totals_data(const LpProfile *profile)
{
    LpSummary summary = lp_summarize(profile, &(LpSummaryOptions){0});
    json_object *totals = json_object_new_object();
    json_object_object_add(totals, "total", json_object_new_uint64(summary.total));
    json_object_object_add(totals, "loader", json_object_new_uint64(summary.loader));
    json_object_object_add(totals, "program", json_object_new_uint64(summary.program));
    json_object_object_add(totals, "library", json_object_new_uint64(summary.library));
    json_object_object_add(totals, "overheadNs", json_object_new_uint64(summary.overhead_ns));
    lp_summary_free(&summary);
    return totals;
}

static void add_source_figures(json_object *source, const LpSourceFile *file, json_object *texts)
{
    LpTable lines = LP_TABLE_OF(LpSourceLine), calls = LP_TABLE_OF(LpLineCall);
    for (const LpSourceLine *line = file->lines; line < file->lines + file->line_count; line++) {
        *(LpSourceLine *)lp_table_get(&lines, &line->key) = *line;
        for (const LpLineCall *call = line->calls; call < line->calls + line->call_count; call++)
            *(LpLineCall *)lp_table_get(&calls, &call->key) = *call;
    }
    json_object_object_add(source, "instructions", json_object_new_uint64(file->instructions));
    json_object_object_add(source, "lines", table_data(&lines, line_fields, texts));
    json_object_object_add(source, "calls", table_data(&calls, line_call_fields, texts));
    lp_table_clear(&lines);
    lp_table_clear(&calls);
}

static void add_source_text(json_object *source, const LpProfile *profile, LpText path,
                            const char *directory)
{
    LpSourceText text = lp_read_source(profile, path, directory);
    if (text.state == LP_FILE_CHANGED || text.state == LP_FILE_MIXED)
        lp_note("%s", text.problem);
    json_object *lines = json_object_new_array();
    for (uint32_t i = 0; i < text.count; i++)
        json_object_array_add(lines, json_object_new_string(text.lines[i]));
    json_object_object_add(source, "text", lines);
    if (text.problem)
        json_object_object_add(source, "problem", json_object_new_string(text.problem));
    lp_source_text_free(&text);
}

static json_object *sources_data(const LpProfile *profile, const LpPageOptions *options,
                                 json_object *texts)
{
    json_object *list = json_object_new_array();
    if (profile->detail == LP_DETAIL_FUNCTION)
        return list;
    LpSources sources = lp_gather_sources(profile, NULL);
    for (const LpSourceFile *file = sources.files; file < sources.files + sources.count; file++) {
        if (file->path == LP_UNKNOWN)
            continue;
        json_object *source = json_object_new_object();
        json_object_object_add(source, "path",
                               json_object_new_string(lp_profile_text(profile, file->path)));
        add_source_figures(source, file, texts);
        if (!options->without_source)
            add_source_text(source, profile, file->path, options->source_directory);
        json_object_array_add(list, source);
    }
    lp_sources_free(&sources);
    return list;
}

json_object *lp_page_data(const LpProfile *profile, const LpPageOptions *options)
{
    json_object *texts = json_object_new_array();
    for (LpText text = 0; text < profile->texts.strings.count; text++)
        json_object_array_add(texts, json_object_new_string(
                                         text == LP_UNKNOWN ? "" : lp_profile_text(profile, text)));

    json_object *data = json_object_new_object();
    json_object_object_add(data, "wall",
                           json_object_new_boolean(profile->metric == LP_METRIC_WALL));
    json_object_object_add(data, "foreign", json_object_new_boolean(profile->foreign));
    json_object_object_add(data, "callStats", json_object_new_boolean(profile->call_stats));
    json_object_object_add(data, "lineDetail",
                           json_object_new_boolean(profile->detail != LP_DETAIL_FUNCTION));
    json_object_object_add(data, "totals", totals_data(profile));
    json_object_object_add(data, "texts", texts);
    for (size_t i = 0; i < LP_LENGTH(tables); i++)
        json_object_object_add(
            data, tables[i].name,
            table_data(lp_record_table(profile, tables[i].kind), tables[i].fields, texts));
    json_object_object_add(data, "figures", figures_data(profile, texts));
    json_object_object_add(data, "sources", sources_data(profile, options, texts));
    return data;
}
