/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/source_dates.h"

#include <string.h>

#include "command/input/paths.h"
#include "common/base/escape.h"
#include "debuginfo/elf_file.h"

typedef struct {
    struct {
        LpText path, stamp;
    } key;
    bool is_same;
} CheckedObject;

static bool has_stamp(const char *escaped, const char *stamp)
{
    const char *cause;
    char *path = lp_unescape(escaped), *present = NULL;
    LpElfFile *file = lp_elf_open(path, &cause);
    if (file)
        present = lp_starts_with(stamp, LP_BY_BUILD_ID) ? lp_elf_build_id_stamp(file)
                                                        : lp_elf_contents_stamp(file);
    bool is_same = present && !strcmp(present, stamp);
    lp_free(present);
    lp_elf_close(file);
    lp_free(path);
    return is_same;
}

/* Whether the object on disk still matches its stamp. The answer is cached, since an object without
   a build-id must be read whole. */
static bool is_unchanged(const LpProfile *profile, const LpObjectFile *object)
{
    static LpTexts texts;
    static LpTable checked;
    if (!checked.record_size) {
        lp_texts_init(&texts);
        checked = LP_TABLE_OF(CheckedObject);
    }
    const char *path = lp_profile_text(profile, object->key.path);
    const char *stamp = lp_profile_text(profile, object->key.stamp);
    CheckedObject wanted = {.key = {lp_intern(&texts, path), lp_intern(&texts, stamp)}};
    uint32_t known = checked.count;
    CheckedObject *entry = lp_table_get(&checked, &wanted.key);
    if (checked.count > known)
        entry->is_same = has_stamp(path, stamp);
    return entry->is_same;
}

static int64_t microseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

/* When the first of the profile's jobs began, in microseconds since 1970; 0 if none says. */
static int64_t start_of_run(const LpProfile *profile)
{
    int64_t start = 0;
    LP_EACH (const LpProcess, process, &profile->processes)
        if (process->job && (!start || (int64_t)process->job < start))
            start = (int64_t)process->job;
    return start;
}

typedef struct {
    struct stat status;
    int64_t run_start;
    bool is_as_stamped;
} Source;

/* `mv` and `cp -p` can give new contents an old modification time, but they cannot set the status
   change time (ctime). */
static bool was_touched_since_run(const Source *source)
{
    return microseconds(source->status.st_ctim) > source->run_start;
}

static LpFileState state_without_object(const Source *source)
{
    if (source->is_as_stamped || !was_touched_since_run(source))
        return LP_FILE_SAME;
    return source->run_start ? LP_FILE_TOUCHED : LP_FILE_UNCHECKED;
}

/* Judges a source by the dates of one object that was built from it. `is_same` says whether that is
   still the profiled object. Modification times are compared in whole seconds, since a copy of a
   tree writes its files in any order. */
static LpFileState state_beside(const Source *source, const struct stat *object, bool is_same)
{
    int64_t written = microseconds(source->status.st_mtim);
    bool is_written_since_run = source->run_start && written > source->run_start;
    if (!is_same)
        return is_written_since_run && !source->is_as_stamped ? LP_FILE_CHANGED
                                                              : state_without_object(source);
    if (microseconds(source->status.st_ctim) <= microseconds(object->st_mtim))
        return LP_FILE_SAME;
    if (!is_written_since_run && source->status.st_mtime > object->st_mtime)
        return LP_FILE_UNBUILT;
    return source->run_start ? state_without_object(source) : LP_FILE_SAME;
}

/* Flags the paths of the objects that hold code from the source. The caller frees the flags. */
static bool *objects_of_source(const LpProfile *profile, LpText path)
{
    bool *holds = lp_allocate(profile->texts.strings.count, sizeof *holds);
    LP_EACH (const LpFunction, function, &profile->functions)
        holds[function->key.object] |= function->key.file == path;
    LP_EACH (const LpArc, arc, &profile->arcs)
        if (arc->key.place.file == path)
            holds[lp_profile_function(profile, arc->key.caller)->key.object] = true;
    LP_EACH (const LpPosition, position, &profile->positions)
        if (position->key.place.file == path)
            holds[lp_profile_function(profile, (uint32_t)position->key.function)->key.object] =
                true;
    return holds;
}

LpSourceDating lp_date_source(const LpProfile *profile, LpText path, const char *found,
                              bool is_as_stamped)
{
    Source source = {.run_start = start_of_run(profile), .is_as_stamped = is_as_stamped};
    if (stat(found, &source.status) != 0)
        return (LpSourceDating){.state = LP_FILE_TOUCHED};

    LpSourceDating dating = {.state = LP_FILE_SAME};
    bool *holds = objects_of_source(profile, path);
    LP_EACH (const LpObjectFile, object, &profile->objects) {
        struct stat status;
        if (!holds[object->key.path] ||
            !lp_stat_escaped(lp_profile_text(profile, object->key.path), &status))
            continue;
        dating.has_object = true;
        bool is_same = is_unchanged(profile, object);
        dating.has_profiled_object |= is_same;
        LpFileState state = state_beside(&source, &status, is_same);
        if (state > dating.state)
            dating.state = state;
    }
    lp_free(holds);
    if (!dating.has_object)
        dating.state = state_without_object(&source);
    return dating;
}
