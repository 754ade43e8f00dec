"""Reads the `#libprof` records that tell what the calls did."""

import csv
import re
from pathlib import Path
from typing import Any

COLUMNS = {
    "process": "pid part command program ending elapsed overhead voluntary involuntary "
               "code data heap stacks anonymous",
    "thread": "id pid tid number name instructions calls running kernel locks",
    "function": "function kind line address kernel longest bytes",
    "bucket": "function bits calls",
    "syscall": "context function name error subject vdso count",
    "wait": "kind subject function caller file line count total longest",
    "blocked": "context function thread kind subject count total longest",
}


def read(file: Path, kind: str) -> list[dict[str, Any]]:
    text = file.read_text()
    names = dict(re.findall(r"(?m)^c?fn=\((\d+)\) (.*)$", text)
                 + re.findall(r'(?m)^#libprof fn (\d+) .* "(.*)"$', text))

    def value(column: str, word: str) -> str | int:
        if column in ("function", "caller"):
            return str(names[word])
        return int(word) if word.isdigit() else word

    rows = csv.reader(re.findall(rf"(?m)^#libprof {kind} (.*)$", text), delimiter=" ")
    return [{column: value(column, word) for column, word in zip(COLUMNS[kind].split(), row)}
            for row in rows]


def by(column: str, file: Path, kind: str) -> dict[Any, dict[str, Any]]:
    return {record[column]: record for record in read(file, kind)}
