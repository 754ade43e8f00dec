// As in Go, a coroutine calls its scheduler on another stack, which copies the coroutine's stack
// and resumes the call by a jump. The copies lie both above and beneath the scheduler's stack.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -Wl,-z,now
// also: static
// path: body work getppid 12
// path: body work suspend schedule getuid 12
// arcs: body work 12
// exit: 0
#include <string.h>
#include <unistd.h>

enum { AREAS = 5, SCHEDULER = 2, SIZE = 16 * 1024 };
static _Alignas(16) char areas[AREAS][SIZE];
static int current, turn;

// The frame pointer is the one pointer into the stack, and it moves with it.
void suspend(void *scheduler_top);
void resume(void *sp, void *target, long distance, char *frame_pointer);
#ifdef __aarch64__
__asm__(".text\n.globl suspend\n.type suspend, @function\nsuspend:\n"
        "stp x30, xzr, [sp, -16]!\n mov x1, sp\n mov sp, x0\n mov x0, x1\n mov x1, x29\n"
        "bl schedule\n.size suspend, . - suspend\n"
        ".globl resume\n.type resume, @function\nresume:\n"
        "add x29, x3, x2\n mov sp, x0\n br x1\n.size resume, . - resume");
enum { PUSHED = 16, FIRST_FRAME = 32 };
#else
__asm__(".text\n.globl suspend\n.type suspend, @function\nsuspend:\n"
        "mov %rsp, %rax\n mov %rdi, %rsp\n mov %rax, %rdi\n mov %rbp, %rsi\n call schedule\n"
        ".size suspend, . - suspend\n"
        ".globl resume\n.type resume, @function\nresume:\n"
        "lea (%rcx, %rdx), %rbp\n mov %rdi, %rsp\n jmp *%rsi\n.size resume, . - resume");
enum { PUSHED = 8, FIRST_FRAME = 24 };
#endif

__attribute__((noipa, used)) void schedule(char *sp, char *frame_pointer)
{
    static const int order[] = {0, 3, 3, 1, 4, 0};
    int next = order[turn++ % 6];
    long distance = areas[next] - areas[current];
    getuid();
    char *live = sp + PUSHED;
    memmove(live + distance, live, areas[current] + SIZE - live);
    current = next;
    resume(live + distance, *(void **)sp, distance, frame_pointer);
    _exit(1);
}

__attribute__((noipa)) int work(void)
{
    suspend(areas[SCHEDULER] + SIZE);
    return getppid() >= 0;
}

// Apart, so that body keeps no address in a register, which the scheduler would not restore.
__attribute__((noipa)) int has_turns_left(void)
{
    return turn < 12;
}

__attribute__((noipa)) void body(void)
{
    while (work() && has_turns_left())
        continue;
    _exit(0);
}

int main(void)
{
    resume(areas[current] + SIZE - FIRST_FRAME, body, 0, NULL);
    return 1;
}
