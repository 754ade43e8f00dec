/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/html/source_data.h"

#include "cli/command.h"
#include "cli/detail/source_lines.h"
#include "cli/html/line_costs.h"
#include "cli/input/source_text.h"
#include "cli/tables/json_text.h"
#include "names/system_code.h"

typedef struct {
    LpText path;
    bool is_system;
} File;

typedef struct {
    LpSourceLine figures;
    LpLineCost cost;
    uint64_t library_cost;
} Line;

static const LpField file_fields[] = {
    LP_TEXT(File, "path", path),
    LP_NUMBER(File, "isSystem", is_system),
    {0},
};

static const LpField line_fields[] = {
    LP_PLACE(Line, figures.key),
    LP_NUMBER(Line, "executions", figures.executions),
    LP_NUMBER(Line, "instructions", figures.instructions),
    LP_NUMBER(Line, "libraryCalls", figures.library_calls),
    LP_NUMBER(Line, "libraryCost", library_cost),
    LP_NUMBER(Line, "own", cost.own),
    LP_NUMBER(Line, "called", cost.called),
    LP_NUMBER(Line, "callCount", figures.call_count),
    {0},
};

static const LpField call_fields[] = {
    LP_NUMBER(LpLineCall, "callee", key.callee),
    LP_NUMBER(LpLineCall, "calls", calls),
    LP_COST(LpLineCall, inclusive),
    {0},
};

static void write_lines(LpDataWriter *out, const LpSources *sources, LpTable *costs)
{
    Line *lines = lp_allocate(sources->lines.count, sizeof *lines), *next = lines;
    LP_EACH (const LpSourceLine, line, &sources->lines)
        *next++ = (Line){*line, *(LpLineCost *)lp_table_get(costs, &line->key),
                         lp_profile_metric(out->profile, line->library_cost)};
    lp_write_data_table(out, "lines", LP_ROWS(lines, sources->lines.count), line_fields);
    lp_write_data_table(out, "lineCalls", &sources->calls, call_fields);
    lp_free(lines);
}

static void write_text(LpDataWriter *out, LpText path, const char *directory)
{
    LpSourceText text = lp_read_source(out->profile, path, directory);
    if (text.state == LP_FILE_CHANGED || text.state == LP_FILE_MIXED)
        lp_note("%s", text.problem);
    fputs("{\"problem\":", out->stream);
    lp_print_script_text(out->stream, text.problem ?: "");
    fputs(",\"lines\":[", out->stream);
    for (uint32_t i = 0; i < text.count; i++) {
        fputs(i ? "," : "", out->stream);
        lp_print_script_text(out->stream, text.lines[i]);
    }
    fputs("]}", out->stream);
    lp_source_text_free(&text);
}

static void write_files(LpDataWriter *out, const LpSources *sources, const LpPageOptions *options)
{
    File *files = lp_allocate(sources->count, sizeof *files);
    uint32_t count = 0;
    for (const LpSourceFile *file = sources->files; file < sources->files + sources->count; file++)
        if (file->path != LP_UNKNOWN)
            files[count++] =
                (File){file->path, lp_is_system_path(lp_profile_text(out->profile, file->path))};
    lp_write_data_table(out, "files", LP_ROWS(files, count), file_fields);

    lp_write_data_key(out, "contents");
    fputc('[', out->stream);
    for (uint32_t i = 0; i < count && !options->without_source && !options->is_part; i++) {
        fputs(i ? "," : "", out->stream);
        write_text(out, files[i].path, options->source_directory);
    }
    fputc(']', out->stream);
    lp_free(files);
}

void lp_write_source_data(LpDataWriter *out, const LpPageOptions *options)
{
    LpSources sources = {0};
    LpTable costs = {0};
    if (out->profile->detail != LP_DETAIL_FUNCTION) {
        sources = lp_gather_sources(out->profile, NULL);
        costs = lp_line_costs(out->profile);
    }
    write_files(out, &sources, options);
    write_lines(out, &sources, &costs);
    lp_table_clear(&costs);
    lp_sources_free(&sources);
}
