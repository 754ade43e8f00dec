/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decodes an object's instructions, with Capstone. */
#ifndef LP_DISASSEMBLER_H
#define LP_DISASSEMBLER_H

#include "command/binary/binary.h"
#include "command/detail/steps.h"

typedef enum { LP_SYNTAX_ATT, LP_SYNTAX_INTEL } LpSyntax;

typedef struct {
    const LpBinary *binary;
    size_t handle;
    struct cs_insn *scratch;
} LpDisassembler;

typedef struct {
    uint32_t size;
    bool is_return;
    uint64_t target; /* of a direct jump or call, or 0 */
    char text[200];
} LpDecoded;

LpDisassembler lp_disassembler_open(const LpBinary *binary, LpSyntax syntax);
void lp_disassembler_close(LpDisassembler *disassembler);

/* Decodes one instruction from at most `room` bytes. Bytes that Capstone does not understand come
   back as `.byte`. If `is_whole` is set, all `room` bytes are known to be one instruction, and all
   are consumed. Otherwise only the CPU's smallest instruction size is consumed. */
LpDecoded lp_decode(LpDisassembler *disassembler, uint64_t address, uint64_t room, bool is_whole);

/* Sets is_return on the steps that are returns. Without this, a return would seem to fall through
   into an exception handler that follows it. */
void lp_mark_returns(LpDisassembler *disassembler, LpSteps steps);

#endif
