/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "keeper/channels.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "keeper/processes.h"
#include "keeper/reply.h"
#include "keeper/symbolizer.h"

/* `workers` has an entry for each channel: the pid of the worker that runs libprof-symbolize for
   it, or 0. */
static struct pollfd *channels;
static pid_t *workers;
static size_t channel_count;

static void add_channel(int fd)
{
    channels = lp_reallocate(channels, channel_count + 1, sizeof *channels);
    workers = lp_reallocate(workers, channel_count + 1, sizeof *workers);
    channels[channel_count] = (struct pollfd){fd, POLLIN, 0};
    workers[channel_count++] = 0;
}

static void stop_worker(size_t index)
{
    if (workers[index])
        lp_stop_symbolizer(workers[index]);
    workers[index] = 0;
}

static void remove_channel(size_t index)
{
    lp_end_processes(channels[index].fd);
    stop_worker(index);
    close(channels[index].fd);
    channel_count--;
    channels[index] = channels[channel_count];
    workers[index] = workers[channel_count];
}

/* SO_PEERCRED gives the pid of the process that made the socket, as the keeper's namespace numbers
   it. */
static void admit_child(const LpKeeperHeader *request, int channel)
{
    enum { KEPT_FOR_FILES = 8 };
    if (channel >= getdtablesize() - KEPT_FOR_FILES) {
        close(channel); /* The child sees its channel end, and writes its own files. */
        return;
    }
    struct ucred child = {0};
    getsockopt(channel, SOL_SOCKET, SO_PEERCRED, &child, &(socklen_t){sizeof child});
    add_channel(channel);
    lp_send_reply(channel, request, lp_add_child((uint32_t)child.pid, channel)->key);
}

static void write_part(int channel, const LpKeeperHeader *request, LpKeptProcess *process)
{
    LpWritten written =
        lp_take_whole_part(process, request->part, request->value & LP_KEEPER_AT_EXIT);
    if (!(request->value & LP_KEEPER_NO_REPLY)) {
        if (written.path)
            lp_send_output(channel, request, written.path, strlen(written.path));
        lp_send_reply(channel, request, (uint32_t)written.error);
    }
    free(written.path);
}

static void pass_on_reports(int channel, const LpKeeperHeader *request, LpKeptProcess *process)
{
    lp_send_output(channel, request, process->reports.bytes, process->reports.size);
    lp_send_reply(channel, request, process->report_count);
    process->reports.size = 0;
    process->report_count = 0;
}

static void carry_out(size_t index, const LpKeeperPacket *packet, size_t size)
{
    const LpKeeperHeader *request = &packet->header;
    int channel = channels[index].fd;
    bool wants_reply = !(request->value & LP_KEEPER_NO_REPLY);
    LpKeptProcess *process = lp_job_process(request->process, channel);
    if (wants_reply)
        stop_worker(index);
    switch (request->kind) {
    case LP_KEEPER_PIECE:
        lp_write_bytes(&process->input, packet->bytes, size - sizeof *request);
        break;
    case LP_KEEPER_CHECKPOINT:
        lp_take_checkpoint(process, request->part);
        break;
    case LP_KEEPER_WRITE:
        write_part(channel, request, process);
        break;
    case LP_KEEPER_WITHDRAW:
        lp_remove_job_file(process->key, request->part);
        break;
    case LP_KEEPER_HIDE_CHECKPOINTS:
        lp_hide_checkpoints();
        if (wants_reply)
            lp_send_reply(channel, request, 0);
        break;
    case LP_KEEPER_SYMBOLIZE:
        workers[index] = lp_start_symbolizer(channel, request, &process->input);
        process->input.size = 0;
        break;
    case LP_KEEPER_REPORT_TO_PARENT:
        lp_take_report(process, request->part);
        break;
    case LP_KEEPER_HEAR_CHILDREN:
        if (wants_reply)
            pass_on_reports(channel, request, process);
        break;
    default:
        break;
    }
}

/* Handles one message, or the end of the channel. */
static void receive(size_t index)
{
    static LpKeeperPacket packet;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message = {.msg_iov = &(struct iovec){&packet, sizeof packet},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    ssize_t size = recvmsg(channels[index].fd, &message, MSG_CMSG_CLOEXEC);

    /* ECONNRESET means that a process left a reply unread. The kernel reports it once, and the
       process's requests can still be read afterwards. */
    if (size < 0 && errno == ECONNRESET)
        return;
    if (size < (ssize_t)sizeof packet.header) {
        remove_channel(index);
    } else if (packet.header.kind != LP_KEEPER_JOIN) {
        carry_out(index, &packet, (size_t)size);
    } else if (CMSG_FIRSTHDR(&message)) {
        int channel;
        memcpy(&channel, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof channel);
        admit_child(&packet.header, channel);
    }
}

void lp_serve_channels(int first_channel)
{
    add_channel(first_channel);
    lp_send_reply(first_channel, &(LpKeeperHeader){0}, 0);
    while (channel_count && poll(channels, channel_count, lp_write_due_checkpoints()) >= 0) {
        /* Removing a channel moves the last one into its place. The loop goes backwards, so the
           moved channel has already been served. */
        for (size_t index = channel_count; index--;)
            if (channels[index].revents)
                receive(index);
    }
}
