"""The parts of the benchmark that set --metric=estimate and the findings beside native runs."""

import argparse
import csv
import os
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from resource import struct_rusage
from statistics import mean, median
from typing import NamedTuple

import estimate_workloads
import harness
import native_time
import reader
from measuring import ENVIRONMENT, under
from native_rows import LOADER, PROGRAM

METRICS = {"estimate": "estimate", "branches": "with branches", "libprof": "instructions",
           "wall": "wall time"}
FEWEST_FAULTS = 1000


def run(command: list[str], directory: Path) -> struct_rusage:
    """Output goes to /dev/zero, since tar and grep do less work for /dev/null."""
    # Old output is only moved away, since ext4 is slow to make files just after many were removed.
    if (directory / "out").exists():
        (directory / "out").rename(tempfile.mkdtemp(dir=directory))
    (directory / "out").mkdir()
    with open("/dev/zero", "w") as sink:
        process = subprocess.Popen(command, cwd=directory, env=ENVIRONMENT,
                                   stdin=subprocess.DEVNULL, stdout=sink, stderr=sink)
    usage: struct_rusage
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"failed with wait status {process.returncode}: {' '.join(command)}")
    return usage


def profile(tool: str, command: list[str], directory: Path) -> list[Path]:
    """The command may start with options of the tool."""
    for old in directory.glob("libprof.out.*"):
        old.unlink()
    run(under(tool, command), directory)
    return list(directory.glob("libprof.out.*"))


def workloads(directory: Path, options: argparse.Namespace) -> Iterator[tuple[str, list[str]]]:
    for name, command in estimate_workloads.prepare(directory).items():
        if not options.only or name in options.only:
            run(command, directory)  # brings its files into the page cache
            yield name, command


def rows_of(files: list[Path]) -> Counter[str]:
    table = harness.run(harness.COMMAND, "flat", "--format=csv", *files).stdout
    rows: Counter[str] = Counter()
    for row in csv.DictReader(table.splitlines()):
        if row["kind"] in ("library", "program", "loader"):
            rows[row["name"]] += int(row["cost"])
    return rows


def shares(rows: Mapping[str, float]) -> dict[str, float]:
    total = sum(rows.values())
    return {name: cost / total for name, cost in rows.items()}


def library(rows: Mapping[str, float]) -> dict[str, float]:
    return {name: cost for name, cost in rows.items() if name not in (PROGRAM, LOADER)}


def overlap(left: Mapping[str, float], right: Mapping[str, float]) -> float:
    others = shares(right)
    return sum(min(share, others.get(name, 0)) for name, share in shares(left).items())


def top(rows: Mapping[str, float]) -> str:
    return max(rows, key=rows.__getitem__, default="")


class Score(NamedTuple):
    overlap: float
    library: float
    has_top: bool
    total: float  # over the native time


def score(rows: Counter[str], native_runs: list[Counter[str]]) -> Score:
    native: Counter[str] = sum(native_runs, Counter())
    return Score(overlap(rows, native), overlap(library(rows), library(native)),
                 top(library(rows)) == top(library(native)),
                 rows.total() / median(each.total() for each in native_runs))


def sum_up(scores: list[Score], is_time: bool) -> str:
    text = (f"overlap {mean(s.overlap for s in scores):.3f}, "
            f"library rows {mean(s.library for s in scores):.3f}, "
            f"top row {sum(s.has_top for s in scores)} of {len(scores)}")
    if is_time:
        text += (f", total off by {mean(abs(s.total - 1) for s in scores):.0%}, "
                 f"at worst {max(max(s.total, 1 / s.total) for s in scores):.2f} times")
    return text


