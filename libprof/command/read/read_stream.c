/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Splits a stream into parts, reads their headers and checks their totals. */
#include "command/read/read_stream.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "command/read/foreign_names.h"
#include "command/read/graph_lines.h"
#include "command/read/record_lines.h"
#include "command/read/tokens.h"
#include "common/base/format.h"

static void reset_part(LpParser *parser)
{
    parser->part = (LpFilePart){.positions = 1, .address_column = LP_NO_COLUMN};
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        parser->numberings[kind].count = 0;
    lp_reset_graph(parser);
}

static void forget_names(LpParser *parser)
{
    lp_table_clear(&parser->objects);
    lp_table_clear(&parser->files);
    lp_table_clear(&parser->functions);
}

static bool same_cost(LpCost left, LpCost right)
{
    return lp_cost_is_zero(lp_cost_minus(left, right));
}

static bool check_part(LpParser *parser)
{
    const LpFilePart *part = &parser->part;
    if (!part->has_events)
        return lp_fail(parser, "not a profile, or cut short: there is no events: line");
    if (parser->graph.next == LP_NEXT_CALL)
        return lp_fail(parser, "cut short: calls= is not followed by its cost");
    if ((part->ours || part->by_callgrind) && !part->has_totals)
        return lp_fail(parser, "cut short: there is no totals: line");
    if (parser->numberings[LP_RECORD_CONTEXT].count &&
        !same_cost(part->costs[LP_RECORD_CONTEXT], part->costs[LP_RECORD_FUNCTION]))
        return lp_fail(parser, "damaged: the call paths do not add up to the totals");
    return true;
}

static bool close_part(LpParser *parser)
{
    LpProfile *profile = parser->profile;
    LpFilePart *part = &parser->part;
    if (!check_part(parser))
        return false;
    if (!part->ours && part->process.key.command != LP_UNKNOWN) {
        LpProcess *process = lp_table_get(&profile->processes, &part->process.key);
        process->program = lp_program_of(profile, process->key.command);
    }
    if (!parser->numberings[LP_RECORD_CONTEXT].count &&
        !lp_cost_is_zero(part->costs[LP_RECORD_FUNCTION]))
        parser->reader->lacks_paths = true;
    if (parser->reader->lacks_paths)
        lp_table_clear(&profile->contexts);

    /* In callgrind's files, later parts reuse the names and the process of the first part. */
    LpFilePart last = *part;
    reset_part(parser);
    if (last.ours) {
        forget_names(parser);
    } else {
        part->by_callgrind = last.by_callgrind;
        part->process = last.process;
    }
    return true;
}

/* Called for each line that belongs in a header. */
static bool open_header(LpParser *parser)
{
    if (parser->part.has_body && parser->part.ours)
        return lp_fail(parser, "cut short: a new header comes before the end marker");
    if (parser->part.has_body && !close_part(parser))
        return false;
    parser->part.open = true;
    return true;
}

static const char *describe_origin(bool foreign)
{
    return foreign ? "callgrind" : "libprof";
}

/* Checks that this part's estimate was made as the earlier ones were. A process that was killed as
   it began, or that still runs, leaves a part with no counts and no prices. That suits any other.
 */
static bool join_estimate(LpParser *parser)
{
    const LpFilePart *part = &parser->part;
    LpProfile *profile = parser->profile;
    bool branch_sim = part->column_of[LP_MISPREDICTIONS] != LP_NO_COLUMN;
    if (part->prices == LP_UNKNOWN && !branch_sim)
        return true;
    bool has_earlier = profile->prices != LP_UNKNOWN;
    if (has_earlier && branch_sim != profile->branch_sim)
        return lp_fail(parser, "unlike metrics: --branch-sim=yes was given for %s only",
                       branch_sim ? "this profile" : "the profiles before this one");
    if (has_earlier && part->prices != profile->prices)
        return lp_fail(parser, "unlike prices: this estimate was made with other prices than the "
                               "ones before it");
    profile->branch_sim = branch_sim;
    profile->prices = part->prices;
    return true;
}

