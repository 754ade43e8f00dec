/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/run_constants.h"

#include "collector/code_cache/fixups.h"

/* The linker defines these as the bounds of the tool's executable, which always has one address. */
extern const char __executable_start[], _end[];

/* A block's run constants live here, so that their addresses tell them from other constants. */
static IRConst constants[LP_MOST_FIXUPS];
static UChar widths[LP_MOST_FIXUPS];
static unsigned count;

/* An ordinary constant is always right. It only keeps a later run from using the translation. */
static IRExpr *run_constant(UWord value, UChar width)
{
    IRExpr *word = mkIRExpr_HWord(value);
    if (count < LP_MOST_FIXUPS) {
        constants[count] = *word->Iex.Const.con;
        widths[count] = width;
        word->Iex.Const.con = &constants[count++];
    }
    return word;
}

IRExpr *lp_ir_pointer(const void *pointer)
{
    Addr address = (Addr)pointer;
    bool is_static = address >= (Addr)__executable_start && address < (Addr)_end;
    return is_static ? mkIRExpr_HWord(address) : run_constant(address, sizeof address);
}

IRExpr *lp_ir_run_number(UWord number)
{
    LP_ASSERT(number <= INT32_MAX);
    return run_constant(number, sizeof(UInt));
}

void lp_forget_run_constants(void)
{
    count = 0;
}

unsigned lp_run_constant_width(const IRConst *constant)
{
    UWord index = ((Addr)constant - (Addr)constants) / sizeof *constant;
    return index < count ? widths[index] : 0;
}
