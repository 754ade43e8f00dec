"""`libprof source` and `libprof asm`, and what all the commands that need detail share."""

import os
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

import harness
import reader
from reports import as_csv, as_json, pick, words

WORDS = harness.TESTS / "programs/detail/words.c"
LINES = WORDS.read_text().splitlines()
COMMANDS = [["source", "main"], ["asm", "main"], ["loops"], ["coverage"], ["order", "--linker=lld"]]


def line_with(text):
    (number,) = [number for number, line in enumerate(LINES, 1) if text in line]
    return number


@pytest.fixture
def source(tmp_path):
    return Path(shutil.copy(WORDS, tmp_path))


@pytest.fixture
def program(cc, tool, source):
    """Unoptimized, and profiled once."""
    program = cc(source, "-O0")
    tool("--detail=line", program)
    return program


def own_instructions_by_line(file):
    """Of words.c, in a callgrind file without compressed names or positions."""
    costs, path, is_call = Counter(), "", False
    for line in file.read_text().splitlines():
        if line.startswith(("fl=", "fi=", "fe=")):
            path = line
        elif line[:1].isdigit() and not is_call and path.endswith("/words.c"):
            number, cost = map(int, line.split())
            costs[number] += cost
        is_call = line.startswith("calls=")
    return +costs


@pytest.mark.parametrize("detail, flags", [
    ("line", "-O0"), ("line", "-O2"), ("instruction", "-O2"), ("line", "-O2 -fno-plt"),
])
def test_lines_equal_callgrinds_and_add_up(cc, tool, libprof, tmp_path, detail, flags):
    # Callgrind would charge lazy binding to the first call's line.
    program = cc(WORDS, *flags.split(), "-Wl,-z,now")
    harness.run(harness.VALGRIND, "--tool=callgrind", "--callgrind-out-file=theirs",
                "--compress-strings=no", "--compress-pos=no", program, cwd=tmp_path)
    file = tool(f"--detail={detail}", program).file

    rows = as_json(libprof, "source", "words.c")["lines"]
    ours = +Counter({row["line"]: row["instructions"] for row in rows})
    assert len(ours) > 15
    assert ours == own_instructions_by_line(tmp_path / "theirs")

    self_costs = reader.read_whole(file).instructions
    for name in ["main", "compare"]:
        for command, table in [("source", "lines"), ("asm", "instructions")]:
            rows = as_json(libprof, command, name)[table]
            assert sum(row["instructions"] for row in rows) == self_costs[name] > 0


def test_a_line_shows_its_executions_and_library_calls(program, libprof_sanitized, tmp_path):
    rows = as_json(libprof_sanitized, "source", "words.c")["lines"]
    assert [(row["line"], row["text"]) for row in rows] == list(enumerate(LINES, 1))

    tests = len("thequickbrownfoxjumpsoverit") + 7
    loop = rows[line_with("strlen(text)") - 1]
    assert (loop["executions"], loop["library_calls"]) == (tests, tests)
    assert loop["library_functions"] == "strlen"
    profile = reader.read(*tmp_path.glob("libprof.out.*"))
    assert loop["library_cost"] == profile.inclusive["count_letters", "strlen"]
    assert rows[line_with("abort()") - 1]["executions"] == 0
    assert rows[line_with('{{"the"') - 1]["executions"] == 1  # cleared by a `rep stos`


def test_a_function_is_shown_with_context(program, libprof):
    first = line_with("int digits(")
    rows = as_csv(libprof, "source", "digits", "--context=1")
    assert [int(row["line"]) for row in rows] == list(range(first, first + 7))
    assert "return 1;" in libprof("source", "digits", "--context=99").stdout
    assert "letters" not in libprof("source", "digits", "--context=99").stdout
    assert "..." in words(libprof("source", "score", "--context=0").stdout)


def test_a_functions_own_file_comes_before_those_inlined(cc, tool, libprof, tmp_path):
    (tmp_path / "spin.h").write_text(
        "static inline void spin(void) { for (volatile int i = 0; i < 99; i++); }\n")
    tool("--detail=line", cc('#include "spin.h"\nvolatile int n;\nint main() { n++; spin(); }\n'))
    rows = as_json(libprof, "source", "main", "--context=0")["lines"]
    assert [Path(row["file"]).name for row in (rows[0], rows[-1])] == ["program.c", "spin.h"]
    assert rows[-1]["executions"] in (99, 100)  # the first test may be compiled apart


