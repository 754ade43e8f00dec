"""The text reports, on made-up profiles in which every figure is known."""

import re

import pytest

from made_profiles import PATHS, profile_text
from reports import TABLES, as_csv, as_json, by_name, pick, stacks, words

RECORDS = [
    'thread 1 42 42 1 "demo" 900 600 7000 1000 0',
    'thread 2 42 43 2 "worker" 100 41 500 0 250000000',
    'wait lock "table_lock" <malloc> <xmalloc> 1 7 3 250000000 200000000',
    'wait descriptor "/etc/passwd" <strlen> <parse> 1 9 2 300000000 299000000',
    "bucket <malloc> 5 30", "bucket <malloc> 8 10",
    'syscalls <malloc> "???" 2', 'syscalls <malloc> "ENOMEM" 5',
    "function <malloc> library 0 0 700 200 4096",
    'warning "children ran unprofiled"',
]


@pytest.fixture
def view(libprof_sanitized, tmp_path):
    (tmp_path / "demo").write_text(profile_text(PATHS))
    (tmp_path / "wall").write_text(profile_text(PATHS, *RECORDS, wall=True))
    return libprof_sanitized


def test_flat_is_the_summary(view):
    assert words(view("flat", "--top=2", "demo").stdout)[:8] == [
        "Resource usage profile for process 42 (demo)",
        "Name Instructions Pct. Calls Instr/Call Lib.Pct.",
        "Entire program 10,000 100.00 1 10,000",
        "Dynamic loader 0 0.00",
        "Program code 3,850 38.50",
        "malloc 4,000 40.00 40 100 65.04",
        "strlen 1,750 17.50 600 3 28.46",
        "1 other function 400 4.00 1 6.50",
    ]


@pytest.mark.parametrize("options, names", [
    (["--sort=calls"], ["strlen", "malloc", "qsort"]),
    (["--sort=name"], ["malloc", "qsort", "strlen"]),
    (["--filter=len"], ["strlen", "2 other functions"]),
    (["--filter=[mq]*"], ["malloc", "qsort", "1 other function"]),
    (["--filter=nothing"], ["3 other functions"]),
])
def test_flat_sorts_and_filters_and_still_adds_up(view, options, names):
    rows = as_csv(view, "flat", *options, "demo")
    assert [row["name"] for row in rows[3:]] == names
    assert sum(int(row["cost"]) for row in rows[1:]) == int(rows[0]["cost"]) == 10000


def test_flat_all_has_self_inclusive_and_calls(view):
    rows = by_name(as_json(view, "flat", "--all", "demo")["functions"])
    assert pick([rows[name] for name in ("(process)", "parse", "xmalloc", "qsort")],
                "self", "inclusive", "calls") == [
        (0, 10000, 0), (2000, 6800, 2), (400, 4400, 40), (400, 900, 1)]
    assert words(view("flat", "--sort=inclusive", "--top=1", "--filter=a", "demo").stdout)[1:] == [
        "Entire program 10,000 100.00",
        "main 1,000 10.00 10,000 100.00 1 demo.c:200",
        "8 other functions 9,000 90.00",
    ]
    rows = as_csv(view, "flat", "--all", "--sort=name", "--top=3", "demo")
    assert [row["name"] for row in rows[1:4]] == ["malloc", "parse", "strlen"]


def test_warnings_reach_every_format(view):
    assert "Warning: children ran" in view("flat", "--format=markdown", "wall").stdout
    assert "Warning: children ran" in view("flat", "--all", "wall").stdout
    assert "children ran" in view("flat", "--format=csv", "wall").stderr
    assert as_json(view, "flat", "wall")["warnings"] == [{"text": "children ran unprofiled"}]


def test_callers_and_callees(view):
    assert words(view("callers", "xmalloc", "demo").stdout) == [
        "xmalloc (demo.c:400): 40 calls, 400 instructions (4.00% of the program)",
        "With what it calls: 4,400 instructions (44.00%)",
        "",
        "Calls Instructions Pct. Called by Call site",
        "30 3,300 75.00 parse demo.c:4",
        "10 1,100 25.00 report demo.c:4",
        "",
        "Calls Instructions Pct. Calls to Call site",
        "40 4,000 90.91 malloc demo.c:5",
    ]


def test_callers_of_several_functions_are_one_table_of_data(view):
    rows = as_csv(view, "callers", "--top=1", "*malloc", "demo")
    assert pick(rows, "function", "relation", "name", "calls", "file", "line") == [
        ("xmalloc", "caller", "parse", "30", "/src/demo.c", "4"),
        ("xmalloc", "callee", "malloc", "40", "/src/demo.c", "5"),
        ("malloc", "caller", "xmalloc", "40", "/src/demo.c", "5"),
    ]


