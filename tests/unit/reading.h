/* Profiles to and from memory, and what must hold of any profile that was read. */
#ifndef LP_READING_H
#define LP_READING_H

#include "command/output.h"
#include "command/read/read_stream.h"
#include "common/profile/write/emit.h"
#include "common/summary/summary.h"
#include "property.h"

typedef struct {
    char *bytes;
    size_t size;
} Bytes;

static inline Bytes emitted(const LpProfile *profile)
{
    Bytes file;
    FILE *stream = open_memstream(&file.bytes, &file.size);
    REQUIRE(lp_emit_profile(profile, lp_stream_sink, stream) && fclose(stream) == 0);
    return file;
}

static inline Bytes summarized(const LpProfile *profile, LpSummaryOptions options)
{
    Bytes text;
    FILE *stream = open_memstream(&text.bytes, &text.size);
    REQUIRE(lp_write_summary(profile, &options, lp_stream_sink, stream) && fclose(stream) == 0);
    return text;
}

static inline bool parse_bytes(LpReader *reader, Bytes file)
{
    LpLines lines = {.stream = fmemopen(file.bytes, file.size, "r")};
    bool parsed = lp_parse(reader, &lines);
    REQUIRE(parsed || *reader->error);
    fclose(lines.stream);
    lp_lines_free(&lines);
    return parsed;
}

static inline bool same_cost(LpCost left, LpCost right)
{
    return lp_cost_is_zero(lp_cost_minus(left, right));
}

static inline void add_within_limit(uint64_t *sum, uint64_t figure)
{
    REQUIRE(!__builtin_add_overflow(*sum, figure, sum) && *sum < UINT64_C(1) << 62);
}

static inline void require_valid_columns(const LpProfile *profile, LpRecordKind kind)
{
    const uint64_t limits[] = {
        [LP_COLUMN_BITS] = 65,
        [LP_COLUMN_KIND] = LP_LOADER + 1,
        [LP_COLUMN_WAIT_KIND] = LP_WAIT_KINDS,
        [LP_COLUMN_TEXT] = profile->texts.strings.count,
        [LP_COLUMN_FILE] = profile->texts.strings.count,
        [LP_COLUMN_FUNCTION] = profile->functions.count,
        [LP_COLUMN_THREAD] = profile->threads.count,
        [LP_COLUMN_FRAME] = profile->frames.count,
        [LP_COLUMN_CONTEXT] = profile->contexts.count,
    };
    const LpTable *table = lp_record_table(profile, kind);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const void *record = lp_table_at(table, i);
        for (size_t member = 0; member < LP_MOST_MEMBERS; member++) {
            const LpColumn *column = &lp_record_layouts[kind].columns[member];
            uint64_t value = lp_column_get(record, column);
            if (column->type == LP_COLUMN_SUM || column->type == LP_COLUMN_MAXIMUM)
                add_within_limit(&sum, value);
            else if (column->type == LP_COLUMN_COST)
                for (LpEvent event = 0; event < LP_EVENTS; event++)
                    add_within_limit(&sum, ((LpCost *)lp_member(record, column))->of[event]);
            else if (column->type == LP_COLUMN_PARENT)
                REQUIRE(value == LP_NONE || value < i);
            else if (column->type == LP_COLUMN_FRAME_OR_NONE)
                REQUIRE(value == LP_NONE || value < profile->frames.count);
            else if (column->type != LP_COLUMN_END && column->type != LP_COLUMN_NUMBER &&
                     column->type != LP_COLUMN_ADDRESS)
                REQUIRE(value < limits[column->type]);
        }
    }
}

/* The promises of read_stream.h; and such a profile can be summarized, written and read again. */
static inline void require_sound(const LpProfile *profile)
{
    LpCost total = lp_profile_total(profile), in_contexts = {0}, in_positions = {0};
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        require_valid_columns(profile, kind);
    LP_EACH (const LpContext, context, &profile->contexts)
        lp_cost_add(&in_contexts, context->self);
    LP_EACH (const LpPosition, position, &profile->positions)
        lp_cost_add(&in_positions, position->self);
    REQUIRE(same_cost(in_positions, total));
    REQUIRE(!profile->contexts.count || same_cost(in_contexts, total));

    free(summarized(profile, (LpSummaryOptions){.top = 3}).bytes);
    LpProfile again;
    lp_profile_init(&again);
    Bytes file = emitted(profile);
    REQUIRE(parse_bytes(&(LpReader){.profile = &again}, file));
    REQUIRE(same_cost(lp_profile_total(&again), total));
    free(file.bytes);
    lp_profile_free(&again);
}

/* Any bytes at all are either refused or give a sound profile, and leaving parts out changes
   neither the verdict nor the total. Returns true if they were read. */
static inline bool read_soundly(Bytes file)
{
    LpProfile profile, lean;
    lp_profile_init(&profile);
    lp_profile_init(&lean);
    bool parsed = parse_bytes(&(LpReader){.profile = &profile}, file);
    LpReader lean_reader = {.profile = &lean, .omitted = LP_OMIT_PATHS | LP_OMIT_DETAIL};
    REQUIRE(parse_bytes(&lean_reader, file) == parsed);
    if (parsed) {
        require_sound(&profile);
        REQUIRE(same_cost(lp_profile_total(&lean), lp_profile_total(&profile)));
        REQUIRE(!lean.contexts.count && !lean.positions.count && !lean.instructions.count);
    }
    lp_profile_free(&lean);
    lp_profile_free(&profile);
    return parsed;
}

#endif
