/* Calls functions that have been renamed, added or moved from one glibc to another. */
#define _GNU_SOURCE
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char text[64];
static pthread_spinlock_t lock;
static volatile double result;

int main(void)
{
    for (int i = 0; i < 5; i++) {
        int size = 0;
        result = (double)strtol("1", NULL, 10) + (double)strtoul("1", NULL, 10);
        sscanf("1", "%d", &size);
#if __GLIBC_PREREQ(2, 38)
        strlcpy(text, "abc", sizeof text);
#endif
        memmove(text, text + 1, size);
        memcpy(text, text + 8, size);
        result = cbrt(result) + pthread_spin_trylock(&lock);
    }
}
