/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All that the findings know of the C library's functions. Waste in system calls is found in any
   function, so one needs a row here only for its arguments or for a remedy of its own. */
#ifndef LP_KNOWN_FUNCTIONS_H
#define LP_KNOWN_FUNCTIONS_H

#include "profile/findings/kinds.h"

/* What an argument is. A signature has one of these letters for each. */
typedef enum {
    LP_IS_IGNORED = '_',
    LP_IS_INT = 'i',
    LP_IS_WORD = 'n',       /* a long, or a pointer that counts by its value */
    LP_IS_OPEN_FLAGS = 'F', /* these two make it no question, unless they are for reading */
    LP_IS_OPEN_MODE = 'M',
    LP_IS_SIZE = 'z',           /* the call's size is the product of these */
    LP_IS_STRING = 's',         /* the program's data, which may be secret */
    LP_IS_NAME = 'p',           /* a path or a variable's name, which may be shown */
    LP_IS_BYTES = 'b',          /* as many as the call's size */
    LP_IS_DIRECTORY = 'a',      /* the descriptor that the next argument starts from */
    LP_IS_SCANNED_STRING = 'S', /* the call's cost follows the length of these three */
    LP_IS_SCANNED_WIDE = 'W',
    LP_IS_SCANNED_BYTES = 'B',
    LP_IS_STATUS_OUT = 'o', /* a struct stat or the like */
    LP_IS_STRING_OUT = 'w',
    LP_IS_BYTES_OUT = 'y',  /* as many as the result says */
    LP_IS_MADE = 'H',       /* an object that the call sets up, and that is then its handle */
    LP_IS_HANDLE_OUT = 'O', /* where the call stores its handle */
    LP_IS_READ = 'h',       /* a handle that the call reads from */
    LP_IS_FILLED = 'f',     /* a block that the call copies into */
    LP_IS_RESIZED = 'g',    /* a block that the call may move */
    LP_IS_RELEASED = 'x',   /* a handle that the call frees or closes */
    LP_IS_DESCRIPTOR_READ = 'd',
    LP_IS_DESCRIPTOR_CLOSED = 'c',
} LpArgument;

typedef enum {
    LP_GIVES_NOTHING = '_',
    LP_GIVES_INT = 'i',
    LP_GIVES_WORD = 'n',
    LP_GIVES_STRING = 's',
    LP_GIVES_RECORD = 'r', /* a struct that starts with a name, as struct passwd does */
    LP_GIVES_LENGTH = 'l', /* how far it scanned */
    LP_GIVES_END = 'e',    /* where it stopped scanning; NULL for the end */
    LP_GIVES_SIZE = 'z',   /* an int: how many bytes it wrote */
    LP_GIVES_HANDLE = 'H', /* a block, a stream or the like; NULL or -1 if it failed */
    LP_GIVES_DESCRIPTOR = 'D',
} LpResult;

typedef struct {       // NOLINT(clang-analyzer-optin.performance.Padding): in the order of a row
    const char *names; /* each followed by a space */
    const char *arguments; /* letters of LpArgument */
    char result;           /* an LpResult */
    uint32_t kinds;        /* a bit for each kind of waste that its calls are examined for */
    LpFindingKind remedied;
    const char *remedy; /* for that kind; may be NULL */
    uint32_t remaining; /* the instructions of a call that no remedy saves */
    bool ignores_edits; /* a pass is needless even after a small change to the data */
} LpKnownFunction;

enum { LP_MOST_ARGUMENTS = 5 };

/* Takes a symbol, such as __isoc99_sscanf. Returns NULL for a function that has no row. */
const LpKnownFunction *lp_known_function(const char *symbol);

static inline bool lp_is_examined_for(const LpKnownFunction *known, LpFindingKind kind)
{
    return known && known->kinds >> kind & 1;
}

#endif
