/* A made-up address space that answers collector/engine/guest.h: functions, a stub for each, and
 * stacks. */
#ifndef LP_FAKE_GUEST_H
#define LP_FAKE_GUEST_H

#include <string.h>

#include "collector/engine/guest.h"
#include "property.h"

typedef unsigned Function;

enum {
    FIRST_LIBC = 7, /* those before are the program's */
    MEMCPY = FIRST_LIBC + 3,
    MEMMOVE, /* has the code of MEMCPY, so only its stub tells them apart */
    FIRST_OTHER,
    LOADER = FIRST_OTHER + 2,
    PROCESS,
    THREAD,
    COROUTINE,
    FUNCTIONS
};

static const char *const names[FUNCTIONS] = {
    "_start",
    "a",
    "b",
    "c",
    "d",
    "e",
    "f",
    "qsort",
    "strdup",
    "malloc",
    "memcpy",
    "memmove",
    "deflate",
    "inflate",
    "(loader)",
    LP_ROOT_PROCESS,
    LP_ROOT_THREAD,
    LP_ROOT_COROUTINE,
};

enum { CODE_SIZE = 0x1000, STUBS = 0x40000, STUB_SIZE = 16, SITES = 3 };
enum { STACK_AREA = 0x100000, STACK_SIZE = 0x40000, STACKS = 8 };

static struct {
    LpTexts texts;
    LpRoutine routines[PROCESS];
    LpSite sites[PROCESS][SITES], stub_sites[LOADER], first_stub_site;
    uintptr_t stack_words[STACKS * STACK_SIZE / sizeof(uintptr_t)];
} guest;

static inline LpGroup group_of(Function function)
{
    if (function < FIRST_LIBC)
        return LP_GROUP_PROGRAM;
    if (function < FIRST_OTHER)
        return LP_GROUP_LIBC;
    return function < LOADER ? LP_GROUP_FIRST_OTHER : LP_GROUP_LOADER;
}

static inline bool is_library(Function function)
{
    return function >= FIRST_LIBC && function < LOADER;
}

static inline Function code_of(Function function)
{
    return function == MEMMOVE ? MEMCPY : function;
}

static inline uintptr_t entry_of(Function function)
{
    return (uintptr_t)(code_of(function) + 1) * CODE_SIZE;
}

static inline uintptr_t middle_of(Function function)
{
    return entry_of(function) + CODE_SIZE / 2;
}

static inline uintptr_t stub_of(Function function)
{
    return STUBS + (uintptr_t)(function + 1) * STUB_SIZE;
}

static inline Function function_at(uintptr_t address)
{
    REQUIRE(address >= CODE_SIZE && address < entry_of(PROCESS));
    return (Function)(address / CODE_SIZE - 1);
}

/* Returns FUNCTIONS if there is none. */
static inline Function function_named(const char *name)
{
    Function function = 0;
    while (function < FUNCTIONS && strcmp(names[function], name) != 0)
        function++;
    return function;
}

static inline uintptr_t *stack_word(uintptr_t address)
{
    REQUIRE(address - STACK_AREA < sizeof guest.stack_words);
    return &guest.stack_words[(address - STACK_AREA) / sizeof(uintptr_t)];
}

static inline void guest_init(void)
{
    lp_texts_init(&guest.texts);
    for (Function function = 0; function < PROCESS; function++) {
        LpKind kind = function == LOADER ? LP_LOADER : LP_PROGRAM;
        guest.routines[function] = (LpRoutine){.counted = is_library(function),
                                               .group = group_of(function),
                                               .kind = is_library(function) ? LP_LIBRARY : kind,
                                               .name = lp_intern(&guest.texts, names[function])};
        for (uint32_t line = 1; line <= SITES; line++)
            guest.sites[function][line - 1] = (LpSite){.return_to = middle_of(function) + line,
                                                       .group = group_of(function),
                                                       .expects_line = function < FIRST_LIBC,
                                                       .place.line = line};
    }
    for (Function function = 0; function < LOADER; function++)
        guest.stub_sites[function] = (LpSite){.in_stub = true, .slot_name = names[function]};
    guest.first_stub_site = (LpSite){.in_stub = true};
}

LpCode lp_guest_code(uintptr_t address)
{
    if (address >= STUBS)
        return (LpCode){LP_GROUP_PROGRAM, LP_AT_STUB};
    return (LpCode){group_of(function_at(address)),
                    address % CODE_SIZE ? LP_AT_INSIDE : LP_AT_ENTRY};
}

LpRoutine *lp_guest_callee(const LpSite *site, uintptr_t address)
{
    return &guest
                .routines[site->slot_name ? function_named(site->slot_name) : function_at(address)];
}

LpRoutine *lp_guest_routine_around(uintptr_t address)
{
    return &guest.routines[function_at(address)];
}

/* The loader makes its own calls from another function than the one that stubs jump to. */
uintptr_t lp_guest_function_start(uintptr_t address)
{
    if (address >= middle_of(LOADER) && address < entry_of(PROCESS))
        return middle_of(LOADER);
    return address < STUBS ? entry_of(function_at(address)) : 0;
}

bool lp_guest_is_tls_resolver(uintptr_t address)
{
    (void)address;
    return false;
}

bool lp_guest_is_on_thread_stack(uintptr_t first_sp, uintptr_t sp)
{
    return sp <= first_sp && sp / STACK_SIZE == first_sp / STACK_SIZE;
}

uintptr_t lp_guest_word(uintptr_t address)
{
    return *stack_word(address);
}

uintptr_t lp_guest_return_address(uintptr_t sp)
{
    return *stack_word(sp);
}

/* No routine here has call statistics, which alone would ask these. */
size_t lp_guest_string_length(uintptr_t address)
{
    (void)address;
    abort();
}

uintptr_t lp_guest_argument(unsigned number, uintptr_t sp)
{
    (void)number, (void)sp;
    abort();
}

uintptr_t lp_guest_result(void)
{
    abort();
}

#endif
