"""The workloads on which --metric=estimate is scored, and their inputs."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import programs
from programs import WORKLOADS, build

# The model and its prices were chosen by their scores on these. The rest played no part.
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
    (directory / "rows.json").write_text(json.dumps(
        [{"id": i, "key": line[:3], "tags": line.split()} for i, line in enumerate(lines[:30000])]))
    (directory / "pi.bc").write_text("scale = 900; 4 * a(1)\n")


def prepare(directory: Path) -> dict[str, list[str]]:
    """Writes the inputs, and returns each workload's command. Its files go to the folder `out`."""
    common = programs.prepare(directory)
    write_inputs(directory)
    subprocess.run(["g++", "-O2", WORKLOADS / "map.cpp", "-o", directory / "map"], check=True)
    cplusplus = subprocess.check_output(["g++", "-print-file-name=libstdc++.so"], text=True).strip()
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

        "bash": ["bash", "-c", 'for ((i = 0; i < 30000; i++)); do a[i % 97]="x$i"; echo $i; done'],
        "bc": ["bc", "-l", "pi.bc"],
        "bzip2": ["bzip2", "-c", "short.txt"],
        "chmod": ["chmod", "-R", "u+r", "tree"],
        "cp": ["cp", "-r", "tree/a", "out"],
        "cpp": [programs.compiler("cc1plus"), "-quiet", "-E", "-o", "out/all.ii", "-imultiarch",
                subprocess.check_output(["gcc", "-print-multiarch"], text=True).strip(),
                "-include", "bits/stdc++.h", "/dev/null"],
        "cut": ["cut", "-d", " ", "-f", "2", *["lines.txt"] * 3],
        "diff": ["diff", "-r", "--no-dereference", "tree/a", "tree/b"],
        "du": ["du", "-a", "tree"],
        "gzip": ["gzip", "-c", "short.txt"],
        "jq": ["jq", "group_by(.key) | map(.[0])", "rows.json"],
        "ls": ["ls", "-lR", "tree"],
        "m4": ["m4", "-Drow=translit(column, a-m, A-M)", "short.txt"],
        "nm": ["nm", "-DC", *[cplusplus] * 5],
        "objdump": ["objdump", "-d", str(shutil.which("tar"))],
        "od": ["od", "-td4", "short.txt"],
        "readelf": ["readelf", "-Wsr", *[cplusplus] * 5],
        "sed": ["sed", "-E", r"s/([a-f]+)([0-9])/\2\1/", "short.txt"],
        "tree": ["tree", "-sD", "tree"],
        "uniq": ["uniq", "-c", "lines.txt"],
    }
