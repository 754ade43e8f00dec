/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/directories.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "debuginfo/elf_file.h"
#include "debuginfo/paths.h"

int lp_directories_add(LpDebugDirectories *directories, const char *path)
{
    DIR *directory = opendir(path);
    if (!directory)
        return errno;
    closedir(directory);
    directories->roots = lp_with_room(directories->roots, directories->root_count, sizeof(char *));
    directories->roots[directories->root_count++] = lp_printed("%s", path);
    return 0;
}

static void list_file(LpDebugDirectories *directories, const char *path)
{
    const char *cause;
    LpElfFile *file = lp_elf_open(path, &cause);
    if (!file)
        return;
    char *stamp = lp_elf_build_id_stamp(file);
    directories->files =
        lp_with_room(directories->files, directories->file_count, sizeof(LpListedFile));
    directories->files[directories->file_count++] =
        (LpListedFile){lp_printed("%s", path), stamp, .has_build_id = stamp != NULL};
    lp_elf_close(file);
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void list_tree(LpDebugDirectories *directories, char *root)
{
    FTS *tree = fts_open((char *[]){root, NULL}, FTS_LOGICAL, by_name);
    if (!tree)
        return;

    /* Symbolic links can lead to one directory by very many paths, so each directory is entered
       only once. */
    typedef struct {
        uint64_t key[2];
    } Visited;
    LpTable visited = LP_TABLE_OF(Visited);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_F) {
            list_file(directories, entry->fts_path);
        } else if (entry->fts_info == FTS_D) {
            uint64_t key[2] = {entry->fts_statp->st_dev, entry->fts_statp->st_ino};
            uint32_t known = visited.count;
            if (lp_table_add(&visited, key) < known)
                fts_set(tree, entry, FTS_SKIP);
        }
    }
    lp_table_clear(&visited);
    fts_close(tree);
}

void lp_directories_list(LpDebugDirectories *directories, bool with_checksums)
{
    while (directories->listed_root_count < directories->root_count)
        list_tree(directories, directories->roots[directories->listed_root_count++]);
    for (uint32_t i = 0; with_checksums && i < directories->file_count; i++) {
        LpListedFile *listed = &directories->files[i];
        const char *cause;
        LpElfFile *file = listed->stamp ? NULL : lp_elf_open(listed->path, &cause);
        if (file) {
            listed->stamp = lp_elf_contents_stamp(file);
            listed->crc = lp_elf_crc(file);
            lp_elf_close(file);
        }
    }
}

void lp_directories_free(LpDebugDirectories *directories)
{
    for (uint32_t i = 0; i < directories->root_count; i++)
        lp_free(directories->roots[i]);
    for (uint32_t i = 0; i < directories->file_count; i++) {
        lp_free(directories->files[i].path);
        lp_free(directories->files[i].stamp);
    }
    lp_free(directories->roots);
    lp_free(directories->files);
}
