"""The gate on each test's totals, with made-up profiles whose every figure is known."""

from functools import partial

import pytest

from made_profiles import profile_text
from reports import KEPT, as_csv, as_json, by_name, pick, words

GATE = "--max-total-increase=5%"

# A function's calls come from the line with its number: load is 3, parse 4, and so on.
BASE = {"(process)": (0, 0), "(process) main": (1, 600000), "(process) main load": (10, 0),
        "(process) main load parse": (10, 100000),
        "(process) main load parse malloc": (100, 200000),
        "(process) main load parse strlen": (100, 100000), "(process) main read": (1, 0)}
LOAD = "(process) main load"


def system_calls(count, name="read", vdso=0):
    return f'syscall 7 <read> "{name}" "???" "???" {vdso} {count} 0 0'


@pytest.fixture
def write(tmp_path):
    """Files a run of BASE with changes; a path given as None is left out."""
    def write_run(side, changes={}, *records, test="t", run=1, ending="exit 0", **keywords):
        rows = [(path, *figures) for path, figures in {**BASE, **changes}.items() if figures]
        folder = tmp_path / side / test
        folder.mkdir(parents=True, exist_ok=True)
        text = profile_text(rows, *records, **keywords).replace("exit 0", ending)
        (folder / f"run{run}-42.42").write_text(text)
    return write_run


@pytest.fixture
def diff(libprof_sanitized):
    return partial(libprof_sanitized, "diff", "old", "new")


def test_the_report_leads_with_the_failures(write, diff):
    for test in "same", "slower", "faster", "gone":
        write("old", {}, system_calls(100), test=test)
    write("new", {}, system_calls(100), test="same")
    write("new", {f"{LOAD} parse strlen": (300, 300000)}, system_calls(150), test="slower")
    write("new", {"(process) main": (1, 500000)}, system_calls(100), test="faster")
    write("new", test="added")
    assert words(diff(GATE, status=1).stdout) == [
        "FAILED: 2 of 5 tests, at a limit of 5%.",
        "",
        "gone: missing from NEW",
        "",
        "slower: from 1,000,000 to 1,200,000 instructions (+20.00%)",
        "most of all in parse (demo.c:6), calling strlen",
        "by name: strlen +200,000",
        "slower: from 100 to 150 system calls (+50.00%)",
        "most of all in main (demo.c:7), calling read",
        "by name: read +50",
        "",
        "Test Result Instructions Change Sys.Calls Change",
        "gone missing",
        "slower grew 1,200,000 +20.00% 150 +50",
        "added new 1,000,000 0",
        "faster ok 900,000 -10.00% 100 0",
        "Sum of 3 compared 3,100,000 +3.33% 350 +50",
        "",
        "1 test did not change.",
        "",
        "System call Count Change",
        "read 350 +50",
    ]
    assert pick(as_csv(diff, GATE, status=1)[:2], "test", "cost_change", "past_limit", "line") == [
        ("gone", "", "", ""), ("slower", "200000", "cost", "6")]
    assert "FAILED" not in diff().stdout and "gate" not in as_json(diff)


@pytest.mark.parametrize("changes, blamed", [
    # More calls of load make all below it grow, but main is to blame.
    ({LOAD: (20, 0), f"{LOAD} parse": (20, 200000), f"{LOAD} parse malloc": (200, 400000)},
     ("main", "load", 3)),
    ({LOAD: (11, 0), f"{LOAD} parse malloc": (900, 900000)}, ("parse", "malloc", 5)),
    ({f"{LOAD} parse strlen": (100, 900000)}, ("parse", "strlen", 6)),
    ({f"{LOAD} parse": (10, 900000)}, ("parse", None, 400)),
    ({f"{LOAD} check": (1, 10), f"{LOAD} check qsort": (1, 900000)}, ("load", "check", 8)),
])
def test_the_first_call_that_is_made_more_often_is_blamed(write, diff, changes, blamed):
    write("old")
    write("new", changes)
    assert pick(as_json(diff, GATE, status=1)["tests"], "caller", "callee", "line") == [blamed]


