/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/own_lines.h"

#include "common/base/list.h"
#include "common/profile/frames.h"
#include "common/profile/own_line.h"

LpOwnLines lp_own_lines_new(const LpProfile *profile)
{
    return (LpOwnLines){profile, lp_find_owners(profile), LP_TABLE_OF(LpInlinedLine)};
}

void lp_own_lines_free(LpOwnLines *lines)
{
    lp_owners_free(&lines->owners);
    lp_table_clear(&lines->table);
}

static bool is_same_function(const LpInlinedLine *one, const LpInlinedLine *other)
{
    return one->key.function == other->key.function &&
           one->key.definition.file == other->key.definition.file &&
           one->key.definition.line == other->key.definition.line;
}

/* Makes `line` the innermost line of `found`. */
static void descend(LpOwnLines *lines, LpFoundLine *found, LpInlinedLine line)
{
    line.key.outer = found->line;
    for (uint32_t at = found->line; at != LP_NONE; at = lp_inlined_line(lines, at)->key.outer) {
        if (is_same_function(lp_inlined_line(lines, at), &line)) {
            line.key.outer = lp_inlined_line(lines, at)->key.outer;
            found->is_copy = true;
        }
    }
    line.depth = line.key.outer == LP_NONE ? 1 : lp_inlined_line(lines, line.key.outer)->depth + 1;
    found->line = lp_table_add(&lines->table, &line.key);
    found->foreign = LP_UNKNOWN;
    *(LpInlinedLine *)lp_table_at(&lines->table, found->line) = line;
}

static LpOwner owner_of_frame(const LpOwnLines *lines, uint32_t holder, uint32_t frame)
{
    bool is_inlined =
        frame != LP_NONE && lp_source_frame(&lines->profile->frames, frame)->key.outer != LP_NONE;
    LpOwner owner = is_inlined ? lines->owners.frames[frame] : lines->owners.functions[holder];
    if (owner == LP_OWNER_USER && lp_is_in_other_library(lines->profile, holder))
        owner = LP_OWNER_LIBRARY;
    return owner;
}

/* A library's lines count within the library's own functions, since the cause of a growth may lie
   wholly within one call of the library. */
static bool counts_as_own(const LpOwnLines *lines, uint32_t holder, LpOwner owner)
{
    return owner == LP_OWNER_USER ||
           (owner == LP_OWNER_LIBRARY && lines->owners.functions[holder] == LP_OWNER_LIBRARY &&
            !lp_is_system_function(lines->profile, holder));
}

static void add_frame(LpOwnLines *lines, LpFoundLine *found, uint32_t frame, LpInlinedLine line)
{
    LpOwner owner = owner_of_frame(lines, line.key.holder, frame);
    if (counts_as_own(lines, line.key.holder, owner)) {
        descend(lines, found, line);
        found->is_users = owner == LP_OWNER_USER;
    } else if (found->foreign == LP_UNKNOWN) {
        found->foreign = line.key.function;
    }
}

LpFoundLine lp_find_own_line(LpOwnLines *lines, uint32_t holder, uint32_t frame, LpPlace place)
{
    const LpProfile *profile = lines->profile;
    LpFoundLine found = {.line = LP_NONE};
    if (frame == LP_NONE) {
        LpText name = lp_profile_function(profile, holder)->key.name;
        add_frame(lines, &found, LP_NONE,
                  (LpInlinedLine){.key = {.holder = holder, .function = name, .place = place}});
        return found;
    }

    LpList chain = {0};
    for (; frame != LP_NONE; frame = lp_source_frame(&profile->frames, frame)->key.outer)
        lp_list_add(&chain, frame);
    for (uint32_t i = chain.count; i--;) {
        const LpSourceFrame *link = lp_source_frame(&profile->frames, chain.items[i]);
        add_frame(lines, &found, chain.items[i],
                  (LpInlinedLine){.key = {.holder = holder,
                                          .function = link->key.function,
                                          .definition = link->key.definition,
                                          .place = link->key.place}});
    }
    lp_free(chain.items);
    return found;
}
