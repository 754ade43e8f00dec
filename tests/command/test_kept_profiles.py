"""Profiles of every format version, and callgrind's, which every release must go on reading.

All are runs of profiles/sample.c, but for one each of inlining/inl.c and
waste/hidden-syscalls/localtime-stat.c.
Add files for a new version or kind of record; never write these again.
"""

import re

import pytest

import harness
from reports import (KEPT, TABLES, WITHOUT_PATHS, WITH_PATHS, as_csv, as_json, by_name, pick,
                     stacks)

OURS = ["v1-instructions.out", "v1-wall.out", "v1-line.out", "v1-instruction.out"]
CALLGRIND = ["callgrind-3.19.out", "callgrind-3.27.out"]


def stated_total(file):
    return int(re.search(r"(?m)^totals: (\d+)", file.read_text())[1])


def test_the_version_being_written_is_kept(libprof):
    written = libprof("merge", "-o", "-", KEPT / OURS[0]).stdout
    version = re.search(r"#libprof format (\d+)", written)[1]
    assert any(name.startswith(f"v{version}-") for name in OURS)


@pytest.mark.parametrize("name", OURS + CALLGRIND)
def test_calls_and_their_sites(libprof_sanitized, name):
    def rows(function):
        calls = as_json(libprof_sanitized, "callers", function, KEPT / name)["calls"]
        return pick(calls, "relation", "name", "calls", "line")

    assert rows("xmalloc") == [
        ("caller", "load", 300, 21), ("caller", "parse", 50, 27), ("callee", "malloc", 350, 12)]
    assert ("caller", "parse", 50, 27) in rows("strlen")
    assert {("caller", "main", 1, 53), ("caller", "descend", 4, 37)} <= set(rows("descend"))


@pytest.mark.parametrize("name", OURS + CALLGRIND)
def test_figures_agree_with_callgrind_annotate(libprof_sanitized, name):
    report = as_json(libprof_sanitized, "flat", "--all", KEPT / name)
    assert report["total"] == stated_total(KEPT / name)
    rows = by_name(report["functions"])
    for column, option in ("self", "no"), ("inclusive", "yes"):
        theirs = harness.run("callgrind_annotate", f"--inclusive={option}", "--threshold=100",
                             "--auto=no", KEPT / name).stdout
        for function in "main", "load", "xmalloc", "compare":
            assert re.search(rf"(?m)^ *{rows[function][column]:,} .*sample.c:{function}\b", theirs)


@pytest.mark.parametrize("name", OURS)
def test_every_view_reads_ours(libprof_sanitized, name):
    for command in TABLES:
        assert libprof_sanitized(*command, KEPT / name).stdout
    rows = as_json(libprof_sanitized, "paths", "--depth=2", "malloc", KEPT / name)["paths"]
    assert {("load", 21, 300), ("parse", 27, 50)} <= set(pick(rows, "name", "line", "calls"))
    folded = stacks(libprof_sanitized("folded", KEPT / name).stdout)
    assert sum(folded.values()) == stated_total(KEPT / name)


def test_threads_waits_and_call_statistics(libprof_sanitized):
    wall = KEPT / "v1-wall.out"
    threads = as_json(libprof_sanitized, "threads", wall)["threads"]
    assert sorted(pick(threads, "number")) == [(1,), (2,)]
    waits = {row["kind"]: row for row in as_json(libprof_sanitized, "waits", wall)["waits"]}
    assert pick([waits["lock"]], "on", "caller", "line") == [("table_lock", "worker", 42)]
    assert waits["sleep"]["total_ns"] // 10 ** 8 == 2

    def figures(function):
        rows = as_json(libprof_sanitized, "show", function, wall)["figures"]
        return pick(rows, "figure", "item", "value")

    assert ("syscalls", "ENOENT", 3) in figures("open")
    assert ("bytes", None, 300 * 100 + 50 * 20) in figures("malloc")
    assert sum(value for figure, _, value in figures("malloc") if figure == "histogram") == 350


