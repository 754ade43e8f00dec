/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/suite/filing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/command.h"
#include "command/input/job_files.h"
#include "command/input/load.h"
#include "command/suite/test_names.h"
#include "command/suite/withheld_words.h"
#include "common/base/escape.h"
#include "common/base/sort.h"

#define RUN "run"

bool lp_is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The caller frees the result. */
static char *path_in(const char *directory, const char *name)
{
    LpWriter path = {0};
    lp_write(&path, directory);
    lp_write(&path, *directory && directory[strlen(directory) - 1] == '/' ? "" : "/");
    lp_write_bytes(&path, name, strlen(name) + 1);
    return path.bytes;
}

/* Takes the run's number and the pids from a file's name. Returns false if the name is not that of
   a run's profile. */
static bool parse_file_name(const char *name, LpSuiteFile *file)
{
    if (fnmatch(RUN "+([0-9])-+([0-9]).+([0-9])?(.+([0-9]))", name, FNM_EXTMATCH))
        return false;
    char *dash, *dot;
    file->run = (uint32_t)strtoul(name + strlen(RUN), &dash, 10);
    file->first_pid = (uint32_t)strtoul(dash + 1, &dot, 10);
    file->pid = (uint32_t)strtoul(dot + 1, NULL, 10);
    return true;
}

static void make_parents(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, ACCESSPERMS); /* A failure is reported when the last directory is made. */
        *slash = '/';
    }
}

static bool make_directories(char *path)
{
    make_parents(path);
    return mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST;
}

static uint32_t last_run_in(DIR *folder)
{
    uint32_t last = 0;
    LpSuiteFile file;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (parse_file_name(entry->d_name, &file) && file.run > last)
            last = file.run;
    return last;
}

/* Runs that start together may pick the same number, and runs in two containers may have the same
   pid too. A run therefore claims its number by creating its first file exclusively. Returns the
   file's name without its last pid, or returns NULL and sets errno. */
static char *claim_run(DIR *folder)
{
    LpNumber pid = lp_decimal((uint64_t)getpid());
    for (uint32_t run = last_run_in(folder) + 1;; run++) {
        LpWriter name = {0};
        const char *parts[] = {RUN, lp_decimal(run).text, "-", pid.text, "."};
        for (size_t i = 0; i < LP_LENGTH(parts); i++)
            lp_write(&name, parts[i]);
        size_t stem = name.size;
        lp_write_bytes(&name, pid.text, strlen(pid.text) + 1);
        int file = openat(dirfd(folder), name.bytes, O_WRONLY | O_CREAT | O_EXCL, 0644);
        if (file >= 0) {
            close(file);
            name.bytes[stem] = '\0';
            return name.bytes;
        }
        lp_free(name.bytes);
        if (errno != EEXIST)
            return NULL;
    }
}

static char *pattern_for(const char *folder, const char *stem)
{
    LpWriter pattern = {0};
    for (const char *at = folder; *at; at++)
        lp_write_bytes(&pattern, *at == '%' ? "%%" : at, 1 + (*at == '%'));
    lp_write_char(&pattern, '/');
    lp_write(&pattern, stem);
    lp_write_bytes(&pattern, "%p", sizeof "%p");
    return pattern.bytes;
}

/* Makes the folder PATH~N with the first N that is free, and changes `*path` to that folder's
   path. */
static bool make_numbered_folder(char **path, const char *outline)
{
    LpWriter numbered = {0};
    uint32_t number = 0;
    bool is_made;
    do {
        numbered.size = 0;
        lp_write(&numbered, *path);
        lp_write_char(&numbered, '~');
        lp_write_decimal(&numbered, ++number);
        lp_write_char(&numbered, '\0');
        if (number == 1)
            make_parents(numbered.bytes);
        is_made = mkdir(numbered.bytes, ACCESSPERMS) == 0;
    } while (!is_made && errno == EEXIST);
    lp_free(*path);
    *path = numbered.bytes;
    return is_made && lp_save_outline(*path, outline);
}

/* Returns the N of a folder named TEST~N, or 0 for any other folder. No test's own name can look
   like that, since lp_folder_of_name never writes a ~. */
static uint32_t number_of_folder(const char *path)
{
    bool is_numbered = !fnmatch("*~+([0-9])", lp_basename(path), FNM_EXTMATCH);
    return is_numbered ? (uint32_t)strtoul(strrchr(path, '~') + 1, NULL, 10) : 0;
}

