/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A source file's lines, read from disk and checked against the profile's stamp and dates. */
#ifndef LP_COMMAND_INPUT_SOURCE_TEXT_H
#define LP_COMMAND_INPUT_SOURCE_TEXT_H

#include "command/input/stamps.h"

enum { LP_LARGEST_SOURCE = 64 << 20 };

typedef struct {
    LpFileState state;
    char *problem;      /* a sentence for the user, without a full stop; NULL if all is well */
    const char **lines; /* escaped, with tabs expanded and no line ending */
    uint32_t count;     /* 0 unless lp_file_is_usable(state) */
    char *storage;
} LpSourceText;

/* If `directory` is not NULL, the file is sought there first. For /a/b/c.c, that means
   DIRECTORY/a/b/c.c, then DIRECTORY/b/c.c, then DIRECTORY/c.c. */
LpSourceText lp_read_source(const LpProfile *profile, LpText path, const char *directory);
void lp_source_text_free(LpSourceText *text);

/* Stamps a source file that was not stamped during the run. `built` is the path of an object that
   was built from it. The source gets no stamp if it is newer than that object, or if its dates
   leave a doubt. */
void lp_stamp_unseen_source(LpProfile *profile, LpText path, const char *built);

/* NULL if the text has no such line. */
static inline const char *lp_source_line_text(const LpSourceText *text, uint32_t number)
{
    return number && number <= text->count ? text->lines[number - 1] : NULL;
}

#endif
