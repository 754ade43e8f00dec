/* Lining up one to five profiles loses nothing, and puts what belongs together in one row. */
#include "command/analysis/lineup/findings.h"
#include "command/analysis/lineup/functions.h"
#include "command/analysis/lineup/lines.h"
#include "command/analysis/lineup/paths.h"
#include "command/analysis/lineup/system_calls.h"
#include "property.h"

enum { MOST_PROFILES = 5, FUNCTIONS = 8, PATHS = 20, LINES = 12, SEEDS = 200 };

/* Each profile has some of the paths of one random tree. The tree is the truth that a lineup must
   find again, from profiles that number and spell their functions differently. */
static struct {
    uint32_t parent, function;
    uint32_t context[MOST_PROFILES]; /* LP_NONE in a profile that lacks the path */
    uint64_t self[MOST_PROFILES], calls[MOST_PROFILES];
} tree[PATHS];

static unsigned count;
static LpProfile profiles[MOST_PROFILES];
static LpLineup lineup;

static const char *const names[FUNCTIONS] = {"main", "load", "parse", "emit",
                                             "sort", "hash", "copy",  "scan"};

static bool has_child(uint32_t parent, uint32_t function, uint32_t paths)
{
    for (uint32_t i = 0; i < paths; i++)
        if (tree[i].parent == parent && tree[i].function == function)
            return true;
    return false;
}

static void make_tree(void)
{
    tree[0].parent = LP_NONE;
    for (uint32_t i = 1; i < PATHS; i++) {
        do {
            tree[i].parent = random_below(i);
            tree[i].function = random_below(FUNCTIONS);
        } while (has_child(tree[i].parent, tree[i].function, i));
    }
}

/* Profile `p` numbers the functions from its own starting point. */
static uint32_t index_in(unsigned p, uint32_t function)
{
    return (function + p) % FUNCTIONS;
}

static void add_functions(unsigned p)
{
    static const char *const suffixes[] = {"", ".constprop.0", ".isra.0"};
    LpProfile *profile = &profiles[p];
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s%s", names[(i + FUNCTIONS - p) % FUNCTIONS],
                 suffixes[random_below(LP_LENGTH(suffixes))]);
        LpFunction wanted = {.key.name = lp_intern(&profile->texts, name)};
        lp_table_add(&profile->functions, &wanted.key);
    }
}

static void add_path(unsigned p, uint32_t path)
{
    LpProfile *profile = &profiles[p];
    uint32_t function = index_in(p, tree[path].function);
    LpContext wanted = {.key = {path ? tree[tree[path].parent].context[p] : LP_NONE, function}};
    tree[path].context[p] = lp_table_add(&profile->contexts, &wanted.key);
    LpContext *context = lp_table_at(&profile->contexts, tree[path].context[p]);
    context->calls = tree[path].calls[p] = random_figure(20);
    context->self.of[LP_INSTRUCTIONS] = tree[path].self[p] = 1 + random_figure(30);
    lp_profile_add_self(profile, function, (LpPlace){.line = 1 + path}, 0, context->self);

    LpNamedSyscall calls = {.key = {tree[path].context[p], function,
                                    lp_intern(&profile->texts, path % 2 ? "write" : "read")}};
    ((LpNamedSyscall *)lp_table_get(&profile->named_syscalls, &calls.key))->count = context->calls;
}

static void set_up(void)
{
    count = 1 + property_seed % MOST_PROFILES;
    make_tree();
    LpProfile *pointers[MOST_PROFILES];
    uint32_t runs[MOST_PROFILES];
    for (unsigned p = 0; p < count; p++) {
        lp_profile_init(pointers[p] = &profiles[p]);
        runs[p] = 1 + random_below(6);
        add_functions(p);
        for (uint32_t i = 0; i < PATHS; i++) {
            tree[i].context[p] = LP_NONE;
            tree[i].self[p] = tree[i].calls[p] = 0;
            if (!i || (tree[tree[i].parent].context[p] != LP_NONE && random_below(5)))
                add_path(p, i);
        }
    }
    lineup = lp_line_up(count, pointers, runs);
}

static void tear_down(void)
{
    lp_lineup_free(&lineup);
    for (unsigned p = 0; p < count; p++)
        lp_profile_free(&profiles[p]);
}

