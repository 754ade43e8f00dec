/* A made-up loader does random work, and each library must be charged for exactly its own. */
#include <asm/unistd.h>
#include <string.h>

#include "collector/elf/class.h"
#include "collector/engine/guest.h"
#include "collector/engine/stacks.h"
#include "collector/startup/loader.h"
#include "collector/startup/records.h"
#include "collector/startup/usage.h"
#include "property.h"

enum { LIBRARIES = 8, SPAN = 1 << 20, DYNAMIC = 0x100, STRINGS = 0x200, INIT = 0x300 };
enum { FIND = 1, RELOCATE, LOOK_UP, OPEN, HELP }; /* the loader's functions */
enum { STACK = 0x10000, FRAME = 64 };

static struct {
    uintptr_t link_map[3], symbol_pointer;
    ELF(Sym) symbol;
} memory[LIBRARIES];

static LpTexts texts;
static LpImage image = {.dynamic = {DYNAMIC, {STRINGS, STRINGS + 9}, .init = INIT}};
static LpLoadedFile files[LIBRARIES];
static LpRoutine caller = {.group = LP_GROUP_LIBC};
static LpNode *load;
static uintptr_t arguments[5], result, sp;
static uint64_t expected[LIBRARIES + 1][LP_LOADER_WORKS]; /* the last row is for no library */

uintptr_t lp_guest_word(uintptr_t address)
{
    uintptr_t word = 0;
    if (address - (uintptr_t)memory <= sizeof memory - sizeof word)
        memcpy(&word, (const void *)address, sizeof word);
    return word;
}

uintptr_t lp_guest_argument(unsigned number, uintptr_t at)
{
    (void)at;
    return arguments[number];
}

uintptr_t lp_guest_result(void)
{
    return result;
}

uintptr_t lp_guest_return_address(uintptr_t at)
{
    (void)at;
    abort();
}

static void keep_clock(void)
{
}

static uintptr_t link_map(unsigned library)
{
    return (uintptr_t)memory[library].link_map;
}

static LpLibrary *library_at(unsigned library)
{
    return library == LIBRARIES ? &lp_no_library : lp_library_of(files[library].path);
}

static void work(unsigned library, LpLoaderWork kind)
{
    uint64_t instructions = random_below(1000);
    lp_add_cost(LP_INSTRUCTIONS, instructions);
    expected[library][kind] += instructions;
}

static void call(uintptr_t function, uintptr_t first, uintptr_t second)
{
    arguments[0] = first;
    arguments[1] = second;
    lp_loader_enter(function, sp -= FRAME);
}

static void give_back(uintptr_t value)
{
    result = value;
    lp_loader_return(sp + LP_CALL_PUSH);
    sp += FRAME;
}

static void system_call(uint32_t number, const LpLoadedFile *mapped)
{
    static const LpSystemCallType type = {.name = ""};
    REQUIRE(lp_loader_is_at_work());
    lp_loader_note_system_call(&(LpSystemCall){number, .type = &type}, true, mapped);
}

static void map_library(unsigned library, unsigned needer)
{
    call(FIND, link_map(needer), files[needer].bias + STRINGS + 1);
    for (unsigned tries = 1 + random_below(3); tries; tries--) {
        work(library, LP_WORK_SEARCH);
        system_call(__NR_openat, NULL);
    }
    system_call(__NR_mmap, NULL);
    work(library, LP_WORK_MAPPING);
    system_call(__NR_mmap, &files[library]);
    system_call(__NR_close, NULL);
    call(HELP, link_map(library), 0);
    give_back(0);
    work(needer, LP_WORK_SEARCH);
    give_back(link_map(library));
}

static void look_up(unsigned library, unsigned owner, unsigned type)
{
    memory[library].symbol = (ELF(Sym)){.st_name = 1, .st_info = type};
    arguments[2] = (uintptr_t)&memory[library].symbol_pointer;
    call(LOOK_UP, files[library].bias + STRINGS + 1, link_map(library));
    call(HELP, link_map(owner), 0);
    work(library, LP_WORK_LOOKUP);
    give_back(0);
    give_back(link_map(owner));
}

static void relocate(unsigned library)
{
    call(RELOCATE, link_map(library), 0);
    for (unsigned count = 1 + random_below(4); count; count--) {
        work(library, LP_WORK_RELOCATION);
        look_up(library, 0, STT_FUNC);
    }
    give_back(0);
}

static void open_library(unsigned depth);

