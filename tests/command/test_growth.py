"""`libprof growth`. The programs mark the lines that a cause must name."""

import csv
import io
import json
import os
import pty
import re
import select
import signal
import subprocess
from html.parser import HTMLParser

import pytest

import harness
from reports import as_json, pick

PROGRAMS = harness.TESTS / "programs/growth"
SIZES = [100, 200, 400, 800]
USUAL_SIZES = "--sizes=100,200,400,800"


def marks(source):
    """Maps (role, case), such as ("inner", "list"), to the number of the line with that mark."""
    return {(role, match[2]): number
            for number, line in enumerate(source.read_text().splitlines(), 1)
            if (match := re.search(r"/[*/] ((?:outer|inner|repeats|, )+) (\w+)", line))
            for role in match[1].split(", ")}


MARKS = marks(PROGRAMS / "steep.c")


def ends(case, stated=MARKS):
    return stated["outer", case], stated["inner", case]


def steep_causes(report):
    return [cause for cause in report["causes"] if cause["growth"] not in ("n", "n log n")]


@pytest.fixture(scope="module")
def steep(tmp_path_factory):
    return harness.compile_source(tmp_path_factory.mktemp("growth"), PROGRAMS / "steep.c", "-O2")


def profile_sizes(program, case, sizes, *options):
    paths = [program.with_name(f"{case}-{size}{''.join(options)}") for size in sizes]
    for size, path in zip(sizes, paths):
        harness.run_tool(program.parent, f"--libprof-out-file={path}", *options,
                         program, case, size)
    return paths


@pytest.fixture(scope="module")
def quadratic(steep):
    """The arguments that name the profiles of the quadratic cases."""
    files = profile_sizes(steep, "quadratic", SIZES, "--detail=line", "--metric=estimate")
    return [USUAL_SIZES, *files]


def test_each_quadratic_cause_has_one_entry_with_both_ends(quadratic, libprof_sanitized):
    causes = steep_causes(as_json(libprof_sanitized, "growth", *quadratic))
    assert sorted(pick(causes, "outer_line", "line", "growth", "doubt")) == sorted(
        (*ends(case), "n^2", None) for case in ["list", "memmove", "kernel", "recursion", "helper"])

    by_line = {cause["line"]: cause for cause in causes}
    outer, inner = ends("list")
    assert by_line[inner]["explanation"] == (
        f"steep.c:{outer} runs n times, "
        f"and each time the loop at steep.c:{inner} makes n/2 passes on average.")
    assert by_line[inner]["repeated_by"] == (
        f"That is within the loop at steep.c:{MARKS['repeats', 'list']}, which makes n passes.")
    assert by_line[MARKS["inner", "memmove"]]["through"] == "memmove"
    assert "pread moves 260n bytes" in by_line[MARKS["inner", "kernel"]]["explanation"]


def test_the_projection_is_near_a_real_run(steep, quadratic, libprof):
    [large] = profile_sizes(steep, "quadratic", [2000], "--findings=no")
    real = int(re.search(r"^totals: (\d+)", large.read_text(), re.M)[1])
    *measured, projected = as_json(libprof, "growth", "--at=2000", *quadratic)["sizes"]
    assert pick(measured, "size", "source") == [(size, "measured") for size in SIZES]
    assert projected["instructions"] == pytest.approx(real, rel=0.25)


@pytest.mark.parametrize("limit, status", [("1.5", 1), ("2", 0)])
def test_the_gate_fails_a_higher_order_in_every_format(quadratic, libprof_sanitized, limit, status):
    def report(form):
        return libprof_sanitized("growth", f"--max-order={limit}", f"--format={form}", *quadratic,
                                 status=status).stdout

    line = MARKS["inner", "kernel"]
    verdict = f"Failed: steep.c:{line} in" if status else "Passed: "
    assert verdict in report("text") and verdict in report("markdown")
    rows = list(csv.DictReader(io.StringIO(report("csv"))))
    assert [int(row["line"]) for row in rows if row["verdict"] == "failed"] == [line] * status
    first = json.loads(report("sarif"))["runs"][0]["results"][0]
    assert first["level"] == ("error" if status else "warning")
    assert first["locations"][0]["physicalLocation"]["region"]["startLine"] == line


