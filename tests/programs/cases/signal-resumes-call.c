// The first instruction of a library function faults, the handler mends the page, and the same call
// goes on. It is still one call.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// options: --px-default=allregs-at-mem-access --px-file-backed=allregs-at-mem-access
// also: m32 static musl
// calls: rand_r 15
// calls: mprotect 30
// calls-from: on_fault mprotect 15
// path: main rand_r 15
// path: main mprotect 15
// exit: 0
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

static _Alignas(4096) unsigned page[1024] = {1};

__attribute__((noipa)) void on_fault(int number)
{
    mprotect(page, sizeof page, PROT_READ | PROT_WRITE);
}

int main(void)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_fault}, NULL);
    for (int i = 0; i < 15; i++) {
        mprotect(page, sizeof page, PROT_NONE);
        rand_r(page);
    }
    return page[0] == 1;
}
