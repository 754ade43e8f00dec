/* Waits in many forms, for test_stalls.py. Each form ends with a dump, and prints a line with its
   name and its result. A comment with a kind and a form's name marks the line of that form's
   finding. All other forms are innocent or mended. */
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <valgrind/callgrind.h>

#include "../../waste/loopback.h"

enum { ROUNDS = 8, MS = 1000 };

static int ends[2], result;

static pthread_t start(void *(*function)(void *))
{
    pthread_t thread;
    pthread_create(&thread, NULL, function, NULL);
    return thread;
}

static void finish(pthread_t thread)
{
    pthread_join(thread, NULL);
}

/* Messages in pieces. */

static int thinking_time;

static void *answer(void *unused)
{
    char message[4];
    while (recv(ends[1], message, sizeof message, MSG_WAITALL) > 0) {
        usleep(thinking_time);
        write(ends[1], &message[3], 1);
    }
    close(ends[1]);
    return unused;
}

static void converse(void (*send_message)(void), int thinks_for)
{
    thinking_time = thinks_for;
    pthread_t peer = start(answer);
    for (int i = 0; i < ROUNDS; i++) {
        char reply;
        send_message();
        poll(&(struct pollfd){ends[0], POLLIN}, 1, -1);
        read(ends[0], &reply, 1);
        result += reply;
    }
    close(ends[0]);
    finish(peer);
}

static __attribute__((noinline)) void send_all(const char *text, size_t size)
{
    for (size_t sent = 0; sent < size;)
        sent += send(ends[0], text + sent, size - sent, 0);
}

static void send_pieces(void)
{
    send_all("ab", 2);
    send_all("cd", 2); /* delayed-send: pieces */
}

static void send_gathered(void)
{
    writev(ends[0], (struct iovec[]){{"ab", 2}, {"cd", 2}}, 2);
}

static void send_whole(void)
{
    write(ends[0], "abcd", 4);
}

static void pieces(void)
{
    connect_pair(ends);
    converse(send_pieces, 0);
}

static void pieces_with_writev(void)
{
    connect_pair(ends);
    converse(send_gathered, 0);
}

static void pieces_with_one_write(void)
{
    connect_pair(ends);
    converse(send_whole, 0);
}

static void pieces_without_delay_to_slow_peer(void)
{
    connect_pair(ends);
    setsockopt(ends[0], IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    converse(send_pieces, 45 * MS);
}

static void slow_peer_on_local_socket(void)
{
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    converse(send_pieces, 45 * MS);
}

/* Sleeps. */

static __attribute__((noinline)) void rest(int milliseconds)
{
    nanosleep(&(struct timespec){0, milliseconds * 1000000}, NULL);
}

static pid_t start_child(void)
{
    pid_t child = fork();
    if (!child) {
        usleep(10 * MS);
        _exit(3);
    }
    return child;
}

static void children(void)
{
    for (int i = 0, status; i < ROUNDS; i++) {
        pid_t child = start_child();
        while (!waitpid(child, &status, WNOHANG))
            rest(100); /* polling-sleep: children */
        result += WEXITSTATUS(status);
    }
}

static void one_child(void)
{
    pid_t child = start_child();
    while (!waitpid(child, &result, WNOHANG))
        poll(NULL, 0, 200); /* polling-sleep: one_child */
}

static void children_with_blocking_wait(void)
{
    for (int i = 0, status; i < ROUNDS; i++) {
        waitpid(start_child(), &status, 0);
        result += WEXITSTATUS(status);
    }
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static _Atomic bool is_done;

static void *do_job(void *unused)
{
    usleep(70 * MS);
    pthread_mutex_lock(&lock);
    result++;
    is_done = true;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
    return unused;
}

static void flag(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        is_done = false;
        pthread_t worker = start(do_job);
        for (time_t limit = time(NULL) + 1000; !is_done && time(NULL) < limit;)
            usleep(60 * MS); /* polling-sleep: flag */
        finish(worker);
    }
}

static void flag_with_condition(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        is_done = false;
        pthread_t worker = start(do_job);
        pthread_mutex_lock(&lock);
        while (!is_done)
            pthread_cond_wait(&changed, &lock);
        pthread_mutex_unlock(&lock);
        finish(worker);
    }
}

static void *do_nothing(void *unused)
{
    return unused;
}

static void rate_limiter(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        pthread_t worker = start(do_nothing);
        usleep(20 * MS);
        finish(worker);
    }
}

