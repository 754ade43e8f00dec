/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the findings know of libraries' functions.

   Each library has a table in libraries/NAME.c, and make lists them all. A row describes functions
   that have the same arguments, and names the kinds of finding that apply to them. Waste in system
   calls is found in any function, so for that a row is needed only to give a better remedy. */
#ifndef LP_KNOWN_FUNCTIONS_H
#define LP_KNOWN_FUNCTIONS_H

#include "common/advice/operations.h"

/* What an argument means. A handle is anything that one call creates and a later call releases,
   such as a block of memory, a stream or a descriptor. */
typedef enum {
    LP_ARG_END, /* ends the list; arguments after it are ignored */
    LP_ARG_IGNORED,

    /* Numbers. The size of a call, in bytes, is the product of its sizes. */
    LP_ARG_INT,
    LP_ARG_WORD,     /* a long, or a pointer of which only the value matters */
    LP_ARG_SIZE,     /* a size_t */
    LP_ARG_INT_SIZE, /* a size of 32 bits, such as a socklen_t */
    LP_ARG_DOUBLE,   /* a row that has one of these two has no arguments of another role */
    LP_ARG_FLOAT,

    /* Data that the call reads. It may be secret, so it is only hashed. */
    LP_ARG_STRING,
    LP_ARG_BYTES,  /* as many as the call's size */
    LP_ARG_OBJECT, /* a struct that an earlier call set up as its LP_ARG_NEW_OBJECT */

    /* The same, for data whose length decides what the call costs. A row has one at most. */
    LP_ARG_SCANNED_STRING,
    LP_ARG_SCANNED_WIDE_STRING,
    LP_ARG_SCANNED_BYTES,

    /* Files. An open for writing has side effects, so it is never a repeated call. */
    LP_ARG_PATH_OR_NAME,   /* a path or a variable's name, which a finding may show */
    LP_ARG_BASE_DIRECTORY, /* a descriptor, to which the path in the next argument is relative */
    LP_ARG_OPEN_FLAGS,     /* such as O_RDONLY */
    LP_ARG_OPEN_MODE,      /* such as "r" */

    /* Buffers that the call fills with its results. */
    LP_ARG_STRUCT_OUT, /* of `struct_size` bytes, if the call returns 0 */
    LP_ARG_STRING_OUT, /* if the call returns 0 */
    LP_ARG_BYTES_OUT,  /* as many as the call returns */

    /* Handles that the call creates if it returns 0. */
    LP_ARG_NEW_OBJECT,     /* a struct that it sets up; the struct's address is the handle */
    LP_ARG_NEW_HANDLE_OUT, /* where it stores a pointer */
    LP_ARG_NEW_BLOCK_OUT,  /* where it stores a pointer to allocated memory */

    /* Handles that the call uses. */
    LP_ARG_READ_HANDLE,     /* it reads from this stream or directory */
    LP_ARG_FILLED_BLOCK,    /* it copies into this memory */
    LP_ARG_RESIZED_BLOCK,   /* it may move this memory */
    LP_ARG_RELEASED_HANDLE, /* it frees or closes this pointer */
    LP_ARG_READ_DESCRIPTOR,
    LP_ARG_CLOSED_DESCRIPTOR,
} LpArgumentRole;

typedef enum {
    LP_RESULT_IGNORED,
    LP_RESULT_INT,
    LP_RESULT_WORD, /* a long, or a pointer of which only the value matters */
    LP_RESULT_STRING,
    LP_RESULT_NAMED_STRUCT, /* points to a struct that starts with a name, as struct passwd does */
    LP_RESULT_SCANNED_LENGTH, /* the number of characters that the call scanned */
    LP_RESULT_SCAN_END,       /* where the scan stopped, or NULL if it reached the end */
    LP_RESULT_BYTES_WRITTEN,  /* an int, which is then the call's size */
    LP_RESULT_NEW_HANDLE,     /* a stream or the like; NULL or -1 if the call failed */
    LP_RESULT_NEW_BLOCK,      /* allocated memory */
    LP_RESULT_NEW_DESCRIPTOR,
} LpResultRole;

