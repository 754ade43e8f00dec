"""Runs the programs in cases and scale. Each states in its header what it calls.

  // build: COMMAND             run in order; {src}, {out} and {dir} are filled in
  // options: FLAGS             for Valgrind
  // needs: root | x86 | arm64
  // also: VARIANT...           ways to build it besides O2, O0 and clang; join them with +
  // not: VARIANT (REASON)
  // calls: NAME N              library calls made by the first process
  // calls-from: CALLER NAME N  those made directly by CALLER
  // child-calls: NAME N        library calls summed over all other processes
  // arcs: CALLER CALLEE N      calls between any two functions
  // path: NAME... N            calls along the paths that end so
  // others: REASON             it may call library functions that its source does not name
  // exit: N | signal N

Prose comes before the directives. Any other line among them is an error.
"""

import os
import re
import resource
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

import reader
from case_header import USUAL_VARIANTS, read_header
from harness import CONFIG, INCLUDES, TESTS, run

FLAGS = {
    "O2": "",
    "O0": "-O0",
    "O3": "-O3",
    "Os": "-Os",
    "clang": "-gdwarf-4 -Dnoipa=noinline",
    "musl": "",
    "m32": "-m32",
    "lazy": "-Wl,-z,lazy",
    "now": "-Wl,-z,now",
    "no-plt": "-fno-plt",
    "no-pie": "-fno-pie -no-pie",
    "ibt": "-fcf-protection=full -Wl,-z,ibtplt",
    "static": "-static",
    "static-pie": "-static-pie",
    "no-debug": "-g0",
    "hidden": "-fvisibility=hidden",
    "stripped": "-s",
    "no-section-headers": "-s",
    "gold": "-fuse-ld=gold",
    "lld": "-fuse-ld=lld",
    "mold": "-fuse-ld=mold",
    "no-loader": "-Wl,--no-dynamic-linker",  # musl-gcc names one even in a static link
    "retpoline": "-mindirect-branch=thunk -mfunction-return=thunk",
    "inline-retpoline": "-mindirect-branch=thunk-inline",
    "retpoline-plt": "-Wl,-z,retpolineplt",
    "large-model": "-mcmodel=large",
    "large-pages": "-Wl,-z,max-page-size=0x200000",
    "one-segment": "-Wl,-z,noseparate-code,--hash-style=sysv",
    "sorted-sections": "-ffunction-sections -Wl,--gc-sections,--sort-section=name",
    "lto": "-flto",
    "branch-protection": "-mbranch-protection=standard",
    "bti-plt": "-mbranch-protection=standard -fno-pie -no-pie -Wl,-z,force-bti",
    "pac-plt": "-mbranch-protection=standard -Wl,-z,pac-plt",
}
COMPILERS = {"clang": {"gcc": "clang", "g++": "clang++"}, "musl": {"gcc": "musl-gcc"}}

CPU = "arm64" if "arm64-linux" in CONFIG["platforms"] else "x86"
# What a case or a variant names if it is for the other CPU.
FOREIGN = {
    "arm64": {"x86", "m32", "ibt", "retpoline", "inline-retpoline", "retpoline-plt", "large-model"},
    "x86": {"arm64", "branch-protection", "bti-plt", "pac-plt"},
}[CPU]
RESPELLED = {"-mtls-dialect=gnu2": "-mtls-dialect=desc"} if CPU == "arm64" else {}

# Calls that start-up files and compilers add to what the source says.
IMPLIED = {"__libc_start_main", "__cxa_finalize", "__cxa_atexit", "__getauxval", "getauxval"}
IMPLIED_BY = {"clang": {"memset", "memcpy"}}


@cache
def header(source):
    return read_header(source, FLAGS)


def directives(source, key):
    return header(source)[key]


def words(source, key):
    return " ".join(directives(source, key)).split()


@dataclass
class Case:
    source: Path
    variant: list

    def __str__(self):
        return f"{self.source.stem}:{'+'.join(self.variant)}"

    def build(self, directory):
        program = directory / "program"
        for line in directives(self.source, "build"):
            command = [RESPELLED.get(word, word).format(src=self.source, out=program, dir=directory)
                       for word in shlex.split(line)]
            if command[0] in ("gcc", "g++", "musl-gcc"):
                command += INCLUDES
                for name in self.variant:
                    command[0] = COMPILERS.get(name, {}).get(command[0], command[0])
                    command += FLAGS[name].split()
            run(*command, cwd=directory)
        if "no-section-headers" in self.variant:
            drop_section_headers(program)
        return program

    def skip_if_impossible(self):
        m32 = "m32" in self.variant or "-m32" in words(self.source, "build")
        if m32 and "x86-linux" not in CONFIG["platforms"]:
            pytest.skip("this Valgrind has no 32-bit platform")
        if "root" in words(self.source, "needs") and os.geteuid():
            pytest.skip("only root can do what this program does")

    def status(self):
        [ending] = directives(self.source, "exit")
        return int(ending.replace("signal ", "-"))

    def may_call(self):
        implied = IMPLIED.union(*(IMPLIED_BY.get(name, ()) for name in self.variant))
        return implied | set(re.findall(r"\w+", self.source.read_text()))


def drop_section_headers(program):
    with program.open("r+b") as elf:
        for offset, size in (0x28, 8), (0x3c, 4):  # e_shoff; e_shnum and e_shstrndx
            elf.seek(offset)
            elf.write(bytes(size))


def all_cases():
    for source in sorted(TESTS.glob("programs/cases/*.c*")):
        left_out = [line.split()[0] for line in directives(source, "not")]
        if "musl-gcc" in words(source, "build"):
            left_out.append("clang")
        for variant in *USUAL_VARIANTS, *words(source, "also"):
            parts = variant.split("+")
            if variant not in left_out and FOREIGN.isdisjoint(parts + words(source, "needs")):
                yield Case(source, parts)
    for source in sorted(TESTS.glob("programs/scale/*.c")):
        yield Case(source, ["O2"])


def forbid_core_files():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


@pytest.mark.parametrize("case", all_cases(), ids=str)
def test_case(case, tool, tmp_path):
    check_case(case, tool, tmp_path)


def check_case(case, tool, tmp_path):
    case.skip_if_impossible()
    result = tool(*words(case.source, "options"), case.build(tmp_path), status=case.status(),
                  preexec_fn=forbid_core_files)
    own = [file for file in result.files if file.name.split(".")[2] == str(result.pid)]
    assert own, result.log
    first = reader.read_whole(*own).without_unwinder_setup()
    children = reader.read_whole(*set(result.files) - set(own)).without_unwinder_setup()

    counters = {"calls": lambda name: first.calls[name],
                "child-calls": lambda name: children.calls[name]}
    if "-s" not in (FLAGS[name] for name in case.variant):
        counters |= {
            "calls-from": lambda caller, name: first.calls[name] and first.arcs[caller, name],
            "arcs": lambda caller, callee: first.arcs[caller, callee],
            "path": first.calls_along,
        }
    faults = []
    for key, count in counters.items():
        for line in directives(case.source, key):
            *names, expected = shlex.split(line)
            if count(*names) != int(expected):
                faults.append(f"{key}: {line}, but counted {count(*names)}")
    if not directives(case.source, "others"):
        faults += [f"counted {name}, which it does not call"
                   for name in (first.calls + children.calls).keys() - case.may_call()]
    assert not faults, "\n".join(faults)
