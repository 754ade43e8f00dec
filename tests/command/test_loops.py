"""`libprof loops`."""

import re

import pytest

import harness
import reader
from reports import as_json, pick

LOOPS = harness.TESTS / "programs/detail/loops.c"
STATED = sorted(
    (number, *map(int, match.groups()))
    for number, line in enumerate(LOOPS.read_text().splitlines(), 1)
    if (match := re.search(r"// loop (\d+) (\d+) (\d+)", line))
)


def loops_of(libprof, *arguments):
    return as_json(libprof, "loops", *arguments)["loops"]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_unoptimized_loops_are_exact(cc, tool, libprof_sanitized, compiler):
    tool("--detail=line", cc(LOOPS, "-O0", compiler=compiler))
    loops = [loop for loop in loops_of(libprof_sanitized) if loop["file"].endswith("loops.c")]
    assert len(STATED) == 11
    assert sorted(pick(loops, "line", "depth", "entries", "iterations")) == STATED


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_every_shape_of_loop_counts_its_bodys_runs(cc, tool, libprof, compiler):
    run = tool("--detail=line", cc(harness.TESTS / "programs/detail/shapes.c", "-O0",
                                   compiler=compiler))
    stated = {(name, int(entries), int(runs))
              for name, entries, runs in map(str.split, run.stdout.splitlines())}
    assert len(stated) == 11
    loops = loops_of(libprof, "--filter=by_*")
    assert set(pick(loops, "function", "entries", "iterations")) == stated


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_optimized_loops_are_found(cc, tool, libprof, compiler):
    tool("--detail=line", cc(LOOPS, "-O2", "-fno-unroll-loops", compiler=compiler))
    nest = loops_of(libprof, "--filter=nest")
    assert pick(nest, "line", "depth", "entries", "iterations") == STATED[:3]
    assert pick(nest, "id", "parent") == [(1, None), (2, 1), (3, 2)]
    assert {loop["function"].split(".")[0] for loop in loops_of(libprof)} >= {
        "triangle", "test_last", "leave_early", "two_conditions", "dispatch", "slow_scan",
        "recover"}


@pytest.mark.parametrize("level", ["-O0", "-O2", "-Os"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_loop_of_inlined_code_has_its_own_line(cc, tool, libprof_sanitized, compiler, level):
    source = harness.TESTS / "programs/detail/inlined_loops.c"
    stated = {(line.split()[-1], number)
              for number, line in enumerate(source.read_text().splitlines(), 1)
              if "// loop of" in line}
    assert len(stated) == 6
    tool("--detail=line", cc(source, level, compiler=compiler))
    loops = [loop for loop in loops_of(libprof_sanitized) if loop["file"].endswith(source.name)]
    assert set(pick(loops, "function", "line")) == stated


def test_strlen_in_a_condition_stands_out(cc, tool, libprof):
    program = cc(LOOPS, "-O0", "-Wl,-z,now")
    profile = reader.read(tool("--detail=line", program).file)
    (loop,) = loops_of(libprof, "--filter=slow_scan")
    assert (loop["library_function"], loop["library_function_calls"]) == ("strlen", 21)
    assert loop["library_calls_per_iteration"] == 1.05
    assert loop["cost"] == loop["own_instructions"] + profile.inclusive["slow_scan", "strlen"]
    assert re.search(r"1\.05 +strlen \d\d% +loops\.c:\d+ +slow_scan", libprof("loops").stdout)

    exact = tool("--detail=instruction", program).file
    assert loops_of(libprof, "--filter=slow_scan", exact) == [loop]


def test_the_top_loops_come_with_those_around_them(cc, tool, libprof):
    file = tool("--detail=line", cc(LOOPS, "-O0")).file
    top = as_json(libprof, "loops", "--top=1", "--sort=iterations")["loops"]
    assert pick(top, "function", "iterations") == [("nest", 6), ("nest", 30), ("nest", 210)]
    assert loops_of(libprof, "--filter=nest", file, file)[2]["iterations"] == 420
    assert "No loop ran" in libprof("loops", "--filter=main").stdout


EXCEPTIONS = """
volatile int sink, nine = 9;
__attribute__((noinline)) void check(int n) { if (n % 3 == 0) throw n; }
__attribute__((noinline)) void once(int n) { try { check(n); } catch (int) { sink++; } }
int main()
{
    for (int i = 0; i < nine; i++)
        try { check(i); } catch (int) { sink++; }
    once(3);
    once(4);
}
"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_exceptions_neither_make_nor_enter_loops(cc, tool, libprof, level):
    tool("--detail=line", cc(EXCEPTIONS, level, compiler="g++"))
    loops = [loop for loop in loops_of(libprof) if loop["file"].endswith("program.cpp")]
    assert pick(loops, "function", "entries", "iterations") == [("main", 1, 9)]


def test_a_loop_that_recurses_costs_no_more_than_its_function(cc, tool, libprof):
    file = tool("--detail=line", cc("""
        volatile int sink;
        void walk(int depth);
        void visit(int depth) { if (depth) walk(depth - 1); }
        void walk(int depth) { for (int i = 0; i < 4; i++) visit(depth); }
        int main(void) { walk(4); }
    """, "-O0")).file
    (loop,) = loops_of(libprof, "--filter=walk")
    whole = reader.read(file).inclusive["main", "walk"]
    assert 0.99 * whole < loop["cost"] <= whole


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_openmp_loops_are_divided_by_thread(cc, tool, libprof_sanitized, level):
    program = cc("""
        volatile int sink, rows = 30;
        int main(void)
        {
            #pragma omp parallel for schedule(static) num_threads(3)
            for (int row = 0; row < rows; row++)
                for (int column = 0; column <= row; column++)
                    sink++;
        }
    """, level, "-fopenmp")
    tool("--detail=line", program, env={"OMP_WAIT_POLICY": "passive"})
    report = as_json(libprof_sanitized, "loops", "--filter=main._omp_fn")
    assert pick(report["threads"], "loop", "thread", "iterations") == [
        (1, 1, 10), (1, 2, 10), (1, 3, 10), (2, 1, 55), (2, 2, 155), (2, 3, 255)]
    shares = [row["own_instructions"] for row in report["threads"][:3]]
    assert shares == sorted(shares) and sum(shares) == report["loops"][0]["own_instructions"]
