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

/* Reads at most `room` bytes. Those that are not understood come back as `.byte`: all of them if
   `is_whole` says that they are one instruction, and otherwise the fewest that could be. */
LpDecoded lp_decode(LpDisassembler *disassembler, uint64_t address, uint64_t room, bool is_whole);

/* Sets is_return. Without it, a return would seem to fall into a handler that follows it. */
void lp_mark_returns(LpDisassembler *disassembler, LpSteps steps);

#endif
