// Counts the stores before its computed jumps, while a child keeps sending it SIGSEGV. Such a
// signal is no fault, and may interrupt any host instruction. x86-64 only.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { SIGNALS = 10000, PAUSE = 5000 };

static volatile long is_done, stores, zero;

static void note_signal(int number)
{
    is_done |= number == SIGCHLD;
}

static void send_signals(pid_t parent)
{
    for (int i = 0; i < SIGNALS; i++) {
        kill(parent, SIGSEGV);
        for (volatile int pause = 0; pause < PAUSE; pause++)
            continue;
    }
}

int main(void)
{
    signal(SIGSEGV, note_signal);
    signal(SIGCHLD, note_signal);
    pid_t parent = getpid();
    if (fork() == 0) {
        send_signals(parent);
        return 0;
    }
    long jumps = 0;
    for (; !is_done; jumps += 8)
        __asm__ volatile(".rept 8; lea 1f(%%rip), %%rax; add %1, %%rax; incq %0; jmp *%%rax;"
                         "1:; .endr"
                         : "+m"(stores)
                         : "r"(zero)
                         : "rax", "cc");
    printf("%ld stores too many\n", stores - jumps);
    return 0;
}