def test_small_causes_fail_the_gate_together(cc, libprof):
    pairs = "for (int i = 0; i < n; i++)\nfor (int j = 0; j < n; j++) sink++;\n"
    cc("#include <stdlib.h>\nvolatile int sink;\nint main(int count, char **words) {\n"
       f"int n = atoi(words[1]);\n{pairs * 25}}}", "-O1")
    causes = json.loads(libprof("growth", "--format=json", "--sizes=10,20,40,80", "--max-order=1.5",
                                "./program", "{}", status=1).stdout)["causes"]
    assert all(cause["projected_percent"] < 5 for cause in causes)
    assert [cause["id"] for cause in causes if cause["verdict"] == "failed"] == [1]


def test_the_copies_of_a_call_count_together(steep, libprof):
    [cause] = steep_causes(json.loads(
        libprof("growth", "--format=json", USUAL_SIZES, steep, "unrolled", "{}").stdout))
    assert re.fullmatch(rf"steep.c:{MARKS['outer', 'unrolled']} runs n times, and each time strcat "
                        r"runs [\d.]*n(/\d+)? instructions on average\.", cause["explanation"])


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_page_plots_each_causes_points_on_its_curve(quadratic, libprof_sanitized, tmp_path):
    causes = as_json(libprof_sanitized, "growth", "--html=page.html", *quadratic)["causes"]
    page = Page((tmp_path / "page.html").read_text())
    assert all(cause["explanation"] in page.text for cause in causes)
    assert [tag for tag, _ in page.tags].count("svg") == len(causes)

    start = page.tags.index(("g", {"class": "cause"}))
    fitted = page.tags[start + 1][1]
    points = [attributes for tag, attributes in page.tags[start:] if tag == "circle"][:len(SIZES)]
    assert len(points) == len(SIZES)
    curve = [tuple(map(float, point.split(","))) for point in fitted["points"].split()]
    for point in points:
        _, y = min(curve, key=lambda near: abs(near[0] - float(point["cx"])))
        assert y == pytest.approx(float(point["cy"]), abs=2)


def test_hidden_growth_in_a_child_matters_only_at_a_large_size(steep, libprof, tmp_path):
    command = ["--sizes=10,20,40,80", "--max-order=1.5",
               "--", "sh", "-c", f"{steep} hidden {{}}; true"]
    report = json.loads(libprof("growth", "--format=json", "--at=100000", *command, status=1,
                                env={"TMPDIR": tmp_path}).stdout)
    [cause] = steep_causes(report)
    assert pick([cause], "id", "growth", "outer_line", "line") == [(1, "n^2", *ends("hidden"))]
    assert cause["percent"] < 2 and cause["projected_percent"] > 90
    assert 3000 < cause["takeover_size"] < 8000
    assert not list(tmp_path.iterdir())
    libprof("growth", "--at=100", *command)


def test_cubic_growth_has_three_loops(steep, libprof):
    text = libprof("growth", "--sizes=10,20,40,80", steep, "cubic", "{}").stdout
    outer, inner = ends("cubic")
    assert (f"n^3: steep.c:{inner} in cubic The loop at steep.c:{outer} makes n^2/2 passes, and "
            f"each time the loop at steep.c:{inner} makes n/3 passes on average. "
            f"That is within the loop at steep.c:{MARKS['repeats', 'cubic']}, "
            "which makes n passes.") in " ".join(text.split())


def test_exponential_growth_has_its_base(steep, libprof_sanitized):
    files = profile_sizes(steep, "exponential", [14, 17, 20, 23], "--detail=line")
    [cause] = steep_causes(as_json(libprof_sanitized, "growth", "--sizes=14,17,20,23", *files))
    assert (cause["outer_line"], cause["line"]) == ends("exponential")
    assert float(cause["growth"].removesuffix("^n")) == pytest.approx(1.62, abs=0.04)
    assert pick([cause], "order", "projected_ns") == [(None, None)]


