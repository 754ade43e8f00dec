/* Patterns that are wasteful as a rule, but needed in some runs. The argument names the case.

   Each case runs twice, and dumps a profile in between. Only the second time does it show why the
   pattern is needed. The case is inlined into both places, so they have call sites of their own. */
#define _GNU_SOURCE
#include <callgrind.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define PATTERN(name) static inline __attribute__((always_inline)) void name(bool is_needed)
#define REPEAT(count) for (int i = 0; i < (count); i++)

static char buffer[4096];

static void run_child(void)
{
    if (!fork())
        _exit(0);
    wait(NULL);
}

static void *do_nothing(void *unused)
{
    return unused;
}

static void run_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, do_nothing, NULL);
    pthread_join(thread, NULL);
}

static int new_file(int flags)
{
    int file = open("file", O_RDWR | O_CREAT | O_TRUNC | flags, 0600);
    ftruncate(file, 1 << 20);
    return file;
}

PATTERN(pid_before_a_fork)
{
    REPEAT (2000)
        getpid();
    if (is_needed)
        run_child();
}

PATTERN(directory_before_a_move)
{
    REPEAT (2000)
        getcwd(buffer, sizeof buffer);
    if (is_needed)
        chdir(".");
}

PATTERN(variable_that_is_set_for_one_call)
{
    REPEAT (20000) {
        if (i == 15000)
            setenv(is_needed ? "MODE" : "OTHER", "1", 1);
        getenv("MODE");
        if (i == 15000)
            unsetenv(is_needed ? "MODE" : "OTHER");
    }
}

PATTERN(number_in_another_locale)
{
    REPEAT (2000) {
        if (is_needed && i == 1000)
            setlocale(LC_NUMERIC, "C.UTF-8");
        strtod("1,5", NULL);
    }
}

PATTERN(switched_time_zone)
{
    unsetenv("TZ");
    REPEAT (300) {
        if (is_needed)
            setenv("TZ", i % 2 ? "Europe/Paris" : "Asia/Tokyo", 1);
        localtime(&(time_t){i});
    }
}

static sigjmp_buf place;

static void jump_back(int number)
{
    siglongjmp(place, number);
}

/* A function that calls sigsetjmp cannot be inlined. */
static void jump_out_of_a_handler(bool is_needed)
{
    signal(SIGUSR1, jump_back);
    for (volatile int i = 0; i < 200; i++)
        if (!sigsetjmp(place, 1))
            is_needed ? (void)raise(SIGUSR1) : jump_back(1);
}

PATTERN(file_watched_between_sleeps)
{
    close(new_file(0));
    REPEAT (500) {
        if (is_needed && i % 100 == 0)
            usleep(100);
        stat("file", &(struct stat){0});
    }
}

PATTERN(file_changed_for_one_call)
{
    close(new_file(0));
    REPEAT (3000) {
        if (is_needed && i == 2900)
            rename("file", "moved");
        access("file", F_OK);
        if (is_needed && i == 2900)
            rename("moved", "file");
    }
}

PATTERN(lock_tried_until_it_is_free)
{
    mkdir("lock", 0700);
    REPEAT (500) {
        if (is_needed && i == 499)
            rmdir("lock");
        mkdir("lock", 0700);
    }
}

PATTERN(file_awaited_between_sleeps)
{
    REPEAT (100) {
        if (is_needed)
            usleep(10);
        unlink("absent");
    }
}

/* The file is created by another spelling of its path. */
#define LOOK_BEFORE_CREATING(name, creation)                                                       \
    PATTERN(name)                                                                                  \
    {                                                                                              \
        close(new_file(0));                                                                        \
        REPEAT (200)                                                                               \
            rmdir("new");                                                                          \
        if (is_needed)                                                                             \
            creation;                                                                              \
    }

LOOK_BEFORE_CREATING(absent_until_opened, open("./new", O_WRONLY | O_CREAT, 0600))
LOOK_BEFORE_CREATING(absent_until_made_a_folder, mkdir("./new/", 0700))
LOOK_BEFORE_CREATING(absent_until_renamed, rename("file", "./new"))
LOOK_BEFORE_CREATING(absent_until_linked, linkat(AT_FDCWD, "file", AT_FDCWD, "./new", 0))
LOOK_BEFORE_CREATING(absent_until_made_a_symlink, symlink("file", "./new"))

PATTERN(paths_that_all_differ)
{
    REPEAT (300) {
        sprintf(buffer, "absent/%d", is_needed ? i : i % 10);
        unlink(buffer);
    }
}

PATTERN(folders_that_all_differ)
{
    REPEAT (300) {
        sprintf(buffer, "%d/absent", is_needed ? i : i % 10);
        unlink(buffer);
    }
}

PATTERN(headers_filled_in_afterwards)
{
    int file = new_file(0);
    REPEAT (200) {
        write(file, buffer, 100);
        lseek(file, -100, SEEK_CUR);
        if (is_needed)
            write(file, buffer, 8);
        else
            read(file, buffer, 8);
        lseek(file, 92, SEEK_CUR);
    }
}

