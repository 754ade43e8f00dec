/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <getopt.h>
#include <string.h>
#include <unistd.h>

#include "command/command.h"
#include "command/html/job_data.h"
#include "command/input/load.h"
#include "command/input/stamps.h"
#include "command/output.h"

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

static int html(int argc, char **argv)
{
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'},
        {"no-source", no_argument, NULL, 'n'},
        {"source-dir", required_argument, NULL, 'd'},
        {"all-frames", no_argument, NULL, 'a'},
        {0},
    };
    const char *output = NULL;
    LpProfile profile;
    Page page = {&profile, .options.frames = LP_FOLD_SYSTEM_FRAMES};
    for (int option; (option = getopt_long(argc, argv, "o:", options, NULL)) != -1;) {
        if (option == 'o')
            output = optarg;
        else if (option == 'n')
            page.options.without_source = true;
        else if (option == 'a')
            page.options.frames = LP_ALL_FRAMES;
        else if (option == 'd')
            page.options.source_directory = optarg;
        else
            return LP_EXIT_ERROR;
    }
    if (!output || !*output)
        return lp_error("html needs a file to write: libprof html -o PAGE.html [FILE]...");
    if (strcmp(output, "-") != 0 && is_profile(output))
        return lp_error("%s is a profile; -o names the page to write, such as profile.html",
                        output);

    bool written = false;
    if (lp_load_job(&profile, &page.files, argc - optind, argv + optind, 0)) {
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
        "job of the newest run.\n"
        "\n"
        "  -o, --output=PAGE     the file to write, or - for standard output\n"
        "      --all-frames      show the frames inside system headers and standard libraries too\n"
        "      --source-dir=DIR  look for the source files in DIR first\n"
        "      --no-source       leave all source text out, and keep each line's figures\n",
    .run = html,
};
