/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The system calls that x86 has besides the generic ones. */
#include "common/cpu/cpu.h"

#include <asm/unistd.h>

/* Maps a call to its generic twin, where the two have their path or descriptor in the same
   argument. */
static const uint16_t twins[] = {
    [__NR_poll] = __NR_ppoll,          [__NR_epoll_wait] = __NR_epoll_pwait,
    [__NR_dup2] = __NR_dup3,           [__NR_getdents] = __NR_getdents64,
    [__NR_pause] = __NR_rt_sigsuspend,
#ifdef __x86_64__
    [__NR_select] = __NR_pselect6,     [__NR_accept] = __NR_accept4,
    [__NR_semop] = LP_NR_SEMTIMEDOP,
#else
    [__NR__newselect] = __NR_pselect6,
    [__NR_sigsuspend] = __NR_rt_sigsuspend,
    [__NR_waitpid] = __NR_wait4,
    [__NR_mmap2] = __NR_mmap,
    [__NR_sendfile64] = __NR_sendfile,
    [__NR_ftruncate64] = __NR_ftruncate,
    [__NR_truncate64] = __NR_truncate,
    [__NR_setuid32] = __NR_setuid,
    [__NR_setreuid32] = __NR_setreuid,
    [__NR_setresuid32] = __NR_setresuid,
    [__NR_clock_nanosleep_time64] = __NR_clock_nanosleep,
    [__NR_futex_time64] = __NR_futex,
    [__NR_io_pgetevents_time64] = __NR_io_pgetevents,
    [__NR_mq_timedreceive_time64] = __NR_mq_timedreceive,
    [__NR_mq_timedsend_time64] = __NR_mq_timedsend,
    [__NR_ppoll_time64] = __NR_ppoll,
    [__NR_pselect6_time64] = __NR_pselect6,
    [__NR_recvmmsg_time64] = __NR_recvmmsg,
    [__NR_rt_sigtimedwait_time64] = __NR_rt_sigtimedwait,
#endif
};

#ifdef __i386__
/* The oldest calls take their arguments in memory. */
static void load_arguments(uintptr_t *arguments, uintptr_t address)
{
    for (unsigned i = 0; i < LP_SYSTEM_CALL_ARGUMENTS; i++)
        arguments[i] = lp_guest_word(address + i * LP_WORD);
}

/* socketcall and ipc take the operation first, numbered as in linux/net.h and linux/ipc.h. */
static uint32_t operation_of(uint32_t number, uintptr_t *arguments)
{
    static const uint16_t of_sockets[] = {
        [1] = __NR_socket,   [8] = __NR_socketpair, [3] = __NR_connect,  [5] = __NR_accept4,
        [9] = __NR_sendto,   [10] = __NR_recvfrom,  [11] = __NR_sendto,  [12] = __NR_recvfrom,
        [16] = __NR_sendmsg, [17] = __NR_recvmsg,   [18] = __NR_accept4, [19] = __NR_recvmmsg,
        [20] = __NR_sendmmsg};
    static const uint16_t of_ipc[] = {
        [1] = LP_NR_SEMTIMEDOP, [4] = LP_NR_SEMTIMEDOP, [11] = __NR_msgsnd, [12] = __NR_msgrcv};
    uint16_t operation = (uint16_t)arguments[0], generic; /* the upper half is a version */
    if (number == __NR_socketcall) {
        generic = operation < LP_LENGTH(of_sockets) ? of_sockets[operation] : 0;
        load_arguments(arguments, arguments[1]);
    } else {
        generic = operation < LP_LENGTH(of_ipc) ? of_ipc[operation] : 0;
        uintptr_t id = arguments[1], size = arguments[2], data = arguments[4];
        arguments[0] = id;
        arguments[1] = data;
        arguments[2] = size;
        if (generic == LP_NR_SEMTIMEDOP)
            arguments[3] = arguments[5]; /* the timeout */
    }
    return generic ? generic : number;
}
#endif

uint32_t lp_cpu_generic_system_call(uint32_t number, uintptr_t *arguments)
{
    switch (number) {
    case __NR_open:
    case __NR_creat:
        arguments[2] = arguments[1];
        arguments[1] = arguments[0];
        return __NR_openat;
    case __NR_fork:
    case __NR_vfork:
        arguments[0] = 0;
        return __NR_clone;
#ifdef __i386__
    case __NR_mmap:
    case __NR_select:
        load_arguments(arguments, arguments[0]);
        return number == __NR_select ? __NR_pselect6 : number;
    case __NR_socketcall:
    case __NR_ipc:
        return operation_of(number, arguments);
    case __NR_fcntl64: {
        enum { SETLK = 6, SETLK64 = 13, SETLKW64 = 14 };
        if (arguments[1] == SETLK64 || arguments[1] == SETLKW64)
            arguments[1] -= SETLK64 - SETLK;
        return __NR_fcntl;
    }
#endif
    default:
        return number < LP_LENGTH(twins) && twins[number] ? twins[number] : number;
    }
}
