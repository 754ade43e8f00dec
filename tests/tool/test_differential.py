"""Generated programs print the same and end the same under libprof as under --tool=none.

LIBPROF_SEEDS=500 tries more of them.
"""

import os
import random
import shutil

import pytest

import harness
import reader
from generated_program import ConfinedProgram, Program

MODES = [[], ["--metric=wall"], ["--detail=line"], ["--call-stats=yes", "--max-contexts=20"],
         ["--metric=estimate", "--branch-sim=yes"], ["--eager-checkpoints=yes"]]
SEEDS = pytest.mark.parametrize("seed", range(int(os.environ.get("LIBPROF_SEEDS", 24))))
SANDBOXES = [("nothing", "exec"), ("nothing", "exec"), ("kill-on-unusual", "exec"),
             ("kill-on-unusual", "fork"), ("kill-on-reboot", "fork"), ("fail-on-unusual", "fork")]


@SEEDS
def test_same_as_tool_none(seed, cc, tool, libprof, tmp_path):
    chance = random.Random(seed)
    program = cc(str(Program(seed)), "-w", f"-I{harness.TESTS}/programs", chance.choice(["-O0",
                                                                                         "-O2"]),
                 *chance.choice([[], [], ["-static"], ["-fno-plt"]]))
    shared = ["-q", "--fair-sched=yes", f"--trace-children={chance.choice(['yes', 'no'])}"]

    def under_none():
        return harness.run(harness.VALGRIND, "--tool=none", *shared, program, cwd=tmp_path,
                           status=None, env={"VALGRIND_LIB": harness.TOOL_DIR})

    # When a thread dies of a signal, about one run in a hundred under --tool=none ends with the
    # status 1 in place of that signal.
    expected = under_none()
    if expected.returncode == 1:
        expected = under_none()
    assert expected.stdout.startswith("started\n")

    # Other tests have put the C library in the code cache, and the first run adds the program.
    for _ in "cold", "warm":
        result = tool(*shared, *MODES[seed % len(MODES)], program, status=None)
        assert (result.stdout, result.status) == (expected.stdout, expected.returncode), result.log
        assert reader.read_whole(*result.files).calls["dprintf"] > 0
    assert "Entire program" in libprof("flat", *result.files).stdout


@pytest.fixture(scope="module")
def launcher(tmp_path_factory):
    return harness.compile_source(tmp_path_factory.mktemp("launcher"),
                                  harness.TESTS / "programs/harmless/launcher.c")


@SEEDS
@pytest.mark.tool
def test_confined_program_is_the_same_as_under_tool_none(seed, cc, launcher, tmp_path):
    chance = random.Random(seed)
    is_traced = chance.random() < 0.5
    program = cc(str(ConfinedProgram(seed, is_traced)), "-w", f"-I{harness.TESTS}/programs")
    sandbox = chance.choice(SANDBOXES)

    def run(*options):
        shutil.rmtree(tmp_path / "place", ignore_errors=True)
        for name in "work", "jail":
            (tmp_path / "place" / name).mkdir(parents=True)
        result = harness.run(launcher, *sandbox, harness.VALGRIND, "-q", "--vgdb=no", *options,
                             f"--trace-children={'yes' if is_traced else 'no'}", program,
                             cwd=tmp_path / "place/work", status=None,
                             env={"VALGRIND_LIB": harness.TOOL_DIR, "TMPDIR": tmp_path})
        return result.stdout.splitlines(), result.returncode

    expected = run("--tool=none")
    assert expected[0][0] == "started"
    lines, status = run("--tool=libprof", *chance.choice(MODES))
    assert lines == expected[0] and status == expected[1]
    files = list(tmp_path.glob("place/*/libprof.out.*"))
    was_killed = expected[1] != 0 or "in_child 31" in expected[0]
    if sandbox[0] in ("nothing", "kill-on-reboot") and not was_killed:
        assert not any('"unfinished"' in file.read_text() for file in files)
        assert reader.read_whole(*files).calls["dprintf"] > 0
