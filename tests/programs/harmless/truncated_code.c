// Runs code that jumps to the second page of its file, and cuts that page off before the last
// round. The handler puts the page back. x86-64 only.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { PAGE = 4096, ROUNDS = 10 };

static const char count_and_jump[] = "\x48\xff\x07\xe9\xf8\x0f\x00\x00"; // incq (%rdi); jmp
static const char leave[] = "\xc3";                                      // ret

static int file;
static char *volatile faulted_at;

static void put_page_back(int number, siginfo_t *info, void *context)
{
    faulted_at = (char *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    pwrite(file, leave, sizeof leave, PAGE);
}

int main(void)
{
    struct sigaction action = {.sa_sigaction = put_page_back, .sa_flags = SA_SIGINFO};
    sigaction(SIGBUS, &action, NULL);
    file = memfd_create("code", 0);
    write(file, count_and_jump, sizeof count_and_jump);
    pwrite(file, leave, sizeof leave, PAGE);
    char *code = mmap(NULL, 2 * PAGE, PROT_READ | PROT_EXEC, MAP_SHARED, file, 0);
    long count = 0;
    for (int round = 1; round <= ROUNDS; round++) {
        if (round == ROUNDS)
            ftruncate(file, PAGE);
        ((void (*)(long *))code)(&count);
    }
    printf("%ld rounds, and a fault at %td\n", count, faulted_at - code);
    return 0;
}
