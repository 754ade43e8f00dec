/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "command/analysis/endings.h"
#include "command/analysis/lineup/lineup.h"
#include "command/detail/growth/growth_page.h"
#include "command/detail/growth/growth_report.h"
#include "command/detail/growth/growth_sarif.h"
#include "command/detail/growth/notation.h"
#include "command/detail/growth/runs.h"
#include "command/input/load.h"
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

/* A run that ended early would seem to grow more slowly than it does. */
static bool is_whole_run(const LpProfile *profile, const char *name)
{
    static const LpProfile no_run;
    const char *failure = lp_new_failure(&no_run, profile);
    LP_EACH (const LpProcess, process, &profile->processes)
        if (!process->parent_pid &&
            lp_equal(lp_profile_text(profile, process->ending), "unfinished"))
            failure = "unfinished";
    if (failure)
        lp_error("%s is the profile of a run that failed (%s)", name, failure);
    else if (!profile->contexts.count)
        lp_error("growth needs call paths, and %s has none", name);
    return !failure && profile->contexts.count;
}

static bool load_size(LpProfile *profile, const Request *request, char **operands, unsigned index)
{
    if (request->runs_command)
        return lp_profile_size(profile, operands, &request->sizes, index);
    if (!lp_load(profile, 1, &operands[index]))
        return false;
    if (is_whole_run(profile, operands[index]))
        return true;
    lp_profile_free(profile);
    return false;
}

static bool has_object(const LpProfile *profile, const char *path, const char *stamp)
{
    LP_EACH (const LpObjectFile, object, &profile->objects)
        if (lp_equal(lp_profile_text(profile, object->key.path), path) &&
            (!stamp || lp_equal(lp_profile_text(profile, object->key.stamp), stamp)))
            return true;
    return false;
}

/* Loops and calls are matched by their addresses, so all the runs must be of one build. */
static bool is_same_build(const LpProfile *first, const LpProfile *other, unsigned size)
{
    bool shares_object = !first->objects.count || !other->objects.count;
    LP_EACH (const LpObjectFile, object, &first->objects) {
        const char *path = lp_profile_text(first, object->key.path);
        if (!has_object(other, path, NULL))
            continue;
        if (!has_object(other, path, lp_profile_text(first, object->key.stamp)))
            return !lp_error("%s differs between run 1 and run %u; growth needs one build for all "
                             "sizes",
                             path, size + 1);
        shares_object |= !lp_is_packaged_library(path);
    }
    if (!shares_object)
        lp_error("run 1 and run %u are of different programs; growth needs one build for all sizes",
                 size + 1);
    return shares_object;
}

static bool are_comparable(LpProfile *profiles, const Request *request, char **operands)
{
    LpProfile *pointers[LP_MOST_SIZES];
    for (unsigned i = 0; i < request->sizes.count; i++) {
        pointers[i] = &profiles[i];
        if (!is_same_build(&profiles[0], &profiles[i], i))
            return false;
    }
    return request->runs_command ||
           lp_can_line_up(request->sizes.count, pointers, (const char *const *)operands);
}

static bool measure(LpMeasures *measures, const Request *request, char **operands)
{
    LpProfile profiles[LP_MOST_SIZES];
    unsigned loaded = 0;
    while (loaded < request->sizes.count && load_size(&profiles[loaded], request, operands, loaded))
        loaded++;
    bool is_usable = loaded == request->sizes.count && are_comparable(profiles, request, operands);
    if (is_usable)
        lp_measure_sizes(measures, &request->sizes, profiles);
    while (loaded--)
        lp_profile_free(&profiles[loaded]);
    return is_usable;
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
    LpMeasures measures;
    if (!parse_request(&request, arguments) || !measure(&measures, &request, arguments->operands))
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
        "--detail=line. The exit status is 1 if --max-order is passed.\n",
    .run = growth,
};
