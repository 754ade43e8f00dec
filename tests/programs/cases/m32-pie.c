// A 32-bit position-independent program: stubs find the GOT through a register,
// arguments travel on the stack, and div pops its hidden result pointer itself.
// needs: x86
// build: gcc -m32 -O2 -g -fno-builtin -fPIE -pie {src} -o {out}
// calls: strtol 160
// calls: div 160
// calls: memcpy 70
// calls: memmove 30
// calls-from: split strtol 160
// calls-from: split div 160
// calls-from: slide memcpy 70
// calls-from: slide memmove 30
// exit: 0
#include <stdlib.h>
#include <string.h>

__attribute__((noipa)) int split(const char *text)
{
    div_t parts = div(strtol(text, NULL, 10), 10);
    return parts.quot + parts.rem;
}

__attribute__((noipa)) int slide(char *to, const char *from, size_t size)
{
    for (int i = 0; i < 70; i++)
        memcpy(to, from, size);
    for (int i = 0; i < 30; i++)
        memmove(to + 1, to, size - 1);
    return to[30];
}

int main(void)
{
    static char from[64] = "z", to[64];
    int sum = 0;
    for (int i = 0; i < 160; i++)
        sum += split("47");
    return sum != 160 * 11 || slide(to, from, sizeof to) != 'z';
}
