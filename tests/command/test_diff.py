"""`libprof diff` and its gate."""

import pytest

from made_profiles import profile_text
from reports import KEPT, as_csv, as_json, by_name, pick, words

BASE = {"main": (1, 1000000), "main load": (1, 500), "main load malloc": (2000, 200000),
        "main strlen": (10, 100), "main qsort": (1, 50000)}


@pytest.fixture
def diff(libprof_sanitized, tmp_path):
    """Compares BASE with a changed copy; a path given as None is left out."""
    def compare(changes, *options, wall=False, **keywords):
        for name, paths in ("old", BASE), ("new", {**BASE, **changes}):
            rows = [(path, *figures) for path, figures in paths.items() if figures]
            (tmp_path / name).write_text(profile_text(rows, wall=wall))
        return libprof_sanitized("diff", "old", "new", *options, **keywords)
    return compare


CHANGES = {"main load malloc": (3000, 290000), "main qsort": None, "main read": (4, 80)}


def test_changes_are_signed_and_the_grown_path_is_named(diff):
    assert words(diff(CHANGES).stdout) == [
        "Name Instructions Change Pct. Calls Change",
        "Entire program 1,290,680 +40,080 +3.20%",
        "Dynamic loader 0 0",
        "Program code 1,000,500 0 0.00%",
        "malloc 290,000 +90,000 +45.00% 3,000 +1,000",
        "qsort 0 -50,000 vanished 0 -1",
        "read 80 +80 new 4 +4",
        "",
        "The path that grew most, by +90,000 instructions and +1,000 calls:",
        "malloc",
        "from load (demo.c:3)",
        "from main (demo.c:2)",
    ]


def test_the_verdict_is_in_the_data(diff):
    report = as_json(diff, CHANGES, "--max-increase=5%", status=1)
    assert report["gate"] == "failed"
    assert pick(report["grown_path"], "name", "line") == [
        ("malloc", None), ("load", 3), ("main", 2)]
    rows = as_csv(diff, CHANGES, "--max-increase=5%", status=1)
    assert pick(rows[3:], "name", "status", "cost_change", "past_limit", "caller", "line") == [
        ("malloc", "changed", "90000", "calls and cost", "load", "3"),
        ("qsort", "vanished", "-50000", "", "", ""),
        ("read", "new", "80", "", "", ""),
        ("strlen", "same", "0", "", "", "")]
    rows = by_name(as_json(diff, {"main load": (3, 400)}, "--all")["functions"])
    assert pick([rows["load"]], "cost_change", "calls_change") == [(-100, 2)]


@pytest.mark.parametrize("changes, options, status", [
    ({}, ["--max-increase=0", "--min-calls=0", "--min-cost=0"], 0),
    ({"main": (1, 10), "main load malloc": None}, [], 0),
    ({"main load malloc": (2100, 210000)}, [], 0),
    ({"main load malloc": (2101, 200000)}, [], 1),
    ({"main load malloc": (2000, 210001)}, [], 1),
    ({"main load malloc": (2014, 200000)}, ["--max-increase=0.7", "--min-calls=1"], 0),
    ({"main load malloc": (2015, 200000)}, ["--max-increase=0.7", "--min-calls=1"], 1),
    ({"main": (1, 1062530)}, [], 0),
    ({"main": (1, 1062531)}, [], 1),
    ({"main load": (9000, 20000)}, ["--all"], 0),
    ({"main strlen": (109, 10099)}, [], 0),
    ({"main strlen": (110, 100)}, [], 1),
    ({"main strlen": (10, 10100)}, [], 1),
    ({"main strlen": (11, 100)}, ["--min-calls=1"], 1),
    ({"main strlen": (10, 200)}, ["--min-cost=100"], 1),
    ({"main read": (3, 30)}, [], 0),
    ({"main read": (300, 3000)}, ["--top=1"], 1),
])
def test_the_gate_and_its_floors(diff, changes, options, status):
    verdict = diff(changes, "--max-increase=5%", *options, status=status).stdout
    assert ("FAILED" if status else "Passed") in verdict


def test_wall_time_has_a_floor_of_its_own(diff):
    assert "Passed" in diff({"main qsort": (1, 9000000)}, "--max-increase=5", wall=True).stdout
    assert "qsort: from 0.00005000 to 0.02000000 seconds" in diff(
        {"main qsort": (1, 20000000)}, "--max-increase=5", wall=True, status=1).stdout


def sites_profile(sites):
    """A callgrind file in which main calls strlen from each (line, calls, cost)."""
    calls = "".join(f"cob=libc.so.6\ncfi=???\ncfn=strlen\ncalls={count} 0\n{line} {cost}\n"
                    for line, count, cost in sites)
    return (f"events: Ir\nob=demo\nfl=demo.c\nfn=main\n1 5\n{calls}"
            f"ob=libc.so.6\nfl=???\nfn=strlen\n0 {sum(cost for *_, cost in sites)}\n")


@pytest.mark.parametrize("old, new, named", [
    ([(10, 5000, 50000)], [(10, 1000, 9000), (11, 5000, 50000)], "10"),
    ([(10, 5000, 50000)], [(10, 1000, 9000), (11, 5100, 51000)], "10"),
    ([(10, 1000, 50000)], [(10, 1000, 9000), (11, 1000, 50000)], "10"),
    ([(10, 1000, 9000)], [(10, 1000, 9000), (11, 1000, 9000)], "11 or 10"),
    ([(10, 100, 900), (20, 1000, 9000)], [(13, 1100, 9900), (23, 1001, 9009)], "13"),
    ([(10, 5000, 50000), (20, 7, 70)], [(9, 1000, 9000), (11, 5000, 50000)], "9"),
])
def test_the_grown_site_is_found_though_lines_moved(libprof_sanitized, tmp_path, old, new, named):
    (tmp_path / "old").write_text(sites_profile(old))
    (tmp_path / "new").write_text(sites_profile(new))
    result = libprof_sanitized("diff", "--max-increase=5%", "old", "new", status=1)
    assert f"in main (demo.c:{named})" in result.stdout


def test_each_side_may_be_several_files(diff, libprof_sanitized):
    diff({})
    report = as_json(libprof_sanitized, "diff", "old", "--all", "new",
                     "--versus", "old", "old", "new")
    assert pick(report["functions"][:1], "old_cost", "new_cost") == [(2501200, 3751800)]


@pytest.mark.parametrize("arguments, message", [
    (["old"], "two profiles"),
    (["old", "new", "new"], "--versus"),
    (["old", "--versus"], "two profiles"),
    (["old", "gone"], "gone: No such file"),
    (["old", "wall"], "wall measures wall time, and old instructions"),
    (["old", KEPT / "callgrind-3.19.out"], "made by callgrind, and old by libprof"),
    (["--max-increase=-5%", "old", "new"], "percentage"),
])
def test_errors_are_not_regressions(diff, libprof_sanitized, tmp_path, arguments, message):
    diff({})
    (tmp_path / "wall").write_text(profile_text([("main", 1, 1)], wall=True))
    assert message in libprof_sanitized("diff", *arguments, status=2).stderr


def test_a_profile_of_nothing_does_not_pass_the_gate(tool, libprof):
    old, new = tool("true").file, tool("--toggle-collect=typo", "true").file
    errors = libprof("diff", "--max-increase=5%", old, new, status=2).stderr
    assert "matched no function" in errors and "nothing was counted" in errors