def estimate(directory: Path, options: argparse.Namespace) -> None:
    harness.run(harness.COMMAND, "calibrate", "-o", directory / "prices")
    samples = directory / "perf.data"
    scores: dict[str, dict[str, Score]] = {tool: {} for tool in METRICS}
    print("Overlap with native time, the same among library rows (* with the true top row), total")
    print(f"{'':8}", *(f"{label:>18}" for label in METRICS.values()))
    for name, command in workloads(directory, options):
        native_runs = []
        for _ in range(options.rounds):
            run(native_time.sampled(command, samples), directory)
            native_runs.append(native_time.nanoseconds_by_row(samples))
        print(f"{name:8}", end="")
        for tool in METRICS:
            prices = ["--prices=prices"] if tool in ("estimate", "branches") else []
            rows = rows_of(profile(tool, [*prices, *command], directory))
            new = scores[tool][name] = score(rows, native_runs)
            print(f"   {new.overlap:.2f} {new.library:.2f}{'*' if new.has_top else ' '}",
                  " " * 5 if tool == "libprof" else f"{new.total:5.2f}", end="")
        print(flush=True)
    for group, kept in ("fitted", [True]), ("held out", [False]), ("all", [True, False]):
        for tool, label in METRICS.items():
            chosen = [each for name, each in scores[tool].items()
                      if (name in estimate_workloads.FITTED) in kept]
            if chosen:
                print(f"{group}, {label}: {sum_up(chosen, is_time=tool != 'libprof')}")


def faults(directory: Path, options: argparse.Namespace) -> None:
    print(f"Page faults of the workloads with more than {FEWEST_FAULTS:,}")
    for name, command in workloads(directory, options):
        usages = [run(command, directory) for _ in range(options.rounds)]
        real = median(usage.ru_minflt + usage.ru_majflt for usage in usages)
        if real > FEWEST_FAULTS:
            ours = reader.read(*profile("estimate", command, directory)).costs["PageFaults"].total()
            print(f"{name:8} kernel {real:7,.0f}, estimate {ours:7,} ({ours / real - 1:+.1%})",
                  flush=True)


def first_saving(files: list[Path]) -> float:
    table = harness.run(harness.COMMAND, "findings", "--format=csv", *files).stdout
    return next((float(row["saving_percent"]) for row in csv.DictReader(table.splitlines())), 0)


def waste(directory: Path, options: argparse.Namespace) -> None:
    def seconds(program: Path) -> float:
        usage = run([str(program)], directory)
        return usage.ru_utime + usage.ru_stime

    print("The gain from mending, as a ratio; and the saving, native and as the finding has it")
    print(f"{'':24} {'native':>7} {'estimate':>9} {'instructions':>13} {'native':>7} finding")
    sources = sorted(harness.TESTS.glob("programs/waste/*/*.c*"))
    close: Counter[str] = Counter()
    for source in sources:
        wasteful, mended = directory / "wasteful", directory / "mended"
        build = ["g++" if source.suffix == ".cpp" else "gcc", "-O2", "-g", str(source),
                 *re.findall(r"link: (\S+)", source.read_text())]
        harness.run(*build, "-o", wasteful)
        harness.run(*build, "-DFIXED", "-o", mended)
        native = median(seconds(wasteful) / seconds(mended) for _ in range(3 * options.rounds))
        before, after = (reader.read(*profile("estimate", [str(program)], directory)).costs
                         for program in (wasteful, mended))
        gains = {event: before[event].total() / after[event].total() for event in ("EstNs", "Ir")}
        close.update(event for event, gain in gains.items() if 0.5 <= gain / native <= 2)
        saved = 100 - 100 / native
        predicted = first_saving(profile("libprof", [str(wasteful)], directory))
        close["finding"] += abs(predicted - saved) <= 20
        print(f"{source.stem:24} {native:7.1f} {gains['EstNs']:9.1f} {gains['Ir']:13.1f}",
              f"{saved:6.0f}% {predicted:6.0f}%", flush=True)
    print(f"Of {len(sources)}, within a factor of two: the estimate {close['EstNs']},",
          f"instructions {close['Ir']}; within 20 points: the finding {close['finding']}")


PARTS = (estimate, faults, waste)
