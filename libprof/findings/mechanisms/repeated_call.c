/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The same question again: a path asks what it has asked before, and gets the same answer. */
#include <asm/unistd.h>

#include "estimate/pricing.h"
#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum {
    REMEMBERED = 16,
    LONGEST_NAME = 255,
    LOOK_UP_INSTRUCTIONS = 200, /* a table of answers pays only for a call that costs more */
};

typedef struct {
    struct Answer {
        uint64_t question, answer;
    } answers[REMEMBERED];
    uint32_t oldest;
    bool answer_has_changed;
    uint64_t question, last_question;
    char name[LONGEST_NAME + 1];
} State;

/* A relative path is another question in another directory. */
static uint64_t directory;

static void follow_directory(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    (void)watch, (void)time;
    directory += call->number == __NR_chdir || call->number == __NR_fchdir;
}

const LpSystemMechanism lp_changes_of_directory = {.end = follow_directory};

static void enter(void *state, const LpSample *call)
{
    State *path = state;
    path->last_question = path->question;
    path->question = lp_hash_question(call, true);
    int name = lp_find_argument(call->known, "p");
    if (name == LP_NO_ARGUMENT || !path->question)
        return;
    size_t length = lp_data_length(call->arguments[name], 1, sizeof path->name);
    bool fits =
        length < sizeof path->name && lp_copy_data(path->name, call->arguments[name], length);
    path->name[fits ? length : 0] = '\0';
    if (path->name[0] != '/')
        path->question += directory;
}

/* The answer to opening a file is what was then read from it. */
static bool has_whole_answer(const LpSample *call)
{
    if (!call->gave)
        return true;
    bool is_file = lp_find_argument(call->known, "FM") != LP_NO_ARGUMENT;
    return call->is_released && !call->has_unseen_reads && (call->read_hash || !is_file);
}

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    State *path = state;
    if (!path->question || !has_whole_answer(call))
        return (LpVerdict){0};
    uint64_t answer = lp_hash_number(call->answer, call->read_hash);
    for (const struct Answer *known = path->answers; known < path->answers + REMEMBERED; known++) {
        if (known->question != path->question)
            continue;
        path->answer_has_changed |= known->answer != answer;
        bool is_costly = call->time > lp_price_of_instructions(LOOK_UP_INSTRUCTIONS);
        if (!is_costly && !(previous && path->last_question == path->question))
            return (LpVerdict){0};
        return (LpVerdict){{call->time, 0, path->name[0] ? path->name : NULL},
                           .saved_uses = LP_READS_IT | LP_RELEASES_IT};
    }
    path->answers[path->oldest++ % REMEMBERED] = (struct Answer){path->question, answer};
    return (LpVerdict){0};
}

/* An answer that has changed once cannot simply be kept. */
static bool rules_out(const void *state)
{
    return ((const State *)state)->answer_has_changed;
}

const LpCallMechanism lp_repeated_call = {LP_REPEATED_CALL, sizeof(State), .enter = enter,
                                          .judge = judge, .rules_out = rules_out};
