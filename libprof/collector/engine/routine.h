/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Routines, which are the functions of the running program, and sites, which are the instructions
   that call them. */
#ifndef LP_ROUTINE_H
#define LP_ROUTINE_H

#include "common/profile/profile.h"

/* Code is divided into groups. Only program code has a frame for every call. Any other group is
   opaque: its inner calls are not followed, and only entering and leaving it matter. The C library
   is one group, and every other profiled library is a group of its own. */
typedef uint32_t LpGroup;
enum { LP_GROUP_PROGRAM, LP_GROUP_LOADER, LP_GROUP_LIBC, LP_GROUP_FIRST_OTHER };

static inline bool lp_is_library_group(LpGroup group)
{
    return group >= LP_GROUP_LIBC;
}

enum { LP_CALL_OBSERVERS = 2 };

/* The tool makes routines and sites, and never frees them. */
typedef struct LpRoutine {
    uint32_t active;  /* 1 while it has a frame on the running stack */
    uint32_t counted; /* 1 if a call to it is a library call */
    bool toggles;     /* entering and leaving it switch collection */
    bool is_observed; /* some observer has chosen it */
    bool is_followed; /* --inside has chosen it */
    bool is_region;
    bool is_of_musl;
    bool is_located;       /* the helper has been asked for its source line */
    struct LpObject *home; /* the object that holds it; NULL unless it is program code */
    LpGroup group;
    LpKind kind;
    LpText object, name;
    const char *soname; /* of its object; NULL if that has none */
    LpPlace place;
    uintptr_t address;               /* link-time */
    uint64_t kernel_ns;              /* spent in its own system calls */
    void *chosen[LP_CALL_OBSERVERS]; /* what each observer keeps for it, or NULL */
    struct LpNode *cut; /* the context of its calls once the context limit is reached */
    uint32_t export_serial, export_index; /* the last export that met it, and its index there */
} LpRoutine;

typedef struct LpSite {
    /* The last call made here: from which context, to which address, into which node. */
    struct LpNode *context;
    uintptr_t target;
    struct LpNode *node;

    uintptr_t return_to;
    /* A range of code that is known to be in the site's opaque group. */
    uintptr_t own_start, own_size;
    LpGroup group;
    bool in_stub;
    bool expects_line; /* its object is likely to have debug information */
    bool is_located;   /* the helper has been asked for its source line */
    bool is_inlined;   /* it lies in an inlined function, and `frame` is the innermost */
    bool moves_stack;  /* the stack pointer was loaded just before, as by longjmp */
    /* The name of the GOT slot that the target seems to come from, or NULL. */
    const char *slot_name;
    struct LpObject *object;
    uintptr_t address; /* link-time; 0 outside program code */
    LpText object_path;
    uint32_t frame;
    LpPlace place;
    LpRoutine *function; /* the function that holds the site; known only with line detail */

    /* The instructions that calls from this site ran in PLT stubs. A stub has no position of its
       own, so they are charged to the site. */
    uint64_t stub_instructions;
    LpRoutine *stub_owner;
} LpSite;

#endif
