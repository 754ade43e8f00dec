"""Wall time, and what the calls did. A busy machine can lengthen any call, and can make a thread
late for its wait. So the tests hold only that a wait is as long as its sleep; the benchmark has the
figures."""

import re
from collections import Counter
from pathlib import Path

import pytest

import reader
import records
from harness import TESTS

MS = 1_000_000
MIB = 1 << 20

# Beside another running thread, this much of a wait may be taken for a wait for Valgrind's lock.
TURN = 20 * MS


@pytest.fixture(params=["-m64", "-m32"])
def bits(request):
    return request.param


def described(wait):
    return wait["kind"], re.sub(r"\d+", "N", Path(wait["subject"]).name)


@pytest.mark.parametrize("arguments", [[], ["spin"]], ids=["idle", "spinning"])
def test_each_wait_goes_to_the_call_that_waited(cc, tool, arguments):
    file = tool("--metric=wall", cc(TESTS / "programs/wall/waits.c"), *arguments).file
    ns = reader.read_whole(file).costs["Ns"]
    waits = records.by("function", file, "wait")

    assert ns["poll"] > 400 * MS - TURN and ns["nanosleep"] > 500 * MS - TURN
    assert {name: (wait["kind"], re.sub(r"\d+", "N", wait["subject"]), wait["caller"])
            for name, wait in waits.items() if wait["caller"] not in ("main", "await_blocked")
            and name not in ("open", "pthread_barrier_wait")} == {
        "pthread_mutex_lock": ("lock", "gate", "take_lock"),
        "pthread_cond_wait": ("condition", "ready", "await_condition"),
        "read": ("descriptor", "pipe:[N]", "read_pipe"),
        "poll": ("descriptor", "/dev/null", "poll_nothing"),
        "nanosleep": ("sleep", "???", "doze"),
    }
    assert waits["nanosleep"]["count"] == 1 and waits["nanosleep"]["line"] > 0
    assert waits["read"]["longest"] == waits["read"]["total"] <= ns["read"]
    assert records.by("function", file, "function")["read"]["kernel"] == waits["read"]["total"]


def test_threads_add_up_to_the_total(cc, tool):
    file = tool("--metric=wall", cc(TESTS / "programs/wall/waits.c")).file
    costs, threads = reader.read_whole(file).costs, records.by("name", file, "thread")

    assert list(threads) == ["program", "locker", "waiter", "reader", "poller", "sleeper"]
    assert threads["waiter"]["locks"] > 0
    assert threads["sleeper"]["kernel"] > 500 * MS - TURN
    for event, columns in {"Ir": ["instructions"], "LibCalls": ["calls"],
                           "Ns": ["running", "kernel", "locks"]}.items():
        figures = [thread[column] for thread in threads.values() for column in columns]
        assert sum(figures) == costs[event].total()


def test_the_summary_gives_durations_and_overhead(tool):
    result = tool("--metric=wall", "perl", "-e", "select undef, undef, undef, 0.1; sort 1..9999")
    [process] = records.read(result.file, "process")
    total = reader.read_whole(result.file).costs["Ns"].total()

    assert min(total, process["elapsed"]) > 99 * MS and process["overhead"] > 0
    assert re.search(r"Name +Est\.Duration +Pct\. +Calls +Time/Call .* Under Valgrind", result.log)
    assert "Measurement overhead" in result.log


def test_a_call_still_blocked_is_timed_up_to_the_exit(cc, tool):
    program = cc("""
        #include "blocked.h"
        #include <pthread.h>
        #include <semaphore.h>
        sem_t never;
        _Atomic pid_t waiter;
        void *wait(void *unused) { waiter = gettid(); sem_wait(&never); return unused; }
        int main(void) {
            pthread_t thread;
            pthread_create(&thread, 0, wait, 0);
            while (!waiter) usleep(1000);
            await_blocked(waiter, SYS_futex, (unsigned long)&never, sizeof never);
            return usleep(200000);
        }""", f"-I{TESTS}/programs/wall")
    file = tool("--metric=wall", program).file
    wait = records.by("function", file, "wait")["sem_wait"]
    assert (wait["kind"], wait["subject"]) == ("semaphore", "never")
    assert reader.read_whole(file).costs["Ns"]["sem_wait"] >= wait["total"] > 199 * MS