char *lp_file_run(const char *directory, const char *test, const char *outline)
{
    char *name = lp_folder_of_name(test), *path = path_in(directory, name);
    bool is_made = outline ? make_numbered_folder(&path, outline) : make_directories(path);
    DIR *folder = is_made ? opendir(path) : NULL;
    char *stem = folder ? claim_run(folder) : NULL;
    char *pattern = stem ? pattern_for(path, stem) : NULL;
    if (!pattern)
        lp_error("cannot write in %s: %s", path, strerror(errno));
    if (folder)
        closedir(folder);
    lp_free(stem);
    lp_free(path);
    lp_free(name);
    return pattern;
}

LpListing lp_new_listing(void)
{
    LpListing listing = {0};
    lp_texts_init(&listing.texts);
    return listing;
}

static void add_file(LpListing *listing, LpSuiteFile file)
{
    if (listing->count == listing->capacity) {
        listing->capacity = 2 * listing->capacity + 16;
        listing->files = lp_reallocate(listing->files, listing->capacity, sizeof file);
    }
    listing->files[listing->count++] = file;
}

static DIR *open_directory(const char *path)
{
    DIR *directory = opendir(path);
    if (!directory)
        lp_error("%s: %s", path, strerror(errno));
    return directory;
}

/* The listing's files from `first` on are those of one numbered folder. This sets their test's name
   and their run's number. */
static void name_numbered_run(LpListing *listing, uint32_t first, const char *path)
{
    char *command = NULL;
    for (uint32_t i = first; !command && i < listing->count; i++)
        command = lp_first_command_in(listing->files[i].path);
    char *name = lp_whole_name(path, command);
    for (uint32_t i = first; i < listing->count; i++) {
        listing->files[i].test = lp_intern_escaped(&listing->texts, name);
        listing->files[i].run = number_of_folder(path);
    }
    lp_free(name);
    lp_free(command);
}

static bool list_test(LpListing *listing, unsigned side, const char *path)
{
    DIR *folder = open_directory(path);
    if (!folder)
        return false;
    char *name = lp_name_of_folder(lp_basename(path));
    LpSuiteFile file = {lp_intern_escaped(&listing->texts, name), side,
                        .operand = listing->operands};
    uint32_t first = listing->count;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (parse_file_name(entry->d_name, &file)) {
            file.path = path_in(path, entry->d_name);
            add_file(listing, file);
        }
    }
    if (number_of_folder(path))
        name_numbered_run(listing, first, path);
    lp_free(name);
    closedir(folder);
    return true;
}

static bool list_suite(LpListing *listing, unsigned side, const char *path)
{
    DIR *directory = open_directory(path);
    if (!directory)
        return false;
    bool listed = true;
    listing->operands++;
    for (const struct dirent *entry; listed && (entry = readdir(directory));) {
        char *test = path_in(path, entry->d_name);
        if (*entry->d_name != '.' && lp_is_directory(test))
            listed = list_test(listing, side, test);
        lp_free(test);
    }
    closedir(directory);
    return listed;
}

static char *name_of_profile(const LpProfile *profile)
{
    const LpProcess *first = profile->processes.records;
    char *line = lp_unescape(lp_profile_text(profile, first ? first->key.command : LP_UNKNOWN));
    char *name = lp_name_of_line(line);
    lp_free(line);
    return name;
}

bool lp_list_operand(LpListing *listing, unsigned side, const char *path, const char *test)
{
    if (lp_is_directory(path))
        return list_suite(listing, side, path);
    char *copy = strdup(path), *name = NULL;
    if (!copy)
        lp_out_of_memory();
    LpProfile profile;
    if (!test && lp_load_without(&profile, 1, &copy, LP_OMIT_PATHS | LP_OMIT_DETAIL)) {
        test = name = name_of_profile(&profile);
        lp_profile_free(&profile);
    }
    if (test)
        add_file(listing,
                 (LpSuiteFile){lp_intern_escaped(&listing->texts, test), side, .path = copy});
    else
        free(copy);
    lp_free(name);
    return test;
}

static int compare_files(const void *left, const void *right, void *texts)
{
    const LpSuiteFile *one = left, *other = right;
    int orders[] = {
        strverscmp(lp_text(texts, one->test), lp_text(texts, other->test)),
        lp_rising(one->side, other->side),
        lp_rising(other->operand, one->operand),
        lp_rising(other->run, one->run),
        lp_rising(other->first_pid, one->first_pid),
    };
    for (size_t i = 0; i < LP_LENGTH(orders); i++)
        if (orders[i])
            return orders[i];
    return strverscmp(one->path, other->path);
}

void lp_sort_listing(LpListing *listing)
{
    lp_sort(listing->files, listing->count, sizeof *listing->files, compare_files, &listing->texts);
}

void lp_listing_free(LpListing *listing)
{
    for (uint32_t i = 0; i < listing->count; i++)
        lp_free(listing->files[i].path);
    lp_free(listing->files);
    lp_texts_free(&listing->texts);
}
