"""`libprof run --out-dir`, and the gate on each test's totals, with real programs."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import harness
from reports import as_json, pick, words

SOURCES = harness.TESTS / "programs/suite"
GATE = "diff", "--max-total-increase=5%"
EXACT = "diff", "--max-total-increase=0", "--min-cost=0", "--min-system-calls=0"
EMPTY = "int main(void) { return 0; }"


def variables(count):
    return {f"EXTRA_{n}": "x" * n for n in range(count)}


@pytest.fixture
def file(libprof):
    """file("old", program) runs a test into that directory."""
    return lambda out, *command, **options: libprof("run", "-q", f"--out-dir={out}", *command,
                                                    **options)


def results(libprof, *options, status=0):
    report = as_json(libprof, *(options or GATE), "old", "new", status=status)
    return dict(pick(report["tests"], "test", "result"))


def test_a_swap_for_a_cheaper_function_passes(cc, file, libprof):
    for side, function in ("old", "fwrite"), ("new", "fwrite_unlocked"):
        file(side, cc(SOURCES / "swap.c", f"-DW=({function})"))
    assert results(libprof) == {"program": "ok"}
    assert "program, fwrite_unlocked: from 0 to 100,000 calls (new)" in libprof(
        "diff", "--max-increase=5%", "old", "new", status=1).stdout


@pytest.mark.parametrize("flags", [[], ["-static"]])
def test_more_variables_cost_nothing(cc, file, libprof, flags):
    program = cc(EMPTY, *flags)
    file("old", program)
    file("new", program, env={**variables(30), "LD_LIBRARY_PATH": "/none/a:/none/b"})
    assert results(libprof, *EXACT) == {"program": "ok"}


def test_a_shell_and_getenv_do_not_show_the_environment(cc, file, libprof):
    source = """#include <stdlib.h>
        int main(void) { for (int i = 0; i < CALLS; i++) getenv("EXTRA_NONE"); }"""
    command = "sh", "-c", "./program; ./program"
    cc(source, "-DCALLS=1000")
    file("old", *command)
    file("new", *command, env=variables(100))
    assert list(results(libprof, *EXACT).values()) == ["ok"]
    cc(source, "-DCALLS=1100")
    file("new", *command)
    assert "calling getenv" in libprof(*GATE, "old", "new", status=1).stdout


@pytest.mark.parametrize("compiler, flags", [
    ("gcc", []), ("gcc", ["-static"]), ("gcc", ["-m32"]), ("musl-gcc", ["-static"])])
def test_the_stack_starts_at_one_place_and_nothing_else_shows(cc, tool, tmp_path, compiler, flags):
    program = cc(SOURCES / "first-stack.c", *flags, compiler=compiler)

    def unprofiled(size):
        return harness.run(harness.VALGRIND, "--tool=none", program, "word", "", cwd=tmp_path,
                           env={"VALGRIND_LIB": harness.TOOL_DIR, "PAD": "x" * size}).stdout

    natural = int(unprofiled(0).split()[0])
    # Distances of 16 and 96 leave no room for a copy of the auxiliary vector.
    for distance in 0, 16, 96, 4080:
        size = (natural - distance) % 4096
        place, *seen = unprofiled(size).splitlines()
        assert int(place) == distance
        assert tool(program, "word", "", env={"PAD": "x" * size}).stdout.splitlines() == [
            "0", *seen]


def test_a_long_variable_does_not_move_a_buffer_to_a_page_end(cc, tool, libprof):
    program = cc(SOURCES / "environment.c", "-O2")
    runs = [tool(program, env={"PAD": "x" * size}).file for size in (0, 1000, 2000, 3100)]
    for run in runs[1:]:
        libprof(*EXACT, runs[0], run)


def test_an_abort_and_a_missing_test_fail_and_a_new_one_passes(cc, file, libprof, tool):
    program = cc(SOURCES / "abort.c")
    file("old", "--name=aborts", program)
    file("new", "--name=aborts", program)
    file("new", "--name=added", program)
    assert results(libprof) == {"aborts": "ok", "added": "new"}
    file("old", "--name=gone", program)
    file("new", "--name=aborts", program, "x", status=-6)
    assert words(libprof(*GATE, "old", "new", status=1).stdout)[:5] == [
        "FAILED: 2 of 3 tests, at a limit of 5%.", "",
        "aborts: ended abnormally (signal; in OLD, exit 0)", "", "gone: missing from NEW"]
    libprof(*GATE, tool(program).file, tool(program, "x", status=-6).file, status=1)


@pytest.mark.parametrize("wait", ["wait(&(int){0})", "waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED)"])
def test_a_killed_child_fails_its_test(cc, file, libprof, wait):
    program = cc("""#include <signal.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(int count, char **words) {
            int child = fork();
            if (!child)
                return count > 1 && pause();
            if (count > 1)
                kill(child, SIGKILL);
            %s;
        }""" % wait)
    file("old", "--name=t", program)
    file("new", "--name=t", program, "kill")
    assert results(libprof, status=1) == {"t": "abnormal"}


WORKER = """
    #include "harmless/changes.h"
    #include <signal.h>
    #include <stdlib.h>
    #include <sys/wait.h>
    int main(int count, char **words) {
        int done[2];
        char byte;
        if (pipe(done) || make_change(words[1]))
            return 1;
        int worker = fork();
        if (!worker) {
            for (int i = atoi(words[2]); i; i--) l64a(i);
            return write(done[1], "", 1) != 1 || (count > 3 && pause());
        }
        if (read(done[0], &byte, 1) == 1 && count > 3)
            kill(worker, SIGKILL);
        wait(NULL);
    }"""
AS_ROOT = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user or its root")


@pytest.mark.parametrize("change", ["kill-on-unusual", pytest.param("setuid", marks=AS_ROOT),
                                    pytest.param("chroot", marks=AS_ROOT)])
def test_a_confined_worker_counts(change, cc, file, libprof, tmp_path):
    program = cc(WORKER, f"-I{harness.TESTS}/programs")
    (tmp_path.parent / "jail").mkdir(exist_ok=True)
    file("old", "--name=t", "--vgdb=no", program, change, 100)
    file("new", "--name=t", "--vgdb=no", program, change, 100000)
    assert results(libprof, status=1) == {"t": "grew"}


def test_a_worker_that_is_always_killed_is_never_a_pass(cc, file, libprof):
    program = cc(WORKER, f"-I{harness.TESTS}/programs")
    for side in "old", "new":
        file(side, "--name=t", program, "nothing", 100, "kill")
    verdict = libprof(*GATE, "old", "new", status=1).stdout
    assert "t: unfinished; a child process was killed" in verdict


def test_only_signals_in_the_programs_under_test_count(cc, file, libprof):
    program = cc("""#include <stdlib.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(int count, char **words) {
            for (int crashes = atoi(words[1]); crashes; crashes--)
                if (!fork()) abort(); else wait(NULL);
        }""")
    for side, lines, crashes in ("old", 3, 1), ("new", 300000, 2):
        file(side, "--name=pipe", "sh", "-c", f"{program} 0; seq {lines} | head -1")
        file(side, "--name=crash", program, crashes)
    assert results(libprof, status=1) == {"pipe": "ok", "crash": "abnormal"}


def test_a_child_whose_file_could_not_be_written_is_never_a_pass(file, libprof, tmp_path):
    for side in "old", "new":
        file(side, "--name=t", "true")
    [first] = (tmp_path / "new/t").iterdir()
    first.with_suffix(".1").touch()
    assert results(libprof, status=1) == {"t": "abnormal"}


def test_a_killed_run_fails_though_its_child_left_a_profile(cc, file, libprof):
    program = cc("""#include <signal.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(int count, char **words) {
            if (!fork())
                return count > 1 && kill(getppid(), SIGKILL);
            wait(0);
        }""")
    file("old", "--name=t", program)
    file("new", "--name=t", program, "kill", status=-9)
    file("new", "./absent", status=127)
    assert results(libprof, status=1) == {"t": "abnormal", "absent": "abnormal"}


def test_one_slower_test_of_six_is_named_among_files(cc, tool, libprof):
    source = """#include <stdio.h>
        int main(int count, char **words) {
            char text[16];
            for (int i = 0; i < (*words[1] == '4' ? ROUNDS : 1000); i++)
                sprintf(text, "%d", i);
        }"""
    old, new = ([tool(program, test).file for test in "123456"]
                for program in (cc(source, f"-DROUNDS={rounds}") for rounds in (1000, 1360)))
    tests = as_json(libprof, *GATE, *old, "--versus", *new, status=1)["tests"]
    assert pick(tests[:2], "test", "result", "line") == [
        ("program 4", "grew", 5), ("program 1", "ok", None)]


def test_more_system_calls_fail_and_are_named(cc, file, libprof, tmp_path):
    for side, flags in ("old", []), ("new", ["-DREGRESS"]):
        with open(tmp_path / "output", "w") as output:
            file(side, cc(SOURCES / "system-calls.c", *flags), stdout=output)
    report = as_json(libprof, "diff", "--max-total-increase=50%", "old", "new", status=1)
    [excess] = report["past_limit"]
    assert pick([excess], "past_limit", "callee", "line") == [("system calls", "printf", 8)]
    assert excess["old"] < 300 and 50000 < excess["new"] < 50010
    assert pick(report["system_calls"][:1], "name", "new_count") == [("write", 50000)]
    old, new = ([*tmp_path.glob(f"{side}/*/*")] for side in ("old", "new"))
    assert any(line.startswith("write 50,000 +49,")
               for line in words(libprof("diff", *old, *new).stdout))
    libprof(*GATE, "--ignore=printf", "old", "new")


@pytest.mark.parametrize("detail, line", [("function", 2), ("line", 6)])
def test_growth_in_own_code_is_placed_as_finely_as_it_was_counted(cc, file, libprof, detail, line):
    source = """volatile int sink;
        __attribute__((noinline)) void work(void) {
            for (int i = 0; i < 90000; i++)
                sink++;
            /* each round is on one line */
            for (int i = 0; i < ROUNDS; i++) sink--;
        }
        int main(void) { work(); }"""
    for side, rounds in ("old", 1000), ("new", 30000):
        file(side, f"--detail={detail}", cc(source, f"-DROUNDS={rounds}"))
    assert f"in work (program.c:{line})\n" in libprof(*GATE, "old", "new", status=1).stdout


def test_the_calls_of_an_inlined_function_can_be_ignored(cc, file, libprof):
    source = """#include <cstdio>
        namespace log { static inline void trace(int i) { std::printf("%d\\n", i); } }
        int main() { for (int i = 0; i < ROUNDS; i++) log::trace(i); }"""
    for side, rounds in ("old", 100), ("new", 1000):
        file(side, cc(source, "-w", f"-DROUNDS={rounds}", compiler="g++"))
    libprof(*GATE, "old", "new", status=1)
    assert not libprof(*GATE, "--ignore=log::*", "old", "new").stderr


def test_parallel_runs_keep_their_children_apart(cc, file, libprof, tmp_path):
    cc(EMPTY)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: file("new", "--name=t", "sh", "-c", "./program; :"), range(4)))
    file("old", "--name=t", "sh", "-c", "./program; :")
    [test] = as_json(libprof, *EXACT, "old", "new")["tests"]
    assert pick([test], "old_runs", "new_runs", "cost_change") == [(1, 4, 0)] and test["new_cost"]
    assert "t ran more than once" in libprof(*GATE, "old", "new").stdout


def test_children_are_followed_on_request(cc, libprof, tmp_path):
    cc(EMPTY)
    for options, followed in ([], False), (["--children", "--trace-children=no"], False), (
            ["--children"], True):
        log = libprof("run", *options, "--", "sh", "-c", "./program; :").stderr
        assert ("Command: ./program" in log) == followed


@pytest.mark.parametrize("command, name", [
    (["{top}/.libs/lt-parse", "-v", "cases/1/in"], "parse -v cases/1/in"),
    (["deps/parse-0123456789abcdef", "lt-x"], "parse lt-x"),
    (["./lt-parse-2", "/x1/d", "s/a/b/"], "lt-parse-2 /x1/d s/a/b/"),
    (["./p", "{top}/a.json", "--in={top}/b/", "-I{top}/c", "../d/e"], "p a.json --in=b -Ic e"),
    (["./p", "{top}", "--src={top}/..", "{top}/checkout"], "p . --src=. ."),
    (["--name=../a b+%p%41:*é", "./p"], "../a b+%p%41:*é"),
    (["--name=..", "./p"], ".."),
])
def test_a_name_leaves_out_the_folder(libprof_sanitized, file, tmp_path, command, name):
    (tmp_path / "checkout/.git").mkdir(parents=True)
    command = [word.format(top=tmp_path) for word in command]
    program = tmp_path / next(word for word in command if not word.startswith("--"))
    program.parent.mkdir(exist_ok=True)
    program.symlink_to("/bin/true")
    file("in/here", *command)
    assert pick(as_json(libprof_sanitized, "diff", "in/here", "in/here")["tests"], "test") == [
        (name,)]
    assert not set(*os.listdir(tmp_path / "in/here")) & set('":<>|*? ')


def test_long_names_stay_apart_and_percent_signs_are_no_pattern(file, libprof):
    for last in "ab":
        file("100%p", "true", "/" * 300 + last)
    tests = as_json(libprof, "diff", "100%p", "100%p")["tests"]
    assert pick(tests, "result", "new_runs") == [("ok", 1)] * 2


@pytest.mark.parametrize("arguments, message", [
    (["--out-dir", "d", "true"], "--out-dir=DIR"),
    (["--out-dir=d", "--name=", "true"], "--name=NAME"),
    (["--name=t", "true"], "--out-dir=DIR, which is not given"),
    (["--out-dir=d", "--libprof-out-file=f", "true"], "either"),
    (["--out-dir=d"], "needs a program"),
    (["--out-dir=/dev/null/d", "true"], "cannot write in /dev/null/d/true: Not a directory"),
])
def test_bad_options_of_run_leave_nothing(libprof_sanitized, tmp_path, arguments, message):
    assert message in libprof_sanitized("run", *arguments, status=2).stderr
    assert not os.listdir(tmp_path)


def test_estimates_are_gated_unless_their_prices_differ(cc, file, libprof, tmp_path):
    (tmp_path / "prices").write_text("fork 1\n")
    estimate, priced = ["--metric=estimate"], ["--metric=estimate", "--prices=prices"]
    program = cc(SOURCES / "swap.c", "-DW=(fwrite_unlocked)")
    file("old", *estimate, program)
    file("new", *estimate, program, env=variables(90))
    assert results(libprof) == {"program": "ok"}
    cc(SOURCES / "swap.c", "-DW=(fwrite)")
    file("new", *estimate, program)
    assert re.search(r"estimated seconds .*\n.* main \(swap.c:6\), calling fwrite\n",
                     libprof(*GATE, "old", "new", status=1).stdout)

    # The later run takes the place of the earlier, and is not added to it.
    file("new", *priced, program)
    assert "unlike prices" in libprof(*GATE, "old", "new", status=2).stderr
    file("old", *priced, program)
    assert pick(as_json(libprof, *GATE, "old", "new")["tests"], "old_runs", "new_runs") == [(1, 1)]
    file("new", *estimate, "true")
    assert "unlike prices" in libprof(*GATE, "old", "new", status=2).stderr


def test_a_short_test_can_fail_on_its_estimate(cc, file, libprof):
    source = "int main(void) { for (volatile int i = 0; i < ROUNDS; i++); }"
    for side, rounds in ("old", 1), ("new", 50000):
        file(side, "--metric=estimate", cc(source, f"-DROUNDS={rounds}"))
    [test] = as_json(libprof, *GATE, "old", "new", status=1)["tests"]
    assert test["cost_change"] < 100000


def test_real_waste_is_new_one_way_and_cured_the_other(cc, file, libprof):
    source = harness.TESTS / "programs/waste/rescan/strlen-loop.c"
    line = source.read_text().split("WASTE")[0].count("\n") + 1
    for side, flags in ("old", ["-DFIXED"]), ("new", []):
        file(side, cc(source, "-O2", *flags))
    for sides, status in (("old", "new"), "new"), (("new", "old"), "cured"):
        assert pick(as_json(libprof, "diff", *sides)["findings"], "status", "function", "caller",
                    "line") == [(status, "strlen", "blank_digits", line)]


@pytest.mark.parametrize("options", [[], ["--findings=no"]])
def test_a_newly_loaded_library_counts_with_its_start_up(cc, file, libprof, options):
    file("old", *options, cc(EMPTY))
    file("new", *options, cc(EMPTY, "-Wl,--no-as-needed", "-lstdc++"))
    [test] = as_json(libprof, *GATE, "old", "new", status=1)["tests"]
    old, new = (as_json(libprof, "flat", *side.glob("*/*"))["functions"][0]["cost"]
                for side in (libprof.keywords["cwd"] / name for name in ("old", "new")))
    assert test["cost_change"] == pytest.approx(new - old, rel=0.02)
    assert ("newly loaded: libstdc++.so.6, " in libprof(*GATE, "old", "new", status=1).stdout) == (
        not options)
    assert as_json(libprof, *GATE, "new", "old")["tests"][0]["cost_change"] == -test["cost_change"]


@pytest.mark.parametrize("library, growth", [
    ("int x, *table[] = {[0 ... COUNT] = &x}; int step(void) { return 0; }", 90000),
    ("__thread int x; int step(void) { for (int i = 0; i < COUNT; i++) "
     "{ extern int *at(void); ++*at(); } return 0; } int *at(void) { return &x; }", 400000),
], ids=["relocations", "thread-local"])
def test_the_loaders_work_for_the_program_counts(cc, file, libprof, library, growth):
    for side, count in ("old", 1), ("new", 20000):
        shared = cc(library, "-shared", "-fPIC", f"-DCOUNT={count}", name="libstep.so")
        file(side, cc("int step(void); int main(void) { return step(); }", shared))
    assert as_json(libprof, *GATE, "old", "new", status=1)["tests"][0]["cost_change"] > growth


def write_script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def test_a_scripts_utilities_do_not_hide_the_growth_of_its_program(cc, file, libprof, tmp_path):
    source = "int main(void) { for (volatile int i = 0; i < ROUNDS; i++); }"
    cc(source, "-DROUNDS=900000", name="check")
    for test in "ab":
        write_script(tmp_path / test, "./program; sed 1d /etc/passwd | cmp - /dev/null; ./check")
    for side, rounds in ("old", 10000), ("new", 15000):
        file(f"alone-{side}", cc(source, f"-DROUNDS={rounds}"))
        file(side, "./a")
        file(side, "./b")
    [alone] = as_json(libprof, *GATE, "alone-old", "alone-new", status=1)["tests"]
    test = as_json(libprof, *GATE, "--ignore-program=ch*k", "old", "new", status=1)["tests"][0]
    assert test["cost_change"] == alone["cost_change"]
    assert test["old_cost"] == pytest.approx(alone["old_cost"], rel=0.02)

    report = libprof(*GATE, "--ignore-program=typo", "old", "new")
    assert report.stderr == "libprof: --ignore-program=typo matched no program of a test\n"
    assert re.search(r"\n2 tests ran scripts. Left out: the shell, (sed, cmp|cmp, sed).\n",
                     report.stdout)


@pytest.mark.parametrize("text", ["seq $0", "./program; LD_PRELOAD=$PWD/own.so seq $0"])
def test_a_utility_counts_if_it_is_what_is_tested(cc, file, libprof, text):
    cc(EMPTY)
    cc("int own;", "-shared", name="own.so")
    for side, count in ("old", 10), ("new", 90000):
        file(side, "--name=t", "sh", "-c", text, count)
    assert results(libprof, status=1) == {"t": "grew"}


def test_a_test_that_starts_valgrind_fails_with_a_hint(file, libprof):
    for side in "old", "new":
        file(side, "--name=t", "sh", "-c", f"{harness.VALGRIND} -q true || exit 3", status=3)
    assert words(libprof(*GATE, "old", "new", status=1).stdout)[:5] == [
        "FAILED: 1 of 1 test, at a limit of 5%.",
        "t started valgrind, which cannot run under libprof.",
        "Turn off the suite's own use of valgrind for these runs.", "",
        "t: unfinished; a child process was killed, was still running, or could not be profiled "
        "(first process: exit 3)"]


def test_a_suite_that_counted_nothing_is_refused_with_its_status(file, libprof):
    for side in "old", "new":
        file(side, "--name=t", "sh", "-c", "exit 37", status=37)
    assert "t ended with status 37" in libprof(*GATE, "old", "new", status=2).stderr
