"""--metric=estimate: its counts, its prices, and the reports on it."""

import os
import re
import subprocess

import pytest

import harness
import reader
from reports import TABLES, as_csv, as_json, words

ESTIMATE = "--metric=estimate"
PAGES, LINES, COUNT = 1000, 64_000, 1000  # as in patterns.c
COSTLY = "atomic 5000\ndivision 3000\nfloating-point 2000\nrepeated-byte 50\n"


def build(directory, *flags):
    return harness.compile_source(directory, harness.TESTS / "programs/estimate/patterns.c", "-w",
                                  "-Wl,-z,now", *flags)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build(tmp_path_factory.mktemp("estimate"))


@pytest.fixture(scope="module")
def file(program):
    return harness.run_tool(program.parent, ESTIMATE, "--detail=line", program).file


def prices_of(file):
    [line] = re.findall(r"(?m)^#libprof prices (.*)$", file.read_text())
    return {name: float(ns) for name, ns in (item.split("=") for item in line.split())}


def figures(libprof, function, file, figure):
    return {row["item"]: int(row["value"]) for row in as_csv(libprof, "show", function, file)
            if row["figure"] == figure}


def about(count):
    """The function's own code may miss or fault too."""
    return pytest.approx(count, abs=5)


@pytest.mark.parametrize("flag", ["-m64", "-m32"])
def test_patterns_with_known_counts(flag, tool, libprof, tmp_path):
    if flag == "-m32" and "x86-linux" not in harness.CONFIG["platforms"]:
        pytest.skip("this Valgrind has no 32-bit libraries")
    (tmp_path / "prices").write_text(COSTLY)
    result = tool(ESTIMATE, "--prices=prices", "--branch-sim=yes", build(tmp_path, flag), "all")
    costs = reader.read_whole(*result.files).costs
    assert costs["PageFaults"]["fill"] == about(PAGES)
    assert costs["PageFaults"]["scan"] == about(0)
    assert costs["PageFaults"]["descend"] == about(200)
    assert costs["PageFaults"]["read"] == about(PAGES)
    assert costs["PageFaults"]["write_after_fork"] == about(2 * PAGES)
    assert costs["CacheMisses"]["fill"] == about(0)
    assert costs["CacheMisses"]["scan"] == about(3 * PAGES)
    assert 0.8 * LINES < costs["CacheMisses"]["hop"] <= LINES + 5
    assert costs["SysCalls"]["write"] == COUNT and not costs["SysCalls"]["clock_gettime"]
    assert costs["Mispredicts"]["toss"] == pytest.approx(10 * COUNT, rel=0.05)
    assert costs["Mispredicts"]["scan"] < 30
    repeats = [] if "arm64-linux" in harness.CONFIG["platforms"] else [("repeat", 5000)]
    for function, ns in ("lock", 5000), ("divide", 3000), ("multiply", 2000), *repeats:
        assert costs["EstNs"][function] == pytest.approx(COUNT * ns, rel=0.01), function


def test_show_splits_a_function_s_time_at_the_recorded_prices(file, libprof):
    price, costs = prices_of(file), reader.read(file).costs
    expected = {
        "fill": {"page-faults": PAGES * price["write-fault"]},
        "scan": {"cache-misses": 3 * PAGES * price["near-miss"],
                 "prefetches": (LINES - 3 * PAGES) * price["prefetch"],
                 "instructions": costs["Ir"]["scan"] * price["instruction"]},
        "write": {"system-calls": COUNT * (price["pipe"] + 10 * price["pipe-byte"])},
        "clock_gettime": {"vdso-calls": COUNT * price["vdso"]},
        "munmap": {"unmapped-pages": PAGES * price["unmapped-page"]},
    }
    for function, parts in expected.items():
        split = figures(libprof, function, file, "cause_ns")
        assert {cause: split[cause] for cause in parts} == pytest.approx(parts, rel=0.01)
        assert sum(split.values()) == costs["EstNs"][function]
    assert figures(libprof, "write", file, "cause_count")["system-calls"] == COUNT
    lines = words(libprof("show", "fill", file).stdout)
    assert lines[lines.index("Self time goes on Count Est.Seconds Pct.") + 1].startswith(
        "Page faults 1,00")


