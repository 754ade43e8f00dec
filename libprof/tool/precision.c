#include "tool/precision.h"

#include "tool/cpu.h"
#include "tool/guest_state.h"
#include "tool/ir.h"

static bool is_lowered;
static UWord translations_are_stale;

void lp_precision_lower(void)
{
    is_lowered =
        VG_(clo_px_file_backed) == VexRegUpd_INVALID &&
        VG_(clo_vex_control).iropt_register_updates_default == VexRegUpdUnwindregsAtMemAccess;
    if (is_lowered)
        VG_(clo_px_file_backed) = VexRegUpdSpAtMemAccess;
}

static bool installs_fault_handler(const LpSyscall *call)
{
    bool is_sigaction = call->number == __NR_rt_sigaction;
#ifdef __NR_sigaction
    is_sigaction |= call->number == __NR_sigaction;
#endif
    Int signal = (Int)call->arguments[0];
    return is_sigaction &&
           (signal == VKI_SIGSEGV || signal == VKI_SIGBUS || signal == VKI_SIGFPE) &&
           lp_guest_word(call->arguments[1]) > (UWord)VKI_SIG_IGN;
}

void lp_precision_before_syscall(const LpSyscall *call)
{
    if (is_lowered && installs_fault_handler(call)) {
        VG_(clo_px_file_backed) = VexRegUpd_INVALID;
        is_lowered = false;
        translations_are_stale = true;
    }
}

/* A tool may not discard translations during a system call, but the code after it may. */
void lp_precision_begin_block(IRSB *out, Addr start, const VexGuestLayout *layout)
{
    enum { PAGE = 4096 };
    if ((!is_lowered && !translations_are_stale) || !lp_cpu_follows_syscall(start))
        return;
    IRExpr *flag = lp_ir_pointer(&translations_are_stale), *are_stale = lp_ir_load(out, flag);
    addStmtToIRSB(out, IRStmt_Store(Iend_LE, flag, lp_ir_word(false)));

    Int range = lp_cpu_stale_range_offset();
    addStmtToIRSB(out, IRStmt_Put(range, lp_ir_word(PAGE)));
    addStmtToIRSB(out, IRStmt_Put(range + VG_WORDSIZE, lp_ir_word(-(UWord)PAGE)));
    addStmtToIRSB(out, IRStmt_Exit(lp_ir_binary(out, LP_IOP(CmpNE), are_stale, lp_ir_word(false)),
                                   Ijk_InvalICache, LP_WORD_CONSTANT(start), layout->offset_IP));
}