def test_a_step_is_a_doubt_with_sizes_that_would_tell(steep, libprof):
    text = libprof("growth", USUAL_SIZES, "--max-order=1", steep, "step", "{}").stdout
    assert f"n or more: steep.c:{MARKS['inner', 'step']} in step" in text
    assert "--sizes=800,1600,3200,6400" in text


def test_a_stripped_program_gets_addresses(steep, libprof, tmp_path):
    harness.run("strip", "-o", tmp_path / "bare", steep)
    [cause] = steep_causes(json.loads(
        libprof("growth", "--format=json", "--sizes=10,20,40,80", "./bare", "cubic", "{}").stdout))
    assert cause["growth"] == "n^3" and cause["function"].startswith("bare+0x")
    found = harness.run("addr2line", "-f", "-e", steep, cause["address"], cause["outer_address"])
    assert found.stdout.splitlines()[::2] == ["cubic", "cubic"]


def test_profiles_without_line_detail_give_functions(steep, libprof_sanitized):
    arguments = ["growth", "--sizes=10,20,40,80", *profile_sizes(steep, "cubic", [10, 20, 40, 80])]
    text = libprof_sanitized(*arguments).stdout
    assert re.search(r"^n\^3: steep.c:\d+ in cubic$", text, re.M) and "--detail=line" in text


@pytest.mark.parametrize("name, callees", [
    ("steep.cpp", {"find": "find", "copy": "::map"}),
    ("steep.rs", {"contains": "contains", "clone": "clone", "format": "format"}),
])
def test_system_code_is_folded_into_the_users_line(cc, libprof, tmp_path, name, callees):
    source = PROGRAMS / name
    if source.suffix == ".cpp":
        cc(source, "-O2", compiler="g++")
    else:
        harness.run("rustc", "--edition=2021", "-O", "-g", source, "-o", tmp_path / "program")
    report = json.loads(libprof("growth", "--format=json", USUAL_SIZES, "./program", "{}").stdout)
    causes = {cause["line"]: cause for cause in steep_causes(report)}
    stated = marks(source)
    assert len(steep_causes(report)) == len(callees)
    for case, callee in callees.items():
        cause = causes[stated["inner", case]]
        assert cause["growth"] == "n^2" and callee in cause["through"]
        assert cause["file"] == cause["outer_file"] == str(source)


def test_a_library_that_is_called_once_has_both_ends_within_it(cc, libprof, tmp_path):
    (tmp_path / "site-packages").mkdir()
    library = cc(PROGRAMS / "steep.c", "-O2", "-g0", "-shared", "-fPIC", "-Dmain=enter",
                 name="site-packages/libsteep.so")
    cc("int enter(int, char **); int main(int n, char **v) { return enter(n, v); }", library)
    report = json.loads(libprof("growth", "--format=json", "--sizes=10,20,40,80", "--at=100000",
                                "./program", "hidden", "{}").stdout)
    assert pick(steep_causes(report), "growth", "function", "outer_function", "object") == [
        ("n^2", "hidden", "hidden", str(library))]


def test_sorts_trees_and_tables_raise_no_alarm(cc, libprof):
    program = cc(PROGRAMS / "gentle.cpp", "-O2", compiler="g++")
    report = json.loads(libprof("growth", "--format=json", USUAL_SIZES, "--max-order=1.5",
                                "--at=100000000", program, "{}").stdout)
    assert {cause["growth"] for cause in report["causes"]} == {"n", "n log n"}
    line = marks(PROGRAMS / "gentle.cpp")["inner", "chains"]
    assert any(cause["line"] == line and "still short" in str(cause["doubt"])
               for cause in report["causes"])


