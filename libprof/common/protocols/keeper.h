/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the tool talks to libprof-keeper. This header needs no C library.

   The keeper is one process for each job, which the job's first process starts before the program
   runs. It keeps the identity, root directory and limits that the user gave the job, so it can
   write profiles and read debug information whatever the program does to itself.

   The command line is `libprof-keeper PATTERN PID`, where PATTERN is as in
   common/profile/file_names.h and PID is the id of the first process. Standard input is that
   process's channel, a SOCK_SEQPACKET socket, on which the keeper first sends a reply to show that
   it runs. Each message is an LpKeeperHeader and up to LP_KEEPER_PIECE_SIZE bytes. A request's
   input and a reply's output travel ahead of it, in LP_KEEPER_PIECE messages.

   A child that is forked in a sandbox cannot make a channel, so it writes to its parent's channel.
   Such a child sends no request that has a reply, and sets LP_KEEPER_NO_REPLY on the others. */
#ifndef LP_KEEPER_PROTOCOL_H
#define LP_KEEPER_PROTOCOL_H

#include "common/base/host.h"

#define LP_KEEPER_NAME "libprof-keeper"

typedef enum {
    /* Carries bytes of the input or output. It has no reply. */
    LP_KEEPER_PIECE,

    /* Announces a new child of `process`, whose channel comes with the message as SCM_RIGHTS.
       The reply goes to that channel, and its `value` is the child's id. */
    LP_KEEPER_JOIN,

    /* The input is a checkpoint: an unfinished profile, which stands for `part` until a later
       profile replaces it. The request has no reply. */
    LP_KEEPER_CHECKPOINT,

    /* The input is the whole profile for `part`. The reply's `value` is 0, or the error number with
       which writing to the proper path failed. The output is the path that was written, or
       nothing. */
    LP_KEEPER_WRITE,

    /* Removes the file of `part`, which was written for an exec that has failed. It has no
       reply. */
    LP_KEEPER_WITHDRAW,

    /* Keeps checkpoints off the disk while their processes live, since the program would see them.
     */
    LP_KEEPER_HIDE_CHECKPOINTS,

    /* Passes the input to libprof-symbolize, whose output is that of the reply. The next request on
       the channel cancels it. */
    LP_KEEPER_SYMBOLIZE,

    /* The input is lines of text for the process whose id is in `part`. It has no reply. */
    LP_KEEPER_REPORT_TO_PARENT,

    /* The output is the lines that were reported to the process since it last asked, each of them
       once. The reply's `value` is the number of children that reported for the first time. */
    LP_KEEPER_HEAR_CHILDREN,

    LP_KEEPER_REPLY,
} LpKeeperMessage;

/* Flags in a request's `value`. */
enum {
    LP_KEEPER_NO_REPLY = 1,
    LP_KEEPER_AT_EXIT = 2, /* With LP_KEEPER_WRITE: the process is ending. */
};

/* The layout is the same in 32-bit and 64-bit processes. */
typedef struct {
    uint32_t kind;
    uint32_t serial; /* A reply and its pieces repeat the serial number of the request. */
    uint32_t process, part;
    uint32_t value;
} LpKeeperHeader;

enum { LP_KEEPER_PIECE_SIZE = 1 << 15 };

typedef struct {
    LpKeeperHeader header;
    char bytes[LP_KEEPER_PIECE_SIZE];
} LpKeeperPacket;

/* A process's id is its pid, as the job's first process would see it. If that pid has been used in
   the job already, or cannot be known, the id is a number that Linux gives to no process. The
   keeper hands out such ids from LP_FIRST_SPARE_ID up. A process that cannot ask the keeper picks
   an id of at least LP_FIRST_PICKED_ID. */
enum { LP_FIRST_SPARE_ID = (1 << 22) + 1, LP_FIRST_PICKED_ID = 1 << 24 };

/* A process's checkpoints reach the disk only once the process is this old. So a short run shows no
   extra file. */
enum { LP_CHECKPOINT_AGE_MS = 1000 };

#endif
