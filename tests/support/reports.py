"""What the tests of the reports share."""

import csv
import io
import json
from collections.abc import Callable
from subprocess import CompletedProcess
from typing import Any

import harness

Command = Callable[..., CompletedProcess[str]]
Row = dict[str, Any]

KEPT = harness.TESTS / "profiles"

WITHOUT_PATHS = [["flat"], ["flat", "--all"], ["callers", "malloc"], ["objects"],
                 ["show", "malloc"]]
WITH_PATHS = [["paths", "malloc"], ["tree"], ["threads"], ["waits"]]
TABLES = WITHOUT_PATHS + WITH_PATHS


def as_json(libprof: Command, *arguments: object, **options: object) -> Any:
    return json.loads(libprof(*arguments, "--format=json", **options).stdout)


def as_csv(libprof: Command, *arguments: object, **options: object) -> list[Row]:
    return list(csv.DictReader(io.StringIO(libprof(*arguments, "--format=csv", **options).stdout)))


def pick(rows: list[Row], *keys: str) -> list[tuple[Any, ...]]:
    return [tuple(row[key] for key in keys) for row in rows]


def by_name(rows: list[Row]) -> dict[str, Row]:
    return {row["name"]: row for row in rows}


def words(text: str) -> list[str]:
    """The lines, with the blanks that align them reduced to one."""
    return [" ".join(line.split()) for line in text.splitlines()]


def stacks(text: str) -> dict[str, int]:
    return {stack: int(weight) for stack, weight in (line.rsplit(" ", 1)
                                                     for line in text.splitlines())}
