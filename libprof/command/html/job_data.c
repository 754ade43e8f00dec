/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/job_data.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "command/analysis/job/process_tree.h"
#include "command/analysis/job/work.h"
#include "command/html/packing.h"
#include "command/html/page_data.h"
#include "command/input/load.h"
#include "common/base/sort.h"
#include "hosted/host.h"

/* A page can show only this many processes on their own, which limits the page of a large build.
   The limit in bytes is on the total size of their profile files. */
enum { MOST_PROCESSES_ALONE = 200, MOST_BYTES_ALONE = 64 << 20 };

typedef struct {
    uint32_t key; /* the pid */
    uint64_t work, bytes;
    LpFiles files;
} Process;

static LpTable files_by_process(const LpFiles *files)
{
    LpTable processes = LP_TABLE_OF(Process);
    for (int i = 0; i < files->count; i++) {
        uint32_t pid = lp_pid_of_file(files->paths[i]);
        Process *process = lp_table_get(&processes, &pid);
        lp_files_add(&process->files, files->paths[i]);
        struct stat status;
        if (stat(files->paths[i], &status) == 0)
            process->bytes += (uint64_t)status.st_size;
    }
    return processes;
}

/* Each process is compressed, since together the processes of a job take several times the room of
   their sum. */
static void write_process(FILE *stream, uint32_t pid, LpProfile *profile,
                          const LpPageOptions *options)
{
    char *json;
    size_t size;
    FILE *memory = open_memstream(&json, &size);
    if (!memory)
        lp_out_of_memory();
    lp_write_page_data(memory, profile, options);
    bool has_failed = ferror(memory);
    if (fclose(memory) != 0 || has_failed)
        lp_out_of_memory();
    fprintf(stream, "%u ", pid);
    lp_write_packed(stream, json, size);
    fputc('\n', stream);
    free(json);
}

static void write_costliest(FILE *stream, const LpTable *processes, LpPageOptions options)
{
    options.is_part = true;
    uint32_t *order = lp_largest_first(processes, offsetof(Process, work));
    uint64_t bytes_left = MOST_BYTES_ALONE;
    for (uint32_t i = 0; i < processes->count && i < MOST_PROCESSES_ALONE; i++) {
        const Process *process = lp_table_at(processes, order[i]);
        LpProfile profile;
        if (process->bytes > bytes_left || !lp_load_quietly(&profile, &process->files, 0))
            continue;
        bytes_left -= process->bytes;
        write_process(stream, process->key, &profile, &options);
        lp_profile_free(&profile);
    }
    lp_free(order);
}

static void write_processes(FILE *stream, const LpProcessTree *tree, const LpProfile *sum,
                            const LpFiles *files, const LpPageOptions *options)
{
    LpTable processes = files_by_process(files);
    for (const LpJobProcess *each = tree->processes; each < tree->processes + tree->count; each++) {
        uint32_t index = lp_table_find(&processes, &each->key);
        if (index != LP_NONE)
            ((Process *)lp_table_at(&processes, index))->work = lp_work_of(sum, each->cost);
    }
    /* A file that is itself a sum has the pid 0 here. It may hold a part of any process, so no
       process could be shown whole. */
    if (lp_table_find(&processes, &(uint32_t){0}) == LP_NONE)
        write_costliest(stream, &processes, *options);
    LP_EACH (Process, process, &processes)
        lp_files_free(&process->files);
    lp_table_clear(&processes);
}

void lp_write_job_data(FILE *stream, LpProfile *sum, const LpFiles *files,
                       const LpPageOptions *options)
{
    LpProcessTree tree = lp_process_tree(sum);
    if (tree.count > 1)
        write_processes(stream, &tree, sum, files, options);
    lp_process_tree_free(&tree);
    /* The sum is not compressed, so that whoever passes a page on can first search it for private
       text. */
    fputs("0 ", stream);
    lp_write_page_data(stream, sum, options);
    fputc('\n', stream);
}
