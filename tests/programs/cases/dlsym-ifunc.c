// dlsym runs the resolvers of functions that no relocation of the program names.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32
// calls: dlsym 3
// calls: strlen 31
// calls: wcslen 32
// calls: strspn 33
// exit: 0
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>

int main(void)
{
    size_t (*narrow)(const char *) = dlsym(RTLD_DEFAULT, "strlen");
    size_t (*wide)(const wchar_t *) = dlsym(RTLD_DEFAULT, "wcslen");
    size_t (*span)(const char *, const char *) = dlsym(RTLD_NEXT, "strspn");
    size_t sum = 0;
    for (int i = 0; i < 31; i++)
        sum += narrow("a");
    for (int i = 0; i < 32; i++)
        sum += wide(L"a");
    for (int i = 0; i < 33; i++)
        sum += span("ab", "a");
    return sum != 96;
}
