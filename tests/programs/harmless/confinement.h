/* The steps of the programs that generated_program.py makes up to test what the tool does at fork,
   exec and exit. Each prints what it finds, without opening a file. */
#include "changes.h"

#include <callgrind.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

#define SAY(value) dprintf(1, "%s %ld\n", __func__, (long)(value))

typedef void Function(void);

static char *self;
static int hides_pending;

static void change(const char *name)
{
    SAY(make_change(name));
}

static void in_child(Function *function)
{
    int status = -1;
    pid_t child = fork();
    if (!child) {
        function();
        _exit(0);
    }
    waitpid(child, &status, 0);
    SAY(status);
}

static void handle(int signal)
{
    SAY(signal);
}

static void catch_signal(int number)
{
    signal(number, handle);
}

static void ignore_signal(int number)
{
    signal(number, SIG_IGN);
}

static void leave_pending(int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    sigprocmask(SIG_BLOCK, &set, NULL);
    kill(getpid(), number);
}

static void report_signals(void)
{
    sigset_t pending, blocked;
    struct sigaction action;
    sigpending(&pending);
    if (hides_pending)
        sigemptyset(&pending);
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < SIGSYS; number++) {
        sigaction(number, NULL, &action);
        if (sigismember(&pending, number) || sigismember(&blocked, number) ||
            action.sa_handler == SIG_IGN)
            dprintf(1, "signal %d: %d %d %d\n", number, sigismember(&pending, number),
                    sigismember(&blocked, number), action.sa_handler == SIG_IGN);
    }
}

static void report_process(void)
{
    struct rlimit size;
    getrlimit(RLIMIT_FSIZE, &size);
    SAY(size.rlim_cur);
    SAY(geteuid());
    SAY(waitpid(-1, NULL, WNOHANG | __WALL));
    SAY(dup(1));
}

static void dump(void)
{
    CALLGRIND_DUMP_STATS;
}

/* The file is executable, so the tool writes its profile before the exec fails. */
static void fail_to_execute(void)
{
    SAY(execv(self, (char **)8));
}

static void execute_again(void)
{
    SAY(execl(self, self, "again", NULL));
}

static int start(int count, char **arguments, Function *first, Function *after_exec)
{
    self = arguments[0];

    /* Valgrind drops pending signals at an exec. In a sandbox libprof keeps them, as Linux does. */
    hides_pending = count > 1 && prctl(PR_GET_SECCOMP);
    limit(RLIMIT_CORE, 0, 0);
    dprintf(1, "started\n");
    report_signals();
    (count == 1 ? first : after_exec)();
    report_signals();
    report_process();
    return 0;
}