HANDLES_BYTES = """
    #include <fcntl.h>
    #include <stdlib.h>
    #include <string.h>
    #include <unistd.h>
    int main(void) {
        static char buffer[5000];
        int zero = open("/dev/zero", O_RDONLY), good = 0;
        for (int i = 1; i <= 4; i++) {
            free(malloc(100 * i));
            free(calloc(i, 7));
            memcpy(buffer, buffer + 2500, i == 4 ? 2000 : 1);
            good += read(zero, buffer, 10 * i) > 0;
            good += open("/no/such/file", O_RDONLY) < 0;
        }
        good += read(-1, buffer, 1000) < 0;
        close(zero);
        good += open("/dev/null", O_RDONLY) == zero && read(zero, buffer, 1) == 0;
        return good == 10 ? 3 : 0;
    }"""


@pytest.mark.parametrize("option", ["--call-stats=yes", "--metric=wall"])
def test_bytes_and_histograms(cc, tool, option):
    file = tool(option, cc(HANDLES_BYTES), status=3).file
    functions, profile = records.by("function", file, "function"), reader.read_whole(file)

    assert {name: function["bytes"] for name, function in functions.items() if function["bytes"]
            } == {"malloc": 1000, "calloc": 70, "memcpy": 2003, "read": 100}
    for name, calls in profile.calls.items():
        buckets = [b for b in records.read(file, "bucket") if b["function"] == name]
        assert sum(bucket["calls"] for bucket in buckets) == calls
        assert max(bucket["bits"] for bucket in buckets) == functions[name]["longest"].bit_length()


def test_system_calls_descriptors_and_status_are_kept_by_default(cc, tool):
    file = tool(cc(HANDLES_BYTES), status=3).file
    counts = Counter()
    for calls in records.read(file, "syscall"):
        if calls["function"] in ("open", "read"):
            counts[calls["function"], calls["error"]] += calls["count"]
    assert counts == {
        ("open", "???"): 2, ("open", "ENOENT"): 4, ("read", "???"): 5, ("read", "EBADF"): 1}
    assert {wait["subject"]: wait["count"] for wait in records.read(file, "wait")
            if wait["function"] == "read"} == {
        "/dev/zero": 4, "descriptor -1": 1, "/dev/null": 1}
    assert records.read(file, "process")[0]["ending"] == "exit 3"
    assert not records.read(file, "bucket")


def test_peak_memory_by_kind(cc, tool):
    program = cc("""
        #include <pthread.h>
        #include <sys/mman.h>
        #include <unistd.h>
        char table[20 << 20];
        void *idle(void *unused) { return unused; }
        int main(void) {
            pthread_t thread;
            pthread_attr_t large;
            for (int size = 50 << 20; size; size -= 10 << 20)
                munmap(mmap(0, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size);
            sbrk(3 << 20);
            sbrk(-(3 << 20));
            pthread_attr_init(&large);
            pthread_attr_setstacksize(&large, 12 << 20);
            pthread_create(&thread, &large, idle, 0);
            return pthread_join(thread, 0) + table[0] + usleep(100000);
        }""")
    [process] = records.read(tool(program).file, "process")
    for kind, mib in {"anonymous": 50, "heap": 3, "stacks": 12, "data": 20}.items():
        assert (mib - 0.5) * MIB < process[kind] < (mib + 2) * MIB, kind
    assert process["code"] > Path(program).stat().st_size / 8
    assert process["voluntary"] > 0


