/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/hidden_features.h"

#include "collector/engine/export.h"
#include "collector/engine/observer.h"
#include "tool/code/spots.h"
#include "tool/os/guest_state.h"
#include "tool/support/strings.h"

enum {
    CHUNK_SIZE = 8 << 10,
    NEAR = 32 << 10,
    NEGLIGIBLE_PARTS = 200, /* A function with at most 1/200 of the run is ignored. */
    LEAST_PERCENT = 10,     /* the least share of the run, in one object, that earns a warning */
};

/* Code is searched in chunks, and each only once. */
typedef struct {
    struct {
        const LpObject *object;
        Addr start; /* link-time */
    } key;
    LpCpuFeatures features;
} Chunk;

typedef struct {
    const LpRoutine *key;
    uint64_t work;
} RoutineWork;

/* The work in an object that lies near code for hidden features. */
typedef struct {
    const LpObject *key;
    uint64_t work;
    LpCpuFeatures features;
} Suspect;

static LpTable chunks = LP_TABLE_OF(Chunk);
static LpCpuFeatures hidden;
static LpEvent estimated;

/* Matches within the C library are ignored. A static executable holds that library too, and the
   versions of its functions differ little in speed. */
static LpCpuFeatures search(LpObject *object, Addr start, Addr end)
{
    if (lp_object_at(start) != object || !lp_guest_can_read(start, end - start))
        return 0;
    LpCpuFeatures found = 0;
    for (unsigned feature = 0; hidden >> feature; feature++) {
        if (!(hidden >> feature & 1))
            continue;
        Addr at = start + lp_cpu_find_feature(feature, lp_guest_pointer(start), end - start);
        if (at < end && lp_group_at(object, at) != LP_GROUP_LIBC)
            found |= 1U << feature;
    }
    return found;
}

static LpCpuFeatures features_of_chunk(LpObject *object, Addr start, Addr segment_end)
{
    uint32_t searched = chunks.count;
    Chunk *chunk = lp_table_get(&chunks, &(Chunk){.key = {object, start}});
    Addr end = segment_end - start > CHUNK_SIZE ? start + CHUNK_SIZE : segment_end;
    if (chunks.count > searched)
        chunk->features = search(object, start + object->bias, end + object->bias);
    return chunk->features;
}

/* A call into a profiled library may lead anywhere within it. */
static LpCpuFeatures features_near(LpObject *object, const LpRoutine *routine)
{
    LpCpuFeatures found = 0;
    for (uint32_t i = 0; i < object->image.code_count; i++) {
        LpRange segment = object->image.code[i].range;
        for (Addr start = segment.start; start < segment.end; start += CHUNK_SIZE)
            if (routine->group != LP_GROUP_PROGRAM ||
                (start < routine->address + NEAR && routine->address < start + CHUNK_SIZE + NEAR))
                found |= features_of_chunk(object, start, segment.end);
    }
    return found;
}

/* Returns NULL for the C library and the loader. */
static LpObject *object_of(const LpRoutine *routine)
{
    if (routine->group < LP_GROUP_FIRST_OTHER)
        return routine->group == LP_GROUP_PROGRAM ? routine->home : NULL;
    LpObject *object = &lp_anonymous;
    while (object && object->group != routine->group)
        object = object->next;
    return object;
}

/* Fills a table of RoutineWork, and returns its sum. */
static uint64_t gather_work(LpTable *routines)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        const LpNode *node = lp_tree.awake[i];
        LpCost self = lp_node_self(node);
        uint64_t work = self.of[estimated] - self.of[LP_WAITING_NS];
        ((RoutineWork *)lp_table_get(routines, &node->routine))->work += work;
        total += work;
    }
    return total;
}

static void warn(LpExport *export, const Suspect *suspect)
{
    LpWriter names = {0};
    for (unsigned feature = 0; suspect->features >> feature; feature++) {
        if (!(suspect->features >> feature & 1))
            continue;
        lp_write(&names, !names.size ? "" : suspect->features >> feature > 1 ? ", " : " and ");
        lp_write(&names, lp_cpu_feature_name(feature));
    }
    lp_write_char(&names, '\0');
    LpText sentence = lp_export_text(
        export, lp_string("Valgrind hid this CPU's %s instructions from %s, which has code for "
                          "them. Natively it may be several times as fast as estimated.",
                          names.bytes, lp_basename(lp_string_of(suspect->key->path))));
    lp_table_add(&export->profile->warnings, &sentence);
    lp_free(names.bytes);
}

static void export_warnings(LpExport *export)
{
    LpTable routines = LP_TABLE_OF(RoutineWork), suspects = LP_TABLE_OF(Suspect);
    uint64_t total = gather_work(&routines);
    LP_EACH (const RoutineWork, routine, &routines) {
        LpObject *object =
            routine->work > total / NEGLIGIBLE_PARTS ? object_of(routine->key) : NULL;
        LpCpuFeatures features = object ? features_near(object, routine->key) : 0;
        if (!features)
            continue;
        Suspect *suspect = lp_table_get(&suspects, &object);
        suspect->work += routine->work;
        suspect->features |= features;
    }
    LP_EACH (const Suspect, suspect, &suspects)
        if (suspect->work >= total / 100 * LEAST_PERCENT)
            warn(export, suspect);
    lp_table_clear(&suspects);
    lp_table_clear(&routines);
}

void lp_observe_hidden_features(LpEvent estimate)
{
    static const LpObserver observer = {.export = export_warnings};
    estimated = estimate;
    hidden = lp_cpu_hidden_features();
    if (hidden)
        lp_add_observer(&observer);
}
