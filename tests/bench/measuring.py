"""Runs commands in pairs, and measures them."""

import ctypes
import os
import resource
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import harness

ENVIRONMENT = harness.environment(LC_ALL="C.UTF-8", PYTHONHASHSEED=0, PERL_HASH_SEED=0,
                                  VALGRIND_OPTS="",
                                  VALGRIND_LIB=harness.TOOL_DIR)
AGAIN = " again"
TOOLS = {
    "none": ["--tool=none"],
    "libprof": ["--tool=libprof"],
    "plain": ["--tool=libprof", "--findings=no"],
    "wall": ["--tool=libprof", "--metric=wall"],
    "estimate": ["--tool=libprof", "--metric=estimate"],
    "branches": ["--tool=libprof", "--metric=estimate", "--branch-sim=yes"],
    "stats": ["--tool=libprof", "--call-stats=yes"],
    "detail": ["--tool=libprof", "--detail=instruction"],
    "callgrind": ["--tool=callgrind"],
}


@dataclass
class Run:
    cpu_seconds: float
    elapsed_seconds: float
    peak_megabytes: float
    file_megabytes: float


def under(tool: str, command: list[str]) -> list[str]:
    return [harness.VALGRIND, "-q", *TOOLS[tool], *command]


def adopt_orphans() -> None:
    """libprof's keeper is no child of the profiled process, but its time must count."""
    set_child_subreaper = 36
    ctypes.CDLL(None).prctl(set_child_subreaper, 1, 0, 0, 0)


def reap_orphans() -> list[resource.struct_rusage]:
    usages = []
    try:
        while True:
            usages.append(os.wait3(0)[2])
    except ChildProcessError:
        return usages


def twice(tool: str, command: list[str]) -> dict[str, list[str]]:
    """Commands for Rounds: a first run, and a second that has the first one's code cache."""
    return {tool: under(tool, command), tool + AGAIN: under(tool, command)}


def measure(command: list[str], directory: Path, keeps_cache: bool = False) -> Run:
    """The profiles that the command writes stay until the next call."""
    cache = directory / "code-cache"
    if not keeps_cache:
        shutil.rmtree(cache, ignore_errors=True)
    for old in directory.glob("*.out.*"):
        old.unlink()
    # A child of this process would start with its peak memory, so a small program is put between.
    peak = directory / "peak-kilobytes"
    adopt_orphans()
    start = time.perf_counter()
    process = subprocess.Popen(["/usr/bin/time", "-f", "%M", "-o", peak, *command], cwd=directory,
                               env={**ENVIRONMENT, "XDG_CACHE_HOME": str(cache)},
                               stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                               stderr=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - start
    if process.returncode:
        raise SystemExit(f"failed with wait status {process.returncode}: {' '.join(command)}")
    cpu_seconds = sum(each.ru_utime + each.ru_stime for each in [usage, *reap_orphans()])
    size = sum(file.stat().st_size for file in directory.glob("*.out.*"))
    return Run(cpu_seconds, elapsed, int(peak.read_text()) / 1024, size / 2**20)


class Rounds:
    """The commands take turns within each round, since a shared machine's speed drifts."""

    def __init__(self, commands: dict[str, list[str]], directory: Path, count: int) -> None:
        self.rounds = [{name: measure(command, directory, keeps_cache=name.endswith(AGAIN))
                        for name, command in commands.items()} for _ in range(count)]

    def median(self, name: str, figure: str = "cpu_seconds") -> float:
        return float(median(getattr(runs[name], figure) for runs in self.rounds))

    def ratio(self, name: str, to: str) -> float:
        return median(runs[name].cpu_seconds / runs[to].cpu_seconds for runs in self.rounds)

    def first_and_second(self, tool: str) -> str:
        """The ratios to --tool=none of the two runs that `twice` gave."""
        return f"{self.ratio(tool, 'none'):.2f}, {self.ratio(tool + AGAIN, 'none'):.2f}"

    def extra_megabytes(self, name: str, over: str) -> float:
        return median(runs[name].peak_megabytes - runs[over].peak_megabytes for runs in self.rounds)
