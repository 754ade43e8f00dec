/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile's figures for each line of source, and the lines' text.

       LpSources sources = lp_gather_sources(profile, NULL);
       for each file that is wanted:
           LpSourceText text = lp_read_source(profile, file->path, NULL);
           ...show text.problem, and text.lines[number - 1] beside file->lines...
           lp_source_text_free(&text);
       lp_sources_free(&sources);

   The figures need a profile with line or instruction detail. */
#ifndef LP_SOURCE_LINES_H
#define LP_SOURCE_LINES_H

#include "cli/input/stamps.h"

/* The calls from one line to one function. */
typedef struct {
    struct {
        LpPlace place;
        uint32_t callee; /* of any kind */
    } key;
    uint64_t calls;
    LpCost inclusive;
} LpLineCall;

/* A line where program code ran. */
typedef struct {
    LpPlace key;
    uint64_t executions;   /* of its busiest instruction in each function, summed over those */
    uint64_t instructions; /* its own; over a function's lines they add up to its self cost */
    uint64_t library_calls;
    LpCost library_cost;     /* of those calls, with their callbacks */
    LpCost call_cost;        /* of all its calls, to the program's functions too */
    const LpLineCall *calls; /* costliest first */
    uint32_t call_count;
} LpSourceLine;

typedef struct {
    LpText path;               /* LP_UNKNOWN gathers the code without debug information */
    const LpSourceLine *lines; /* by rising number; 0 stands for an unknown line */
    uint32_t line_count;
    uint64_t instructions; /* the sum of its lines' */
} LpSourceFile;

typedef struct {
    LpSourceFile *files; /* most instructions first */
    uint32_t count;
    LpTable lines, calls; /* storage, not searchable */
} LpSources;

/* `functions` has a flag for each function that is to count; NULL counts all program code. */
LpSources lp_gather_sources(const LpProfile *profile, const bool *functions);
void lp_sources_free(LpSources *sources);

enum { LP_LARGEST_SOURCE = 64 << 20 };

typedef struct {
    LpFileState state;
    char *problem;      /* a sentence for the user, without a full stop; NULL if all is well */
    const char **lines; /* escaped, with tabs expanded and no line ending */
    uint32_t count;     /* 0 unless lp_file_is_usable(state) */
    char *storage;
} LpSourceText;

/* If `directory` is not NULL, the file is first sought there, under each tail of its path. */
LpSourceText lp_read_source(const LpProfile *profile, LpText path, const char *directory);
void lp_source_text_free(LpSourceText *text);

/* NULL if the text has no such line. */
static inline const char *lp_source_line_text(const LpSourceText *text, uint32_t number)
{
    return number && number <= text->count ? text->lines[number - 1] : NULL;
}

#endif
