// A conditional jump into the library counts only when it is taken. A long chain of tail calls ends
// in the library too.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: ibt no-pie static musl mold
// calls: getppid 25
// calls: getuid 3
// calls-from: ask_if getppid 25
// calls-from: ping getuid 3
// arcs: ping pong 1500
// arcs: pong ping 1500
// exit: 0
#include <unistd.h>

int ask_if(int wanted);
#ifdef __aarch64__
__asm__(".text\n.globl ask_if\n.type ask_if, @function\n"
        "ask_if: cbnz w0, 1f\n ret\n1: b getppid\n.size ask_if, . - ask_if");
#else
__asm__(".text\n.globl ask_if\n.type ask_if, @function\n"
        "ask_if: xor %eax, %eax\n test %edi, %edi\n jnz getppid@PLT\n ret\n"
        ".size ask_if, . - ask_if");
#endif

int pong(int left);

__attribute__((noipa)) int ping(int left)
{
    return left ? pong(left - 1) : (int)getuid();
}

__attribute__((noipa)) int pong(int left)
{
    return ping(left - 1);
}

int main(void)
{
    volatile int last;
    for (int i = 0; i < 100; i++)
        last = ask_if(i % 4 == 0);
    for (int i = 0; i < 3; i++)
        last = ping(1000);
    return last == -1;
}
