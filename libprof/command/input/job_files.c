/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/job_files.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "command/command.h"
#include "command/process_option.h"
#include "command/read/lines.h"
#include "command/read/record_lines.h"
#include "common/base/escape.h"
#include "common/base/format.h"
#include "common/base/sort.h"

/* A file server's clock may be behind that of the machine that ran the job. */
enum { CLOCK_ERROR_SECONDS = 600 };

void lp_files_add(LpFiles *files, const char *path)
{
    size_t size = strlen(path) + 1;
    files->paths = lp_reallocate(files->paths, (size_t)files->count + 1, sizeof(char *));
    files->paths[files->count++] = memcpy(lp_allocate(size, 1), path, size);
}

void lp_files_free(LpFiles *files)
{
    for (int i = 0; i < files->count; i++)
        lp_free(files->paths[i]);
    lp_free(files->paths);
    *files = (LpFiles){0};
}

static bool is_past_graph(FILE *stream, off_t offset)
{
    char start[sizeof LP_RECORD_PREFIX "at "];
    if (fseeko(stream, offset, SEEK_SET) != 0 || fscanf(stream, "%*[^\n]") == EOF ||
        fscanf(stream, " ") == EOF || !fgets(start, sizeof start, stream))
        return true;
    return lp_starts_with(start, LP_RECORD_PREFIX) && !lp_equal(start, LP_RECORD_PREFIX "at ");
}

/* The process records are the first after the call graph. A binary search finds the graph's end, so
   that a large file need not be read. */
static void skip_most_of_graph(FILE *stream, off_t size)
{
    enum { NEAR = 16384 };
    off_t low = 0;
    for (off_t high = size; high - low > NEAR;) {
        off_t middle = low + (high - low) / 2;
        *(is_past_graph(stream, middle) ? &high : &low) = middle;
    }
    fseeko(stream, low, SEEK_SET);
    for (int byte = 0; byte != '\n' && byte != EOF;)
        byte = getc(stream);
}

typedef enum { EVERY_PART, ANY_PART } Search;

/* Returns a profile that holds only the file's process records. Any damage is reported later, when
   the whole file is read. */
static LpProfile processes_in(const char *path, Search search)
{
    static const char start[] = LP_RECORD_PREFIX "process ";
    LpProfile profile;
    lp_profile_init(&profile);
    struct stat status;
    bool is_file = !lp_equal(path, "-") && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    LpLines lines = {.stream = is_file ? fopen(path, "r") : NULL};
    if (!lines.stream)
        return profile;
    char head[sizeof "\xef\xbb\xbf#"] = "";
    bool reads_on = fgets(head, sizeof head, lines.stream) && strchr(head, '#');
    if (reads_on && search == ANY_PART)
        skip_most_of_graph(lines.stream, status.st_size);
    LpParser parser = {.reader = &(LpReader){.profile = &profile}, .profile = &profile};
    while (reads_on && lp_next_line(&lines) == LP_LINE_READ) {
        if (lp_starts_with(lines.line, start)) {
            parser.at = lines.line + strlen(LP_RECORD_PREFIX);
            parser.end = lines.line_end;
            lp_parse_record(&parser);
            reads_on = search == EVERY_PART;
        }
    }
    fclose(lines.stream);
    lp_lines_free(&lines);
    return profile;
}

/* Returns the process that wrote the file, or a zeroed record if the parts found are not all of one
   process. The record's texts are not valid. */
static LpProcess writer_of(const char *path, Search search)
{
    LpProfile profile = processes_in(path, search);
    const LpProcess *first = profile.processes.records;
    LpProcess writer = profile.processes.count ? *first : (LpProcess){0};
    LP_EACH (const LpProcess, part, &profile.processes)
        if (part->key.pid != first->key.pid)
            writer = (LpProcess){0};
    lp_profile_free(&profile);
    return writer;
}

uint64_t lp_job_of_file(const char *path)
{
    return writer_of(path, ANY_PART).job;
}

uint32_t lp_pid_of_file(const char *path)
{
    return writer_of(path, EVERY_PART).key.pid;
}

char *lp_first_command_in(const char *path)
{
    LpProfile profile = processes_in(path, ANY_PART);
    const LpProcess *part = profile.processes.records;
    bool is_first = profile.processes.count && !part->parent_pid && !part->key.part;
    char *command = is_first ? lp_unescape(lp_profile_text(&profile, part->key.command)) : NULL;
    lp_profile_free(&profile);
    return command;
}

char *lp_program_of_file(const char *path)
{
    LpProfile profile = processes_in(path, ANY_PART);
    const LpProcess *part = profile.processes.records;
    char *program = NULL;
    if (profile.processes.count) {
        /* The program's path may contain blanks, so it is taken to end with the program's base
           name. */
        program = lp_unescape(lp_profile_text(&profile, part->key.command));
        char *name = lp_unescape(lp_profile_text(&profile, part->program)), *end = program;
        while (*name && (end = strstr(end, name)) && !strchr(" ", end[strlen(name)]))
            end++;
        if (end)
            end[strlen(name)] = '\0';
        lp_free(name);
    }
    lp_profile_free(&profile);
    return program;
}

/* Returns a glob for the other files of a job. Their names differ from `path` only in their
   numbers, and in the .PID and .PART at their ends. */
static char *pattern_of_names_like(const char *path)
{
    const char *name = lp_basename(path), *end = name + strlen(name);
    while (end > name + 1 && (isdigit((unsigned char)end[-1]) || end[-1] == '.'))
        end--;
    LpWriter pattern = {0};
    for (const char *at = path; at < end; at++) {
        bool is_number = at >= name && isdigit((unsigned char)*at);
        lp_write(&pattern, strchr("*?[\\", *at) ? "\\" : "");
        lp_write_char(&pattern, (char)(is_number ? '*' : *at));
    }
    lp_write_bytes(&pattern, "*", sizeof "*");
    return pattern.bytes;
}

