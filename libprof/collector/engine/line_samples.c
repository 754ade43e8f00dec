/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/line_samples.h"

#include "common/base/pool.h"
#include "common/profile/frames.h"

/* An instruction with less than one part in this many of all executions is exported without its
   line. That bounds the work of looking up lines, and the size of the file. */
enum { RAREST_WITH_LINE = 20000 };

typedef struct {
    struct {
        LpRoutine *routine;
        struct LpObject *object;
        uintptr_t address;
    } key;
    uint64_t executions;
} Sample;

/* These outlast a dump, so that no address is looked up twice. */
typedef struct {
    struct {
        struct LpObject *object;
        uintptr_t address;
    } key;
    uint32_t *frame;
} Answer;

static LpTable samples = LP_TABLE_OF(Sample), answers = LP_TABLE_OF(Answer);
static uint64_t all_executions;

void lp_add_line_sample(LpRoutine *routine, struct LpObject *object, uintptr_t address,
                        uint64_t executions)
{
    Sample wanted = {.key = {routine, object, address}};
    ((Sample *)lp_table_get(&samples, &wanted.key))->executions += executions;
    all_executions += executions;
}

static bool deserves_line(const Sample *sample)
{
    return sample->executions >= all_executions / RAREST_WITH_LINE;
}

void lp_locate_line_samples(void ask(struct LpObject *object, uintptr_t address, uint32_t *frame))
{
    static LpPool pool;
    LP_EACH (const Sample, sample, &samples) {
        if (!deserves_line(sample))
            continue;
        Answer wanted = {.key = {sample->key.object, sample->key.address}};
        Answer *answer = lp_table_get(&answers, &wanted.key);
        if (answer->frame)
            continue;
        answer->frame = lp_pool_take(&pool, sizeof(uint64_t));
        *answer->frame = LP_NONE;
        ask(sample->key.object, sample->key.address, answer->frame);
    }
}

static uint32_t known_frame(const Sample *sample)
{
    Answer wanted = {.key = {sample->key.object, sample->key.address}};
    uint32_t index = lp_table_find(&answers, &wanted.key);
    return index == LP_NONE ? LP_NONE : *((Answer *)lp_table_at(&answers, index))->frame;
}

static LpLineSample record_of(LpExport *export, const Sample *sample)
{
    LpRoutine *routine = sample->key.routine;
    LpLineSample record = {.key = {0, lp_export_function(export, routine), LP_NONE}};
    uint32_t frame = deserves_line(sample) ? known_frame(sample) : LP_NONE;
    if (frame != LP_NONE)
        record.key.frame = lp_export_frame(
            export, lp_without_inner_system_frames(export->frames, export->texts, frame));
    else if (deserves_line(sample) && sample->key.object == routine->home)
        record.key.address = sample->key.address;
    return record;
}

void lp_export_line_samples(LpExport *export)
{
    LP_EACH (const Sample, sample, &samples) {
        if (sample->key.routine->export_serial != export->serial)
            continue; /* It has no cost of its own, as the cold part of a function has none. */
        LpLineSample wanted = record_of(export, sample);
        LpLineSample *record = lp_table_get(&export->profile->line_samples, &wanted.key);
        record->instructions += sample->executions;
    }
}

static const Sample *find_sample(LpRoutine *routine, uintptr_t address)
{
    Sample wanted = {.key = {routine, routine->home, address}};
    uint32_t index = lp_table_find(&samples, &wanted.key);
    return index == LP_NONE ? NULL : lp_table_at(&samples, index);
}

void lp_export_growing_loop(LpExport *export, LpRoutine *routine, uintptr_t address)
{
    const Sample *sample = find_sample(routine, address);
    if (!sample)
        return;
    LpLineSample wanted = record_of(export, sample);
    LpTable *records = &export->profile->line_samples;
    uint32_t index = lp_table_find(records, &wanted.key);
    if (index != LP_NONE)
        ((LpLineSample *)lp_table_at(records, index))->closes_growing_loop = true;
}

uint64_t lp_sampled_executions(LpRoutine *routine, uintptr_t address)
{
    const Sample *sample = find_sample(routine, address);
    return sample ? sample->executions : 0;
}

uint64_t lp_sampled_between(const LpRoutine *routine, uintptr_t first, uintptr_t last)
{
    uint64_t sum = 0;
    LP_EACH (const Sample, sample, &samples)
        if (sample->key.routine == routine && sample->key.address >= first &&
            sample->key.address <= last)
            sum += sample->executions;
    return sum;
}

void lp_line_samples_zero(void)
{
    lp_table_clear(&samples);
    all_executions = 0;
}
