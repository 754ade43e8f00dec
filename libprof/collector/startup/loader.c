/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/startup/loader.h"

#include "collector/elf/class.h"
#include "collector/engine/guest.h"
#include "collector/engine/stacks.h"
#include "collector/estimate/pricing.h"
#include "collector/startup/usage.h"

#include <asm/unistd.h>

/* The arguments of glibc's function that looks up a symbol. It returns the definer's link map. */
enum { NAME, ASKER, SYMBOL_POINTER, SCOPE, SYMBOL_VERSION };

typedef enum {
    ENTRY,        /* the first loader function that runs after other code */
    INNER,        /* any later loader function */
    HOUSEKEEPING, /* a constructor, a destructor or a resolver */
} Role;

/* A call in progress that changes which library the loader is working for, or the kind of work. */
typedef struct {
    uintptr_t sp, function;
    Role role;
    LpLibrary *library;
    LpLoaderWork work;
    bool is_counted; /* the task is loading or binding, and not work at exit or for TLS */
    struct {
        uintptr_t symbol_pointer;
        bool is_for_relocation, has_version;
    } lookup;
} Task;

/* The opening of a library, from the first attempt to open its file until the file is closed. Only
   at the end is it known which library the work was for. */
typedef struct {
    uint32_t depth; /* the number of tasks when the opening began; 0 if there is no opening */
    bool is_mapping;
    LpExpense search, mapping;
    LpLibrary *library;
} Opening;

/* The loader's work on one stack. It is over once its frame has gone, as after a longjmp. */
typedef struct {
    const LpStack *key;
    size_t frame;
    Task *tasks;
    uint32_t depth, capacity;
    LpCost mark; /* the stack's clock, as far as it has been charged */
    Opening opening;
} Visit;

static LpTable visits = LP_TABLE_OF(Visit);
static Visit *visit; /* the running stack's, after is_at_work */
static uintptr_t lookup_function, relocation_function;
static void (*update_clock)(void);

static Task *top(void)
{
    return &visit->tasks[visit->depth - 1];
}

static void spend(LpExpense expense)
{
    Opening *opening = &visit->opening;
    if (opening->depth)
        lp_expense_add(opening->is_mapping ? &opening->mapping : &opening->search, expense);
    else
        lp_library_charge(top()->library, top()->work, expense);
}

/* Work that is not counted is left uncharged, since it may yet turn out to be the start of
   loading. */
static void charge(void)
{
    if (!top()->is_counted)
        return;
    spend((LpExpense){.cost = lp_cost_minus(lp_running.clock, visit->mark)});
    visit->mark = lp_running.clock;
}

static void catch_up(void)
{
    update_clock();
    charge();
}

static void end_opening(Visit *of)
{
    Opening *opening = &of->opening;
    if (!opening->depth)
        return;
    LpLibrary *library =
        opening->library ? opening->library : of->tasks[opening->depth - 1].library;
    lp_library_charge(library, LP_WORK_SEARCH, opening->search);
    lp_library_charge(library, opening->library ? LP_WORK_MAPPING : LP_WORK_SEARCH,
                      opening->mapping);
    *opening = (Opening){0};
}

static void abandon(void)
{
    end_opening(visit);
    visit->depth = 0;
}

bool lp_loader_is_at_work(void)
{
    if (!visit || visit->key != lp_running.stack) {
        uint32_t index = lp_table_find(&visits, &lp_running.stack);
        visit = index == LP_NONE ? NULL : lp_table_at(&visits, index);
    }
    if (!visit || !visit->depth)
        return false;
    const LpFrame *frames = lp_running.stack->frames;
    if (visit->frame > (size_t)(lp_running.top - frames) ||
        !(frames[visit->frame].flags & LP_FRAME_LOADER))
        abandon();
    return visit->depth;
}

static void push(Task task)
{
    if (visit->depth == visit->capacity) {
        visit->capacity = 2 * visit->capacity + 4;
        visit->tasks = lp_reallocate(visit->tasks, visit->capacity, sizeof task);
    }
    task.is_counted |= visit->depth && top()->is_counted;
    visit->tasks[visit->depth++] = task;
}

static void pop(void)
{
    if (visit->depth-- == visit->opening.depth)
        end_opening(visit);
}

/* Ends the tasks that began at this stack pointer or below it. */
static void unwind(uintptr_t sp)
{
    if (top()->sp > sp)
        return;
    catch_up();
    while (visit->depth && top()->sp <= sp)
        pop();
}

