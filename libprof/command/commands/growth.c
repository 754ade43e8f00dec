/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "command/detail/growth/growth_page.h"
#include "command/detail/growth/growth_report.h"
#include "command/detail/growth/growth_sarif.h"
#include "command/detail/growth/inputs.h"
#include "command/detail/growth/notation.h"
#include "command/detail/growth/runs.h"
#include "command/options.h"

#define EXAMPLE_SIZES "--sizes=100,200,400,800"
#define LARGEST_SIZE 1000000000000000

enum { USUAL_PROJECTION = 100, USUAL_TOP = 5, AS_SARIF = LP_AS_MARKDOWN + 1 };

static const char *const format_words[] = {"text", "csv", "json", "markdown", "sarif", NULL};

typedef struct {
    LpSizes sizes;
    uint64_t at;
    const char *page;
    LpGrowthOptions shown;
    bool runs_command;
} Request;

static bool parse_sizes(LpSizes *sizes, const char *text)
{
    for (const char *at = text;; at++) {
        char *end = NULL;
        uint64_t size = isdigit((unsigned char)*at) ? strtoull(at, &end, 10) : 0;
        if (!size || size > LARGEST_SIZE || (*end && *end != ','))
            return !lp_error("--sizes needs positive whole numbers, as in " EXAMPLE_SIZES
                             ", and not '%s'",
                             text);
        if (sizes->count == LP_MOST_SIZES)
            return !lp_error("--sizes takes at most %d sizes", LP_MOST_SIZES);
        if (sizes->count && (double)size <= lp_largest_size(sizes))
            return !lp_error("each of --sizes must be larger than the one before it");
        sizes->at[sizes->count++] = (double)size;
        at = end;
        if (!*at)
            break;
    }
    if (sizes->count < LP_FEWEST_SIZES)
        return !lp_error("growth needs at least %d sizes to tell a step from growth, and --sizes "
                         "has %u",
                         LP_FEWEST_SIZES, sizes->count);
    return true;
}

static bool parse_order(double *order, const char *text)
{
    char *end;
    *order = strtod(text, &end);
    if (*end || !isfinite(*order) || *order < 1)
        return !lp_error("--max-order needs a number from 1 up, such as 1.5, and not '%s'", text);
    return true;
}

/* The operands are a command if they hold the mark, and otherwise they are profiles. After "--"
 * they are taken for a command that lacks the mark. */
static bool classify_operands(Request *request, const LpArguments *arguments)
{
    for (int i = 0; i < arguments->operand_count; i++)
        request->runs_command |= lp_contains(arguments->operands[i], LP_SIZE_MARK);
    bool follows_divider = false;
    for (int i = 0; i + 1 < arguments->word_count; i++)
        follows_divider |= lp_equal(arguments->words[i], "--");
    if (request->runs_command ||
        (!follows_divider && arguments->operand_count == (int)request->sizes.count))
        return true;
    return !lp_error("growth needs a command with " LP_SIZE_MARK " in place of the size, or a "
                     "profile for each of the %u sizes",
                     request->sizes.count);
}

static bool parse_request(Request *request, LpArguments *arguments)
{
    const char *sizes = NULL, *max_order = NULL;
    LpGrowthOptions *shown = &request->shown;
    shown->top = LP_NONE;
    const LpOption options[] = {
        {"sizes", "N,N,N,N", "the sizes of the inputs; best if each is twice the last",
         .text = &sizes},
        {"at", "N", "the size to project to", .large_count = &request->at, .least = 1,
         .most = LARGEST_SIZE, .default_text = "100 times the largest"},
        {"max-order", "ORDER",
         "fail if a cause that matters at that size grows faster than n^ORDER", .text = &max_order,
         .needs = "a number"},
        {"html", "PAGE", "also write a page that plots each cause", .text = &request->page,
         .needs = "a file", .path = LP_NAMES_FILE},
        {"top", "N", "causes to list of each group; 0 lists all", .count = &shown->top,
         .default_text = "5; in CSV and JSON, 0"},
        {"format", .help = "the form of the report", .choice = &shown->format,
         .words = format_words},
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return false;
    if (!sizes)
        return !lp_error(
            "growth needs the sizes of its inputs, as in: libprof growth " EXAMPLE_SIZES
            " -- ./program input-{}");
    if (!parse_sizes(&request->sizes, sizes) ||
        (max_order && !parse_order(&shown->max_order, max_order)))
        return false;
    double largest = lp_largest_size(&request->sizes);
    if (!request->at)
        request->at = (uint64_t)largest * USUAL_PROJECTION;
    if ((double)request->at < largest)
        return !lp_error("--at must be at least the largest size, which is %s",
                         lp_size_text(largest).text);
    if (shown->top == LP_NONE)
        shown->top = shown->format == LP_AS_TEXT || shown->format == LP_AS_MARKDOWN ? USUAL_TOP : 0;
    return classify_operands(request, arguments);
}

static void print(const LpGrowth *found, const LpGrowthOptions *shown)
{
    if (shown->format == AS_SARIF)
        lp_print_growth_sarif(found, shown->max_order);
    else
        lp_print_growth(found, shown);
}

static int growth(LpArguments *arguments)
{
    Request request = {0};
    if (!parse_request(&request, arguments))
        return LP_EXIT_ERROR;
    LpGrowthInputs inputs = {&request.sizes, arguments->operands, request.runs_command};
    LpMeasures measures;
    if (!lp_measure_inputs(&measures, &inputs))
        return LP_EXIT_ERROR;

    LpGrowth found = lp_find_causes(&measures, (double)request.at);
    int status =
        lp_count_too_steep(&found, request.shown.max_order) ? LP_EXIT_REGRESSION : LP_EXIT_OK;
    if (!request.page || !lp_equal(request.page, "-"))
        print(&found, &request.shown);
    if (request.page && !lp_replace_file(request.page, lp_write_growth_page, &found))
        status = LP_EXIT_ERROR;
    lp_growth_free(&found);
    lp_measures_free(&measures);
    return status;
}

const LpCommand lp_command_growth = {
    .name = "growth",
    .purpose = "find from small inputs the lines that will be slow on large ones",
    .help =
        "Usage: libprof growth --sizes=N,N,N,N [OPTION]... -- PROGRAM [ARGUMENT]...\n"
        "  or:  libprof growth --sizes=N,N,N,N [OPTION]... FILE FILE FILE FILE\n"
        "Say how each cost grows with the size of the input, and which lines will cost most on\n"
        "a large one. The first form runs PROGRAM and its children once for each size, with the\n"
        "size in place of each {}. The second reads a profile for each size; make those with\n"
        "--detail=line. The exit status is 1 if a cause grows faster than --max-order allows.\n",
    .run = growth,
};
