"""Walks the libraries' tables of costly operations, with the programs in findings/operations.

A case is a pair of functions, slow_NAME and mended_NAME, and a comment `WASTE: NAME` on the line
where the finding must stand. The mended function does what the remedy says. A function called
innocent_NAME uses an operation rightly. Each function gets a profile of its own.
"""

import re
from dataclasses import dataclass
from functools import cache

import pytest

from harness import BUILD, COMMAND, INCLUDES, TESTS, run, run_tool
from reports import as_json

PROGRAMS = TESTS / "programs/findings/operations"
CXX = ["-std=c++17", "-O2", "-gdwarf-4", "-pthread", *INCLUDES]
BUILDS = {
    "C": ("gcc", "c_libraries.c", "-fno-builtin-fmod",
          "-O2", "-g", "-pthread", *INCLUDES, "-lz", "-lssl", "-lcrypto",
          "-lm"),
    "libstdc++": ("g++", "cxx.cpp", *CXX),
    "static libc++": ("clang++", "cxx.cpp", *CXX, "-stdlib=libc++", "-static"),
    "Rust": ("rustc", "rust.rs", "--edition=2021", "-O", "-g", "-Clink-arg=requests.o"),
}


@dataclass
class Outcome:
    result: str
    estimated_ns: int
    findings: list


@cache
def rows():
    listed = run(BUILD / "tests/programs/findings/list_operations").stdout
    return [tuple(line.split("\t")) for line in listed.splitlines()]


def outcome_of(result, dump):
    report = as_json(lambda *arguments: run(COMMAND, *arguments), "findings", dump)
    return Outcome(result, report["estimated_ns"], report["findings"])


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """outcomes(build) maps the name of each function to its Outcome."""
    @cache
    def profile(build):
        compiler, source, *flags = BUILDS[build]
        folder = tmp_path_factory.mktemp("operations")
        run("gcc", "-c", "-fPIC", *INCLUDES, PROGRAMS / "requests.c", cwd=folder)
        run(compiler, PROGRAMS / source, "-o", "program", *flags, cwd=folder)
        with open("/dev/zero") as zeros:
            ran = run_tool(folder, "./program", stdin=zeros)
        printed = [line.split() for line in ran.stdout.splitlines()]
        return {name: outcome_of(result, folder / f"libprof.out.{ran.pid}.{number}")
                for number, (name, result) in enumerate(printed, 1)}
    return profile


def of_operations(findings):
    return [row for row in findings if (row["kind"], row["remedy"]) in rows()]


def faults_of_case(slow, mended, line):
    first = slow.findings[0] if slow.findings else {}
    if not of_operations(slow.findings[:1]) or first["line"] != line:
        yield f"the first finding is {first}"
    if slow.result != mended.result:
        yield "the remedy changes the result"
    if mended.estimated_ns > 0.9 * slow.estimated_ns:
        yield f"the remedy turns {slow.estimated_ns} ns into {mended.estimated_ns}"
    if first.get("remedy") in [row["remedy"] for row in mended.findings]:
        yield "the finding stays"


@pytest.mark.parametrize("build", BUILDS)
def test_each_case_is_found_and_its_remedy_works(outcomes, build):
    found = outcomes(build)
    source = (PROGRAMS / BUILDS[build][1]).read_text().splitlines()
    lines = {mark[1]: number for number, line in enumerate(source, 1)
             if (mark := re.search(r"WASTE: (\w+)", line))}
    cases = [name.removeprefix("slow_") for name in found if name.startswith("slow_")]
    assert set(cases) >= lines.keys() - {"cin"}
    faults = [f"{case}: {fault}" for case in cases for fault in
              faults_of_case(found[f"slow_{case}"], found[f"mended_{case}"], lines[case])]
    faults += [f"{name}: {row['evidence']}" for name, outcome in found.items()
               if name.startswith("innocent_") for row in of_operations(outcome.findings)]
    assert not faults, "\n".join(faults)


def test_every_row_has_a_case(outcomes):
    assert len(set(rows())) == len(rows()), "each row needs a remedy of its own"
    shown = {(row["kind"], row["remedy"]) for build in BUILDS
             for name, outcome in outcomes(build).items() if name.startswith("slow_")
             for row in outcome.findings[:1]}
    assert set(rows()) - shown == set()
