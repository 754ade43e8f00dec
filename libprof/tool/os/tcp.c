/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Asks the kernel about the program's TCP sockets. The questions change nothing. */
#include "collector/engine/guest.h"
#include "tool/os/clock.h"
#include "tool/os/sandbox.h"

/* These are the same on every CPU. They are from linux/tcp.h. */
enum { PROTOCOL_TCP = 6, OPTION_NO_DELAY = 1, OPTION_CORK = 3, OPTION_INFO = 11 };

/* The start of struct tcp_info. An older kernel fills in less of it. */
typedef struct {
    uint32_t unused_0[4];
    uint32_t segment_size;
    uint32_t unused_20[6];
    uint32_t ms_since_data_was_sent;
    uint32_t unused_48[13];
    uint32_t retransmissions;
    uint32_t unused_104[18];
    uint64_t us_limited_by_receiver;
} TcpInfo;

static bool get_option(int descriptor, UWord option, void *value, UInt size)
{
    return lp_cpu_system_call(__NR_getsockopt, (UWord)descriptor, PROTOCOL_TCP, option, (Addr)value,
                              (Addr)&size) == 0;
}

static bool is_off(int descriptor, UWord option)
{
    Int value = 0;
    return get_option(descriptor, option, &value, sizeof value) && !value;
}

/* On a connection that has lost segments or filled the peer's buffer, data may be late for those
   reasons. So may a message that is larger than the first congestion window. */
uint64_t lp_guest_time_of_last_send(int descriptor, uint64_t message_size)
{
    enum { SEGMENTS_IN_FIRST_WINDOW = 10, NS_PER_MS = 1000000 };
    TcpInfo info = {0};
    if (lp_is_sandboxed() || !is_off(descriptor, OPTION_NO_DELAY) ||
        !is_off(descriptor, OPTION_CORK))
        return 0;
    uint64_t now = lp_clock_now();
    if (!get_option(descriptor, OPTION_INFO, &info, sizeof info) || info.retransmissions ||
        info.us_limited_by_receiver ||
        message_size > (uint64_t)SEGMENTS_IN_FIRST_WINDOW * info.segment_size)
        return 0;
    uint64_t age = (uint64_t)info.ms_since_data_was_sent * NS_PER_MS;
    return age < now ? now - age : 0;
}
