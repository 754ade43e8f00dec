/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads what libprof-symbolize has answered. common/protocols/symbolize.h describes it. */
#ifndef LP_ANSWERS_H
#define LP_ANSWERS_H

#include "common/base/list.h"
#include "common/profile/profile.h"
#include "common/protocols/symbolize.h"

/* Start with the first three members. They are the caller's, and outlast the reader. */
typedef struct {
    LpSymbolizeFields fields;
    LpTexts *texts;
    LpTable *frames; /* of LpSourceFrame */
    LpList string_ids, frame_ids;
} LpAnswerReader;

typedef struct {
    uint32_t frame; /* the innermost, or LP_NONE */
    LpText symbol;  /* the one that starts at the address, or LP_UNKNOWN */
} LpAnswer;

/* These take the answer about the next address, and the one that follows an object's addresses.
   They return false if it is missing or damaged. */
bool lp_read_answer(LpAnswerReader *reader, uint64_t address, LpAnswer *answer);
bool lp_read_problem(LpAnswerReader *reader, LpText *problem);

void lp_answer_reader_free(LpAnswerReader *reader);

#endif