@pytest.mark.parametrize("arguments, message", [
    (["true", "{}"], "needs the sizes"),
    (["--sizes=1,2,4", "true", "{}"], "at least 4 sizes"),
    (["--sizes=1,2,2,4", "true", "{}"], "larger than the one before"),
    (["--sizes=1,2,4,8k", "true", "{}"], "positive whole numbers"),
    (["--sizes=0,2,4,8", "true", "{}"], "positive whole numbers"),
    (["--sizes=" + ",".join(map(str, range(1, 14))), "true", "{}"], "at most 12"),
    ([USUAL_SIZES, "--", "true", "input"], "a command with {} in place of the size"),
    ([USUAL_SIZES, "--", "cc", "-O2", "-c", "input.c"], "a command with {} in place of the size"),
    ([USUAL_SIZES, "--at=500", "true", "{}"], "at least the largest size"),
    ([USUAL_SIZES, "--max-order=n", "true", "{}"], "--max-order needs a number"),
    ([USUAL_SIZES, "a", "b", "c", "d"], "a: No such file"),
])
def test_a_bad_request_is_refused(libprof_sanitized, arguments, message):
    assert message in libprof_sanitized("growth", *arguments, status=2).stderr


def test_a_failed_run_is_an_error(steep, quadratic, libprof):
    result = libprof("growth", USUAL_SIZES, "--", steep, "{}", status=2)
    assert result.stderr == ("the size is missing\n"
                             "libprof: the command failed at size 100, with status 3\n")
    failed = harness.run_tool(steep.parent, steep, status=3).file
    result = libprof("growth", *quadratic[:-1], failed, status=2)
    assert "a run that failed (exit 3)" in result.stderr


def test_profiles_of_another_program_are_refused(quadratic, tool, libprof):
    other = tool("--metric=estimate", "true").file
    assert "different programs" in libprof("growth", *quadratic[:-1], other, status=2).stderr


@pytest.mark.parametrize("order, message", [([0, 1, 3, 2], "in the order of --sizes"),
                                            ([0, 1, 2, 2], "is given twice")])
def test_profiles_out_of_order_are_refused(quadratic, libprof, order, message):
    sizes, *files = quadratic
    assert message in libprof("growth", sizes, *(files[i] for i in order), status=2).stderr


def test_a_child_that_a_signal_ends_is_mentioned(libprof):
    result = libprof("growth", "--sizes=1,2,3,4", "--", "sh", "-c",
                     "[ {} != 3 ] || sh -c 'kill $$'; true")
    assert re.fullmatch(r"libprof: at size 3, a signal ended \S*sh, .*\n", result.stderr)


def test_a_child_that_outlives_the_command_leaves_no_file(libprof, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    os.mkfifo(tmp_path / "gate")
    gate = os.open(tmp_path / "gate", os.O_RDWR)
    libprof("growth", "--sizes=1,2,3,4", "--", "sh", "-c",
            "[ {} != 4 ] || { exec 3<gate; read line <&3 & echo $! >child; }",
            env={"TMPDIR": temporary})
    child = os.pidfd_open(int((tmp_path / "child").read_text()))
    os.close(gate)
    assert select.select([child], [], [], harness.TIMEOUT)[0]
    os.close(child)
    assert not list(temporary.iterdir())


def test_a_terminal_shows_progress_and_an_interruption_leaves_nothing(tmp_path):
    ours, theirs = pty.openpty()
    command = [harness.COMMAND, "growth", USUAL_SIZES, "sleep", "{}"]
    with harness.started(command, stderr=theirs, stdout=subprocess.DEVNULL,
                         env=harness.environment(TMPDIR=tmp_path)) as process:
        os.close(theirs)
        shown = b""
        while b"\033[K" not in shown:
            shown += os.read(ours, 100)
        assert b"running n = 100, size 1 of 4" in shown
        process.terminate()
        assert process.wait(harness.TIMEOUT) == -signal.SIGTERM
    os.close(ours)
    assert not list(tmp_path.iterdir())
