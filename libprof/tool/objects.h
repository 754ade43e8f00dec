/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The executable and the shared objects, and where their code is mapped. */
#ifndef LP_OBJECTS_H
#define LP_OBJECTS_H

#include "elf/image.h"
#include "engine/routine.h"
#include "tool/valgrind_api.h"

/* It outlives its mappings, and serves again if the same file is loaded again. */
typedef struct LpObject {
    LpText path;
    LpImage image;
    Addr bias; /* a run-time address less its link-time address */
    LpGroup group;
    bool is_profiled;

    /* A static executable holds two groups. `library_run` is a stretch of the C library alone. */
    bool is_divided;
    LpRange library_run;

    ULong device, inode, modified;
    unsigned mappings;
    LpText stamp;

    /* Kept for routines.c and sites.c. */
    struct LpNaming *naming;
    LpTable sites;
    struct LpObject *next;
} LpObject;

/* All the objects. The first stands for code that comes from no file. */
extern LpObject lp_anonymous;

LpObject *lp_object_at(Addr address);

/* `fd` is the descriptor that the program mapped, or -1. Returns whether code came or went. */
bool lp_objects_note_mapping(Addr start, SizeT size, bool executable, Int fd);

/* Tells an executable that was linked statically from its C library. Needs its debug information.
   Objects that are mapped later are not the program's executable. */
void lp_objects_start(void);

#endif
