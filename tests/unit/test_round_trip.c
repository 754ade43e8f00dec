/* Writes random profiles, reads them back and compares. The comparison knows nothing of the
   layouts in common/profile/records.c, so it finds a member that they leave out. */
#include <string.h>

#include "random_profile.h"
#include "reading.h"

static LpProfile original, copy;

/* Each of these turns an index into the original into one into the copy. */

static void map_text(LpText *text)
{
    *text = lp_intern(&copy.texts, lp_profile_text(&original, *text));
}

static void map_function_key(LpFunction *function)
{
    map_text(&function->key.object);
    map_text(&function->key.file);
    map_text(&function->key.name);
}

static uint32_t mapped_function(uint64_t index)
{
    LpFunction function = *lp_profile_function(&original, (uint32_t)index);
    map_function_key(&function);
    return lp_table_find(&copy.functions, &function.key);
}

#define MAP(function) ((function) = mapped_function(function))

static void require_record(const LpTable *table, const void *record)
{
    uint32_t index = lp_table_find(table, record);
    REQUIRE(index != LP_NONE);
    REQUIRE(!memcmp(lp_table_at(table, index), record, table->record_size));
}

#define REQUIRE_TABLE(Type, table, mapping)                                                        \
    REQUIRE(original.table.count == copy.table.count);                                             \
    for (uint32_t i = 0; i < original.table.count; i++) {                                          \
        Type it;                                                                                   \
        memcpy(&it, lp_table_at(&original.table, i), sizeof it);                                   \
        (void)(mapping);                                                                           \
        require_record(&copy.table, &it);                                                          \
    }

/* Contexts and threads keep their order, and so their indexes. */
static void require_same_graph(void)
{
    REQUIRE_TABLE(LpFunction, functions, map_function_key(&it))
    REQUIRE_TABLE(LpPosition, positions, (MAP(it.key.function), map_text(&it.key.place.file)))
    REQUIRE_TABLE(LpArc, arcs,
                  (MAP(it.key.caller), MAP(it.key.callee), map_text(&it.key.place.file)))
    REQUIRE_TABLE(LpContext, contexts, (MAP(it.key.function), map_text(&it.key.place.file)))
}

static void require_same_figures(void)
{
    REQUIRE_TABLE(LpBucket, buckets, MAP(it.key.function))
    REQUIRE_TABLE(LpSyscalls, syscalls, (MAP(it.key.function), map_text(&it.key.error)))
    REQUIRE_TABLE(LpWait, waits,
                  (map_text(&it.key.subject), MAP(it.key.function), MAP(it.key.caller),
                   map_text(&it.key.place.file)))
    REQUIRE_TABLE(LpThread, threads, map_text(&it.name))
    REQUIRE_TABLE(LpProcess, processes,
                  (map_text(&it.key.command), map_text(&it.program), map_text(&it.ending)))
    REQUIRE_TABLE(LpWarning, warnings, map_text(&it.key))
}

static void require_same_detail(void)
{
    REQUIRE_TABLE(LpStamp, stamps, (map_text(&it.key.path), map_text(&it.key.stamp)))
    REQUIRE_TABLE(LpInstruction, instructions, (MAP(it.key.function), map_text(&it.place.file)))
    REQUIRE_TABLE(LpJump, jumps, MAP(it.key.function))
    REQUIRE_TABLE(LpCallSite, call_sites, (MAP(it.key.caller), MAP(it.key.callee)))
    REQUIRE_TABLE(LpThreadShare, thread_shares, MAP(it.key.function))
}

static void reading_gives_back_what_was_written(void)
{
    make_random_profile(&original);
    Bytes file = emitted(&original);
    lp_profile_init(&copy);
    REQUIRE(parse_bytes(&(LpReader){.profile = &copy}, file));

    REQUIRE(copy.metric == original.metric && copy.detail == original.detail);
    REQUIRE(copy.foreign == original.foreign && copy.call_stats == original.call_stats);
    REQUIRE(!copy.exec_unprofiled);
    require_same_graph();
    require_same_figures();
    require_same_detail();
    require_sound(&copy);

    free(file.bytes);
    lp_profile_free(&original);
    lp_profile_free(&copy);
}

static void reading_twice_doubles_sums_and_adds_no_records(void)
{
    make_random_profile(&original);
    Bytes file = emitted(&original);
    lp_profile_init(&copy);
    LpReader reader = {.profile = &copy};
    REQUIRE(parse_bytes(&reader, file) && parse_bytes(&reader, file));

    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        REQUIRE(lp_record_table(&copy, kind)->count == lp_record_table(&original, kind)->count);
    REQUIRE_TABLE(LpWait, waits,
                  (map_text(&it.key.subject), MAP(it.key.function), MAP(it.key.caller),
                   map_text(&it.key.place.file), it.count *= 2, it.total_ns *= 2))
    REQUIRE_TABLE(LpFunction, functions,
                  (map_function_key(&it), lp_cost_add(&it.self, it.self), it.kernel_ns *= 2,
                   it.bytes *= 2, it.uncounted *= 2))
    require_sound(&copy);

    free(file.bytes);
    lp_profile_free(&original);
    lp_profile_free(&copy);
}

static void truncation_is_always_noticed(void)
{
    make_random_profile(&original);
    Bytes file = emitted(&original);
    for (size_t size = 0; size < file.size - 1;
         size += 1 + random_below(file.size - size < 40 ? 1 : 200))
        REQUIRE(!read_soundly((Bytes){file.bytes, size}));
    REQUIRE(read_soundly((Bytes){file.bytes, file.size - 1}));
    free(file.bytes);
    lp_profile_free(&original);
}

