"""Every lcov must accept the tracefile of `libprof coverage`, and show the same figures."""

import re

import pytest

import harness
from reports import as_json

BUILDS = [
    ("uncalled_lambda", "g++", "-O0"), ("nested", "g++", "-O0"), ("nested", "g++", "-O2"),
    ("nested", "clang++", "-O2"),
]


@pytest.fixture(scope="module", params=BUILDS, ids=" ".join)
def covered(request, tmp_path_factory):
    """A directory with run.info, and the totals of --summary."""
    name, compiler, level = request.param
    directory = tmp_path_factory.mktemp("lcov")
    program = harness.compile_source(directory, harness.TESTS / f"programs/detail/{name}.cpp",
                                     level,
                                     compiler=compiler)
    profile = harness.run_tool(directory, "--detail=line", program).file

    def libprof(*arguments):
        return harness.run(harness.BUILD / "tests/libprof-sanitized", *arguments, profile)

    result = libprof("coverage")
    assert result.stderr == ""
    (directory / "run.info").write_text(result.stdout)
    files = as_json(libprof, "coverage", "--summary")["files"]
    return directory, {key: sum(file[key] for file in files)
                       for key in ("lines", "lines_run", "functions", "functions_run")}


def test_the_rules_of_lcov_2_hold(covered):
    """The functions of one line own the lines up to the next function, and ran if those did."""
    directory, totals = covered
    listed = 0
    for record in (directory / "run.info").read_text().split("end_of_record")[:-1]:
        lines = {int(n): int(count) for n, count in re.findall(r"(?m)^DA:(\d+),(\d+)$", record)}
        calls = {name: int(count) for count, name in re.findall(r"(?m)^FNDA:(\d+),(.*)", record)}
        functions = [(int(n), name) for n, name in re.findall(r"(?m)^FN:(\d+),([^,\n]+)$", record)]
        assert sorted(name for _, name in functions) == sorted(calls)
        listed += len(functions)
        starts = sorted({start for start, _ in functions})
        for start, end in zip(starts, [*starts[1:], max(lines) + 1]):
            owned = [count for number, count in lines.items() if start <= number < end]
            group = {name: calls[name] for line, name in functions if line == start}
            assert start in lines and any(owned) == any(group.values()), group
    assert listed == totals["functions"] > 0


def test_genhtml_shows_the_figures_of_the_summary(covered, tmp_path):
    directory, totals = covered
    shown = harness.run("genhtml", "-o", tmp_path, directory / "run.info").stdout
    for kind in "lines", "functions":
        assert f"({totals[kind + '_run']} of {totals[kind]} {kind})" in shown


@pytest.mark.parametrize("flags", ["-O0", "-O2", "-O2 -gsplit-dwarf"])
def test_inlined_calls_count(cc, tool, libprof_sanitized, flags):
    source = """volatile int sink;
        void kept(int n) { sink = n; }
        void never(int n) { sink = -n; }
        static inline void gone(int n) { sink = n + 1; }
        static inline void loops(void) { do sink--; while (sink > 0); }
        int main(int argc, char **argv) {
            for (int i = 0; i < 6 + argc; i++) {
                kept(i);
                gone(i);
                loops();
            }
            return 0;
        }
    """
    tool("--detail=line", cc(source, *flags.split()))
    calls = re.findall(r"(?m)^FNDA:(.*)", libprof_sanitized("coverage").stdout)
    assert calls == ["7,kept", "0,never", "7,gone", "7,loops", "1,main"]


def test_a_function_that_only_forwards_is_listed(cc, tool, libprof, tmp_path):
    """No line of its header runs, since its code is that of the function to which it forwards."""
    (tmp_path / "forward.h").write_text("static inline void forward(void) { work(); }\n"
                                        "void never(void) { sink = 2; }\n")
    run = tool("--detail=line", cc("""
        volatile int sink;
        static inline void work(void) { sink++; }
        #include "forward.h"
        int main(void) { forward(); return 0; }
    """, "-O2", compiler="clang"))
    result = libprof("coverage", "--filter=forward.h", run.file)
    assert result.stderr == ""
    assert re.findall(r"(?m)^(?:FN)?DA:(.*)", result.stdout) == [
        "1,forward", "0,never", "1,1", "2,0"]


def test_an_uncalled_lambda_keeps_its_figures(cc, tool, libprof):
    tool("--detail=line", cc(harness.TESTS / "programs/detail/uncalled_lambda.cpp", "-O0",
                             compiler="g++"))
    tracefile = libprof("coverage").stdout
    assert re.findall(r"(?m)^FNDA:(\d+),(main|_ZZ4main)", tracefile) == [
        ("1", "main"), ("0", "_ZZ4main")]
    assert "DA:3,0\nDA:4,1\nDA:5,0\nDA:6,1\n" in tracefile
