/* Work that looks like waste and is none. The argument names the case. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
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

static void kept_blocks(void)
{
    for (int i = 0; i < COUNT; i++)
        pointers[i] = strdup(words[i]);
    for (int i = 0; i < COUNT; i++)
        free(pointers[i]);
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
    int log = open("log", O_WRONLY | O_CREAT, 0600);
    for (int i = 0; i < 100; i++)
        sink += write(log, words[i], 8) + fdatasync(log);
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
    return 1;
}
