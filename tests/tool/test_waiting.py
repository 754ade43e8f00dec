"""Waiting is kept apart from work, and is summed by lock, thread and line."""

import os
import re
import subprocess

import pytest

import harness
import reader
import records
from reports import KEPT, as_csv, as_json, by_name, pick, stacks

pytestmark = pytest.mark.tool
MS = 1_000_000
POOL = harness.TESTS / "programs/jobs/lock_pool.cpp"
LINES = {match[1]: number for number, line in enumerate(POOL.read_text().splitlines(), 1)
         if (match := re.search(r"; // (\w+)$", line))}


def profile(factory, source, *flags, compiler="gcc"):
    directory = factory.mktemp("waiting")
    program = harness.compile_source(directory, source, *flags, compiler=compiler)
    return harness.run_tool(directory, "--metric=wall", "--top=0", program)


@pytest.fixture(scope="module", params=["-O0", "-O2"])
def pool(request, tmp_path_factory):
    return profile(tmp_path_factory, POOL, request.param, f"-I{harness.TESTS}/programs/wall",
                   compiler="g++")


def test_totals_by_lock(pool, libprof_sanitized):
    rows = as_json(libprof_sanitized, "waits", "--by=lock", pool.file)["waits"]
    assert sorted(pick(rows, "on", "kind", "threads", "line")) == [
        ("account_mutex", "lock", 4, LINES["pay"]), ("cache_mutex", "lock", 4, LINES["read_cache"])]
    assert all(row["lock_ns"] == row["total_ns"] > 4 * 30 * MS for row in rows)


def test_totals_by_site_are_at_the_users_lines(pool, libprof_sanitized):
    rows = as_json(libprof_sanitized, "waits", "--by=site", pool.file)["waits"]
    assert sorted(pick(rows[:3], "kind", "line", "threads")) == [
        ("lock", LINES["read_cache"], 3), ("lock", LINES["write_cache"], 1),
        ("lock", LINES["pay"], 4)]
    assert [(row["line"], row["lock_ns"]) for row in rows if row["kind"] == "thread"] == [
        (LINES["main"], 0)]
    for text in pool.log, libprof_sanitized("waits", "--by=site", pool.file).stdout:
        assert re.search(rf"cache_mutex .* \(lock_pool.cpp:{LINES['read_cache']}\)", text)
        assert "gthr" not in text


def test_a_join_is_not_time_on_locks(pool, libprof_sanitized):
    threads = {row["tid"]: row
               for row in as_json(libprof_sanitized, "threads", pool.file)["threads"]}
    rows = as_json(libprof_sanitized, "waits", "--by=thread", pool.file)["waits"]
    assert len(rows) == 5 and rows[-1]["tid"] == pool.pid
    assert threads[pool.pid]["lock_wait_ns"] == 0 < threads[pool.pid]["idle_ns"]
    for row in rows:
        thread = threads[row["tid"]]
        assert (row["lock_ns"], row["total_ns"]) == (thread["contended_ns"],
                                                     thread["contended_ns"] + thread["idle_ns"])


