/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes one JSON object of the page's data, in a form that is safe inside a <script>. A table is
   written as one array for each column, and a text as its number in a shared list. That keeps the
   page of a large profile small. viewer/types.d.ts describes the result. */
#ifndef LP_DATA_WRITER_H
#define LP_DATA_WRITER_H

#include <stdio.h>

#include "common/base/format.h"
#include "common/profile/records.h"

typedef enum {
    LP_FIELD_NUMBER,
    LP_FIELD_TEXT,   /* an LpText of the writer's profile */
    LP_FIELD_STRING, /* a pointer to an escaped text, or NULL */
    LP_FIELD_WORD,   /* an index into `words` */
    LP_FIELD_WORK,   /* an LpCost, as lp_work_of gives it */
    LP_FIELD_COST, /* an LpCost: its work, and a column for each other event that the page shows */
} LpFieldType;

/* A member of a record, with its name in the page. A list of fields ends with {0}. */
typedef struct {
    const char *name;
    LpFieldType type;
    size_t offset, size;
    const char *const *words;
} LpField;

// clang-format off
#define LP_FIELD(Type, name, type, member, words) \
    {name, type, offsetof(Type, member), sizeof(((Type *)0)->member), words}
#define LP_NUMBER(Type, name, member) LP_FIELD(Type, name, LP_FIELD_NUMBER, member, NULL)
#define LP_TEXT(Type, name, member) LP_FIELD(Type, name, LP_FIELD_TEXT, member, NULL)
#define LP_STRING(Type, name, member) LP_FIELD(Type, name, LP_FIELD_STRING, member, NULL)
#define LP_ONE_OF(Type, name, member, words) LP_FIELD(Type, name, LP_FIELD_WORD, member, words)
#define LP_COST(Type, member) LP_FIELD(Type, "", LP_FIELD_COST, member, NULL)
// NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name takes none
#define LP_PLACE(Type, member) LP_TEXT(Type, "file", member.file), LP_NUMBER(Type, "line", member.line)

/* A plain array, as lp_write_data_table takes it. */
#define LP_ROWS(array, count) (&(LpTable){(void *)(array), count, .record_size = sizeof *(array)})
// clang-format on

typedef struct {
    FILE *stream;
    LpProfile *profile;
    LpTexts texts; /* the texts that the columns have used so far */
    bool has_member;
} LpDataWriter;

LpDataWriter lp_begin_data(FILE *stream, LpProfile *profile);
void lp_end_data(LpDataWriter *out);

/* Both functions return a copy that lasts until lp_end_data. lp_keep_written also frees the bytes
   of `written`. */
const char *lp_keep_string(LpDataWriter *out, const char *string);
const char *lp_keep_written(LpDataWriter *out, LpWriter *written);

/* Starts a member, whose value the caller prints. */
void lp_write_data_key(LpDataWriter *out, const char *name);

void lp_write_data_number(LpDataWriter *out, const char *name, uint64_t value);
void lp_write_data_flag(LpDataWriter *out, const char *name, bool value);
/* `value` may be NULL */
void lp_write_data_string(LpDataWriter *out, const char *name, const char *value);
void lp_write_data_table(LpDataWriter *out, const char *name, const LpTable *table,
                         const LpField *fields);

#endif
