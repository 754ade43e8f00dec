/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reader's state within one stream. lp_parse owns the parser, and frees its tables. A function
   that takes the parser and returns false has set the reader's error, unless its comment says
   otherwise. */
#ifndef LP_READ_STATE_H
#define LP_READ_STATE_H

#include "command/read/reader.h"
#include "common/base/list.h"

enum { LP_MOST_POSITIONS = 3, LP_NO_COLUMN = -1 };

/* What an id in the file stands for. */
typedef struct {
    uint32_t key;
    LpText text;
    bool recursive; /* This is callgrind's name for a second or deeper level of a recursion. */
    /* For a function's name, this is the function that it last referred to, or LP_NONE. */
    uint32_t function;
} LpNumberedName;

/* One part of a stream: a header, the call graph after it, and its totals. */
typedef struct {
    bool open, has_events, has_body, has_calls;
    bool ours; /* libprof wrote the part, so it has a format line and must have an end marker. */
    bool by_callgrind; /* Callgrind wrote the part, so it must have totals. */
    bool foreign, call_stats;
    LpDetail detail;
    LpText prices;
    int positions, address_column, line_column;
    int events, column_of[LP_EVENTS];
    LpProcess process; /* made from the header, for a part that has no process record */
    bool has_totals;
    bool has_syscall_totals;       /* It has `syscalls` records. */
    LpCost costs[LP_RECORD_KINDS]; /* the sum over each kind of record */
} LpFilePart;

/* Where the next cost line belongs. */
typedef struct {
    enum { LP_NEXT_SELF, LP_NEXT_CALL, LP_NEXT_JUMP } next;
    LpText object, function_file, file;
    uint32_t function;
    uint64_t position[LP_MOST_POSITIONS];
    /* Each has the text LP_NONE if the file did not give it. */
    LpNumberedName callee_object, callee_file, callee_name;
    uint32_t callee;
    uint64_t calls, call_address;
    /* The lines are those of `function`'s inner functions. Their self cost is added to that
       function's, and their calls are passed over. */
    bool is_inside;
} LpGraphState;

typedef struct {
    LpReader *reader;
    LpProfile *profile;
    char *at, *end; /* the rest of the line; *end is 0 */
    LpFilePart part;
    LpGraphState graph;
    LpTable objects, files, functions; /* of LpNumberedName */
    /* For each kind of record, item N - 1 is the profile's index for this part's id N. */
    LpList numberings[LP_RECORD_KINDS];
} LpParser;

#endif
