/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <string.h>
#include <unistd.h>

#include "command/command.h"
#include "command/html/job_data.h"
#include "command/input/load.h"
#include "command/input/stamps.h"
#include "command/output.h"
#include "command/tables/view.h"

/* Made by embed.sh from the files in viewer/. */
extern const unsigned char lp_page_template[];

#define DATA_MARK "@PROFILE@"

typedef struct {
    LpProfile *profile;
    LpFiles files;
    LpPageOptions options;
} Page;

static void write_page(FILE *stream, const void *context)
{
    const Page *page = context;
    const char *template = (const char *)lp_page_template, *mark = strstr(template, DATA_MARK);
    LP_ASSERT(mark);
    fwrite(template, 1, (size_t)(mark - template), stream);
    lp_write_job_data(stream, page->profile, &page->files, &page->options);
    fputs(mark + strlen(DATA_MARK), stream);
}

/* `libprof html -o libprof.out.123` is an easy slip, and would destroy the profile. */
static bool is_profile(const char *path)
{
    static const char start[] = "# callgrind format";
    const char *cause;
    char found[sizeof start] = "";
    int file = lp_open_regular(path, &cause);
    if (file < 0)
        return false;
    bool same = read(file, found, sizeof found - 1) > 0 && !strcmp(found, start);
    close(file);
    return same;
}

static int html(LpArguments *arguments)
{
    const char *output = NULL;
    bool all_frames = false;
    LpProfile profile;
    Page page = {.profile = &profile};
    const LpOption options[] = {
        {"output", "PAGE", "the file to write, or - for standard output", .text = &output,
         .letter = 'o', .path = LP_NAMES_FILE},
        LP_FRAMES_OPTION(&all_frames),
        LP_SOURCE_DIR_OPTION(&page.options.source_directory),
        {"no-source", .help = "leave all source text out, and keep each line's figures",
         .flag = &page.options.without_source},
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    page.options.frames = all_frames ? LP_ALL_FRAMES : LP_FOLD_SYSTEM_FRAMES;
    if (!output || !*output)
        return lp_error("html needs a file to write: libprof html -o PAGE.html [FILE]...");
    if (strcmp(output, "-") != 0 && is_profile(output))
        return lp_error("%s is a profile; -o names the page to write, such as profile.html",
                        output);

    bool written = false;
    if (lp_load_job(&profile, &page.files, arguments->operand_count, arguments->operands, 0)) {
        page.options.larger_job = lp_size_of_larger_job(&page.files, &profile);
        written = lp_replace_file(output, write_page, &page);
        lp_profile_free(&profile);
    }
    lp_files_free(&page.files);
    return written ? LP_EXIT_OK : LP_EXIT_ERROR;
}

const LpCommand lp_command_html = {
    .name = "html",
    .purpose = "write a page for a browser, with tables and flame graphs",
    .help =
        "Usage: libprof html -o PAGE [OPTION]... [FILE]...\n"
        "Write one HTML page that works offline: findings, the flat table, flame graphs, callers\n"
        "and paths, threads, locks, processes, system calls and start-up. A profile made with\n"
        "--detail=line also brings its source files, annotated. With no file, it reads the whole\n"
        "job of the newest run.\n",
    .shows_findings = true,
    .run = html,
};