/* Checks that this part can be summed with the earlier ones. If the parts differ in --detail, the
   sum has the lowest level, since finer figures would cover only some of it. */
static bool join_profile(LpParser *parser, LpMetric metric)
{
    const LpFilePart *part = &parser->part;
    LpProfile *profile = parser->profile;
    bool foreign = part->foreign || !part->ours, first = !parser->reader->parts++;

    if (!first && metric != profile->metric)
        return lp_fail(parser, "unlike metrics: this profile measures %s, the ones before it %s",
                       lp_metrics[metric].description, lp_metrics[profile->metric].description);
    if (!first && foreign != profile->foreign)
        return lp_fail(parser, "unlike metrics: this profile was made by %s, the ones before by %s",
                       describe_origin(foreign), describe_origin(profile->foreign));
    if (!join_estimate(parser))
        return false;
    profile->metric = metric;
    profile->lacks_native_time |=
        metric == LP_METRIC_WALL && part->column_of[LP_NATIVE_NS] == LP_NO_COLUMN;
    profile->foreign = foreign;
    profile->call_stats = part->call_stats && (first || profile->call_stats);
    if (first || part->detail < profile->detail)
        profile->detail = part->detail;
    return true;
}

static void copy_word(LpParser *parser, LpWriter *list)
{
    lp_write_char(list, ' ');
    while (parser->at < parser->end && !isblank((unsigned char)*parser->at))
        lp_write_char(list, *parser->at++);
}

/* Reads one name on the `events:` line, and updates the metric. libprof's files list the metric's
   own event first. A later event changes the metric only if the metric chosen so far does not count
   that event. */
static void take_event(LpParser *parser, LpMetric *metric, LpWriter *others)
{
    LpEvent event = 0;
    while (event < LP_EVENTS && !lp_take_word(parser, lp_events[event].name))
        event++;
    for (LpMetric other = 0; other < LP_METRICS; other++)
        if (lp_metrics[other].event == event &&
            (!parser->part.events || !lp_metric_counts(*metric, event)))
            *metric = other;
    if (event < LP_EVENTS)
        parser->part.column_of[event] = parser->part.events;
    else
        copy_word(parser, others);
}

static bool check_events(LpParser *parser, const LpWriter *others)
{
    if (parser->part.column_of[LP_INSTRUCTIONS] == LP_NO_COLUMN)
        return lp_fail(parser, "the events do not include Ir, the count of instructions");
    if (others->size && parser->reader->refuses_other_events)
        return lp_fail(parser, "the sum would lose the events%.*s; --drop-events allows that",
                       (int)others->size, others->bytes);
    return true;
}

static bool parse_events(LpParser *parser)
{
    LpFilePart *part = &parser->part;
    if (part->has_events)
        return lp_fail(parser, "there is a second events: line");
    part->has_events = true;
    for (LpEvent event = 0; event < LP_EVENTS; event++)
        part->column_of[event] = LP_NO_COLUMN;
    LpMetric metric = LP_METRIC_INSTRUCTIONS;
    LpWriter others = {0};
    for (; !lp_at_end(parser); part->events++)
        take_event(parser, &metric, &others);

    /* An event that the metric does not count is treated as unknown, since the writer would leave
       it out. */
    for (LpEvent event = 0; event < LP_EVENTS; event++) {
        if (part->column_of[event] != LP_NO_COLUMN && !lp_metric_counts(metric, event)) {
            part->column_of[event] = LP_NO_COLUMN;
            lp_write_char(&others, ' ');
            lp_write(&others, lp_events[event].name);
        }
    }
    bool usable = check_events(parser, &others);
    lp_free(others.bytes);
    return usable && join_profile(parser, metric);
}

