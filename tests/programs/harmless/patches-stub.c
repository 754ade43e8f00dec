/* Diverts a library function by rewriting its PLT stub, as mocking libraries do. With an argument
   it tells Valgrind of the change. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

enum { PAGE = 4096, JUMP = 0xe9, JUMP_SIZE = 5 };

static pid_t mock(void)
{
    return -1;
}

static void ask(void)
{
    puts(getppid() == -1 ? "mock" : "real");
}

int main(int argc, char **argv)
{
    (void)argv;
    unsigned char *stub = (unsigned char *)getppid; /* as the program is not position-independent */
    void *page = (void *)((uintptr_t)stub & -PAGE);
    int32_t distance = (int32_t)((uintptr_t)mock - (uintptr_t)stub - JUMP_SIZE);

    ask();
    ask();
    mprotect(page, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
    stub[0] = JUMP;
    memcpy(stub + 1, &distance, sizeof distance);
    if (argc > 1)
        VALGRIND_DISCARD_TRANSLATIONS(stub, JUMP_SIZE);
    ask();
    return 0;
}
