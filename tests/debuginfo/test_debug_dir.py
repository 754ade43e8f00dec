"""Symbols after the fact: a stripped program's profile, read with its debug information."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

import reader
from harness import COMMAND, INCLUDES, TESTS, TOOL_DIR, run, run_tool
from symbolizer import stamp_of
from test_debuginfo import C_FILES, debuginfod, place  # noqa: F401 (debuginfod is a fixture)

pytestmark = pytest.mark.tool

# This start-up code has no unwind tables, so in a stripped program the tool cannot see where its
# functions begin, and takes them for parts of others.
NO_FINI = "-Wl,-fini=none"
UNBOUNDED = re.compile("frame_dummy|register_tm_clones")

CPP = """
#include <map>
#include <string>
struct Shape {
    std::string label = std::string(40, 'x');
    __attribute__((noinline)) virtual ~Shape() { label.append(100, 'y'); }
};
Shape *volatile shape;
int main()
{
    std::map<int, std::string> names;
    for (int i = 0; i < 20; i++)
        names[i].append(50, 'z');
    shape = new Shape;
    delete shape;
}
"""


@dataclass
class Runs:
    """One program at one path, profiled before and after it was stripped."""
    program: Path
    whole: Path
    stripped: Path
    copies: Path  # a directory with an unstripped copy
    debug_files: Path  # one with a debug file


def profile(directory, name, *options, **keywords):
    run_tool(directory, "-q", f"--libprof-out-file={name}", *options, "./program", **keywords)
    return directory / name


def make_runs(directory, command="gcc", *options, sources=C_FILES):
    directory.mkdir(exist_ok=True)
    program, copies, debug_files = (directory / name for name in ("program", "copies", "debug"))
    compiler, *flags = command.split()
    run(compiler, "-O2", "-g", "-Wl,--build-id", NO_FINI, *flags, *INCLUDES, *sources,
        "-o", program)
    (copies / "deep").mkdir(parents=True)
    debug_files.mkdir()
    shutil.copy(program, copies / "deep/any name")
    run("objcopy", "--only-keep-debug", program, debug_files / "symbols")
    whole = profile(directory, "whole", *options)
    run("strip", program)
    return Runs(program, whole, profile(directory, "stripped", *options), copies, debug_files)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return make_runs(tmp_path_factory.mktemp("runs"))


def records(path):
    """What a file says of the program's code, with each id replaced by what it stands for."""
    text = path.read_text()
    files = dict(re.findall(r"(?m)^c?f[lie]=\((\d+)\) (?:/\.)?(.*)", text) +
                 re.findall(r'(?m)^#libprof fl (\d+) "(.*)"', text))
    names = dict(re.findall(r"(?m)^c?fn=\((\d+)\) (.*)", text))
    frames, found = {"0": ()}, set()
    for number, outer, name, home, first, file, line in re.findall(
            r'(?m)^#libprof frame (\d+) (\d+) "(.*)" (\d+) (\d+) (\d+) (\d+)', text):
        frames[number] = ((name, files[home], first, files[file], line), *frames[outer])
    for function, address, file, line, frame in re.findall(
            r"(?m)^#libprof location (\d+) (\w+) (\d+) (\d+) (\d+)", text):
        found.add((names[function], address, files[file], line, frames[frame]))
    return found


def unordered(text):
    """Rows of equal cost may come in either order."""
    return sorted(line for line in text.splitlines() if not UNBOUNDED.search(line))


def assert_same_reports(libprof, runs, directory, *reports):
    for report in reports:
        found = libprof(*report.split(), f"--debug-dir={directory}", runs.stripped)
        wanted = run(COMMAND, *report.split(), f"--debug-dir={directory}", runs.whole)
        assert unordered(found.stdout) == unordered(wanted.stdout), report
        assert "--debug-dir" not in found.stderr and "another version" not in found.stderr


def sites_of_malloc(libprof, *arguments, **keywords):
    result = libprof("callers", "malloc", "--format=csv", *arguments, **keywords)
    return result.stdout, result.stderr