static void push_entry(uintptr_t sp)
{
    visit->mark = lp_running.clock;
    push((Task){sp, .role = ENTRY, &lp_no_library, LP_WORK_OTHER});
}

static void begin_visit(uintptr_t sp)
{
    visit = lp_table_get(&visits, &lp_running.stack);
    visit->frame = (size_t)(lp_running.top - lp_running.stack->frames);
    lp_running.top->flags |= LP_FRAME_LOADER;
    push_entry(sp);
}

static void begin_counting(void)
{
    for (Task *task = top(); !task->is_counted; task--) {
        task->is_counted = true;
        if (task->role == ENTRY)
            break;
    }
}

void lp_loader_start(LpLoadedFile program, void update(void))
{
    update_clock = update;
    lp_usage_note_run(lp_library_add(program, lp_running_node()));
    begin_visit(UINTPTR_MAX);
    begin_counting();
}

/* The start-up frame has been popped by now, but no code has run since. */
void lp_loader_end_start(void)
{
    visit = lp_table_at(&visits, 0);
    if (visit->depth)
        charge();
    abandon();
}

/* Recognises the look-up function by its arguments. For a relocation, the function is handed one of
   a library's symbols together with that symbol's name. */
static bool is_called_like_lookup(uintptr_t sp)
{
    const LpLibrary *asker = lp_library_with_link_map(lp_guest_argument(ASKER, sp));
    uintptr_t name = lp_guest_argument(NAME, sp);
    if (!asker || !lp_is_dynamic_string(asker, name))
        return false;
    uintptr_t symbol = lp_guest_word(lp_guest_argument(SYMBOL_POINTER, sp));
    uint32_t offset = (uint32_t)lp_guest_word(symbol + offsetof(ELF(Sym), st_name));
    return offset && name == asker->file.bias + asker->file.image->dynamic.strings.start + offset;
}

/* A function that works on a library and looks up its symbols is relocating it. */
static void recognise_relocation(LpLibrary *library)
{
    bool is_lazy = lp_running.top->flags & LP_FRAME_PENDING;
    for (Task *task = top(); is_lazy || task->library == library; task--) {
        task->library = library;
        task->work = LP_WORK_RELOCATION;
        if (task->role == ENTRY)
            break;
        if (task->role == INNER && !is_lazy)
            relocation_function = task->function;
    }
}

static void begin_lookup(uintptr_t sp)
{
    LpLibrary *asker = lp_library_with_link_map(lp_guest_argument(ASKER, sp));
    Task task = {sp, lookup_function, INNER, asker ? asker : &lp_no_library,
                 .work = LP_WORK_LOOKUP};
    task.lookup.symbol_pointer = lp_guest_argument(SYMBOL_POINTER, sp);
    task.lookup.has_version = lp_guest_argument(SYMBOL_VERSION, sp);
    task.lookup.is_for_relocation =
        asker && lp_is_dynamic_string(asker, lp_guest_argument(NAME, sp));
    if (task.lookup.is_for_relocation && top()->work != LP_WORK_RELOCATION)
        recognise_relocation(asker);
    begin_counting();
    catch_up();
    end_opening(visit);
    push(task);
}

static bool is_function(uintptr_t symbol)
{
    unsigned type = ELF_MACRO(ST_TYPE)(lp_guest_word(symbol + offsetof(ELF(Sym), st_info)));
    return type == STT_FUNC || type == STT_GNU_IFUNC;
}

static void end_lookup(const Task *task)
{
    LpLibrary *owner = lp_library_with_link_map(lp_guest_result());
    LpLibrary *user = task->lookup.is_for_relocation ? task->library : lp_no_library.next;
    if (!owner || owner == user || (owner->is_runtime && owner->use == LP_USE_YES))
        return;
    if (owner->is_program && task->lookup.has_version)
        return; /* the symbol is the program's copy of a variable such as stderr */
    uintptr_t symbol = lp_guest_word(task->lookup.symbol_pointer);
    if (symbol && !is_function(symbol))
        lp_usage_note_data(user, owner);
}

/* A function whose first argument is a link map works for that library. If its second argument is
   one of the library's dynamic strings, it is searching for a library that this one needs. */
