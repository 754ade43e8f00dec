/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libprof-keeper writes a job's profiles, and looks up its lines, outside the program's processes.
   common/protocols/keeper.h says how the tool starts it and talks to it. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/protocols/keeper.h"
#include "keeper/channels.h"
#include "keeper/files.h"
#include "keeper/processes.h"

/* A pipe or a terminal of the program's must not stay open in the keeper, or its reader would never
   see the end of the file. */
static void let_go_of_descriptors(void)
{
    closefrom(STDIN_FILENO + 1);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (open("/dev/null", O_WRONLY) < 0)
            dup(STDIN_FILENO); /* Otherwise a profile's file could get this descriptor. */
}

/* Whoever ends the job still wants its profiles, so the keeper ends only after the job has. */
static void outlive_the_job(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid();
}

static void set_limits(void)
{
    /* A crash, here or in libprof-symbolize, must leave no core file in the user's directory. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    /* Each live process of the job takes one descriptor. */
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){descriptors.rlim_max, descriptors.rlim_max});
}

int main(int count, char **arguments)
{
    if (count != 3) {
        fputs(LP_KEEPER_NAME ": only the libprof tool starts this program\n", stderr);
        return EXIT_FAILURE;
    }
    let_go_of_descriptors();
    outlive_the_job();
    set_limits();
    uint32_t first_process = (uint32_t)strtoul(arguments[2], NULL, 10);
    lp_job_files_start(arguments[1], first_process);
    lp_job_process(first_process, STDIN_FILENO);
    lp_serve_channels(STDIN_FILENO);
    return EXIT_SUCCESS;
}
