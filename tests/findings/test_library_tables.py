"""Walks every row of every library's table, with a wasteful use and an innocent one.

The uses are in findings/uses/SONAME.txt, and may call what support.h there defines:

    repeated-call: getenv secure_getenv
        REPEAT(4000) F(waste ? "HOME" : word(i));

The first line has a kind and the functions that the use is for. The indented lines are C, in which
F is each of those functions in turn, without a prototype. They run twice. With `waste` true, the
function must be part of a finding of that kind. With `waste` false, there must be no such finding.
A function whose symbol has another name is written as in sigsetjmp=__sigsetjmp.

All the uses of a library run in one program, which dumps a profile after each.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

import pytest

import reader
from harness import BUILD, TESTS, run
from reports import as_json

USES = TESTS / "programs/findings/uses"
SONAMES = sorted(path.stem for path in USES.glob("*.txt"))


@dataclass
class Use:
    kind: str
    function: str
    symbol: str
    code: str

    def __str__(self):
        return f"{self.kind} {self.function}"


@dataclass
class Table:
    rows: dict  # the number of each function's row
    remedies: dict  # by (kind, function), for all that the rows name; "" for the kind's own


@pytest.fixture(scope="module")
def tables():
    found = defaultdict(lambda: Table({}, {}))
    for line in run(BUILD / "tests/programs/findings/list_rows").stdout.splitlines():
        soname, row, function, kind, remedy = line.split("\t")
        assert found[soname].rows.setdefault(function, row) == row, f"{function} has two rows"
        if kind:
            found[soname].remedies[kind, function] = remedy
    return found


def uses_of(soname):
    path = USES / f"{soname}.txt"
    blocks = re.findall(r"(?m)^([a-z-]+): (.*)\n((?:    .*\n)+)",
                        path.read_text() if path.exists() else "")
    return [Use(kind, name.split("=")[0], name.split("=")[-1], code)
            for kind, names, code in blocks for name in names.split()]


def versioned_symbols(library):
    """Maps each name to NAME@VERSION. That also reaches symbols which only old programs link to."""
    listed = run("nm", "-D", "--defined-only", "--format=just-symbols", library).stdout.split()
    default_last = sorted(listed, key=lambda symbol: "@@" in symbol)
    return {symbol.split("@")[0]: symbol.replace("@@", "@") for symbol in default_last}


def program_for(uses, symbols):
    parts, calls = ['#include "support.h"'], []
    for number, use in enumerate(uses):
        symbol = symbols[use.symbol]
        parts.append(f'long f{number}(); asm(".symver f{number}, {symbol}");' if "@" in symbol
                     else f'long f{number}() asm("{symbol}");')
        parts += [f"#define F f{number}", f"void use{number}(bool waste)", "{", use.code, "}",
                  "#undef F"]
        calls += [f"    use{number}({waste}); CALLGRIND_DUMP_STATS;" for waste in ("true", "false")]
    main = ["int main(void)", "{", "    prepare(); CALLGRIND_ZERO_STATS;", *calls, "}"]
    return "\n".join(parts + main)


def finding_records(file):
    """The kind of each record, with the function in which its cost shows."""
    text = file.read_text()
    names = dict(re.findall(r"(?m)^c?fn=\((\d+)\) (.*)$", text))
    return {(kind, names[function]) for kind, function in
            re.findall(r'(?m)^#libprof finding "(.*?)" \d+ (\d+) ', text)}


def faults_of(use, wasteful, innocent):
    if (use.kind, use.symbol) not in finding_records(wasteful):
        yield f"{use}: the wasteful use gave {finding_records(wasteful) or 'no finding'}"
    if not reader.read(innocent).calls[use.symbol]:
        yield f"{use}: the innocent use does not call it"
    if any(kind == use.kind for kind, _ in finding_records(innocent)):
        yield f"{use}: the innocent use is a finding"


def test_every_row_has_its_uses(tables):
    assert set(tables) >= set(SONAMES) and "libc.so.6" in SONAMES
    for soname, table in tables.items():
        covered = {(use.kind, use.function) for use in uses_of(soname)}
        missing = table.remedies.keys() - covered
        missing |= table.rows.keys() - {function for _, function in covered}
        assert not missing, f"{USES}/{soname}.txt needs a use for each of {missing}"


@pytest.mark.parametrize("flags", [[], ["-m32"]], ids=["native", "32 bits"])
@pytest.mark.parametrize("soname", SONAMES)
def test_each_use_is_judged_rightly(request, cc, tool, libprof, tables, soname, flags):
    if flags:
        request.getfixturevalue("needs_32_bits")
    library = run("gcc", *flags, f"-print-file-name={soname}").stdout.strip()
    symbols, table = versioned_symbols(library), tables[soname]

    # A library of another version or word size may lack a function. Only the rows for a 64-bit
    # time_t in 32 bits may lack all of theirs.
    uses = [use for use in uses_of(soname) if use.symbol in symbols]
    walked = {table.rows[use.function] for use in uses}
    assert [function for function, row in table.rows.items()
            if row not in walked and (flags or not function.endswith("_time64"))] == []

    program = cc(program_for(uses, symbols), "-std=gnu11", "-O0", "-g0", "-w", f"-I{USES}",
                 "-Wl,-z,now", library, *flags)
    ran = tool("--library=libc", f"--library={soname}", program)
    dumps = sorted((file for file in ran.files if file.name.count(".") == 3),
                   key=lambda file: int(file.suffix[1:]))
    assert len(dumps) == 2 * len(uses)
    results = list(zip(uses, dumps[::2], dumps[1::2]))
    faults = [fault for result in results for fault in faults_of(*result)]
    assert not faults, "\n".join(faults)

    # The command must find the row too, for its remedy. One function of each row shows that.
    with_remedy = {(use.kind, table.rows[use.function]): (use, wasteful)
                   for use, wasteful, _ in results if table.remedies.get((use.kind, use.function))}
    for use, wasteful in with_remedy.values():
        report = as_json(libprof, "findings", "--all", wasteful)
        shown = [row["remedy"] for row in report["findings"]]
        assert table.remedies[use.kind, use.function] in shown, use
