/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/marks.h"

#include "tool/code/stretches.h"
#include "tool/instrument/ir.h"
#include "tool/threads/sampling.h"

bool lp_wants_marks(const LpObject *object)
{
    return lp_takes_samples() && object->is_users;
}

void lp_add_mark(IRSB *out, LpObject *object, const IRSB *in, Int index)
{
    uint8_t sizes[UINT8_MAX], count = 0;
    Addr start = in->stmts[index]->Ist.IMark.addr, next = start;
    for (Int i = index; i < in->stmts_used && count < UINT8_MAX; i++) {
        const IRStmt *statement = in->stmts[i];
        if (statement->tag != Ist_IMark)
            continue;
        if (statement->Ist.IMark.addr != next)
            break;
        sizes[count++] = (uint8_t)statement->Ist.IMark.len;
        next += statement->Ist.IMark.len;
    }

    /* Stretches that run together tend to be numbered together, and so get different words. The
       word must not depend on how often a block is instrumented, which the code cache changes. */
    uint32_t stretch = lp_stretch_number(object, start, sizes, count);
    IRExpr *mark = lp_ir_run_number((Addr)lp_mark_at(stretch % LP_MARKS));
    addStmtToIRSB(out, IRStmt_Store(Iend_LE, mark, lp_ir_run_number(stretch)));
}
