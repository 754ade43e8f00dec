/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs libprof-symbolize for a process of the job. That can be slow, and can hang or crash on bad
   debug information, so the keeper does not wait for it. */
#ifndef LP_KEEPER_SYMBOLIZER_H
#define LP_KEEPER_SYMBOLIZER_H

#include <sys/types.h>

#include "common/base/format.h"
#include "common/protocols/keeper.h"

/* Starts a worker process, which sends the reply, and returns the worker's pid. If no worker can be
   started, it sends an empty reply and returns 0. */
pid_t lp_start_symbolizer(int channel, const LpKeeperHeader *request, const LpWriter *input);

/* Ends the worker, if it still runs, and reaps it. It must be called for each worker. */
void lp_stop_symbolizer(pid_t worker);

#endif
