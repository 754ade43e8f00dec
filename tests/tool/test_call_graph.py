"""The call graph in the file: call sites, inclusive costs, recursion and the context limit."""

import re

import pytest

import reader
from harness import CONFIG, run

SOURCE = """#include <stdlib.h>
static unsigned seed;
int leaf(void) { return rand_r(&seed) < 0; }
int odd(int n);
int even(int n) { return n ? odd(n - 1) + 1 : leaf(); }
int odd(int n) { return even(n - 1) + 1; }
int main(void)
{
    for (int i = 0; i < 7; i++)
        rand_r(&seed);
    rand_r(&seed);
    return even(200) + even(10) != 210;
}
"""


@pytest.fixture
def file(tool, cc):
    return tool(cc(SOURCE, "-O0")).file


def test_call_sites_carry_file_and_line(file):
    sites = reader.read_whole(file).sites
    assert {site: n for site, n in sites.items() if site[2] == "rand_r"} == {
        ("program.c", 3, "rand_r"): 2, ("program.c", 10, "rand_r"): 7,
        ("program.c", 11, "rand_r"): 1}


def test_inclusive_cost_is_self_cost_plus_callees(file):
    profile = reader.read_whole(file)
    for function in "main", "leaf", "rand_r":
        into = sum(cost for (_, callee), cost in profile.inclusive.items() if callee == function)
        out = sum(cost for (caller, _), cost in profile.inclusive.items() if caller == function)
        assert into == profile.instructions[function] + out > 0


def test_recursion_is_counted_but_folded(file):
    profile = reader.read_whole(file)
    assert profile.arcs["even", "odd"] == profile.arcs["odd", "even"] == 105
    assert profile.inclusive["odd", "even"] == 0
    assert profile.inclusive["main", "even"] == (
        profile.instructions["even"] + profile.instructions["odd"]
        + profile.inclusive["even", "leaf"])
    assert max(path.count("even") for path in profile.paths) <= 2


def test_no_stub_or_inner_function_appears(file):
    profile = reader.read_whole(file)
    callees = {callee for caller, callee in profile.arcs if caller in ("main", "leaf", "rand_r")}
    assert callees - {"(dynamic loader)"} == {"rand_r", "even"}


@pytest.mark.parametrize("options", [[], ["--inclusive=yes", "--tree=both"]], ids=" ".join)
@pytest.mark.parametrize("mode", ["--metric=instructions", "--metric=wall", "--detail=line"])
def test_callgrind_annotate_loads_it_silently(mode, options, tool, cc, tmp_path):
    file = tool(mode, cc(SOURCE, "-O0")).file
    result = run(CONFIG["callgrind_annotate"], "--threshold=100", *options, file, cwd=tmp_path)
    assert not result.stderr and "WARNING" not in result.stdout
    for name in "main", "even", "rand_r":
        assert re.search(rf":{name}\b", result.stdout)
    total = reader.read_whole(file).instructions.total()
    assert re.search(rf"{total:,} .*PROGRAM TOTALS", result.stdout)


def many_paths(levels):
    """Each function calls the next from two places, which doubles the paths at every level."""
    return "\n".join([
        "#include <stdlib.h>", "static unsigned seed;", "void f0(void) { rand_r(&seed); }",
        *(f"void f{i + 1}(void) {{\n f{i}();\n f{i}();\n}}" for i in range(levels)),
        f"int main(void) {{ f{levels}(); return 0; }}"])


def test_past_the_context_limit_only_paths_are_cut(tool, cc):
    program = cc(many_paths(12), "-O0")
    whole, cut = tool(program), tool("--max-contexts=500", program)
    full, limited = reader.read_whole(whole.file), reader.read_whole(cut.file)

    assert limited.calls["rand_r"] == limited.arcs["f0", "rand_r"] == 2 ** 12
    for table in "calls", "arcs", "sites", "instructions", "inclusive":
        assert getattr(limited, table) == getattr(full, table), table
    assert whole.file.read_text().count("#libprof context ") > 2 ** 13
    assert cut.file.read_text().count("#libprof context ") < 600

    assert not reader.warnings(whole.log)
    [warning] = reader.warnings(cut.log)
    assert "--max-contexts" in warning
