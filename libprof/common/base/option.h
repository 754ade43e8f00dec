/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The declaration of a command-line option, for both the tool and the command. Parsing, help and
   the shell's completion all follow from one row:

       {"depth", "N", "levels to show; 0 is no limit", .count = &depth},

   That row takes --depth=3, and its help ends with the value that `depth` starts with. */
#ifndef LP_OPTION_H
#define LP_OPTION_H

#include "common/base/format.h"

/* The values of an option that may be repeated. Starts zeroed. Its owner frees `items`. */
typedef struct {
    const char **items;
    uint32_t count;
} LpOptionValues;

/* A table of options ends with {0}. Texts that are stored point into the command line. */
typedef struct {
    const char *name;       /* without the leading "--" */
    const char *value_name; /* such as "N"; NULL if the option has no value, or only fixed ones */
    const char *help;

    /* Exactly one of these says where the value goes, and so what kind it is. */
    bool *flag;             /* set by the bare option */
    bool *yes_or_no;        /* as in Valgrind's own options */
    const char **text;      /* the last use wins */
    LpOptionValues *values; /* each use adds a text */
    uint32_t *count;
    uint64_t *large_count;
    double *percent;              /* "5" and "5%" both give 5 */
    unsigned *choice;             /* an index into `words` */
    uint32_t *preceding_operands; /* a divider: receives the number of operands before it */

    /* The rest are optional, except that a choice needs its words. */
    const char *const *words; /* ends with NULL */
    uint64_t least, most;     /* of a count; if `most` is 0, the variable's type is the limit */
    const char *needs;        /* such as "a directory"; if it is set, an empty text is refused */
    const char *default_text; /* shown in the help in place of the variable's first value */
    bool *is_given;           /* set if the option is used */
    char letter;              /* of the short form, as in -o FILE */
    enum { LP_NAMES_NO_PATH, LP_NAMES_FILE, LP_NAMES_DIRECTORY } path; /* for completion */
} LpOption;

bool lp_option_has_value(const LpOption *option);

/* Returns the option's fixed values, ending with NULL, or NULL if it has none. */
const char *const *lp_option_words(const LpOption *option);

/* Stores one use of an option. `value` is NULL if none was given. If the value is bad, this writes
   a sentence that says why to `fault`, and returns false. */
bool lp_set_option(const LpOption *option, const char *value, LpWriter *fault);

/* Writes a paragraph for each option of a table. Call it before any of the options is set. */
void lp_write_options_help(LpWriter *out, const LpOption *options);

#endif