def test_what_cannot_be_shown_is_explained(program, libprof):
    assert "library code" in libprof("source", "strlen", status=2).stderr
    assert "library code" in libprof("asm", "strlen", status=2).stderr
    assert "words.c" in libprof("source", "other.c", status=2).stderr
    assert "with -g" in libprof("source", "_start", status=2).stderr
    assert "name a function" in libprof("asm", status=2).stderr


def test_a_changed_source_is_reported_and_not_shown(program, source, libprof):
    before = as_json(libprof, "source", "digits", "--context=0")["lines"]
    source.write_text("\n" + source.read_text())
    for command in [["source", "digits"], ["asm", "digits"], ["coverage"]]:
        result = libprof(*command)
        assert f"{source} has changed since the run" in result.stderr
        assert "number" not in result.stdout
    after = as_json(libprof, "source", "digits")["lines"]
    assert after == [{**row, "text": None} for row in before]


def test_a_source_edited_before_the_run_is_suspected(program, source, libprof):
    assert "rebuilt" not in libprof("source", "main").stderr
    os.utime(program, (0, 0))
    assert "may not have been rebuilt" in libprof("source", "main").stderr


def test_a_moved_source_is_found(program, source, libprof, tmp_path):
    (tmp_path / "moved").mkdir()
    source.rename(tmp_path / "moved/words.c")
    assert "No such file" in libprof("source", "digits").stderr
    assert "number < 10" in libprof("source", "digits", "--source-dir=moved").stdout


@pytest.mark.parametrize("build_id", ["sha1", "none"])
def test_a_changed_program_is_reported(cc, tool, libprof_sanitized, build_id):
    libprof = libprof_sanitized
    program = cc(WORDS, "-O0", f"-Wl,--build-id={build_id}")
    first = tool("--detail=line", program).file
    loops = libprof("loops", first)
    assert loops.stderr == ""

    cc(WORDS, "-O2", f"-Wl,--build-id={build_id}")
    for command in [["asm", "main"], ["coverage"], ["order", "--linker=lld"]]:
        result = libprof(*command, status=2)
        assert f"{program} has changed since the run" in result.stderr and result.stdout == ""
    assert libprof("loops").stdout == loops.stdout

    second = tool("--detail=line", program).file
    assert "between the runs" in libprof("coverage", first, second, status=2).stderr
    mixed = libprof("loops", first, second)
    assert "left out" in mixed.stderr and "main" not in mixed.stdout

    program.write_text("no longer a program")
    assert "cannot be read" in libprof("asm", "main", second, status=2).stderr


def test_a_profile_without_detail_names_the_option(cc, tool, libprof):
    tool(cc(WORDS))
    for command in COMMANDS:
        option = "--detail=instruction" if command[0] == "asm" else "--detail=line"
        assert option in libprof(*command, status=2).stderr


@pytest.mark.parametrize("flags", ["-O0", "-O2 -no-pie", "-O0 -m32"])
def test_asm_decodes_as_objdump_does(cc, tool, libprof_sanitized, flags):
    program = cc(WORDS, "-fno-inline", *flags.split())
    tool("--detail=instruction", program)
    rows = as_json(libprof_sanitized, "asm", "main", "--syntax=intel")["instructions"]
    listing = harness.run("objdump", "--disassemble=main", "-Mintel", "--no-show-raw-insn", program)
    theirs = re.findall(r"^ +([0-9a-f]+):\t(\w+)", listing.stdout, re.M)
    assert [int(row["address"], 16) for row in rows] == [int(at, 16) for at, _ in theirs]
    for row, (_, mnemonic) in zip(rows, theirs):
        assert row["text"].startswith(mnemonic) or mnemonic not in ("call", "ret", "push", "rep")

    calls = {row["targets"]: (row["executions"], row["library_calls"], row["line"]) for row in rows}
    assert calls["count_letters"] == (7, 0, line_with("total += score"))
    assert calls["qsort"] == (1, 1, line_with("qsort("))
    assert calls["complain"] == (0, 0, line_with("complain(argv"))


def test_asm_needs_no_symbols(cc, tool, libprof_sanitized):
    file = tool("--detail=line", cc(WORDS, "-s")).file
    profile = reader.read(file)
    (name,) = [caller for caller, callee in profile.arcs if callee == "qsort"]
    rows = as_json(libprof_sanitized, "asm", name)["instructions"]
    assert sum(row["instructions"] for row in rows) == profile.instructions[name]
    assert "stripped" in libprof_sanitized("order", "--linker=lld", status=2).stderr
    assert "with -g" in libprof_sanitized("coverage", status=2).stderr


