/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the tool talks to libprof-symbolize. This header needs no C library.

   The helper reads its standard input to the end, and only then writes its standard output. Both
   are a series of fields, each ended by a 0 byte. A record is a field of one letter, its kind, and
   then a fixed number of fields. Numbers are decimal, and addresses are link-time ones.

   Requests
     o PATH STAMP   An object. lp_debug_open in debuginfo.h describes the stamp.
     a ADDRESS      An address in the latest object.

   Answers
     s BYTES        The next string. They count from 1; string 0 means "not known".
     f FUNCTION DEFINING_FILE DEFINING_LINE FILE LINE OUTER
                    The next frame (see LpDebugFrame). They count from 1; frame 0 means "none".
                    The function and the files are strings, and OUTER is a frame.
     a FRAME SYMBOL START
                    One for each address, in the order asked: its innermost frame, and the name
                    (a string) and address of the symbol that holds it.
     o PROBLEM      One for each object, after its addresses: the string of lp_debug_problem.
     e              The end. Without it, the helper died, but its whole records hold.

   Strings and frames are shared by all objects, and each is sent once, before it is cited.
   A malformed request gets no answer at all, and exit status 2. */
#ifndef LP_SYMBOLIZE_PROTOCOL_H
#define LP_SYMBOLIZE_PROTOCOL_H

#include "common/base/host.h"

#define LP_SYMBOLIZER_NAME "libprof-symbolize"

enum {
    LP_SYMBOLIZE_OBJECT = 'o',
    LP_SYMBOLIZE_ADDRESS = 'a',
    LP_SYMBOLIZE_STRING = 's',
    LP_SYMBOLIZE_FRAME = 'f',
    LP_SYMBOLIZE_END = 'e',
};

/* The bytes still to be read. They are the caller's, and the fields point into them. */
typedef struct {
    const char *at, *end;
} LpSymbolizeFields;

/* Returns NULL if no whole field is left. */
static inline const char *lp_symbolize_field(LpSymbolizeFields *fields)
{
    for (const char *start = fields->at; fields->at < fields->end;)
        if (!*fields->at++)
            return start;
    return NULL;
}

/* Returns false unless the next field is a number that fits. */
static inline bool lp_symbolize_number(LpSymbolizeFields *fields, uint64_t *number)
{
    const char *digit = lp_symbolize_field(fields);
    if (!digit || !*digit)
        return false;
    for (*number = 0; *digit >= '0' && *digit <= '9'; digit++)
        if (__builtin_mul_overflow(*number, 10U, number) ||
            __builtin_add_overflow(*number, (unsigned)(*digit - '0'), number))
            return false;
    return !*digit;
}

#endif
