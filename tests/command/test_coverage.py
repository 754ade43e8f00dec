"""`libprof coverage`."""

import json
import re

import pytest

import harness
from reports import as_json, pick

WORDS = harness.TESTS / "programs/detail/words.c"
LINES = WORDS.read_text().splitlines()


def counts(tracefile):
    """The executions of words.c's lines by number, and the calls of its functions by name."""
    (record,) = [part for part in tracefile.split("end_of_record") if f"SF:{WORDS}\n" in part]
    lines = {int(line): int(count) for line, count in re.findall(r"DA:(\d+),(\d+)$", record, re.M)}
    return lines, {name: int(count) for count, name in re.findall(r"FNDA:(\d+),(.*)", record)}


@pytest.mark.parametrize("arguments", [[], ["odd"]])
def test_agrees_with_gcov(cc, tool, libprof, tmp_path, arguments):
    harness.run(cc(WORDS, "-O0", "--coverage", name="counted"), *arguments, cwd=tmp_path)
    report = harness.run("gcov", "--json-format", "-t", *tmp_path.glob("*.gcda"), cwd=tmp_path)
    (theirs,) = json.loads(report.stdout)["files"]
    their_lines = {line["line_number"]: line["count"] for line in theirs["lines"]}

    tool("--detail=line", cc(WORDS, "-O0"), *arguments)
    lines, functions = counts(libprof("coverage").stdout)

    assert functions == {each["name"]: each["execution_count"] for each in theirs["functions"]}
    common = lines.keys() & their_lines.keys()
    assert len(common) > 25 and any(lines[number] == 0 for number in common)
    assert {n: lines[n] for n in common} == {n: their_lines[n] for n in common}

    # The differences that the manual explains.
    assert {LINES[number - 1] for number in lines.keys() - common} == {"{", "}"}
    for number in their_lines.keys() - common:
        is_label = re.fullmatch(r" *(case \d+|default|done):", LINES[number - 1])
        assert is_label or LINES[number] == "{"


def test_genhtml_renders_it(cc, tool, libprof_sanitized, tmp_path):
    tool("--detail=line", cc(WORDS, "-O0"))
    (tmp_path / "words.info").write_text(libprof_sanitized("coverage").stdout)
    (summary,) = as_json(libprof_sanitized, "coverage", "--summary")["files"]
    result = harness.run("genhtml", "-o", "pages", "words.info", cwd=tmp_path)
    # lcov 2.3 remarks that it derives the functions' last lines, which lcov 1 could not read.
    assert [line for line in result.stderr.splitlines()
            if "derive_function_end_line" not in line and "to suppress this" not in line] == []
    assert f"({summary['lines_run']} of {summary['lines']} lines)" in result.stdout
    assert "(5 of 7 functions)" in result.stdout
    (page,) = (tmp_path / "pages").rglob("words.c.gcov.html")
    assert re.search(r"(lineNoCov|tlaUNC).* 0 : +abort\(\);", page.read_text())


def test_runs_add_up(cc, tool, libprof):
    program = cc(WORDS, "-O0")
    files = [tool("--detail=line", program).file, tool("--detail=instruction", program, "odd").file]
    (one, _), (other, _) = (counts(libprof("coverage", file).stdout) for file in files)
    lines, functions = counts(libprof("coverage", *files).stdout)
    assert one != other and lines == {number: one[number] + other[number] for number in one}
    assert (functions["main"], functions["complain"], functions["never_called"]) == (2, 1, 0)


@pytest.mark.parametrize("compiler, flags", [
    ("gcc", "-O2 -gdwarf-5"), ("gcc", "-O0 -no-pie -gz"), ("gcc", "-O0 -gsplit-dwarf"),
    ("clang", "-O0"), ("clang", "-O2 -fuse-ld=lld"),
])
def test_other_builds(cc, tool, libprof_sanitized, compiler, flags):
    tool("--detail=line", cc(WORDS, *flags.split(), compiler=compiler))
    lines, functions = counts(libprof_sanitized("coverage").stdout)
    assert (functions["main"], functions["never_called"]) == (1, 0)
    assert lines[LINES.index('    puts("never");') + 1] == 0
    assert lines[LINES.index('    printf("%d\\n", total);') + 1] == 1


@pytest.mark.parametrize("flags", ["-fuse-ld=bfd", "-fuse-ld=gold -gz", "-fuse-ld=lld"])
def test_code_that_the_linker_discarded_is_not_listed(cc, tool, libprof_sanitized, flags):
    # It is so long that its rows, which start at address 0, reach past main.
    source = "int sink;\nint main(void) { return 0; }\nvoid unused(void) {\n"
    source += "sink++;\n" * 1500 + "}\n"
    program = cc(source, "-O0", "-ffunction-sections", "-Wl,--gc-sections", *flags.split())
    tool("--detail=line", program)
    tracefile = libprof_sanitized("coverage").stdout
    assert re.findall(r"^(?:FN|DA):.*", tracefile, re.M) == ["FN:2,main", "DA:2,1"]


def test_separate_debug_information_is_found(cc, tool, libprof, tmp_path):
    program = cc(WORDS, "-O0")
    tool("--detail=line", program)
    whole = libprof("coverage").stdout
    harness.run("objcopy", "--only-keep-debug", program, "program.debug", cwd=tmp_path)
    harness.run("objcopy", "-S", "--add-gnu-debuglink=program.debug", program, cwd=tmp_path)
    assert libprof("coverage").stdout == whole


def test_shared_objects_and_the_filter(cc, tool, libprof, tmp_path):
    library = cc("int used(void) { return 0; }\nint unused(void) { return 1; }\n",
                 "-shared", "-fPIC", name="libpart.so")
    tool("--detail=line", cc("int used(void);\nint main(void) { return used(); }\n", library))
    files = as_json(libprof, "coverage", "--summary")["files"]
    assert pick(files, "file", "lines", "lines_run", "functions", "functions_run") == [
        (f"{tmp_path}/libpart.so.c", 2, 1, 2, 1), (f"{tmp_path}/program.c", 1, 1, 1, 1)]

    library.unlink()
    assert "libpart.so cannot be read" in libprof("coverage", status=2).stderr
    assert libprof("coverage", "--filter=*/program.c").stdout.count("SF:") == 1
    assert "no source file matches" in libprof("coverage", "--filter=zzz", status=2).stderr
