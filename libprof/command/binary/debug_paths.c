/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/binary/debug_paths.h"

#include <sys/stat.h>

#include "command/input/debug_files.h"
#include "common/base/escape.h"

typedef struct {
    struct {
        uint64_t device, inode;
    } key;
    LpText first_path; /* a text of the debug files' session */
} KnownFile;

/* Links may give one header several paths. The first path that is seen is used for all of them. */
static LpText first_path_of_file(const LpTexts *debug_texts, LpText debug_path)
{
    static LpTable files = LP_TABLE_OF(KnownFile);
    struct stat status;
    if (stat(lp_text(debug_texts, debug_path), &status) != 0)
        return debug_path;
    KnownFile *file = lp_table_get(&files, &(KnownFile){.key = {status.st_dev, status.st_ino}});
    if (file->first_path == LP_UNKNOWN)
        file->first_path = debug_path;
    return file->first_path;
}

LpText lp_intern_debug_path(LpTexts *texts, LpTable *known, LpText debug_path)
{
    const LpTexts *debug_texts = lp_debug_texts(lp_debug_files_session());
    LpKnownPath *entry = lp_table_get(known, &debug_path);
    if (!entry->text)
        entry->text = lp_intern_escaped(
            texts, lp_text(debug_texts, first_path_of_file(debug_texts, debug_path)));
    return entry->text;
}
