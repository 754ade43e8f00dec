/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/stalls.h"

#include <asm/unistd.h>

#include "collector/detection/pauses.h"
#include "collector/estimate/pricing.h"
#include "common/base/escape.h"

/* A saving of less than this part of the elapsed time, 2%, makes no finding. */
enum { NEGLIGIBLE_PARTS = 50 };

typedef struct {
    struct {
        LpNode *cause;
        const LpDetector *detector;
    } key;
    uint64_t count, amount, saving;
    char *subject; /* NULL unless all the stalls had the same */
} Entry;

/* The length of the time that some periods cover. They are added as they end. */
typedef struct {
    uint64_t length, end;
} Coverage;

typedef struct {
    uint32_t key;           /* the thread */
    uint64_t waited_before; /* lp_time_waited, as its latest system call began */
} Thread;

static LpTable entries = LP_TABLE_OF(Entry), threads = LP_TABLE_OF(Thread);
static Coverage stalled, waited;

/* Returns how much of the period lies after all the earlier ones. */
static uint64_t cover(Coverage *coverage, uint64_t from, uint64_t to)
{
    if (from < coverage->end)
        from = coverage->end;
    if (to <= from)
        return 0;
    coverage->length += to - from;
    coverage->end = to;
    return to - from;
}

void lp_note_stall(LpNode *cause, const LpDetector *detector, LpStall stall)
{
    Entry *entry = lp_table_get(&entries, &(Entry){.key = {cause, detector}});
    if (!entry->count && stall.subject) {
        entry->subject = lp_copy_of_text(stall.subject);
    } else if (entry->subject && !(stall.subject && lp_equal(entry->subject, stall.subject))) {
        lp_free(entry->subject);
        entry->subject = NULL;
    }
    entry->count++;
    entry->amount += stall.amount;
    entry->saving += cover(&stalled, stall.from, stall.to);
}

bool lp_awaits_thread(const LpSystemCall *call)
{
    return call->number == __NR_futex && lp_is_sleep(call) && !call->arguments[3];
}

void lp_stalls_before_system_call(const LpSystemCall *call)
{
    if (waited.length)
        ((Thread *)lp_table_get(&threads, &call->thread))->waited_before = waited.length;
}

/* A wait for a thread is left out, since Valgrind lengthens it by slowing that thread. */
void lp_stalls_after_system_call(const LpSystemCall *call)
{
    if (!call->has_waited || (call->number == __NR_futex && !call->error) || lp_awaits_thread(call))
        return;
    cover(&waited, call->began_ns, lp_end_of_call(call));

    /* A long wait also fills the gaps between the shorter ones that have ended during it. */
    const Thread *thread = lp_table_get(&threads, &call->thread);
    if (waited.length < thread->waited_before + call->spent_ns)
        waited.length = thread->waited_before + call->spent_ns;
}

uint64_t lp_time_waited(void)
{
    return waited.length;
}

static uint64_t native_elapsed_time(void)
{
    uint64_t waiting = waited.length > stalled.length ? waited.length : stalled.length;
    return waiting + lp_time_of_run() / LP_PS_PER_NS;
}

static bool is_proven(const Entry *entry)
{
    const LpDetector *detector = entry->key.detector;
    return entry->count >= detector->kind->least_wasteful &&
           !(detector->is_needed && detector->is_needed(lp_watch(entry->key.cause)));
}

/* Returns 0 if the entry makes no finding. The findings of one kind share the most that the kind
   can save. */
static uint64_t saving_of(const Entry *entry, uint64_t elapsed)
{
    const LpDetector *detector = entry->key.detector;
    if (entry->saving < elapsed / NEGLIGIBLE_PARTS || !is_proven(entry))
        return 0;
    uint64_t remaining = detector->least_elapsed_time ? detector->least_elapsed_time() : 0;
    uint64_t most = elapsed > remaining ? elapsed - remaining : 0, of_kind = 0;
    LP_EACH (const Entry, other, &entries)
        of_kind += other->key.detector == detector && is_proven(other) ? other->saving : 0;
    uint64_t saving = of_kind > most ? lp_scaled(entry->saving, most, of_kind) : entry->saving;
    return saving < elapsed / NEGLIGIBLE_PARTS ? 0 : saving;
}

uint64_t lp_time_of_stalled_run(void)
{
    uint64_t elapsed = entries.count ? native_elapsed_time() : 0;
    LP_EACH (const Entry, entry, &entries)
        if (saving_of(entry, elapsed))
            return elapsed;
    return 0;
}

static void export_entry(LpExport *export, const Entry *entry, uint64_t saving)
{
    LpProfile *profile = export->profile;
    LpNode *cause = entry->key.cause;
    LpFinding wanted = {.key = {lp_intern(&profile->texts, entry->key.detector->kind->name),
                                lp_export_context(export, cause),
                                lp_export_function(export, cause->routine), LP_UNKNOWN}};
    if (entry->subject)
        wanted.key.subject = lp_intern_escaped(&profile->texts, entry->subject);
    LpFinding *finding = lp_table_get(&profile->findings, &wanted.key);
    finding->calls += lp_node_calls(cause);
    finding->examined += lp_watch(cause)->system_calls;
    finding->wasteful += entry->count;
    finding->amount += entry->amount;
    finding->elapsed_saving_ns += saving;
}

void lp_stalls_export(LpExport *export)
{
    uint64_t elapsed = entries.count ? native_elapsed_time() : 0;
    LP_EACH (const Entry, entry, &entries) {
        uint64_t saving = saving_of(entry, elapsed);
        if (saving)
            export_entry(export, entry, saving);
    }
}

void lp_stalls_clear(void)
{
    LP_EACH (Entry, entry, &entries)
        lp_free(entry->subject);
    lp_table_clear(&entries);
    lp_table_clear(&threads);
    stalled = waited = (Coverage){0};
}