@pytest.mark.parametrize("changes, records, options, status", [
    ({"(process) main": (1, 650000)}, [], [], 0),
    ({"(process) main": (1, 650001)}, [], [], 1),
    ({"(process) main": (1, 650001)}, [], ["--min-cost=50002"], 0),
    ({f"{LOAD} parse strlen": None, f"{LOAD} qsort": (5000, 100000)}, [], [], 0),
    ({f"{LOAD} parse strlen": None, f"{LOAD} qsort": (5000, 100000)}, [], ["--max-increase=5"], 1),
    ({}, [system_calls(19)], [], 0),
    ({}, [system_calls(20)], [], 1),
    ({}, [system_calls(1)], ["--min-system-calls=1"], 1),
    ({}, [system_calls(999, "clock_gettime", vdso=1), system_calls(999, "futex")], [], 0),
    ({}, [system_calls(999)], ["--ignore=re?d"], 0),
    ({f"{LOAD} parse malloc": (900, 900000)}, [], ["--ignore=typo", "--ignore=load"], 0),
    ({f"{LOAD} parse malloc": (900, 900000)}, [], ["--ignore=alloc"], 1),
])
def test_the_limits_and_what_is_left_out(write, diff, changes, records, options, status):
    write("old")
    write("new", changes, *records)
    assert as_json(diff, GATE, *options, status=status)["gate"] == ("passed", "failed")[status]


@pytest.mark.parametrize("old, new, result", [
    ("exit 0", "exit 1", "abnormal"), ("exit 1", "exit 2", "abnormal"),
    ("exit 77", "exit 77", "ok"),
    ("exit 127", "exit 127", "abnormal"),
    ("signal", "signal", "ok"), ("signal", "exit 0", "recovered"), (None, "exit 77", "new"),
    (None, "signal", "abnormal"), ("running", "running", "abnormal"),
    ("exit 0", "exec /bin/x", "abnormal"),
])
def test_an_ending_is_abnormal_if_it_changed(write, diff, old, new, result):
    write("old", test="t" if old else "z", ending=old or "exit 0")
    write("new", ending=new)
    assert ("t", result) in pick(as_json(diff)["tests"], "test", "result")


def test_a_child_that_a_signal_ends_fails_its_test(write, diff):
    write("old")
    write("new", {}, 'process 43 0 "x" "x" "signal" 1 0 0 0 0 0 0 0 0')
    assert "(exit 0, signal in a child; in OLD, exit 0)" in diff(GATE, status=1).stdout


def test_runs_are_averaged_unless_their_build_is_outdated(write, diff):
    write("old")
    for run, cost, build in (9, 9000000, "aa"), (10, 600000, "bb"), (11, 800000, "bb"):
        write("new", {"(process) main": (1, cost)}, f'object "/bin/demo" "build-id:{build}" 1',
              run=run)
    assert pick(as_json(diff, GATE, status=1)["tests"], "new_runs", "new_cost", "caller") == [
        (2, 1100000, "main")]


def test_nothing_counted_does_not_pass(write, diff):
    nothing = dict.fromkeys(BASE, (0, 0))
    write("old")
    write("new", nothing)
    assert "t: nothing was counted in NEW" in diff(GATE, status=1).stdout
    write("old", nothing)
    assert "nothing was counted" in diff(GATE, status=2).stderr


def test_wall_time_is_judged_in_its_own_unit(write, diff):
    write("old", wall=True)
    write("new", {"(process) main": (1, 9000000)}, wall=True)
    assert "A growth of less than 10.0 ms passes" in diff(GATE).stdout
    write("new", {"(process) main": (1, 19600000)}, wall=True)
    assert "from 0.00100000 to 0.02000000 seconds" in diff(GATE, status=1).stdout


