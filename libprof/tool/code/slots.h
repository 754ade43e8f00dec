/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out which GOT slot a call goes through, and so by which name the call was made. For
   example, `call *%rax` gets the name of the slot that was last loaded into %rax within the
   function. The answer is sometimes a guess, so it is checked against the callee's names before it
   is used. */
#ifndef LP_SLOTS_H
#define LP_SLOTS_H

#include "common/cpu/cpu.h"
#include "tool/code/objects.h"

/* These two return NULL if the operand is not a slot. */
LpSlot *lp_slot_of(const LpObject *object, LpOperand operand);
const char *lp_slot_name(const LpObject *object, LpOperand operand);

/* For a call or jump that reads no slot itself: a compiler may have loaded one into a register
   earlier in the function. `stub` is the target if that is a stub, else 0. */
const char *lp_loaded_slot_name(const LpObject *object, LpRange function, Addr call, Addr stub);

/* Call this for each instruction of the program as it is translated. */
void lp_slots_note_instruction(const LpObject *object, Addr instruction);

#endif
