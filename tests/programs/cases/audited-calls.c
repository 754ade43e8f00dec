// An auditor, as in LD_AUDIT, sees each call through the PLT, so the loader binds it every time.
// For the calls whose result the auditor wants, the loader calls the target and does not jump.
// build: gcc -O2 -g -shared -fPIC -DAUDITOR {src} -o {dir}/auditor.so
// build: gcc -O2 -g -fno-builtin {src} -o {out} -Wl,-z,lazy,--audit={dir}/auditor.so
// also: ibt
// calls: memcpy 10
// calls: memmove 10
// calls: strdup 10
// calls: malloc 0
// path: main memcpy 10
// path: main memmove 10
// path: main strdup 10
// path: main free 10
// path: main lfind match getppid 10
// path: main last getuid 10
// arcs: '(dynamic loader)' on_result 50
// exit: 0
#define _GNU_SOURCE
#include <link.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef AUDITOR
#ifdef __aarch64__
#define NAME(prefix, suffix) prefix##_aarch64_##suffix
#else
#define NAME(prefix, suffix) prefix##_x86_64_##suffix
#endif

unsigned la_version(unsigned version)
{
    return version;
}

unsigned la_objopen(struct link_map *map, Lmid_t space, uintptr_t *cookie)
{
    return LA_FLG_BINDTO | (*map->l_name ? 0 : LA_FLG_BINDFROM);
}

// It wants every result but those of free, strdup and the start-up files' calls.
Elf64_Addr NAME(la, gnu_pltenter)(Elf64_Sym *symbol, unsigned index, uintptr_t *from, uintptr_t *to,
                                  NAME(La, regs) * registers, unsigned *flags, const char *name,
                                  long *frame_size)
{
    if (*name != 'f' && *name != 's' && *name != '_')
        *frame_size = 64;
    return symbol->st_value;
}

unsigned on_result(Elf64_Sym *symbol, unsigned index, uintptr_t *from, uintptr_t *to,
                   const NAME(La, regs) * registers, NAME(La, retval) * result, const char *name)
{
    return 0;
}

__typeof__(on_result) NAME(la, gnu_pltexit) __attribute__((alias("on_result")));
#else
__attribute__((noipa)) int match(const void *key, const void *item)
{
    return getppid() < 0;
}

__attribute__((noipa)) uid_t last(void)
{
    return getuid();
}

int main(void)
{
    char word[4];
    size_t one = 1;
    for (int i = 0; i < 10; i++) {
        memcpy(word, "abc", sizeof word);
        memmove(word, word + 1, 2);
        free(strdup(word));
        lfind(word, word, &one, 1, match);
        last();
    }
    return 0;
}
#endif
