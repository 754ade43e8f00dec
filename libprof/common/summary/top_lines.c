/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/top_lines.h"

#include "common/base/sort.h"
#include "common/profile/labels.h"
#include "common/summary/grid.h"

enum { LEAST_PERCENT = 2, MOST_NAMED_LIBRARIES = 2, NAME_COLUMNS = 44 };

typedef struct {
    LpText key; /* its path */
    uint64_t cost;
} Library;

/* The parts of "Program code". */
typedef struct {
    uint64_t users, runtime, other_libraries;
    LpTable libraries;
} Parts;

/* A function's sampled instructions, and those of them that are not the user's code. */
typedef struct {
    uint64_t all, foreign;
} Sampled;

static Sampled *sum_samples(const LpProfile *profile, const LpOwners *owners)
{
    Sampled *sampled = lp_allocate(profile->functions.count, sizeof *sampled);
    LP_EACH (const LpLineSample, sample, &profile->line_samples) {
        uint32_t frame = sample->key.frame;
        LpOwner owner =
            frame == LP_NONE ? owners->functions[sample->key.function] : owners->frames[frame];
        sampled[sample->key.function].all += sample->instructions;
        if (owner == LP_OWNER_RUNTIME || owner == LP_OWNER_LIBRARY)
            sampled[sample->key.function].foreign += sample->instructions;
    }
    return sampled;
}

/* What the compiler writes for the user's types counts as the user's here. */
static Parts divide_program_code(const LpProfile *profile, const LpOwners *owners)
{
    Parts parts = {.libraries = LP_TABLE_OF(Library)};
    Sampled *sampled = sum_samples(profile, owners);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        const LpFunction *function = lp_profile_function(profile, context->key.function);
        uint64_t cost = lp_profile_metric(profile, context->self);
        LpOwner owner = owners->contexts[i];
        Sampled samples = sampled[context->key.function];
        if (function->kind != LP_PROGRAM)
            continue;
        if (owner == LP_OWNER_LIBRARY || owner == LP_OWNER_LIBC) {
            ((Library *)lp_table_get(&parts.libraries, &function->key.object))->cost += cost;
            continue;
        }
        uint64_t runtime = owner == LP_OWNER_RUNTIME ? cost : 0;
        if (samples.all && owner == owners->functions[context->key.function])
            runtime = (uint64_t)((double)cost * ((double)samples.foreign / (double)samples.all));
        runtime = runtime < cost ? runtime : cost;
        parts.runtime += runtime;
        parts.users += cost - runtime;
    }
    lp_free(sampled);
    return parts;
}

static bool is_notable(uint64_t cost, uint64_t total)
{
    return cost && cost >= total / 100 * LEAST_PERCENT;
}

static void write_percent(LpWriter *out, uint64_t cost, uint64_t total)
{
    lp_write_decimal(out,
                     cost >= total ? 100 : (uint64_t)(100 * (double)cost / (double)total + .5));
    lp_write_char(out, '%');
}

/* Returns whether the part is large enough to be written. */
static bool write_part(LpWriter *out, const char *name, uint64_t cost, uint64_t total)
{
    if (!is_notable(cost, total))
        return false;
    lp_write(out, ", ");
    lp_write(out, name);
    lp_write_char(out, ' ');
    write_percent(out, cost, total);
    return true;
}

static char *sentence_on_owners(const LpProfile *profile, const LpOwners *owners)
{
    uint64_t total = lp_profile_metric(profile, lp_profile_total(profile));
    Parts parts = divide_program_code(profile, owners);
    LpWriter out = {0};
    lp_write(&out, "Outside the C library: your own code ");
    write_percent(&out, parts.users, total);
    bool has_foreign = write_part(&out, "the language's library", parts.runtime, total);
    uint32_t *order = lp_largest_first(&parts.libraries, offsetof(Library, cost));
    for (uint32_t i = 0; i < parts.libraries.count; i++) {
        const Library *library = lp_table_at(&parts.libraries, order[i]);
        const char *path = lp_profile_text(profile, library->key);
        if (i < MOST_NAMED_LIBRARIES && lp_contains(lp_basename(path), ".so") &&
            write_part(&out, lp_basename(path), library->cost, total))
            has_foreign = true;
        else
            parts.other_libraries += library->cost;
    }
    has_foreign |= write_part(&out, "other libraries", parts.other_libraries, total);
    lp_write_bytes(&out, ".", sizeof ".");
    lp_free(order);
    lp_table_clear(&parts.libraries);
    if (has_foreign)
        return out.bytes;
    lp_free(out.bytes);
    return NULL;
}

LpTopLines lp_find_top_lines(const LpProfile *profile)
{
    if (!lp_profile_estimated_ns(profile) || !profile->contexts.count)
        return (LpTopLines){0};
    LpEntries entries = lp_find_entries(profile);
    LpTopLines top = {lp_find_costly_lines(profile, &entries),
                      sentence_on_owners(profile, &entries.owners)};
    lp_entries_free(&entries);
    return top;
}

void lp_top_lines_free(LpTopLines *top)
{
    lp_free(top->lines.items);
    lp_free(top->owners);
}

static void add_row(LpWriter *cells, const LpProfile *profile, const LpCostlyLine *line,
                    uint64_t total)
{
    write_percent(cells, line->cost, total);
    lp_write_char(cells, '\0');
    lp_write_named_line(cells, profile, line->line);
    lp_write_char(cells, '\0');
    if (line->has_caller)
        lp_write_named_line(cells, profile, line->caller);
    lp_write_char(cells, '\0');
    lp_write_line_uses(cells, profile, line);
    lp_write_char(cells, '\0');
}

void lp_write_top_lines(LpWriter *out, const LpProfile *profile, const LpTopLines *top,
                        uint32_t most_rows)
{
    static const LpGridColumn columns[] = {
        {"Share", false, 0},
        {"Line", true, 0},
        {"Called from", true, 0},
        {"Spent on", true, 0},
        {0},
    };
    const LpCostlyLines *lines = &top->lines;
    LpWriter cells = {0};
    uint32_t notable = 0;
    for (uint32_t i = 0; i < lines->count; i++)
        if (is_notable(lines->items[i].cost, lines->total) && notable++ < most_rows)
            add_row(&cells, profile, &lines->items[i], lines->total);
    if (cells.size || top->owners)
        lp_end_line(out, "");
    if (top->owners)
        lp_end_line(out, top->owners);
    if (cells.size) {
        lp_write(out, "Your costliest lines, by estimated CPU time");
        lp_end_heading(out, most_rows, notable, "lines");
        LpGrid grid = {columns, "  ", .cells = lp_shorten_labels(&cells, NULL, NAME_COLUMNS)};
        lp_grid_write(&grid, out);
    }
    lp_free(cells.bytes);
}