def test_closing_an_emptied_file_pays_for_its_flush(cc, tool, libprof):
    file = tool(ESTIMATE, cc("""
        #include <fcntl.h>
        #include <unistd.h>
        int main(void) {
            for (int length = 0; length < 3; length++) {
                int fd = open("data", O_WRONLY | O_CREAT, 0600);
                if (ftruncate(fd, length) || close(fd)) return 1;
            }
        }""")).file
    price = prices_of(file)
    assert figures(libprof, "close", file, "cause_ns")["system-calls"] == about(
        price["flush"] + 2 * price["status"])


def test_two_runs_give_the_same_figures(tool):
    first, second = (reader.read(tool(ESTIMATE, "--branch-sim=yes", "sort", __file__,
                                      "--parallel=1", "-S1M", "-o/dev/null").file).costs
                     for _ in range(2))
    assert first == second and first["CacheMisses"].total() > 1000


def test_the_size_of_the_environment_moves_no_miss_and_no_verdict(program, tool, libprof):
    old, new = (tool(ESTIMATE, program, env={"PADDING": "x" * size}).file for size in (1, 30_123))
    before, after = reader.read(old).costs, reader.read(new).costs
    assert after["CacheMisses"]["hop"] == before["CacheMisses"]["hop"]
    assert after["CacheMisses"].total() == about(before["CacheMisses"].total())
    assert after["PageFaults"].total() == pytest.approx(before["PageFaults"].total(), abs=1)
    libprof("diff", "--max-increase=0%", old, new)
    libprof("diff", "--max-increase=0%", new, old)


def test_page_faults_are_near_the_kernel_s(cc, tool):
    program = cc("""
        #include <stdlib.h>
        #include <string.h>
        #include <sys/prctl.h>
        int main(void)
        {
            prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
            char *text = NULL;
            for (int round = 0; round < 3; round++, free(text), text = NULL)
                for (size_t size = 1 << 20; size <= 5 << 20; size += 1 << 20)
                    for (size_t at = (text = realloc(text, size), 0); at < size; at += 1000)
                        text[at] = 1;
        }""")
    process = subprocess.Popen([program])
    _, process.returncode, usage = os.wait4(process.pid, 0)
    faults = reader.read(tool(ESTIMATE, program).file).costs["PageFaults"].total()
    assert faults == pytest.approx(usage.ru_minflt + usage.ru_majflt, rel=0.05) and faults > 1000


def test_only_collected_code_has_a_cost(program, tool, libprof):
    file = tool(ESTIMATE, "--toggle-collect=scan", program).file
    costs = reader.read_whole(file).costs
    assert set(+costs["EstNs"]) == {"scan"} and costs["CacheMisses"].total() == about(3 * PAGES)
    assert set(re.findall(r'#libprof cause \d+ "(.*)"', file.read_text())) == {
        "cache-misses", "prefetches"}


def test_other_metrics_have_none_of_it(program, tool):
    text = tool(program).file.read_text()
    assert "\nevents: Ir LibCalls\n" in text and not re.search("#libprof (prices|cause)", text)


@pytest.mark.parametrize("report", [*(t for t in TABLES if t[0] not in ("threads", "waits")),
                                    ["source", "main"], ["loops"]], ids=" ".join)
def test_reports_say_that_it_is_an_estimate(report, file, libprof):
    report = ["write" if word == "malloc" else word for word in report]
    assert re.search(r"Est\.|estimate", libprof(*report, file).stdout)
    assert as_json(libprof, *report, file)["metric"] == "estimate"


