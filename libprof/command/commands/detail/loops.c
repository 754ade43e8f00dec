/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <inttypes.h>

#include "command/analysis/lookup.h"
#include "command/arithmetic.h"
#include "command/detail/disassembler.h"
#include "command/detail/load_detailed.h"
#include "command/detail/loops.h"
#include "command/tables/cells.h"
#include "common/base/sort.h"
#include "common/profile/labels.h"
#include "common/summary/summary.h"

enum { DEEPEST_INDENT = 8 };
enum { BY_COST, BY_OWN, BY_ITERATIONS, BY_LIBRARY };

typedef struct {
    const LpProfile *profile;
    LpLoops all;
    unsigned sort;
    uint32_t *rows; /* the loops shown, in order */
    uint32_t row_count;
    uint32_t *row_of; /* each loop's row, from 1; 0 for a loop that is not shown */
} Listing;

static void mark_returns(const LpProfile *profile, const LpStepIndex *code)
{
    LpText *objects = lp_objects_with_code(profile, code);
    for (const LpText *object = objects; *object; object++) {
        LpBinary binary = lp_binary_open(profile, *object);
        if (lp_file_is_usable(binary.state)) {
            LpDisassembler disassembler = lp_disassembler_open(&binary, LP_SYNTAX_ATT);
            for (uint32_t i = 0; i < profile->functions.count; i++)
                if (lp_profile_function(profile, i)->key.object == *object)
                    lp_mark_returns(&disassembler, code->of_function[i]);
            lp_disassembler_close(&disassembler);
        } else {
            lp_note("%s; %s", binary.problem,
                    binary.state == LP_FILE_MIXED
                        ? "its loops are left out"
                        : "its loops are those of the run, but a catch block may look like one");
        }
        lp_binary_close(&binary);
    }
    lp_free(objects);
}

static uint64_t weight(const Listing *listing, uint32_t index)
{
    const LpLoop *loop = &listing->all.loops[index];
    const uint64_t weights[] = {
        [BY_COST] = lp_profile_metric(listing->profile, loop->inclusive),
        [BY_OWN] = loop->instructions,
        [BY_ITERATIONS] = loop->iterations,
        [BY_LIBRARY] = lp_profile_metric(listing->profile, loop->library_function_cost),
    };
    return weights[listing->sort];
}

static int compare_weights(const void *one, const void *other, void *listing)
{
    uint32_t left = *(const uint32_t *)one, right = *(const uint32_t *)other;
    return lp_rising(weight(listing, right), weight(listing, left)) ?: lp_rising(left, right);
}

typedef struct {
    uint32_t first_child, last_child, next;
    bool is_linked;
} Links;

/* Appends a loop to its parent's list of children, and does the same for the loops around it. Loops
   are linked from the weightiest down, so each list comes out sorted. The last element of `links`
   is the root. */
static void link_loop(Links *links, const LpLoops *all, uint32_t index)
{
    while (index != all->count && !links[index].is_linked) {
        uint32_t parent =
            all->loops[index].parent == LP_NONE ? all->count : all->loops[index].parent;
        uint32_t last = links[parent].last_child;
        *(last == LP_NONE ? &links[parent].first_child : &links[last].next) = index;
        links[parent].last_child = index;
        links[index].is_linked = true;
        index = parent;
    }
}

static void list_in_tree_order(Listing *listing, const Links *links)
{
    for (uint32_t at = links[listing->all.count].first_child; at != LP_NONE;) {
        listing->rows[listing->row_count++] = at;
        listing->row_of[at] = listing->row_count;
        uint32_t next = links[at].first_child;
        for (; next == LP_NONE && at != LP_NONE; at = listing->all.loops[at].parent)
            next = links[at].next;
        at = next;
    }
}

/* Returns how many loops the filter keeps. */
static uint32_t choose_rows(Listing *listing, const char *filter, uint32_t top)
{
    const LpProfile *profile = listing->profile;
    uint32_t count = listing->all.count, kept = 0;
    uint32_t *ranked = lp_allocate(count, sizeof *ranked);
    Links *links = lp_allocate(count + 1, sizeof *links);
    for (uint32_t i = 0; i <= count; i++)
        links[i] = (Links){LP_NONE, LP_NONE, LP_NONE, false};
    for (uint32_t i = 0; i < count; i++) {
        const LpFunction *function = lp_profile_function(profile, listing->all.loops[i].function);
        if (lp_filter_keeps_function(filter, lp_profile_text(profile, function->key.name)))
            ranked[kept++] = i;
    }
    lp_sort(ranked, kept, sizeof *ranked, compare_weights, listing);
    for (uint32_t i = 0; i < kept && (!top || i < top); i++)
        link_loop(links, &listing->all, ranked[i]);
    list_in_tree_order(listing, links);
    lp_free(links);
    lp_free(ranked);
    return kept;
}