PATTERN(return_after_a_long_read)
{
    static char room[50000];
    int file = new_file(0);
    REPEAT (200) {
        lseek(file, 0, SEEK_SET);
        read(file, room, is_needed ? sizeof room : 100);
    }
}

static void *report_on_files(void *unused)
{
    REPEAT (200) {
        close(open("file", O_RDONLY));
        write(100, buffer, 35);
    }
    return unused;
}

PATTERN(result_of_each_file_from_threads)
{
    dup2(new_file(0), 100);
    pthread_t threads[2];
    int count = is_needed ? 2 : 1;
    REPEAT (count)
        pthread_create(&threads[i], NULL, report_on_files, NULL);
    REPEAT (count)
        pthread_join(threads[i], NULL);
}

PATTERN(rest_of_a_pipe_for_a_child)
{
    int ends[2];
    pipe(ends);
    write(ends[1], buffer, sizeof buffer);
    REPEAT (1000)
        read(ends[0], buffer, 1);
    if (is_needed)
        run_child();
}

PATTERN(rest_of_standard_input)
{
    dup2(new_file(0), 0);
    ftruncate(0, 2000);
    REPEAT (is_needed ? 900 : 1001)
        read(0, buffer, 2);
}

PATTERN(bytes_of_an_inherited_file)
{
    int file = is_needed ? dup2(new_file(0), 0) : new_file(0);
    ftruncate(file, 1000);
    REPEAT (1001)
        read(file, buffer, 1);
}

PATTERN(bytes_of_an_inherited_pipe)
{
    int ends[2];
    pipe(ends);
    write(ends[1], buffer, 1000);
    close(ends[1]);
    int input = is_needed ? dup2(ends[0], 0) : ends[0];
    REPEAT (1001)
        read(input, buffer, 1);
}

/* The program's own choice concerns only the stream that it names. */
#define CHOOSE_BUFFERING(name, choice)                                                             \
    PATTERN(name)                                                                                  \
    {                                                                                              \
        FILE *lines = fdopen(new_file(0), "w");                                                    \
        FILE *stream = is_needed ? lines : fopen("/dev/null", "w");                                \
        choice;                                                                                    \
        REPEAT (300) {                                                                             \
            fputs("line\n", lines);                                                                \
            fflush(lines);                                                                         \
        }                                                                                          \
    }

CHOOSE_BUFFERING(lines_by_setvbuf, setvbuf(stream, NULL, _IONBF, 0))
CHOOSE_BUFFERING(lines_by_setbuf, setbuf(stream, NULL))
CHOOSE_BUFFERING(lines_by_setlinebuf, setlinebuf(stream))

/* The counts are of the whole run, so the whole messages must far outnumber the pieces. */
PATTERN(whole_messages)
{
    dup2(new_file(0), 2);
    REPEAT (is_needed ? 2000 : 100)
        write(2, "message\n", is_needed ? 8 : 3);
}

PATTERN(last_pieces_of_many_files)
{
    close(new_file(0));
    REPEAT (100) {
        int file = open("file", O_RDWR);
        lseek(file, 8192 * i, SEEK_SET);
        for (int piece = 0; piece < 5; piece++)
            read(file, buffer, is_needed && piece < 4 ? sizeof buffer : 100);
        close(file);
    }
}

PATTERN(unread_input_given_back)
{
    int file = is_needed ? dup2(new_file(0), 0) : new_file(0);
    REPEAT (500) {
        read(file, buffer, sizeof buffer);
        lseek(file, 20 - (off_t)sizeof buffer, SEEK_CUR);
    }
}

PATTERN(stream_with_threads)
{
    FILE *stream = fopen("/dev/null", "w");
    if (is_needed)
        run_thread();
    REPEAT (30000)
        putc('x', stream);
}

PATTERN(appended_records)
{
    int file = new_file(is_needed ? O_APPEND : 0);
    REPEAT (500)
        write(file, buffer, 35);
}

PATTERN(records_appended_by_a_changed_descriptor)
{
    int file = new_file(0);
    fcntl(file, F_SETFL, is_needed ? O_APPEND : 0);
    REPEAT (500)
        write(file, buffer, 35);
}

PATTERN(output_before_a_childs)
{
    int file = new_file(0);
    REPEAT (500)
        write(file, buffer, 35);
    if (is_needed)
        run_child();
}

PATTERN(durable_writes)
{
    int file = new_file(is_needed ? O_DSYNC : 0);
    REPEAT (60)
        write(file, buffer, 35);
}

PATTERN(appended_blocks)
{
    int file = new_file(is_needed ? O_APPEND : 0);
    REPEAT (500)
        write(file, buffer, 600);
}

PATTERN(acknowledged_syncs)
{
    int file = new_file(0), replies[2];
    pipe(replies);
    REPEAT (30) {
        write(file, buffer, 35);
        fdatasync(file);
        if (is_needed)
            write(replies[1], "ok", 2);
    }
}

