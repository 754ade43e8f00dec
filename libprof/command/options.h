/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A subcommand's options as a table, over getopt_long. */
#ifndef LP_OPTIONS_H
#define LP_OPTIONS_H

#include <getopt.h>

#include "common/base/host.h"

/* The values of an option that may be repeated. Starts zeroed. Its owner frees `items`. */
typedef struct {
    const char **items;
    uint32_t count;
} LpOptionValues;

/* Exactly one of the pointers that take a value is set. A list of options ends with {0}. */
typedef struct {
    const char *name;
    bool *flag;
    const char **text;
    LpOptionValues *values;
    uint32_t *count;
    uint64_t *large_count;
    double *percent;          /* "5" and "5%" both give 5 */
    unsigned *choice;         /* an enum's value: an index into `words` */
    const char *const *words; /* ends with NULL */
} LpOption;

/* Leaves the operands in argv from `optind` on. On failure it says why and returns false.
   A lone --list-values, which the shell's completion sends, prints the choices and exits. */
bool lp_parse_options(int argc, char **argv, const LpOption *options);

/* Removes each use of an option that many commands share, such as "--debug-dir", and hands its
   value, or NULL, to `take`. Returns false as soon as that does. */
bool lp_take_shared_option(int *argc, char **argv, const char *name, bool take(const char *value));

#endif
