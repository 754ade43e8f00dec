"""Where a finding stands, what its saving covers, and which findings are held back."""

import csv
import re
import sys

import pytest

import harness
from reports import as_json, pick

PROGRAMS = harness.TESTS / "programs/findings"
METRICS = ["instructions", "estimate", "wall"]


def listed(libprof, *arguments):
    return as_json(libprof, "findings", *arguments)["findings"]


def marked(source, mark):
    lines = source.read_text().splitlines()
    return [number for number, line in enumerate(lines, 1) if mark in line]


@pytest.mark.parametrize("name, compiler", [("wrappers.c", "gcc"), ("wrappers.cpp", "g++")])
def test_a_wrapper_is_known_by_what_it_does(cc, tool, libprof, name, compiler):
    source = PROGRAMS / name
    ran = tool(cc(source, "-O2", compiler=compiler))
    found = listed(libprof, ran.file)
    assert sorted(row["line"] for row in found) == marked(source, "WASTE")
    assert all(f"%  {name}:{row['line']}\n" in ran.log for row in found[:3])
    assert pick(listed(libprof, "--all", ran.file), "held_back").count(("out-of-reach",)) == len(
        marked(source, "OUT OF REACH"))


@pytest.mark.parametrize("flags", [["-O0"], ["-O2", "-D_FORTIFY_SOURCE=2"]], ids=["O0", "O2"])
def test_the_cost_of_a_wrapper_counts_on_the_lines_that_call_it(cc, tool, libprof, flags):
    source = PROGRAMS / "paying_lines.c"
    rows = as_json(libprof, "lines", tool(cc(source, *flags)).file)["lines"]
    for callee in "vsnprintf", "malloc", "free", "strtol":
        paying = [row["line"] for row in rows
                  if callee in (row["callee"] or "") and row["percent"] > 2]
        assert sorted(paying) == marked(source, f"PAYS {callee}")


def test_a_search_may_pass_a_few_matches(cc, tool, libprof):
    source = PROGRAMS / "searches.c"
    found = listed(libprof, "--all", tool(cc(source, "-O0", "-fno-builtin")).file)
    searches = [row["line"] for row in found if row["kind"] == "linear-search"]
    assert sorted(searches) == marked(source, "SEARCH */")


@pytest.mark.parametrize("call", ["sum += getc(in)", "putc(i, out)"])
def test_the_saving_of_an_unlocked_call_is_what_the_remedy_gains(cc, tool, libprof, call):
    source = """#include <stdio.h>
        int main(void) {
            FILE *in = fopen("/dev/zero", "r"), *out = fopen("/dev/null", "w");
            int sum = 0;
            for (int i = 0; i < 1000000; i++) %s;
            return sum;
        }"""
    slow = tool(cc(source % call, "-O2"))
    finding, = listed(libprof, slow.file)
    mended = tool(cc(source % call.replace("(", "_unlocked("), "-O2"))
    before, after = (as_json(libprof, "lines", ran.file)["lines"][0]["cost"]
                     for ran in (slow, mended))
    assert finding["saving_ns"] == pytest.approx(before - after, rel=0.2)


def test_a_finding_must_hold_for_all_that_its_line_does(cc, tool, libprof):
    source = PROGRAMS / "lifetimes.c"
    found = listed(libprof, "--all", tool(cc(source, "-O0", "-w", "-fno-builtin")).file)
    held = [row["line"] for row in found if row["held_back"] == "out-of-reach"]
    assert sorted(held) == marked(source, "HELD")
    shown = [row["line"] for row in found if row["held_back"] != "out-of-reach"]
    assert sorted(shown) == marked(source, "SHOWN")


def test_waste_inside_a_library_is_held_back(cc, tool, libprof):
    ran = tool(cc("""#include <zlib.h>
        int main(void) {
            gzFile file = gzopen("/dev/null", "w");
            for (int i = 0; i < 20000; i++) gzprintf(file, "%c", 'a' + i % 7);
        }""", "-lz"))
    assert "Findings" not in ran.log and listed(libprof, ran.file) == []
    assert "1 inside a library or a container" in libprof("findings", ran.file).stdout
    assert pick(listed(libprof, "--all", ran.file)[:1], "line", "through", "held_back") == [
        (4, "gzprintf", "out-of-reach")]


@pytest.mark.parametrize("metric", METRICS)
def test_a_librarys_heap_churn_stands_on_the_users_call(cc, tool, libprof, metric):
    ran = tool(f"--metric={metric}", cc("""#include <zlib.h>
        int main(void) {
            unsigned char out[256];
            for (int i = 0; i < 200; i++)
                compress(out, &(uLongf){sizeof out}, (const void *)"hello, world", 12);
        }""", "-lz"))
    found = listed(libprof, "--all", ran.file)
    assert pick(found, "kind", "line", "through") == [("heap-churn", 5, "compress")]
    assert found[0]["saving_percent"] > 50


@pytest.mark.parametrize("metric", METRICS)
def test_the_cause_in_an_interpreter_does_not_depend_on_the_metric(tool, libprof, metric):
    script = "import zlib\nfor i in range(500): zlib.compress(b'message %d' % i)"
    ran = tool(f"--metric={metric}", sys.executable, "-S", "-E", "-c", script)
    assert pick(listed(libprof, ran.file)[:1], "kind", "through") == [
        ("heap-churn", "deflateInit2_")]


@pytest.mark.parametrize("kind, loop", [
    ("per-byte", "for (char byte; std::cin >> byte;) {}"),
    ("short-lived", "for (int i = 0; i < 20000; i++) std::string(40, 'x').find(**argv);"),
], ids=["stream", "string"])
def test_a_saving_covers_what_the_runtime_does_for_the_call(cc, tool, libprof, kind, loop):
    program = cc("#include <iostream>\nint main(int, char **argv) { %s }" % loop, "-O0",
                 compiler="g++")
    file = tool(program, input="x" * 50000).file
    records = re.findall(r'(?m)^#libprof finding (.*)$', file.read_text())
    in_libc = sum(int(row[9]) for row in csv.reader(records, delimiter=" ") if row[0] == kind)
    found = listed(libprof, file)[0]
    assert found["kind"] == kind and found["through"].startswith("std::")
    assert 1.2 * in_libc < found["saving_ns"] and found["saving_percent"] < 100


def test_look_ups_on_many_lines_are_one_finding(cc, tool, libprof):
    file = tool(cc("""#include <libintl.h>
        int main(void) {
            for (int i = 0; i < 3000; i++) {
                gettext("name");
                gettext("size");
                gettext("type");
            }
        }""", "-w")).file
    assert pick(listed(libprof, file), "kind", "calls") == [("repeated-call", 9000)]
    text = libprof("findings", file).stdout
    assert all(f"program.c:{line}" in text for line in (4, 5, 6))


def test_what_saves_little_is_held_back(cc, tool, libprof):
    ran = tool(cc("""#include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        int main(int argc, char **argv) {
            for (int i = 0; i < 300; i++) getuid();
            for (int i = 0; i < 100000; i++) argc += strcmp(argv[0], "other");
            for (volatile int i = 0; i < 10000000; i++) {}
        }""", "-w", "-O0", "-fno-builtin"))
    report = as_json(libprof, "findings", ran.file)
    assert (report["findings"], report["held_back_count"]) == ([], 2)
    cheap, small = listed(libprof, "--all", ran.file)
    assert pick([cheap, small], "function", "held_back") == [("strcmp", "minor"),
                                                             ("getuid", "minor")]
    assert cheap["saving_percent"] > 2 and "Findings" not in ran.log
