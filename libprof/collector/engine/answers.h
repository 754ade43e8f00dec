/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Parses the output of libprof-symbolize, which common/protocols/symbolize.h describes. */
#ifndef LP_ANSWERS_H
#define LP_ANSWERS_H

#include "common/base/list.h"
#include "common/profile/profile.h"
#include "common/protocols/symbolize.h"

/* Set the first three members, and zero the rest. What those members point to belongs to the
   caller, and must outlast the reader. */
typedef struct {
    LpSymbolizeFields fields;
    LpTexts *texts;
    LpTable *frames; /* of LpSourceFrame */
    LpList string_ids, frame_ids;
} LpAnswerReader;

typedef struct {
    uint32_t frame; /* the innermost source frame, or LP_NONE */
    LpText symbol;  /* the symbol that starts at the address, or LP_UNKNOWN */
} LpAnswer;

/* lp_read_answer reads the answer for the next address. lp_read_problem reads the record that
   follows an object's last address. Both return false if the record is missing or damaged. */
bool lp_read_answer(LpAnswerReader *reader, uint64_t address, LpAnswer *answer);
bool lp_read_problem(LpAnswerReader *reader, LpText *problem);

void lp_answer_reader_free(LpAnswerReader *reader);

#endif