static void damage_is_refused_or_harmless(void)
{
    static const char likely[] = "0123456789 \n\"(),-+*x#=";
    make_random_profile(&original);
    Bytes file = emitted(&original);
    for (int trial = 0; trial < 20; trial++) {
        char *byte = &file.bytes[random_below((uint32_t)file.size)], saved = *byte;
        *byte = likely[random_below(sizeof likely)];
        if (!read_soundly(file))
            *byte = saved;
    }
    free(file.bytes);
    lp_profile_free(&original);
}

/* Reads a file of one function, with these lines after its totals, into `copy`. */
static bool read_with(const char *lines)
{
    char text[1024];
    int size = snprintf(text, sizeof text,
                        "#libprof format 1\nevents: Ir Later\nfl=(1) a.c\nfn=(1) main\n1 7 9\n"
                        "totals: 7 9\n#libprof thread 1 1 1 1 \"t\" 0 0 0 0 0\n"
                        "#libprof %s\n#libprof end\n",
                        lines);
    lp_profile_free(&copy);
    lp_profile_init(&copy);
    return parse_bytes(&(LpReader){.profile = &copy}, (Bytes){text, (size_t)size});
}

static void version_1_columns_are_required_and_later_ones_are_not(void)
{
    static const char *const shortest[] = {
        "process 1 0 \"a\" \"a\" \"exit\" 0 0 0 0 0 0 0 0 0",
        "warning \"a\"",
        "thread 2 1 2 2 \"t\" 0 0 0 0 0",
        "function 1 program 1 0 0 0 0",
        "arc 1 1 0 1 1 0 0 0",
        "context 1 0 1 1 1 1 0 7 0",
        "bucket 1 1 1",
        "syscalls 1 \"EIO\" 1",
        "wait lock \"a\" 1 1 1 1 1 1 1",
        "stamp \"a\" \"b\"",
        "code 0x10 1 1 1 1 4,4",
        "jump 0x10 0x20 1 1",
        "site 0x10 1 1 1 0 0 0",
        "share 0x10 1 1 1 4,0",
    };
    for (size_t i = 0; i < LP_LENGTH(shortest); i++) {
        char line[128];
        snprintf(line, sizeof line, "%s 0 0 0 Later=9", shortest[i]);
        REQUIRE(read_with(line) && read_with(shortest[i]));
        line[strrchr(shortest[i], ' ') - shortest[i]] = '\0';
        REQUIRE(!read_with(line));
    }
    REQUIRE(read_with("function 1 program 1 0 0 0 0 5") &&
            lp_profile_function(&copy, 0)->uncounted == 5);
    REQUIRE(read_with("function 1 program 1 0 0 0 0 Later=5") &&
            !lp_profile_function(&copy, 0)->uncounted);
    REQUIRE(!read_with("function 1 program 1 0 0 0 0 x"));
    REQUIRE(read_with("context 1 0 1 1 1 1 0 7 0 0 0 0 \"a Ir=1 \"\" Ir=2\" Later=9"));
    lp_profile_free(&copy);
}

/* The digits of a row's first figure, in whichever unit its last place has. */
static uint64_t printed_cost(const char *row, size_t column_end)
{
    uint64_t cost = 0;
    const char *at = row + column_end;
    while (at[-1] != ' ')
        at--;
    for (; at < row + column_end; at++)
        if (*at != ',' && *at != '.')
            cost = cost * 10 + (uint64_t)(*at - '0');
    return cost;
}

static void summary_rows_add_up_as_printed(void)
{
    make_random_profile(&original);
    LP_EACH (LpFunction, function, &original.functions) {
        char name[] = "a_name_that_goes_on_for_longer_than_a_column_of_names_may_ever_be_wide";
        function->key.name = lp_intern_bytes(&original.texts, name, 1 + random_below(70));
    }
    Bytes text = summarized(&original, (LpSummaryOptions){.top = random_below(8),
                                                          .sort = (LpSortOrder)random_below(3)});
    char *rest = text.bytes;
    strsep(&rest, "\n");
    const char *headings = strsep(&rest, "\n");
    const char *heading = lp_unit_of(original.metric)->summary_heading;
    size_t column_end = (size_t)(strstr(headings, heading) - headings) + strlen(heading);

    uint64_t entire = printed_cost(strsep(&rest, "\n"), column_end), sum = 0;
    for (const char *row; *(row = strsep(&rest, "\n"));)
        if (!lp_starts_with(row, "Measurement overhead"))
            sum += printed_cost(row, column_end);
    uint64_t total = lp_profile_metric(&original, lp_profile_total(&original));
    REQUIRE(entire == (lp_unit_of(original.metric)->is_time ? (total + 5) / 10 : total));
    REQUIRE(sum == entire);
    free(text.bytes);
    lp_profile_free(&original);
}

static bool refuse(void *calls, const char *bytes, size_t size)
{
    (void)bytes, (void)size;
    ++*(int *)calls;
    return false;
}

static void writers_stop_at_the_first_refusal(void)
{
    int calls = 0;
    make_random_profile(&original);
    REQUIRE(!lp_emit_profile(&original, refuse, &calls) && calls == 1);
    REQUIRE(!lp_write_summary(&original, &(LpSummaryOptions){0}, refuse, &calls) && calls == 2);
    lp_profile_free(&original);
}

int main(void)
{
    version_1_columns_are_required_and_later_ones_are_not();
    for_seeds(400, reading_gives_back_what_was_written);
    for_seeds(50, reading_twice_doubles_sums_and_adds_no_records);
    for_seeds(10, truncation_is_always_noticed);
    for_seeds(40, damage_is_refused_or_harmless);
    for_seeds(400, summary_rows_add_up_as_printed);
    for_seeds(5, writers_stop_at_the_first_refusal);
    return 0;
}
