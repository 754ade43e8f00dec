/* Runs code that is in no file: once in memory of its own, and once in place of its own function.
   Both copies return a secret, which the first argument gives in hexadecimal. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGE = 4096, CODE_SIZE = 6 };

/* This is "mov $1, %eax; ret". */
unsigned rewritten(void);
__asm__(".text\n.balign 4096\nrewritten: mov $1, %eax\nret\n.balign 4096");

static unsigned run_with_secret(char *code, uint32_t secret)
{
    char original[CODE_SIZE];
    memcpy(original, (void *)rewritten, CODE_SIZE);
    mprotect(code, PAGE, PROT_READ | PROT_WRITE);
    memcpy(code, original, CODE_SIZE);
    memcpy(code + 1, &secret, sizeof secret);
    mprotect(code, PAGE, PROT_READ | PROT_EXEC);
    return ((unsigned (*)(void))code)();
}

int main(int count, char **arguments)
{
    uint32_t secret = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 16) : 0;
    int memory_file = memfd_create("code", 0);
    if (ftruncate(memory_file, PAGE) != 0)
        return 1;
    char *anonymous = mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *shared = mmap(NULL, PAGE, PROT_READ, MAP_SHARED, memory_file, 0);
    printf("%x\n", run_with_secret(anonymous, secret));
    printf("%x\n", run_with_secret(shared, secret));
    printf("%x\n", run_with_secret((char *)rewritten, secret));
    return 0;
}
