/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/commands/remote/vgdb.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/command.h"
#include "command/commands/remote/family.h"
#include "command/commands/remote/vgdb_pipes.h"

enum { AT_ONCE = 64, TICKS_PER_SECOND = 100, GRACE_TICKS = 2 * TICKS_PER_SECOND };

typedef enum { WITHOUT_PIPES, SENDING, ANSWERED, REFUSED, FAILED, TIMED_OUT, GONE } State;

/* The state of delivering the request to one process. */
typedef struct {
    int pid;
    State state;
    pid_t vgdb; /* the pid of its vgdb, or 0 if none is running */
    FILE *answer, *messages;
} Errand;

static _Noreturn void become_vgdb(const LpRequest *request, const Errand *errand,
                                  const LpVgdbPipes *pipes)
{
    char pid[32], prefix[PATH_MAX + 32];
    char *arguments[5] = {LP_VGDB, pid}, **next = arguments + 2;
    snprintf(pid, sizeof pid, "--pid=%d", errand->pid);
    if (request->prefix || *pipes->prefix) {
        snprintf(prefix, sizeof prefix, "--vgdb-prefix=%s",
                 request->prefix ? request->prefix : pipes->prefix);
        *next++ = prefix;
    }
    *next = (char *)request->text;
    dup2(fileno(errand->answer), STDOUT_FILENO);
    dup2(fileno(errand->messages), STDERR_FILENO);

    /* The process answers only a vgdb to which it could send a signal, so vgdb takes the process's
       user as its real user. */
    if (setreuid(pipes->owner, (uid_t)-1) == 0)
        execvp(arguments[0], arguments);
    fprintf(stderr, "cannot run %s: %s\n", LP_VGDB, strerror(errno));
    _exit(LP_EXIT_ERROR);
}

static bool is_in_own_sandbox(const LpRequest *request, int pid)
{
    LpLiveProcess named = lp_live_process(request->named_pid);
    if (!named.is_alive || lp_live_process(pid).seccomp_filters <= named.seccomp_filters)
        return false;
    lp_error("a request could end process %d, since it has a seccomp filter of its own", pid);
    return true;
}

static State begin(const LpRequest *request, Errand *errand)
{
    LpVgdbPipes pipes;
    if (is_in_own_sandbox(request, errand->pid))
        return REFUSED;
    if (!lp_prepare_vgdb_pipes(errand->pid, &pipes))
        return lp_has_vgdb_pipes(errand->pid) ? REFUSED : WITHOUT_PIPES;
    errand->answer = tmpfile();
    errand->messages = tmpfile();
    pid_t vgdb = errand->answer && errand->messages ? fork() : -1;
    if (vgdb < 0) {
        lp_error("cannot start vgdb for process %d: %s", errand->pid, strerror(errno));
        return REFUSED;
    }
    if (vgdb == 0)
        become_vgdb(request, errand, &pipes);
    errand->vgdb = vgdb;
    return SENDING;
}

static bool has_ended(Errand *errand, int *status)
{
    if (errand->vgdb && waitpid(errand->vgdb, status, WNOHANG) != 0)
        errand->vgdb = 0;
    return !errand->vgdb;
}

/* SIGTERM is tried first, because vgdb then restores a process that it has interrupted. */
static void dismiss_vgdb(Errand *errand)
{
    if (errand->vgdb)
        kill(errand->vgdb, SIGTERM);
    for (int tick = 0; tick < GRACE_TICKS && !has_ended(errand, NULL); tick++)
        usleep(1000000 / TICKS_PER_SECOND);
    if (errand->vgdb)
        kill(errand->vgdb, SIGKILL);
}

static State next_state(const LpRequest *request, Errand *errand, int64_t tick)
{
    int status = -1;
    if (errand->state == SENDING && has_ended(errand, &status))
        return status == 0 ? ANSWERED : FAILED;
    LpProcessProgram running = lp_what_runs(errand->pid);
    if (running == LP_RUNS_OTHER) /* vgdb would wait for ever */
        return GONE;
    if (errand->state == SENDING)
        return tick < (int64_t)request->timeout_seconds * TICKS_PER_SECOND ? SENDING : TIMED_OUT;

    /* A process that has just forked or called exec has yet to make its pipes. */
    if (running == LP_RUNS_HIDDEN || lp_has_vgdb_pipes(errand->pid))
        return begin(request, errand);
    return tick < GRACE_TICKS ? WITHOUT_PIPES : FAILED;
}

static void run_errands(const LpRequest *request, Errand *errands, uint32_t count)
{
    for (int64_t tick = 0, open = count; open; tick++) {
        usleep(tick ? 1000000 / TICKS_PER_SECOND : 0);
        for (Errand *errand = errands; errand < errands + count; errand++) {
            if (errand->state > SENDING)
                continue;
            errand->state = next_state(request, errand, tick);
            open -= errand->state > SENDING;
        }
    }
    for (Errand *errand = errands; errand < errands + count; errand++) {
        dismiss_vgdb(errand);
        if (errand->state == FAILED && lp_what_runs(errand->pid) == LP_RUNS_OTHER)
            errand->state = GONE;
    }
}

/* Copies vgdb's output, without the line in which it announces the command. `to` may be NULL. */
static void relay_and_close(FILE *from, FILE *to)
{
    char line[1024];
    if (!from)
        return;
    rewind(from);
    while (to && fgets(line, sizeof line, from))
        if (!lp_starts_with(line, "sending command "))
            fputs(line, to);
    fclose(from);
}

static void explain_miss(const LpRequest *request, const Errand *errand)
{
    if (errand->state == TIMED_OUT)
        lp_error("process %d did not answer within %d s. It may be stopped; or blocked in a "
                 "system call, from which only ptrace can wake it",
                 errand->pid, request->timeout_seconds);
    else if (errand->state == GONE)
        lp_error("process %d ended before it answered", errand->pid);
    else if (errand->state == FAILED)
        lp_error("cannot reach process %d. It must not run with --vgdb=no or in a sandbox, and "
                 "must have this command's user, unless that is root",
                 errand->pid);
}

static void conclude(const LpRequest *request, const Errand *errand, LpDelivery *counts)
{
    bool matters = errand->state != GONE || errand->pid == request->named_pid;
    if (errand->state == ANSWERED && request->names_each_answer)
        printf("%sProcess %d:\n", counts->reached ? "\n" : "", errand->pid);
    relay_and_close(errand->answer, stdout);
    fflush(stdout);
    relay_and_close(errand->messages, matters ? stderr : NULL);
    if (errand->state == ANSWERED) {
        counts->reached++;
    } else if (matters) {
        explain_miss(request, errand);
        counts->missed++;
    }
}

void lp_deliver(const LpRequest *request, const LpList *pids, LpDelivery *counts)
{
    signal(SIGCHLD, SIG_DFL); /* An ignored SIGCHLD would leave no status to wait for. */
    for (uint32_t first = 0; first < pids->count; first += AT_ONCE) {
        Errand errands[AT_ONCE];
        uint32_t count = pids->count - first < AT_ONCE ? pids->count - first : AT_ONCE;
        for (uint32_t i = 0; i < count; i++)
            errands[i] = (Errand){.pid = (int)pids->items[first + i]};
        run_errands(request, errands, count);
        for (uint32_t i = 0; i < count; i++)
            conclude(request, &errands[i], counts);
    }
}
