/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines, inlined frames and symbols for the link-time addresses of ELF objects.

   A session owns every string and frame that its objects give, and numbers each distinct one once.
   They outlast the objects, which must be closed before the session. Strings are raw bytes. */
#ifndef LP_DEBUGINFO_H
#define LP_DEBUGINFO_H

#include "debuginfo/frame.h"
#include "debuginfo/listed.h"

typedef struct LpDebugSession LpDebugSession;
typedef struct LpDebugObject LpDebugObject;

typedef struct {
    LpText name; /* demangled, with no version; LP_UNKNOWN if no symbol holds the address */
    uint64_t start;
} LpDebugSymbol;

/* Even if it may, a session asks debuginfod only when DEBUGINFOD_URLS is set. */
LpDebugSession *lp_debug_begin(bool may_use_debuginfod);
void lp_debug_end(LpDebugSession *session);

/* Adds a directory that holds debug files or unstripped copies, under any name and at any depth.
   Returns 0, or the errno value that says why it cannot be read. */
int lp_debug_add_directory(LpDebugSession *session, const char *path);

const LpTexts *lp_debug_texts(const LpDebugSession *session);
uint32_t lp_debug_frame_count(const LpDebugSession *session);
LpDebugFrame lp_debug_frame(const LpDebugSession *session, uint32_t number);

/* Never fails: an object of which nothing is found knows no address. Only files that match the
   stamp are used. It is "build-id:" and the id in lower-case hexadecimal or, for an object with
   none, "fnv:" and the 16 digits of lp_hash_bytes of its contents.
   It leaves ENOMEM in errno if a file may have been passed over for lack of memory. */
LpDebugObject *lp_debug_open(LpDebugSession *session, const char *path, const char *stamp);
void lp_debug_close(LpDebugObject *object);

/* The stamp of the ELF file that is at the path, or NULL. The caller frees it. */
char *lp_debug_present_stamp(const char *path);

typedef struct {
    const char *path; /* of the matching file that says most, or NULL; the object owns it */
    bool has_dwarf;   /* else it has at most symbols */
    bool has_fault;   /* the problem is more than a file that is missing or from another build */
} LpDebugSource;

LpDebugSource lp_debug_source(const LpDebugObject *object);

/* Returns the number of the innermost frame, or LP_NONE if no debug information covers the
   address. Addresses may come in any order: a unit is read once, when it is first needed. */
uint32_t lp_debug_frame_at(LpDebugObject *object, uint64_t address);

LpDebugSymbol lp_debug_symbol_at(LpDebugObject *object, uint64_t address);

/* These two read every unit, and leave out the code that the linker discarded. The first gives
   each row of the line tables, in the compiler's order. The second gives each unit's functions. */
void lp_debug_list_lines(LpDebugObject *object, LpLineVisitor *visit, void *context);
void lp_debug_list_copies(LpDebugObject *object, LpCopyVisitor *visit, void *context);

/* Says why debug information could not be used, in words that can follow "PATH: ". It is
   LP_UNKNOWN if all was well, or if there simply is none. Ask after the addresses, since a fault
   in one unit shows only when that is read. */
LpText lp_debug_problem(LpDebugObject *object);

#endif