def assert_resolved(libprof, runs, *options, **keywords):
    wanted = sites_of_malloc(libprof, runs.whole)
    assert "main" in wanted[0] and "grab.h" in wanted[0]
    assert sites_of_malloc(libprof, *options, runs.stripped, **keywords) == wanted


def assert_unresolved(libprof, runs, *options, **keywords):
    table, notes = sites_of_malloc(libprof, *options, runs.stripped, **keywords)
    assert "program+0x" in table and "grab.h" not in table and "main" not in table
    return notes


REPORTS = ["flat --all --format=csv", "callers malloc --format=csv", "paths malloc --top=0",
           "folded", "show main --format=csv"]


@pytest.mark.parametrize("command, detail", [
    ("gcc", "function"), ("gcc", "line"), ("gcc", "instruction"), ("clang", "line"),
    ("gcc -fcf-protection -Wl,-z,ibtplt,-z,now", "line"), ("gcc -no-pie -fno-plt", "line")])
def test_the_reports_are_those_of_the_unstripped_program(libprof_sanitized, tmp_path, command,
                                                         detail):
    runs = make_runs(tmp_path, command, f"--detail={detail}")
    reports = [*REPORTS]
    if detail != "function":
        reports += ["source inlined.c", "source second", "loops", "coverage", "order --linker=lld"]
    if detail == "instruction":
        reports += ["asm main"]
    assert_same_reports(libprof_sanitized, runs, runs.debug_files, *reports)
    if detail != "function":
        runs.program.unlink()
        assert_same_reports(libprof_sanitized, runs, runs.copies, *reports[len(REPORTS):])
        lines = libprof_sanitized("coverage", "--debug-dir", runs.copies, runs.stripped).stdout
        assert f"DA:{place('second.c', 'store-grab')[1]},1\n" in lines


@pytest.mark.parametrize("flags, detail", [("-O2", "function"), ("-O2", "line"), ("-O0", "line")])
def test_cpp(libprof_sanitized, tmp_path, flags, detail):
    (tmp_path / "shapes.cpp").write_text(CPP)
    runs = make_runs(tmp_path, f"g++ {flags}", f"--detail={detail}",
                     sources=[tmp_path / "shapes.cpp"])
    reports = REPORTS + ["source shapes.cpp"] * (detail == "line")
    assert_same_reports(libprof_sanitized, runs, runs.copies, *reports)


def test_a_source_newer_than_the_debug_file_is_doubted(libprof, tmp_path):
    runs = make_runs(tmp_path, "gcc", "--detail=line")
    os.utime(runs.debug_files / "symbols", (0, 0))
    result = libprof("source", "second.c", f"--debug-dir={runs.debug_files}", runs.stripped)
    assert "store(size)" in result.stdout and "may be another version" in result.stderr


def test_waits_and_regions(libprof_sanitized, tmp_path):
    (tmp_path / "nap.c").write_text("""#include <libprof.h>
        #include <unistd.h>
        int main(void)
        {
            LIBPROF_REGION_BEGIN("rest");
            usleep(30000);
            LIBPROF_REGION_END();
        }""")
    runs = make_runs(tmp_path, "gcc", "--metric=wall", sources=[tmp_path / "nap.c"])
    option = f"--debug-dir={runs.copies}"
    assert "nap.c:6" in libprof_sanitized("waits", option, runs.stripped).stdout
    functions = libprof_sanitized("flat", "--all", "--format=csv", option, runs.stripped).stdout
    assert re.search(r"(?m)^rest,.*/nap.c,5,", functions)


