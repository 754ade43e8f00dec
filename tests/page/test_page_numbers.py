"""The page writes a figure just as the command does."""

import random
import re

from made_profiles import profile_text


def awkward_values(step, most):
    """Those around each change of unit and each tie in rounding, and some of every size."""
    chance = random.Random(step)
    edges = [int(step ** power * factor) + nudge for power in range(6)
             for factor in (1, 1.05, 1.25, 2.35, 9.95, 99.95, step - 0.05) for nudge in (-1, 0, 1)]
    drawn = [chance.getrandbits(bits) for bits in range(1, 53) for _ in range(2)]
    return sorted({value for value in edges + drawn if value <= most})


def shown_by_command(text, name):
    """The cells of each row of a text table, by the name that the pattern finds in the row."""
    rows = (re.split(r"\s{2,}", line.strip()) for line in text.splitlines())
    return {cell: row for row in rows for cell in row if re.fullmatch(name, cell)}


def test_counts_and_durations(page, libprof, tmp_path):
    values = awkward_values(1000, 2 ** 53)
    threads = [f'thread {n} 42 {n} {n} "t{n}" {value} 0 {value} 0 0'
               for n, value in enumerate(values, 1)]
    (tmp_path / "profile").write_text(profile_text([("main", 1, 1)], *threads))
    expected = shown_by_command(libprof("threads", "--top=0", "profile").stdout, r"t\d+")
    page.open("profile", route="view=threads")
    page.click(".more", f"Show more ({len(values) - 200} left)")
    assert len(page.rows()) == len(values)
    for row in page.records():
        assert {row["Instructions"], row["Running"], row["Idle"]} <= set(expected[row["Name"]])


def test_bytes(page, libprof, tmp_path):
    values = awkward_values(1024, 2 ** 53)[1:]
    calls = [f'syscall 1 1 "s{n}" "???" "???" 0 1 {value} 1' for n, value in enumerate(values)]
    (tmp_path / "profile").write_text(profile_text([("main", 1, 1)], *calls))
    text = libprof("syscalls", "--by=name", "--top=0", "profile").stdout
    expected = shown_by_command(text, r"s\d+")
    page.open("profile", route="view=syscalls&by=name")
    assert len(page.rows()) > 150
    for row in page.records():
        assert row["Bytes"] in expected[row["System call"]]


def test_percentages(page, libprof, tmp_path):
    # Of this total, every odd multiple of the step is a tie between two hundredths of a percent.
    step = 70_000_000_001
    costs = [multiple * step + nudge for multiple in range(1, 60) for nudge in (-1, 0, 1)]
    paths = [(f"main f{n}", 1, cost) for n, cost in enumerate(costs)]
    rest = 20_000 * step - sum(costs)
    (tmp_path / "profile").write_text(profile_text([("main", 1, rest), *paths]))
    expected = shown_by_command(libprof("flat", "--all", "--top=0", "profile").stdout, r"f\d+|main")
    page.open("profile", route="kind=all")
    assert len(page.rows()) == len(costs) + 1
    for row in page.records():
        assert {row["Self"], row["Pct."].removesuffix("%")} <= set(expected[row["Name"]])
