/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/disassembler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/arithmetic.h"
#include "command/command.h"
#include "common/cpu/instruction_set.h"

enum { MOST_BYTES_SHOWN = 24 };

static void *allocate_bytes(size_t size)
{
    return lp_allocate(size, 1);
}

static void *allocate_items(size_t count, size_t size)
{
    return lp_allocate(count, size);
}

static void *reallocate_bytes(void *block, size_t size)
{
    return lp_reallocate(block, size, 1);
}

LpDisassembler lp_disassembler_open(const LpBinary *binary, LpSyntax syntax)
{
    /* Capstone does not check every allocation, so it is given allocators that never return
       NULL. */
    static const cs_opt_mem memory = {allocate_bytes, allocate_items, reallocate_bytes, lp_free,
                                      vsnprintf};
    cs_option(0, CS_OPT_MEM, (size_t)&memory);

    csh handle;
    cs_err error =
        cs_open(binary->instruction_set->architecture, binary->instruction_set->mode, &handle);
    if (error != CS_ERR_OK)
        exit(lp_error("Capstone cannot decode this code: %s", cs_strerror(error)));
    cs_option(handle, CS_OPT_SYNTAX,
              syntax == LP_SYNTAX_ATT ? CS_OPT_SYNTAX_ATT : CS_OPT_SYNTAX_INTEL);
    cs_option(handle, CS_OPT_DETAIL, CS_OPT_ON);
    return (LpDisassembler){binary, handle, cs_malloc(handle)};
}

void lp_disassembler_close(LpDisassembler *disassembler)
{
    cs_free(disassembler->scratch, 1);
    cs_close(&disassembler->handle);
}

static LpDecoded undecoded(LpBytes code, uint32_t size)
{
    LpDecoded decoded = {.size = size, .text = ".byte"};
    char *at = decoded.text + strlen(decoded.text);
    for (size_t i = 0; i < size && i < code.size && i < MOST_BYTES_SHOWN; i++)
        at += sprintf(at, "%s 0x%02x", i ? "," : "", ((const uint8_t *)code.bytes)[i]);
    return decoded;
}

LpDecoded lp_decode(LpDisassembler *disassembler, uint64_t address, uint64_t room, bool is_whole)
{
    LpBytes code = lp_binary_code(disassembler->binary, address);
    const uint8_t *bytes = code.bytes;
    size_t size = lp_least(code.size, room);
    const LpInstructionSet *set = disassembler->binary->instruction_set;
    csh handle = disassembler->handle;
    cs_insn *instruction = disassembler->scratch;
    if (!size || !cs_disasm_iter(handle, &bytes, &size, &address, instruction))
        return undecoded(code, is_whole && room ? (uint32_t)room : set->alignment);

    LpDecoded decoded = {instruction->size, cs_insn_group(handle, instruction, CS_GRP_RET), 0, ""};
    if (cs_insn_group(handle, instruction, CS_GRP_JUMP) ||
        cs_insn_group(handle, instruction, CS_GRP_CALL))
        decoded.target = set->target_of(instruction);
    const char *better = set->better_text_of ? set->better_text_of(instruction) : NULL;
    if (better)
        snprintf(decoded.text, sizeof decoded.text, "%s", better);
    else
        snprintf(decoded.text, sizeof decoded.text, *instruction->op_str ? "%-7s %s" : "%s%s",
                 instruction->mnemonic, instruction->op_str);
    return decoded;
}

void lp_mark_returns(LpDisassembler *disassembler, LpSteps steps)
{
    for (LpStep *step = steps.steps; step + 1 < steps.steps + steps.count; step++)
        if (step[1].reached > step[1].jumps_in && !step->jump_count && !step->call_count &&
            step->size <= disassembler->binary->instruction_set->longest_return)
            step->is_return = lp_decode(disassembler, step->address, step->size, true).is_return;
}
