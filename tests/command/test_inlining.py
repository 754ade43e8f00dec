"""Optimised programs: inlined functions are frames, and a call site is the user's own line."""

import re

import pytest

import harness
from reports import as_csv, as_json, pick, stacks, words

SOURCES = harness.TESTS / "programs/inlining"
pytestmark = pytest.mark.tool


def profile(factory, compiler, source, *flags):
    directory = factory.mktemp("inlining")
    level = "-O" if compiler == "rustc" else "-O2"
    harness.run(compiler, level, "-g", *flags, SOURCES / source, "-o", "program", cwd=directory)
    return harness.run_tool(directory, "--detail=line", "./program").file


@pytest.fixture(scope="module", params=["gcc", "clang"])
def inl(request, tmp_path_factory):
    return profile(tmp_path_factory, request.param, "inl.c", "-D_FORTIFY_SOURCE=2")


@pytest.fixture(scope="module", params=["g++", "clang++"])
def concat(request, tmp_path_factory):
    return profile(tmp_path_factory, request.param, "concat.cpp")


@pytest.fixture(scope="module", params=["g++", "clang++"])
def layers(request, tmp_path_factory):
    return profile(tmp_path_factory, request.param, "layers.cpp", "-pthread")


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return profile(tmp_path_factory, "rustc", "shelf.rs")


def at(mark):
    lines = (SOURCES / "layers.cpp").read_text().splitlines()
    return next(f"layers.cpp:{n}" for n, line in enumerate(lines, 1) if line.endswith("// " + mark))


def calls_and_labels(result):
    """A text table's rows, less their cost and percentage."""
    return [re.sub(r" [\d,]+ \d+\.\d\d ", " ", row) for row in words(result.stdout)
            if re.match(r"\d|from ", row)]


def source_lines(libprof, *arguments):
    return {row["line"]: row for row in as_json(libprof, "source", *arguments)["lines"]}


def test_two_uses_of_a_helper_are_two_call_sites(libprof, inl):
    assert calls_and_labels(libprof("callers", "malloc", inl)) == [
        "70 grab (inlined) util.h:4", "from main inl.c:9",
        "30 grab (inlined) util.h:4", "from main inl.c:11"]
    assert calls_and_labels(libprof("paths", "malloc", inl)) == [
        "100 malloc", "100 grab (inlined) (util.h:4)", "70 main (inl.c:9)", "30 main (inl.c:11)"]
    assert stacks(libprof("folded", "--root=main", "--weight=calls", inl).stdout)[
        "main;grab (inlined);malloc"] == 100


def test_programs_get_the_chain(libprof, inl):
    assert pick(as_csv(libprof, "callers", "malloc", inl), "calls", "name", "line", "inlined",
                "inlined_into") == [("70", "grab", "4", "1", f"main ({SOURCES}/inl.c:9)"),
                                    ("30", "grab", "4", "1", f"main ({SOURCES}/inl.c:11)")]
    assert pick(as_json(libprof, "paths", "malloc", inl)["paths"], "name", "line", "inlined") == [
        ("malloc", None, 0), ("grab", 4, 1), ("main", 9, 0), ("main", 11, 0)]


def test_an_inlined_function_can_be_asked_for(libprof, inl):
    tree = as_json(libprof, "tree", "--root=grab", inl)["tree"]
    assert pick(tree, "name", "calls", "inlined")[:2] == [("grab", None, 1), ("malloc", 100, 0)]
    rows = as_json(libprof, "callers", "grab", inl)["calls"]
    callers = [row for row in rows if row["relation"] == "caller"]
    assert pick(callers, "name", "line", "calls") == [("main", 9, None), ("main", 11, None)]
    assert sum(row["cost"] for row in callers) == tree[0]["inclusive"]
    assert libprof("callers", "grab", inl).stdout.startswith("grab (inlined) (util.h:2): ")
    assert libprof("source", "grab", inl).stdout.startswith(f"{SOURCES}/util.h: ")


def test_source_shows_calls_made_through_a_helper(libprof, inl):
    lines = source_lines(libprof, "inl.c", inl)
    assert pick([lines[9], lines[11], lines[15]], "library_calls", "inlined_library_calls",
                "inlined_functions") == [(0, 70, "grab"), (0, 30, "grab"), (80, 0, "")]
    assert source_lines(libprof, "util.h", inl)[4]["library_calls"] == 100
    assert re.search(r"\(70\) .* grab \(inlined\) +9 ", libprof("source", "inl.c", inl).stdout)


@pytest.mark.parametrize("function, line", [("memcpy", 13), ("printf", 15), ("strtol", 15)])
def test_fortified_calls_are_on_the_users_line(libprof, inl, function, line):
    first = calls_and_labels(libprof("callers", function, inl))[0]
    assert first == f"40 {'atoi (inlined)' if function == 'strtol' else 'main'} inl.c:{line}"
    # With glibc 2.40 and later, clang's printf is a function of the header, which has callees.
    rows = as_json(libprof, "callers", function, inl)["calls"]
    assert [row["calls"] for row in rows if row["relation"] == "caller"] == [40]


def test_all_frames_shows_a_headers_wrapper(libprof, inl):
    assert "string_fortified.h" not in libprof("paths", "memcpy", inl).stdout
    rows = calls_and_labels(libprof("paths", "--all-frames", "memcpy", inl))
    assert re.fullmatch(r"40 memcpy \(inlined\) \(string_fortified.h:\d+\)", rows[1])
    assert rows[2:] == ["40 main (inl.c:13)"]