static bool parse_positions(LpParser *parser)
{
    LpFilePart *part = &parser->part;
    part->positions = 0;
    part->address_column = lp_take_word(parser, "instr") ? part->positions++ : LP_NO_COLUMN;
    part->positions += lp_take_word(parser, "bb");
    part->line_column = lp_take_word(parser, "line") ? part->positions++ : LP_NO_COLUMN;
    return (part->positions && lp_at_end(parser)) ||
           lp_fail(parser, "expected the positions instr, line or both");
}

static bool parse_version(LpParser *parser, const char *format, uint64_t newest)
{
    uint64_t version;
    if (!lp_take_number(parser, "a version", UINT64_MAX, &version))
        return false;
    return version <= newest ||
           lp_fail(parser,
                   "%s format version %" PRIu64 " needs a newer libprof; this one reads %" PRIu64,
                   format, version, newest);
}

static bool enter_body(LpParser *parser)
{
    if (!parser->part.has_events)
        return lp_fail(parser, parser->part.open ? "expected the events: line before this one"
                                                 : "not a libprof or callgrind profile");
    if (parser->part.has_totals)
        return lp_fail(parser, "damaged: the call graph goes on after the totals");
    parser->part.has_body = true;
    return true;
}

static bool parse_totals(LpParser *parser)
{
    LpCost totals;
    if (!enter_body(parser) || !lp_take_cost(parser, &totals))
        return false;
    parser->part.has_totals = true;
    return same_cost(totals, parser->part.costs[LP_RECORD_FUNCTION]) ||
           lp_fail(parser, "damaged: the costs above do not add up to these totals");
}

static bool take_small_number(LpParser *parser, uint32_t *number)
{
    uint64_t value = 0;
    bool taken = lp_take_number(parser, "a number", UINT32_MAX, &value);
    *number = (uint32_t)value;
    return taken;
}

/* Cachegrind writes no `creator:` line. Its files are recognised by having a `summary:` line at the
   end, no calls and no objects. */
static bool check_not_cachegrind(LpParser *parser)
{
    const LpFilePart *part = &parser->part;
    if (part->ours || part->by_callgrind || !part->has_body || part->has_calls ||
        parser->graph.object != LP_UNKNOWN)
        return true;
    return lp_fail(parser, "this is a cachegrind file, which records neither calls nor libraries; "
                           "read it with cg_annotate, or profile with `libprof run`");
}

/* key ":" value */
static bool parse_header_line(LpParser *parser)
{
    LpFilePart *part = &parser->part;
    if (lp_take(parser, "totals:"))
        return parse_totals(parser);
    /* The summary is not checked, since callgrind's may exceed the sum of its costs. */
    if (lp_take(parser, "summary:"))
        return check_not_cachegrind(parser);
    if (!open_header(parser))
        return false;
    if (lp_take(parser, "events:"))
        return parse_events(parser);
    if (lp_take(parser, "positions:"))
        return parse_positions(parser);
    if (lp_take(parser, "version:"))
        return parse_version(parser, "callgrind", 1);
    if (lp_take(parser, "pid:"))
        return take_small_number(parser, &part->process.key.pid);
    if (lp_take(parser, "part:"))
        return take_small_number(parser, &part->process.key.part);
    if (lp_take(parser, "cmd:"))
        part->process.key.command = lp_take_rest(parser);
    else if (lp_take(parser, "creator:"))
        part->by_callgrind = !lp_at_end(parser) && lp_take(parser, "callgrind-");
    return true;
}

static bool parse_format(LpParser *parser)
{
    if (!open_header(parser))
        return false;
    if (parser->part.has_events)
        return lp_fail(parser, "cut short: a new header comes before the end marker");
    reset_part(parser);
    forget_names(parser);
    parser->part.open = parser->part.ours = true;
    return parse_version(parser, "libprof", LP_FORMAT_VERSION);
}

