"""Asks libprof-symbolize about addresses, by the protocol of libprof/debuginfo/protocol.h."""

import os
import re
from collections import namedtuple

from harness import BUILD, TOOL_DIR, run

HELPER = TOOL_DIR / "libprof-symbolize"
SANITIZED = BUILD / "tests/unit/symbolize"

Frame = namedtuple("Frame", "function definition place")  # each place is (file, line)
Answer = namedtuple("Answer", "chains symbols problem")


def stamp_of(path):
    build_id = re.search(r"Build ID: (\w+)", run("readelf", "-n", path).stdout)
    if build_id:
        return "build-id:" + build_id[1]
    value = 0xcbf29ce484222325
    for byte in path.read_bytes():
        value = (value ^ byte) * 0x100000001b3 % 2**64
    return f"fnv:{value:016x}"


def encode(objects):
    fields = []
    for path, stamp, addresses in objects:
        fields += ["o", path, stamp]
        for address in addresses:
            fields += ["a", address]
    return b"".join(os.fsencode(str(field)) + b"\0" for field in fields)


def decode(output):
    """Returns an Answer for each object."""
    fields = iter(output.split(b"\0"))
    strings, chains, answers, answer = [None], [()], [], Answer([], [], None)

    def numbers(count):
        return [int(next(fields)) for _ in range(count)]

    while (kind := next(fields)) != b"e":
        if kind == b"s":
            strings.append(os.fsdecode(next(fields)))
        elif kind == b"f":
            name, home, first_line, file, line, outer = numbers(6)
            frame = Frame(strings[name], (strings[home], first_line), (strings[file], line))
            chains.append((frame, *chains[outer]))
        elif kind == b"a":
            frame, name, start = numbers(3)
            answer.chains.append(chains[frame])
            answer.symbols.append((strings[name], start))
        else:
            assert kind == b"o"
            answers.append(answer._replace(problem=strings[numbers(1)[0]]))
            answer = Answer([], [], None)
    assert list(fields) == [b""]
    assert len(set(strings)) == len(strings) and len(set(chains)) == len(chains)
    return answers


def symbolize(path, stamp, addresses, *options, program=SANITIZED, **keywords):
    request = encode([(path, stamp, addresses)])
    answer, = decode(run(program, *options, input=request, text=False, **keywords).stdout)
    assert len(answer.chains) == len(addresses)
    return answer