/* What a function's results depend on, besides its arguments. If that changes during the run, the
   program has a reason to call the function again. */
typedef enum {
    LP_ON_PROCESS = 1 << 0,     /* a fork changes it */
    LP_ON_THREAD = 1 << 1,      /* it differs between threads */
    LP_ON_CREDENTIALS = 1 << 2, /* the ids of the user and the group */
    LP_ON_DIRECTORY = 1 << 3,   /* the working directory */
    LP_ON_LOCALE = 1 << 4,
    LP_ON_TIME_ZONE = 1 << 5,
    LP_ON_SIGNAL_MASK = 1 << 6,
    LP_ON_VARIABLE = 1 << 7, /* the environment variable that its first argument names */
    LP_ON_OUTSIDE = 1 << 8,  /* files and the like, which another process may change at any time */
} LpDependency;

/* A kind of finding that applies to a row's functions. */
typedef struct {
    const char *kind; /* its name, such as "repeated-call" */

    /* Each replaces the kind's own remedy for its language, and may be NULL: see kinds.h. */
    const char *remedy, *cxx_remedy, *rust_remedy;

    /* Optional. Rows that share this pointer make one finding in each of the user's functions, as
       getc and putc do in a loop that copies. It is the remedy if several of them are called. */
    const char *joint_remedy;

    uint32_t least_percent_shown; /* if it is not 0, it replaces the kind's */

    /* The function takes a va_list, so its caller is a wrapper. The remedy belongs in some of that
       wrapper's callers, and a profile cannot tell in which. */
    bool is_called_by_wrapper;
} LpRowFinding;

enum { LP_MOST_ROW_NAMES = 10, LP_MOST_ARGUMENTS = 5, LP_MOST_ROW_FINDINGS = 4 };

/* A row without findings is there because its functions use a handle that another row creates. */
typedef struct {
    const char *names[LP_MOST_ROW_NAMES];
    LpRowFinding findings[LP_MOST_ROW_FINDINGS];
    LpArgumentRole arguments[LP_MOST_ARGUMENTS + 1];
    LpResultRole result;
    uint32_t struct_size;              /* the bytes of an LP_ARG_STRUCT_OUT that the call fills */
    uint32_t unavoidable_instructions; /* the part of each call that no remedy saves */

    /* Scanning the data again is needless even if a little of it has changed, as for strlen after
       an append. It is not so for strstr, which might now find something. */
    bool rescan_ignores_small_edits;

    /* The function turns its first argument, a text, into a number. That costs about as much as a
       look-up of the text would, so only a text that stays in its place is worth converting once.
     */
    bool converts_text;
    bool scans_only_in_glibc; /* musl's version reads no further than it needs to */
    bool uses_stream;         /* it works on a FILE, which threads may share */
    uint32_t depends_on;      /* LpDependency bits */
} LpKnownFunction;

typedef struct {
    const char *soname; /* such as "libz.so.1"; a table without `rows` needs none */

    /* The table also serves a C library with another soname, or one that is linked statically. */
    bool is_part_of_libc;

    const LpKnownFunction *rows;
    size_t row_count;

    /* These are known by their names, in whatever object they are. */
    const LpOperation *operations;
    size_t operation_count;
} LpLibraryTable;

/* All the tables. The list ends with NULL. */
extern const LpLibraryTable *const lp_library_tables[];

/* These take a symbol, such as __isoc99_sscanf, and return NULL if it has no row. `library` is a
   soname, or a file's name that adds a version to one, such as libz.so.1.2.13. */
const LpKnownFunction *lp_known_libc_function(const char *symbol);
const LpKnownFunction *lp_known_library_function(const char *library, const char *symbol);

/* Returns NULL unless the row names that kind of finding. `row` may be NULL. */
const LpRowFinding *lp_row_finding(const LpKnownFunction *row, const char *kind);

/* Whether the symbol is a call of one of these functions. `names` ends with NULL, or is NULL. */
bool lp_is_one_of_functions(const char *symbol, const char *const *names);

#endif
