"""Profiling one phase of a run: by option, by request from the program, and from outside."""

import subprocess

import pytest

import harness
import reader
import records

PHASES = """
    #include <callgrind.h>
    #include <libprof.h>
    #include <pthread.h>
    #include <setjmp.h>
    #include <unistd.h>
    #define TIMES(n, call) for (int i = 0; i < (n); i++) call()
    #define FUNCTION __attribute__((noipa)) void
"""


def asked(*files):
    calls = reader.read_whole(*files).calls
    return {name: n for name, n in calls.items() if name.startswith("get")}


TOGGLED = PHASES + """
    jmp_buf out;
    FUNCTION phase_deep(int depth) { getuid(); if (depth) phase_deep(depth - 1); getuid(); }
    FUNCTION phase_left(void) { getgid(); longjmp(out, 1); }
    FUNCTION phase_tail(void) { getegid(); }
    FUNCTION leads_to_phase(void) { getppid(); phase_tail(); }
    int main(void) {
        getppid();
        phase_deep(2);
        if (!setjmp(out)) phase_left();
        getppid();
        TIMES(2, leads_to_phase);
        getppid();
    }"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("options, expected", [
    (["--toggle-collect=phase_*"], {"getuid": 6, "getgid": 1, "getegid": 2}),
    (["--toggle-collect=phase_left", "--toggle-collect=phase_t??l"], {"getgid": 1, "getegid": 2}),
    (["--toggle-collect=phase_*", "--collect-atstart=yes"], {"getppid": 5}),
    (["--toggle-collect=*phase*"], {"getuid": 6, "getgid": 1, "getppid": 2}),
    (["--toggle-collect=getuid"], {"getuid": 6}),
    (["--collect-atstart=no"], {}),
])
def test_toggle_collect(cc, tool, level, options, expected):
    assert asked(tool(*options, cc(TOGGLED, level)).file) == expected


def test_a_toggle_that_matches_nothing_is_reported(cc, tool):
    [warning] = reader.warnings(tool("--toggle-collect=fase", cc(TOGGLED)).log)
    assert "--toggle-collect=fase" in warning


def test_requests_of_callgrind(cc, tool):
    result = tool("--top=0", cc(PHASES + """
        int main(void) {
            TIMES(9, getppid);
            CALLGRIND_ZERO_STATS;
            TIMES(2, getuid);
            CALLGRIND_DUMP_STATS_AT("first phase");
            TIMES(3, getgid);
            CALLGRIND_TOGGLE_COLLECT;
            TIMES(9, getppid);
            CALLGRIND_TOGGLE_COLLECT;
            CALLGRIND_DUMP_STATS;
            CALLGRIND_STOP_INSTRUMENTATION;
            TIMES(9, getppid);
            CALLGRIND_START_INSTRUMENTATION;
            TIMES(4, getuid);
        }"""))
    assert [(records.read(file, "process")[0]["ending"], asked(file)) for file in result.files] == [
        ("exit 0", {"getuid": 4}), ("dump first phase", {"getuid": 2}), ("dump", {"getgid": 3})]
    rows = reader.summary_rows(result.log)
    assert rows["getuid"].calls == 6
    assert rows["Entire program"].instructions == reader.read(*result.files).instructions.total()


def test_dumps_lose_and_repeat_nothing(cc, tool):
    source = PHASES + """
        FUNCTION step(void) { getuid(); CALLGRIND_DUMP_STATS; getgid(); }
        int main(void) { TIMES(3, step); }"""
    parts = reader.read_whole(*tool("--detail=line", cc(source)).files)
    whole = reader.read_whole(tool(cc(source.replace("DUMP_STATS", "START_INSTRUMENTATION"))).file)
    assert parts.costs == whole.costs and parts.arcs == whole.arcs


def test_instrumentation_can_wait_for_the_program(cc, tool):
    program = cc(PHASES + "int main() { getppid(); CALLGRIND_START_INSTRUMENTATION; getuid(); }")
    assert asked(tool("--instr-atstart=no", program).file) == {"getuid": 1}


def test_a_toggle_request_is_for_its_own_thread(cc, tool):
    program = cc(PHASES + """
        void *quiet(void *unused) { getppid(); return unused; }
        int main(void) {
            pthread_t thread;
            CALLGRIND_TOGGLE_COLLECT;
            pthread_create(&thread, 0, quiet, 0);
            pthread_join(thread, 0);
            getuid();
        }""")
    assert asked(tool("--collect-atstart=no", program).file) == {"getuid": 1}


REGIONS = PHASES + """
    FUNCTION forgets_to_end(void) { LIBPROF_REGION_BEGIN("open"); getegid(); }
    int main(void) {
        LIBPROF_REGION_END();
        for (int round = 0; round < 3; round++) {
            LIBPROF_REGION_BEGIN("load all");
            getuid();
            LIBPROF_REGION_BEGIN("parse");
            TIMES(2, getgid);
            LIBPROF_REGION_END();
            LIBPROF_REGION_END();
        }
        forgets_to_end();
        getppid();
    }"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_regions_are_frames(cc, tool, level):
    program = cc(REGIONS, level)
    harness.run(program)
    profile = reader.read_whole(tool(program).file)
    assert profile.calls_along("main", "load all") == 3
    assert profile.calls_along("main", "load all", "getuid") == 3
    assert profile.calls_along("main", "load all", "parse", "getgid") == 6
    assert profile.calls_along("main", "forgets_to_end", "open", "getegid") == 1
    assert profile.calls_along("main", "getppid") == 1
    assert asked(tool("--toggle-collect=parse", "--toggle-collect=open", program).file) == {
        "getgid": 6, "getegid": 1}


@pytest.mark.tool
def test_control_from_outside(cc, libprof, tmp_path):
    # It polls instead of blocking, since waking a blocked process needs the right to ptrace it.
    program = cc(PHASES + """
        #include <poll.h>
        FUNCTION await_order(void) {
            while (!poll(&(struct pollfd){.events = POLLIN}, 1, 1))
                for (volatile int i = 0; i < 5000; i++);
        }
        int main(void) {
            char order = 0;
            while (write(1, "\\n", 1) == 1 && (await_order(), read(0, &order, 1) == 1))
                TIMES(order - '0', getuid);
        }""")

    def order(calls):
        print(calls, end="", file=server.stdin, flush=True)
        server.stdout.readline()

    def control(*words):
        return libprof("control", server.pid, *words).stdout

    with harness.started([harness.COMMAND, "run", "-q", "--collect-atstart=no", program],
                         cwd=tmp_path, env=harness.environment(), text=True,
                         stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        order(9)
        control("collect", "on")
        order(8)
        control("zero")
        order(2)
        assert reader.summary_rows(control("summary"))["getuid"].calls == 2
        assert "  main (program.c:" in control("stacks")
        order(3)
        assert f"libprof.out.{server.pid}.1" in control("dump", "two orders")
        order(4)
        control("collect", "off")
        order(7)
    assert server.returncode == 0
    assert asked(tmp_path / f"libprof.out.{server.pid}.1") == {"getuid": 5}
    assert asked(tmp_path / f"libprof.out.{server.pid}") == {"getuid": 4}
