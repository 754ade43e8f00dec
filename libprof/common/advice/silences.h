/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The findings that a team has judged and does not want to see again.

   They are listed in a file that the team commits. Each line has a kind, and any conditions:

       # The reader on the pipe waits for each line.
       small-writes file=src/log.c in=log_line

   No condition names a line's number, so an entry still holds when code moves. The tool and the
   command each read the file once, and what it says then applies to all their findings. */
#ifndef LP_SILENCES_H
#define LP_SILENCES_H

#include "common/base/format.h"

#define LP_SILENCE_FILE ".libprof-ignore"

enum { LP_LONGEST_SILENCE_FILE = 256 << 10 };

typedef enum {
    LP_TRAIT_FILE,    /* the source file or, without one, the object */
    LP_TRAIT_IN,      /* the user's function, without parameters or template arguments */
    LP_TRAIT_CALLS,   /* the wasteful function */
    LP_TRAIT_SUBJECT, /* a path, a variable or a library */
    LP_TRAITS
} LpTrait;

/* What an entry can say about a finding. A trait that is not known, or not asked for, is NULL. */
typedef struct {
    const char *kind;
    const char *of[LP_TRAITS];
} LpTraits;

/* Looks in an absolute directory and then in those above it, up to the top of a Git checkout.
   Returns the path of the nearest file, which the caller frees, or NULL. */
char *lp_find_silence_file(const char *directory, bool exists(const char *path));

/* Replaces the entries in use with those in a file's contents. Returns NULL, or else what is wrong,
   which the caller frees; no entry is in use then. */
char *lp_use_silences(const char *bytes, size_t size);

bool lp_has_silences(void);
bool lp_is_silenced(const LpTraits *finding);

/* Writes an entry that silences the findings with these traits. */
void lp_write_silence(LpWriter *out, const LpTraits *traits);

#endif
