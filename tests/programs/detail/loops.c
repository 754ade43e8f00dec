/* A comment on the line of each loop's test gives its depth, entries and iterations. */
#include <setjmp.h>
#include <string.h>

#define APART __attribute__((noinline))

static volatile int sink, three = 3, five = 5, seven = 7;

static APART void nest(int planes, int rows, int columns)
{
    for (int plane = 0; plane < planes; plane++)             // loop 1 2 6
        for (int row = 0; row < rows; row++)                 // loop 2 6 30
            for (int column = 0; column < columns; column++) // loop 3 30 210
                sink += plane + row + column;
}

static APART void triangle(int size)
{
    int row = 0;
    while (row < size) {                             // loop 1 1 7
        for (int column = 0; column < row; column++) // loop 2 7 21
            sink++;
        row++;
    }
}

static APART void test_last(int count)
{
    do {
        sink++;
    } while (--count); // loop 1 1 5
}

static APART void leave_early(int limit)
{
    for (int i = 0; i < 10; i++) { // loop 1 2 16
        if (i == limit)
            break;
        if (i % 2)
            continue;
        sink++;
    }
}

static APART void two_conditions(int count, int limit)
{
    int i = 0;
    while (i < count && i < limit) // loop 1 2 8
        sink += i++;
}

static APART void dispatch(int count)
{
    for (int i = 0; i < count; i++) { // loop 1 1 35
        switch (i % 7) {
        case 0:
            sink += 2;
            break;
        case 1:
            sink *= 3;
            break;
        case 2:
            sink ^= 5;
            continue;
        case 3:
            sink /= 2;
            break;
        case 4:
            sink = 1;
            break;
        }
        sink--;
    }
}

static APART void slow_scan(const char *text)
{
    for (size_t i = 0; i < strlen(text); i++) // loop 1 1 20
        sink += text[i];
}

static jmp_buf back;

static APART void fail_if_odd(int number)
{
    if (number % 2)
        longjmp(back, 1);
}

static APART void recover(int count)
{
    for (volatile int i = 0; i < count; i++) // loop 1 1 7
        if (!setjmp(back))
            fail_if_odd(i);
}

int main(void)
{
    nest(three, five, seven);
    nest(three, five, seven);
    triangle(seven);
    test_last(five);
    leave_early(five);
    leave_early(five * seven);
    two_conditions(three, seven);
    two_conditions(seven, five);
    dispatch(five * seven);
    slow_scan("twenty letters of it");
    recover(seven);
    return 0;
}
