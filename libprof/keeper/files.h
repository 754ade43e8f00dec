/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a job's files, each whole or not at all. */
#ifndef LP_KEEPER_FILES_H
#define LP_KEEPER_FILES_H

#include "common/base/format.h"

/* The pattern is as in common/profile/file_names.h. It must stay valid while the keeper runs. */
void lp_job_files_start(const char *pattern, uint32_t first_process);

typedef struct {
    int error;  /* Why the file could not be written where it belongs, or 0. */
    char *path; /* The file that was written, which the caller frees; or NULL. */
} LpWritten;

/* If the file cannot be written where it belongs, it goes to the temporary directory,
   unless it is a scratch file. */
LpWritten lp_write_job_file(uint32_t process, uint32_t number, const LpWriter *profile);

/* Removes the file that was last written for this part, if there is one. */
void lp_remove_job_file(uint32_t process, uint32_t number);

#endif