static void back_off(void)
{
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    thinking_time = 20 * MS;
    pthread_t peer = start(answer);
    for (int i = 0; i < ROUNDS; i++) {
        char reply;
        send_whole();
        for (int pause = MS; recv(ends[0], &reply, 1, MSG_DONTWAIT) < 0; pause *= 2)
            usleep(pause);
    }
    close(ends[0]);
    finish(peer);
}

static void request_in_every_other_frame(void)
{
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    thinking_time = 2 * MS;
    pthread_t peer = start(answer);
    for (int frame = 0; frame < 2 * ROUNDS; frame++) {
        char reply;
        if (frame % 2 == 0)
            send_whole();
        while (recv(ends[0], &reply, 1, MSG_DONTWAIT) > 0)
            result++;
        usleep(16 * MS);
    }
    close(ends[0]);
    finish(peer);
}

static void *press_keys(void *unused)
{
    for (int i = 0; i < ROUNDS; i++) {
        usleep(25 * MS);
        write(ends[1], "k", 1);
    }
    close(ends[1]);
    return unused;
}

static void read_keys(bool draws)
{
    int screen[2];
    pipe(screen);
    pipe(ends);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    pthread_t user = start(press_keys);
    for (char key; read(ends[0], &key, 1);) {
        if (draws)
            write(screen[1], "*", 1);
        usleep(16 * MS);
    }
    finish(user);
}

static void animation(void)
{
    read_keys(true);
}

static void input_at_its_own_pace(void)
{
    read_keys(false);
}

/* Locks. */

static void run_three(void *(*function)(void *))
{
    pthread_t threads[] = {start(function), start(function), start(function)};
    for (int i = 0; i < 3; i++)
        finish(threads[i]);
}

static void *limit_rate_under_lock(void *unused)
{
    for (int i = 0; i < 4; i++) {
        pthread_mutex_lock(&lock);
        usleep(15 * MS);
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

static void shared_rate_limiter(void)
{
    run_three(limit_rate_under_lock);
}

static void *ask_under_lock(void *unused)
{
    for (int i = 0; i < 4; i++) {
        char reply;
        pthread_mutex_lock(&lock);
        send_whole();
        read(ends[0], &reply, 1);
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

static void shared_connection(void)
{
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    thinking_time = 15 * MS;
    pthread_t peer = start(answer);
    run_three(ask_under_lock);
    close(ends[0]);
    finish(peer);
}

/* Each system call gives Valgrind's big lock to another thread, which then finds the mutex taken.
 */
static void *make_quick_calls_under_lock(void *unused)
{
    int own = open("/dev/null", O_WRONLY);
    for (int i = 0; i < 100; i++) {
        pthread_mutex_lock(&lock);
        write(own, "x", 1);
        for (volatile int step = 0; step < 20000; step++)
            continue;
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

static void quick_calls_under_lock(void)
{
    run_three(make_quick_calls_under_lock);
}

static void *refresh(void *unused)
{
    while (!is_done) {
        pthread_mutex_lock(&lock);
        usleep(40 * MS); /* held-lock: background_refresh */
        pthread_mutex_unlock(&lock);
        usleep(MS);
    }
    return unused;
}

static void background_refresh(void)
{
    is_done = false;
    pthread_t refresher = start(refresh);
    for (int i = 0; i < 2 * ROUNDS; i++) {
        usleep(5 * MS);
        pthread_mutex_lock(&lock);
        result++;
        pthread_mutex_unlock(&lock);
    }
    is_done = true;
    finish(refresher);
}

static void one_long_sleep(void)
{
    usleep(200 * MS);
}

#define FORM(function)                                                                             \
    {                                                                                              \
#function, function                                                                        \
    }

static const struct {
    const char *name;
    void (*run)(void);
} forms[] = {
    FORM(pieces),
    FORM(pieces_with_writev),
    FORM(pieces_with_one_write),
    FORM(pieces_without_delay_to_slow_peer),
    FORM(slow_peer_on_local_socket),
    FORM(children),
    FORM(one_child),
    FORM(children_with_blocking_wait),
    FORM(flag),
    FORM(flag_with_condition),
    FORM(rate_limiter),
    FORM(back_off),
    FORM(request_in_every_other_frame),
    FORM(animation),
    FORM(input_at_its_own_pace),
    FORM(shared_rate_limiter),
    FORM(shared_connection),
    FORM(quick_calls_under_lock),
    FORM(background_refresh),
    FORM(one_long_sleep),
};

int main(void)
{
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        result = 0;
        CALLGRIND_ZERO_STATS;
        forms[i].run();
        CALLGRIND_DUMP_STATS;
        dprintf(STDOUT_FILENO, "%s %d\n", forms[i].name, result);
    }
}
