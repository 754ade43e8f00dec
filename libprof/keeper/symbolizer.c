/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "keeper/symbolizer.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/protocols/symbolize.h"
#include "keeper/reply.h"

/* The helper writes after each object, so a silence this long means that it hangs. */
enum { LONGEST_SILENCE_SECONDS = 120 };

static void become_helper(void)
{
    char keeper[PATH_MAX] = "", helper[PATH_MAX + sizeof LP_SYMBOLIZER_NAME];
    if (readlink("/proc/self/exe", keeper, sizeof keeper - 1) < 0)
        return;
    snprintf(helper, sizeof helper, "%.*s" LP_SYMBOLIZER_NAME, (int)(lp_basename(keeper) - keeper),
             keeper);
    execve(helper, (char *[]){helper, NULL}, (char *[]){NULL});
}

/* Returns the descriptor of the helper's output, or -1. */
static int start_helper(const LpWriter *input)
{
    int input_file = memfd_create("questions", MFD_CLOEXEC), output[2];
    if (pwrite(input_file, input->bytes, input->size, 0) != (ssize_t)input->size ||
        pipe2(output, O_CLOEXEC) != 0)
        return -1;
    if (fork() == 0) {
        if (dup2(input_file, STDIN_FILENO) >= 0 && dup2(output[1], STDOUT_FILENO) >= 0)
            become_helper();
        _exit(EXIT_FAILURE);
    }
    close(output[1]);
    return output[0];
}

static void relay_output(int output, int channel, const LpKeeperHeader *request)
{
    static char bytes[LP_KEEPER_PIECE_SIZE];
    struct pollfd readable = {output, POLLIN, 0};
    while (poll(&readable, 1, LONGEST_SILENCE_SECONDS * 1000) > 0) {
        ssize_t size = read(output, bytes, sizeof bytes);
        if (size == 0)
            wait(NULL); /* This adds the helper's CPU time to the keeper's, for benchmarks. */
        if (size <= 0 || !lp_send_output(channel, request, bytes, (size_t)size))
            return;
    }
}

pid_t lp_start_symbolizer(int channel, const LpKeeperHeader *request, const LpWriter *input)
{
    pid_t worker = fork();
    if (worker > 0) {
        setpgid(worker, worker);
        return worker;
    }
    int output = worker == 0 && setpgid(0, 0) == 0 ? start_helper(input) : -1;
    if (output >= 0)
        relay_output(output, channel, request);
    lp_send_reply(channel, request, 0);
    if (worker == 0)
        _exit(EXIT_SUCCESS);
    return 0;
}

void lp_stop_symbolizer(pid_t worker)
{
    kill(-worker, SIGKILL);
    waitpid(worker, NULL, 0);
}