def test_the_cpp_library_folds_into_what_the_user_called(libprof, concat):
    rows = calls_and_labels(libprof("paths", "malloc", concat))
    assert rows[1].startswith("10,000 std::") and rows[2] == "10,000 main (concat.cpp:4)"
    assert not re.search(r"_M_|operator new|\.h:|\.tcc:", "\n".join(rows))
    assert "operator new" in libprof("paths", "--all-frames", "malloc", concat).stdout
    names = [row["name"] for row in as_json(libprof, "paths", "--top=0", "malloc", concat)["paths"]]
    assert "operator new(unsigned long)" in names and any("_M_mutate" in name for name in names)


def test_the_cpp_librarys_calls_are_on_the_users_line(libprof, concat):
    below_main = stacks(libprof("folded", "--root=main", "--weight=calls", concat).stdout)
    line = source_lines(libprof, "concat.cpp", concat)[4]
    assert line["library_calls"] == sum(below_main.values())
    assert "malloc" in line["library_functions"].split()
    unfolded = source_lines(libprof, "--all-frames", "concat.cpp", concat)[4]
    assert "malloc" not in unfolded["library_functions"].split()


def test_a_folded_function_can_be_asked_for(libprof, concat):
    rows = calls_and_labels(libprof("paths", "operator new", concat))
    assert re.fullmatch(r"[23]0,000 operator new", rows[0])
    assert rows[2] == "10,000 main (concat.cpp:4)"


@pytest.mark.parametrize("options", [[], ["--all-frames"]])
def test_totals_agree(libprof_sanitized, layers, options):
    def numbers(*arguments):
        rows = words(libprof_sanitized(*arguments, *options, layers).stdout)
        return [[int(word.replace(",", "")) for word in row.split()[:2]] for row in rows
                if re.match(r"[\d,]+ [\d,]+ ", row)]

    tree = as_json(libprof_sanitized, "tree", "--threshold=0", layers)
    assert sum(row["self"] or 0 for row in tree["tree"]) == tree["total"]
    folded = stacks(libprof_sanitized("folded", *options, layers).stdout)
    assert sum(folded.values()) == tree["total"]
    calls, cost = numbers("paths", "malloc")[0]
    assert cost == sum(weight for stack, weight in folded.items() if stack.endswith(";malloc"))
    assert [sum(column) for column in zip(*numbers("callers", "malloc"))] == [calls, cost]


def test_calls_from_real_system_code_are_shared_among_the_users_lines(libprof, layers):
    assert calls_and_labels(libprof("callers", "malloc", layers))[:4] == [
        f"70 operator new {at('first new')}", f"from main {at('first new')}",
        f"30 operator new {at('second new')}", f"from main {at('second new')}"]


def test_a_callback_is_not_folded(libprof, layers):
    rows = calls_and_labels(libprof("paths", "strcmp", layers))
    assert rows[1].endswith(f"operator() (inlined) ({at('compare')})")
    assert rows[2].endswith(" std::sort (inlined)") and " main (layers.cpp:" in rows[3]


def test_waits(libprof, layers):
    rows = [row.split(" sleep ")[-1] for row in words(libprof("waits", layers).stdout)]
    for mark in ("first rest", "second rest"):
        assert rows[rows.index(f"from main {at(mark)}") - 1].startswith("usleep rest (inlined) ")
    assert f"nanosleep std::this_thread::sleep_for (inlined) {at('sleep')}" in rows


def test_a_path_without_the_users_code_keeps_its_frames(libprof, tool, cc):
    # The thread runs nothing but the library's own code.
    program = cc("""#include <string>
        #include <thread>
        int main() {
            std::string text;
            std::thread(&std::string::push_back, &text, 'x').join();
            text.assign(15, 'y');
            std::thread(&std::string::push_back, &text, 'x').join();
        }""", "-O2", compiler="g++")
    found = [stack for stack in stacks(libprof("folded", tool(program).file).stdout)
             if stack.startswith("(thread)") and stack.endswith(";operator new;malloc")]
    assert any("std::string::push_back;" in stack for stack in found)


def test_rust(libprof, shelf):
    rows = calls_and_labels(libprof("paths", "malloc", shelf))
    assert re.fullmatch(r"500 alloc::fmt::format\S*( \(inlined\))?", rows[1])
    assert rows[2:5] == ["500 shelf::label (inlined) (shelf.rs:3)",
                         "500 shelf::stock (shelf.rs:10)", "500 shelf::main (shelf.rs:16)"]
    assert "RawVec" not in "".join(rows)
    assert "RawVec" in libprof("paths", "--all-frames", "--top=0", "malloc", shelf).stdout
    names = [row["name"] for row in as_json(libprof, "paths", "malloc", shelf)["paths"]]
    assert any("raw_vec" in name for name in names) and any("shelf::main" in name for name in names)
    assert "malloc" in source_lines(libprof, "shelf.rs", shelf)[3]["library_functions"]
    for report in (["paths", "malloc"], ["callers", "malloc"], ["tree"]):
        assert max(map(len, libprof(*report, shelf).stdout.splitlines())) <= 160
