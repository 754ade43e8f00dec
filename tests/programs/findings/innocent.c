/* Work that looks like waste and is none. The argument names the case. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <search.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum { COUNT = 5000 };

static char words[COUNT][12], *pointers[COUNT], text[8192];
static volatile size_t sink;

static void make_words(void)
{
    for (int i = 0; i < COUNT; i++) {
        unsigned number = (unsigned)i * 2654435761u;
        for (int digit = 0; digit < 8; digit++)
            words[i][digit] = (char)('a' + (number >> 4 * digit & 15));
        pointers[i] = words[i];
    }
}

static int by_pointer(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static int by_text(const void *left, const void *right)
{
    int order = strcmp(left, right);
    sink++;
    return order;
}

static void sort_once(void)
{
    qsort(pointers, COUNT, sizeof *pointers, by_pointer);
}

static void partition(char **items, int count)
{
    if (count < 2)
        return;
    int smaller = 0;
    for (int i = 0; i < count - 1; i++)
        if (strcmp(items[i], items[count - 1]) < 0) {
            char *moved = items[i];
            items[i] = items[smaller];
            items[smaller++] = moved;
        }
    char *pivot = items[count - 1];
    items[count - 1] = items[smaller];
    items[smaller] = pivot;
    partition(items, smaller);
    partition(items + smaller + 1, count - smaller - 1);
}

static void own_quicksort(void)
{
    partition(pointers, COUNT);
}

static void search_tree(void)
{
    void *root = NULL;
    for (int i = 0; i < COUNT; i++)
        tsearch(words[i], &root, by_text);
}

static void refilled_buffer(void)
{
    for (int i = 0; i < COUNT; i++) {
        memset(text, 'a' + i % 26, sizeof text - 1);
        sink += strlen(text);
    }
}

static void dirty_buffer(void)
{
    for (int i = 0; i < COUNT; i++) {
        memset(text, 1, sizeof text);
        memset(text, 0, sizeof text);
    }
}

static void doubling(void)
{
    for (int i = 0; i < 200; i++) {
        char *block = NULL;
        for (size_t size = 16; size < 20000; size *= 2)
            block = realloc(block, size);
        pointers[i] = block;
    }
}

/* The second round needs the memory of the first, so the frees are no teardown before the exit. */
static void kept_blocks(void)
{
    for (volatile int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT; i++)
            pointers[i] = strdup(words[i]);
        for (int i = 0; i < COUNT; i++)
            free(pointers[i]);
    }
}

static void dialogue(void)
{
    int questions[2], answers[2];
    char byte = 0;
    if (pipe(questions) || pipe(answers))
        exit(1);
    for (int i = 0; i < 1000; i++)
        sink += write(questions[1], &byte, 1) + read(questions[0], &byte, 1) +
                write(answers[1], &byte, 1) + read(answers[0], &byte, 1);
}

static void durable_log(void)
{
    int log = open("log", O_WRONLY | O_CREAT, 0600), replies[2];
    sink += pipe(replies);
    for (int i = 0; i < 100; i++)
        sink += write(log, words[i], 8) + fdatasync(log) + write(replies[1], "ok", 2);
}

static void timed_wait(void)
{
    int ends[2];
    sink += pipe(ends);
    for (int i = 0; i < 100; i++)
        poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, 1);
}

static void growing_file(void)
{
    int file = open("growing", O_WRONLY | O_CREAT, 0600);
    struct stat status;
    for (int i = 0; i < 1000; i++)
        sink += ftruncate(file, i / 50) + stat("growing", &status);
}

static void changing_variable(void)
{
    static char setting[] = "PHASE=a";
    putenv(setting);
    for (int i = 0; i < 4 * COUNT; i++) {
        setting[6] = (char)('a' + i / 1000);
        sink += getenv("PHASE") != NULL;
    }
}

static void one_name_in_many_directories(void)
{
    for (int i = 0; i < 300; i++)
        sink += mkdir("deeper", 0700) + access("deeper", F_OK) + chdir("deeper");
}

static void one_long_search(void)
{
    char *end = text;
    for (int i = 0; i < 200; i++)
        end = stpcpy(stpcpy(end, ":/"), words[i]);
    setenv("PATH", text + 1, 1);
    execlp("no-such-program", "", NULL);
}

static void cleared_and_used(void)
{
    enum { SIZE = 4 << 20 };
    char *kept = memset(malloc(SIZE), 0, SIZE), *freed = memset(malloc(SIZE), 0, SIZE);
    for (int at = 0; at < SIZE; at += 4096)
        kept[at] = freed[at] = 1;
    free(freed);
}