static bool was_written_since(const char *path, uint64_t job)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           status.st_mtime + CLOCK_ERROR_SECONDS >= (int64_t)(job / 1000000);
}

static int compare_paths(const void *left, const void *right, void *unused)
{
    (void)unused;
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

typedef struct {
    uint64_t key;
} Seen;

static void add_names_like(LpFiles *names, const char *path)
{
    glob_t found = {0};
    char *pattern = pattern_of_names_like(path);
    if (glob(pattern, GLOB_NOSORT, NULL, &found) != 0)
        lp_exit_if_out_of_memory();
    lp_sort(found.gl_pathv, (uint32_t)found.gl_pathc, sizeof(char *), compare_paths, NULL);
    for (size_t i = 0; i < found.gl_pathc; i++)
        lp_files_add(names, found.gl_pathv[i]);
    globfree(&found);
    lp_free(pattern);
}

/* A process that has lost the right to write beside the others writes in the temporary directory,
   so that is searched too. */
static LpFiles candidates_for_job(const char *path, uint64_t job)
{
    LpFiles names = {0};
    if (!job)
        return names;
    LpWriter elsewhere = {0};
    lp_write(&elsewhere, lp_temporary_directory());
    lp_write_char(&elsewhere, '/');
    lp_write(&elsewhere, lp_basename(path));
    lp_write_char(&elsewhere, '\0');
    add_names_like(&names, path);
    add_names_like(&names, elsewhere.bytes);
    lp_free(elsewhere.bytes);
    return names;
}

/* Returns the process that wrote the file, or a zeroed record if the file is from another job. */
static LpProcess part_of_job(const char *path, uint64_t job)
{
    LpProcess part = was_written_since(path, job) ? writer_of(path, ANY_PART) : (LpProcess){0};
    return part.job == job ? part : (LpProcess){0};
}

uint32_t lp_processes_in_job(const char *path)
{
    LpTable pids = LP_TABLE_OF(Seen);
    uint64_t job = writer_of(path, ANY_PART).job;
    LpFiles found = candidates_for_job(path, job);
    for (int i = 0; i < found.count; i++) {
        Seen pid = {part_of_job(found.paths[i], job).key.pid};
        if (pid.key)
            lp_table_add(&pids, &pid);
    }
    uint32_t count = pids.count;
    lp_table_clear(&pids);
    lp_files_free(&found);
    return count;
}

LpFiles lp_files_of_job(const char *path)
{
    LpTable parts = LP_TABLE_OF(Seen);
    LpFiles files = {0};
    uint64_t job = writer_of(path, EVERY_PART).job;
    LpFiles found = candidates_for_job(path, job);
    for (int i = 0; i < found.count; i++) {
        const char *other = found.paths[i];
        LpProcess writer =
            part_of_job(other, job).job ? writer_of(other, EVERY_PART) : (LpProcess){0};
        Seen part = {(uint64_t)writer.key.pid << 32 | writer.key.part};
        /* A part that was already seen is a copy of another file. */
        if (!writer.job || lp_table_find(&parts, &part) != LP_NONE)
            continue;
        lp_files_add(&files, other);
        lp_table_add(&parts, &part);
    }
    lp_table_clear(&parts);
    lp_files_free(&found);
    return files;
}

/* A process is matched by the last program that it ran. Otherwise every child of make would count
   as make. */
typedef struct {
    uint32_t key; /* the pid */
    uint32_t last_part;
    bool is_chosen;
} Choice;

static void choose_among(LpTable *choices, const LpProfile *file)
{
    LP_EACH (const LpProcess, part, &file->processes) {
        Choice *choice = lp_table_get(choices, &part->key.pid);
        if (part->key.part < choice->last_part)
            continue;
        choice->last_part = part->key.part;
        choice->is_chosen =
            lp_is_chosen_process(part->key.pid, lp_profile_text(file, part->key.command));
    }
}

static bool keep_if_chosen(LpFiles *kept, const char *path, const LpProfile *file, LpTable *choices)
{
    uint32_t chosen = 0;
    LP_EACH (const LpProcess, part, &file->processes)
        chosen += ((Choice *)lp_table_get(choices, &part->key.pid))->is_chosen;
    if (!file->processes.count)
        lp_error("%s: --process needs a file that `libprof run` wrote, and not a pipe", path);
    else if (chosen && chosen < file->processes.count)
        lp_error("%s is a sum, which --process cannot take apart; name the job's own files", path);
    else if (chosen)
        lp_files_add(kept, path);
    return file->processes.count && (!chosen || chosen == file->processes.count);
}

bool lp_keep_chosen_processes(LpFiles *files)
{
    if (!lp_process_option(0))
        return true;
    LpTable choices = LP_TABLE_OF(Choice);
    LpProfile *contents = lp_allocate((size_t)files->count, sizeof *contents);
    for (int i = 0; i < files->count; i++) {
        contents[i] = processes_in(files->paths[i], EVERY_PART);
        choose_among(&choices, &contents[i]);
    }
    LpFiles kept = {0};
    bool usable = true;
    for (int i = 0; i < files->count; i++) {
        usable = usable && keep_if_chosen(&kept, files->paths[i], &contents[i], &choices);
        lp_profile_free(&contents[i]);
    }
    if (usable && !kept.count)
        lp_error("no process matches --process=%s; `libprof processes` lists them",
                 lp_process_option(0));
    lp_free(contents);
    lp_table_clear(&choices);
    lp_files_free(files);
    *files = kept;
    return usable && kept.count;
}
