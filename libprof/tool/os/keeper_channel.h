/* SPDX-License-Identifier: GPL-2.0-or-later */
/* This process's channel to the keeper; see common/protocols/keeper.h. Once the channel is open,
   using it takes only read and write, which Valgrind itself needs in any sandbox. */
#ifndef LP_KEEPER_CHANNEL_H
#define LP_KEEPER_CHANNEL_H

#include "common/base/format.h"
#include "common/protocols/keeper.h"
#include "tool/support/valgrind_api.h"

Bool lp_channel_take_option(const HChar *option);
void lp_channel_print_usage(void);

/* Starts the keeper for a new job, or takes over the channel of the program that came before. There
   is no channel if the keeper cannot be started. `pattern` is as in common/profile/file_names.h. */
void lp_channel_start(const char *pattern);

/* Waits until a keeper that this process has started shows that it runs. */
void lp_channel_await_keeper(void);

/* Call this in a new child, before its lineage changes. Returns the id that the keeper gave the
   child, or 0. */
Int lp_channel_become_child(void);

/* Keeps the channel open for the program that is about to be executed, or stops doing so. */
void lp_channel_pass_on(bool passes);

bool lp_has_channel(void);

/* A process that writes to its parent's channel gets no replies. */
bool lp_channel_is_shared(void);

/* From now on the tool waits only briefly for the keeper, since a signal has asked the process to
   end. */
void lp_channel_lose_patience(void);

/* Sends bytes of the next request's input. This is an LpSink, whose context is not used. */
bool lp_channel_send_input(void *context, const char *bytes, size_t size);

/* Returns whether the request was sent. */
bool lp_channel_send(LpKeeperMessage kind, uint32_t part, uint32_t flags);

/* Waits for the reply to the last request, and returns false if none comes. `output` receives what
   did come, and may be NULL. */
bool lp_channel_await_reply(LpWriter *output, uint32_t *value);

#endif