def test_paths_go_through_a_wrapper_up_to_main(view):
    assert view("paths", "malloc", "demo").stdout.splitlines()[1:] == [
        "   40         4,000  100.00  malloc",
        "   40         4,000  100.00    xmalloc (demo.c:5)",
        "   30         3,000   75.00      parse (demo.c:4)",
        "   30         3,000   75.00        main (demo.c:3)",
        "   10         1,000   25.00      report (demo.c:4)",
        "   10         1,000   25.00        main (demo.c:7)",
    ]
    rows = as_json(view, "paths", "--depth=1", "strlen", "demo")["paths"]
    assert pick(rows, "depth", "name", "calls") == [
        (0, "strlen", 600), (1, "parse", 500), (1, "compare", 100)]


def test_paths_leave_callbacks_out_of_a_library_function_alone(view):
    assert as_json(view, "paths", "qsort", "demo")["paths"][0]["cost"] == 400
    assert as_json(view, "paths", "report", "demo")["paths"][0]["cost"] == 2200


def chain(*names):
    return [(names[:end], 1, 1) for end in range(1, len(names) + 1)]


def test_one_long_path_does_not_crowd_out_the_next(view, tmp_path):
    deep = ("main", *(f"layer{n}" for n in range(60)))
    (tmp_path / "deep").write_text(profile_text([
        *chain(*deep), ((*deep, "malloc"), 9, 900), ("main rare", 1, 1),
        ("main rare malloc", 50, 100)]))
    lines = view("paths", "malloc", "deep").stdout.splitlines()
    assert len(lines) <= 24 and "--top" in lines[-1] and any("rare" in line for line in lines)
    assert len(as_csv(view, "paths", "--top=0", "malloc", "deep")) == 64
    assert as_csv(view, "paths", "--sort=calls", "malloc", "deep")[1]["name"] == "rare"


def test_tree_is_pruned_and_sums_up_what_matters(view):
    rows = as_json(view, "tree", "--threshold=10%", "demo")["tree"]
    assert pick(rows, "depth", "name", "inclusive", "self") == [
        (0, "Entire program", 10000, None), (1, "(process)", 10000, 0), (2, "main", 10000, 1000),
        (3, "parse", 6800, 2000), (4, "xmalloc", 3300, 300), (5, "malloc", 3000, 3000),
        (4, "strlen", 1500, 1500), (3, "report", 2200, 200), (4, "xmalloc", 1100, 100),
        (5, "malloc", 1000, 1000)]
    rows = as_json(view, "tree", "--root=report", "--threshold=60", "demo")["tree"]
    assert pick(rows, "name", "inclusive") == [("report", 2200), ("(2 others)", 2000)]
    rows = as_json(view, "tree", "--root=xmalloc", "demo")["tree"]
    assert pick(rows, "name", "inclusive", "calls") == [("xmalloc", 4400, 40), ("malloc", 4000, 40)]
    assert len(as_csv(view, "tree", "--depth=2", "demo")) == 3


def test_folded_has_each_path_with_cost(view):
    assert stacks(view("folded", "demo").stdout) == {
        path.replace(" ", ";"): cost for path, _, cost in PATHS if cost}
    assert stacks(view("folded", "--weight=calls", "--root=qsort", "demo").stdout) == {
        "qsort": 1, "qsort;compare;strlen": 100}


def test_objects_charge_the_caller_without_callbacks(view):
    rows = as_json(view, "objects", "demo")["objects"]
    assert pick(rows, "path", "library_calls", "library_cost", "self", "most_called") == [
        ("/bin/demo", 641, 6150, 3850, "strlen, malloc, qsort")]


def test_threads_and_waits_come_heaviest_first(view):
    assert pick(as_json(view, "threads", "wall")["threads"], "tid", "name", "lock_wait_ns") == [
        (43, "worker", 250000000), (42, "demo", 0)]
    assert words(view("waits", "wall").stdout)[1:] == [
        "300.0 ms 2 299.0 ms descriptor /etc/passwd strlen parse demo.c:9",
        "250.0 ms 3 200.0 ms lock table_lock malloc xmalloc demo.c:7"]
    assert "1 more row;" in view("waits", "--top=1", "wall").stdout
    assert "no waits" in view("waits", "demo").stdout


def test_show_has_the_histogram_bytes_and_errors(view):
    assert pick(as_json(view, "show", "malloc", "wall")["figures"], "figure", "item", "value") == [
        ("calls", None, 40), ("self", None, 4000), ("inclusive", None, 4000),
        ("kernel_ns", None, 700), ("longest", None, 200), ("bytes", None, 4096),
        ("histogram", "16..31", 30), ("histogram", "128..255", 10),
        ("syscalls", "ENOMEM", 5), ("syscalls", "success", 2)]
    lines = words(view("show", "malloc", "wall").stdout)
    assert {"16 ns 31 ns 30 75.00 " + "#" * 40, "32 ns 63 ns 0 0.00", "5 ENOMEM"} <= set(lines)
    assert "--call-stats=yes" in view("show", "malloc", "demo").stdout


