#include "cli/call_tree.h"
#include "cli/output.h"
#include "cli/view.h"

/* The format has no way to quote its separator. */
static void write_frame(LpWriter *stack, const char *name)
{
    for (; *name; name++)
        lp_write_char(stack, *name == ';' ? ':' : *name);
}

static void write_stacks(const LpProfile *profile, LpTable *tree, bool by_calls)
{
    LpWriter stack = {0}, out = {.sink = lp_stream_sink, .context = stdout};
    size_t *ends = lp_allocate(tree->count, sizeof *ends); /* of the stack's text, by depth */
    uint32_t at = lp_link_tree(tree, offsetof(LpBranch, inclusive));
    for (; at != LP_NONE && !out.failed; at = lp_next_branch(tree, at, true)) {
        const LpBranch *branch = lp_branch(tree, at);
        stack.size = branch->depth ? ends[branch->depth - 1] : 0;
        lp_write(&stack, branch->depth ? ";" : "");
        write_frame(&stack, lp_function_name(profile, branch->key.function));
        ends[branch->depth] = stack.size;

        uint64_t weight = by_calls ? branch->library_calls : branch->self;
        if (weight) {
            lp_write_bytes(&out, stack.bytes, stack.size);
            lp_write_char(&out, ' ');
            lp_write_decimal(&out, weight);
            lp_write_newline(&out);
        }
    }
    lp_writer_close(&out);
    lp_free(ends);
    lp_free(stack.bytes);
}

static int folded(int argc, char **argv)
{
    LpView view = LP_NEW_VIEW;
    unsigned weight = LP_BY_COST;
    const LpOption options[] = {
        {"weight", .choice = &weight, .words = lp_weight_words},
        {"root", .text = &view.function},
        {0},
    };
    if (!lp_open_view(&view, argc, argv, options, LP_NEEDS_PATHS))
        return LP_EXIT_ERROR;
    LpTable tree = lp_top_down_tree(&view.profile, view.chosen);
    write_stacks(&view.profile, &tree, weight == LP_BY_CALLS);
    lp_table_clear(&tree);
    return lp_close_view(&view);
}

const LpCommand lp_command_folded = {
    .name = "folded",
    .purpose = "stacks for flame graph tools and speedscope",
    .help = "Usage: libprof folded [OPTION]... [FILE]...\n"
            "Print a line for each call path, such as `main;load;malloc 4200`. The number is the\n"
            "path's self cost, in instructions or nanoseconds; the numbers add up to the total.\n"
            "\n"
            "  --weight=WHAT      cost, or calls to count library calls instead [cost]\n"
            "  --root=FUNCTION    only the paths from this function down\n",
    .run = folded,
};
