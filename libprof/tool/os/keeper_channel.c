/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/keeper_channel.h"

#include "common/cpu/cpu.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/os/unseen_child.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"

/* A read or write on the channel gives up after one tick, so that the tool can check for
   signals. */
enum { TICK_MICROSECONDS = 100000, TICKS_OF_GRACE = 50 };

static Int channel = -1;
static Bool is_shared;
static bool is_impatient, awaits_greeting;
static uint32_t serial;
static LpKeeperPacket packet;

Bool lp_channel_take_option(const HChar *option)
{
    return VG_BINT_CLO(option, "--keeper-fd", channel, -1, INT32_MAX) ||
           VG_BOOL_CLO(option, "--keeper-shared", is_shared);
}

void lp_channel_print_usage(void)
{
    VG_(printf)("    --keeper-fd=<number>       its channel to libprof-keeper\n");
    VG_(printf)("    --keeper-shared=no|yes     the channel is its parent's\n");
}

bool lp_has_channel(void)
{
    return channel >= 0;
}

bool lp_channel_is_shared(void)
{
    return is_shared;
}

static void close_channel(void)
{
    if (channel >= 0)
        VG_(close)(channel);
    channel = -1;
}

void lp_channel_lose_patience(void)
{
    is_impatient = true;
}

/* Valgrind blocks signals while the tool runs, so an endless wait could not be interrupted. After a
   signal that asks the process to end, the tool waits for at most TICKS_OF_GRACE ticks. */
static bool may_wait_another_tick(unsigned *ticks_since_signal)
{
    if (is_impatient || lp_kernel_has_pending_request_to_end())
        ++*ticks_since_signal;
    return *ticks_since_signal < TICKS_OF_GRACE;
}

static bool has_timed_out(Int result)
{
    return result == -VKI_EAGAIN || result == -VKI_EINTR;
}

static bool send_packet(LpKeeperHeader header, size_t size)
{
    header.process = (uint32_t)lp_lineage()->id;
    header.value |= is_shared ? LP_KEEPER_NO_REPLY : 0;
    packet.header = header;
    for (unsigned ticks = 0; channel >= 0;) {
        Int result = VG_(write)(channel, &packet, (Int)(sizeof header + size));
        if (result > 0)
            return true;
        if (!has_timed_out(result) || !may_wait_another_tick(&ticks))
            close_channel();
    }
    return false;
}

bool lp_channel_send_input(void *context, const char *bytes, size_t size)
{
    (void)context;
    for (size_t sent = 0, piece; sent < size; sent += piece) {
        piece = size - sent < sizeof packet.bytes ? size - sent : sizeof packet.bytes;
        VG_(memcpy)(packet.bytes, bytes + sent, piece);
        if (!send_packet((LpKeeperHeader){.kind = LP_KEEPER_PIECE}, piece))
            return false;
    }
    return true;
}

bool lp_channel_send(LpKeeperMessage kind, uint32_t part, uint32_t flags)
{
    return send_packet((LpKeeperHeader){kind, ++serial, .part = part, .value = flags}, 0);
}

/* The rest of a reply that the tool gave up on may still arrive. Its old serial number identifies
   it, and it is skipped. */
bool lp_channel_await_reply(LpWriter *output, uint32_t *value)
{
    for (unsigned ticks = 0; channel >= 0 && !is_shared;) {
        Int size = VG_(read)(channel, &packet, sizeof packet);
        if (has_timed_out(size)) {
            if (!may_wait_another_tick(&ticks))
                return false;
        } else if (size < (Int)sizeof packet.header) {
            close_channel();
        } else if (packet.header.serial != serial) {
            continue;
        } else if (packet.header.kind == LP_KEEPER_REPLY) {
            *value = packet.header.value;
            return true;
        } else if (output) {
            lp_write_bytes(output, packet.bytes, (size_t)size - sizeof packet.header);
        }
    }
    return false;
}

