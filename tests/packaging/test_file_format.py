"""docs/file-format.md describes every record that libprof reads and writes, column by column."""

import re

import harness
from reports import KEPT

PATTERNS = {"NUMBER": r"\d+", "FN": r"\d+", "FILE": r"\d+", "ADDRESS": r"(0|0x[0-9a-f]+)",
            "TEXT": r'"([^"]|"")*"', "WORD": "[a-z]+", "COST": r"\d+ \d+ \d+",
            "STEPS": r"\d+(,\d+)*"}
DEFINITIONS = {"fl", "fn"}  # These define ids, and fill no table of the profile.


def type_of(column):
    if column.startswith("["):
        return f"[{type_of(column[1:-1])}]"
    if column.startswith('"'):
        return "TEXT"
    return next((word for word in column.split() if word in PATTERNS), "NUMBER")


def documented_records():
    page = (harness.SOURCE / "docs/file-format.md").read_text()
    tables = "".join(re.findall(r"(?m)^\| Record \| Columns \|.*\n(?:\|.*\n)+", page))
    return {name: [type_of(column) for column in columns.split(", ")]
            for name, columns in re.findall(r"(?m)^\| `([\w-]+)` \| (.*?) \|", tables)}


def test_the_page_has_the_columns_of_every_record():
    listed = harness.run(harness.BUILD / "tests/unit/list_records").stdout.splitlines()
    documented = {name: columns for name, columns in documented_records().items()
                  if name not in DEFINITIONS}
    assert documented == {name: columns for name, *columns in map(str.split, listed)}


def test_written_records_are_as_the_page_says(libprof):
    patterns = {name: " ".join(PATTERNS[column.strip("[]")] for column in columns)
                for name, columns in documented_records().items()}
    seen = set()
    for profile in KEPT.glob("v1-*.out"):
        records = libprof("merge", "-o", "-", profile).stdout.partition("\ntotals:")[2]
        for name, columns in re.findall(r"(?m)^#libprof (\w+) (.*)$", records):
            assert re.fullmatch(patterns[name] + r"( \w+=\d+)*", columns), (name, columns)
            seen.add(name)
    assert seen >= {"process", "cause", "code", "syscall"}
