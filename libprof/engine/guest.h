/* What the engine asks about the running program. The tool answers, or a test does. */
#ifndef LP_GUEST_H
#define LP_GUEST_H

#include "engine/routine.h"

typedef enum {
    LP_AT_ENTRY,   /* the first instruction of a function */
    LP_AT_INSIDE,  /* any later one */
    LP_AT_UNKNOWN, /* in code with no known function boundaries */
    LP_AT_STUB
} LpSpot;

typedef struct {
    LpGroup group;
    LpSpot spot;
} LpCode;

LpCode lp_guest_code(uintptr_t address);

/* The routine entered at `address` from `site`, which is the caller's or a stub's. */
LpRoutine *lp_guest_callee(const LpSite *site, uintptr_t address);

/* The routine that `address` lies in. */
LpRoutine *lp_guest_routine_around(uintptr_t address);

/* These give 0 for memory that cannot be read. */
uintptr_t lp_guest_word(uintptr_t address);
size_t lp_guest_string_length(uintptr_t address);

/* Valid on entry to a function, and on return from one. */
uintptr_t lp_guest_argument(unsigned number, uintptr_t sp);
uintptr_t lp_guest_result(void);

#endif