/* The first socket is for the tool, and the second for the keeper. */
static bool make_sockets(Int sockets[2])
{
    enum { SEQPACKET = 5, RECEIVE_TIMEOUT = 20, SEND_TIMEOUT = 21 };
    if (lp_is_sandboxed() ||
        lp_cpu_system_call(__NR_socketpair, VKI_AF_UNIX, SEQPACKET, 0, (Addr)sockets, 0) != 0)
        return false;
    struct vki_timeval tick = {0, TICK_MICROSECONDS};
    for (UWord option = RECEIVE_TIMEOUT; option <= SEND_TIMEOUT; option++)
        lp_cpu_system_call(__NR_setsockopt, (UWord)sockets[0], VKI_SOL_SOCKET, option, (Addr)&tick,
                           sizeof tick);
    return true;
}

static struct {
    const char *pattern;
    Int socket;
} keeper_to_start;

/* The keeper gets none of the program's environment, which may preload libraries. */
static void become_keeper(void)
{
    char *directory = lp_format("%s", lp_tool_path());
    *(char *)lp_basename(directory) = '\0';
    const char *arguments[] = {lp_format("%s" LP_KEEPER_NAME, directory), keeper_to_start.pattern,
                               lp_format("%d", lp_lineage()->id), NULL};
    const char *environment[] = {lp_format("TMPDIR=%s", VG_(tmpdir)()), NULL};
    if (keeper_to_start.socket == 0 || !sr_isError(VG_(dup2)(keeper_to_start.socket, 0)))
        lp_cpu_system_call(__NR_execve, (Addr)arguments[0], (Addr)arguments, (Addr)environment, 0,
                           0);
}

static void start_keeper(const char *pattern)
{
    Int sockets[2] = {-1, -1};
    if (!make_sockets(sockets))
        return;
    channel = lp_kernel_hide_descriptor(sockets[0]);
    keeper_to_start.pattern = pattern;
    keeper_to_start.socket = sockets[1];
    lp_run_in_unseen_grandchild(become_keeper);
    VG_(close)(sockets[1]);
    awaits_greeting = true;
}

void lp_channel_start(const char *pattern)
{
    if (!lp_lineage()->first_part)
        start_keeper(pattern);
    else if (channel >= 0)
        channel = lp_kernel_hide_descriptor(channel);
}

void lp_channel_await_keeper(void)
{
    uint32_t unused;
    if (awaits_greeting && !lp_channel_await_reply(NULL, &unused))
        close_channel();
    awaits_greeting = false;
}

static bool send_socket_to_keeper(Int socket)
{
    LpKeeperHeader request = {LP_KEEPER_JOIN, ++serial, .process = (uint32_t)lp_lineage()->id};
    struct {
        struct vki_cmsghdr header;
        Int descriptor;
    } rights = {{sizeof rights.header + sizeof(Int), VKI_SOL_SOCKET, VKI_SCM_RIGHTS}, socket};
    struct vki_msghdr message = {.msg_iov = &(struct vki_iovec){&request, sizeof request},
                                 .msg_iovlen = 1,
                                 .msg_control = &rights,
                                 .msg_controllen = sizeof rights};
    Int result;
    unsigned ticks = 0;
    do
        result = (Int)lp_cpu_system_call(__NR_sendmsg, (UWord)channel, (Addr)&message, 0, 0, 0);
    while (has_timed_out(result) && may_wait_another_tick(&ticks));
    return result > 0;
}

Int lp_channel_become_child(void)
{
    Int sockets[2] = {-1, -1};
    is_shared = channel >= 0;
    if (channel < 0 || !make_sockets(sockets))
        return 0;
    bool has_joined = send_socket_to_keeper(sockets[1]);
    VG_(close)(sockets[1]);
    if (!has_joined) {
        VG_(close)(sockets[0]);
        return 0;
    }
    close_channel();
    channel = lp_kernel_hide_descriptor(sockets[0]);
    is_shared = false;
    uint32_t id = 0;
    if (!lp_channel_await_reply(NULL, &id))
        close_channel();
    return (Int)id;
}

void lp_channel_pass_on(bool passes)
{
    if (channel >= 0)
        lp_kernel_set_close_on_exec(channel, !passes);
    lp_pass_option(lp_format("--keeper-fd=%d", passes ? channel : -1));
    lp_pass_flag("keeper-shared", is_shared);
}
