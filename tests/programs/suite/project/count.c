#include <stdio.h>

int count_digits(int limit)
{
    char text[16];
    int digits = 0;
    for (int i = 0; i < limit; i++) {
        // slower: snprintf(text, sizeof text, "%x", i);
        digits += snprintf(text, sizeof text, "%d", i);
    }
    return digits;
}
