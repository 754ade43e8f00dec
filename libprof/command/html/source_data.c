/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/source_data.h"

#include "command/command.h"
#include "command/detail/source_lines.h"
#include "command/input/source_text.h"
#include "command/tables/json_text.h"
#include "common/base/sort.h"
#include "common/names/system_code.h"

enum { MOST_LINES_QUOTED = 100 };

typedef struct {
    LpPlace key;
} Quoted;

typedef struct {
    LpText path;
    bool is_system;
} File;

static const LpField file_fields[] = {
    LP_TEXT(File, "path", path),
    LP_NUMBER(File, "isSystem", is_system),
    {0},
};

static const LpField line_fields[] = {
    LP_PLACE(LpSourceLine, key),
    LP_NUMBER(LpSourceLine, "executions", executions),
    LP_NUMBER(LpSourceLine, "libraryCalls", library_calls),
    LP_NUMBER(LpSourceLine, "own", cost.own),
    LP_NUMBER(LpSourceLine, "called", cost.called),
    LP_NUMBER(LpSourceLine, "callCount", call_count),
    {0},
};

static const LpField call_fields[] = {
    LP_NUMBER(LpLineCall, "callee", key.callee),
    LP_NUMBER(LpLineCall, "calls", calls),
    LP_COST(LpLineCall, inclusive),
    {0},
};

static bool has_line_detail(const LpProfile *profile)
{
    return profile->detail != LP_DETAIL_FUNCTION;
}

/* Without line detail, only the cost of a line's calls into libraries is known. */
static bool is_listed(const LpProfile *profile, const LpSourceLine *line)
{
    return line->key.file != LP_UNKNOWN &&
           (has_line_detail(profile) || (line->key.line && line->cost.called));
}

static void write_lines(LpDataWriter *out, const LpSources *sources)
{
    LpSourceLine *lines = lp_allocate(sources->lines.count, sizeof *lines);
    LpLineCall *calls = lp_allocate(sources->calls.count, sizeof *calls);
    uint32_t line_count = 0, call_count = 0;
    LP_EACH (const LpSourceLine, line, &sources->lines) {
        if (!is_listed(out->profile, line))
            continue;
        lines[line_count++] = *line;
        for (uint32_t i = 0; i < line->call_count; i++)
            calls[call_count++] = line->calls[i];
    }
    lp_write_data_table(out, "lines", LP_ROWS(lines, line_count), line_fields);
    lp_write_data_table(out, "lineCalls", LP_ROWS(calls, call_count), call_fields);
    lp_free(calls);
    lp_free(lines);
}

/* Without line detail, a page quotes only the lines with the costliest calls. This returns them as
   a table of Quoted. */
static LpTable costliest_lines(const LpProfile *profile, const LpSources *sources)
{
    LpTable quoted = LP_TABLE_OF(Quoted);
    uint32_t *order = lp_largest_first(&sources->lines, offsetof(LpSourceLine, cost.called));
    for (uint32_t i = 0; i < sources->lines.count && quoted.count < MOST_LINES_QUOTED; i++) {
        const LpSourceLine *line = lp_table_at(&sources->lines, order[i]);
        if (is_listed(profile, line))
            lp_table_add(&quoted, &line->key);
    }
    lp_free(order);
    return quoted;
}

static uint32_t last_quoted_line(const LpTable *quoted, LpText path)
{
    uint32_t last = 0;
    LP_EACH (const Quoted, line, quoted)
        if (line->key.file == path && line->key.line > last)
            last = line->key.line;
    return last;
}

/* If `quoted` is not NULL, all other lines are left blank. */
static void write_text(LpDataWriter *out, LpText path, const char *directory, const LpTable *quoted)
{
    uint32_t last = quoted ? last_quoted_line(quoted, path) : UINT32_MAX;
    LpSourceText text = last ? lp_read_source(out->profile, path, directory) : (LpSourceText){0};
    if (lp_file_has_changed(text.state))
        lp_note("%s", text.problem);
    fputs("{\"problem\":", out->stream);
    lp_print_script_text(out->stream, text.problem ?: "");
    fputs(",\"lines\":[", out->stream);
    for (uint32_t i = 0; i < text.count && i < last; i++) {
        bool is_quoted = !quoted || lp_table_find(quoted, &(LpPlace){path, i + 1}) != LP_NONE;
        fputs(i ? "," : "", out->stream);
        lp_print_script_text(out->stream, is_quoted ? text.lines[i] : "");
    }
    fputs("]}", out->stream);
    lp_source_text_free(&text);
}

static bool has_listed_line(const LpProfile *profile, const LpSourceFile *file)
{
    for (uint32_t i = 0; i < file->line_count; i++)
        if (is_listed(profile, &file->lines[i]))
            return true;
    return false;
}

static void write_files(LpDataWriter *out, const LpSources *sources, const LpPageOptions *options)
{
    File *files = lp_allocate(sources->count, sizeof *files);
    uint32_t count = 0;
    for (const LpSourceFile *file = sources->files; file < sources->files + sources->count; file++)
        if (has_listed_line(out->profile, file))
            files[count++] =
                (File){file->path, lp_is_system_path(lp_profile_text(out->profile, file->path))};
    lp_write_data_table(out, "files", LP_ROWS(files, count), file_fields);

    LpTable quoted = costliest_lines(out->profile, sources);
    lp_write_data_key(out, "contents");
    fputc('[', out->stream);
    for (uint32_t i = 0; i < count && !options->without_source && !options->is_part; i++) {
        fputs(i ? "," : "", out->stream);
        write_text(out, files[i].path, options->source_directory,
                   has_line_detail(out->profile) ? NULL : &quoted);
    }
    fputc(']', out->stream);
    lp_table_clear(&quoted);
    lp_free(files);
}

void lp_write_source_data(LpDataWriter *out, const LpPageOptions *options)
{
    LpSources sources = lp_gather_listing(out->profile, NULL);
    write_files(out, &sources, options);
    write_lines(out, &sources);
    lp_sources_free(&sources);
}
