/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The executable and the shared objects, and where their code is mapped. */
#ifndef LP_OBJECTS_H
#define LP_OBJECTS_H

#include "collector/elf/image.h"
#include "collector/engine/routine.h"
#include "tool/support/valgrind_api.h"

/* Whether the helper gives source lines for an object. If they are absent, the helper is not asked
   again. */
typedef enum { LP_LINES_UNKNOWN, LP_LINES_FOUND, LP_LINES_ABSENT } LpLineAvailability;

/* An object is never freed, since profiles name it after it is unloaded. It serves again if the
   same file is loaded again. */
typedef struct LpObject {
    LpText path;
    LpImage image;
    Addr bias; /* a run-time address less its link-time address */
    LpGroup group;
    bool is_profiled;
    bool is_users; /* it is an ELF file, and no library that a package has installed */

    /* A static executable holds two groups. `library_run` is a stretch of the C library alone. */
    bool is_divided;
    LpRange library_run;

    ULong device, inode, modified;
    unsigned mappings;
    LpText stamp;       /* only of the program's objects */
    ULong loaded_at_ns; /* calendar time, since 1970 */
    bool expects_lines; /* it is not stripped, or the system has its debug file */

    /* These members belong to questions.c, routines.c and sites.c. */
    LpLineAvailability lines;
    XArray *questions;
    struct LpNaming *naming;
    LpTable sites;
    struct LpObject *next;
} LpObject;

/* The head of the list of objects. It stands for code that comes from no file. */
extern LpObject lp_anonymous;

/* Code that comes from no ELF file. */
static inline bool lp_is_generated(const LpObject *object)
{
    return !object->image.code_count;
}

/* Returns the object that holds an address, or &lp_anonymous. It never returns NULL. */
LpObject *lp_object_at(Addr address);

/* Returns a number that changes whenever an address comes to hold other code. */
uint32_t lp_objects_generation(void);

/* `fd` is the descriptor that the program mapped, or -1. Returns whether code came or went. */
bool lp_objects_note_mapping(Addr start, SizeT size, bool executable, Int fd);

/* Objects that are mapped from now on are not the program's executable. */
void lp_objects_note_start(void);

#endif
