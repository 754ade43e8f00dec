/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The layout of the `#libprof` lines, which the writer and the reader both follow. A later release
   may add kinds of line, and columns at the right; nothing here may move or change its meaning. */
#ifndef LP_RECORDS_H
#define LP_RECORDS_H

#include "profile/profile.h"

#define LP_RECORD_PREFIX "#libprof "

enum { LP_FORMAT_VERSION = 1, LP_LONGEST_RUN = 256 };

typedef enum {
    LP_COLUMN_END,
    LP_COLUMN_NUMBER,
    LP_COLUMN_ADDRESS,
    LP_COLUMN_SUM,     /* a figure that merging adds up */
    LP_COLUMN_MAXIMUM, /* a figure of which merging keeps the largest */
    LP_COLUMN_BITS,
    LP_COLUMN_KIND,
    LP_COLUMN_WAIT_KIND,
    LP_COLUMN_TEXT,
    LP_COLUMN_FILE,
    LP_COLUMN_FUNCTION,
    LP_COLUMN_PARENT,
    LP_COLUMN_THREAD,
} LpColumnType;

/* A member of a record, of 4 or 8 bytes. */
typedef struct {
    uint8_t type, offset, size;
} LpColumn;

/* In the order of the file, in which a line cites only earlier ones. */
typedef enum {
    LP_RECORD_PROCESS,
    LP_RECORD_WARNING,
    LP_RECORD_THREAD,
    LP_RECORD_FUNCTION,
    LP_RECORD_ARC,
    LP_RECORD_CONTEXT,
    LP_RECORD_BUCKET,
    LP_RECORD_SYSCALLS,
    LP_RECORD_WAIT,
    LP_RECORD_STAMP,
    LP_RECORD_CODE,
    LP_RECORD_JUMP,
    LP_RECORD_CALL_SITE,
    LP_RECORD_SHARE,
    LP_RECORD_KINDS
} LpRecordKind;

typedef struct {
    const char *name;
    size_t table;  /* its offset in LpProfile */
    bool numbered; /* the line starts with an id, by which others cite it */
    bool run;      /* the line ends with a list of steps, and stands for one record a step */
    LpColumn columns[16];
} LpRecordLayout;

extern const LpRecordLayout lp_record_layouts[LP_RECORD_KINDS];

/* The words for LpDetail, LpKind and LpWaitKind. Each list ends with NULL. */
extern const char *const lp_detail_words[], *const lp_kind_words[], *const lp_wait_words[];

static inline LpTable *lp_record_table(const LpProfile *profile, LpRecordKind kind)
{
    return (LpTable *)((const char *)profile + lp_record_layouts[kind].table);
}

static inline uint64_t lp_column_get(const void *record, const LpColumn *column)
{
    const void *member = (const char *)record + column->offset;
    return column->size == sizeof(uint64_t) ? *(const uint64_t *)member : *(const uint32_t *)member;
}

static inline void lp_column_set(void *record, const LpColumn *column, uint64_t value)
{
    void *member = (char *)record + column->offset;
    if (column->size == sizeof(uint64_t))
        *(uint64_t *)member = value;
    else
        *(uint32_t *)member = (uint32_t)value;
}

#endif
