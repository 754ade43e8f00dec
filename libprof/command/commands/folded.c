/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/call_tree.h"
#include "command/output.h"
#include "command/tables/view.h"
#include "common/profile/labels.h"

/* The format separates frames with semicolons, and has no way to quote one within a name. */
static void write_frame(LpWriter *stack, const char *name)
{
    for (; *name; name++)
        lp_write_char(stack, *name == ';' ? ':' : *name);
}

/* Each line repeats its whole path, so without a limit the output would grow with the square of the
   depth. A branch at the limit is given the cost of everything under it. Returns whether any branch
   was deeper than the limit. */
static bool sum_up_at_depth(LpTable *tree, uint32_t depth)
{
    bool found = false;
    for (uint32_t i = tree->count; i--;) {
        const LpBranch *branch = lp_branch(tree, i);
        if (branch->depth > depth) {
            found = true;
            LpBranch *parent = lp_branch(tree, branch->key.parent);
            parent->self += branch->self;
            parent->library_calls += branch->library_calls;
        }
    }
    return found;
}

static void write_stacks(const LpProfile *profile, LpTable *tree, bool by_calls,
                         uint32_t last_depth)
{
    LpShortLabels labels = lp_short_labels(profile);
    LpWriter stack = {0}, out = {.sink = lp_stream_sink, .context = stdout};
    /* the length of the stack's text at each depth */
    size_t *ends = lp_allocate(tree->count, sizeof *ends);
    uint32_t at = lp_link_tree(tree, offsetof(LpBranch, inclusive));
    while (at != LP_NONE && !out.failed) {
        const LpBranch *branch = lp_branch(tree, at);
        stack.size = branch->depth ? ends[branch->depth - 1] : 0;
        lp_write(&stack, branch->depth ? ";" : "");
        write_frame(&stack, labels.of[branch->key.function]);
        ends[branch->depth] = stack.size;

        uint64_t weight = by_calls ? branch->library_calls : branch->self;
        if (weight) {
            lp_write_bytes(&out, stack.bytes, stack.size);
            lp_write_char(&out, ' ');
            lp_write_decimal(&out, weight);
            lp_write_newline(&out);
        }
        at = lp_next_branch(tree, at, branch->depth < last_depth);
    }
    lp_writer_close(&out);
    lp_short_labels_free(&labels);
    lp_free(ends);
    lp_free(stack.bytes);
}

static int folded(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    view.time = LP_TIME_ALL;
    unsigned weight = LP_BY_COST;
    uint32_t depth = 500;
    const LpOption options[] = {
        {"weight", .help = "what a path's number is: its cost, or its library calls",
         .choice = &weight, .words = lp_weight_words},
        {"root", "FUNCTION", "only the paths from this function down", .text = &view.function},
        {"depth", "N", "add deeper calls to a path's Nth frame; 0 is no limit", .count = &depth},
        LP_FRAMES_OPTION(&view.all_frames),
        LP_TIME_OPTION(view, "all"),
        {0},
    };
    if (!lp_open_view(&view, arguments, options,
                      LP_NEEDS_PATHS | LP_SHOWS_FRAMES | LP_SHOWS_INNER | LP_SPLITS_TIME))
        return LP_EXIT_ERROR;
    LpTable tree = lp_top_down_tree(&view.profile, view.chosen);
    uint32_t last_depth = depth ? depth - 1 : UINT32_MAX;
    if (sum_up_at_depth(&tree, last_depth))
        lp_note("paths end at frame %u, which holds all that it calls; raise --depth", depth);
    write_stacks(&view.profile, &tree, weight == LP_BY_CALLS, last_depth);
    lp_table_clear(&tree);
    return lp_close_view(&view);
}

const LpCommand lp_command_folded = {
    .name = "folded",
    .purpose = "stacks for flame graph tools and speedscope",
    .help = "Usage: libprof folded [OPTION]... [FILE]...\n"
            "Print a line for each call path, such as `main;load;malloc 4200`. The number is the\n"
            "path's self cost, in instructions or nanoseconds; the numbers add up to the total.\n",
    .run = folded,
};
