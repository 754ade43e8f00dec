// A function keeps its return address in a register, and so shares its caller's stack pointer, as
// outlined code and rawmemchr do. One leaf returns by a plain jump. In another, the linker moves an
// instruction away, to avoid an erratum.
// needs: arm64
// build: gcc -O2 -g -fno-builtin {src} -o {out} -Wl,--fix-cortex-a53-843419=adrp
// also: static
// calls: rawmemchr 10
// calls: strlen 0
// path: main bare leaf 20
// path: main bare returns_by_jump 10
// path: main bare getppid 10
// path: main moved_apart getuid 10
// path: main rawmemchr 10
// exit: 0
#define _GNU_SOURCE
#include <string.h>
#include <unistd.h>

#define FUNCTION(name, code)                                                                       \
    void name(void);                                                                               \
    __asm__(".text\n.globl " #name "\n.type " #name ", @function\n" #name ":\n" code               \
            "\n.size " #name ", . - " #name)

FUNCTION(leaf, "ret");
FUNCTION(returns_by_jump, "br x30");
FUNCTION(bare, "mov x15, x30\n bl leaf\n bl returns_by_jump\n bl leaf\n mov x30, x15\n b getppid");
FUNCTION(moved_apart, "b 1f\n.balign 4096\n.skip 4088\n1: adrp x0, word\n ldr x1, [sp]\n"
                      "ldr x2, [x0, :lo12:word]\n b getuid");

long word;

int main(void)
{
    int faults = 0;
    for (int i = 0; i < 10; i++) {
        bare();
        moved_apart();
        faults += rawmemchr(&word, 0) != &word;
    }
    return faults;
}
