"""Follows each remedy of the detectors and of the C library's tables, to the letter.

The programs in findings/remedies consist of trials. A trial runs twice: as it is slow, and then as
the words of one remedy would mend it. Each run dumps a profile, and prints a hash of its output and
those words. libprof must give these very words for the slow run, and the mended run must have the
same output at less cost.
"""

from dataclasses import dataclass

import pytest

import harness
from harness import BUILD, COMMAND, TESTS, run
from reports import as_json

FOLDER = TESTS / "programs/findings/remedies"
NO_OUTPUT = "0"


@dataclass
class Run:
    output: str
    words: str
    cost_ns: int
    remedies_shown: list


def runs_of(program, *arguments):
    ran = harness.run_tool(program.parent, "--quiet", program, *arguments)
    dumps = sorted((file for file in ran.files if file.name.count(".") == 3),
                   key=lambda file: int(file.suffix[1:]))
    for line, dump in zip(ran.stdout.splitlines(), dumps, strict=True):
        report = as_json(lambda *words: run(COMMAND, *words), "findings", "--all", dump)
        yield Run(*line.split("\t"), report["estimated_ns"],
                  [finding["remedy"] for finding in report["findings"]])


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    """Pairs of a slow run and a mended one."""
    c, cxx, rust = (tmp_path_factory.mktemp(name) for name in ("c", "cxx", "rust"))
    harness.compile_source(c, FOLDER / "trials.c", "-w", "-lm", "-Wl,-z,now")
    harness.compile_source(cxx, FOLDER / "trials.cpp", "-w", "-Wl,-z,now", compiler="g++")
    helper = harness.compile_source(rust, FOLDER / "for_rust.c", "-c", "-fPIC", name="helper.o")
    run("rustc", "--edition=2021", "-O", "-g", FOLDER / "trials.rs", f"-Clink-arg={helper}",
        "-Clink-arg=-lc", "-o", rust / "program")
    runs = [*runs_of(c / "program"), *runs_of(cxx / "program"),
            *runs_of(cxx / "program", "again"), *runs_of(rust / "program")]
    return list(zip(runs[::2], runs[1::2], strict=True))


def test_each_remedy_has_a_trial(trials):
    remedies = run(BUILD / "tests/programs/findings/list_rows", "remedies").stdout.splitlines()
    assert set(remedies) == {slow.words for slow, _ in trials}


def test_each_trial_is_given_its_remedy(trials):
    assert not [slow for slow, _ in trials if slow.words not in slow.remedies_shown]


def test_no_remedy_changes_the_output(trials):
    assert not [slow.words for slow, mended in trials
                if slow.output != mended.output or slow.output == NO_OUTPUT]


def test_each_remedy_saves_a_tenth(trials):
    assert not [(slow.words, slow.cost_ns, mended.cost_ns) for slow, mended in trials
                if mended.cost_ns > 0.9 * slow.cost_ns]
