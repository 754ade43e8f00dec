/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/search.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <string.h>

#include "common/base/text.h"
#include "debuginfo/download.h"
#include "debuginfo/paths.h"

#define SYSTEM_DIRECTORY "/usr/lib/debug"

typedef struct {
    LpDebugPlaces *places;
    const char *stamp;
    bool is_for_shared_file;
    char *link; /* the file name in the object's .gnu_debuglink section */
    /* The link's CRC is trusted only if it comes from an object that matches the stamp. */
    bool has_link_crc;
    uint32_t link_crc;
    /* Names a file from another build. A fault in a matching file is reported in preference to
       this. */
    char *mismatch;
    /* libelf ran out of memory, after which it may take a good file for a bad one. */
    bool ran_out_of_memory;
    LpDebugFiles found;
} Search;

/* Returns the hexadecimal digits of a build-id stamp, or NULL for any other or malformed stamp. */
static const char *build_id_digits(const char *stamp)
{
    if (!lp_starts_with(stamp, LP_BY_BUILD_ID))
        return NULL;
    const char *digits = stamp + strlen(LP_BY_BUILD_ID);
    size_t count = strspn(digits, "0123456789abcdef");
    return count >= 2 && !digits[count] ? digits : NULL;
}

static bool matches(const Search *search, const LpElfFile *file)
{
    char *stamp = lp_elf_build_id_stamp(file);
    if (!stamp && search->has_link_crc && lp_elf_crc(file) == search->link_crc)
        return true;
    if (!build_id_digits(search->stamp)) {
        lp_free(stamp);
        stamp = lp_elf_contents_stamp(file);
    }
    bool is_same = stamp && lp_equal(stamp, search->stamp);
    lp_free(stamp);
    return is_same;
}

static void note_link(Search *search, const LpElfFile *file, bool is_match)
{
    GElf_Word crc;
    const char *link = search->has_link_crc ? NULL : dwelf_elf_gnu_debuglink(file->elf, &crc);
    if (!link)
        return;
    lp_free(search->link);
    search->link = lp_printed("%s", link);
    search->link_crc = crc;
    search->has_link_crc = is_match;
}

static bool link_shared_file(Search *search, LpElfFile *file);

static bool take_dwarf(Search *search, LpElfFile *file)
{
    bool is_cut_short = lp_elf_is_cut_short(file);
    if (!is_cut_short && !search->is_for_shared_file && !lp_elf_debug_section(file->elf, "info"))
        return false;
    const char *cause = is_cut_short ? "the file is cut short" : lp_elf_begin_dwarf(file);
    if (cause) {
        lp_keep_first(&search->found.problem,
                      lp_printed("the debug information in %s is unusable: %s", file->path, cause));
        return false;
    }
    return search->is_for_shared_file || link_shared_file(search, file);
}

static int symbol_table_worth(const LpElfFile *file)
{
    if (!file)
        return 0;
    if (lp_elf_section_of_type(file->elf, SHT_SYMTAB))
        return 2;
    return lp_elf_section_of_type(file->elf, SHT_DYNSYM) != NULL;
}

/* Keeps the file if it matches and has DWARF or better symbols, and otherwise closes it. */
static void consider(Search *search, LpElfFile *file)
{
    bool is_match = matches(search, file);
    note_link(search, file, is_match);
    if (!is_match) {
        lp_keep_first(&search->mismatch, lp_printed("%s is from another build", file->path));
    } else if (take_dwarf(search, file)) {
        search->found.debug = file;
        return;
    } else if (symbol_table_worth(file) > symbol_table_worth(search->found.symbols)) {
        lp_elf_close(search->found.symbols);
        search->found.symbols = file;
        return;
    }
    lp_elf_close(file);
}

/* Considers the file at `path`, which may be NULL, and frees the path. */
static void try_path(Search *search, char *path)
{
    const char *cause;
    LpElfFile *file = path && !search->found.debug ? lp_elf_open(path, &cause) : NULL;
    if (file)
        consider(search, file);
    search->ran_out_of_memory |= errno == ENOMEM;
    lp_free(path);
}

static void try_build_id_tree(Search *search, const char *root)
{
    const char *digits = build_id_digits(search->stamp);
    if (digits)
        try_path(search, lp_printed("%s/.build-id/%.2s/%s.debug", root, digits, digits + 2));
}

