/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files that a command reads, and which process of which job each is from. A job is the process
   that Valgrind was started on, with its descendants. */
#ifndef LP_JOB_FILES_H
#define LP_JOB_FILES_H

#include "common/profile/profile.h"

/* Start with {0}. */
typedef struct {
    char **paths;
    int count;
} LpFiles;

void lp_files_add(LpFiles *files, const char *path); /* copies the path */
void lp_files_free(LpFiles *files);

/* Returns the pid of the process that wrote the file. Returns 0 if the file is a sum of several
   processes, or if it is a pipe or the like, which cannot be read twice. */
uint32_t lp_pid_of_file(const char *path);

/* Returns the time at which the file's job began, in microseconds since 1970, or 0 if the file does
   not say. */
uint64_t lp_job_of_file(const char *path);

/* Returns the command that the job was started with, unescaped, if this file records it. Otherwise
   it returns NULL. The caller frees the result. */
char *lp_first_command_in(const char *path);

/* Returns the program that wrote the file, as its command spells it, or NULL if the file is not a
   profile. The caller frees the result. */
char *lp_program_of_file(const char *path);

/* Returns the files that are named like `path` and are from the same job, including `path` itself.
   They are sought beside it and in the temporary directory. The list is empty if the file does not
   record its job. */
LpFiles lp_files_of_job(const char *path);

/* Returns how many processes wrote the files that lp_files_of_job finds. Only a little of each file
   is read. */
uint32_t lp_processes_in_job(const char *path);

/* Drops the files of the processes that --process does not choose. On failure it says why. */
bool lp_keep_chosen_processes(LpFiles *files);

#endif
