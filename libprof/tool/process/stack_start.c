/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/stack_start.h"

#include "common/cpu/cpu.h"
#include "tool/os/guest_state.h"

/* An entry of the auxiliary vector, which follows argc, argv and envp on the stack. */
typedef struct {
    UWord type, value;
} Auxiliary;

enum { END_OF_VECTOR = 0, IGNORED = 1 };

void lp_align_stack_start(ThreadId tid)
{
    char *old_sp = (char *)VG_(get_SP)(tid), *sp = (char *)VG_PGROUNDDN(old_sp);
    SizeT distance = (SizeT)(old_sp - sp);
    HChar **variable = VG_(client_envp);
    while (*variable)
        variable++;
    Auxiliary *vector = (Auxiliary *)(variable + 1), *last = vector;
    while (last->type != END_OF_VECTOR)
        last++;
    SizeT vector_size = (SizeT)(last + 1 - vector) * sizeof *vector;

    VG_(memmove)(sp, old_sp, (SizeT)((char *)vector - old_sp));
    VG_(client_envp) -= distance / sizeof(HChar *);

    /* Valgrind shows the old vector to gdb, so the old vector must stay whole. If a copy would
       overlap it, no copy is made: AT_IGNORE entries fill the gap up to the old vector instead. */
    Auxiliary *moved = vector - distance / sizeof *vector;
    if (distance >= vector_size)
        VG_(memcpy)(moved, vector, vector_size);
    else
        while (moved < vector)
            *moved++ = (Auxiliary){IGNORED, 0};

    Int offset = lp_register_offset(LP_CPU_STACK_REGISTER);
    VG_(set_shadow_regs_area)(tid, 0, offset, sizeof sp, (const UChar *)&sp);
}
