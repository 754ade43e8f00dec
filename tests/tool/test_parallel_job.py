"""A job of many processes: the sum of its files, its tree, and one process of it."""

import re
import shutil

import pytest

import harness
import reader
from reports import as_json, by_name, pick

pytestmark = pytest.mark.tool

WORKER = """
    #include <stdlib.h>
    int main(int argc, char **argv)
    {
        for (int i = atoi(argv[1]); i; i--) l64a(i);
        return 0;
    }
"""
MAKEFILE = """
all: 1 20 300 shell
1 20 300:
\t./program $@
shell:
\t./program 4000 && exec ./program 500000
"""


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """The folder of a traced make. An earlier job's file lies there too."""
    directory = tmp_path_factory.mktemp("job")
    harness.run_tool(directory, harness.compile_source(directory, WORKER), "7")
    (directory / "Makefile").write_text(MAKEFILE)
    return directory, harness.run_tool(directory, "--trace-children=yes", "make", "-j2")


@pytest.fixture
def report(job, libprof_sanitized):
    return lambda *arguments, **options: libprof_sanitized(*arguments, cwd=job[0], **options)


def test_the_sum_counts_nothing_twice(job, libprof, tmp_path):
    profile = reader.read_whole(*job[1].files)
    assert profile.calls["l64a"] == 504321
    assert profile.calls["__libc_start_main"] == 7  # make, one shell and five workers

    libprof("merge", "-o", "sum", *job[1].files)
    merged = reader.read_whole(tmp_path / "sum")
    assert (merged.calls, merged.instructions) == (profile.calls, profile.instructions)


def test_the_tree_has_each_process_once(job, report):
    rows = as_json(report, "processes")["processes"]
    assert sorted(pick(rows, "depth", "label")) == [
        (0, "make -j2"), (1, "program 1"), (1, "program 20"), (1, "program 300"),
        (1, "program 500000"), (2, "program 4000")]
    total = reader.read_whole(*job[1].files).instructions.total()
    assert sum(row["cost"] for row in rows) == rows[0]["inclusive_work"] == total
    assert pick(as_json(report, "processes", "--top=1")["processes"], "label") == [
        ("program 500000",)]
    assert "    program 4000\n" in report("processes").stdout


@pytest.mark.parametrize("patterns, calls", [
    (["*"], 504321), (["program"], 504321), (["* 300"], 300), (["* 20", "* 4000"], 4020)])
def test_process_narrows_a_report(patterns, calls, report):
    options = [f"--process={pattern}" for pattern in patterns]
    assert by_name(as_json(report, "flat", *options)["functions"])["l64a"]["calls"] == calls
    assert f" {calls:,} calls" in report("callers", "l64a", *options).stdout


def test_a_report_says_that_it_reads_one_process_of_several(job, report):
    pid = job[1].pid
    for arguments in [], [f"libprof.out.{pid}"], [f"--process={pid}"]:
        assert f"process {pid} (make) is one of 6 in its job" in report("tree", *arguments).stderr
    assert "its job" not in report("tree", *job[1].files).stderr
    assert "(program)\n" in report("flat", "--process=* 300").stdout


def test_sums_and_copies_beside_a_job_are_not_a_part_of_it(job, libprof, tmp_path):
    files = [shutil.copy2(file, tmp_path) for file in job[1].files]
    libprof("merge", "-o", "libprof.out.sum", *files)
    (tmp_path / "libprof.out.joined").write_bytes(b"".join(f.read_bytes() for f in job[1].files))
    (tmp_path / "libprof.out.notes").write_text("# not a profile\n")
    shutil.copy2(files[-1], tmp_path / "libprof.out.copy")
    assert as_json(libprof, "processes")["total"] == as_json(libprof, "flat", *files)["total"]
    assert "cannot take apart" in libprof("flat", "--process=make", "libprof.out.sum",
                                          status=2).stderr


def test_a_job_saved_on_windows_is_still_one(job, libprof, tmp_path):
    for file in job[1].files:
        (tmp_path / file.name).write_bytes(b"\xef\xbb\xbf"
                                           + file.read_bytes().replace(b"\n", b"\r\n"))
    assert len(as_json(libprof, "processes")["processes"]) == 6


@pytest.mark.parametrize("option, cause", [("--process=cc1", "no process matches"),
                                           ("--process=", "needs a process id")])