@pytest.mark.parametrize("name", ["v1-line.out", "v1-instruction.out"])
def test_line_detail_is_read(libprof_sanitized, name):
    merged = libprof_sanitized("merge", "-o", "-", KEPT / name, KEPT / name).stdout
    assert re.search(r"(?m)^#libprof code \S+ \d+ \d+ 21 600 ", merged)


def test_inlined_frames_are_read(libprof_sanitized):
    merged = libprof_sanitized("merge", "-o", "-", *[KEPT / "v1-inlined.out"] * 2).stdout
    calls = as_json(libprof_sanitized, "callers", "malloc", "-", input=merged)["calls"]
    assert pick(calls, "name", "line", "calls") == [("grab", 4, 140), ("grab", 4, 60)]
    assert [row["inlined_into"].rpartition("/")[2] for row in calls] == ["inl.c:9)", "inl.c:11)"]


@pytest.mark.parametrize("name, report, expected", [
    ("estimate", "findings", {"kind": "hidden-syscalls", "line": 11, "calls": 30000}),
    ("estimate", "syscalls", {"name": "newfstatat", "subject": "/etc/localtime", "calls": 30001}),
    ("estimate", "startup", {"name": "libc.so.6", "used": "yes", "relocation": 55802}),
    ("estimate", "processes", {"cost": 59650538, "library_calls": 90004}),
    ("waiting", "waits --by=lock", {"on": "table_lock", "line": 42, "total_ns": 200055462}),
    ("waiting", "processes", {"work": 2715746, "waiting": 401903448}),
])
def test_costs_and_causes_are_read_in_every_format(libprof_sanitized, name, report, expected):
    libprof_sanitized("merge", "-o", "merged", KEPT / f"v1-{name}.out")
    for command in [*report.split(), KEPT / f"v1-{name}.out"], [*report.split(), "merged"]:
        [table] = [value for value in as_json(libprof_sanitized, *command).values()
                   if isinstance(value, list) and value]
        assert expected.items() <= table[0].items()
        assert [list(row) for row in as_csv(libprof_sanitized, *command)] == list(map(list, table))
        markdown = libprof_sanitized(*command, "--format=markdown").stdout
        assert re.search(r"(?m)^\| :?--:? \|", markdown)


@pytest.mark.parametrize("name", CALLGRIND)
def test_callgrind_files_work_where_no_paths_are_needed(libprof_sanitized, name):
    libprof_sanitized("merge", "-o", "merged", KEPT / name)
    for command in WITHOUT_PATHS:
        direct = as_json(libprof_sanitized, *command, KEPT / name)
        assert as_json(libprof_sanitized, *command, "merged") == direct
    for command in *WITH_PATHS, ["folded"]:
        refusal = libprof_sanitized(*command, KEPT / name, status=2).stderr
        assert "callgrind does not record" in refusal
    objects = by_name(as_json(libprof_sanitized, "objects", KEPT / name)["objects"])
    called_once = 9  # __libc_start_main, strcmp, getppid and six by main
    assert objects["sample"]["library_calls"] == 350 + 350 + 50 + 3 + called_once
    verdict = libprof_sanitized("diff", "--max-increase=0", KEPT / name, "merged").stdout
    assert "Passed" in verdict


def test_the_manuals_example_is_a_profile(libprof_sanitized):
    example = (harness.SOURCE / "docs/file-format.md").read_text().split("```\n")[1]
    assert stacks(libprof_sanitized("folded", "-", input=example).stdout) == {
        "main": 20, "main;puts": 300}


def test_totals_of_system_calls_are_written_only_where_the_names_lack_them(libprof, tmp_path):
    def failed_opens(*files):
        rows = as_json(libprof, "show", "open", *files)["figures"]
        return sum(value for *key, value in pick(rows, "figure", "item", "value")
                   if key == ["syscalls", "ENOENT"])

    both, only_totals = KEPT / "v1-waiting.out", KEPT / "v1-wall.out"
    libprof("merge", "-o", "named", both)
    libprof("merge", "-o", "mixed", both, only_totals)
    assert "#libprof syscalls " not in (tmp_path / "named").read_text()
    assert failed_opens(both) == failed_opens("named") == 3
    assert failed_opens("mixed") == failed_opens(only_totals, "named") == 6
    assert failed_opens("mixed", "named") == 9