static void construct(unsigned library, unsigned depth)
{
    REQUIRE(lp_loader_leave(sp -= FRAME, files[library].bias + INIT, files[library].path, true));
    work(library, LP_WORK_CONSTRUCTORS);
    if (depth < 3 && random_below(2))
        open_library(depth + 1);
    REQUIRE(lp_loader_is_housekeeping());
    work(library, LP_WORK_CONSTRUCTORS);
    sp += FRAME;
}

static void open_library(unsigned depth)
{
    unsigned library = 1 + random_below(LIBRARIES - 1);
    call(OPEN, 0, 0);
    map_library(library, 0);
    work(LIBRARIES, LP_WORK_OTHER);
    relocate(library);
    construct(library, depth);
    give_back(0);
}

static void check_costs(void)
{
    lp_loader_settle();
    for (unsigned i = 0; i <= LIBRARIES; i++)
        for (LpLoaderWork kind = 0; kind < LP_LOADER_WORKS; kind++)
            REQUIRE(library_at(i)->expenses[kind].cost.of[LP_INSTRUCTIONS] == expected[i][kind]);
}

static void start(void)
{
    static LpEngineThread thread;
    static const char *const names[LIBRARIES] = {"0", "1", "2", "3", "4", "5", "6", "say \"7\""};
    lp_texts_init(&texts);
    for (unsigned i = 0; i < LIBRARIES; i++) {
        uintptr_t bias = (uintptr_t)(i + 1) * SPAN;
        files[i] = (LpLoadedFile){lp_intern(&texts, names[i]), names[i], &image, bias, 0};
        memory[i].link_map[0] = bias;
        memory[i].link_map[2] = bias + DYNAMIC;
        memory[i].symbol_pointer = (uintptr_t)&memory[i].symbol;
    }
    static LpSite site;
    static LpRoutine loader = {.group = LP_GROUP_LOADER};
    lp_tree_init(&texts, LP_METRIC_INSTRUCTIONS, 0);
    lp_stacks_add_thread(&thread, true);
    lp_stacks_switch_to(&thread);
    load = lp_tree_child(lp_tree.process, &site, &caller);

    lp_begin_call(lp_tree_child(lp_tree.process, &site, &loader), sp = STACK, 0);
    lp_loader_start(files[0], keep_clock);
    call(HELP, link_map(0), 0);
    give_back(0);
    work(LIBRARIES, LP_WORK_OTHER);
    lp_close_frame();
    lp_loader_end_start();

    lp_begin_call(load, sp, 0);
    call(OPEN, 0, 0);
    for (unsigned i = 1; i < LIBRARIES; i++)
        map_library(i, i - 1);
    give_back(0);
    lp_close_frame();
    check_costs();
}

/* Neither the program's work counts, nor the loader's at exit, nor what follows a longjmp. */
static void each_library_gets_its_own_cost(void)
{
    lp_begin_call(load, sp = STACK - random_below(9) * FRAME, 0);
    unsigned choice = random_below(3);
    if (choice == 0) {
        open_library(0);
    } else if (choice == 1) {
        call(HELP, link_map(1), 0);
        lp_add_cost(LP_INSTRUCTIONS, 5);
        give_back(0);
    } else {
        call(OPEN, 0, 0);
        map_library(1, 0);
    }
    lp_add_cost(LP_INSTRUCTIONS, 7);
    lp_close_frame();
    check_costs();
}

static LpLibraryUse use_of(unsigned library)
{
    lp_usage_update(&texts);
    return lp_use_of(library_at(library), true);
}

static void data_is_used_through_a_used_library(void)
{
    lp_begin_call(load, sp = STACK, 0);
    call(OPEN, 0, 0);
    look_up(2, 3, STT_TLS);
    look_up(1, 2, STT_OBJECT);
    look_up(1, 4, STT_FUNC);
    give_back(0);
    lp_close_frame();
    REQUIRE(use_of(2) == LP_USE_NO && use_of(3) == LP_USE_NO);
    lp_usage_note_run(library_at(1));
    REQUIRE(use_of(2) == LP_USE_DATA && use_of(3) == LP_USE_DATA && use_of(4) == LP_USE_NO);
}

static void children_tell_their_use(void)
{
    lp_usage_note_fork(false);
    lp_usage_take_childs_line("5 say \"7\"", &texts);
    lp_usage_take_childs_line("0 6", &texts);
    REQUIRE(use_of(7) == LP_USE_YES && use_of(6) == LP_USE_NO);
    lp_usage_note_silent_child();
    REQUIRE(use_of(7) == LP_USE_YES && use_of(6) == LP_USE_UNKNOWN);
}

int main(void)
{
    start();
    for_seeds(500, each_library_gets_its_own_cost);
    data_is_used_through_a_used_library();
    children_tell_their_use();
}
