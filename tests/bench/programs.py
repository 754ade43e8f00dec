"""The workloads: real programs, and their inputs."""

import random
import subprocess
from pathlib import Path

WORKLOADS = Path(__file__).resolve().parent / "workloads"


def build(source: Path, directory: Path, *flags: str, name: str = "") -> str:
    program = directory / (name or source.stem)
    subprocess.run(["gcc", "-O2", "-fno-builtin", "-pthread", source, "-o", program, *flags],
                   check=True)
    return str(program)


def compiler(name: str) -> str:
    return subprocess.check_output(["gcc", f"-print-prog-name={name}"], text=True).strip()


def compile_cplusplus(directory: Path) -> list[str]:
    """Writes the input, and returns the command."""
    subprocess.run(["g++", "-E", WORKLOADS / "index.cpp", "-o", directory / "index.ii"], check=True)
    return [compiler("cc1plus"), "-quiet", "-O1", "index.ii", "-o", "index.s"]


def prepare(directory: Path) -> dict[str, list[str]]:
    """Writes the inputs, and returns each workload's command."""
    chance = random.Random(1)
    lines = "".join(f"{chance.getrandbits(40):x} {i} row\n" for i in range(400_000))
    (directory / "lines.txt").write_text(lines)
    (directory / "short.txt").write_text(lines[:1_500_000])
    (directory / "unit.c").write_text("".join(
        f"int f{i}(int *a, int n) {{ int s = {i}; for (int k = 0; k < n; k++) "
        f"s += a[k] > {i} ? a[k] * s : a[n - k] / {i + 3}; return s; }}\n" for i in range(60)))
    return {
        "sqlite": ["sqlite3", ":memory:", f".read {WORKLOADS / 'db.sql'}"],
        "perl": ["perl", str(WORKLOADS / "words.pl")],
        "python": ["/usr/bin/python3", str(WORKLOADS / "records.py")],
        "sort": ["sort", "--parallel=1", "lines.txt"],
        "xz": ["xz", "-T1", "-c", "short.txt"],
        "cc1": [compiler("cc1"), "-quiet", "-O2", "unit.c", "-o", "unit.s"],
        "cc1plus": compile_cplusplus(directory),
        "smbstatus": ["smbstatus"],
        "storm": [build(WORKLOADS / "storm.c", directory)],
        "workers": [build(WORKLOADS / "workers.c", directory)],
    }


def prepare_short(directory: Path) -> dict[str, list[str]]:
    """As `prepare`, for runs that are mostly translation. A command may start with options."""
    project = directory / "project"
    project.mkdir()
    units = [f"unit{i}" for i in range(8)]
    for unit in units:
        (project / f"{unit}.c").write_text(
            f'#include <stdio.h>\nvoid {unit}(int n) {{ while (n--) printf("%d\\n", n); }}\n')
    (project / "Makefile").write_text(f"all: {' '.join(unit + '.o' for unit in units)}\n")
    for arguments in ["init", "--quiet"], ["add", "."]:
        subprocess.run(["git", "-C", project, *arguments], check=True)
    subprocess.run(["gcc", "-E", project / "unit0.c", "-o", directory / "small.i"], check=True)
    return {
        "true": ["true"],
        "ls -l": ["ls", "-l"],
        "git status": ["git", "-C", "project", "status"],
        "cc1": [compiler("cc1"), "-quiet", "-O2", "small.i", "-o", "small.s"],
        "make -j2": ["--trace-children=yes", "make", "-j2", "--always-make", "-C", "project"],
        "forks.sh": ["--trace-children=yes", "bash", str(WORKLOADS / "forks.sh")],
    }
