"""Wall time, and what the calls did. A busy machine only lengthens a wait, so the bounds are wide;
the benchmark has the figures."""

import re
from pathlib import Path

import pytest

import reader
import records
from harness import CONFIG, TESTS

MS = 1_000_000
MIB = 1 << 20


@pytest.mark.parametrize("arguments", [[], ["spin"]], ids=["idle", "spinning"])
def test_each_wait_goes_to_the_call_that_waited(cc, tool, arguments):
    file = tool("--metric=wall", cc(TESTS / "wall/waits.c"), *arguments).file
    ns = reader.read_whole(file).costs["Ns"]
    waits = records.by("function", file, "wait")

    assert ns["poll"] > 300 * MS and ns["nanosleep"] > 400 * MS
    assert 0 < ns["pthread_mutex_lock"] < ns["pthread_cond_wait"] < ns["read"]
    assert ns["pthread_cond_signal"] + ns["pthread_mutex_unlock"] + ns["write"] < ns["read"] / 2
    assert {name: (wait["kind"], re.sub(r"\d+", "N", wait["subject"]), wait["caller"])
            for name, wait in waits.items() if wait["caller"] != "main" and "barrier" not in name
            } == {
        "pthread_mutex_lock": ("lock", "gate", "take_lock"),
        "pthread_cond_wait": ("condition", "ready", "await_condition"),
        "read": ("descriptor", "pipe:[N]", "read_pipe"),
        "poll": ("descriptor", "/dev/null", "poll_nothing"),
        "nanosleep": ("sleep", "???", "doze"),
    }
    assert waits["usleep"]["count"] == 1 and waits["usleep"]["line"] > 0
    assert waits["read"]["longest"] == waits["read"]["total"] <= ns["read"]
    assert records.by("function", file, "function")["read"]["kernel"] == waits["read"]["total"]


def test_threads_add_up_to_the_total(cc, tool):
    file = tool("--metric=wall", cc(TESTS / "wall/waits.c")).file
    costs, threads = reader.read_whole(file).costs, records.by("name", file, "thread")

    assert list(threads) == ["program", "locker", "waiter", "reader", "poller", "sleeper"]
    assert threads["waiter"]["locks"] > threads["waiter"]["kernel"]
    assert threads["sleeper"]["kernel"] > 400 * MS
    for event, columns in {"Ir": ["instructions"], "LibCalls": ["calls"],
                           "Ns": ["running", "kernel", "locks"]}.items():
        figures = [thread[column] for thread in threads.values() for column in columns]
        assert sum(figures) == costs[event].total()


def test_total_and_overhead_make_the_elapsed_time(tool):
    result = tool("--metric=wall", "perl", "-e", "select undef, undef, undef, 0.1; sort 1..9999")
    [process] = records.read(result.file, "process")
    total = reader.read_whole(result.file).costs["Ns"].total()

    assert total + process["overhead"] == pytest.approx(process["elapsed"], rel=0.1)
    assert re.search(r"Name +Duration +Pct\. +Calls +Sec/Call", result.log)
    assert "Measurement overhead" in result.log and "vDSO" in result.log


def test_a_call_still_blocked_is_timed_up_to_the_exit(cc, tool):
    program = cc("""
        #include <pthread.h>
        #include <semaphore.h>
        #include <unistd.h>
        sem_t never, started;
        void *wait(void *unused) { sem_post(&started); sem_wait(&never); return unused; }
        int main(void) {
            pthread_t thread;
            pthread_create(&thread, 0, wait, 0);
            while (sem_trywait(&started)) usleep(1000);
            return usleep(500000);
        }""")
    file = tool("--metric=wall", program).file
    wait = records.by("function", file, "wait")["sem_wait"]
    assert (wait["kind"], wait["subject"]) == ("semaphore", "never")
    assert reader.read_whole(file).costs["Ns"]["sem_wait"] >= wait["total"] > 100 * MS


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
    assert {(s["function"], s["error"]): s["count"] for s in records.read(file, "syscalls")
            if s["function"] in ("open", "read")} == {
        ("open", "???"): 2, ("open", "ENOENT"): 4, ("read", "???"): 5, ("read", "EBADF"): 1}
    assert {wait["subject"]: wait["count"] for wait in records.read(file, "wait")} == {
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
            return pthread_join(thread, 0) + table[0] + usleep(10000);
        }""")
    [process] = records.read(tool(program).file, "process")
    for kind, mib in {"anonymous": 50, "heap": 3, "stacks": 12, "data": 20}.items():
        assert (mib - 0.5) * MIB < process[kind] < (mib + 2) * MIB, kind
    assert process["code"] > Path(program).stat().st_size / 8
    assert process["voluntary"] > 0


@pytest.mark.parametrize("fair", ["no", "yes"])
def test_fair_scheduling_is_advised_when_a_thread_is_kept_from_running(cc, tool, fair):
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
    log = tool("--metric=wall", f"--fair-sched={fair}", program).log
    assert ("use --fair-sched=yes" in log) == (fair == "no")


def test_bytes_of_text_functions(cc, tool):
    program = cc("""
        #include <stdio.h>
        int main(void) {
            char text[100];
            FILE *file = tmpfile();
            sprintf(text, "%d", 12345);
            snprintf(text, 4, "%d", 12345);
            for (const char *at = "one\\ntwo"; *at; at++) fputc(*at, file);
            rewind(file);
            fgets(text, sizeof text, file);
            while (fgetc(file) != EOF) continue;
            return fgets(text, sizeof text, file) != NULL;
        }""")
    functions = records.by("function", tool("--call-stats=yes", program).file, "function")
    assert {name: function["bytes"] for name, function in functions.items() if function["bytes"]
            } == {"sprintf": 5, "snprintf": 3, "fputc": 7, "fgets": 4, "fgetc": 3}


def test_returning_from_a_handler_is_no_system_call_of_the_interrupted_function(cc, tool):
    program = cc("""
        #include <signal.h>
        #include <unistd.h>
        void ignore(int number) {}
        int main(void) {
            signal(SIGUSR1, ignore);
            for (int i = 0; i < 5; i++) kill(getpid(), SIGUSR1);
        }""")
    assert records.by("function", tool(program).file, "syscalls")["kill"]["count"] == 5


@pytest.mark.parametrize("flags", [[], ["-m32"]], ids=["64", "32"])
def test_waits_on_a_socket_and_a_read_write_lock(cc, tool, flags):
    if flags and "x86-linux" not in CONFIG["platforms"]:
        pytest.skip("this Valgrind has no 32-bit platform")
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
        }""", *flags)
    waits = records.by("function", tool(program).file, "wait")
    assert waits["recv"]["subject"].startswith("socket:")
    assert waits["pthread_rwlock_timedwrlock"]["subject"] == "table"