def test_markdown_is_short_and_names_stay_text(write, diff):
    for number in range(30):
        write("old", test=f"@all|<b>{number}")
        write("new", {"(process) main": (1, 900000)}, test=f"@all|<b>{number}")
    text = diff(GATE, "--format=markdown", status=1).stdout
    assert text.startswith("FAILED: 30 of 30 tests") and "10 more rows" in text
    assert text.count(r"\@all\|\<b\>") == text.count("all\\|") == 2 * 20


def test_errors_are_not_verdicts(write, diff, tmp_path):
    (tmp_path / "old").mkdir()
    write("new")
    assert "old holds no tests" in diff(GATE, status=2).stderr
    write("old", wall=True)
    assert "old/t/run1-42.42 measures wall time" in diff(GATE, status=2).stderr
    write("old")
    write("new", test="u", wall=True)
    assert "unlike metrics" in diff(GATE, status=2).stderr
    (tmp_path / "new/u/run1-42.42").write_text("no profile\n")
    result = diff(GATE, status=2)
    assert "new/u/run1-42.42" in result.stderr and not result.stdout


def test_files_show_system_calls_by_name_and_kind(write, libprof_sanitized):
    write("old", {}, system_calls(5), system_calls(7, "close"))
    write("new", {}, system_calls(9), system_calls(7, "close"), system_calls(99, "time", vdso=1))
    files = "diff", "old/t/run1-42.42", "new/t/run1-42.42"
    assert words(libprof_sanitized(*files).stdout)[-3:] == [
        "System call Count Change", "time (vDSO) 99 +99", "read 9 +4"]
    assert pick(as_json(libprof_sanitized, *files)["system_calls"], "name", "kind",
                "count_change") == [("time", "vdso", 99), ("read", "program", 4),
                                    ("close", "program", 0)]
    assert "close" not in libprof_sanitized(*files, "--format=csv").stdout


def test_a_profile_without_names_is_compared_by_its_count(tool, libprof):
    old, new = KEPT / "v1-instructions.out", tool("true").file
    rows = as_json(libprof, "diff", old, new)["system_calls"]
    assert sorted(pick(rows, "name", "kind", "old_count")) == [
        ("(all)", "loader", 57), ("(all)", "program", 25)]
    assert all(row["new_count"] for row in rows)


def test_ignoring_works_on_files_too(write, libprof_sanitized):
    write("old")
    write("new", {f"{LOAD} parse malloc": (900, 900000)})
    files = "diff", "old/t/run1-42.42", "new/t/run1-42.42", "--max-increase=5%", "--ignore=pars*"
    rows = by_name(as_json(libprof_sanitized, *files)["functions"])
    assert rows["Entire program"]["new_cost"] == 600000 and "malloc" not in rows
    assert "--ignore=typo matched no function" in libprof_sanitized(*files, "--ignore=typo").stderr


def test_the_verdict_names_the_tests_that_fail_on_both_sides(write, diff):
    for side in "old", "new":
        for test, ending in zip("abcde", ["exit 37", "exit 0", "exit 37", "signal", "exit 37"]):
            write(side, test=test, ending=ending)
    assert words(diff(GATE).stdout)[:3] == [
        "Passed: 5 tests, at a limit of 5%.",
        "a and 2 other tests ended with status 37 in both OLD and NEW, and may have stopped early.",
        "d ended by a signal in both OLD and NEW, and may have stopped early."]


@pytest.mark.parametrize("old, new, status", [
    ("exit 0", "signal", 1), ("exit 0", "exit 1", 1), ("exit 1", "exit 1", 0),
    ("signal", "exit 0", 0)])
def test_a_file_that_ended_early_fails_the_limit_for_functions(write, libprof, old, new, status):
    write("old", ending=old)
    write("new", ending=new)
    report = libprof("diff", "--max-increase=5%", "old/t/run1-42.42", "new/t/run1-42.42",
                     status=status).stdout
    assert (f"FAILED: NEW ended abnormally ({new}), unlike OLD" in report) == bool(status)
