/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sends one request to many processes at once, with a vgdb for each. */
#ifndef LP_REMOTE_VGDB_H
#define LP_REMOTE_VGDB_H

#include "common/base/list.h"

typedef struct {
    const char *text;
    const char *prefix; /* of vgdb's pipes; NULL to find it from each process */
    int timeout_seconds;
    /* The process that the user named. It is no error if any other ends without answering. */
    int named_pid;
    bool names_each_answer;
} LpRequest;

typedef struct {
    uint32_t reached, missed;
} LpDelivery;

/* Prints the answers in the order of the list, says why any process was missed, and adds to the
   counts. */
void lp_deliver(const LpRequest *request, const LpList *pids, LpDelivery *counts);

#endif