static void place_cell(LpReport *report, const LpProfile *profile, const LpLoop *loop)
{
    int indent = 2 * (int)lp_least(loop->depth - 1, DEEPEST_INDENT);
    if (loop->place.line)
        lp_cell_printf(report, "%*s%s:%" PRIu32, indent, "",
                       lp_basename(lp_profile_text(profile, loop->place.file)), loop->place.line);
    else
        lp_cell_printf(report, "%*s%s", indent, "", lp_hexadecimal(loop->address).text);
}

static void library_cells(LpReport *report, const LpProfile *profile, const LpLoop *loop)
{
    if (loop->library_function == LP_NONE) {
        for (int i = 0; i < 4; i++)
            lp_cell_empty(report);
        return;
    }
    const char *name = lp_function_name(profile, loop->library_function);
    uint64_t cost = lp_profile_metric(profile, loop->library_function_cost);
    uint64_t all = lp_profile_metric(profile, loop->inclusive);
    LpWriter label = {0};
    lp_write_name(&label, report, name, LP_LABEL_FUNCTION);
    lp_cell_printf(report, "%.*s %" PRIu64 "%%", (int)label.size, label.bytes,
                   (lp_scaled_down(200, cost, all) + 1) / 2);
    lp_free(label.bytes);
    lp_cell_text(report, name);
    lp_cell_count(report, loop->library_function_calls);
    lp_cell_cost(report, cost);
}

static void print_loops(LpReport *report, const Listing *listing)
{
    const LpProfile *profile = listing->profile;
    const LpReportColumn columns[] = {
        {"id", NULL, false},
        {"parent", NULL, false},
        {"depth", NULL, false},
        {"cost", lp_unit_of(profile->metric)->heading, false},
        {"percent", "Pct.", false},
        {"own_instructions", "Own", false},
        {"entries", "Entries", false},
        {"iterations", "Iterations", false},
        {"library_calls", NULL, false},
        {"library_calls_per_iteration", "Lib/Iter", false},
        {NULL, "Costliest", true},
        {"library_function", NULL, true},
        {"library_function_calls", NULL, false},
        {"library_function_cost", NULL, false},
        {NULL, "Loop", true},
        {"function", "Function", true},
        LP_EXACT_PLACE_COLUMNS,
        {"address", NULL, true},
        {0},
    };
    uint64_t total = lp_profile_metric(profile, lp_profile_total(profile));
    lp_report_table(report, "loops", columns);
    for (uint32_t row = 0; row < listing->row_count; row++) {
        const LpLoop *loop = &listing->all.loops[listing->rows[row]];
        lp_cell_count(report, row + 1);
        if (loop->parent == LP_NONE)
            lp_cell_empty(report);
        else
            lp_cell_count(report, listing->row_of[loop->parent]);
        lp_cell_count(report, loop->depth);
        lp_cell_cost(report, lp_profile_metric(profile, loop->inclusive));
        lp_cell_percent(report, lp_profile_metric(profile, loop->inclusive), total);
        lp_cell_count(report, loop->instructions);
        lp_cell_count(report, loop->entries);
        lp_cell_count(report, loop->iterations);
        lp_cell_count(report, loop->inclusive.of[LP_LIBRARY_CALLS]);
        lp_cell_ratio(report, loop->inclusive.of[LP_LIBRARY_CALLS], loop->iterations);
        library_cells(report, profile, loop);
        place_cell(report, profile, loop);
        lp_cell_name(report, lp_function_name(profile, loop->function), LP_LABEL_FUNCTION);
        lp_cell_text(report, lp_profile_text(profile, loop->place.file));
        lp_cell_count(report, loop->place.line);
        lp_cell_text(
            report,
            lp_profile_text(profile, lp_profile_function(profile, loop->function)->key.object));
        lp_cell_text(report, lp_hexadecimal(loop->address).text);
    }
    lp_report_gap(report);
}

static int compare_threads(const void *one, const void *other, void *context)
{
    const LpProfile *profile = context;
    const LpThread *left = lp_table_at(&profile->threads, ((const LpLoopShare *)one)->key);
    const LpThread *right = lp_table_at(&profile->threads, ((const LpLoopShare *)other)->key);
    return lp_rising(left->key.pid, right->key.pid)
               ?: lp_rising(left->key.number, right->key.number);
}

/* Whether to show how the loop divides among threads. A loop in an OpenMP region is shown even if
   one thread ran it alone, since that is the worst imbalance. */
static bool is_divided(const LpProfile *profile, const LpLoop *loop)
{
    const char *name = lp_function_name(profile, loop->function);
    return loop->shares.count > 1 || (loop->shares.count && (lp_contains(name, "._omp_fn.") ||
                                                             lp_contains(name, "omp_outlined")));
}

