/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/places.h"

#include "tool/os/files.h"

static char *without_dots(const char *path)
{
    char *plain = lp_format("%s", path), *end = plain;
    for (const char *at = path; *at;) {
        if (lp_starts_with(at, "/./")) {
            at += 2;
        } else if (lp_starts_with(at, "/../")) {
            at += 3;
            while (end > plain && *--end != '/')
                continue;
        } else {
            *end++ = *at++;
        }
    }
    *end = '\0';
    return plain;
}

static bool is_same_file(const char *path, const char *other)
{
    struct vg_stat one, two;
    return lp_stat(path, &one) && lp_stat(other, &two) && one.dev == two.dev && one.ino == two.ino;
}

/* A header is one file from whichever directory it is included. After a link, though, ".." may
   lead anywhere. */
static LpText source_path(const char *directory, const char *name)
{
    typedef struct {
        LpText key, shortest;
    } Spelling;
    static LpTable spellings = LP_TABLE_OF(Spelling);

    char *path =
        *directory && *name != '/' ? lp_format("%s/%s", directory, name) : lp_format("%s", name);
    Spelling *spelling = lp_table_get(&spellings, &(LpText){lp_string("%s", path)});
    if (spelling->shortest == LP_UNKNOWN) {
        char *plain = without_dots(path);
        bool is_shorter = !lp_equal(plain, path) && is_same_file(plain, path);
        spelling->shortest = is_shorter ? lp_string("%s", plain) : spelling->key;
        lp_free(plain);
    }
    lp_free(path);
    return spelling->shortest;
}

LpPlace lp_place_of(Addr address)
{
    /* Neighbouring instructions nearly always share a file. */
    static struct {
        UInt epoch;
        const HChar *name, *directory;
        LpText path;
    } last;

    DiEpoch epoch = VG_(current_DiEpoch)();
    const HChar *name, *directory;
    UInt line;
    if (!VG_(get_filename_linenum)(epoch, address, &name, &directory, &line))
        return (LpPlace){0};
    if (epoch.n != last.epoch || name != last.name || directory != last.directory) {
        last.epoch = epoch.n;
        last.name = name;
        last.directory = directory;
        last.path = source_path(directory, name);
    }
    return (LpPlace){last.path, line};
}
