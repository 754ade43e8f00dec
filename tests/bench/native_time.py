"""Samples a native run with perf, and divides its CPU time among the rows of libprof's table.

Time in the kernel goes to the row of the code that caused it. That in execve and exit belongs to
no row, and is left out. Sampling the kernel needs root.
"""

import bisect
import struct
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from native_rows import Mapping, row_of

PERIOD_NS = 400_000
REGISTERS = ("rax rbx rcx rdx rsi rdi rbp rsp rip flags cs ss ds es fs gs "
             "r8 r9 r10 r11 r12 r13 r14 r15").split()
COMM, FORK, SAMPLE, MMAP = 3, 7, 9, 10  # kinds of record in perf's file
IS_EXEC, EXCLUDES_KERNEL = 0x2000, 0x20
NEEDED_FIELDS, WORD_FIELDS, IGNORED_FIELDS = 0x3027, 0x108, 0x8000  # of a sample


def sampled(command: list[str], file: Path) -> list[str]:
    """The command that writes the samples to the file."""
    return ["perf", "record", "-q", "-B", "-N", "--no-bpf-event", "-m", "2048", "-e", "cpu-clock",
            "-c", str(PERIOD_NS), "--call-graph", "dwarf,8192", "-o", str(file), "--", *command]


@cache
def kernel_symbols() -> list[tuple[int, str]]:
    lines = Path("/proc/kallsyms").read_text().splitlines()
    return sorted((int(row[0], 16), row[2]) for row in map(str.split, lines))


def starts_or_ends_process(chain: tuple[int, ...]) -> bool:
    symbols = kernel_symbols()
    return any(symbols[bisect.bisect(symbols, (address + 1,)) - 1][1] in
               ("do_exit", "do_execveat_common", "bprm_execve", "load_elf_binary")
               for address in chain)


def row_of_sample(data: bytes, at: int, names: list[str], mappings: list[Mapping]) -> str | None:
    """`at` is the sample's call chain. The registers and the stack follow it."""
    def take(count: int) -> tuple[int, ...]:
        nonlocal at
        at += 8 * count
        return struct.unpack_from(f"<{count}Q", data, at - 8 * count)

    if starts_or_ends_process(take(*take(1))) or not mappings or take(1) == (0,):
        return None
    registers = dict(zip(names, take(len(names))))
    [size] = take(1)
    [used] = struct.unpack_from("<Q", data, at + size) if size else [0]
    return row_of(mappings, registers, data[at:at + used])


def records_in_order(data: bytes, at: int, end: int) -> list[tuple[int, int, int, int]]:
    """The time, kind, flags and place of each record that matters."""
    records = []
    while at < end:
        kind, flags, size = struct.unpack_from("<IHH", data, at)
        if kind in (COMM, FORK, SAMPLE, MMAP):
            [time] = struct.unpack_from("<Q", data, at + (24 if kind == SAMPLE else size - 8))
            records.append((time, kind, flags, at + 8))
        at += size
    return sorted(records)


def nanoseconds_by_row(file: Path) -> Counter[str]:
    data = file.read_bytes()
    attributes, _, start, size = struct.unpack_from("<4Q", data, 24)
    [fields] = struct.unpack_from("<Q", data, attributes + 24)
    [register_mask] = struct.unpack_from("<Q", data, attributes + 80)
    if fields & ~(WORD_FIELDS | IGNORED_FIELDS) != NEEDED_FIELDS:
        raise SystemExit(f"perf's samples have unexpected fields: {fields:#x}")
    if data[attributes + 40] & EXCLUDES_KERNEL:
        raise SystemExit("perf may not sample the kernel here, so its time would be missing")
    names = [name for bit, name in enumerate(REGISTERS) if register_mask >> bit & 1]
    mappings: dict[int, list[Mapping]] = defaultdict(list)
    rows: Counter[str] = Counter()
    for _, kind, flags, at in records_in_order(data, start, start + size):
        pid, parent = struct.unpack_from("<II", data, at + (8 if kind == SAMPLE else 0))
        if kind == COMM and flags & IS_EXEC:
            mappings[pid] = []
        elif kind == FORK:
            mappings[pid] = list(mappings[parent])
        elif kind == MMAP:
            address, length, offset = struct.unpack_from("<3Q", data, at + 8)
            path = data[at + 64:data.index(0, at + 64)].decode(errors="surrogateescape")
            mappings[pid].append(Mapping(address, address + length, offset, path))
        elif kind == SAMPLE:
            chain = at + 24 + 8 * (fields & WORD_FIELDS).bit_count()
            if row := row_of_sample(data, chain, names, mappings[pid]):
                rows[row] += PERIOD_NS
    return rows
