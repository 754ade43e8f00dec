/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/dependencies.h"

#include <asm/unistd.h>

#include "collector/detection/guest_data.h"
#include "collector/engine/guest.h"

enum { DEPENDENCIES = 32, VARIABLE_GROUPS = 64, CLONES_THREAD = 0x10000 };

typedef struct {
    const LpSite *key;
    uint64_t first_use; /* 1 + the number of changes before it */
    uint64_t variables; /* a bit for the group of each variable that it has read */
    bool has_changed_answer;
} Site;

static LpTable sites = LP_TABLE_OF(Site);

/* Changes are numbered from 1. The arrays have the number of the latest change of each thing.
   Variables are grouped by a hash of their names, so a change may withdraw a finding too many. */
static uint64_t change_count;
static uint64_t latest_change[DEPENDENCIES], latest_change_of_variables[VARIABLE_GROUPS];
static bool has_started_threads;

static void note_change(LpDependency dependency)
{
    latest_change[__builtin_ctz(dependency)] = ++change_count;
}

LpSideEffect lp_change_made_by(const char *libc_function)
{
    static const struct {
        LpSideEffect change;
        const char *functions;
    } changers[] = {
        {LP_CHANGES_VARIABLE, "setenv putenv unsetenv "},
        {LP_CHANGES_ALL_VARIABLES, "clearenv "},
        {LP_CHANGES_LOCALE, "uselocale __uselocale textdomain bindtextdomain "},
        {LP_CHANGES_LOCALE_IF_NAMED, "setlocale "},
        {LP_CHANGES_PROGRAM, "execl execle execlp execv execve execveat execvp execvpe fexecve "},
        {LP_CHANGES_BUFFERING, "setvbuf _IO_setvbuf setbuf setbuffer _IO_setbuffer setlinebuf "},
    };
    for (size_t i = 0; i < LP_LENGTH(changers); i++)
        if (lp_is_listed(libc_function, changers[i].functions))
            return changers[i].change;
    return LP_CHANGES_NOTHING;
}

typedef struct {
    char text[64];
} VariableName;

/* Reads the name from "NAME" or "NAME=VALUE". A long name is cut short. */
static VariableName read_variable_name(uintptr_t address)
{
    VariableName name = {""};
    lp_copy_data(name.text, address, lp_data_length(address, 1, sizeof name.text - 1));
    for (char *letter = name.text; *letter; letter++)
        if (*letter == '=')
            *letter = '\0';
    return name;
}

static unsigned group_of(const VariableName *name)
{
    return (lp_hash_bytes(LP_HASH_START, name->text, lp_length(name->text)) >> 32) %
           VARIABLE_GROUPS;
}

static void note_changed_variable(VariableName name)
{
    latest_change_of_variables[group_of(&name)] = ++change_count;
    if (lp_is_listed(name.text, "TZ TZDIR "))
        note_change(LP_ON_TIME_ZONE);
    else if (lp_equal(name.text, "LANGUAGE"))
        note_change(LP_ON_LOCALE);
}

void lp_note_changing_call(LpSideEffect change, uintptr_t sp)
{
    if (change == LP_CHANGES_VARIABLE) {
        note_changed_variable(read_variable_name(lp_guest_argument(0, sp)));
    } else if (change == LP_CHANGES_ALL_VARIABLES) {
        note_change(LP_ON_VARIABLE);
        note_change(LP_ON_TIME_ZONE);
    } else if (change == LP_CHANGES_LOCALE ||
               (change == LP_CHANGES_LOCALE_IF_NAMED && lp_guest_argument(1, sp))) {
        note_change(LP_ON_LOCALE);
    }
}

static Site *site_of(const LpNode *node)
{
    Site *site = lp_table_get(&sites, &node->site);
    site->first_use = site->first_use ?: change_count + 1;
    return site;
}

void lp_note_dependent_call(const LpNode *node, const LpKnownFunction *row, uintptr_t sp)
{
    Site *site = site_of(node);
    if (row->depends_on & LP_ON_VARIABLE) {
        VariableName name = read_variable_name(lp_guest_argument(0, sp));
        site->variables |= UINT64_C(1) << group_of(&name);
    }
}

bool lp_starts_process(const LpSystemCall *call)
{
    return call->number == __NR_clone && !call->error && !(call->arguments[0] & CLONES_THREAD);
}

static bool sets_credentials(const LpSystemCall *call)
{
    const char *name = call->type->name;
    return name[0] == 's' && name[1] == 'e' && name[2] == 't' &&
           lp_is_listed(name, "setuid* setreuid* setresuid* setgid* setregid* setresgid* ");
}

void lp_changes_after_system_call(const LpSystemCall *call, const LpKnownFunction *maker,
                                  bool is_in_handler)
{
    if (call->error)
        return;
    if (lp_starts_process(call)) {
        note_change(LP_ON_PROCESS);
    } else if (call->number == __NR_clone) {
        has_started_threads = true;
    } else if (call->number == __NR_chdir || call->number == __NR_fchdir) {
        note_change(LP_ON_DIRECTORY);
    } else if (call->number == __NR_rt_sigprocmask && call->arguments[1]) {
        /* A siglongjmp only puts back the mask that was saved. That is a change only in a handler,
           for which the kernel has blocked the signal. */
        if (is_in_handler || !maker || !(maker->depends_on & LP_ON_SIGNAL_MASK))
            note_change(LP_ON_SIGNAL_MASK);
    } else if (sets_credentials(call)) {
        note_change(LP_ON_CREDENTIALS);
    }
}

void lp_note_changed_answer(const LpNode *node)
{
    site_of(node)->has_changed_answer = true;
}

bool lp_has_changed_answer(const LpNode *node)
{
    uint32_t index = lp_table_find(&sites, &node->site);
    return index != LP_NONE && ((const Site *)lp_table_at(&sites, index))->has_changed_answer;
}

bool lp_has_reason_to_ask_again(const LpNode *node, const LpKnownFunction *row)
{
    uint32_t index = lp_table_find(&sites, &node->site);
    if (index == LP_NONE)
        return false;
    const Site *site = lp_table_at(&sites, index);
    for (unsigned bit = 0; bit < DEPENDENCIES; bit++)
        if (row->depends_on >> bit & 1 && latest_change[bit] >= site->first_use)
            return true;
    for (unsigned group = 0; group < VARIABLE_GROUPS; group++)
        if (site->variables >> group & 1 && latest_change_of_variables[group] >= site->first_use)
            return true;
    return site->has_changed_answer || (row->depends_on & LP_ON_THREAD && has_started_threads);
}

bool lp_has_started_threads(void)
{
    return has_started_threads;
}