static void weights_even_out_the_runs(void)
{
    REQUIRE(lp_lineup_weight(&lineup, 0) > 0);
    for (unsigned p = 0; p < count; p++)
        REQUIRE(lp_lineup_weight(&lineup, p) * lineup.runs[p] ==
                lp_lineup_weight(&lineup, 0) * lineup.runs[0]);
}

static void a_function_has_one_row(void)
{
    LpTable rows = lp_line_up_functions(&lineup);
    for (uint32_t function = 0; function < FUNCTIONS; function++) {
        LpFunctionRow wanted = {.key = {LP_PROGRAM, lp_intern(&lineup.texts, names[function])}};
        uint32_t index = lp_table_find(&rows, &wanted.key);
        const LpFunctionRow *row = index == LP_NONE ? NULL : lp_table_at(&rows, index);
        for (unsigned p = 0; p < count; p++) {
            uint64_t self = 0;
            for (uint32_t i = 0; i < PATHS; i++)
                self += tree[i].function == function ? tree[i].self[p] : 0;
            REQUIRE(self == (row ? row->of[p].self : 0));
        }
    }
    lp_table_clear(&rows);
}

static uint64_t inclusive_cost(unsigned p, uint32_t path)
{
    uint64_t cost = tree[path].self[p];
    for (uint32_t i = path + 1; i < PATHS; i++)
        cost += tree[i].parent == path ? inclusive_cost(p, i) : 0;
    return cost;
}

/* Returns LP_NONE for a path that no profile has. */
static uint32_t row_of_path(const LpLinedPaths *paths, uint32_t path)
{
    for (unsigned p = 0; p < count; p++)
        if (tree[path].context[p] != LP_NONE)
            return paths->row_of[p][tree[path].context[p]];
    return LP_NONE;
}

static void a_path_has_one_row(void)
{
    LpLinedPaths paths = lp_line_up_paths(&lineup, NULL);
    uint32_t present = 0;
    for (uint32_t i = 0; i < PATHS; i++) {
        if (row_of_path(&paths, i) == LP_NONE)
            continue;
        present++;
        const LpPathRow *row = lp_path_row(&paths, row_of_path(&paths, i));
        REQUIRE(row->key.parent == (i ? row_of_path(&paths, tree[i].parent) : LP_NONE));
        for (unsigned p = 0; p < count; p++) {
            uint64_t weight = lp_lineup_weight(&lineup, p);
            REQUIRE(row->of[p].is_present == (tree[i].context[p] != LP_NONE));
            REQUIRE(row->of[p].self == weight * tree[i].self[p]);
            REQUIRE(row->of[p].calls == weight * tree[i].calls[p]);
            REQUIRE(row->of[p].inclusive == weight * inclusive_cost(p, i));
        }
    }
    REQUIRE(paths.rows.count == present);
    lp_lined_paths_free(&paths);
}

static void a_system_call_has_one_row(void)
{
    LpTable rows = lp_line_up_system_calls(&lineup);
    uint64_t found[2][MOST_PROFILES] = {0};
    REQUIRE(rows.count <= 2);
    for (uint32_t i = 0; i < rows.count; i++) {
        const LpSystemCallRow *row = lp_table_at(&rows, i);
        for (unsigned p = 0; p < count; p++)
            found[lp_equal(lp_text(&lineup.texts, row->key.name), "write")][p] = row->of[p];
    }
    for (unsigned p = 0; p < count; p++) {
        for (uint32_t i = 0; i < PATHS; i++)
            found[i % 2][p] -= tree[i].calls[p];
        REQUIRE(!found[0][p] && !found[1][p]);
    }
    lp_table_clear(&rows);
}

/* truth[i] identifies the line that item i really is. Two items must share a row exactly if they
   are the same line. */
static void require_true_rows(LpTable *lines, LpSourceHistory history, const uint32_t *truth)
{
    LpTable rows = lp_line_up_lines(&lineup, lines, history);
    const LpProfileLine *all = lines->records;
    for (uint32_t i = 0; i < lines->count; i++) {
        const LpMatchedRow *row = lp_table_at(&rows, all[i].row);
        REQUIRE(row->of[all[i].key.profile] == i);
        for (uint32_t j = 0; j < i; j++)
            REQUIRE((all[i].row == all[j].row) == (truth[i] == truth[j]));
    }
    lp_table_clear(&rows);
    lp_table_clear(lines);
}