def test_merge_writes_the_resolved_profile(libprof, runs, tmp_path):
    libprof("merge", "-o", "sum", "--debug-dir", runs.debug_files, runs.stripped)
    found, wanted = reader.read(tmp_path / "sum"), reader.read(runs.whole)
    for key, calls in wanted.sites.items():
        assert found.sites[key] == calls or UNBOUNDED.search(key[2])
    assert found.sites["grab.h", place("grab.h", "grab-malloc")[1], "malloc"] == 101
    assert len(records(runs.whole)) == 3 and records(tmp_path / "sum") == records(runs.whole)
    assert sites_of_malloc(libprof, "sum") == sites_of_malloc(libprof, runs.whole)


def test_each_build_uses_its_own_file(libprof_sanitized, tmp_path):
    old = make_runs(tmp_path)
    shutil.copytree(tmp_path, tmp_path / "old", ignore=shutil.ignore_patterns("old"))
    for directory in (old.copies, old.debug_files):
        shutil.rmtree(directory)
    new = make_runs(tmp_path, "gcc -O1 -falign-functions=256")
    options = ["--debug-dir=old/debug", f"--debug-dir={new.debug_files}"]
    for command in (["folded"], ["callers", "malloc", "--format=csv"], ["diff", "--all"]):
        wanted = unordered(libprof_sanitized(*command, "old/whole", "whole").stdout)
        for second, text in (("stripped", ""), ("-", new.stripped.read_text())):
            found = libprof_sanitized(*command, *options, "old/stripped", second, input=text)
            assert (unordered(found.stdout), found.stderr) == (wanted, "")

    # Once they are summed, nothing tells whose an address is.
    libprof_sanitized("merge", "-o", "sum", "old/stripped", "stripped")
    assert "main" not in sites_of_malloc(libprof_sanitized, *options, "sum")[0]


def test_a_sum_with_files_that_need_nothing(libprof_sanitized, runs):
    found = libprof_sanitized("folded", f"--debug-dir={runs.copies}", runs.whole, runs.stripped,
                              runs.whole)
    wanted = libprof_sanitized("folded", *[runs.whole] * 3)
    assert unordered(found.stdout) == unordered(wanted.stdout)


def test_a_file_that_does_not_match_is_not_used(libprof, runs, tmp_path):
    (tmp_path / "other").mkdir()
    run("gcc", "-O1", "-g", *C_FILES, "-o", tmp_path / "other/program")
    digits = stamp_of(runs.program).split(":")[1]
    planted = tmp_path / f"other/.build-id/{digits[:2]}/{digits[2:]}.debug"
    planted.parent.mkdir(parents=True)
    shutil.copy(tmp_path / "other/program", planted)
    notes = assert_unresolved(libprof, runs, "--debug-dir=other")
    assert "is from another build" in notes and "--debug-dir=other was not used" in notes

    table, notes = sites_of_malloc(libprof, "--debug-dir=other", "--debug-dir", runs.copies,
                                   runs.stripped)
    assert table == sites_of_malloc(libprof, runs.whole)[0]
    assert notes.count("\n") == 1 and "--debug-dir=other was not used" in notes


def test_nothing_is_said_if_there_is_simply_nothing(libprof, runs, tmp_path):
    assert assert_unresolved(libprof, runs) == ""
    assert libprof("flat", run_tool(tmp_path, "ls").file).stderr == ""


def test_a_damaged_debug_file_is_named(libprof, runs, tmp_path):
    (tmp_path / "cut").mkdir()
    (tmp_path / "cut/symbols").write_bytes((runs.debug_files / "symbols").read_bytes()[:-200])
    assert "cut short" in assert_unresolved(libprof, runs, "--debug-dir=cut")


def test_symbols_without_lines(libprof, runs, tmp_path):
    (tmp_path / "names").mkdir()
    run("objcopy", "--strip-debug", runs.copies / "deep/any name", tmp_path / "names/program")
    table, notes = sites_of_malloc(libprof, "--debug-dir=names", runs.stripped)
    assert "main" in table and "second" in table and "grab.h" not in table and not notes


@pytest.mark.parametrize("option, message", [
    ("--debug-dir=none", "--debug-dir=none: No such file"), ("--debug-dir=", "needs a directory"),
    ("--debug-dir", "needs a directory"), (f"--debug-dir={TESTS}/conftest.py", "Not a directory")])
