/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/slots.h"

#include "collector/elf/symbols.h"

typedef struct {
    Addr instruction;
    const char *name;
} Load;

/* The last load of a slot into each register. Code is translated in the order in which it first
   runs, so a load is seen before the call that uses it. */
static Load loads[LP_CPU_REGISTER_COUNT], latest_load;

LpSlot *lp_slot_of(const LpObject *object, LpOperand operand)
{
    /* Code that is independent of its position keeps the GOT's address in some register. */
    Addr base = operand.base == LP_NO_REGISTER ? -object->bias : object->image.got;
    return lp_slot_at(&object->image, base + operand.displacement);
}

const char *lp_slot_name(const LpObject *object, LpOperand operand)
{
    const LpSlot *slot = lp_slot_of(object, operand);
    return slot && slot->is_fixed ? slot->name : NULL;
}

void lp_slots_note_instruction(const LpObject *object, Addr instruction)
{
    LpOperand operand;
    Int number = lp_cpu_decode_load(instruction, &operand);
    const char *name = number < 0 ? NULL : lp_slot_name(object, operand);
    if (name)
        loads[number] = latest_load = (Load){instruction, name};
}

const char *lp_loaded_slot_name(const LpObject *object, LpRange function, Addr call, Addr stub)
{
    LpOperand operand;
    if (stub && lp_cpu_decode_load(stub, &operand) >= 0)
        return lp_slot_name(object, operand);
    Int number = lp_cpu_target_register(call);
    Load load = number >= 0 ? loads[number] : (Load){0};
    if (stub && lp_cpu_is_retpoline(stub))
        load = latest_load;
    return load.instruction >= function.start && load.instruction < function.end ? load.name : NULL;
}
