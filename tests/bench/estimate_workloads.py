"""The workloads on which --metric=estimate is scored, and their inputs."""

import random
import shutil
import subprocess
from pathlib import Path

import programs
from programs import WORKLOADS, build

# The model and its prices were chosen by their scores on these. The rest were picked unscored, and
# play no part. One that prompts a change to the model moves here, and a new one takes its place.
FITTED = ("sqlite", "perl", "python", "cc1", "xz", "sort", "storm", "awk", "git", "grep", "find",
          "tar", "clock", "map", "math", "mem", "split", "zstd")


def write_history(directory: Path, lines: list[str]) -> None:
    chance = random.Random(2)
    files = [lines[500 * i:500 * (i + 1)] for i in range(20)]
    script = []
    for commit in range(1500):
        number = chance.randrange(len(files))
        for _ in range(10):
            files[number][chance.randrange(500)] = chance.choice(lines)
        text = "".join(files[number])
        script.append(f"commit refs/heads/main\ncommitter A <a@example.org> {commit} +0000\n"
                      f"data 5\nedit\nM 644 inline file{number}\ndata {len(text)}\n{text}\n")
    subprocess.run(["git", "init", "-q", "-b", "main", directory], check=True)
    subprocess.run(["git", "-C", directory, "fast-import", "--quiet"], input="".join(script),
                   text=True, check=True)


def write_inputs(directory: Path) -> None:
    lines = (directory / "lines.txt").read_text().splitlines(keepends=True)
    write_history(directory / "history", lines)
    for copy in "ab":
        shutil.copytree("/usr/include", directory / "tree" / copy, symlinks=True)
    rows = [line.split() for line in lines[:60000]]
    (directory / "rows.xml").write_text("<rows>{}</rows>".format("".join(
        f'<row id="{number}"><key>{key}</key></row>' for key, number, _ in rows)))
    (directory / "pairs.txt").write_text("".join(
        f"{key} {rows[int(number) // 2][0]}\n" for key, number, _ in rows))
    (directory / "rules.mk").write_text("".join(
        f"all: {key}.o\n{key}.o: lines.txt; cc -DROW={number} -o $@ $<\n"
        for key, number, _ in rows[:10000]))
    subprocess.run(["g++", "-g", "-S", WORKLOADS / "index.cpp"], cwd=directory, check=True)
    subprocess.run(["zip", "-qr", "linux.zip", "tree/a/linux"], cwd=directory, check=True)


def prepare(directory: Path) -> dict[str, list[str]]:
    """Writes the inputs, and returns each workload's command. Its files go to the folder `out`."""
    common = programs.prepare(directory)
    write_inputs(directory)
    subprocess.run(["g++", "-O2", WORKLOADS / "map.cpp", "-o", directory / "map"], check=True)
    headers = sorted(str(path.relative_to(directory)) for path in directory.glob("tree/*/**/*.h")
                     if path.is_file())[:8000]
    return {
        **{name: command for name, command in common.items() if name in FITTED},
        "awk": ["mawk", '{ n[substr($1, 1, 4)] += $2; printf "%s %d\\n", $1, $2 }', "lines.txt"],
        "git": ["git", "-C", "history", "log", "-p"],
        "grep": ["grep", "-r", "define.*MAX", "tree"],
        "find": ["find", "tree", "-size", "+8k"],
        "tar": ["tar", "cf", "-", "tree"],
        "clock": [build(WORKLOADS / "clock.c", directory)],
        "map": [str(directory / "map")],
        "math": [build(WORKLOADS / "math.c", directory, "-lm")],
        "mem": [build(WORKLOADS / "mem.c", directory)],
        "split": ["split", "-l", "200", "lines.txt", "out/"],
        "zstd": ["zstd", "--single-thread", "--no-asyncio", "-c", "lines.txt"],

        "as": ["as", "index.s", "-o", "out/index.o"],
        "column": ["column", "-t", "short.txt"],
        "comm": ["comm", "--nocheck-order", "lines.txt", "lines.txt"],
        "dash": ["dash", "-c", 'while read key number rest; do echo "$number"; done < pairs.txt'],
        "dd": ["dd", "if=lines.txt", "of=out/copy", "bs=128"],
        "file": ["file", *headers[:40]],
        "hexdump": ["hexdump", "-C", "short.txt"],
        "iconv": ["iconv", "-f", "UTF-8", "-t", "UTF-16", *["lines.txt"] * 3],
        "make": ["make", "-rn", "-f", "rules.mk"],
        "realpath": ["realpath", *headers],
        "shuf": ["shuf", "--random-source=lines.txt", "lines.txt"],
        "stat": ["stat", *headers],
        "strings": ["strings", "lines.txt"],
        "tsort": ["tsort", "pairs.txt"],
        "unzip": ["unzip", "-q", "linux.zip", "-d", "out"],
        "wc": ["wc", "-l", *headers],
        "xmllint": ["xmllint", "--format", "rows.xml"],
        "zip": ["zip", "-qr", "-", "tree/a/linux"],
    }