@pytest.mark.parametrize("fair", [["--fair-sched=no"], []], ids=["unfair", "default"])
def test_a_busy_thread_keeps_others_from_running_only_if_asked(cc, tool, fair):
    program = cc("""
        #include <pthread.h>
        #include <time.h>
        #include <unistd.h>
        volatile int finished;
        void *spin(void *unused) {
            for (time_t end = time(0) + 2; time(0) < end;)
                for (int i = 0; i < 10000000; i++) finished = 0;
            finished = 1;
            return unused;
        }
        int main(void) {
            pthread_t thread;
            pthread_create(&thread, 0, spin, 0);
            while (!finished) usleep(1);
        }""")
    log = tool("--metric=wall", *fair, program).log
    assert ("use --fair-sched=yes" in log) == bool(fair)


def test_bytes_are_those_allocated_or_written(cc, tool, tmp_path, bits):
    program = cc(TESTS / "programs/wall/bytes.c", bits, "-U_FORTIFY_SOURCE")
    functions = records.by("function", tool("--call-stats=yes", program).file, "function")
    expected = Counter()
    for name, count in map(str.split, (tmp_path / "expected").read_text().splitlines()):
        expected[name] += int(count)
    assert "recvmmsg" in expected
    assert {name: functions[name]["bytes"] for name in expected} == dict(expected)


def test_returning_from_a_handler_is_no_system_call_of_the_interrupted_function(cc, tool):
    program = cc("""
        #include <signal.h>
        #include <unistd.h>
        void ignore(int number) {}
        int main(void) {
            signal(SIGUSR1, ignore);
            for (int i = 0; i < 5; i++) kill(getpid(), SIGUSR1);
        }""")
    assert sum(calls["count"] for calls in records.read(tool(program).file, "syscall")
               if calls["function"] == "kill") == 5


def test_waits_on_a_socket_and_a_read_write_lock(cc, tool, bits):
    program = cc("""
        #include <pthread.h>
        #include <sys/socket.h>
        #include <time.h>
        pthread_rwlock_t table = PTHREAD_RWLOCK_INITIALIZER;
        int main(void) {
            int ends[2];
            char byte;
            socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
            send(ends[0], "x", 1, 0);
            recv(ends[1], &byte, 1, 0);
            pthread_rwlock_rdlock(&table);
            pthread_rwlock_timedwrlock(&table, &(struct timespec){1});
        }""", bits)
    waits = records.by("function", tool(program).file, "wait")
    assert waits["recv"]["subject"].startswith("socket:")
    assert waits["pthread_rwlock_timedwrlock"]["subject"] == "table"


PIPE, SLEEP = ("descriptor", "pipe:[N]"), ("sleep", "???")
LOCKED, QUEUE = ("descriptor", "locked"), ("descriptor", "System V queue N")
SET = ("semaphore", "System V set N")
OLD_CALLS = {
    "preadv2": PIPE, "pwritev2": PIPE, "tee": PIPE, "vmsplice": PIPE, "ppoll": PIPE,
    "recvmmsg": ("descriptor", "socket:[N]"), "msgrcv": QUEUE, "msgsnd": QUEUE, "semop": SET,
    "semtimedop": SET, "flock": LOCKED, "setlkw": LOCKED, "ofd_setlkw": LOCKED, "select": SLEEP,
    "sigsuspend": SLEEP, "sigtimedwait": SLEEP, "time64": SLEEP, "waitpid": ("child", "???"),
}
# Valgrind or the kernel may lack each of these.
NEW_CALLS = {
    "io_getevents": ("descriptor", "???"),
    "io_uring_enter": ("descriptor", "anon_inode:[io_uring]"),
    "epoll_pwait2": ("descriptor", "anon_inode:[eventpoll]"),
    "futex_lock_pi2": ("lock", "owner"),
    "futex_waitv": ("lock", "word"),
    "futex_wait": ("lock", "word"),
}


@pytest.mark.parametrize("calls", [OLD_CALLS, *({call: wait} for call, wait in NEW_CALLS.items())],
                         ids=["old", *NEW_CALLS])