static void lines_of_one_build_match_whatever_their_costs(void)
{
    LpTable lines = LP_TABLE_OF(LpProfileLine);
    for (uint32_t function = 0; function < FUNCTIONS; function++)
        lp_add_lines_of_function(&lines, &lineup, lp_intern(&lineup.texts, names[function]));
    uint32_t truth[MOST_PROFILES * PATHS], expected = 0;
    for (unsigned p = 0; p < count; p++)
        expected += profiles[p].contexts.count;
    REQUIRE(lines.count == expected);
    for (uint32_t i = 0; i < lines.count; i++) {
        const LpProfileLine *line = lp_table_at(&lines, i);
        unsigned p = line->key.profile;
        truth[i] = line->key.place.line - 1;
        REQUIRE(line->cost == lp_lineup_weight(&lineup, p) * tree[truth[i]].self[p]);
    }
    require_true_rows(&lines, LP_SAME_SOURCE, truth);
}

/* Each build moves and reorders the lines, and changes their costs. Only the calls stay. The first
   profile has every line, and the later ones lack some. */
static void moved_lines_match_by_their_calls(void)
{
    LpTable lines = LP_TABLE_OF(LpProfileLine);
    uint32_t truth[MOST_PROFILES * LINES];
    for (unsigned p = 0; p < count; p++) {
        uint32_t shift = random_below(LINES);
        for (uint32_t i = 0; i < LINES; i++) {
            if (p && !random_below(4))
                continue;
            truth[lines.count] = i;
            lp_add_profile_line(&lines, &lineup, p, index_in(p, i % 2),
                                (LpPlace){.line = 1 + (i + shift) % LINES}, 0, 1 + i / 2,
                                random_figure(4));
        }
    }
    require_true_rows(&lines, LP_EDITED_SOURCE, truth);
}

/* Each finding has its own caller and function, and its `saving_ns` says which finding it is. */
static void a_finding_has_one_row(void)
{
    LpAdvice items[MOST_PROFILES][FUNCTIONS];
    LpAdviceList lists[MOST_PROFILES] = {0};
    uint32_t present = 0, placed = 0, listed = 0;
    for (unsigned p = 0; p < count; p++) {
        lists[p].items = items[p];
        for (uint32_t i = 0; i < FUNCTIONS; i++) {
            if (!random_below(3))
                continue;
            items[p][lists[p].count++] = (LpAdvice){.line.function = index_in(p, i),
                                                    .function = index_in(p, i),
                                                    .calls = random_figure(4),
                                                    .saving_ns = i};
            present |= 1U << i;
            listed++;
        }
    }
    LpTable rows = lp_line_up_findings(&lineup, lists);
    REQUIRE(rows.count == (uint32_t)__builtin_popcount(present));
    for (uint32_t i = 0; i < rows.count; i++) {
        const LpMatchedRow *row = lp_table_at(&rows, i);
        uint32_t members = 0;
        for (unsigned p = 0; p < count; p++) {
            placed += row->of[p] != LP_NONE;
            members |= row->of[p] == LP_NONE ? 0 : 1U << items[p][row->of[p]].saving_ns;
        }
        REQUIRE(__builtin_popcount(members) == 1);
    }
    REQUIRE(placed == listed);
    lp_table_clear(&rows);
}

static void check_a_lineup(void)
{
    set_up();
    weights_even_out_the_runs();
    a_function_has_one_row();
    a_path_has_one_row();
    a_system_call_has_one_row();
    lines_of_one_build_match_whatever_their_costs();
    moved_lines_match_by_their_calls();
    a_finding_has_one_row();
    tear_down();
}

/* The profile with the other metric may stand anywhere. */
static void unlike_metrics_are_refused(void)
{
    set_up();
    REQUIRE(lp_can_line_up(count, lineup.profiles, names));
    profiles[random_below(count)].metric = LP_METRIC_WALL;
    REQUIRE(lp_can_line_up(count, lineup.profiles, names) == (count == 1));
    tear_down();
}

int main(void)
{
    for_seeds(SEEDS, check_a_lineup);
    for_seeds(2 * MOST_PROFILES, unlike_metrics_are_refused);
    return 0;
}
