"""Finds the row of libprof's table that a sampled stack belongs to, without libprof.

It unwinds out of glibc with .eh_frame, and names the call by the GOT slot of the calling
instruction, or else by the function that was entered. It knows x86-64 and dynamic linking only.
"""

import bisect
import ctypes
import itertools
import os
import re
import struct
import subprocess
import tempfile
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

GLIBC = re.compile(r"/(lib(c|m|mvec|pthread|dl|rt|resolv|util|nss_(files|dns|compat))\.so|gconv/)")
PROGRAM, LOADER, LOST = "Program code", "Dynamic loader", "(not unwound)"


class Mapping(NamedTuple):
    start: int
    end: int
    offset: int
    path: str


class Frame(NamedTuple):
    start: int
    end: int
    base: str  # the canonical frame address, such as "rsp+8"
    saved: dict[str, str]  # where each register is, such as "c-8"


def at_entry(start: int, end: int) -> Frame:
    return Frame(start, end, "rsp+8", {"ra": "c-8"})


def own_mapping(path: str) -> tuple[int, int]:
    lines = Path("/proc/self/maps").read_text().splitlines()
    start, end = next(line for line in lines if line.endswith(f" {path}")).split()[0].split("-")
    return int(start, 16), int(end, 16)


class Object:
    def __init__(self, path: str) -> None:
        self.path = path
        self.is_loader = "/ld-linux" in path
        self.is_program = not (path == "[vdso]" or GLIBC.search(path) or self.is_loader)
        if path == "[vdso]":
            start, end = own_mapping(path)
            self.copy = tempfile.NamedTemporaryFile(buffering=0)
            self.copy.write(ctypes.string_at(start, end - start))
            self.path = self.copy.name
        self.segments = [(int(row[1], 16), int(row[2], 16), int(row[4], 16))
                         for row in self.table("-l") if row[:1] == ["LOAD"]]

    def table(self, *options: str) -> list[list[str]]:
        text = subprocess.run(["readelf", "-W", *options, self.path], capture_output=True,
                              text=True, env={**os.environ, "LC_ALL": "C"}).stdout
        return [line.split() for line in re.sub(r" \(\w+\)", "", text).splitlines()]

    def address(self, offset: int) -> int:
        return next((offset - start + address for start, address, size in self.segments
                     if start <= offset < start + size), offset)

    def read(self, address: int, count: int) -> bytes:
        for offset, start, size in self.segments:
            if start <= address < start + size:
                with open(self.path, "rb") as file:
                    return os.pread(file.fileno(), count, address - start + offset)
        return b""

    @cached_property
    def slots(self) -> dict[int, str]:
        return {int(row[0], 16): row[4].partition("@")[0] for row in self.table("-r")
                if len(row) > 4 and re.fullmatch("R_X86_64_(JUMP_SLOT|GLOB_DAT|64)", row[2])
                and "@GLIBC_" in row[4]}

    @cached_property
    def imports(self) -> set[str]:
        return set(self.slots.values())

    @cached_property
    def exports(self) -> dict[int, set[str]]:
        """The names at each address, with each IFUNC resolved as it is on this machine."""
        names = defaultdict(set)
        library = ctypes.CDLL(self.path) if re.search(r"/lib[cm]\.so", self.path) else None
        for row in self.table("--dyn-syms"):
            if len(row) > 7 and row[3] in ("FUNC", "IFUNC") and row[6] != "UND":
                name, address = row[7].partition("@")[0], int(row[1], 16)
                if row[3] == "IFUNC" and library and hasattr(library, name):
                    chosen = ctypes.cast(library[name], ctypes.c_void_p).value or 0
                    address = chosen - own_mapping(self.path)[0]
                names[address].add(name.removeprefix("__vdso_"))
        return dict(names)

    @cached_property
    def borrowed(self) -> dict[int, set[str]]:
        """For each address, the names of the short functions that end by jumping there."""
        names: dict[int, set[str]] = defaultdict(set)
        for address, own in self.exports.items():
            frame = self.frame(address)
            if frame and frame.end - address < 32:
                code = self.read(address, frame.end - address)
                if code[-5:-4] == b"\xe9":
                    names[frame.end + struct.unpack("<i", code[-4:])[0]] |= own
        return dict(names)

    @cached_property
    def frames(self) -> list[tuple[int, Frame]]:
        frames, start, end = {}, None, 0
        for row in self.table("-wN", "-wF"):
            if row[3:4] == ["CIE"]:
                start = None
            elif row[3:4] == ["FDE"]:
                start, end = (int(bound, 16) for bound in row[5].removeprefix("pc=").split(".."))
                frames[start] = at_entry(start, end)
            elif row[:1] == ["LOC"]:
                columns = row[2:]
            elif start is not None and len(row) > 2 and len(row[0]) == 16:
                base = "rsp+8" if row[1] == "exp" else row[1]  # a PLT stub has an expression
                frames[int(row[0], 16)] = Frame(start, end, base, dict(zip(columns, row[2:])))
        return sorted(frames.items())

    def frame(self, address: int) -> Frame | None:
        index = bisect.bisect(self.frames, address, key=lambda row: row[0])
        return self.frames[index - 1][1] if index and address < self.frames[index - 1][1].end \
            else None

    def called_name(self, after: int) -> str | None:
        """Of the call that ends at this address, if it goes through a slot."""
        code = self.read(after - 6, 6).rjust(6, b"\0")
        target = after + struct.unpack("<i", code[2:])[0]
        if code[:2] == b"\xff\x15":
            return self.slots.get(target)
        stub = re.match(rb"(?:\xf3\x0f\x1e\xfa)?\xf2?\xff\x25(....)", self.read(target, 11), re.S)
        if code[1] != 0xe8 or not stub:
            return None
        return self.slots.get(target + stub.end() + struct.unpack("<i", stub[1])[0])


load = cache(Object)


def entered_name(library: Object, start: int, importers: list[Object]) -> str:
    choices = library.exports.get(start, set()), library.borrowed.get(start, set())
    imported = (names & importer.imports for importer in importers for names in choices)
    names = next(filter(None, itertools.chain(imported, choices)), {"(unnamed)"})
    return min(names, key=lambda name: (name.startswith("_"), len(name), name))


def row_of(mappings: list[Mapping], registers: dict[str, int], stack: bytes) -> str:
    """`stack` starts at the stack pointer."""
    bottom, at = registers["rsp"], registers["rip"]
    library, entry = None, 0
    for depth in range(200):
        mapping = next((m for m in reversed(mappings) if m.start <= at < m.end), None)
        if not mapping:
            break
        here = load(mapping.path)
        address = here.address(at - mapping.start + mapping.offset)
        if here.is_program:
            if not library or library.is_loader:
                break
            programs = [load(m.path) for m in mappings if load(m.path).is_program]
            return here.called_name(address) or entered_name(library, entry, [here, *programs])
        frame = here.frame(address - (depth > 0)) or at_entry(address, 0)
        library, entry = here, frame.start
        register, offset = frame.base.split("+")
        base, registers["ra"] = registers.get(register, 0) + int(offset), 0
        for register, rule in frame.saved.items():
            place = base + int(rule[1:]) - bottom if rule[0] == "c" else -1
            if 0 <= place <= len(stack) - 8:
                [registers[register]] = struct.unpack_from("<Q", stack, place)
        at, registers["rsp"] = registers["ra"], base
    return PROGRAM if not library else LOADER if library.is_loader else LOST
