/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the text reports share: their opening, their common cells, and each function's figures. */
#ifndef LP_VIEW_H
#define LP_VIEW_H

#include "cli/command.h"
#include "cli/options.h"

typedef enum {
    LP_NEEDS_FUNCTION = 1, /* the first operand names one */
    LP_NEEDS_PATHS = 2,
    LP_USES_PATHS = 4, /* but can do without */
    LP_NEEDS_THREADS = 8,
} LpNeeds;

/* Start with LP_NEW_VIEW. */
typedef struct {
    LpProfile profile;
    LpReport report;
    uint32_t top;         /* rows to list; 0 lists all */
    uint64_t total;       /* in the profile's metric */
    const char *function; /* as the user named it, or NULL */
    bool *chosen;         /* by function: those that the name matches */
} LpView;

#define LP_NEW_VIEW ((LpView){.top = LP_NONE})
#define LP_TABLE_OPTIONS(view)                                                                     \
    LP_FORMAT_OPTION(&(view).report.format),                                                       \
    {                                                                                              \
        "top", .count = &(view).top                                                                \
    }
#define LP_FUNCTION_HELP                                                                           \
    "FUNCTION is a name, a glob, or FILE:NAME to choose among several of one name.\n"
#define LP_FORMAT_HELP "  --format=FORMAT    text, csv, json or markdown [text]\n"
#define LP_TABLE_HELP                                                                              \
    "  --top=N            rows to list; 0 lists all [20; in CSV and JSON, 0]\n" LP_FORMAT_HELP

/* The words of a --sort that chooses between cost and calls. */
extern const char *const lp_weight_words[];
enum { LP_BY_COST, LP_BY_CALLS };

/* Takes the options and reads the operands. On failure it says why and returns false. */
bool lp_open_view(LpView *view, int argc, char **argv, const LpOption *options, unsigned needs);

/* The second half of that, for a view that has parsed its own command line. */
bool lp_load_view(LpView *view, int count, char *const *paths, unsigned needs);

/* Ends the report and frees the view. */
int lp_close_view(LpView *view);
void lp_free_view(LpView *view);

/* How many of `count` rows are listed, and the sentence that owns up to the rest. */
uint32_t lp_listed(const LpView *view, uint32_t count);
void lp_mention_unlisted(LpView *view, uint32_t count);

/* Orders a table's records by the uint64_t member at `offset`, largest first. Free the result. */
uint32_t *lp_largest_first(const LpTable *table, size_t offset);

const char *lp_function_name(const LpProfile *profile, uint32_t function);
const char *lp_cost_unit(LpMetric metric); /* "instructions" or "seconds" */

/* "main.c:12", or the object's base name where there is no line, or "". Free the result. */
char *lp_place_text(const LpProfile *profile, uint32_t function, LpPlace place);

/* A place in a function: one column for people, and three exact ones for programs. */
// clang-format off
#define LP_EXACT_PLACE_COLUMNS {"file", NULL, true}, {"line", NULL, false}, {"object", NULL, true}
// clang-format on
#define LP_PLACE_COLUMNS(heading) {NULL, heading, true}, LP_EXACT_PLACE_COLUMNS
void lp_cells_exact_place(LpView *view, uint32_t function, LpPlace place);
void lp_cells_place(LpView *view, uint32_t function, LpPlace place);

/* A row of a tree: indented for people, and with its depth for programs. lp_cells_indented fills
   the columns up to the name. */
#define LP_FRAME_COLUMNS(heading)                                                                  \
    {NULL, heading, true}, {"depth", NULL, false}, {"name", NULL, true}, LP_EXACT_PLACE_COLUMNS
void lp_cells_frame(LpView *view, uint32_t depth, uint32_t function, LpPlace place);
void lp_cells_indented(LpView *view, uint32_t depth, const char *name, const char *place);

/* Leaves the rest of the row empty. */
void lp_finish_row(LpReport *report);
void lp_cell_known(LpView *view, LpText text); /* empty for LP_UNKNOWN */
void lp_cell_duration(LpReport *report, uint64_t ns);

typedef struct {
    uint64_t self, inclusive, calls;
} LpFigures;

/* Returns each function's figures, from the arcs. The caller frees them. */
LpFigures *lp_function_figures(const LpProfile *profile);

/* Calls `show` for each chosen function, the costliest first. */
typedef void LpShowFunction(LpView *view, uint32_t function, const LpFigures *figures,
                            const void *context);
void lp_each_chosen(LpView *view, LpShowFunction *show, const void *context);

/* The sentence that opens a report on one function. */
void lp_introduce_function(LpView *view, uint32_t function, const LpFigures *figures);

static inline LpPlace lp_function_start(const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    return (LpPlace){function->key.file, function->line};
}

static inline const char *lp_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
