/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "keeper/processes.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/list.h"
#include "common/base/table.h"
#include "common/protocols/keeper.h"
#include "hosted/host.h"

/* Ended processes stay in the table, so that no id is given out twice. The first is the process
   that Valgrind was started on. */
static LpTable processes = LP_TABLE_OF(LpKeptProcess);
static LpList live; /* Indexes into the table. */
static bool are_checkpoints_hidden;

static LpKeptProcess *live_process(uint32_t position)
{
    return lp_table_at(&processes, live.items[position]);
}

static bool is_known(uint32_t id)
{
    return lp_table_find(&processes, &id) != LP_NONE;
}

LpKeptProcess *lp_job_process(uint32_t id, int channel)
{
    if (is_known(id))
        return lp_table_get(&processes, &id);
    lp_list_add(&live, processes.count);
    LpKeptProcess *process = lp_table_get(&processes, &id);
    process->channel = channel;
    process->visible_at_ms = lp_now_ms() + LP_CHECKPOINT_AGE_MS;
    return process;
}

LpKeptProcess *lp_add_child(uint32_t pid, int channel)
{
    static uint32_t next_spare_id = LP_FIRST_SPARE_ID;
    return lp_job_process(pid && !is_known(pid) ? pid : next_spare_id++, channel);
}

static void discard(LpWriter *bytes)
{
    lp_free(bytes->bytes);
    *bytes = (LpWriter){0};
}

/* Appends the lines that are not known yet. Thousands of children may report the same line. */
static void add_new_lines(LpWriter *known, const LpWriter *lines)
{
    if (!known->size)
        lp_write_char(known, '\n');
    for (size_t start = 0, end = 0; end < lines->size; end++) {
        if (lines->bytes[end] != '\n')
            continue;
        size_t before = known->size;
        lp_write_bytes(known, lines->bytes + start, end + 1 - start);
        const char *with_newlines = known->bytes + before - 1;
        if (memmem(known->bytes, before, with_newlines, known->size - before + 1))
            known->size = before;
        start = end + 1;
    }
}

void lp_take_report(LpKeptProcess *process, uint32_t parent_id)
{
    if (is_known(parent_id)) {
        LpKeptProcess *parent = lp_table_get(&processes, &parent_id);
        add_new_lines(&parent->reports, &process->input);
        parent->report_count += !process->has_reported;
    }
    process->has_reported = true;
    discard(&process->input);
}

static bool has_unwritten_checkpoint(const LpKeptProcess *process)
{
    return process->checkpoint.size && !process->checkpoint_is_on_disk;
}

static void write_checkpoint(LpKeptProcess *process)
{
    if (has_unwritten_checkpoint(process))
        free(lp_write_job_file(process->key, process->checkpoint_part, &process->checkpoint).path);
    process->checkpoint_is_on_disk = true;
}

void lp_take_checkpoint(LpKeptProcess *process, uint32_t part)
{
    bool replaces_file = process->checkpoint.size && process->checkpoint_is_on_disk;
    discard(&process->checkpoint);
    process->checkpoint = process->input;
    process->input = (LpWriter){0};
    process->checkpoint_part = part;
    process->checkpoint_is_on_disk = false;

    /* The file is replaced at once, since the next request may be a dump that repeats the costs in
       the earlier checkpoint. */
    if (replaces_file)
        write_checkpoint(process);
}

/* Once the first process has ended, a script may go on to read the job's files. The script must
   find a file for each process that is still running. */
static void write_all_checkpoints(void)
{
    for (uint32_t i = 0; i < live.count; i++)
        write_checkpoint(live_process(i));
}

LpWritten lp_take_whole_part(LpKeptProcess *process, uint32_t part, bool is_at_exit)
{
    if (part == process->checkpoint_part)
        discard(&process->checkpoint);
    if (is_at_exit && process == processes.records)
        write_all_checkpoints();
    LpWritten written = lp_write_job_file(process->key, part, &process->input);
    discard(&process->input);
    return written;
}

void lp_hide_checkpoints(void)
{
    are_checkpoints_hidden = true;
    for (uint32_t i = 0; i < live.count; i++) {
        LpKeptProcess *process = live_process(i);
        if (process->checkpoint.size)
            lp_remove_job_file(process->key, process->checkpoint_part);
        process->checkpoint_is_on_disk = false;
    }
}

int lp_write_due_checkpoints(void)
{
    uint64_t now = lp_now_ms(), next = UINT64_MAX;
    for (uint32_t i = 0; i < live.count && !are_checkpoints_hidden; i++) {
        LpKeptProcess *process = live_process(i);
        if (process->visible_at_ms <= now)
            write_checkpoint(process);
        else if (has_unwritten_checkpoint(process) && process->visible_at_ms < next)
            next = process->visible_at_ms;
    }
    return next == UINT64_MAX ? -1 : (int)(next - now);
}

void lp_end_processes(int channel)
{
    for (uint32_t i = live.count; i--;) {
        LpKeptProcess *process = live_process(i);
        if (process->channel != channel)
            continue;
        write_checkpoint(process);
        discard(&process->checkpoint);
        discard(&process->input);
        discard(&process->reports);
        live.items[i] = live.items[--live.count];
    }
}
