/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Asks the helper, libprof-symbolize, for the source lines and symbols at addresses. Starting the
   helper takes a while, so the questions are gathered and then asked together. */
#ifndef LP_QUESTIONS_H
#define LP_QUESTIONS_H

#include "collector/engine/answers.h"
#include "tool/code/objects.h"

/* The LpSourceFrame records of all answers so far. Their texts are in lp_strings. */
extern LpTable lp_source_frames;

typedef void LpOnAnswer(void *subject, LpAnswer answer);

/* `address` is a link-time address. `on_answer` is never called if the helper cannot run, or if the
   object is known to have no lines. */
void lp_add_question(LpObject *object, Addr address, LpOnAnswer *on_answer, void *subject);

void lp_ask_questions(void);
bool lp_has_asked_questions(void);

/* The user's own line at an address, as lp_users_place chooses it. */
LpPlace lp_place_in(LpAnswer answer);

#endif
