"""Jobs that grow without end: regions, generated code, depth and dumps."""

import pytest

import reader
from harness import TESTS
from reports import as_csv, stacks
from test_call_graph import many_paths

SCALE = TESTS / "programs/scale"


@pytest.mark.parametrize("detail", ["function", "line"])
def test_regions_past_the_limit_share_a_row(tool, cc, detail):
    result = tool(f"--detail={detail}", cc(SCALE / "regions.c"), 20_050)
    profile = reader.read(result.file)
    assert profile.calls["rand_r"] == 20_051
    assert profile.arcs["request 0", "rand_r"] == 2
    assert profile.arcs["request 19999", "rand_r"] == 1
    assert profile.arcs["(other regions)", "rand_r"] == 50
    [warning] = reader.warnings(result.log)
    assert "20,000 region names" in warning


@pytest.mark.parametrize("detail", ["function", "line"])
def test_generated_code_past_the_limits_shares_a_row(tool, cc, detail):
    count, instructions_each = 50_100, 4
    result = tool(f"--detail={detail}", cc(SCALE / "generated-code.c"), count)
    profile = reader.read(result.file)
    instructions = profile.instructions
    named = [name for name in instructions if name.startswith("(anonymous)")]
    generated = [*named, "(other generated code)"]
    assert 0 < len(named) <= 20_000
    assert sum(profile.arcs["main", name] for name in generated) == count + 2
    assert sum(profile.arcs[name, "callback"] for name in generated) == count + 2
    assert sum(instructions[name] for name in generated) == (count + 2) * instructions_each
    assert profile.calls["rand_r"] == count + 2
    assert profile.calls_along("__libc_start_main", "main", "getpid") == 1

    warnings = " ".join(reader.warnings(result.log))
    assert "20,000 generated functions" in warnings and "50,000 call sites" in warnings
    assert ("50,000 blocks" in warnings) == (detail == "line")


def test_the_default_context_limit_rises_with_the_code(tool, cc):
    calls = "void nothing(void) {}\n__attribute__((constructor)) void calls(void) {"
    program = cc(calls + "nothing();" * 3000 + "}\n" + many_paths(16), "-O0")
    assert not reader.warnings(tool(program).log)
    [warning] = reader.warnings(tool("--max-contexts=150000", program).log)
    assert "limit of 150000 contexts" in warning


def test_reports_of_a_deep_tree_have_lines_of_bounded_length(tool, cc, libprof):
    file = tool("-q", cc(SCALE / "nested-regions.c"), 700).file
    tree = libprof("tree", "--root=main", "--threshold=0", file).stdout.splitlines()
    assert max(map(len, tree)) <= 160
    assert any(line.endswith("  level 19") for line in tree)
    assert any(line.endswith("  [700] level 699") for line in tree)
    rows = as_csv(libprof, "tree", "--root=main", "--threshold=0", file)
    assert [row["depth"] for row in rows if row["name"] == "level 699"] == ["700"]

    for weight in "--weight=cost", "--weight=calls":
        limited = libprof("folded", weight, file)
        whole = libprof("folded", weight, "--depth=0", file)
        assert "--depth" in limited.stderr and not whole.stderr
        assert max(path.count(";") + 1 for path in stacks(limited.stdout)) == 500
        assert max(path.count(";") + 1 for path in stacks(whole.stdout)) > 700
        assert sum(stacks(limited.stdout).values()) == sum(stacks(whole.stdout).values())


PHASES = """
#include <callgrind.h>
#include <stdlib.h>
#define TEN(x) x x x x x x x x x x
unsigned seed;
void early(void) { TEN(TEN(TEN(rand_r(&seed);))) }
void late(void) { TEN(TEN(TEN(rand_r(&seed);))) }
int main(void)
{
    for (int round = 0; round < 4; round++) {
        (round % 2 ? late : early)();
        CALLGRIND_DUMP_STATS;
    }
}
"""


def test_code_that_rests_for_a_part_is_counted_again_after_it(tool, cc):
    result = tool("-q", "--detail=line", cc(PHASES, "-O0", "-Wl,-z,now"))
    parts = [file.read_text() for file in result.files[1:]]
    assert len(parts) == 4
    for number, file in enumerate(result.files[1:]):
        ran, rested = ("late", "early") if number % 2 else ("early", "late")
        profile = reader.read_whole(file)
        assert profile.calls_along("main", ran, "rand_r") == 1000
        assert not profile.instructions[rested]
    runs = [part.count("#libprof code ") for part in parts]
    assert runs[1] == runs[3] > 0