static void begin_work(uintptr_t function, uintptr_t sp)
{
    LpLibrary *library = lp_library_with_link_map(lp_guest_argument(0, sp));
    if (!library)
        return;
    LpLoaderWork work = function == relocation_function ? LP_WORK_RELOCATION
                        : lp_is_dynamic_string(library, lp_guest_argument(1, sp)) ? LP_WORK_SEARCH
                                                                                  : LP_WORK_OTHER;
    if (work == LP_WORK_OTHER && library == top()->library && top()->role == INNER)
        return;
    catch_up();
    push((Task){sp, function, INNER, library, .work = work});
}

void lp_loader_enter(uintptr_t function, uintptr_t sp)
{
    /* A failed dlopen leaves by longjmp, so what has run since then is not the loader's. */
    if (lp_loader_is_at_work() && sp >= visit->tasks[0].sp)
        abandon();
    if (!visit || !visit->depth) {
        update_clock();
        begin_visit(sp);
    } else {
        unwind(sp);
    }
    if (top()->role == HOUSEKEEPING) {
        catch_up();
        push_entry(sp);
    }
    if (top()->work == LP_WORK_LOOKUP)
        return;

    if (lp_seeks_link_map())
        lp_consider_link_map(lp_guest_argument(0, sp));
    if (top()->work == LP_WORK_SEARCH)
        return;
    if (!lookup_function && is_called_like_lookup(sp))
        lookup_function = function;
    if (function == lookup_function)
        begin_lookup(sp);
    else if (!visit->opening.depth)
        begin_work(function, sp);
}

void lp_loader_return(uintptr_t sp)
{
    if (!lp_loader_is_at_work())
        return;
    if (top()->work == LP_WORK_LOOKUP && top()->sp == sp - LP_CALL_PUSH)
        end_lookup(top());
    unwind(sp - LP_CALL_PUSH);
}

/* No probe sees the return from a constructor or a resolver. Its task ends with the loader's next
   step. */
bool lp_loader_leave(uintptr_t sp, uintptr_t target, LpText path, bool is_call)
{
    if (!lp_loader_is_at_work())
        return false;

    /* A jump at a constructor's own level is its tail call, which has just been bound. */
    unwind(sp - 1);
    if (visit->depth && (top()->role == HOUSEKEEPING ? is_call : top()->sp == sp))
        unwind(top()->sp);
    LpLibrary *library = lp_library_of(path);
    if (!visit->depth || top()->role == HOUSEKEEPING || !library)
        return false;

    Task task = {sp, target, HOUSEKEEPING, library, .work = LP_WORK_CONSTRUCTORS};
    if (is_call && top()->work == LP_WORK_RELOCATION && top()->role == INNER) {
        if (library->use == LP_USE_YES)
            return false;
        task.library = top()->library;
        task.work = LP_WORK_RELOCATION;
    } else if (!lp_is_constructor(library, target)) {
        return false;
    }
    catch_up();
    end_opening(visit);
    push(task);
    return true;
}

bool lp_loader_is_housekeeping(void)
{
    return lp_loader_is_at_work() && top()->role == HOUSEKEEPING;
}

static void begin_opening(void)
{
    begin_counting();

    /* Checking the loaded libraries and ld.so.cache was a part of the search for this file. */
    if (top()->work != LP_WORK_SEARCH)
        charge();
    visit->opening.depth = visit->depth;
}

void lp_loader_note_system_call(const LpSystemCall *call, bool is_in_loader,
                                const LpLoadedFile *mapped)
{
    Opening *opening = &visit->opening;
    if (is_in_loader && !opening->depth && call->number == __NR_openat)
        begin_opening();
    if (!top()->is_counted || (!is_in_loader && top()->role != HOUSEKEEPING))
        return;
    charge();
    opening->is_mapping |= opening->depth && call->number == __NR_mmap;
    if (lp_running.mask)
        spend((LpExpense){.system_calls = 1, lp_price_of_system_call(call)});
    if (mapped && opening->depth && !opening->library)
        opening->library = lp_library_add(*mapped, lp_running_node());
    if (call->number == __NR_close)
        end_opening(visit);
}

void lp_loader_settle(void)
{
    if (lp_running.stack && lp_loader_is_at_work())
        charge();
    LP_EACH (Visit, other, &visits) {
        Opening rest = {other->opening.depth, other->opening.is_mapping,
                        .library = other->opening.library};
        end_opening(other);
        other->opening = rest;
    }
}
