/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loops that go on after a comparison has returned 0. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 120, GROUPS = 50, SEARCHES = 10000 };

static char names[COUNT][8], groups[COUNT][8];
static volatile int sink;

static int by_text(const void *left, const void *right)
{
    return strcmp(left, right);
}

/* In the sorted list, n1 and n11 come before n112 and match as far as they go. */
static int find_past_prefixes(const char *key)
{
    size_t key_length = strlen(key);
    for (int i = 0; i < COUNT; i++) {
        size_t length = strlen(names[i]), shorter = length < key_length ? length : key_length;
        if (strncmp(names[i], key, shorter) == 0 && length == key_length) /* SEARCH */
            return i;
    }
    return -1;
}

static int find_by_two_fields(const char *group, int least_index)
{
    for (int i = 0; i < COUNT; i++)
        if (strcmp(groups[i], group) == 0 && i >= least_index) /* SEARCH */
            return i;
    return -1;
}

static int find_the_same_key(void)
{
    int i = 0;
    while (strcmp(names[i], "n50") != 0) /* SEARCH */
        i++;
    return i;
}

/* Most entries match, so no index would spare the visits. */
static void filter(const char *prefix)
{
    for (int i = 0; i < COUNT; i++)
        sink += strncmp(names[i], prefix, 1) == 0;
}

int main(void)
{
    for (int i = 0; i < COUNT; i++) {
        sprintf(names[i], "n%d", i);
        sprintf(groups[i], "g%d", i % GROUPS);
    }
    qsort(names, COUNT, sizeof *names, by_text);
    for (int i = 0; i < SEARCHES; i++) {
        char key[8];
        sink += find_past_prefixes(strcpy(key, names[i * 37 % COUNT]));
        sink += find_by_two_fields(strcpy(key, groups[i * 37 % COUNT]), COUNT - GROUPS);
        sink += find_the_same_key();
        filter(key[1] % 2 ? "n" : "name");
    }
}
