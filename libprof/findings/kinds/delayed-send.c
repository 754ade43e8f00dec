/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program sends a message in several small writes to a TCP socket, and then waits for the answer.

   Nagle's algorithm holds a small write back until the peer has acknowledged the one before. The
   peer delays its acknowledgement by 40 ms or more, in the hope of sending it with its answer. But
   it cannot answer half a message, so both sides wait.

   A slow answer alone proves nothing, since the peer may be busy. So after a slow answer, the
   kernel is asked when the last piece really left. */
#include "common/advice/kinds.h"

const LpFindingKind lp_delayed_send = {
    .name = "delayed-send",
    .title = "TCP holds back the end of a message",
    .evidence = "{times}, {function} followed another small write, and TCP held it back "
                "for {duration} (Nagle's algorithm).",
    .remedy = "Send the whole message with one write or writev, or set TCP_NODELAY on the socket.",
    .rust_remedy = "Send the whole message with one write_all, or call set_nodelay(true).",
    .is_mended_from_outside = true,
    .saves_elapsed_time = true,
    .covers_kind = "small-writes",
    .least_wasteful = 3,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/stalls.h"
#include "collector/engine/guest.h"
#include "collector/engine/stacks.h"

/* Linux delays an acknowledgement by at least 40 ms, and times a segment to within 10 ms. */
enum { LEAST_DELAY_NS = 25000000 };

/* What has been written to a socket since it was last read. */
typedef struct {
    uint32_t key; /* the descriptor */
    uint32_t writes;
    uint64_t bytes;

    /* These describe the latest write. */
    LpNode *node;
    uint64_t written_at, waited_before;
} Message;

static LpTable messages = LP_TABLE_OF(Message);

/* With MSG_MORE, the program itself asks the kernel to hold the data back. */
static bool announces_more(const LpSystemCall *call)
{
    enum { MORE = 0x8000 };
    return (call->number == __NR_sendto && call->arguments[3] & MORE) ||
           (call->number == __NR_sendmsg && call->arguments[2] & MORE);
}

static void note_write(Message *message, LpNode *node, const LpSystemCall *call)
{
    message->writes = announces_more(call) ? 0 : message->writes + 1;
    message->bytes += lp_bytes_moved(call);
    message->node = node;
    message->written_at = lp_end_of_call(call);
    message->waited_before = lp_time_waited();
}

extern const LpDetector lp_delayed_send_detector;

/* Only as much of the delay is lost as the program has spent in waiting. */
static void note_answer(const Message *message)
{
    uint64_t waited = lp_time_waited() - message->waited_before;
    if (message->writes < 2 || waited < LEAST_DELAY_NS)
        return;
    uint64_t sent_at = lp_guest_time_of_last_send((int)message->key, message->bytes);
    if (sent_at < message->written_at + LEAST_DELAY_NS)
        return;
    uint64_t delay = sent_at - message->written_at;
    lp_note_stall(message->node, &lp_delayed_send_detector,
                  (LpStall){sent_at - (delay < waited ? delay : waited), sent_at, .amount = delay});
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    (void)time;
    if (call->medium != LP_MEDIUM_SOCKET || call->error)
        return;
    uint32_t descriptor = (uint32_t)call->arguments[call->type->descriptor];
    Message *message = lp_table_get(&messages, &descriptor);
    if (call->type->transfer == LP_WRITES && lp_bytes_moved(call))
        note_write(message, watch->node, call);
    if (call->type->transfer == LP_READS)
        note_answer(message);
    if (call->type->transfer == LP_READS || call->number == __NR_close)
        *message = (Message){.key = descriptor};
}

static void forget(void)
{
    lp_table_clear(&messages);
}

const LpDetector lp_delayed_send_detector = {
    .kind = &lp_delayed_send,
    .after_system_call = after_system_call,
    .forget = forget,
};
#endif
