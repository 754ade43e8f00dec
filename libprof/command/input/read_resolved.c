/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/read_resolved.h"

#include <string.h>

#include "command/input/resolve.h"
#include "command/input/sum.h"
#include "command/read/record_lines.h"

/* Whether a debug file could add anything to this stream. It reads only the `object` records, and
   then rewinds. A pipe cannot be rewound, so the answer for one is true. */
static bool may_resolve(FILE *stream)
{
    off_t start = ftello(stream);
    if (start < 0)
        return true;
    LpProfile objects;
    lp_profile_init(&objects);
    LpParser parser = {.reader = &(LpReader){.profile = &objects}, .profile = &objects};
    LpLines lines = {.stream = stream};
    while (lp_next_line(&lines) == LP_LINE_READ) {
        if (!strncmp(lines.line, LP_RECORD_PREFIX "object ", strlen(LP_RECORD_PREFIX "object "))) {
            parser.at = lines.line + strlen(LP_RECORD_PREFIX);
            parser.end = lines.line_end;
            lp_parse_record(&parser); /* a fault is reported when the whole file is read */
        }
    }
    bool can_resolve = lp_can_resolve(&objects);
    lp_lines_free(&lines);
    lp_profile_free(&objects);
    clearerr(stream);
    fseeko(stream, start, SEEK_SET);
    return can_resolve;
}

static void copy_header(LpProfile *to, const LpProfile *from)
{
    to->metric = from->metric;
    to->detail = from->detail;
    to->foreign = from->foreign;
    to->call_stats = from->call_stats;
    to->exec_unprofiled = from->exec_unprofiled;
    to->branch_sim = from->branch_sim;
    to->prices = lp_intern(&to->texts, lp_profile_text(from, from->prices));
}

static void add_resolved(const LpReader *reader, LpProfile *part)
{
    if (lp_can_resolve(part))
        lp_resolve(part);
    lp_add_profile(reader->profile, part);
    copy_header(reader->profile, part);
    if (reader->lacks_paths)
        lp_table_clear(&reader->profile->contexts);
}

static bool parse_first(LpReader *reader, LpLines *lines)
{
    if (!lp_parse(reader, lines))
        return false;
    if (lp_can_resolve(reader->profile)) {
        LpProfile part = *reader->profile;
        lp_profile_init(reader->profile);
        add_resolved(reader, &part);
        lp_profile_free(&part);
    }
    return true;
}

static bool parse_apart(LpReader *reader, LpLines *lines)
{
    LpProfile *sum = reader->profile, part;
    lp_profile_init(&part);
    copy_header(&part, sum);
    reader->profile = &part;
    bool parsed = lp_parse(reader, lines);
    reader->profile = sum;
    if (parsed)
        add_resolved(reader, &part);
    lp_profile_free(&part);
    return parsed;
}

bool lp_parse_resolved(LpReader *reader, LpLines *lines)
{
    if (!reader->parts)
        return parse_first(reader, lines);
    return may_resolve(lines->stream) ? parse_apart(reader, lines) : lp_parse(reader, lines);
}
