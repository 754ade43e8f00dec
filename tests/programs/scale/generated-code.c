// Generates functions, each at a new address, that call back into the program. When all have run,
// the first and the last run again. The argument is their number.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls-from: callback rand_r 1002
// calls-from: main getpid 1
// exit: 0
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void Generated(void (*callback)(void));

/* push %rax; call *%rdi; pop %rax; ret */
static const unsigned char code[8] = {0x50, 0xff, 0xd7, 0x58, 0xc3};
static unsigned seed;

__attribute__((noipa)) void callback(void)
{
    rand_r(&seed);
}

int main(int argc, char **argv)
{
    size_t count = argc > 1 ? strtoul(argv[1], NULL, 10) : 1000;
    char(*functions)[sizeof code] =
        mmap(NULL, count * sizeof code, PROT_READ | PROT_WRITE | PROT_EXEC,
             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (functions == MAP_FAILED)
        return 1;
    for (size_t i = 0; i < count; i++) {
        memcpy(functions[i], code, sizeof code);
        ((Generated *)functions[i])(callback);
    }
    ((Generated *)functions[0])(callback);
    ((Generated *)functions[count - 1])(callback);
    return getpid() < 0;
}