def test_a_directory_that_cannot_be_read_is_an_error(libprof_sanitized, runs, option, message):
    result = libprof_sanitized("flat", runs.stripped, option, status=2)
    assert message in result.stderr and not result.stdout


def test_a_profile_without_object_records_reads_as_before(libprof, runs, tmp_path):
    (tmp_path / "old").write_text(re.sub(r"(?m)^#libprof object .*\n", "",
                                         runs.stripped.read_text()))
    table, notes = sites_of_malloc(libprof, f"--debug-dir={runs.copies}", "old")
    assert table == sites_of_malloc(libprof, runs.stripped)[0] and "was not used" in notes


def test_a_run_without_the_helper_is_resolved_from_the_program(libprof, tmp_path):
    run("gcc", "-O2", "-g", *C_FILES, "-o", tmp_path / "program")
    shutil.copytree(TOOL_DIR, tmp_path / "tool", symlinks=False,
                    ignore=shutil.ignore_patterns("libprof-symbolize", "*-x86-*"))
    bare = profile(tmp_path, "bare", env={"VALGRIND_LIB": tmp_path / "tool"})
    assert "inlined.c" not in bare.read_text() and "Lines could not" in bare.read_text()
    whole = profile(tmp_path, "whole")
    assert sites_of_malloc(libprof, bare) == sites_of_malloc(libprof, whole)
    assert "Lines could not" not in libprof("merge", "-o", "-", bare).stdout


def test_a_linked_debug_file_that_turns_up_later(libprof, tmp_path):
    runs = make_runs(tmp_path)
    run("objcopy", f"--add-gnu-debuglink={runs.debug_files}/symbols", runs.program)
    profile(tmp_path, "stripped")
    assert "symbols was not found" in assert_unresolved(libprof, runs)
    shutil.copy(runs.debug_files / "symbols", tmp_path)
    assert_resolved(libprof, runs)


def test_warning_of_missing_lines_goes_once_they_are_found(libprof, tmp_path):
    runs = make_runs(tmp_path)
    run("objcopy", "--strip-debug", f"--add-gnu-debuglink={runs.debug_files}/symbols",
        runs.copies / "deep/any name", runs.program)
    assert "Lines are missing" in profile(tmp_path, "stripped").read_text()
    shutil.copy(runs.debug_files / "symbols", tmp_path)
    assert "Lines are missing" not in libprof("merge", "-o", "-", runs.stripped).stdout


def test_debuginfod_is_asked_only_if_the_user_names_it(libprof, runs, tmp_path,
                                                       debuginfod):  # noqa: F811
    served = tmp_path / "served/buildid" / stamp_of(runs.program).split(":")[1] / "debuginfo"
    served.parent.mkdir(parents=True)
    shutil.copy(runs.debug_files / "symbols", served)
    assert_unresolved(libprof, runs, env={**debuginfod, "DEBUGINFOD_URLS": ""})
    assert not (tmp_path / "cache").exists()
    assert "fetching" in libprof("flat", runs.stripped, env=debuginfod).stderr
    assert_resolved(libprof, runs, env=debuginfod)
    shutil.rmtree(tmp_path / "cache")
    run("gcc", "-O1", "-g", *C_FILES, "-o", served)
    assert "another build" in assert_unresolved(libprof, runs, env=debuginfod)


def test_every_reader_has_the_option(libprof, runs):
    for command in re.findall(r"^  (\w+) ", libprof("--help").stdout, re.M):
        reads = command not in ("run", "control", "calibrate")
        assert ("--debug-dir" in libprof(command, "--help").stdout) == reads
    assert "inlined.c" in libprof("html", "-o-", f"--debug-dir={runs.copies}", runs.stripped).stdout
    result = run(COMMAND, "run", "-q", "--libprof-out-file=/dev/null", "echo", "--debug-dir=x")
    assert result.stdout == "--debug-dir=x\n"
