"""Estimates of native time where Valgrind's own run would mislead: in wall mode, for instructions
that repeat, and for the instructions that it hides."""

import re
from pathlib import Path

import pytest

import harness
import reader
from reports import KEPT, as_csv, as_json, by_name, words

WALL = "--metric=wall"
MS = 1_000_000

# Valgrind slows sin's fused multiplications forty times, and snprintf five times.
UNEVEN = r"""
    #include <math.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    #include <unistd.h>
    int main(void) {
        char text[64];
        for (int i = 0; i < 50000; i++) snprintf(text, sizeof text, "%d", i);
        for (int i = 0; i < 50000; i++) sin(i);
        for (int i = 0; i < 50000; i++) text[0] = abs(i);
        for (int i = 0; i < 1000; i++) clock_gettime(CLOCK_MONOTONIC, &(struct timespec){0});
        usleep(20000);
    }"""


@pytest.fixture(scope="module")
def uneven(tmp_path_factory):
    directory = tmp_path_factory.mktemp("uneven")
    program = harness.compile_source(directory, UNEVEN, "-w", "-O0", "-lm")
    harness.run(program)  # Reading libm from the disk would count as time in sin.
    return harness.run_tool(directory, WALL, "--detail=line", program)


def test_wall_mode_estimates_work_as_the_estimate_does(uneven, tool):
    costs = reader.read_whole(uneven.file).costs
    estimate = reader.read_whole(
        tool("--metric=estimate", uneven.file.parent / "program").file).costs["EstNs"]
    for name in "snprintf", "sin", "clock_gettime":
        assert costs["NativeNs"][name] == pytest.approx(estimate[name], rel=0.2), name
    assert 20 * MS <= costs["Waiting"]["usleep"] <= costs["NativeNs"]["usleep"]


@pytest.mark.parametrize("report", [["flat"], ["flat", "--all"], ["flat", "--format=markdown"],
                                    ["tree"], ["callers", "main"]], ids=" ".join)
def test_the_estimate_orders_the_rows_and_stands_beside_the_measurement(uneven, libprof, report):
    text = libprof(*report, uneven.file).stdout
    rows = [line for line in text.splitlines() if re.search(r"\b(sin|snprintf)\b", line)]
    assert "Under Valgrind" in text and "snprintf" in rows[0]
    costs = reader.read_whole(uneven.file).costs
    shown = [float(figure) * 1e9 for figure in re.findall(r"\d+\.\d{8}", rows[1])[:2]]
    assert shown == pytest.approx([costs["NativeNs"]["sin"], costs["Ns"]["sin"]], abs=20)


def test_the_estimate_orders_loops(uneven, libprof):
    assert re.findall(r"\b(?:sin|snprintf)\b", libprof("loops", uneven.file).stdout) == [
        "snprintf", "sin"]


def test_programs_get_the_time_that_was_measured(uneven, libprof):
    measured = reader.read_whole(uneven.file).costs["Ns"]["sin"]
    assert int(by_name(as_csv(libprof, "flat", uneven.file))["sin"]["cost"]) == measured
    assert by_name(as_json(libprof, "flat", uneven.file)["functions"])["sin"]["cost"] == measured


def test_a_short_call_is_shown_in_nanoseconds(uneven, libprof):
    [row] = [line for line in words(libprof("flat", uneven.file).stdout)
             if re.match(r"abs .* 50,000 ", line)]
    assert re.search(r" 50,000 0\.\d ns ", row)


def test_a_sum_with_a_profile_that_has_no_estimate_shows_what_was_measured(uneven, libprof,
                                                                           tmp_path):
    files = KEPT / "v1-wall.out", uneven.file
    libprof("merge", "-o", tmp_path / "sum", *files)
    for inputs in files, files[:1], [tmp_path / "sum"]:
        assert words(libprof("flat", *inputs).stdout)[1].startswith("Name Under Valgrind Pct.")


def test_wall_mode_prices_page_faults(cc, tool):
    program = cc("""
        #include <sys/mman.h>
        enum { SIZE = 20000 * 4096 };
        __attribute__((noinline)) void first(volatile char *at) {
            for (int i = 0; i < SIZE; i += 4096) at[i] = 1;
        }
        __attribute__((noinline)) void again(volatile char *at) {
            for (int i = 0; i < SIZE; i += 4096) at[i] = 2;
        }
        int main(void) {
            char *pages = mmap(0, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            madvise(pages, SIZE, MADV_NOHUGEPAGE);
            first(pages);
            again(pages);
        }""")
    native = reader.read_whole(tool(WALL, program).file).costs["NativeNs"]
    assert native["first"] > 20 * native["again"]


@pytest.mark.parametrize("bits", ["-m64", "-m32"])
@pytest.mark.parametrize("metric", ["instructions", "wall"])
def test_findings_price_a_repeated_instruction_by_its_bytes(cc, tool, libprof, bits, metric):
    program = cc("""
        static char from[200000], to[200000];
        int main(void) {
            for (int i = 0; i < 100; i++) {
                void *source = from, *target = to;
                unsigned long size = sizeof to - i;
                __asm__ volatile("rep movsb" : "+S"(source), "+D"(target), "+c"(size) : : "memory");
            }
        }""", bits)

    def native_time(chosen):
        return as_json(libprof, "findings", tool(f"--metric={chosen}", program).file)[
            "estimated_ns"]

    # At the price of instructions, the rounds alone would make three times the estimate.
    assert 0.3 < native_time(metric) / native_time("estimate") < 1.1


@pytest.mark.skipif("sha_ni" not in Path("/proc/cpuinfo").read_text(), reason="no SHA in this CPU")
@pytest.mark.parametrize("flags", [["-m64"], ["-m32", "-msse2"], ["-static"], ["-s"]], ids=" ".join)
def test_hidden_instructions_are_named_only_if_their_code_is_costly(cc, tool, flags):
    program = cc(harness.TESTS / "programs/estimate/chooses_by_cpuid.c", "-O2", *flags)
    for metric in "estimate", "wall":
        log = tool(f"--metric={metric}", program, 10_000_000).log
        assert "hid this CPU's SHA instructions from program" in log
    assert "Valgrind hid" not in tool("--metric=estimate", program, 10).log
