/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/stamps.h"

#include "common/base/escape.h"
#include "tool/os/files.h"

typedef struct {
    LpText key, stamp;
} Source;

static LpTable sources = LP_TABLE_OF(Source);

/* A modification time in the future shows only that some clock is wrong. */
static bool was_edited_during_run(const char *path, const LpObject *object)
{
    struct vg_stat status;
    struct vki_timeval now;
    return lp_stat(path, &status) && VG_(gettimeofday)(&now, NULL) == 0 &&
           status.mtime <= (ULong)now.tv_sec &&
           status.mtime * 1000000000 + status.mtime_nsec > object->loaded_at_ns;
}

/* If a file was edited during the run, its earlier contents are unknown. So it gets a stamp that it
   will not match. */
void lp_stamp_source(LpText file, const LpObject *object)
{
    static LpText last = LP_UNKNOWN;
    if (file == last || file == LP_UNKNOWN)
        return;
    last = file;
    if (lp_table_find(&sources, &file) != LP_NONE)
        return;
    char *path = lp_unescape(lp_string_of(file));
    ((Source *)lp_table_get(&sources, &file))->stamp =
        was_edited_during_run(path, object) ? lp_string("fnv:%016x", 0U) : lp_stamp_of_file(path);
    lp_free(path);
}

static void export_stamp(LpExport *export, LpText path, LpText stamp)
{
    if (stamp == LP_UNKNOWN)
        return;
    LpStamp record = {{lp_export_text(export, path), lp_export_text(export, stamp)}};
    lp_table_add(&export->profile->stamps, &record.key);
}

void lp_export_stamps(LpExport *export)
{
    for (const LpObject *object = lp_anonymous.next; object; object = object->next)
        export_stamp(export, object->path, object->stamp);
    LP_EACH (const Source, source, &sources)
        export_stamp(export, source->key, source->stamp);
}
