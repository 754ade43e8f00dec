/* Loops that begin or end with inlined code. Each one's own line is marked with its function. */
#include <stdbool.h>

#define INLINED static inline __attribute__((always_inline))
#define APART __attribute__((noinline))

volatile int sink, limit = 100;
int numbers[101];

INLINED bool is_small(int number)
{
    if (number < 0)
        return false;
    return number < limit;
}

INLINED void note_if_odd(int number)
{
    if (number & 1)
        sink = number;
}

INLINED int clamp(int number)
{
    if (number > limit / 2) {
        sink++;
        return limit;
    }
    return number;
}

INLINED int sum_up_to(int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++) // loop of in_helper
        sum += sink;
    return sum;
}

INLINED int find(int wanted)
{
    for (int i = 0; i < limit; i++) // loop of left_by_return
        if (numbers[i] == wanted)
            return i;
    return -1;
}

APART void inlined_condition(void)
{
    int i = 0;
    while (is_small(i)) // loop of inlined_condition
        i += 1 + numbers[i];
}

APART void inlined_body(void)
{
    for (int i = 0; i < limit; i++) // loop of inlined_body
        note_if_odd(i);
}

APART void inlined_start(void)
{
    for (int i = 0; i < limit; i++) { // loop of inlined_start
        int clamped = clamp(i);
        sink = clamped;
    }
}

APART void inlined_end(int count)
{
    for (int i = 0; i < count; i++) { // loop of inlined_end
        sink = 0;
        numbers[100] = clamp(i);
        note_if_odd(sink);
    }
}

APART int in_helper(void)
{
    return 3 * sum_up_to(limit);
}

APART void left_by_return(void)
{
    if (find(1) < 0)
        sink = 1;
}

int main(void)
{
    inlined_condition();
    inlined_body();
    inlined_start();
    inlined_end(limit);
    in_helper();
    left_by_return();
    return 0;
}
