/* Makes the system calls of the case that its argument names. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/msg.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 100, MESSAGES = 3 };

static void *do_nothing(void *unused)
{
    return unused;
}

/* The C library tries clone3 first, which Valgrind refuses. */
static void start_threads(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, do_nothing, NULL);
        pthread_join(thread, NULL);
    }
}

/* No Valgrind knows the first call, and no kernel knows the second. */
static void call_unsupported(void)
{
    enum { NEWER_THAN_VALGRIND = 511, UNUSED = 1000 };
    syscall(NEWER_THAN_VALGRIND);
    syscall(UNUSED);
}

static void poll_child(void)
{
    pid_t child = fork();
    if (!child)
        pause();
    for (int i = 0; i < 30 * ROUNDS; i++) {
        waitpid(child, NULL, WNOHANG);
        waitid(P_PID, child, &(siginfo_t){0}, WEXITED | WNOHANG);
    }
    kill(child, SIGKILL);
}

static void get_random_bytes(void)
{
    char bytes[8];
    for (int i = 0; i < ROUNDS; i++) {
        getrandom(bytes, sizeof bytes, 0);
        syscall(SYS_getrandom, bytes, sizeof bytes, 0);
    }
}

static void pass_messages(void)
{
    char bytes[100] = "";
    int ends[2], yes = 1;
    struct iovec all = {bytes, sizeof bytes};
    struct mmsghdr messages[MESSAGES];
    for (int i = 0; i < MESSAGES; i++)
        messages[i] = (struct mmsghdr){{.msg_iov = &all, .msg_iovlen = 1}};
    socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);
    setsockopt(ends[0], SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    sendmmsg(ends[0], messages, MESSAGES, 0);
    recvmmsg(ends[1], messages, MESSAGES, 0, NULL);
    shutdown(ends[0], SHUT_RDWR);

    struct {
        long type;
        char text[50];
    } message = {1};
    int queue = msgget(IPC_PRIVATE, 0600);
    msgsnd(queue, &message, sizeof message.text, 0);
    msgrcv(queue, &message, sizeof message.text, 0, 0);
    msgctl(queue, IPC_RMID, NULL);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"threads", start_threads},
                 {"unsupported", call_unsupported},
                 {"poll", poll_child},
                 {"random", get_random_bytes},
                 {"messages", pass_messages}};
    for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof *cases; i++)
        if (!strcmp(argv[1], cases[i].name))
            cases[i].run();
}
