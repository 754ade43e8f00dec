/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one description of each kind of record, which the writer and the reader both follow. A later
   release may add kinds, and may add columns at the right. Nothing here may move or change its
   meaning.

   To add a kind, give it a type and a row of LP_EACH_RECORD_KIND in profile.h, and a layout in
   records.c. The layouts are constants; the records belong to their profile. */
#ifndef LP_RECORDS_H
#define LP_RECORDS_H

#include "common/profile/profile.h"

#define LP_RECORD_PREFIX "#libprof "
#define LP_EXEC_UNPROFILED "exec-unprofiled"
#define LP_UNFINISHED_ENDING "unfinished" /* A process record has this ending in a checkpoint. */
#define LP_CALL_ADDRESS "at"              /* gives the next call in the graph its address */

/* In the graph, these two enclose the inner functions of a library function. */
#define LP_BEGIN_INSIDE "inside"
#define LP_END_INSIDE "outside"

enum { LP_FORMAT_VERSION = 1, LP_LONGEST_RUN = 256, LP_MOST_MEMBERS = 20 };

typedef enum {
    LP_COLUMN_END,
    LP_COLUMN_NUMBER,
    LP_COLUMN_ADDRESS,
    LP_COLUMN_SUM,     /* a figure that merging adds up */
    LP_COLUMN_MAXIMUM, /* a figure of which merging keeps the largest */
    LP_COLUMN_COST,    /* an LpCost, which takes a column for each of lp_fixed_events */
    LP_COLUMN_BITS,
    LP_COLUMN_KIND,
    LP_COLUMN_WAIT_KIND,
    LP_COLUMN_TEXT,
    LP_COLUMN_FILE, /* the first member of an LpPlace, so lp_member gives the whole place */
    LP_COLUMN_FUNCTION,
    LP_COLUMN_PARENT, /* an earlier record of the same kind, or LP_NONE */
    LP_COLUMN_THREAD,
    LP_COLUMN_FRAME,
    LP_COLUMN_FRAME_OR_NONE,
    LP_COLUMN_CONTEXT, /* LP_NONE in a profile that was read without its paths */
} LpColumnType;

/* Describes one member of a record. Every member except a cost has 4 or 8 bytes. */
typedef struct {
    uint16_t type, offset, size;
} LpColumn;

#define LP_NAME_KIND(kind, Type, table) LP_RECORD_##kind,
typedef enum { LP_EACH_RECORD_KIND(LP_NAME_KIND) LP_RECORD_KINDS } LpRecordKind;

/* Room for a record of any kind. */
#define LP_DECLARE_RECORD(kind, Type, table) Type table;
typedef union {
    LP_EACH_RECORD_KIND(LP_DECLARE_RECORD)
} LpAnyRecord;

/* A line is: name [id] required-columns [steps] optional-columns [Event=figure]... */
typedef struct {
    const char *name; /* NULL if the call graph holds all of these records */

    /* How many of `columns` were written by the first release that had this kind. It never changes.
       So columns that were added later are optional, and read as 0 where they are missing. */
    unsigned required;
    LpOmitted omitted_by; /* 0 if the records are always kept */
    bool numbered;        /* the line starts with an id, by which others cite it */

    /* If this is set, one line stands for a run of records that differ only in their first column,
       an address. The line lists each record's step, which is the distance in bytes to the next
       address. */
    bool run;
    LpColumn step;                             /* optional: the member that holds the step */
    uint32_t (*thread_of)(const void *record); /* optional: runs are made thread by thread */

    bool (*is_in_graph)(const void *record); /* optional: true if the call graph holds the record */

    /* The members on the line, then LP_COLUMN_END, then the members that are not columns. */
    LpColumn columns[LP_MOST_MEMBERS];
} LpRecordLayout;

extern const LpRecordLayout lp_record_layouts[LP_RECORD_KINDS];

/* Visits each member of one type in a kind of record, whether it is on the line or not. */
// NOLINTBEGIN(bugprone-macro-parentheses): `member` is being declared
#define LP_EACH_MEMBER(member, kind, of_type)                                                      \
    for (const LpColumn *member = lp_record_layouts[kind].columns;                                 \
         member < lp_record_layouts[kind].columns + LP_MOST_MEMBERS; member++)                     \
        if (member->type == (of_type))
// NOLINTEND(bugprone-macro-parentheses)

/* The events that have columns in a cost. Any other is written as Event=figure. */
extern const LpEvent lp_fixed_events[3];

/* The words for LpDetail, LpKind and LpWaitKind. Each list ends with NULL. */
extern const char *const lp_detail_words[], *const lp_kind_words[], *const lp_wait_words[];

extern const char *const lp_loader_work_words[LP_LOADER_WORKS];
extern const char *const lp_library_use_words[LP_USE_YES + 1];

LpTable *lp_record_table(const LpProfile *profile, LpRecordKind kind);

static inline void *lp_member(const void *record, const LpColumn *column)
{
    return (char *)record + column->offset;
}

static inline uint64_t lp_column_get(const void *record, const LpColumn *column)
{
    const void *member = lp_member(record, column);
    return column->size == sizeof(uint64_t) ? *(const uint64_t *)member : *(const uint32_t *)member;
}

static inline void lp_column_set(void *record, const LpColumn *column, uint64_t value)
{
    void *member = lp_member(record, column);
    if (column->size == sizeof(uint64_t))
        *(uint64_t *)member = value;
    else
        *(uint32_t *)member = (uint32_t)value;
}

/* Merges one member of a record into `sum`, a record with the same key. */
void lp_merge_member(void *sum, const void *record, const LpColumn *column);

#endif
