"""The new and the cured findings in `libprof diff`, with made-up profiles."""

from functools import partial

import pytest

from made_profiles import profile_text
from reports import as_json, pick, words

LOOKED = 'process 43 0 "demo" "demo" "exit 0" 1 0 0 0 0 0 0 0 0 1000000'


def finding(path, percent=40, kind="rescan", calls=1000, subject="???"):
    return path, percent, kind, calls, subject


@pytest.fixture
def write(tmp_path):
    """Files a run with these findings. A later function has a later line, so `shift` moves all."""
    def write_run(side, *findings, test="t", shift=0, looked=True):
        paths = ["(process)", "(process) main", *(f"(process) main pad{n}" for n in range(shift))]
        records = [LOOKED] * looked
        for path, percent, kind, calls, subject in findings:
            caller, function = path.split()
            for step in f"(process) main {caller}", f"(process) main {path}":
                paths += [step] * (step not in paths)
            records.append(f'finding "{kind}" {paths.index(step) + 1} <{function}> "{subject}" '
                           f"{calls} 10 10 40960 {percent * 10000} {percent * 10000}")
        (tmp_path / side / test).mkdir(parents=True)
        (tmp_path / side / test / "run1-42.42").write_text(
            profile_text([(path, 1, 1000) for path in paths], *records))
    return write_run


@pytest.fixture
def files(libprof_sanitized):
    return partial(libprof_sanitized, "diff", "old/t/run1-42.42", "new/t/run1-42.42")


PARSE = finding("parse strlen")
READS = partial(finding, kind="small-reads", subject="/etc/a")


@pytest.mark.parametrize("old, new, changes", [
    ([], [PARSE], [("new", "parse", "strlen")]),
    ([PARSE], [], [("cured", "parse", "strlen")]),
    ([], [finding("parse strlen", 1)], []),
    ([finding("parse strlen", 1)], [finding("parse strlen", 3, calls=3000)], []),
    ([PARSE], [finding("renamed strlen")], []),
    ([PARSE], [finding("parse qsort", calls=7)], []),
    ([READS("load read")], [READS("fetch read", calls=7)], []),
    ([PARSE], [finding("load qsort", 50), PARSE], [("new", "load", "qsort")]),
    ([PARSE], [finding("parse qsort", 50), PARSE], [("new", "parse", "qsort")]),
    ([PARSE], [finding("load strlen", calls=7)],
     [("new", "load", "strlen"), ("cured", "parse", "strlen")]),
    ([PARSE], [finding("parse malloc", kind="short-lived")],
     [("new", "parse", "malloc"), ("cured", "parse", "strlen")]),
])
def test_a_finding_that_only_moved_is_neither_new_nor_cured(write, files, old, new, changes):
    write("old", *old)
    write("new", *new, shift=3)
    assert pick(as_json(files)["findings"], "status", "caller", "function") == changes


def test_people_get_the_evidence_and_csv_stays_one_table(write, files):
    write("old", finding("load malloc", 7, kind="short-lived"))
    write("new", PARSE)
    new, evidence, remedy, _, cured, _ = words(files().stdout)[-6:]
    assert new == "New finding: rescan at demo.c:4 in parse, 40% of the run"
    assert cured == "Cured finding: short-lived at demo.c:4 in load, 7.0% of the old run"
    assert pick(as_json(files)["findings"][:1], "kind", "line", "saving_percent", "evidence",
                "remedy") == [("rescan", 4, 40, evidence, remedy)]
    assert evidence.startswith("1,000 calls of strlen")
    assert "rescan" not in files("--format=csv").stdout
    assert pick(as_json(files, "--ignore=parse")["findings"], "status") == [("cured",)]


def test_nothing_is_cured_by_not_looking(write, files):
    write("old", PARSE)
    write("new", looked=False)
    assert as_json(files)["findings"] == []


def test_a_suite_names_a_finding_once_and_does_not_fail_for_it(write, libprof_sanitized):
    for test, percent in ("a", 10), ("b", 30), ("c", 20):
        write("old", test=test)
        write("new", finding("parse strlen", percent), test=test)
    write("new", finding("load strlen"), test="added")
    diff = partial(libprof_sanitized, "diff", "--max-total-increase=5%", "old", "new")
    assert pick(as_json(diff)["findings"], "test", "tests", "saving_percent") == [("b", 3, 30)]
    assert "In the test b, and in 2 more." in words(diff().stdout)
