/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "keeper/reply.h"

#include <sys/socket.h>

static bool send_message(int channel, LpKeeperHeader header, const char *bytes, size_t size)
{
    struct iovec parts[] = {{&header, sizeof header}, {(char *)bytes, size}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = LP_LENGTH(parts)};
    return sendmsg(channel, &message, MSG_NOSIGNAL) >= 0;
}

bool lp_send_output(int channel, const LpKeeperHeader *request, const char *bytes, size_t size)
{
    LpKeeperHeader piece = {LP_KEEPER_PIECE, request->serial, request->process, request->part, 0};
    for (size_t sent = 0, step; sent < size; sent += step) {
        step = size - sent < LP_KEEPER_PIECE_SIZE ? size - sent : LP_KEEPER_PIECE_SIZE;
        if (!send_message(channel, piece, bytes + sent, step))
            return false;
    }
    return true;
}

void lp_send_reply(int channel, const LpKeeperHeader *request, uint32_t value)
{
    LpKeeperHeader reply = {LP_KEEPER_REPLY, request->serial, request->process, request->part,
                            value};
    send_message(channel, reply, NULL, 0);
}
