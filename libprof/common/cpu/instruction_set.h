/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the command reads the machine code of each CPU family. Unlike common/cpu/cpu.h, this depends
   on the CPU of the profiled program, and not on the CPU that the command runs on. So the code for
   every family is linked in. */
#ifndef LP_INSTRUCTION_SET_H
#define LP_INSTRUCTION_SET_H

#include <capstone.h>

#include "common/base/host.h"

typedef struct LpInstructionSet {
    uint16_t machine; /* as an ELF header gives it */
    cs_arch architecture;
    cs_mode mode;
    uint32_t alignment, longest_return; /* the sizes are in bytes */

    /* Returns the target of a direct jump or call, or else 0. */
    uint64_t (*target_of)(const cs_insn *instruction);

    /* Returns a better text for an instruction, or NULL if Capstone's will do. The pointer itself
       may be NULL. */
    const char *(*better_text_of)(const cs_insn *instruction);
} LpInstructionSet;

/* Each list ends with a machine of 0. */
extern const LpInstructionSet lp_arm64_instruction_sets[], lp_x86_instruction_sets[];

/* Returns NULL for a CPU that we do not know. */
static inline const LpInstructionSet *lp_instruction_set_of(uint16_t machine)
{
    static const LpInstructionSet *const families[] = {lp_arm64_instruction_sets,
                                                       lp_x86_instruction_sets};
    for (size_t i = 0; i < LP_LENGTH(families); i++)
        for (const LpInstructionSet *set = families[i]; set->machine; set++)
            if (set->machine == machine)
                return set;
    return NULL;
}

#endif
