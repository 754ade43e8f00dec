/* Usage: steep CASE SIZE

   Each case grows faster than n log n. A comment marks the two ends of its cause: "outer CASE" is
   on the line that is repeated, and "inner CASE" on the line whose work grows. The case `quadratic`
   runs all the quadratic ones. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define APART __attribute__((noinline))

static volatile long sink;

typedef struct Node {
    struct Node *next;
} Node;

static inline void append(Node *head, Node *node)
{
    while (head->next) /* inner list */
        head = head->next;
    head->next = node;
}

APART static void build_list(int size)
{
    Node *nodes = calloc(size + 1, sizeof *nodes);
    for (int i = 1; i <= size; i++) /* repeats list */
        append(nodes, &nodes[i]);   /* outer list */
    sink = nodes->next != NULL;
    free(nodes);
}

/* The sizes cross the one at which memmove changes its method. */
APART static void delete_from_front(int size)
{
    enum { RECORD = 48 };
    char *records = calloc(size, RECORD);
    for (size_t left = size - 1; left; left--)
        memmove(records, records + RECORD, left * RECORD); /* outer, inner memmove */
    sink = *records;
    free(records);
}

/* Only the kernel's work grows. */
APART static void read_again(int size)
{
    enum { RECORD = 256 };
    char *records = calloc(size, RECORD);
    int file = fileno(tmpfile());
    sink = write(file, records, (size_t)size * RECORD);
    for (int i = 0; i < size; i++)
        sink = pread(file, records, (size_t)size * RECORD, 0); /* outer, inner kernel */
    free(records);
}

typedef struct Tree {
    struct Tree *children[2];
} Tree;

static int count_of(const Tree *tree)
{
    if (!tree)
        return 0;
    return 1 + count_of(tree->children[0]) + count_of(tree->children[1]); /* inner recursion */
}

APART static void count_again(int size)
{
    Tree *nodes = calloc(size, sizeof *nodes);
    for (int i = 1; i < size; i++) {
        nodes[(i - 1) / 2].children[(i - 1) % 2] = &nodes[i];
        sink = count_of(nodes); /* outer recursion */
    }
    free(nodes);
}

/* One path calls this with a fixed length, far more often than the other. */
APART static void add_up(int length)
{
    for (int i = 0; i < length; i++) /* inner helper */
        sink += i;
}

APART static void share_helper(int size)
{
    for (int i = 0; i < 100 * size; i++)
        add_up(i % 7);
    for (int i = 0; i < size; i++)
        add_up(i); /* outer helper */
}

/* The quadratic loop is under 2% of its function at the sizes of the test. */
APART static void hidden(int size)
{
    for (int i = 0; i < 5000 * size; i++)
        sink++;
    for (int i = 0; i < size; i++)     /* outer hidden */
        for (int j = 0; j < size; j++) /* inner hidden */
            sink++;
}

APART static void cubic(int size)
{
    for (int i = 0; i < size; i++)      /* repeats cubic */
        for (int j = 0; j < i; j++)     /* outer cubic */
            for (int k = 0; k < j; k++) /* inner cubic */
                sink++;
}

static long fibonacci(int index)
{
    return index < 2 ? index : fibonacci(index - 1) + fibonacci(index - 2); /* inner exponential */
}

/* Only inputs above a threshold take the slow method, which is linear too. */
APART static void step(int size)
{
    for (int i = 0; i < (size > 500 ? 20000 : 1000) * size; i++) /* inner step */
        sink++;
}

/* The compiler copies the call of strcat. The fixed cost of that call is large at small sizes. */
APART static void unrolled(int size)
{
    char *text = calloc(size, 16);
#pragma GCC unroll 2
    for (int i = 0; i < size; i++)
        strcat(text, sink ? "" : "some words, "); /* outer, inner unrolled */
    sink = *text;
    free(text);
}

int main(int count, char **words)
{
    int size = count == 3 ? atoi(words[2]) : 0;
    if (size <= 0) {
        fputs("the size is missing\n", stderr);
        return 3;
    }
    if (!strcmp(words[1], "quadratic")) {
        build_list(size);
        delete_from_front(size);
        read_again(size);
        count_again(size);
        share_helper(size);
    } else if (!strcmp(words[1], "hidden")) {
        hidden(size);
    } else if (!strcmp(words[1], "cubic")) {
        cubic(size);
    } else if (!strcmp(words[1], "exponential")) {
        sink = fibonacci(size); /* outer exponential */
    } else if (!strcmp(words[1], "step")) {
        step(size);
    } else if (!strcmp(words[1], "unrolled")) {
        unrolled(size);
    }
    return 0;
}