static bool parse_our_line(LpParser *parser)
{
    LpFilePart *part = &parser->part;
    if (lp_take_word(parser, "format"))
        return parse_format(parser);
    if (!part->ours)
        return lp_fail(parser, "damaged: there is no `#libprof format` line before this one");
    if (lp_take_word(parser, "end"))
        return close_part(parser);
    if (part->has_events)
        return lp_parse_record(parser);

    part->foreign |= lp_take_word(parser, "foreign");
    part->call_stats |= lp_take_word(parser, "call-stats");
    if (lp_take_word(parser, "prices"))
        part->prices = lp_take_rest(parser);
    if (lp_take_word(parser, "detail"))
        for (LpDetail detail = 0; lp_detail_words[detail]; detail++)
            if (lp_take_word(parser, lp_detail_words[detail]))
                part->detail = detail;
    return true;
}

static bool parse_line(LpParser *parser)
{
    char first = *parser->at;
    if ((first >= '0' && first <= '9') || first == '+' || first == '-' || first == '*')
        return enter_body(parser) && lp_parse_cost_line(parser);
    if (first == '#')
        return !lp_take(parser, LP_RECORD_PREFIX) || parse_our_line(parser);
    if (lp_at_end(parser))
        return true;
    if (parser->graph.next == LP_NEXT_CALL)
        return lp_fail(parser, "expected the cost of the calls= line above");

    const char *after_key = parser->at;
    while (*after_key >= 'a' && *after_key <= 'z')
        after_key++;
    if (*after_key == ':')
        return parse_header_line(parser);
    return enter_body(parser) && lp_parse_specification(parser);
}

/* Replaces the error with a better one, where the line itself shows the cause. */
static bool explain_failure(LpParser *parser, const LpLines *lines)
{
    static const struct {
        const char *magic, *what, *filter;
    } encodings[] = {
        {"\x1f\x8b", "compressed", "zcat"},           {"\x28\xb5\x2f\xfd", "compressed", "zstdcat"},
        {"\xfd\x37zXZ", "compressed", "xzcat"},       {"BZh", "compressed", "bzcat"},
        {"\xff\xfe", "in UTF-16", "iconv -f UTF-16"}, {"\xfe\xff", "in UTF-16", "iconv -f UTF-16"},
    };
    for (size_t i = 0; lines->number == 1 && i < LP_LENGTH(encodings); i++)
        if (lp_starts_with(lines->line, encodings[i].magic))
            return lp_fail(parser, "the file is %s; use `%s FILE | libprof COMMAND -`",
                           encodings[i].what, encodings[i].filter);
    if (lines->unfinished && parser->part.open && strcmp(lines->line, LP_RECORD_PREFIX "end") != 0)
        return lp_fail(parser, "cut short in the middle of this line");
    return false;
}

static bool parse_lines(LpParser *parser, LpLines *lines)
{
    uint64_t parts_before = parser->reader->parts;
    LpLineStatus status;
    while ((status = lp_next_line(lines)) == LP_LINE_READ) {
        parser->at = lines->line;
        parser->end = lines->line_end;
        if (!parse_line(parser))
            return explain_failure(parser, lines);
    }
    if (status == LP_LINE_UNREADABLE)
        return lp_fail(parser, "%s", strerror(errno));
    if (status == LP_LINE_TOO_LONG)
        return lp_fail(parser, "the line is past the limit of %d MiB", LP_LONGEST_LINE >> 20);
    if (!lines->number)
        return lp_fail(parser, "the file is empty");
    if (parser->part.ours)
        return lp_fail(parser, "cut short: the `#libprof end` line is missing");
    return (!parser->part.open && parser->reader->parts > parts_before) || close_part(parser);
}

bool lp_parse(LpReader *reader, LpLines *lines)
{
    LpParser parser = {
        .reader = reader,
        .profile = reader->profile,
        .objects = LP_TABLE_OF(LpNumberedName),
        .files = LP_TABLE_OF(LpNumberedName),
        .functions = LP_TABLE_OF(LpNumberedName),
    };
    reset_part(&parser);
    bool parsed = parse_lines(&parser, lines);
    forget_names(&parser);
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        lp_free(parser.numberings[kind].items);
    return parsed;
}