static void try_directories(Search *search)
{
    LpDebugDirectories *directories = &search->places->directories;
    for (uint32_t i = 0; i < directories->root_count; i++)
        try_build_id_tree(search, directories->roots[i]);
    if (search->found.debug)
        return;
    lp_directories_list(directories, !build_id_digits(search->stamp));
    for (uint32_t i = 0; i < directories->file_count; i++)
        if (lp_equal(directories->files[i].stamp ?: "", search->stamp))
            try_path(search, lp_printed("%s", directories->files[i].path));

    /* The search by CRC comes second, since the loop above may have found the stripped object that
       holds the debuglink. */
    for (uint32_t i = 0; search->has_link_crc && i < directories->file_count; i++) {
        const LpListedFile *listed = &directories->files[i];
        if (!listed->has_build_id && listed->stamp && listed->crc == search->link_crc)
            try_path(search, lp_printed("%s", listed->path));
    }
}

static void try_beside(Search *search, const char *path)
{
    if (search->found.debug)
        return;
    char *directory = lp_real_directory(path);
    char *name =
        search->link ? lp_printed("%s", search->link) : lp_printed("%s.debug", lp_basename(path));
    if (!lp_equal(name, lp_basename(path)))
        try_path(search, lp_printed("%s%s", directory, name));
    try_path(search, lp_printed("%s.debug/%s", directory, name));
    try_path(search, lp_printed(SYSTEM_DIRECTORY "%s%s", directory, name));
    lp_free(name);
    lp_free(directory);
}

static void try_debuginfod(Search *search)
{
    const char *digits = build_id_digits(search->stamp);
    if (!search->found.debug && digits && search->places->may_use_debuginfod)
        try_path(search, lp_download_debug_file(digits, &search->found.problem));
}

/* Finds the supplementary file that dwz made. Left to itself, libdw would open any file of that
   name, and never check its build-id. */
static bool link_shared_file(Search *search, LpElfFile *file)
{
    char *stamp;
    const char *name = lp_elf_supplement(file, &stamp);
    if (!name)
        return true;
    char *directory = lp_real_directory(file->path);
    Search shared = {search->places, stamp, .is_for_shared_file = true};
    try_path(&shared, lp_path_in(directory, name));
    try_directories(&shared);
    try_build_id_tree(&shared, SYSTEM_DIRECTORY);
    try_debuginfod(&shared);

    search->found.shared = shared.found.debug;
    shared.found.debug = NULL;
    if (search->found.shared)
        dwarf_setalt(file->dwarf, search->found.shared->dwarf);
    else
        lp_keep_first(&search->found.problem,
                      lp_printed("its debug information needs the dwz file %s: %s", name,
                                 shared.found.problem ?: shared.mismatch ?: "not found"));
    lp_debug_files_free(&shared.found);
    lp_free(shared.mismatch);
    lp_free(shared.link);
    lp_free(directory);
    lp_free(stamp);
    return search->found.shared != NULL;
}

LpDebugFiles lp_find_debug_files(LpDebugPlaces *places, const char *path, const char *stamp)
{
    Search search = {.places = places, .stamp = stamp};
    const char *cause;
    errno = 0;
    LpElfFile *object = lp_elf_open(path, &cause);
    if (object)
        consider(&search, object);
    else
        search.mismatch = lp_printed("it cannot be read: %s", cause);
    search.ran_out_of_memory |= errno == ENOMEM;
    try_directories(&search);
    try_build_id_tree(&search, SYSTEM_DIRECTORY);
    try_beside(&search, path);
    try_debuginfod(&search);

    search.found.has_fault = search.found.problem != NULL;
    lp_keep_first(&search.found.problem, search.mismatch);
    if (search.found.debug) {
        lp_free(search.found.problem);
        search.found.problem = NULL;
    } else if (search.has_link_crc) {
        lp_keep_first(&search.found.problem,
                      lp_printed("its debug file %s was not found", search.link));
    }
    lp_free(search.link);
    search.found.object_directory = lp_real_directory(path);
    if (search.ran_out_of_memory)
        errno = ENOMEM;
    return search.found;
}

void lp_debug_files_free(LpDebugFiles *files)
{
    lp_elf_close(files->debug);
    lp_elf_close(files->shared);
    lp_elf_close(files->symbols);
    lp_free(files->problem);
    lp_free(files->object_directory);
}
