/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "command/analysis/lookup.h"
#include "command/command.h"
#include "command/detail/coverage.h"
#include "command/detail/lcov_starts.h"
#include "command/detail/load_detailed.h"
#include "command/detail/source_lines.h"
#include "command/input/source_text.h"
#include "command/options.h"
#include "command/tables/report.h"
#include "common/base/escape.h"
#include "common/names/columns.h"

typedef struct {
    uint32_t found, hit;
} Tally;

typedef struct {
    LpText path;
    const LpCoveredLine *lines;
    const LpCoveredFunction *functions;
    Tally line_tally, function_tally;
} File;

typedef struct {
    File *files;
    uint32_t count;
} Files;

static bool ran_kept_source(const LpProfile *profile, LpSteps steps, const char *filter)
{
    for (uint32_t i = 0; i < steps.count; i++)
        if (steps.steps[i].place.line &&
            lp_filter_keeps(filter, lp_profile_text(profile, steps.steps[i].place.file)))
            return true;
    return false;
}

/* A tracefile that silently lacked an object would mislead, so that is an error. */
static bool add_object(LpCoverage *coverage, LpProfile *profile, LpSteps steps, LpText object,
                       const char *filter)
{
    LpBinary binary = lp_binary_open(profile, object);
    bool usable = lp_file_is_usable(binary.state), needed = ran_kept_source(profile, steps, filter);
    if (binary.problem && needed)
        lp_note("%s%s", binary.problem, usable ? "" : ", so its lines cannot be listed");
    if (usable)
        lp_coverage_add(coverage, &binary, steps, &profile->texts);
    lp_binary_close(&binary);
    return usable || !needed;
}

static bool add_objects(LpCoverage *coverage, LpProfile *profile, const char *filter)
{
    LpStepIndex code = lp_index_steps(profile);
    LpText *objects = lp_objects_with_code(profile, &code);
    bool complete = true;
    for (const LpText *object = objects; *object; object++) {
        LpSteps steps = lp_steps_of_object(profile, &code, *object);
        complete &= add_object(coverage, profile, steps, *object, filter);
        lp_free(steps.steps);
    }
    lp_free(objects);
    lp_step_index_free(&code);
    return complete;
}

static void warn_of_changed_sources(const LpProfile *profile, const char *filter)
{
    LpSources sources = lp_gather_sources(profile, NULL);
    for (uint32_t i = 0; i < sources.count; i++) {
        if (!lp_filter_keeps(filter, lp_profile_text(profile, sources.files[i].path)))
            continue;
        LpSourceText text = lp_read_source(profile, sources.files[i].path, NULL);
        if (lp_file_has_changed(text.state))
            lp_note("%s; the line numbers are those of the run", text.problem);
        lp_source_text_free(&text);
    }
    lp_sources_free(&sources);
}

static void tally(Tally *sum, uint64_t executions)
{
    sum->found++;
    sum->hit += executions > 0;
}

static Files group_by_file(const LpCoverage *coverage, const LpProfile *profile, const char *filter)
{
    Files files = {lp_allocate(profile->texts.strings.count, sizeof(File)), 0};
    for (uint32_t line = 0, function = 0; line < coverage->lines.count;) {
        File file = {.lines = lp_table_at(&coverage->lines, line)};
        file.path = file.lines->key.file;
        for (; line < coverage->lines.count &&
               file.lines[file.line_tally.found].key.file == file.path;
             line++)
            tally(&file.line_tally, file.lines[file.line_tally.found].executions);
        for (; function < coverage->functions.count; function++) {
            const LpCoveredFunction *covered = lp_table_at(&coverage->functions, function);
            if (covered->key.file != file.path)
                break;
            file.functions = file.functions ?: covered;
            tally(&file.function_tally, covered->calls);
        }
        if (lp_filter_keeps(filter, lp_profile_text(profile, file.path)))
            files.files[files.count++] = file;
    }
    return files;
}

static void print_functions(const LpProfile *profile, const File *file)
{
    const LpCoveredFunction *functions = file->functions;
    uint32_t count = file->function_tally.found;
    uint32_t *starts = lp_lcov_starts(functions, count, file->lines, file->line_tally.found);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = lp_profile_text(profile, functions[i].key.name);
        if (starts[i])
            printf("FN:%" PRIu32 ",%s\n", starts[i], name);
        else
            lp_note("%s: %s is left out, as lcov would find it at odds with the lines around it",
                    lp_profile_text(profile, file->path), name);
    }
    Tally listed = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!starts[i])
            continue;
        printf("FNDA:%" PRIu64 ",%s\n", functions[i].calls,
               lp_profile_text(profile, functions[i].key.name));
        tally(&listed, functions[i].calls);
    }
    printf("FNF:%" PRIu32 "\nFNH:%" PRIu32 "\n", listed.found, listed.hit);
    lp_free(starts);
}

