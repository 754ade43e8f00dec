/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/inlining_lines.h"

#include "command/input/debug_files.h"
#include "command/input/stamps.h"
#include "common/base/escape.h"
#include "common/names/system_code.h"

typedef struct {
    uint32_t key; /* the number of a frame in the debug session */
} SeenFrame;

/* Adds the place of each inlined call that leads to the frame. */
static void add_outer_lines(LpTable *lines, LpProfile *profile, uint32_t innermost, LpTable *seen)
{
    const LpDebugSession *session = lp_debug_files_session();
    uint32_t number = lp_debug_frame(session, innermost).outer;
    while (number != LP_NONE && lp_table_find(seen, &number) == LP_NONE) {
        lp_table_add(seen, &number);
        LpDebugFrame frame = lp_debug_frame(session, number);
        const char *path = lp_text(lp_debug_texts(session), frame.file);
        if (frame.line && frame.file != LP_UNKNOWN && !lp_is_system_path(path))
            lp_table_add(lines, &(LpPlace){lp_intern_escaped(&profile->texts, path), frame.line});
        number = frame.outer;
    }
}

static LpDebugObject *debug_file_of(const LpProfile *profile, LpText path)
{
    LP_EACH (const LpObjectFile, object, &profile->objects)
        if (object->key.path == path && object->has_lines)
            return lp_matching_debug_file(lp_profile_text(profile, path),
                                          lp_profile_text(profile, object->key.stamp));
    return NULL;
}

void lp_add_inlining_lines(LpTable *lines, LpProfile *profile, const bool *functions)
{
    LpTable seen = LP_TABLE_OF(SeenFrame);
    LpText path = LP_UNKNOWN;
    LpDebugObject *object = NULL;
    LP_EACH (const LpInstruction, code, &profile->instructions) {
        uint32_t function = (uint32_t)code->key.function;
        if (!functions[function] || !code->executions || !code->place.line)
            continue;
        if (lp_profile_function(profile, function)->key.object != path) {
            path = lp_profile_function(profile, function)->key.object;
            object = lp_has_mixed_stamps(profile, path) ? NULL : debug_file_of(profile, path);
        }
        uint32_t frame = object ? lp_debug_frame_at(object, code->key.address) : LP_NONE;
        if (frame != LP_NONE)
            add_outer_lines(lines, profile, frame, &seen);
    }
    lp_table_clear(&seen);
}
