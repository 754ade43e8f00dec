// strlen faults, and the handler leaves by siglongjmp: from the ordinary stack, from an alternate
// stack below it, and from one above the frame that it jumps to.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -U_FORTIFY_SOURCE
// also: m32
// calls: strlen 30
// calls: __sigsetjmp 30
// calls: siglongjmp 30
// calls-from: on_fault siglongjmp 30
// path: main probe strlen 30
// path: main probe getppid 30
// path: main getuid 3
// exit: 0
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static sigjmp_buf recovery;
static const char *volatile nowhere;

__attribute__((noipa)) void on_fault(int number)
{
    siglongjmp(recovery, 1);
}

__attribute__((noipa)) int probe(void)
{
    if (!sigsetjmp(recovery, 1))
        return -(int)strlen(nowhere);
    return getppid() >= 0;
}

int main(void)
{
    static char below[64 * 1024];
    char above[sizeof below];
    int recovered = 0;
    for (int round = 0; round < 3; round++) {
        struct sigaction action = {.sa_handler = on_fault, .sa_flags = round ? SA_ONSTACK : 0};
        sigaction(SIGSEGV, &action, NULL);
        if (round)
            sigaltstack(&(stack_t){.ss_sp = round == 1 ? below : above, .ss_size = sizeof below},
                        NULL);
        for (int i = 0; i < 10; i++)
            recovered += probe();
        getuid();
    }
    return recovered != 30;
}