static void print_record(const LpProfile *profile, const File *file)
{
    /* genhtml must open the file, so the path is written unescaped, unless it holds a line break or
       an escape code. */
    const char *escaped = lp_profile_text(profile, file->path);
    char *path = lp_unescape(escaped);
    printf("TN:\nSF:%s\n", strpbrk(path, "\r\n\033") ? escaped : path);
    lp_free(path);

    print_functions(profile, file);
    for (uint32_t i = 0; i < file->line_tally.found; i++)
        printf("DA:%" PRIu32 ",%" PRIu64 "\n", file->lines[i].key.line, file->lines[i].executions);
    printf("LF:%" PRIu32 "\nLH:%" PRIu32 "\nend_of_record\n", file->line_tally.found,
           file->line_tally.hit);
}

static void print_row(LpReport *report, const File *file, const char *name)
{
    const Tally tallies[] = {file->line_tally, file->function_tally};
    for (size_t i = 0; i < LP_LENGTH(tallies); i++) {
        lp_cell_count(report, tallies[i].found);
        lp_cell_count(report, tallies[i].hit);
        if (tallies[i].found)
            lp_cell_percent(report, tallies[i].hit, tallies[i].found);
        else
            lp_cell_empty(report);
    }
    enum { WIDEST_PATH = 104 }; /* with the figures, a row then fits 160 columns */
    LpWriter path = {0};
    lp_write_fitted(&path, name, report->format == LP_AS_TEXT ? WIDEST_PATH : SIZE_MAX);
    lp_write_char(&path, '\0');
    lp_cell_text(report, path.bytes);
    lp_free(path.bytes);
}

static void print_summary(LpReport *report, const LpProfile *profile, Files files)
{
    static const LpReportColumn columns[] = {
        {"lines", "Lines", false},        {"lines_run", "Run", false},
        {"lines_percent", "Pct.", false}, {"functions", "Functions", false},
        {"functions_run", "Run", false},  {"functions_percent", "Pct.", false},
        {"file", "File", true},           {0},
    };
    File all = {0};
    report->metric = profile->metric;
    lp_report_table(report, "files", columns);
    for (const File *file = files.files; file < files.files + files.count; file++) {
        print_row(report, file, lp_profile_text(profile, file->path));
        all.line_tally.found += file->line_tally.found;
        all.line_tally.hit += file->line_tally.hit;
        all.function_tally.found += file->function_tally.found;
        all.function_tally.hit += file->function_tally.hit;
    }
    if (files.count > 1 && lp_report_is_for_people(report))
        print_row(report, &all, "Total");
    lp_report_end(report);
}

/* `summary` is NULL for a tracefile. */
static int print_coverage(LpCoverage *coverage, const LpProfile *profile, const char *filter,
                          LpReport *summary)
{
    if (!coverage->lines.count)
        return lp_error("the program has no line table: compile it with -g, or give --debug-dir");
    lp_coverage_sort(coverage, &profile->texts);
    Files files = group_by_file(coverage, profile, filter);
    warn_of_changed_sources(profile, filter);
    if (!files.count)
        lp_error("no source file matches --filter=%s", filter);
    else if (summary)
        print_summary(summary, profile, files);
    for (uint32_t i = 0; i < files.count && !summary; i++)
        print_record(profile, &files.files[i]);
    lp_free(files.files);
    return files.count ? LP_EXIT_OK : LP_EXIT_ERROR;
}

static int cover(LpArguments *arguments)
{
    bool summary = false;
    const char *filter = NULL;
    LpReport report = {0};
    const LpOption options[] = {
        {"summary", .help = "print a table of the source files instead", .flag = &summary},
        {"filter", "PATTERN", "only source paths that hold this text or match this glob",
         .text = &filter},
        {"format", .help = "the form of the summary", .choice = &report.format,
         .words = lp_format_words},
        {0},
    };
    LpProfile profile;
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    if (report.format != LP_AS_TEXT && !summary)
        return lp_error("--format needs --summary: a tracefile has a format of its own");
    if (!lp_load_detailed(&profile, arguments->operand_count, arguments->operands, "--detail=line"))
        return LP_EXIT_ERROR;

    LpCoverage coverage = lp_coverage_new();
    int status = add_objects(&coverage, &profile, filter)
                     ? print_coverage(&coverage, &profile, filter, summary ? &report : NULL)
                     : LP_EXIT_ERROR;
    lp_coverage_free(&coverage);
    lp_profile_free(&profile);
    return status;
}

const LpCommand lp_command_coverage = {
    .name = "coverage",
    .purpose = "write an lcov tracefile of the lines and functions that ran, and did not",
    .help = "Usage: libprof coverage [OPTION]... [FILE]...\n"
            "Write an lcov tracefile to standard output, from profiles made with --detail=line.\n"
            "Several runs add up. The program needs -g, and must be as it was during the runs.\n",
    .run = cover,
};