PATTERN(file_that_grows_after_its_end)
{
    int file = new_file(0);
    ftruncate(file, 0);
    REPEAT (500) {
        if (is_needed && i == 400)
            ftruncate(file, 1);
        read(file, buffer, sizeof buffer);
    }
}

PATTERN(wiped_secret)
{
    REPEAT (3000) {
        if (is_needed)
            strcpy(buffer + 1000, "hunter2");
        memset(buffer, 0, sizeof buffer);
    }
}

PATTERN(padding_that_is_written_out)
{
    static char record[1024];
    FILE *stream = fopen("/dev/null", "w");
    REPEAT (5000) {
        strncpy(record, "name", sizeof record);
        fwrite(record, 1, is_needed ? sizeof record : 4, stream);
    }
}

PATTERN(padded_table_that_is_saved)
{
    static char table[3000][512];
    REPEAT (3000)
        strncpy(table[i], "name", sizeof table[i]);
    if (is_needed)
        write(open("/dev/null", O_WRONLY), table, sizeof table);
}

PATTERN(blocks_too_large_for_mallopt)
{
    REPEAT (30) {
        void *blocks[8];
        for (int block = 0; block < 8; block++)
            blocks[block] = malloc(is_needed ? 39 << 20 : 100 << 10);
        for (int block = 0; block < 8; block++)
            free(blocks[block]);
    }
}

/* The test reads the kind that the first run must show, and what the second must show of it. */
#define CASE(name, kind, outcome)                                                                  \
    if (strcmp(argv[1], #name) == 0) {                                                             \
        CALLGRIND_ZERO_STATS;                                                                      \
        name(false);                                                                               \
        CALLGRIND_DUMP_STATS;                                                                      \
        name(true);                                                                                \
        CALLGRIND_DUMP_STATS;                                                                      \
    }

int main(int argc, char **argv)
{
    CASE(pid_before_a_fork, "repeated-call", "nothing")
    CASE(directory_before_a_move, "repeated-call", "nothing")
    CASE(variable_that_is_set_for_one_call, "repeated-call", "nothing")
    CASE(number_in_another_locale, "repeated-call", "nothing")
    CASE(switched_time_zone, "hidden-syscalls", "nothing")
    CASE(jump_out_of_a_handler, "hidden-syscalls", "nothing")
    CASE(file_watched_between_sleeps, "repeated-call", "nothing")
    CASE(file_changed_for_one_call, "repeated-call", "nothing")
    CASE(lock_tried_until_it_is_free, "failing-calls", "nothing")
    CASE(file_awaited_between_sleeps, "failing-calls", "nothing")
    CASE(absent_until_opened, "failing-calls", "nothing")
    CASE(absent_until_made_a_folder, "failing-calls", "nothing")
    CASE(absent_until_renamed, "failing-calls", "nothing")
    CASE(absent_until_linked, "failing-calls", "nothing")
    CASE(absent_until_made_a_symlink, "failing-calls", "nothing")
    CASE(paths_that_all_differ, "failing-calls", "new-paths")
    CASE(folders_that_all_differ, "failing-calls", "nothing")
    CASE(headers_filled_in_afterwards, "short-seeks", "nothing")
    CASE(return_after_a_long_read, "short-seeks", "nothing")
    CASE(result_of_each_file_from_threads, "small-writes", "nothing")
    CASE(rest_of_a_pipe_for_a_child, "small-reads", "nothing")
    CASE(rest_of_standard_input, "small-reads", "nothing")
    CASE(bytes_of_an_inherited_file, "small-reads", "seek-back")
    CASE(bytes_of_an_inherited_pipe, "small-reads", "deliberate")
    CASE(lines_by_setvbuf, "small-writes", "deliberate")
    CASE(lines_by_setbuf, "small-writes", "deliberate")
    CASE(lines_by_setlinebuf, "small-writes", "deliberate")
    CASE(whole_messages, "small-writes", "deliberate")
    CASE(last_pieces_of_many_files, "small-reads", "nothing")
    CASE(unread_input_given_back, "short-seeks", "nothing")
    CASE(stream_with_threads, "per-byte", "keep-lock")
    CASE(appended_records, "small-writes", "shared")
    CASE(records_appended_by_a_changed_descriptor, "small-writes", "shared")
    CASE(output_before_a_childs, "small-writes", "shared")
    CASE(durable_writes, "small-writes", "nothing")
    CASE(appended_blocks, "small-blocks", "nothing")
    CASE(acknowledged_syncs, "frequent-syncs", "nothing")
    CASE(file_that_grows_after_its_end, "empty-reads", "nothing")
    CASE(wiped_secret, "cleared-twice", "nothing")
    CASE(padding_that_is_written_out, "padding", "nothing")
    CASE(padded_table_that_is_saved, "padding", "nothing")
    CASE(blocks_too_large_for_mallopt, "heap-churn", "no-mallopt")
}
