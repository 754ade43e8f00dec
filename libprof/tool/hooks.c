/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/hooks.h"

#include "collector/engine/flow.h"
#include "tool/code/objects.h"
#include "tool/instrument/counters.h"
#include "tool/os/guest_state.h"
#include "tool/os/locks.h"
#include "tool/os/memory_peaks.h"
#include "tool/process/heap.h"
#include "tool/process/life.h"
#include "tool/threads/kernel_time.h"
#include "tool/threads/scheduling.h"

static void create_thread(ThreadId parent, ThreadId tid)
{
    LpThreadState *thread = lp_threads_create(parent, tid);
    lp_counters_add_thread(&thread->engine, thread->number);
}

static void start_thread(ThreadId tid)
{
    LpThreadState *thread = lp_thread_enter(tid);
    thread->kernel_id = (uint32_t)VG_(gettid)();
    lp_memory_note_stack(tid);
    if (thread->number == 1)
        lp_process_start(tid);
    else
        lp_flow_start_thread(VG_(get_SP)(tid), VG_(get_IP)(tid));
}

static void before_system_call(ThreadId tid, UInt number, UWord *arguments, UInt count)
{
    LpThreadState *thread = lp_thread_enter(tid);
    lp_abandon_system_call(thread);
    LpSystemCall call = {.thread = tid};
    for (UInt i = 0; i < count && i < LP_SYSTEM_CALL_ARGUMENTS; i++)
        call.arguments[i] = arguments[i];
    call.number = lp_cpu_generic_system_call(number, call.arguments);
    call.type = lp_system_call_type(number, arguments[0]);
    lp_memory_before_system_call(&call);
    lp_locks_before_system_call(&call);
    lp_process_before_system_call(&call);
    lp_begin_system_call(thread, &call);
    lp_heap_before_system_call(&call);
}

static void after_system_call(ThreadId tid, UInt number, UWord *arguments, UInt count,
                              SysRes result)
{
    (void)number, (void)arguments, (void)count;
    lp_guest_memory_may_have_changed();
    LpThreadState *thread = lp_thread_enter(tid);
    if (!thread->kernel.active)
        return; /* a return from a signal handler has ended it */
    lp_end_system_call(thread, result);
    lp_heap_after_system_call(&thread->kernel.call);
    lp_memory_after_system_call(&thread->kernel.call);
    lp_process_after_system_call(&thread->kernel.call);
}

static void map_at_start(Addr start, SizeT size, Bool readable, Bool writable, Bool executable,
                         ULong debug_info)
{
    (void)readable, (void)writable, (void)debug_info;
    if (executable)
        lp_objects_note_mapping(start, size, true, -1);
}

static void map(Addr start, SizeT size, Bool readable, Bool writable, Bool executable,
                ULong debug_info)
{
    (void)readable, (void)writable;
    LpTimeInKernel *kernel = &lp_thread_enter(VG_(get_running_tid)())->kernel;
    Int fd = kernel->call.number == __NR_mmap ? (Int)kernel->call.arguments[4] : -1;
    lp_memory_note_mapping(start, size);
    kernel->is_overhead |= lp_objects_note_mapping(start, size, executable, fd) || debug_info;
}

static void unmap(Addr start, SizeT size)
{
    if (lp_objects_note_mapping(start, size, false, -1))
        lp_thread_enter(VG_(get_running_tid)())->kernel.is_overhead = true;
}

void lp_hooks_register(void)
{
    VG_(track_pre_thread_ll_create)(create_thread);
    VG_(track_pre_thread_first_insn)(start_thread);
    VG_(needs_syscall_wrapper)(before_system_call, after_system_call);
    VG_(track_new_mem_startup)(map_at_start);
    VG_(track_new_mem_mmap)(map);
    VG_(track_die_mem_munmap)(unmap);
    VG_(atfork)(lp_process_before_fork, NULL, lp_process_become_child);
}
