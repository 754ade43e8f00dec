"""Generates programs that tally their own calls, and compares the tallies with the profile.

For a long run: LIBPROF_SEEDS=300 make check PYTESTFLAGS='-n auto -k random_program'
"""

import os
import random
from collections import Counter

import pytest

import reader
from harness import CONFIG, TESTS
from test_cases import Case

SEEDS = int(os.environ.get("LIBPROF_SEEDS", 10))

# The statements of random_program.h.
LEAVES = "QUERY POINTER RANDOM LENGTH PARSE COPY MOVE FORMAT ALLOCATE".split()
CALLS = ["DIRECT", "DIRECT", "INDIRECT"]
DETOURS = "SEARCH SORT SIGNAL CATCH CATCH THROW THROW THROW THREAD COROUTINE YIELD YIELD".split()

LINKINGS = ["lazy", "now", "no-plt", "no-pie", "ibt", "lld", "static", "static-pie"]
if "x86-linux" in CONFIG["platforms"]:
    LINKINGS += ["m32", "m32+no-pie"]
OPTIONS = ["--metric=instructions", "--metric=wall", "--detail=line", "--max-contexts=100"]


def function(generator, name, names):
    def leaf():
        return f"LEAF_{generator.choice(LEAVES)}()"

    def transfer(kinds):
        return f"{generator.choice(kinds)}({generator.choice(names)})"

    def statement():
        percent = generator.randint(20, 90)
        return generator.choice([
            f"for (int i = {generator.randint(1, 3)}; i; i--) sink = {leaf()};",
            f"if (GO_ON({percent})) sink = {transfer(CALLS)};",
            f"if (GO_ON({percent})) {{ {transfer(DETOURS)}; }}",
            f"if (GO_ON({percent})) {{ {transfer(DETOURS)}; }}",
            f"if (GO_ON({percent // 2})) return {transfer(CALLS)};",
        ])

    body = [statement() for _ in range(generator.randint(0, 6))] + [f"return {leaf()};"]
    return "\n    ".join([f"OPAQUE long {name}(long depth) {{ FROM({name});", *body]) + "\n}\n"


def program(generator):
    names = [f"f{i}" for i in range(generator.randint(6, 24))]
    return (
        "// build: gcc -O2 -g -fno-builtin -U_FORTIFY_SOURCE -pthread {src} -o {out}\n"
        "// exit: 0\n"
        f"#define GENERATED(X) {' '.join(f'X({name})' for name in names)}\n"
        f'#include "{TESTS}/programs/random_program.h"\n'
        + "".join(function(generator, name, names) for name in names)
    )


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_program(seed, tool, tmp_path):
    generator = random.Random(seed)
    source = tmp_path / "random.c"
    source.write_text(program(generator))
    level = generator.choice(["O0", "O2", "O2", "O3", "Os"])
    linking = generator.choice(LINKINGS).split("+")
    case = Case(source, [level, *linking, *["clang"] * (seed % 3 == 0)])
    result = tool(OPTIONS[seed % len(OPTIONS)], case.build(tmp_path))
    profile = reader.read_whole(result.file).without_unwinder_setup()

    tallied = Counter({(caller, callee): int(count)
                       for caller, callee, count in map(str.split, result.stdout.splitlines())})
    callers = {caller for caller, _ in tallied}
    # The compiler may turn a function's calls to itself into a loop.
    expected = {arc: count for arc, count in tallied.items() if arc[0] != arc[1]}
    counted = {(caller, callee): count for (caller, callee), count in profile.arcs.items()
               if caller in callers and caller != callee and not is_start_up(callee)}
    assert counted == expected, case

    by_function = Counter()  # every generated function makes a call, so the rest are the library's
    for (_, callee), count in tallied.items():
        if callee not in callers:
            by_function[callee] += count
    assert by_function and by_function == {name: profile.calls[name] for name in by_function}, case


def is_start_up(name):
    """Lazy binding, and the way that 32-bit code finds its own address."""
    return name == "(dynamic loader)" or name.startswith("__x86.get_pc_thunk")
