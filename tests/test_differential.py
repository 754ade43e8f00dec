"""Generated programs print the same and end the same under libprof as under --tool=none.

LIBPROF_SEEDS=500 tries more of them.
"""

import os
import random

import pytest

import harness
import reader
from generated_program import Program

MODES = [[], ["--metric=wall"], ["--detail=line"], ["--call-stats=yes", "--max-contexts=20"],
         ["--metric=estimate", "--branch-sim=yes"]]


@pytest.mark.parametrize("seed", range(int(os.environ.get("LIBPROF_SEEDS", 24))))
def test_same_as_tool_none(seed, cc, tool, libprof, tmp_path):
    chance = random.Random(seed)
    program = cc(str(Program(seed)), "-w", f"-I{harness.TESTS}", chance.choice(["-O0", "-O2"]),
                 *chance.choice([[], [], ["-static"], ["-fno-plt"]]))
    shared = ["-q", "--fair-sched=yes", f"--trace-children={chance.choice(['yes', 'no'])}"]
    expected = harness.run(harness.VALGRIND, "--tool=none", *shared, program, cwd=tmp_path,
                           status=None, env={"VALGRIND_LIB": harness.TOOL_DIR})
    assert expected.stdout.startswith("started\n")

    result = tool(*shared, *MODES[seed % len(MODES)], program, status=None)
    assert (result.stdout, result.status) == (expected.stdout, expected.returncode), result.log
    assert reader.read_whole(*result.files).calls["dprintf"] > 0
    assert "Entire program" in libprof("flat", *result.files).stdout