SERVER = """
    #include <fcntl.h>
    #include <pthread.h>
    #include <unistd.h>
    pthread_cond_t never = PTHREAD_COND_INITIALIZER;
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    void *idle(void *unused) {
        pthread_mutex_lock(&mutex);
        pthread_cond_wait(&never, &mutex);
        return unused;
    }
    int main(void) {
        pthread_t thread;
        for (int i = 0; i < 3; i++) pthread_create(&thread, 0, idle, 0);
        usleep(300000);
        int null = open("/dev/null", O_WRONLY);
        for (int i = 0; i < 20000; i++) write(null, "", 1);
    }"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    return profile(tmp_path_factory, SERVER)


def seconds(text):
    return {name: int(whole + part) * 10 for name, whole, part
            in re.findall(r"(?m)^(?:==\d+== )?(\w.*?) +(\d+)\.(\d{8}) +\d+\.\d\d", text)}


def test_the_summary_ranks_by_work_and_still_adds_up(server, libprof):
    rows = seconds(server.log)
    names = list(rows)
    assert names.index("write") < min(names.index("pthread_cond_wait"), names.index("usleep"))
    assert rows["Time spent waiting"] > 900 * MS
    assert rows.pop("Entire program") == sum(rows.values())
    assert seconds(libprof("flat", "--top=0", server.file).stdout) == seconds(server.log)
    assert re.search(r"pthread_cond_wait +never +3 ", server.log)


def test_csv_and_json_keep_their_meaning(server, libprof):
    ns = reader.read_whole(server.file).costs["Ns"]
    report = as_json(libprof, "flat", server.file)
    assert report["total"] == ns.total()
    assert pick(report["functions"][3:4], "name", "cost") == [
        ("pthread_cond_wait", ns["pthread_cond_wait"])]
    assert "Time spent waiting" not in by_name(as_csv(libprof, "flat", server.file))
    assert sum(stacks(libprof("folded", server.file).stdout).values()) == ns.total()

    work, waiting = (by_name(as_json(libprof, "flat", f"--time={part}", server.file)["functions"])
                     for part in ("work", "waiting"))
    for row in report["functions"][:-1]:
        assert waiting[row["name"]]["cost"] == row["waiting"]
        assert work[row["name"]]["cost"] == row["cost"] - row["waiting"]


def test_reports_say_what_their_times_hold(server, libprof_sanitized):
    def text(*arguments):
        return libprof_sanitized(*arguments, server.file).stdout

    assert "pthread_cond_wait" not in text("tree", "--threshold=20")
    assert "pthread_cond_wait" in text("tree", "--threshold=20", "--time=all")
    for report in ["tree"], ["objects"], ["flat", "--all"]:
        assert "Times leave out waiting" in text(*report)
    for report in "callers", "paths":
        assert "Times include waiting" in text(report, "usleep")


def test_threads_rank_by_work_for_people_and_by_all_time_for_scripts(server, libprof_sanitized):
    first = libprof_sanitized("threads", server.file).stdout.splitlines()[1]
    assert first.split()[1] == str(server.pid)
    times = [row["running_ns"] + row["kernel_ns"] + row["lock_wait_ns"]
             for row in as_json(libprof_sanitized, "threads", server.file)["threads"]]
    assert len(times) == 4 and times == sorted(times, reverse=True)


@pytest.mark.parametrize("arguments, file, cause", [
    (["waits", "--by=lock"], "v1-wall.out", "earlier versions did not record"),
    (["tree", "--time=work"], "v1-wall.out", "this version made with --metric=wall"),
    (["flat", "--time=waiting"], "v1-instructions.out", "--metric=wall"),
    (["waits", "--by=line"], "v1-wall.out", "lock, thread or site"),
])
def test_what_a_profile_cannot_tell_is_refused(arguments, file, cause, libprof_sanitized):
    assert cause in libprof_sanitized(*arguments, KEPT / file, status=2).stderr


PREEMPTED = """
    #define _GNU_SOURCE
    #include <fcntl.h>
    #include <sched.h>
    #include <stdlib.h>
    #include <sys/resource.h>
    #include <sys/timerfd.h>
    #include <unistd.h>
    static long preemptions(void) {
        struct rusage usage;
        getrusage(RUSAGE_THREAD, &usage);
        return usage.ru_nivcsw;
    }
    int main(int argc, char **argv) {
        static char block[1 << 16];
        cpu_set_t cpus = {0};
        CPU_SET(atoi(argv[1]), &cpus);
        if (sched_setaffinity(0, sizeof cpus, &cpus)) return 1;
        int zero = open("/dev/zero", O_RDONLY), timer = timerfd_create(CLOCK_MONOTONIC, 0);
        for (long enough = preemptions() + 60; preemptions() < enough;)
            for (int i = 0; i < 50; i++) pread(zero, block, sizeof block, 0);
        timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 300000000}, NULL);
        read(timer, block, 8);
    }"""


@pytest.mark.parametrize("metric", ["instructions", "wall"])
def test_a_preempted_call_is_no_wait(cc, tool, metric):
    program, cpu = cc(PREEMPTED, "-w"), min(os.sched_getaffinity(0))
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as rival:
        try:
            os.sched_setaffinity(rival.pid, {cpu})
            ran = tool(f"--metric={metric}", program, str(cpu))
        finally:
            rival.kill()
    waited = records.read(ran.file, "blocked")
    assert [row["count"] for row in waited if row["function"] == "read"] == [1]

    # A page fault that sleeps between two calls can make one of them pass for a wait.
    assert sum(row["count"] for row in waited if "pread" in row["function"]) <= 2


CROWDED = """
    #include <fcntl.h>
    #include <poll.h>
    #include <pthread.h>
    #include <sys/epoll.h>
    #include <sys/socket.h>
    #include <sys/timerfd.h>
    #include <sys/uio.h>
    #include <unistd.h>
    static volatile int done;
    static void *work(void *path) {
        char block[8];
        int file = open(path, O_RDONLY), ends[2], sockets[2], set = epoll_create1(0);
        socketpair(AF_UNIX, SOCK_STREAM, 0, sockets);
        for (pipe(ends); !done;) {
            pread(file, block, sizeof block, 0);
            write(ends[1], block, sizeof block);
            readv(ends[0], &(struct iovec){block, sizeof block}, 1);
            recv(sockets[0], block, sizeof block, MSG_DONTWAIT);
            poll(&(struct pollfd){sockets[0], POLLIN}, 1, 0);
            epoll_wait(set, &(struct epoll_event){0}, 1, 0);
            for (volatile int i = 0; i < 20000; i++) continue;
        }
        return NULL;
    }
    int main(int argc, char **argv) {
        pthread_t threads[3];
        for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, work, argv[0]);
        int timer = timerfd_create(CLOCK_MONOTONIC, 0);
        for (long i = 0, ticks; i < 20; i++) {
            timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 40000000}, NULL);
            read(timer, &ticks, sizeof ticks);
        }
        done = 1;
        for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    }"""


@pytest.mark.parametrize("fair", ["no", "yes"])
def test_waiting_for_the_cpu_or_the_big_lock_is_no_wait_for_a_descriptor(cc, tool, fair):
    cpu = min(os.sched_getaffinity(0))
    ran = tool(f"--fair-sched={fair}", cc(CROWDED, "-w", "-pthread"),
               preexec_fn=lambda: os.sched_setaffinity(0, {cpu}))
    waited = [row for row in records.read(ran.file, "blocked") if row["kind"] == "descriptor"]

    # A call that is preempted for a tenth of a second passes for a wait, and so may miss the timer.
    assert sum(row["count"] for row in waited if row["function"] == "read") >= 15
    assert sum(row["count"] for row in waited if row["function"] != "read") <= 3


SHORT_WAITS = """
    #include <fcntl.h>
    #include <pthread.h>
    #include <sys/socket.h>
    #include <sys/stat.h>
    #include <unistd.h>
    static int sockets[2];
    static void *answer(void *unused) {
        for (char byte; read(sockets[1], &byte, 1) == 1;) {
            usleep(30000);
            close(open("fifo", O_WRONLY));
            usleep(30000);
            write(sockets[1], "b", 1);
        }
        return NULL;
    }
    int main(void) {
        char pair[2];
        pthread_t thread;
        mkfifo("fifo", 0600);
        socketpair(AF_UNIX, SOCK_STREAM, 0, sockets);
        pthread_create(&thread, NULL, answer, NULL);
        for (int i = 0; i < 10; i++) {
            write(sockets[1], "a", 1);
            write(sockets[0], "?", 1);
            close(open("fifo", O_RDONLY));
            recv(sockets[0], pair, sizeof pair, MSG_WAITALL);
        }
    }"""


def test_short_waits_count_on_a_crowded_cpu(cc, tool):
    cpu = min(os.sched_getaffinity(0))
    ran = tool(cc(SHORT_WAITS, "-w", "-pthread"), preexec_fn=lambda: os.sched_setaffinity(0, {cpu}))
    for function in "open", "recv":
        assert sum(row["count"] for row in records.read(ran.file, "blocked")
                   if row["function"] == function) >= 7


NAMED_PIPE = """
    #include <fcntl.h>
    #include <pthread.h>
    #include <signal.h>
    #include <sys/stat.h>
    #include <sys/time.h>
    #include <unistd.h>
    static void ignore(int number) {}
    static void *feed(void *unused) {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, NULL);
        usleep(500000);
        int fifo = open("fifo", O_WRONLY);
        for (int i = 0; i < 100; i++) usleep(3000), write(fifo, "a", 1);
        close(fifo);
        return NULL;
    }
    int main(void) {
        mkfifo("fifo", 0600);
        signal(SIGALRM, ignore);
        pthread_create(&(pthread_t){0}, NULL, feed, NULL);
        setitimer(ITIMER_REAL, &(struct itimerval){{0, 20000}, {0, 20000}}, NULL);
        int fifo = open("fifo", O_RDONLY);
        alarm(0);
        for (char byte; read(fifo, &byte, 1) == 1;) continue;
    }"""


def test_brief_and_restarted_waits_on_a_named_pipe_count(cc, tool):
    rows = records.read(tool(cc(NAMED_PIPE, "-w", "-pthread")).file, "blocked")
    for function in "open", "read":
        assert sum(row["total"] for row in rows if row["function"] == function) > 100_000_000