def test_other_readers_and_sums_keep_the_figures(file, libprof, libprof_sanitized, tmp_path):
    costs = reader.read(file).costs
    assert list(costs) == ["EstNs", "Ir", "LibCalls", "CacheMisses", "PageFaults", "SysCalls"]
    result = harness.run(harness.CONFIG["callgrind_annotate"], file)
    assert f"{costs['EstNs'].total():,} (100.0%)" in result.stdout and not result.stderr
    folded = libprof("folded", file).stdout.splitlines()
    assert sum(int(line.split()[-1]) for line in folded) == costs["EstNs"].total()
    libprof_sanitized("merge", "-o", "sum", file, file)
    assert prices_of(tmp_path / "sum") == prices_of(file)
    assert figures(libprof_sanitized, "write", "sum", "cause_count")["system-calls"] == 2 * COUNT


def test_the_gate_sees_a_cost_that_instructions_hide(cc, tool, libprof):
    source = """
        #include <stdlib.h>
        int main(void)
        {
            volatile char *memory = malloc(5 << 20);
            for (int i = 0; i < 1000; i++)
                memory[i * STRIDE] = 1;
        }"""
    programs = [cc(source, f"-DSTRIDE={stride}", name=f"p{stride}") for stride in (1000, 5000)]
    for metric, status in ("--metric=instructions", 0), (ESTIMATE, 1):
        libprof("diff", "--max-increase=5%", *(tool(metric, each).file for each in programs),
                status=status)


@pytest.mark.parametrize("option, message", [("--prices=prices", "unlike prices"),
                                             ("--branch-sim=yes", "--branch-sim=yes")])
def test_unlike_estimates_are_neither_compared_nor_summed(option, message, file, tool, libprof,
                                                          tmp_path):
    (tmp_path / "prices").write_text("fork 1\n")
    other = tool(ESTIMATE, option, "true").file
    for command in ["diff"], ["flat"], ["merge", "-o", "sum"]:
        assert message in libprof(*command, file, other, status=2).stderr
    assert message in libprof("flat", "-", input=other.read_text() + file.read_text(),
                              status=2).stderr


def test_calibrated_prices_reach_a_child_in_another_directory(tool, libprof, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    libprof("calibrate", "-o", "prices", env={"TMPDIR": scratch})
    assert not list(scratch.iterdir())
    written = {name: float(ns) for name, ns in
               re.findall(r"(?m)^([a-z-]+) +([\d.]+)", (tmp_path / "prices").read_text())}
    assert 0 < written["instruction"] < written["system-call"] < written["fork"]
    result = tool(ESTIMATE, "--prices=prices", "--trace-children=yes", "env", "-C", "/", "true")
    assert [prices_of(file) for file in result.files] == [written] * 2


def test_calibrate_names_what_it_lacks(libprof):
    assert "set TMPDIR" in libprof("calibrate", env={"TMPDIR": "missing"}, status=2).stderr
    assert "use -o prices" in libprof("calibrate", "prices", status=2).stderr


@pytest.mark.parametrize("options, text, message", [
    ([ESTIMATE, "--prices=missing"], "", "there is no such file"),
    ([ESTIMATE, "--prices=."], "", "not a regular file"),
    ([ESTIMATE, "--prices=prices"], "open 1\nopen\n", "line 2: "),
    ([ESTIMATE, "--prices=prices"], "open 1\0\n", "not text"),
    ([ESTIMATE, "--prices=prices"], "#" * 70_000, "limit of 64 KiB"),
    (["--prices=prices"], "open 1\n", "--prices needs --metric=estimate"),
    (["--branch-sim=yes"], "", "--branch-sim=yes needs --metric=estimate"),
], ids=range(7))
def test_bad_options_stop_the_run(options, text, message, tool, tmp_path):
    (tmp_path / "prices").write_text(text)
    result = tool(*options, "echo", "ran", status=1)
    assert message in result.log and not result.stdout and not result.files