static void print_shares(LpReport *report, const LpProfile *profile, LpLoop *loop, uint32_t id)
{
    lp_sort(loop->shares.records, loop->shares.count, sizeof(LpLoopShare), compare_threads,
            profile);
    LP_EACH (const LpLoopShare, share, &loop->shares) {
        const LpThread *thread = lp_table_at(&profile->threads, share->key);
        lp_cell_count(report, id);
        lp_cell_number(report, thread->key.pid, lp_decimal(thread->key.pid).text);
        lp_cell_count(report, thread->key.number);
        lp_cell_number(report, thread->key.tid, lp_decimal(thread->key.tid).text);
        lp_cell_count(report, share->iterations);
        lp_cell_count(report, share->instructions);
        lp_cell_percent(report, share->instructions, loop->instructions);
        if (share == loop->shares.records) {
            place_cell(report, profile, loop);
            lp_cell_name(report, lp_function_name(profile, loop->function), LP_LABEL_FUNCTION);
        } else {
            lp_cell_empty(report);
            lp_cell_empty(report);
        }
    }
}

static void print_threads(LpReport *report, const Listing *listing)
{
    const LpProfile *profile = listing->profile;
    const LpReportColumn columns[] = {
        {"loop", NULL, false},
        {"pid", profile->processes.count > 1 ? "Process" : NULL, false},
        {"thread", "Thread", false},
        {"tid", "Id", false},
        {"iterations", "Iterations", false},
        {"own_instructions", "Own", false},
        {"percent", "Pct.", false},
        {NULL, "Loop", true},
        {NULL, "Function", true},
        {0},
    };
    bool any = report->format == LP_AS_JSON;
    for (uint32_t row = 0; row < listing->row_count; row++)
        any |= is_divided(profile, &listing->all.loops[listing->rows[row]]);
    if (!any || report->format == LP_AS_CSV) /* a CSV file holds only one table */
        return;
    lp_report_sentence(report, "How the loops divide among threads");
    lp_report_table(report, "threads", columns);
    for (uint32_t row = 0; row < listing->row_count; row++)
        if (is_divided(profile, &listing->all.loops[listing->rows[row]]))
            print_shares(report, profile, &listing->all.loops[listing->rows[row]], row + 1);
    lp_report_gap(report);
}

static int loops(LpArguments *arguments)
{
    static const char *const sort_words[] = {"cost", "own", "iterations", "library", NULL};
    LpProfile profile;
    Listing listing = {.profile = &profile};
    LpReport report = {0};
    const char *filter = NULL;
    uint32_t top = LP_NONE;
    const LpOption options[] = {
        {"sort", .help = "the order of the rows; library is the cost of Costliest",
         .choice = &listing.sort, .words = sort_words},
        {"filter", "PATTERN", "only functions that hold this text or match this glob",
         .text = &filter},
        LP_TOP_OPTION(&top),
        LP_FORMAT_OPTION(&report.format),
        {0},
    };
    if (!lp_parse_options(arguments, options) ||
        !lp_load_detailed(&profile, arguments->operand_count, arguments->operands, "--detail=line"))
        return LP_EXIT_ERROR;

    if (lp_report_is_for_people(&report))
        profile.metric = lp_metric_for_people(&profile);
    LpStepIndex code = lp_index_steps(&profile);
    mark_returns(&profile, &code);
    listing.all = lp_find_loops(&profile, &code);
    listing.rows = lp_allocate(listing.all.count, sizeof *listing.rows);
    listing.row_of = lp_allocate(listing.all.count, sizeof *listing.row_of);
    if (top == LP_NONE)
        top = lp_report_is_for_people(&report) ? LP_DEFAULT_TOP : 0;
    uint32_t kept = choose_rows(&listing, filter, top);

    report.metric = profile.metric;
    if (kept || !lp_report_is_for_people(&report))
        print_loops(&report, &listing);
    if (!kept)
        lp_report_sentence(&report, "No loop ran in %s.",
                           filter ? "the functions that --filter keeps" : "program code");
    else if (listing.row_count < kept)
        lp_report_sentence(&report, "%s of %s loops; --top=0 lists all.",
                           lp_grouped(listing.row_count).text, lp_grouped(kept).text);
    lp_report_gap(&report);
    print_threads(&report, &listing);
    lp_report_end(&report);

    lp_free(listing.rows);
    lp_free(listing.row_of);
    lp_loops_free(&listing.all);
    lp_step_index_free(&code);
    lp_profile_free(&profile);
    return LP_EXIT_OK;
}

const LpCommand lp_command_loops = {
    .name = "loops",
    .purpose = "list the loops that ran, with their iterations and library calls",
    .help = "Usage: libprof loops [OPTION]... [FILE]...\n"
            "List the loops that ran, inner ones indented, from a profile made with\n"
            "--detail=line. A loop's cost includes its calls; Own is the instructions of its\n"
            "own code. Lib/Iter is its library calls per iteration, at any depth. Costliest is\n"
            "the library function that the loop itself spends most in. Loops that several\n"
            "threads ran are also split by thread.\n",
    .run = loops,
};
