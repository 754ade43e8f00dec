"""A process that is killed leaves an unfinished profile, and checkpoints change nothing else."""

import os
import re
import signal
import subprocess
import time

import pytest

import harness
import reader
from reports import as_json, by_name
from test_way_out import endings, until

pytestmark = pytest.mark.tool
EAGER = "--eager-checkpoints=yes"


@pytest.fixture
def started(cc, tmp_path):
    """Starts a program in a process group of its own, and kills the group after the test."""
    processes = []

    def start(body, *options):
        program = cc("#include <callgrind.h>\n#include <dirent.h>\n#include <stdio.h>\n"
                     f"#include <stdlib.h>\n#include <unistd.h>\nint main(void) {{ {body} }}")
        processes.append(subprocess.Popen(
            [harness.COMMAND, "run", "-q", *options, program, "an-argument"], cwd=tmp_path,
            env=harness.environment(), start_new_session=True, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, text=True))
        return processes[-1], tmp_path / f"libprof.out.{processes[-1].pid}"

    yield start
    for process in processes:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def calls_in(file):
    return reader.read(file).calls["l64a"] if file.exists() else 0


def test_busy_process_leaves_its_counts(started, libprof):
    process, file = started("for (;;) l64a(1);")
    until(lambda: calls_in(file))
    first = calls_in(file)
    until(lambda: calls_in(file) > first)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    assert endings(file) == ["unfinished"] and "an-argument" not in file.read_text()
    assert "unfinished" in libprof("flat", file).stdout
    assert "program.c:6" in libprof("callers", "l64a", file).stdout


def test_process_that_hangs_leaves_what_it_did_before(started):
    process, file = started("l64a(1); l64a(2); pause();")
    until(lambda: calls_in(file) == 2)


def test_process_that_is_killed_at_once_leaves_a_trace(tmp_path):
    process = subprocess.Popen([harness.COMMAND, "run", "-q", "--libprof-out-file=cat", "cat"],
                               cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdin.write(b"x")
    process.stdin.flush()
    process.stdout.read(1)
    process.kill()
    process.communicate()
    until((tmp_path / "cat").exists)
    assert endings(tmp_path / "cat") == ["unfinished"]


def test_child_that_outlives_the_first_process_has_a_file_by_then(started, tmp_path):
    process, file = started("""
        int ready[2]; char byte;
        if (pipe(ready) || fork()) return read(ready[0], &byte, 1) != 1;
        return write(ready[1], "", 1) + read(0, &byte, 1);""")
    assert process.wait() == 0
    assert endings(*tmp_path.glob("libprof.out.*")) == ["exit 0", "unfinished"]
    process.communicate("x")
    until(lambda: endings(*tmp_path.glob("libprof.out.*")) == ["exit 0", "exit 2"])


def test_dump_is_not_counted_again_in_a_checkpoint(started, libprof):
    process, file = started('l64a(1); getchar(); CALLGRIND_DUMP_STATS; puts(""); fflush(stdout);'
                            "for (;;);", EAGER)
    until(lambda: calls_in(file))
    print(file=process.stdin, flush=True)
    process.stdout.readline()
    assert by_name(as_json(libprof, "flat")["functions"])["l64a"]["calls"] == 1


def test_program_never_lists_its_checkpoint(started):
    process, file = started("""
        while (getchar() != EOF) {
            DIR *here = opendir(".");
            int found = 0;
            for (struct dirent *entry; (entry = readdir(here));) found += *entry->d_name == 'l';
            dprintf(1, "%d\\n", found);
        }""", EAGER)
    until(file.exists)
    for _ in range(2):
        print(file=process.stdin, flush=True)
        assert process.stdout.readline() == "0\n"
        time.sleep(0.1)
    process.kill()
    until(file.exists)


def without_times(file):
    text = re.sub(r"(?m)^(pid:|#libprof (process|thread|wait|blocked)) .*\n", "", file.read_text())
    return re.sub(r"(?m)^(#libprof function \d+ \w+ \d+ \d+) \d+", r"\1", text)


@pytest.mark.parametrize("program, options", [
    ("malloc-memset", []), ("realloc-by-one", ["--call-stats=yes"]),
    ("strcat-append", ["--detail=line"]), ("getenv-loop", ["--metric=estimate"])])
def test_checkpoints_leave_the_profile_as_it_is(program, options, cc, tool):
    built = cc(next(harness.TESTS.glob("programs/waste/**/" + program + ".c")),
               f"-I{harness.TESTS}/programs/waste")
    plain, eager = (tool(*options, f"--eager-checkpoints={word}", built).file
                    for word in ("no", "yes"))
    assert without_times(plain) == without_times(eager)
