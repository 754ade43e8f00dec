"""Findings about needless waits: many forms in C, each remedy in each language, and the reports.

How long a wait lasts depends on the machine's load. So these tests look at all findings, held back
or not, and never at the size of a saving.
"""

import csv
import json
import re

import pytest

import harness
from harness import COMMAND, TESTS, run
from reports import as_json

FOLDER = TESTS / "programs/findings/stalls"
KINDS = ["delayed-send", "held-lock", "polling-sleep"]


def command(*words):
    return run(COMMAND, *words)


def waits_in(*files):
    found = as_json(command, "findings", "--all", *files)["findings"]
    return [finding for finding in found if finding["kind"] in KINDS]


def marks_in(source, pattern):
    """Yields the number of each line that matches, and the pattern's groups."""
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if match := re.search(pattern, line):
            yield number, *match.groups()


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    """Maps the name of each form to its result and its profile."""
    program = harness.compile_source(tmp_path_factory.mktemp("forms"), FOLDER / "forms.c", "-w")
    ran = harness.run_tool(program.parent, program)
    lines = [line.split() for line in ran.stdout.splitlines()]
    return {name: (result, program.parent / f"libprof.out.{ran.pid}.{number}")
            for number, (name, result) in enumerate(lines, 1)}


def test_only_the_marked_forms_have_a_finding(forms):
    expected = [(form, kind, line)
                for line, kind, form in marks_in(FOLDER / "forms.c", r"/\* ([a-z-]+): (\w+) \*/")]
    found = [(form, finding["kind"], finding["line"])
             for form, (_, file) in forms.items() for finding in waits_in(file)]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("slow, mended", [
    ("pieces", "pieces_with_writev"), ("pieces", "pieces_with_one_write"),
    ("children", "children_with_blocking_wait"), ("flag", "flag_with_condition")])
def test_a_remedy_keeps_the_result(forms, slow, mended):
    assert forms[slow][0] == forms[mended][0] != "0"


@pytest.mark.parametrize("name, compiler, words, options", [
    ("waits.cpp", ["g++", "-O2", "-w", "-pthread"],
     ["one write or writev", "unlock before", "std::condition_variable"], ["--metric=wall"]),
    ("waits.rs", ["rustc", "--edition=2021", "-O"],
     ["set_nodelay", "drop the guard", "a blocking read"], [])], ids=["c++", "rust"])
def test_remedies_in_other_languages(tmp_path, tool, name, compiler, words, options):
    run(*compiler, "-g", FOLDER / name, "-o", tmp_path / "program")
    slow, mended = tool(*options, "./program"), tool(*options, "./program", "mended")
    found = sorted(waits_in(slow.file), key=lambda finding: finding["kind"])
    expected = sorted((kind, name, line)
                      for line, kind in marks_in(FOLDER / name, r"; // ([a-z-]+)$"))
    assert [(row["kind"], row["file"].rpartition("/")[2], row["line"]) for row in found] == expected
    assert all(word in row["remedy"] for word, row in zip(words, found, strict=True))
    assert mended.stdout == slow.stdout and waits_in(mended.file) == []


def test_elapsed_time_is_kept_apart_from_cpu_time(forms):
    file = forms["pieces"][1]
    report = as_json(command, "findings", "--all", file)
    first = report["findings"][0]
    assert (first["saving_ns"], first["saving_percent"], first["cost_ns"]) == (0, 0, 0)
    assert first["elapsed_saving_percent"] == pytest.approx(
        100 * first["elapsed_saving_ns"] / report["estimated_elapsed_ns"], abs=0.01)

    def printed(form):
        return command("findings", "--all", f"--format={form}", file).stdout

    assert re.match(r"Needless waits\..* of elapsed time\.\n", printed("text"))
    row = next(csv.DictReader(printed("csv").splitlines()))
    assert int(row["elapsed_saving_ns"]) == first["elapsed_saving_ns"] > 0
    result = json.loads(printed("sarif"))["runs"][0]["results"][0]
    assert "of the elapsed time" in result["message"]["text"]
    assert result["properties"]["elapsed_saving_percent"] == first["elapsed_saving_percent"]


def test_a_comparison_leaves_waits_out(forms):
    report = as_json(command, "diff", forms["pieces_with_writev"][1], forms["pieces"][1])
    assert [change for change in report["findings"] if change["kind"] in KINDS] == []
