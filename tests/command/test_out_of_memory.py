"""Whichever allocation fails, outside libdw, a command gives its whole result or a clear error."""

import os
import random

import pytest

import harness

SOURCE = """#include <stdlib.h>
    int main(void) {
        for (int i = 0; i < 3; i++)
            free(malloc(sizeof "a line that json-c needs a second buffer for, with \\"quotes\\""));
        return 0;
    }
"""
TRIALS = int(os.environ.get("LIBPROF_ALLOCATION_TRIALS", 100))


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    directory = tmp_path_factory.mktemp("memory")
    shim = harness.compile_source(directory, harness.TESTS / "programs/detail/failing_malloc.c",
                                  "-shared",
                                  "-fPIC", name="failing.so")
    program = harness.compile_source(directory, SOURCE, "-O0")
    return shim, harness.run_tool(directory, "--detail=line", program).file


@pytest.mark.parametrize("command", [
    "html -o out", "merge -o out", "flat --all --format=json", "tree", "callers malloc",
    "source main", "coverage", "loops", "asm main",
])
def test_a_failed_allocation(made, libprof, tmp_path, command):
    shim, profile = made
    (tmp_path / "libprof.out.1").write_bytes(profile.read_bytes())
    out = tmp_path / "out"

    def run(**variables):
        out.write_text("precious")
        result = libprof(*command.split(), env={"LD_PRELOAD": shim, **variables}, status=None)
        assert sorted(os.listdir(tmp_path)) == ["libprof.out.1", "out"]
        return result, out.read_text()

    whole, written = run()
    assert whole.returncode == 0
    numbers = range(1, int(whole.stderr.split()[-1]) + 1)
    refused = 0
    for number in random.Random(1).sample(numbers, min(TRIALS, len(numbers))):
        result, left = run(FAILING_ALLOCATION=number)
        if result.returncode == 0:
            assert (result.stdout, left) == (whole.stdout, written), number
        else:
            assert (result.returncode, left) == (2, "precious"), (number, result.stderr)
            assert "memory" in result.stderr, number
            refused += 1
    assert refused
