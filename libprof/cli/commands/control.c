/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/commands/vgdb_pipes.h"

enum { DEFAULT_TIMEOUT_SECONDS = 30, LONGEST_LABEL = 200 };

typedef struct {
    int pid, timeout_seconds;
    const char *prefix; /* of vgdb's pipes, or NULL */
    LpVgdbPipes pipes;
    char text[sizeof "dump " + LONGEST_LABEL];
} Request;

/* Returns 0 for anything but a positive int. */
static int positive_number(const char *text)
{
    char *end;
    long number = strtol(text, &end, 10);
    return *end || number < 0 || number > INT_MAX ? 0 : (int)number;
}

static bool set_text(Request *request, int count, char **words)
{
    static const char *const plain[] = {
        "dump",    "zero",   "collect on",         "collect off",
        "summary", "stacks", "instrumentation on", "instrumentation off"};
    bool labelled = count == 2 && !strcmp(words[0], "dump");
    if (labelled && (strlen(words[1]) > LONGEST_LABEL || strpbrk(words[1], "\r\n"))) {
        lp_error("a label is one line of at most %d bytes", LONGEST_LABEL);
        return false;
    }
    snprintf(request->text, sizeof request->text, "%s%s%s", words[0], count > 1 ? " " : "",
             count > 1 ? words[1] : "");
    for (size_t i = 0; count <= 2 && i < LP_LENGTH(plain); i++)
        if (labelled || !strcmp(request->text, plain[i]))
            return true;
    lp_error("expected one of: dump [LABEL], zero, collect on|off, instrumentation on|off, "
             "summary, stacks");
    return false;
}

/* Another tool would take some of the same words, and vgdb reports success even for the rest. */
static bool runs_under_libprof(int pid)
{
    char link[32], program[PATH_MAX] = "";
    if (kill(pid, 0) != 0) {
        lp_error("process %d: %s", pid, strerror(errno));
        return false;
    }
    snprintf(link, sizeof link, "/proc/%d/exe", pid);
    if (readlink(link, program, sizeof program - 1) < 0 && errno != ENOENT)
        return true; /* a process may hide its image from its own user; vgdb will tell */
    if (lp_starts_with(lp_basename(program), "libprof-") && strstr(lp_basename(program), "-linux"))
        return true;
    lp_error("process %d is not running under libprof; start it with `libprof run`", pid);
    return false;
}

static _Noreturn void become_vgdb(const Request *request, FILE *messages)
{
    char pid[32], prefix[PATH_MAX + 32];
    char *arguments[5] = {LP_VGDB, pid}, **next = arguments + 2;
    snprintf(pid, sizeof pid, "--pid=%d", request->pid);
    if (request->prefix) {
        snprintf(prefix, sizeof prefix, "--vgdb-prefix=%s", request->prefix);
        *next++ = prefix;
    }
    *next = (char *)request->text;
    dup2(fileno(messages), STDERR_FILENO);

    /* The process answers only a vgdb that it could send a signal to. */
    if (setreuid(request->pipes.owner, (uid_t)-1) == 0)
        execvp(arguments[0], arguments);
    fprintf(stderr, "cannot run %s: %s\n", LP_VGDB, strerror(errno));
    _exit(LP_EXIT_ERROR);
}

static void interrupt_wait(int signal)
{
    (void)signal;
}

/* Returns false if the time ran out. */
static bool wait_for(pid_t child, int seconds, int *status)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt_wait}, NULL);
    alarm((unsigned)seconds);
    bool ended = waitpid(child, status, 0) == child;
    alarm(0);
    return ended;
}

/* Passes on what vgdb said, less its announcement of the command. */
static void relay_messages(FILE *messages)
{
    char line[1024];
    rewind(messages);
    while (fgets(line, sizeof line, messages))
        if (!lp_starts_with(line, "sending command "))
            fputs(line, stderr);
}

static int send_request(const Request *request, FILE *messages)
{
    signal(SIGCHLD, SIG_DFL); /* if ignored, it would leave no status to wait for */
    pid_t child = fork();
    if (child < 0)
        return lp_error("cannot start vgdb: %s", strerror(errno));
    if (child == 0)
        become_vgdb(request, messages);

    int status = 0;
    bool answered = wait_for(child, request->timeout_seconds, &status);
    if (!answered) {
        /* Asked politely, vgdb first restores a process that it has interrupted. */
        kill(child, SIGTERM);
        if (!wait_for(child, 2, &status))
            kill(child, SIGKILL);
    }
    relay_messages(messages);
    if (!answered)
        return lp_error("process %d did not answer within %d s. It may be stopped; or blocked in a "
                        "system call, from which only ptrace can wake it",
                        request->pid, request->timeout_seconds);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != 0)
        return lp_error("cannot reach process %d. It must not run with --vgdb=no, and must have "
                        "this command's user, unless that is root. A forked child needs "
                        "--trace-children=yes",
                        request->pid);
    return LP_EXIT_OK;
}

static int control(int argc, char **argv)
{
    static const struct option options[] = {
        {"timeout", required_argument, NULL, 't'},
        {"vgdb-prefix", required_argument, NULL, 'p'},
        {0},
    };
    Request request = {.timeout_seconds = DEFAULT_TIMEOUT_SECONDS};
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == '?')
            return LP_EXIT_ERROR;
        if (option == 'p')
            request.prefix = optarg;
        else
            request.timeout_seconds = positive_number(optarg);
        if (!request.timeout_seconds)
            return lp_error("--timeout needs a whole number of seconds, not '%s'", optarg);
    }
    if (argc - optind < 2)
        return lp_error("control needs a process and a request: libprof control PID REQUEST");
    request.pid = positive_number(argv[optind]);
    if (!request.pid)
        return lp_error("'%s' is not a process id", argv[optind]);
    if (!set_text(&request, argc - optind - 1, argv + optind + 1) ||
        !runs_under_libprof(request.pid) || !lp_prepare_vgdb_pipes(request.pid, &request.pipes))
        return LP_EXIT_ERROR;
    if (!request.prefix && *request.pipes.prefix)
        request.prefix = request.pipes.prefix;

    FILE *messages = tmpfile();
    if (!messages)
        return lp_error("cannot make a temporary file: %s", strerror(errno));
    int status = send_request(&request, messages);
    fclose(messages);
    return status;
}

const LpCommand lp_command_control = {
    .name = "control",
    .purpose = "dump, zero or inspect a running profile",
    .help =
        "Usage: libprof control [OPTION]... PID REQUEST\n"
        "Send a request, through vgdb, to a process that runs under libprof.\n"
        "\n"
        "  dump [LABEL]            write the counts so far as libprof.out.PID.N, and zero them\n"
        "  zero                    forget the counts so far\n"
        "  collect on|off          start or stop counting\n"
        "  instrumentation on|off  as CALLGRIND_START_INSTRUMENTATION and _STOP_\n"
        "  summary                 print the summary so far\n"
        "  stacks                  print every thread's current stack\n"
        "\n"
        "  --timeout=SECONDS       give up after this long [30]\n"
        "  --vgdb-prefix=PREFIX    Valgrind's option of that name [found from the process]\n",
    .run = control,
};
