/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives the lines, inlined frames and symbols at the link-time addresses of ELF objects.

   A session owns every string and frame that its objects return, and gives each distinct one a
   number. Strings and frames outlast the objects. All objects must be closed before the session
   ends. Strings are raw bytes, not escaped. */
#ifndef LP_DEBUGINFO_H
#define LP_DEBUGINFO_H

#include "debuginfo/frame.h"
#include "debuginfo/listed.h"

typedef struct LpDebugSession LpDebugSession;
typedef struct LpDebugObject LpDebugObject;

typedef struct {
    LpText name; /* demangled, without a version; LP_UNKNOWN if no symbol holds the address */
    uint64_t start;
} LpDebugSymbol;

/* The session asks debuginfod only if `may_use_debuginfod` is true and DEBUGINFOD_URLS is set. */
LpDebugSession *lp_debug_begin(bool may_use_debuginfod);
void lp_debug_end(LpDebugSession *session);

/* Adds a directory that holds debug files or unstripped copies, under any name and at any depth.
   Returns 0, or the errno value that says why it cannot be read. */
int lp_debug_add_directory(LpDebugSession *session, const char *path);

const LpTexts *lp_debug_texts(const LpDebugSession *session);
uint32_t lp_debug_frame_count(const LpDebugSession *session);
LpDebugFrame lp_debug_frame(const LpDebugSession *session, uint32_t number);

/* Opens an object's debug information. This never fails: if no file is found, the result knows no
   address.

   Only files that match the stamp are used. A stamp is "build-id:" and the id in lower-case
   hexadecimal. For an object without a build-id, it is "fnv:" and the 16 digits of lp_hash_bytes of
   the object's contents.

   errno is left as ENOMEM if a file may have been skipped for lack of memory. */
LpDebugObject *lp_debug_open(LpDebugSession *session, const char *path, const char *stamp);
void lp_debug_close(LpDebugObject *object);

/* Returns the stamp of the ELF file that is at `path` today, or NULL. The caller frees it. */
char *lp_debug_present_stamp(const char *path);

typedef struct {
    /* The path of the matching file with the most information, or NULL. The object owns the
       string. */
    const char *path;
    bool has_dwarf; /* If this is false, the file has symbols at most. */
    /* Something went wrong, beyond a file that is missing or is from another build. */
    bool has_fault;
} LpDebugSource;

LpDebugSource lp_debug_source(const LpDebugObject *object);

/* Returns the number of the innermost frame, or LP_NONE if no debug information covers the
   address. Addresses may come in any order: a unit is read once, when it is first needed. */
uint32_t lp_debug_frame_at(LpDebugObject *object, uint64_t address);

LpDebugSymbol lp_debug_symbol_at(LpDebugObject *object, uint64_t address);

/* Both functions read every unit, and leave out the code that the linker discarded.
   lp_debug_list_lines visits each row of the line tables, in the compiler's order.
   lp_debug_list_copies visits the functions of each unit. */
void lp_debug_list_lines(LpDebugObject *object, LpLineVisitor *visit, void *context);
void lp_debug_list_copies(LpDebugObject *object, LpCopyVisitor *visit, void *context);

/* Says why debug information could not be used, in words that can follow "PATH: ". Returns
   LP_UNKNOWN if all was well, or if the object simply has no debug information. Call this after
   looking up the addresses, since damage to a unit shows only when the unit is read. */
LpText lp_debug_problem(LpDebugObject *object);

#endif
