/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A view is a loaded profile with the report being printed from it. It owns both, and takes the
 * options and operands that most commands share. */
#ifndef LP_VIEW_H
#define LP_VIEW_H

#include "command/analysis/job/work.h"
#include "command/command.h"
#include "command/options.h"
#include "command/tables/report.h"

typedef enum {
    LP_NEEDS_FUNCTION = 1, /* The first operand names a function. */
    LP_NEEDS_PATHS = 2,
    LP_USES_PATHS = 4, /* The report uses call paths, but can do without them. */
    LP_NEEDS_THREADS = 8,
    LP_SHOWS_FRAMES = 16, /* lp_open_view expands inlined frames (analysis/inlining.h). */
    LP_READS_JOB = 32,    /* If no file is named, all the processes of the newest job are read. */
    LP_SPLITS_TIME = 64,  /* lp_open_view keeps the part of wall time that --time asks for */
    LP_ESTIMATES_TIME = 128, /* lp_open_view calls lp_estimate_time */
    LP_SHOWS_INNER = 256,    /* lp_open_view expands inner calls (analysis/inner_calls.h). */
} LpNeeds;

/* Start with LP_NEW_VIEW. */
typedef struct {
    LpProfile profile;
    LpReport report;
    uint32_t top;         /* rows to list; 0 lists all */
    uint64_t total;       /* in the profile's metric */
    const char *function; /* as the user named it, or NULL */
    bool *chosen;         /* by function: those that the name matches */
    bool all_frames;      /* whether --all-frames was given */
    LpTable routes;       /* the LpRoute records, once inlined frames are expanded */
    unsigned time;        /* an LpTimeShown, or LP_NONE unless --time was given */
    const char *footnote; /* says what the costs include; may be NULL */
} LpView;

#define LP_NEW_VIEW ((LpView){.top = LP_NONE, .time = LP_NONE})

/* The rows of the options that several reports share. */
// clang-format off
#define LP_TIME_OPTION(view, usual) \
    {"time", .help = "in wall mode, the part of the time to show", .choice = &(view).time, \
     .words = lp_time_words, .default_text = (usual)}
#define LP_WORK_OPTION(view) LP_TIME_OPTION(view, "work; in CSV and JSON, all")
#define LP_TOP_OPTION(top) \
    {"top", "N", "rows to list; 0 lists all", .count = (top), \
     .default_text = "20; in CSV and JSON, 0"}
#define LP_TABLE_OPTIONS(view) LP_TOP_OPTION(&(view).top), LP_FORMAT_OPTION(&(view).report.format)
#define LP_FRAMES_OPTION(all_frames) \
    {"all-frames", .help = "show the frames within system headers and standard libraries", \
     .flag = (all_frames)}
#define LP_SOURCE_DIR_OPTION(directory) \
    {"source-dir", "DIR", "look here first for sources that have moved", .text = (directory), \
     .path = LP_NAMES_DIRECTORY}
// clang-format on

#define LP_FUNCTION_HELP                                                                           \
    "FUNCTION is a name, a glob, or FILE:NAME to choose among several of one name.\n"

/* The words of --time, indexed by LpTimeShown. */
extern const char *const lp_time_words[];

/* The words of a --sort that chooses between cost and calls. */
extern const char *const lp_weight_words[];
enum { LP_BY_COST, LP_BY_CALLS };

/* Takes the options and reads the operands. On failure it says why and returns false. */
bool lp_open_view(LpView *view, LpArguments *arguments, const LpOption *options, unsigned needs);

/* Like lp_open_view, for a command that has already called lp_parse_options. */
bool lp_open_parsed_view(LpView *view, const LpArguments *arguments, unsigned needs);

/* Does what LP_SPLITS_TIME asks for, in a view that is already open. On failure it prints why and
   returns false. */
bool lp_split_time(LpView *view);

/* In a report for people on a wall profile, makes the estimate of native time the cost that is
   shown. */
void lp_estimate_time(LpView *view);

/* Only reads the files, for a view that has parsed its own command line. */
bool lp_load_view(LpView *view, int count, char *const *paths, unsigned needs);

/* Ends the report and frees the view. */
int lp_close_view(LpView *view);
void lp_free_view(LpView *view);

/* lp_listed returns how many of `count` rows --top allows. lp_mention_unlisted prints a sentence
   that says how many were left out. */
uint32_t lp_listed(const LpView *view, uint32_t count);
void lp_mention_unlisted(LpView *view, uint32_t count);

/* An LpCompare that sorts row indexes, and so puts chosen rows back in their original order. */
int lp_compare_indexes(const void *left, const void *right, void *unused);

#endif