@pytest.mark.parametrize("detail", ["line", "instruction"])
def test_callgrind_annotate_shows_the_same_lines(cc, tool, libprof, detail):
    file = tool(f"--detail={detail}", cc(WORDS, "-O0")).file
    line = as_json(libprof, "source", "words.c")["lines"][line_with("letters++") - 1]
    annotated = harness.run("callgrind_annotate", "--show=Ir", "--threshold=100", file).stdout
    assert re.search(rf"^ *{line['instructions']} .*letters\+\+;", annotated, re.M)


def test_wall_profiles_work_too(cc, tool, libprof_sanitized):
    tool("--metric=wall", "--detail=line", cc(WORDS, "-O0"))
    rows = as_json(libprof_sanitized, "source", "words.c")["lines"]
    assert rows[line_with('printf("%d') - 1]["library_cost"] > 0
    assert "Lib.Seconds" in libprof_sanitized("asm", "main").stdout
    loops = as_json(libprof_sanitized, "loops", "--filter=count_letters")["loops"]
    assert loops[0]["cost"] >= loops[0]["library_function_cost"] > 0


REGIONS = """
    #include <libprof.h>
    #include <string.h>
    volatile long sink;
    int main(int argc, char **argv)
    {
        for (int round = 0; round < 4; round++) {
            LIBPROF_REGION_BEGIN(round ? "later" : "first");
            for (int i = 0; i < 100; i++)
                sink += strlen(argv[0]);
            LIBPROF_REGION_END();
        }
        for (int i = 0; i < 1000; i++)
            sink++;
    }
"""


@pytest.mark.parametrize("detail", ["line", "instruction"])
def test_regions_change_no_line_and_no_loop(cc, tool, libprof_sanitized, detail):
    def figures(source):
        file = tool(f"--detail={detail}", cc(source, "-O0", "-Wl,-z,now")).file
        reader.read_whole(file)
        lines = as_json(libprof_sanitized, "source", "main", file)["lines"]
        loops = as_json(libprof_sanitized, "loops", file)["loops"]
        return (pick(lines, "line", "executions", "instructions", "library_calls"),
                pick(loops, "line", "iterations", "cost", "own_instructions", "library_function"))

    # The same instructions, with a request that no tool serves.
    unserved = REGIONS.replace("volatile", """#define VG_USERREQ__LIBPROF_REGION_BEGIN 0x58580000
        volatile""")
    lines, loops = figures(REGIONS.replace("volatile", "\nvolatile"))
    assert (lines, loops) == figures(unserved)
    assert (11, 400, 400) in [(line, runs, calls) for line, runs, _, calls in lines]
    assert "strlen" in [loop[-1] for loop in loops]


def test_a_header_is_one_file_from_any_directory(cc, tool, libprof, tmp_path):
    (tmp_path / "twice.h").write_text("\n\nstatic int twice(int n) { return 2 * n; }\n")
    for name in "left", "right":
        (tmp_path / name).mkdir()
        (tmp_path / name / "use.c").write_text(
            f'#include "../twice.h"\nint {name}(void) {{ return twice(0); }}\n')
    tool("--detail=line", cc("int left(), right(); int main() { return left() + right(); }", "-O0",
                             tmp_path / "left/use.c", tmp_path / "right/use.c"))
    rows = as_json(libprof, "source", "twice.h", "--context=0")["lines"]
    assert pick(rows, "file", "executions") == [(str(tmp_path / "twice.h"), 2)]


def test_a_profile_of_nothing_is_called_that(cc, tool, libprof):
    tool("--detail=line", "--collect-atstart=no", cc(WORDS))
    assert "no program code was counted" in libprof("coverage", status=2).stderr


def test_long_line_is_wrapped_whole(cc, tool, libprof):
    comment = " ".join(f"word{n}" for n in range(60))
    tool("--detail=line", cc(f"int main(void) {{ return 0; }} /* {comment} */"))
    text = libprof("source", "main").stdout
    assert comment in " ".join(text.split()) and max(map(len, text.splitlines())) <= 160


def test_instructions_without_a_line_stay_in_their_functions_file(tool, libprof, cc):
    tool("--detail=line", cc(WORDS, "-O2", compiler="clang"))
    rows = as_csv(libprof, "source", "main")
    assert {Path(row["file"]).name for row in rows if int(row["line"]) == 0} == {"words.c"}
