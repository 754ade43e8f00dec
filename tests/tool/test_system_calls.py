"""System calls by name, with their subjects and the lines behind them."""

import os
import platform
import re
from collections import Counter

import pytest

import harness
import reader
import records
from reports import KEPT, as_csv, as_json, by_name, pick, words

CALLS = r"""
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
int main(void)
{
    char buffer[100] = {0};
    time_t now = 0;
    int file = open("data", O_WRONLY | O_CREAT, 0600);
    for (int i = 0; i < 7; i++) write(file, buffer, 100);
    for (int i = 0; i < 3; i++) write(-1, buffer, 100);
    for (int i = 0; i < 5; i++) clock_gettime(CLOCK_MONOTONIC, &(struct timespec){0});
    for (int i = 0; i < 2; i++) clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &(struct timespec){0});
    unsetenv("TZ");
    for (int i = 0; i < 3000; i++) localtime(&now);
}
"""


@pytest.fixture(scope="module")
def profiled(tmp_path_factory):
    directory = tmp_path_factory.mktemp("calls")
    return harness.run_tool(directory, harness.compile_source(directory, CALLS, "-w"))


def listed(libprof, *arguments, name=None):
    rows = as_json(libprof, "syscalls", *arguments)["syscalls"]
    return [row for row in rows if name in (None, row["name"])]


def test_each_line_has_its_counts_errors_bytes_and_subject(libprof, profiled):
    rows = sorted(listed(libprof, profiled.file, name="write"), key=lambda row: row["line"])
    assert pick(rows, "function", "caller", "line", "calls", "errors", "error", "bytes") == [
        ("write", "main", 12, 7, 0, None, 700), ("write", "main", 13, 3, 3, "EBADF", 0)]
    assert rows[0]["subject"] == str(profiled.file.parent / "data")


def test_every_grouping_has_every_call(libprof, profiled):
    total = as_json(libprof, "syscalls", profiled.file)["total_calls"]
    for level in "name", "function", "line", "subject":
        rows = as_csv(libprof, "syscalls", f"--by={level}", profiled.file)
        assert sum(int(row["calls"]) for row in rows if row["vdso"] == "0") == total
    assert pick(listed(libprof, "--by=name", profiled.file, name="write"), "calls") == [(10,)]


def test_calls_that_the_vdso_would_serve_are_marked(libprof, profiled):
    rows = listed(libprof, profiled.file, name="clock_gettime")
    assert sorted(pick(rows, "vdso", "calls")) == [(0, 2), (1, 5)]
    assert "clock_gettime (vDSO)" in libprof("syscalls", "--top=0", profiled.file).stdout


def test_show_names_the_calls_and_their_path(libprof, profiled):
    shown = words(libprof("show", "localtime", profiled.file).stdout)
    assert any(re.match(r"(2,999|3,00\d) \w*stat\w* .*/etc/localtime", line) for line in shown)
    figures = pick(as_json(libprof, "show", "write", profiled.file)["figures"],
                   "figure", "item", "value")
    assert {("named_syscalls", "write", 10), ("syscalls", "EBADF", 3)} <= set(figures)


def test_summary_has_system_calls_only_when_they_matter(profiled, tool):
    assert re.search(r"Costly system calls.*\n.*\n.* (2,999|3,00\d) .* localtime +/etc/localtime",
                     profiled.log)
    assert "system calls" not in tool("true").log


@pytest.mark.parametrize("flags, instruction, number", [([], "syscall", 110),
                                                        (["-m32"], "int $0x80", 64)])
def test_raw_system_calls_count(cc, tool, libprof, flags, instruction, number):
    program = cc("""
        __attribute__((noinline)) long parent(void)
        {
            long result = %d;
            __asm__ volatile("%s" : "+a"(result) : : "memory", "cx");
            return result;
        }
        int main(void) { for (volatile int i = 0; i < 9; i++) parent(); }
        """ % (number, instruction), "-O0", *flags)
    rows = listed(libprof, tool(program).file, name="getppid")
    assert pick(rows, "function", "calls") == [("parent", 9)]


def test_many_paths_leave_a_small_profile_with_the_commonest(cc, tool, libprof):
    program = cc(r"""
        #include <stdio.h>
        #include <unistd.h>
        int main(void)
        {
            char path[32];
            for (int i = 0; i < 20000; i++) {
                sprintf(path, i > 10000 && i % 2 ? "common" : "rare%d", i);
                access(path, F_OK);
            }
        }""")
    file = tool(program).file
    row, = [row for row in listed(libprof, file) if row["function"] == "access"]
    assert pick([row], "calls", "errors", "subject") == [(20000, 20000, "common")]
    assert 5000 - 20000 // 9 <= row["subject_calls"] <= 5000
    assert file.read_text().count('"rare') < 20


