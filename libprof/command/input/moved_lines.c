/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/moved_lines.h"

#include <ctype.h>
#include <string.h>

#include "common/names/forms.h"
#include "common/profile/labels.h"
#include "common/profile/own_line.h"

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Whether the line has the name as a whole word before a parenthesis, as a call does. */
static bool calls_name(const char *line, const char *name)
{
    for (const char *at = strstr(line, name); at; at = strstr(at + 1, name)) {
        const char *after = at + strlen(name);
        if ((at == line || !is_word_byte(at[-1])) && after[strspn(after, " ")] == '(')
            return true;
    }
    return false;
}

typedef enum { NOT_WRITTEN, WRITTEN_ELSEWHERE, WRITTEN_ON_ITS_LINE } Sighting;

static Sighting find_call(const LpProfile *profile, const LpArc *arc, const char *const *lines,
                          uint32_t count)
{
    LpWriter bare = {0};
    lp_write_bare_name(&bare, lp_function_name(profile, arc->key.callee), 0);
    lp_write_char(&bare, '\0');
    const char *colon = strrchr(bare.bytes, ':'), *name = colon ? colon + 1 : bare.bytes;
    uint32_t line = arc->key.place.line;
    Sighting sighting = NOT_WRITTEN;
    if (*name && line <= count && calls_name(lines[line - 1], name))
        sighting = WRITTEN_ON_ITS_LINE;
    for (uint32_t i = 0; *name && i < count && sighting == NOT_WRITTEN; i++)
        if (calls_name(lines[i], name))
            sighting = WRITTEN_ELSEWHERE;
    lp_free(bare.bytes);
    return sighting;
}

/* Only calls from the user's code to library functions are checked, since the source nearly always
   names those. It does not name the constructors, destructors and operators that it runs, nor what
   a standard library calls. */
static bool is_called_by_name(const LpProfile *profile, const LpArc *arc)
{
    return lp_profile_function(profile, arc->key.callee)->kind == LP_LIBRARY &&
           !lp_is_system_function(profile, arc->key.caller);
}

bool lp_lines_have_moved(const LpProfile *profile, LpText path, const char *const *lines,
                         uint32_t count)
{
    uint32_t last_found = 0, last_missed = 0;
    LP_EACH (const LpArc, arc, &profile->arcs) {
        uint32_t line = arc->key.place.line;
        if (arc->key.place.file != path || line <= last_found || !is_called_by_name(profile, arc))
            continue;
        Sighting sighting = find_call(profile, arc, lines, count);
        if (sighting == WRITTEN_ON_ITS_LINE)
            last_found = line;
        else if (sighting == WRITTEN_ELSEWHERE && line > last_missed)
            last_missed = line;
    }
    return last_missed > last_found;
}
