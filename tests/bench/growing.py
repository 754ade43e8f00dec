"""The parts of the benchmark that ask whether time and memory follow the size of the job."""

import argparse
import subprocess
from pathlib import Path

import harness
from measuring import Rounds, measure, under
from programs import WORKLOADS, build, compile_cplusplus

SCALE = harness.TESTS / "programs/scale"


def scale_program(name: str, directory: Path) -> str:
    return build(SCALE / f"{name}.c", directory, "-g", *harness.INCLUDES)


def beside_none(command: list[str], directory: Path, count: int) -> Rounds:
    """The last profile stays in the directory."""
    return Rounds({tool: under(tool, command) for tool in ("none", "libprof")}, directory, count)


def overhead(rounds: Rounds) -> str:
    return (f"{rounds.ratio('libprof', 'none'):.2f} times --tool=none, "
            f"{rounds.extra_megabytes('libprof', 'none'):.0f} MB above its "
            f"{rounds.median('none', 'peak_megabytes'):.0f} MB")


def tenfold(directory: Path, options: argparse.Namespace) -> None:
    for name, size in ("dumps", 1200), ("nested-regions", 2000):
        program = scale_program(name, directory)
        for tool in "libprof", "detail":
            rounds = Rounds({"small": under(tool, [program, str(size)]),
                             "large": under(tool, [program, str(10 * size)])},
                            directory, options.rounds)
            print(f"{name} ({tool}): {10 * size:,} take {rounds.ratio('large', 'small'):.1f} times",
                  f"as long as {size:,}", flush=True)


def names(directory: Path, options: argparse.Namespace) -> None:
    for name, size in ("regions", 200_000), ("generated-code", 100_000):
        command = [scale_program(name, directory), str(size)]
        peaks = {tool: measure(under(tool, command), directory).peak_megabytes
                 for tool in ("none", "libprof", "detail")}
        print(f"{name} {size:,}, peak MB:", ", ".join(f"{t} {mb:.0f}" for t, mb in peaks.items()))


def share_cut(file: Path) -> float:
    """The share of the instructions that lie under (paths cut)."""
    roots = harness.run(harness.COMMAND, "folded", "--depth=1", file).stdout.splitlines()
    costs = {root: int(cost) for root, cost in (line.rsplit(" ", 1) for line in roots)}
    return costs.get("(paths cut)", 0) / sum(costs.values())


def paths(directory: Path, options: argparse.Namespace) -> None:
    """One round is enough, since neither paths nor memory vary as time does."""
    commands = {
        "clang": ["clang++", "-fintegrated-cc1", "-O1", "-S", str(WORKLOADS / "vector.cpp")],
        "cc1plus": compile_cplusplus(directory),
        "node": ["node", str(WORKLOADS / "squares.js")],
    }
    for name, command in commands.items():
        rounds = beside_none(command, directory, 1)
        [file] = directory.glob("libprof.out.*")
        print(f"{name}: {share_cut(file):.1%} under (paths cut), {overhead(rounds)},",
              f"file {rounds.median('libprof', 'file_megabytes'):.0f} MB", flush=True)


def coroutines(directory: Path, options: argparse.Namespace) -> None:
    goroutines = str(directory / "goroutines")
    subprocess.run(["go", "build", "-o", goroutines, WORKLOADS / "goroutines.go"], check=True)
    commands = {"100,000 coroutines": [scale_program("coroutines", directory), "100000"],
                "15,000 goroutines": [goroutines, "15000"]}
    for name, command in commands.items():
        print(f"{name}: {overhead(beside_none(command, directory, options.rounds))}", flush=True)


PARTS = (tenfold, names, paths, coroutines)