@pytest.mark.parametrize("command", TABLES, ids=" ".join)
def test_every_table_has_every_format(view, command):
    report = as_json(view, *command, "wall")
    table = next(value for value in report.values() if isinstance(value, list))
    rows = as_csv(view, *command, "wall")
    assert report["metric"] == "wall" and len(rows) == len(table) > 0
    for row, expected in zip(rows, table):
        assert list(row) == list(expected)
        assert all(row[key] == str(value) for key, value in expected.items()
                   if isinstance(value, (int, str)))
    assert re.search(r"^\| :?--:? \|", view(*command, "--format=markdown", "wall").stdout, re.M)


@pytest.mark.parametrize("command", [*TABLES, ["folded"]], ids=" ".join)
def test_a_profile_without_cost(view, tmp_path, command):
    (tmp_path / "idle").write_text(profile_text([("main", 0, 0), ("main malloc", 0, 0)]))
    assert not re.search("nan|inf", view(*command, "idle").stdout)


HOSTILE = ['=cmd|"/c calc"!A1', "+1", "-2", "@SUM(A1)", 'a,b;"c"\\', "<img src=x>|*[x](y)`", "é☃"]


def test_names_stay_text(view, tmp_path):
    paths = [("main", 1, 1), *((("main", name), 1, 5) for name in [*HOSTILE, "bell\a\x1b[2J"])]
    (tmp_path / "odd").write_text(profile_text(paths))
    names = {*HOSTILE, "bell\\x07\\x1b[2J"}
    assert names <= set(by_name(as_json(view, "flat", "--all", "odd")["functions"]))
    assert {"'" * (name[0] in "=+-@") + name for name in names} <= set(
        by_name(as_csv(view, "flat", "--all", "odd")))
    markdown = view("tree", "--format=markdown", "odd").stdout
    assert r"\<img src=x\>\|\*\[x\](y)\`" in markdown
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in markdown.splitlines()} == {6}
    assert 'main;a,b:"c"\\' in stacks(view("folded", "odd").stdout)
    assert not re.search("[\a\x1b]", view("callers", "main", "odd").stdout)


def test_a_very_deep_tree_is_no_trouble(view, tmp_path):
    text = profile_text([("f", 1, 0), ("f malloc", 1, 7)])
    contexts = "".join(f"#libprof context {n} {n - 1} 1 1 1 1 0 0 0\n" for n in range(3, 200000))
    (tmp_path / "deep").write_text(text.replace("#libprof end", contexts + "#libprof end"))
    assert view("folded", "deep").stdout == "f;malloc 7\n"
    assert len(as_csv(view, "tree", "deep")) == 3
    assert len(as_csv(view, "paths", "f", "deep")) == 20


def test_every_command_has_help(libprof):
    commands = re.findall(r"^  (\w+) ", libprof("--help").stdout, re.M)
    assert {"flat", "paths", "diff", "folded", "merge"} <= set(commands)
    for command in commands:
        assert libprof(command, "--help").stdout.startswith(f"Usage: libprof {command} ")


@pytest.mark.parametrize("arguments, message", [
    (["flta"], "did you mean 'flat'"),
    (["flat", "--format=xml", "demo"], "text, csv, json or markdown"),
    (["flat", "--top=-1", "demo"], "whole number"),
    (["flat", "--bottom", "demo"], "--help"),
    (["tree", "--threshold=nan", "demo"], "percentage"),
    (["callers"], "name a function"),
    (["callers", "maloc", "demo"], "did you mean malloc"),
    (["paths", "Strlen", "demo"], "did you mean strlen"),
    (["tree", "--root=prase", "demo"], "did you mean parse"),
    (["show", "unheard_of", "demo"], "did not run"),
])
def test_bad_use_is_explained(view, arguments, message):
    result = view(*arguments, status=2)
    assert message in result.stderr and not result.stdout


@pytest.mark.parametrize("typed, found", [
    ("step", ["step.isra.0"]),
    ("ns::Box::get", ["int ns::Box<int>::get(int) const"]),
    ("get", ["int ns::Box<int>::get(int) const"]),
    ("operator<<", ["operator<<(Out&, int)"]),
    ("demo.c:main", ["main"]),
    ("st*", ["step.isra.0", "steps"]),
])
def test_functions_are_found_as_people_name_them(view, tmp_path, typed, found):
    names = ["step.isra.0", "steps", "int ns::Box<int>::get(int) const", "operator<<(Out&, int)"]
    (tmp_path / "named").write_text(
        profile_text([("main", 1, 1), *((("main", name), 1, 5) for name in names)]))
    assert sorted({row["function"] for row in as_csv(view, "show", typed, "named")}) == found


@pytest.mark.parametrize("command", ["flat", "tree", "folded"])
def test_a_failed_write_is_an_error(view, command):
    with open("/dev/full", "w") as full:
        assert "No space left" in view(command, "demo", stdout=full, status=2).stderr
