/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the parts of the parser share. Each function that returns a bool has set the reader's error
   when it returns false. */
#ifndef LP_PARSER_H
#define LP_PARSER_H

#include "profile/read/parse.h"

enum { LP_MOST_POSITIONS = 3, LP_NO_COLUMN = -1 };

/* What an id in the file stands for. */
typedef struct {
    uint32_t key;
    LpText text;
    bool recursive;    /* callgrind's name for a second or deeper level of a function */
    uint32_t function; /* of a function's name: the one it last named, or LP_NONE */
} LpName;

/* The header of one part. */
typedef struct {
    bool open, has_events, has_body, has_calls;
    bool ours;         /* it has a format line, and so must have an end marker */
    bool by_callgrind; /* it must have totals */
    bool foreign, call_stats;
    LpDetail detail;
    int positions, address_column, line_column;
    int events, ns_column, instructions_column, calls_column;
    LpProcess process; /* for a part that has no process record */
    bool has_totals;
    LpCost self, context_self;
} LpPart;

/* Where the next cost line belongs. */
typedef struct {
    enum { LP_NEXT_SELF, LP_NEXT_CALL, LP_NEXT_JUMP } next;
    LpText object, function_file, file;
    uint32_t function;
    uint64_t position[LP_MOST_POSITIONS];
    LpName callee_object, callee_file, callee_name; /* a text of LP_NONE if not given */
    uint32_t callee;
    uint64_t calls;
} LpGraphState;

/* The profile's index for each id, from 1, that a part has defined. */
typedef struct {
    uint32_t *indexes;
    uint32_t count, capacity;
} LpNumbering;

typedef struct {
    LpReader *reader;
    LpProfile *profile;
    char *at, *end; /* the rest of the line; *end is 0 */
    LpPart part;
    LpGraphState graph;
    LpTable objects, files, functions; /* of LpName */
    LpNumbering contexts, threads;
} LpParser;

/* parse_graph.c */
void lp_reset_graph(LpParser *parser);
bool lp_take_cost(LpParser *parser, LpCost *cost);
bool lp_parse_cost_line(LpParser *parser);
bool lp_parse_specification(LpParser *parser); /* key=value */

/* parse_records.c */
bool lp_parse_record(LpParser *parser);

/* parse_foreign.c */
bool lp_strip_context(LpParser *parser);
LpKind lp_kind_of_object(const char *path);
LpText lp_program_of(LpProfile *profile, LpText command);

#endif
