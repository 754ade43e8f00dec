/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/answers.h"

#include "common/base/escape.h"

static bool take_id(LpAnswerReader *reader, const LpList *list, uint32_t unknown, uint32_t *value)
{
    uint64_t id;
    if (!lp_symbolize_number(&reader->fields, &id) || id > list->count)
        return false;
    *value = id ? list->items[id - 1] : unknown;
    return true;
}

static bool take_text(LpAnswerReader *reader, LpText *text)
{
    return take_id(reader, &reader->string_ids, LP_UNKNOWN, text);
}

static bool take_place(LpAnswerReader *reader, LpPlace *place)
{
    uint64_t line;
    if (!take_text(reader, &place->file) || !lp_symbolize_number(&reader->fields, &line))
        return false;
    place->line = place->file == LP_UNKNOWN ? 0 : (uint32_t)line;
    return true;
}

static bool define_string(LpAnswerReader *reader)
{
    const char *bytes = lp_symbolize_field(&reader->fields);
    if (bytes)
        lp_list_add(&reader->string_ids, lp_intern_escaped(reader->texts, bytes));
    return bytes;
}

static bool define_frame(LpAnswerReader *reader)
{
    LpSourceFrame frame;
    if (!take_text(reader, &frame.key.function) || !take_place(reader, &frame.key.definition) ||
        !take_place(reader, &frame.key.place) ||
        !take_id(reader, &reader->frame_ids, LP_NONE, &frame.key.outer))
        return false;
    lp_list_add(&reader->frame_ids, lp_table_add(reader->frames, &frame.key));
    return true;
}

/* Takes in the strings and frames that come before the next answer. */
static bool advance_to(LpAnswerReader *reader, char wanted)
{
    for (const char *kind; (kind = lp_symbolize_field(&reader->fields));) {
        if (*kind == wanted)
            return true;
        if (!(*kind == LP_SYMBOLIZE_STRING && define_string(reader)) &&
            !(*kind == LP_SYMBOLIZE_FRAME && define_frame(reader)))
            break;
    }
    return false;
}

bool lp_read_answer(LpAnswerReader *reader, uint64_t address, LpAnswer *answer)
{
    uint64_t start;
    if (!advance_to(reader, LP_SYMBOLIZE_ADDRESS) ||
        !take_id(reader, &reader->frame_ids, LP_NONE, &answer->frame) ||
        !take_text(reader, &answer->symbol) || !lp_symbolize_number(&reader->fields, &start))
        return false;
    if (start != address)
        answer->symbol = LP_UNKNOWN;
    return true;
}

bool lp_read_problem(LpAnswerReader *reader, LpText *problem)
{
    return advance_to(reader, LP_SYMBOLIZE_OBJECT) && take_text(reader, problem);
}

void lp_answer_reader_free(LpAnswerReader *reader)
{
    lp_free(reader->string_ids.items);
    lp_free(reader->frame_ids.items);
}
