/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/questions.h"

#include "common/base/escape.h"
#include "common/profile/frames.h"
#include "tool/os/files.h"
#include "tool/os/keeper_channel.h"
#include "tool/support/warnings.h"

typedef struct {
    Addr address;
    LpOnAnswer *on_answer;
    void *subject;
} Question;

LpTable lp_source_frames = LP_TABLE_OF(LpSourceFrame);

static bool has_asked;

bool lp_has_asked_questions(void)
{
    return has_asked;
}

void lp_add_question(LpObject *object, Addr address, LpOnAnswer *on_answer, void *subject)
{
    if (object->stamp == LP_UNKNOWN || object->lines == LP_LINES_ABSENT)
        return;
    if (!object->questions)
        object->questions =
            VG_(newXA)(VG_(malloc), "libprof.questions", VG_(free), sizeof(Question));
    VG_(addToXA)(object->questions, &(Question){address, on_answer, subject});
}

static void write_field(LpWriter *request, const char *field)
{
    lp_write_bytes(request, field, lp_length(field) + 1);
}

static void write_questions(LpWriter *request, const LpObject *object)
{
    char *name = lp_unescape(lp_string_of(object->path));
    char *path = lp_path_to_inode(name, object->device, object->inode);
    write_field(request, (char[]){LP_SYMBOLIZE_OBJECT, 0});
    write_field(request, path);
    write_field(request, lp_string_of(object->stamp));
    for (Word i = 0; i < VG_(sizeXA)(object->questions); i++) {
        write_field(request, (char[]){LP_SYMBOLIZE_ADDRESS, 0});
        write_field(request,
                    lp_decimal(((Question *)VG_(indexXA)(object->questions, i))->address).text);
    }
    lp_free(path);
    lp_free(name);
}

/* Distributions strip all their objects, so a stripped object's missing debug file is not worth a
   warning. */
static void warn_of_problem(const LpObject *object, LpText problem)
{
    if (!object->expects_lines)
        return;
    char *sentence = lp_format("Lines are missing for %s: %s.",
                               lp_basename(lp_string_of(object->path)), lp_string_of(problem));
    lp_warn(lp_intern(&lp_strings, sentence)); /* both parts are escaped already */
    lp_free(sentence);
}

static bool read_answers(LpAnswerReader *reader, LpObject *object)
{
    for (Word i = 0; i < VG_(sizeXA)(object->questions); i++) {
        const Question *question = VG_(indexXA)(object->questions, i);
        LpAnswer answer;
        if (!lp_read_answer(reader, question->address, &answer))
            return false;
        if (answer.frame != LP_NONE)
            object->lines = LP_LINES_FOUND;
        question->on_answer(question->subject, answer);
    }
    LpText problem;
    if (!lp_read_problem(reader, &problem))
        return false;
    if (problem != LP_UNKNOWN) {
        warn_of_problem(object, problem);
        object->lines = LP_LINES_ABSENT;
    } else if (object->lines == LP_LINES_UNKNOWN && !object->expects_lines) {
        object->lines = LP_LINES_ABSENT;
    }
    return true;
}

/* The answers stay empty, or end early, if the helper cannot run or does not finish. */
static void run_symbolizer(const LpWriter *request, LpWriter *answers)
{
    uint32_t unused;
    if (!lp_channel_is_shared() && lp_channel_send_input(NULL, request->bytes, request->size) &&
        lp_channel_send(LP_KEEPER_SYMBOLIZE, 0, 0))
        lp_channel_await_reply(answers, &unused);
}

void lp_ask_questions(void)
{
    LpWriter request = {0}, answers = {0};
    for (const LpObject *object = lp_anonymous.next; object; object = object->next)
        if (object->questions)
            write_questions(&request, object);
    if (request.size)
        run_symbolizer(&request, &answers);
    has_asked = true;
    lp_free(request.bytes);

    LpAnswerReader reader = {.fields = {answers.bytes, answers.bytes + answers.size},
                             .texts = &lp_strings,
                             .frames = &lp_source_frames};
    for (LpObject *object = lp_anonymous.next; object; object = object->next) {
        if (!object->questions)
            continue;
        if (!read_answers(&reader, object)) {
            if (object->expects_lines)
                lp_warn(lp_string("Lines could not be looked up during the run. The libprof "
                                  "command does it as it reads the profile."));
            object->lines = LP_LINES_ABSENT;
        }
        VG_(deleteXA)(object->questions);
        object->questions = NULL;
    }
    lp_answer_reader_free(&reader);
    lp_free(answers.bytes);
}

LpPlace lp_place_in(LpAnswer answer)
{
    if (answer.frame == LP_NONE)
        return (LpPlace){0};
    LpPlace place = lp_users_place(&lp_source_frames, &lp_strings, answer.frame);
    return place.line ? place : (LpPlace){0};
}
