/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/failed_paths.h"

#include <asm/unistd.h>

#include "collector/detection/dependencies.h"
#include "collector/detection/guest_data.h"

enum {
    MOST_REMEMBERED = 1 << 18, /* after so many paths or failures, all are forgotten */
    LONGEST_PATH = 4096,
    WORKING_FOLDER = -100, /* AT_FDCWD */
    CREATE_FLAG = 0100,    /* O_CREAT */
};

/* The last part of a path. A file is matched by this alone, since a program may look for it by one
   path and create it by another. */
typedef struct {
    uint64_t key;     /* its hash */
    uint32_t failure; /* 1 + the index of its latest Failure, or 0 */
} Name;

typedef struct {
    struct {
        uint64_t name, node;
    } key;
    const LpNode *node; /* NULL while it is not in its name's list */
    uint32_t earlier;   /* 1 + the index of the name's previous Failure, or 0 */
} Failure;

/* A descriptor, or the working folder, from which relative paths start. */
typedef struct {
    uint32_t key;
    uint32_t changes; /* how often it has come to stand for another folder */
} Base;

typedef struct {
    uint64_t key;
} Hash;

static LpTable names = LP_TABLE_OF(Name), failures = LP_TABLE_OF(Failure);
static LpTable bases = LP_TABLE_OF(Base), paths = LP_TABLE_OF(Hash), folders = LP_TABLE_OF(Hash);

static Base *base_of(uintptr_t descriptor)
{
    return lp_table_get(&bases, &(uint32_t){(uint32_t)descriptor});
}

/* Returns the hash of the path's last part, and stores the length of what precedes that. */
static uint64_t hash_of_name(const char *path, size_t *folder_length)
{
    size_t end = lp_length(path);
    while (end && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start && path[start - 1] != '/')
        start--;
    *folder_length = start;
    return lp_hash_bytes(LP_HASH_START, path + start, end - start);
}

static uint64_t hash_of_base(const LpSystemCall *call)
{
    if (*call->subject == '/')
        return LP_HASH_START;
    int argument = call->type->descriptor;
    const Base *base =
        base_of(argument == LP_NO_ARGUMENT ? (uintptr_t)WORKING_FOLDER : call->arguments[argument]);
    return lp_hash_number(lp_hash_number(LP_HASH_START, base->key), base->changes);
}

/* Adds the hash, and says whether it was there already. */
static bool was_known(LpTable *hashes, uint64_t hash)
{
    uint32_t known = hashes->count;
    return lp_table_add(hashes, &hash) < known;
}

static void add_failure(uint64_t hash, const LpNode *node)
{
    uint32_t index = lp_table_add(&failures, &(Failure){.key = {hash, (uintptr_t)node}}.key);
    Failure *failure = lp_table_at(&failures, index);
    if (failure->node)
        return;
    Name *name = lp_table_get(&names, &hash);
    failure->node = node;
    failure->earlier = name->failure;
    name->failure = index + 1;
}

LpPathHistory lp_note_failed_path(const LpNode *node, const LpSystemCall *call)
{
    if (paths.count >= MOST_REMEMBERED || failures.count >= MOST_REMEMBERED) {
        lp_table_clear(&names);
        lp_table_clear(&failures);
        lp_table_clear(&paths);
        lp_table_clear(&folders);
    }
    size_t folder_length;
    uint64_t name = hash_of_name(call->subject, &folder_length);
    uint64_t folder = lp_hash_bytes(hash_of_base(call), call->subject, folder_length);
    add_failure(name, node);
    if (was_known(&paths, lp_hash_number(folder, name)))
        return LP_FAILED_BEFORE;
    return was_known(&folders, folder) ? LP_FAILED_IN_KNOWN_FOLDER : LP_FAILED_IN_NEW_FOLDER;
}

static void note_changed_path(const char *path)
{
    size_t folder_length;
    uint32_t index = lp_table_find(&names, &(uint64_t){hash_of_name(path, &folder_length)});
    if (index == LP_NONE)
        return;
    Name *name = lp_table_at(&names, index);
    while (name->failure) {
        Failure *failure = lp_table_at(&failures, name->failure - 1);
        lp_note_changed_answer(failure->node);
        failure->node = NULL;
        name->failure = failure->earlier;
    }
}

static void note_changed_path_at(uintptr_t address)
{
    static char path[LONGEST_PATH + 1];
    size_t length = lp_data_length(address, 1, LONGEST_PATH);
    path[length] = '\0';
    if (lp_copy_data(path, address, length))
        note_changed_path(path);
}

static bool creates_or_removes_subject(const LpSystemCall *call)
{
    const char *name = call->type->name;
    uint64_t flags;
    if (call->number == __NR_openat)
        return call->arguments[2] & CREATE_FLAG || lp_equal(name, "creat");
    if (lp_equal(name, "openat2"))
        return lp_copy_data(&flags, call->arguments[2], sizeof flags) && flags & CREATE_FLAG;
    return lp_is_listed(name, "mkdir* mknod* symlink* rename* unlink* rmdir ");
}

void lp_failed_paths_after_success(const LpSystemCall *call)
{
    if (!names.count)
        return;
    if (call->number == __NR_chdir || call->number == __NR_fchdir)
        base_of((uintptr_t)WORKING_FOLDER)->changes++;
    else if (call->number == __NR_close)
        base_of(call->arguments[0])->changes++;
    if (!lp_works_on_path(call))
        return;
    if (creates_or_removes_subject(call))
        note_changed_path(call->subject);
    if (lp_is_listed(call->type->name, "rename link "))
        note_changed_path_at(call->arguments[1]);
    else if (lp_is_listed(call->type->name, "renameat* linkat "))
        note_changed_path_at(call->arguments[3]);
}