def test_each_call_that_blocks_is_a_wait(cc, tool, bits, calls):
    result = tool(cc(TESTS / "programs/wall/blocking.c", bits), *calls)
    if calls is not OLD_CALLS and re.search("not implemented|not permitted", result.stdout):
        pytest.skip(f"Valgrind or the kernel refuses {result.stdout.strip()}")
    assert result.stdout == ""
    [file] = [file for file in result.files if file.name == f"libprof.out.{result.pid}"]
    assert {wait["caller"][3:]: described(wait) for wait in records.read(file, "wait")
            if wait["caller"].startswith("in_")} == calls


@pytest.mark.parametrize("call, company", [
    ("write", "spin"), ("read", "spin"), ("read", "idle"), ("read", "replace"), ("open", "alone")])
def test_a_call_is_timed_and_named_whatever_it_returns(cc, tool, bits, call, company):
    program = cc(TESTS / "programs/wall/released.c", bits, "-U_FORTIFY_SOURCE")
    files = tool("--metric=wall", "--fair-sched=yes", program, call, company).files
    [wait] = [wait for file in files for wait in records.read(file, "wait")
              if wait["caller"] == "block"]
    assert described(wait) == (("descriptor", "fifo") if call == "open" else PIPE)
    assert wait["function"] == call and wait["total"] > 200 * MS - TURN


def test_calls_that_did_not_block_are_no_waits(cc, tool):
    program = cc("""
        #include <fcntl.h>
        #include <unistd.h>
        int main(void) {
            for (int i = 0; i < 10000; i++) {
                int fd = open("/dev/null", O_RDONLY);
                fcntl(fd, F_GETFL);
                close(fd);
            }
        }""")
    waits = records.read(tool(program).file, "wait")
    assert {wait["function"] for wait in waits} <= {"open", "close"}
    assert all(wait["total"] >= wait["count"] * MS for wait in waits)


@pytest.mark.parametrize("replace", [
    "close(fd); read(fd, 0, 0); open(ZERO, O_RDONLY);",
    "dup2(open(ZERO, O_RDONLY), fd);",
    "dup3(open(ZERO, O_RDONLY), fd, 0);",
    "closefrom(fd); open(ZERO, O_RDONLY);",
    "close_by_ring(fd); open(ZERO, O_RDONLY);",
], ids=lambda code: code.split("(")[0])
def test_a_subject_follows_its_descriptor(cc, tool, replace):
    program = cc("""
        #define _GNU_SOURCE
        #include <fcntl.h>
        #include <linux/io_uring.h>
        #include <stdlib.h>
        #include <sys/mman.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        #define ZERO "/dev/zero"
        #define MAP(at) mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring, at)
        void close_by_ring(int fd) {
            struct io_uring_params layout = {0};
            int ring = syscall(SYS_io_uring_setup, 1, &layout);
            if (ring < 0) exit(77);
            *(struct io_uring_sqe *)MAP(IORING_OFF_SQES) =
                (struct io_uring_sqe){.opcode = IORING_OP_CLOSE, .fd = fd};
            *(unsigned *)(MAP(IORING_OFF_SQ_RING) + layout.sq_off.tail) = 1;
            syscall(SYS_io_uring_enter, ring, 1, 1, IORING_ENTER_GETEVENTS, 0, 0);
        }
        int main(void) {
            char byte;
            int fd = open("/dev/null", O_RDONLY);
            pread(fd, &byte, 1, 0);
            %s
            return pread(fd, &byte, 1, 0) != 1;
        }""" % replace)
    result = tool(program, status=None)
    if result.status == 77:
        pytest.skip("Valgrind or the kernel refuses io_uring_setup")
    assert result.status == 0
    assert {wait["subject"] for wait in records.read(result.file, "wait")
            if wait["function"] == "pread"} == {"/dev/null", "/dev/zero"}


def test_a_timeout_beside_a_busy_thread_lasts_as_long_as_was_asked(cc, tool, bits):
    program = cc(TESTS / "programs/wall/timeouts.c", bits, "-O0")
    file = tool("--metric=wall", program).file
    totals = {wait["caller"]: wait["total"] for wait in records.read(file, "wait")
              if wait["caller"].startswith("in_")}
    assert len(totals) == 6
    assert {caller: total for caller, total in totals.items() if total < 20 * MS} == {}
