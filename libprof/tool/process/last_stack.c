/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/last_stack.h"

#include "common/cpu/cpu.h"
#include "common/profile/frames.h"
#include "tool/code/questions.h"
#include "tool/os/kernel.h"
#include "tool/support/core_lines.h"
#include "tool/support/strings.h"

enum { MOST_CALLS = 12 };

static void note_frame(void *frame, LpAnswer answer)
{
    *(uint32_t *)frame = answer.frame;
}

static void print_chain(uint32_t index)
{
    while (index != LP_NONE) {
        const LpSourceFrame *frame = lp_source_frame(&lp_source_frames, index);
        index = frame->key.outer;
        VG_(umsg)
        ("   %s (%s:%u)%s\n", lp_string_of(frame->key.function),
         lp_basename(lp_string_of(frame->key.place.file)), frame->key.place.line,
         index == LP_NONE ? "" : " (inlined)");
    }
}

/* After a stack overflow, the stack pointer lies where there is no memory. Valgrind's unwinder may
   look for a return address there, and fault. */
static bool can_unwind(ThreadId tid)
{
    return lp_guest_can_read(VG_(get_SP)(tid), LP_WORD);
}

void lp_print_last_stack(ThreadId tid)
{
    if (lp_core_reads_lines() || VG_(clo_verbosity) == 0)
        return;
    Addr addresses[MOST_CALLS];
    uint32_t frames[MOST_CALLS];
    UInt count =
        VG_(get_StackTrace)(tid, addresses, can_unwind(tid) ? MOST_CALLS : 1, NULL, NULL, 0);
    for (UInt i = 0; i < count; i++) {
        LpObject *object = lp_object_at(addresses[i]);
        frames[i] = LP_NONE;
        lp_add_question(object, addresses[i] - object->bias, note_frame, &frames[i]);
    }
    lp_ask_questions();

    vki_sigset_t pending = lp_kernel_pending_signals();
    bool has_heading = false;
    for (UInt i = 0; i < count; i++) {
        if (frames[i] != LP_NONE && !has_heading) {
            VG_(umsg)("\nThe program's lines on that stack:\n");
            has_heading = true;
        }
        print_chain(frames[i]);
    }
    lp_kernel_drop_write_signals(pending);
}