static void image_with_margins(void)
{
    static char image[512][512];
    for (int i = 0; i < 100; i++) {
        memset(image, 0, sizeof image);
        for (int row = 0; row < 512; row++)
            memset(image[row] + 32, 1, 448);
    }
}

static void rewritten_files(void)
{
    for (int i = 0; i < 300; i++) {
        int file = open("state", O_WRONLY | O_CREAT | O_TRUNC, 0600);
        sink += write(file, words[i], 8) + close(file);
        FILE *stream = fopen("state", "w");
        sink += fputs(words[i], stream) + fclose(stream);
    }
}

static void changing_file_read_by_other_means(void)
{
    int writer = open("data", O_WRONLY | O_CREAT, 0600);
    for (int i = 0; i < 300; i++) {
        sink += pwrite(writer, words[i], 8, 0);
        int file = open("data", O_RDONLY);
        sink += readv(file, &(struct iovec){text, 8}, 1) + close(file);
        file = open("data", O_RDONLY);
        sink += munmap(mmap(NULL, 8, PROT_READ, MAP_SHARED, file, 0), 8) + close(file);
        FILE *stream = fopen("data", "r");
        sink += read(fileno(stream), text, 100) + fclose(stream);
    }
}

static void changing_link(void)
{
    for (int i = 0; i < 500; i++)
        sink += symlink(words[i], "link") + readlink("link", text, 100) + unlink("link");
}

static void numbers_in_a_mapped_device(void)
{
    char *numbers = mmap(NULL, 1 << 20, PROT_WRITE, MAP_PRIVATE, open("/dev/zero", O_RDWR), 0);
    for (int i = 0; i < COUNT; i++) {
        sprintf(numbers + 16 * i, "%d.25", i);
        sink += strtod(numbers + 16 * i, NULL) > 0;
    }
}

static void padded_records(void)
{
    memset(text, ' ', 2048);
    for (int i = 0; i < COUNT; i++) {
        memcpy(text + 20, words[i], 8);
        sink += strstr(text, "xyz") != NULL;
    }
}

static void changing_length(void)
{
    memset(text, 'x', 4000);
    for (int i = 0; i < COUNT; i++) {
        int end = 3800 + words[i][3];
        text[end] = 0;
        sink += strlen(text);
        text[end] = 'x';
    }
}

static void resolved_paths(void)
{
    char path[4096];
    size_t length = strlen(getcwd(path, sizeof path - 100));
    for (int i = 0; i < 300; i++) {
        sprintf(path + length, "/%s", words[i]);
        sink += mkdir(path, 0700) + (realpath(path, text) != NULL);
    }
}

static void datagrams(void)
{
    int ends[2];
    sink += socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);
    for (int i = 0; i < 1000; i++) {
        for (int count = 0; count < 4; count++)
            sink += send(ends[0], words[i], 8, 0);
        for (int count = 0; count < 4; count++)
            sink += read(ends[1], text, 8);
    }
}

static void answered_by_signal(void)
{
    int ends[2], number;
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    sink += pipe(ends) + sigprocmask(SIG_BLOCK, &set, NULL);
    pid_t self = getpid();
    for (int i = 0; i < 1000; i++)
        sink += write(ends[1], words[i], 4) + kill(self, SIGUSR1) + sigwait(&set, &number);
}

#define CASE(name)                                                                                 \
    if (argc > 1 && strcmp(argv[1], #name) == 0)                                                   \
    return name(), 0

int main(int argc, char **argv)
{
    make_words();
    CASE(sort_once);
    CASE(own_quicksort);
    CASE(search_tree);
    CASE(refilled_buffer);
    CASE(dirty_buffer);
    CASE(doubling);
    CASE(kept_blocks);
    CASE(dialogue);
    CASE(durable_log);
    CASE(timed_wait);
    CASE(growing_file);
    CASE(changing_variable);
    CASE(one_name_in_many_directories);
    CASE(one_long_search);
    CASE(cleared_and_used);
    CASE(image_with_margins);
    CASE(rewritten_files);
    CASE(changing_file_read_by_other_means);
    CASE(changing_link);
    CASE(numbers_in_a_mapped_device);
    CASE(padded_records);
    CASE(changing_length);
    CASE(resolved_paths);
    CASE(datagrams);
    CASE(answered_by_signal);
    return 1;
}
