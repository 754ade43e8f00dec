/* Gives watched functions pointers that they may not follow far, or at all. */
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PAGE = 4096, ROUNDS = 3000 };

static sigjmp_buf recovery;

static void recover(int number)
{
    siglongjmp(recovery, number);
}

int main(void)
{
    /* The second page lies beyond the file's end, and the third is forbidden. */
    int file = memfd_create("short", 0);
    char *pages = mmap(NULL, 3 * PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (ftruncate(file, PAGE) || mprotect(pages + 2 * PAGE, PAGE, PROT_NONE))
        return 1;
    memset(pages, 'a', PAGE);
    signal(SIGSEGV, recover);
    signal(SIGBUS, recover);

    static volatile long sum, faults, round;
    struct stat status;
    for (round = 0; round < ROUNDS; round++) {
        sum += strncmp(pages + PAGE - 2, "b", 100) != 0;
        sum += memchr(pages, 'a', (size_t)1 << 30) == pages;
        sum += strnlen(pages, PAGE);
        /* A path on the second page would crash Valgrind 3.27 itself, under any tool. */
        sum += stat(pages + round % 2 * 2 * PAGE, &status) + access((char *)8, F_OK);
        if (sigsetjmp(recovery, 1))
            faults++;
        else
            sum += strlen(round % 10 ? "short" : pages + round % 3 * PAGE);
    }
    printf("%ld %ld\n", sum, faults);
}