def test_a_bad_choice_of_process(option, cause, report):
    assert cause in report("flat", option, status=2).stderr


def test_the_costliest_process_of_a_build_names_its_source(libprof, tmp_path):
    for name, functions in {"brief": 1, "lengthy": 200}.items():
        (tmp_path / f"{name}.c").write_text("".join(f"int f{i}(int x) {{ return x * {i}; }}\n"
                                                    for i in range(functions)))
    (tmp_path / "Makefile").write_text("all: brief.s lengthy.s\n%.s: %.c\n\tgcc -S $<\n")
    libprof("run", "-q", "--children", "make", "-j2")
    assert libprof("processes", "--top=1").stdout.splitlines()[1].endswith("  cc1 lengthy.c")
    assert "is one of 5 in its job" in libprof("flat").stderr


@pytest.mark.parametrize("arguments, label", [
    ("-plugin /usr/lib/gcc/liblto_plugin.so -o server main.o", "true server"),
    ("-quiet -include config.h -o build/parse.o src/parse.c", "true src/parse.c"),
    ("-c ls | sort | uniq | head | tééééé", "true -c ls | sort | uniq | head | t..."),
])
def test_a_long_command_is_cut_to_what_matters(arguments, label, tool, libprof_sanitized):
    file = tool("true", *arguments.split()).file
    assert pick(as_json(libprof_sanitized, "processes", file)["processes"], "label") == [(label,)]


FORKS = """
    #include <stdlib.h>
    #include <sys/wait.h>
    #include <unistd.h>
    int main(void) {
        for (int calls = 3; calls < 100000; calls *= 10000) {
            if (!fork()) {
                for (int i = 0; i < calls; i++) l64a(i);
                _exit(5);
            }
            wait(0);
        }
    }"""


def test_a_child_that_did_almost_nothing_gets_one_line(cc, tool):
    result = tool("--top=5", cc(FORKS))
    [line] = [line for line in result.log.splitlines() if "Forked child" in line]
    [file] = [file for file in result.files if reader.read_whole(file).calls["l64a"] == 3]
    instructions = reader.read_whole(file).instructions.total()
    assert line.endswith(f"== Forked child of program: {instructions:,} instructions, "
                         f"4 library calls, exit 5; see {file.name}")
    assert result.log.count("Resource usage profile") == 2


# Each process calls enough functions to fill a screen. With an argument, the parent does not wait.
BUSY_CHILDREN = """
    #include <pwd.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/wait.h>
    #include <time.h>
    #include <unistd.h>
    static void work(void) {
        for (int i = 0; i < 300; i++) {
            getuid(), getgid(), geteuid(), getegid(), getppid(), getpgrp(), umask(0);
            free(malloc(9)), l64a(i), rand(), random(), lrand48(), drand48(), clock(), getenv("A");
            access("absent", F_OK), close(98), isatty(99), getpwuid(0);
        }
    }
    int main(int argc, char **argv) {
        int parent = getpid();
        for (int child = 0; child < 3; child++) {
            if (!fork()) {
                while (argc > 1 && getppid() == parent) usleep(10000);
                work();
                _exit(0);
            }
        }
        while (argc == 1 && wait(0) > 0) {}
        work();
    }"""


def test_children_leave_the_screen_to_their_parent(cc, tool, tmp_path):
    program = cc(BUSY_CHILDREN, "-w")
    log = tool(program).log
    assert len(log.splitlines()) <= 48 and log.count("Resource usage profile") == 1
    assert len(re.findall(r"Forked child of program: .* \d+ findings; see libprof", log)) == 3

    harness.run(harness.COMMAND, "run", "--log-file=log.%p", program, cwd=tmp_path)
    assert ["Resource usage" in file.read_text() for file in tmp_path.glob("log.*")] == [True] * 4


def test_a_child_that_outlives_its_parent_gets_a_whole_summary(cc, libprof):
    ran = libprof("run", cc(BUSY_CHILDREN, "-w"), "leave")
    assert ran.stderr.count("Resource usage profile") == 4


@pytest.mark.parametrize("options", [["--metric=wall"], ["--metric=estimate", "--findings=no"]])
def test_the_processes_add_up_in_any_metric(options, cc, tool, libprof):
    tool(*options, cc(FORKS))
    report = as_json(libprof, "processes")
    assert sum(row["cost"] for row in report["processes"]) == report["total"]
    assert [row["work"] > 0 for row in report["processes"]] == [True] * 3
