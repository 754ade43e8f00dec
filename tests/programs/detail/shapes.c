/* Prints each loop's function, its entries, and how often its body began. */
#include <stdio.h>

static int runs;

static void by_and(int i, int n)
{
    while (i < n && // on two lines
           i != 7)
        runs++, i++;
}

static void by_or(int i, int n)
{
    while (i < n || i < 3)
        runs++, i++;
}

static void by_choice(int i, int n)
{
    while (n > 4 ? i < n : i < 2)
        runs++, i++;
}

static void by_tall_for(int i, int n)
{
    for (i = 0; // on three lines
         i < n; //
         i++)
        runs++;
}

static void by_one_line(int i, int n)
{
    // clang-format off
    for (; i < n; i++) { runs++; if (i == 5) break; }
    // clang-format on
}

static void by_last_break(int i, int n)
{
    while (i < n) {
        runs++;
        if (++i == 6)
            break;
    }
}

static void by_middle_break(int i, int n)
{
    for (;;) {
        runs++;
        if (i >= n)
            break;
        i++;
    }
}

static void by_only_break(int i, int n)
{
    while (1) {
        runs++;
        if (++i >= n)
            break;
    }
}

static void by_return(int i, int n)
{
    while (i < n) {
        runs++;
        if (++i % 2)
            continue;
        if (i == 8)
            return;
    }
}

static void by_do(int i, int n)
{
    do {
        runs++;
        if (++i == 6)
            break;
    } while (i < n && i < 100);
}

static void by_goto(int i, int n)
{
again:
    runs++;
    if (++i < n)
        goto again;
}

static void try(void shape(int, int), const char *name)
{
    int entries = 10;
    runs = 0;
    for (int n = 0; n < entries; n++)
        shape(0, n);
    printf("%s %d %d\n", name, entries, runs);
}

#define TRY(shape) try(shape, #shape)

int main(void)
{
    TRY(by_and);
    TRY(by_or);
    TRY(by_choice);
    TRY(by_tall_for);
    TRY(by_one_line);
    TRY(by_last_break);
    TRY(by_middle_break);
    TRY(by_only_break);
    TRY(by_return);
    TRY(by_do);
    TRY(by_goto);
    return 0;
}
