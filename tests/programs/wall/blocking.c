// Waits once in each system call that its arguments name, from a function named in_CALL. A timer's
// signal or a timeout ends the wait. Prints the calls that failed in any other way.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <linux/futex.h>
#include <linux/io_uring.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/file.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BRIEF_NS = 5000000, NR_EPOLL_PWAIT2 = 441, NR_FUTEX_WAITV = 449, NR_FUTEX_WAIT = 455 };
enum { LOCK_PI2 = 13, SIZE_U32 = 2 };

static int empty[2], full[2], sockets[2], holder, file, queue, set, epoll;
static char buffer[1 << 16];
static struct iovec vector = {buffer, 1};
static struct flock whole = {.l_type = F_WRLCK};
static struct timespec brief = {.tv_nsec = BRIEF_NS};
static struct __kernel_timespec brief64 = {.tv_nsec = BRIEF_NS};
static struct epoll_event event;
static sigset_t no_signals;
static struct {
    long type;
    char text[1];
} message = {.type = 1};
int word;
_Atomic int owner;

static void *own(void *unused)
{
    for (owner = gettid();;)
        pause();
    return unused;
}

static void ignore(int number)
{
    (void)number;
}

static long fill_queue(void)
{
    struct msqid_ds limits;
    msgctl(queue, IPC_STAT, &limits);
    limits.msg_qbytes = 0;
    return msgctl(queue, IPC_SET, &limits);
}

static aio_context_t new_context(void)
{
    aio_context_t context = 0;
    syscall(SYS_io_setup, 1, &context);
    return context;
}

static int new_ring(void)
{
    return (int)syscall(SYS_io_uring_setup, 1, &(struct io_uring_params){0});
}

// The child reads the empty pipe, and so ends when this process does.
static pid_t new_child(void)
{
    pid_t child = fork();
    if (!child)
        execlp("cat", "cat", "/dev/fd/100", NULL);
    return child;
}

// Valgrind 3.19 lets no signal interrupt F_OFD_SETLKW, so another process must end that wait.
static int unlock_soon(void)
{
    if (!fork())
        _exit(usleep(20000) | fcntl(holder, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK}));
    return 0;
}

#define CALLS(X)                                                                                   \
    X(preadv2, preadv2(empty[0], &vector, 1, -1, 0))                                               \
    X(pwritev2, pwritev2(full[1], &vector, 1, -1, 0))                                              \
    X(tee, tee(empty[0], full[1], 1, 0))                                                           \
    X(vmsplice, vmsplice(full[1], &vector, 1, 0))                                                  \
    X(recvmmsg,                                                                                    \
      recvmmsg(sockets[0], &(struct mmsghdr){{.msg_iov = &vector, .msg_iovlen = 1}}, 1, 0, NULL))  \
    X(msgrcv, msgrcv(queue, &message, 1, 0, 0))                                                    \
    X(msgsnd, fill_queue() ?: msgsnd(queue, &message, 1, 0))                                       \
    X(semop, semop(set, &(struct sembuf){.sem_op = -1}, 1))                                        \
    X(semtimedop, semtimedop(set, &(struct sembuf){.sem_op = -1}, 1, &brief))                      \
    X(flock, flock(file, LOCK_EX))                                                                 \
    X(setlkw, fcntl(file, F_SETLKW, &whole))                                                       \
    X(ofd_setlkw, unlock_soon() ?: fcntl(file, F_OFD_SETLKW, &whole))                              \
    X(ppoll, ppoll(&(struct pollfd){empty[0], POLLIN}, 1, &brief, NULL))                           \
    X(select, select(0, NULL, NULL, NULL, NULL))                                                   \
    X(sigsuspend, sigsuspend(&no_signals))                                                         \
    X(sigtimedwait, sigtimedwait(&no_signals, NULL, &brief))                                       \
    X(waitpid, waitpid(new_child(), NULL, 0))                                                      \
    X(io_getevents, syscall(SYS_io_getevents, new_context(), 1, 1, buffer, &brief))                \
    X(io_uring_enter,                                                                              \
      syscall(SYS_io_uring_enter, new_ring(), 0, 1, IORING_ENTER_GETEVENTS | IORING_ENTER_EXT_ARG, \
              &(struct io_uring_getevents_arg){.ts = (unsigned long)&brief64},                     \
              sizeof(struct io_uring_getevents_arg)))                                              \
    X(epoll_pwait2, syscall(NR_EPOLL_PWAIT2, epoll, &event, 1, &brief64, NULL, 8))                 \
    X(futex_lock_pi2, syscall(SYS_futex, &owner, LOCK_PI2, 0, &brief))                             \
    X(futex_waitv, syscall(NR_FUTEX_WAITV, (__u64[]){0, (unsigned long)&word, SIZE_U32}, 1, 0,     \
                           &brief64, CLOCK_MONOTONIC))                                             \
    X(futex_wait, syscall(NR_FUTEX_WAIT, &word, 0L, 1L, SIZE_U32, &brief64, CLOCK_MONOTONIC))      \
    X(time64, TIME64)

#ifdef __i386__
#define TIME64 syscall(SYS_ppoll_time64, NULL, 0, &brief64, NULL, 8)
#else
#define TIME64 syscall(SYS_ppoll, NULL, 0, &brief64, NULL, 8)
#endif

#define DEFINE(name, call)                                                                         \
    static __attribute__((noipa)) void in_##name(void)                                             \
    {                                                                                              \
        if ((call) < 0 && errno != EINTR && errno != EAGAIN && errno != ETIME &&                   \
            errno != ETIMEDOUT)                                                                    \
            printf(#name ": %s\n", strerror(errno));                                               \
    }
CALLS(DEFINE)

int main(int argc, char **argv)
{
    holder = open("locked", O_CREAT | O_RDWR, 0600);
    file = open("locked", O_RDWR);
    if (flock(holder, LOCK_EX) || fcntl(holder, F_OFD_SETLK, &whole) || pipe2(empty, O_CLOEXEC) ||
        dup2(empty[0], 100) < 0 || pipe(full) || socketpair(AF_UNIX, SOCK_DGRAM, 0, sockets) ||
        write(full[1], buffer, fcntl(full[1], F_SETPIPE_SZ, 1)) < 0)
        return 1;
    epoll = epoll_create1(0);
    queue = msgget(IPC_PRIVATE, 0600);
    set = semget(IPC_PRIVATE, 1, 0600);

    pthread_t thread;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    pthread_create(&thread, NULL, own, NULL);
    pthread_sigmask(SIG_SETMASK, &no_signals, NULL);
    while (!owner)
        usleep(1000);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 20000}, {0, 20000}}, NULL);

#define RUN(name, call)                                                                            \
    if (strcmp(argv[argc], #name) == 0)                                                            \
        in_##name();
    while (--argc) {
        CALLS(RUN)
    }
    return msgctl(queue, IPC_RMID, NULL) | semctl(set, 0, IPC_RMID);
}
