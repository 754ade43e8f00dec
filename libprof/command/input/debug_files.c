/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/debug_files.h"

#include <stdlib.h>
#include <string.h>

#include "command/command.h"
#include "command/debug_option.h"
#include "common/base/escape.h"
#include "hosted/host.h"

typedef struct {
    struct {
        LpText path, stamp;
    } key;
    LpDebugObject *object; /* NULL if nothing of use was found */
    LpText problem;        /* a text of the session */
    bool was_mentioned;
} Sought;

static LpDebugSession *session;
static LpTexts texts;
static LpTable sought;

bool lp_begin_debug_files(void)
{
    if (session)
        return true;
    session = lp_debug_begin(true);
    lp_texts_init(&texts);
    sought = LP_TABLE_OF(Sought);
    for (size_t i = 0; lp_debug_option(i); i++) {
        int error = lp_debug_add_directory(session, lp_debug_option(i));
        if (error) {
            lp_error("--debug-dir=%s: %s", lp_debug_option(i), strerror(error));
            return false;
        }
    }
    return true;
}

const LpDebugSession *lp_debug_files_session(void)
{
    return session;
}

/* A missing debug file is not reported for a system object, since nearly every profile has such
   objects and few machines have their debug files. */
static bool is_system_object(const char *path)
{
    return lp_is_listed(path, "/usr/lib* /usr/bin/* /usr/sbin/* /lib* /bin/* /sbin/* ");
}

static void search_for(Sought *entry, const char *escaped, const char *stamp)
{
    char *path = lp_unescape(escaped);
    LpDebugObject *object = lp_debug_open(session, path, stamp);
    lp_exit_if_out_of_memory();
    LpDebugSource source = lp_debug_source(object);
    if (source.has_fault || !is_system_object(path))
        entry->problem = lp_debug_problem(object);
    if (source.has_dwarf || (source.path && !lp_equal(source.path, path)))
        entry->object = object;
    else
        lp_debug_close(object);
    lp_free(path);
}

LpDebugObject *lp_matching_debug_file(const char *path, const char *stamp)
{
    Sought wanted = {.key = {lp_intern(&texts, path), lp_intern(&texts, stamp)}};
    uint32_t known = sought.count;
    Sought *entry = lp_table_get(&sought, &wanted.key);
    if (sought.count > known)
        search_for(entry, path, stamp);
    return entry->object;
}

void lp_mention_debug_problems(void)
{
    LP_EACH (Sought, entry, &sought) {
        if (entry->object && lp_debug_source(entry->object).has_fault)
            entry->problem = lp_debug_problem(entry->object);
        if (entry->problem && !entry->was_mentioned)
            lp_note("%s: %s", lp_text(&texts, entry->key.path),
                    lp_text(lp_debug_texts(session), entry->problem));
        entry->was_mentioned = entry->problem != LP_UNKNOWN;
    }
}

static bool is_within(const char *path, const char *directory)
{
    size_t length = strlen(directory);
    return lp_starts_with(path, directory) && (path[length] == '/' || path[length - 1] == '/');
}

static bool was_used(const char *directory)
{
    LP_EACH (const Sought, entry, &sought)
        if (entry->object && is_within(lp_debug_source(entry->object).path, directory))
            return true;
    return false;
}

static void mention_unused_directories(void)
{
    for (size_t i = 0; lp_debug_option(i); i++)
        if (!was_used(lp_debug_option(i)))
            lp_note("--debug-dir=%s was not used: nothing there matches code that lacks lines",
                    lp_debug_option(i));
}

void lp_mention_unused_directories_at_exit(void)
{
    static bool is_due;
    if (!is_due)
        is_due = atexit(mention_unused_directories) == 0;
}