def test_a_profile_without_names_is_refused(libprof):
    result = libprof("syscalls", KEPT / "v1-instructions.out", status=2)
    assert "no system calls by name" in result.stderr


@pytest.fixture(scope="module", params=["-m64", "-m32"])
def uncommon(request, tmp_path_factory):
    if request.param == "-m32" and "x86-linux" not in harness.CONFIG["platforms"]:
        pytest.skip("this Valgrind has no 32-bit platform")
    return harness.compile_source(tmp_path_factory.mktemp("uncommon"),
                                  harness.TESTS / "programs/system_calls/uncommon.c", "-w",
                                  request.param,
                                  name=request.param[1:])


def test_a_call_that_only_valgrind_refuses_is_no_failure(tool, libprof, uncommon):
    result = tool(uncommon, "threads")
    rows = by_name(listed(libprof, "--by=name", result.file))
    assert rows["clone"]["calls"] == 100
    assert not [row for row in rows.values() if row["error"] == "ENOSYS"]
    assert "failing-calls" not in libprof("findings", result.file).stdout
    assert not reader.warnings(result.log)


def test_a_refusal_that_may_change_the_run_is_named(tool, libprof, uncommon):
    result = tool(uncommon, "unsupported")
    rows = listed(libprof, "--by=name", result.file)
    assert [row["name"] for row in rows if row["error"] == "ENOSYS"] == ["syscall_1000"]
    [warning] = reader.warnings(result.log)
    assert "refused the system call syscall_511" in warning


def test_polling_a_child_is_no_sleep(tool, libprof, uncommon):
    result = tool("--metric=wall", uncommon, "poll")
    [file] = [file for file in result.files if file.name == f"libprof.out.{result.pid}"]
    rows = by_name(listed(libprof, "--by=name", file))
    polls = [row for name, row in rows.items() if name.startswith("wait")]
    assert pick(polls, "calls", "estimated_ns") == [(3000, 3000 * rows["kill"]["estimated_ns"])] * 2
    assert not [line for line in records.read(file, "blocked") if line["kind"] == "child"]
    findings = libprof("findings", file).stdout
    assert "of waitpid" in findings and "of waitid" in findings


def release(text):
    return tuple(map(int, re.search(r"(\d+)\.(\d+)", text).groups()))


def test_getrandom_is_in_the_vdso_where_glibc_and_linux_have_it(tool, libprof, uncommon):
    has_it = (release(os.confstr("CS_GNU_LIBC_VERSION")) >= (2, 41) and
              release(platform.release()) >= (6, 11) and uncommon.name == "m64")
    rows = listed(libprof, tool(uncommon, "random").file, name="getrandom")
    assert {("getrandom", has_it, 100), ("syscall", 0, 100)} <= set(
        pick(rows, "function", "vdso", "calls"))


def test_messages_have_bytes_and_operations_have_names(tool, libprof, uncommon):
    rows = listed(libprof, "--by=name", tool(uncommon, "messages").file)
    moved = {row["name"].removesuffix("_time64"): row["bytes"] for row in rows}
    assert moved.items() >= {"sendmmsg": 300, "recvmmsg": 300, "msgsnd": 50, "msgrcv": 50,
                             "setsockopt": 0, "shutdown": 0, "msgget": 0, "msgctl": 0}.items()
    assert not moved.keys() & {"socketcall", "ipc"}


def difference_from_strace(tool, libprof, directory, command):
    """By name, and for calls and errors apart. Also returns the number of calls."""
    harness.run("strace", "-c", "-U", "name,calls,errors", "-o", "counts", *command, cwd=directory)
    difference = Counter()
    for line in (directory / "counts").read_text().splitlines()[2:-2]:
        name, calls, errors, *_ = line.split() + ["0"]
        difference.subtract({(name, "calls"): int(calls), (name, "errors"): int(errors)})
    rows = [row for row in listed(libprof, "--by=name", tool(*command).file) if not row["vdso"]]
    for row in rows:
        difference.update({(row["name"], figure): row[figure] for figure in ("calls", "errors")})
    return ({key: count for key, count in difference.items() if count},
            sum(row["calls"] for row in rows))


@pytest.mark.parametrize("command", [
    ["find", "/usr/include/linux", "-size", "+1k"],
    ["tar", "-cf", "archive", "-C", "/usr/include", "linux"],
    ["grep", "-rc", "define", "/usr/include/linux"]], ids=lambda command: command[0])
def test_counts_equal_straces(tool, libprof, tmp_path, command):
    """Valgrind starts a program its own way, which a run that does nothing else shows too."""
    if harness.run("strace", "true", status=None).returncode:
        pytest.skip("this system does not allow ptrace")
    at_start, _ = difference_from_strace(tool, libprof, tmp_path, [command[0], "--version"])
    difference, calls = difference_from_strace(tool, libprof, tmp_path, command)
    assert difference == at_start and sum(map(abs, at_start.values())) < 100 < calls
