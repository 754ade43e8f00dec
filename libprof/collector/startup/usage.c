/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/startup/usage.h"

/* If `from` matters to the program, then `to` has at least this use. */
typedef struct {
    struct {
        LpLibrary *from, *to;
        uintptr_t use;
    } key;
} Implication;

typedef struct {
    const LpNode *key;
} Housekeeping;

/* A constructor or destructor that calls one of these does more than prepare its own library. */
static const char outward_functions[] =
    "printf fprintf vprintf vfprintf dprintf __printf_chk __fprintf_chk __vfprintf_chk puts fputs "
    "putchar putc fputc fwrite fputs_unlocked fwrite_unlocked write writev pwrite* send* perror "
    "syslog __syslog_chk std::basic_ostream* std::ostream* setenv putenv unsetenv setlocale "
    "setvbuf setbuf setlinebuf signal __sysv_signal sigaction sigprocmask pthread_sigmask "
    "sigaltstack alarm setitimer timer_create pthread_create thrd_create fork system popen "
    "posix_spawn* exec* exit _exit setrlimit* setpriority nice sched_set* prctl mallopt mtrace "
    "mlockall chdir umask dup2 dup3 mkdir unlink rename srand srandom fe* register_printf_* "
    "std::set_terminate* std::set_new_handler* std::locale::global* ";

static LpTable implications = LP_TABLE_OF(Implication), housekeeping = LP_TABLE_OF(Housekeeping);
static const LpTexts *names; /* holds the names of the routines */

static void imply(LpLibrary *from, LpLibrary *to, LpLibraryUse use)
{
    if (from != to && to->use < use)
        lp_table_add(&implications, &(Implication){{from, to, use}}.key);
}

static bool raise_use(LpLibrary *library, LpLibraryUse use)
{
    if (library->use >= use)
        return false;
    library->use = use;
    return true;
}

void lp_usage_note_housekeeping(const LpNode *node)
{
    lp_table_add(&housekeeping, &node);
}

void lp_usage_note_run(LpLibrary *library)
{
    raise_use(library, LP_USE_YES);
}

/* The compiler gives every library one constructor. */
static bool has_own_constructor(const LpLibrary *library)
{
    const LpDynamic *dynamic = &library->file.image->dynamic;
    return dynamic->init_array.end - dynamic->init_array.start >
           (dynamic->init ? sizeof(void *) : 0);
}

/* A plug-in may register itself without making any call, by adding itself to a list in its host. */
void lp_usage_note_data(LpLibrary *user, LpLibrary *owner)
{
    imply(user, owner, LP_USE_DATA);
    if (!owner->is_runtime && has_own_constructor(user))
        imply(owner, user, LP_USE_CONSTRUCTOR);
}

void lp_usage_note_fork(bool is_child)
{
    for (LpLibrary *library = lp_no_library.next; library; library = library->next) {
        library->is_in_child = !is_child;
        if (is_child) {
            library->is_inherited = true;
            library->use_at_fork = library->use;
        }
    }
}

void lp_usage_write_for_parent(LpWriter *lines, const LpTexts *texts)
{
    for (const LpLibrary *library = lp_no_library.next; library; library = library->next) {
        LpLibraryUse use = lp_use_of(library, true);
        if (!library->is_inherited || use < LP_USE_UNKNOWN || use <= library->use_at_fork)
            continue;
        lp_write_decimal(lines, use);
        lp_write_char(lines, ' ');
        lp_write(lines, lp_text(texts, library->file.path));
        lp_write_char(lines, '\n');
    }
}

void lp_usage_take_childs_line(const char *line, const LpTexts *texts)
{
    int use = line[0] - '0';
    if (use < LP_USE_UNKNOWN || use > LP_USE_YES || line[1] != ' ')
        return;
    for (LpLibrary *library = lp_no_library.next; library; library = library->next)
        if (library->is_in_child && lp_equal(lp_text(texts, library->file.path), line + 2))
            raise_use(library, (LpLibraryUse)use);
}

void lp_usage_note_silent_child(void)
{
    for (LpLibrary *library = lp_no_library.next; library; library = library->next)
        if (library->is_in_child)
            raise_use(library, LP_USE_UNKNOWN);
}

static const char *name_of(const LpNode *node)
{
    return lp_text(names, node->routine->name);
}

/* A library from dlopen has its C++ destructors run by exit, and not by the loader. */
static bool is_exit_handler(const LpNode *node, const LpLibrary *library)
{
    return library && !library->is_from_start && node->parent->routine->counted &&
           lp_is_listed(name_of(node->parent), "exit __libc_start_main ");
}

/* The library in whose constructor, destructor or resolver a call was made, or NULL. */
static LpLibrary *housekeeper_of(const LpNode *node)
{
    for (; node->parent; node = node->parent) {
        LpLibrary *library = lp_library_of(node->routine->object);
        if (lp_table_find(&housekeeping, &node) != LP_NONE || is_exit_handler(node, library))
            return library;
    }
    return NULL;
}

static bool is_idle(const LpLibrary *library)
{
    return library && library->use < LP_USE_YES;
}

static void consider_call(const LpNode *node)
{
    LpLibrary *callee = lp_library_of(node->routine->object);
    if (is_idle(callee)) {
        LpLibrary *housekeeper = housekeeper_of(node);
        if (housekeeper)
            imply(housekeeper, callee, LP_USE_YES);
        else
            lp_usage_note_run(callee);
    }

    LpLibrary *caller = node->parent ? lp_library_of(node->parent->routine->object) : NULL;
    if (!callee || callee == caller || !is_idle(caller))
        return;
    if (!callee->is_runtime)
        imply(callee, caller, LP_USE_CONSTRUCTOR);
    else if (lp_is_listed(name_of(node), outward_functions))
        raise_use(caller, LP_USE_CONSTRUCTOR);
}

static bool is_preloaded(const LpLibrary *library)
{
    return !library->needed_by && library->is_from_start;
}

static void follow_implications(void)
{
    for (bool changed = true; changed;) {
        changed = false;
        LP_EACH (const Implication, implication, &implications) {
            const LpLibrary *from = implication->key.from;
            if (from->use > LP_USE_UNKNOWN || is_preloaded(from))
                changed |= raise_use(implication->key.to, (LpLibraryUse)implication->key.use);
        }
    }
}

void lp_usage_update(const LpTexts *texts)
{
    names = texts;
    bool any_is_idle = false;
    for (const LpLibrary *library = lp_no_library.next; library; library = library->next)
        any_is_idle |= is_idle(library) && library->file.group != LP_GROUP_LOADER;
    for (uint32_t i = 0; any_is_idle && i < lp_tree.awake_count; i++)
        consider_call(lp_tree.awake[i]);
    follow_implications();
}

LpLibraryUse lp_use_of(const LpLibrary *library, bool has_ended)
{
    if (!library->has_link_map && !library->is_program)
        return LP_USE_UNKNOWN; /* we saw neither its constructors nor who refers to its data */
    if (library->use >= LP_USE_UNKNOWN)
        return library->use;
    if (is_preloaded(library))
        return LP_USE_UNKNOWN;
    return has_ended && !library->is_inherited ? LP_USE_NO : LP_USE_NOT_YET;
}
