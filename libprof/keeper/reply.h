/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sends the reply to a request. A process that has ended or stopped reading just misses it. */
#ifndef LP_KEEPER_REPLY_H
#define LP_KEEPER_REPLY_H

#include "common/protocols/keeper.h"

/* Returns whether the bytes were sent. */
bool lp_send_output(int channel, const LpKeeperHeader *request, const char *bytes, size_t size);

void lp_send_reply(int channel, const LpKeeperHeader *request, uint32_t value);

#endif
