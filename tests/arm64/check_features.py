"""The features beyond counting, on arm64. Most are the portable tests of other files."""

import os
import re
from pathlib import Path

import pytest

import reader
import test_code_cache
import test_estimate
import test_wall
import test_waste
from harness import BUILD, SOURCE, TESTS, run
from reports import KEPT, as_json, pick, stacks
from test_coverage import test_runs_add_up  # noqa: F401
from test_loops import test_strlen_in_a_condition_stands_out  # noqa: F401
from test_phases import test_requests_of_callgrind, test_toggle_collect  # noqa: F401
from test_source import WORDS, test_asm_needs_no_symbols, test_wall_profiles_work_too  # noqa: F401
from test_startup import library, program, test_what_counts_as_use  # noqa: F401
from test_system_calls import (  # noqa: F401
    profiled, test_each_line_has_its_counts_errors_bytes_and_subject)
from test_wall import test_bytes_and_histograms  # noqa: F401
from test_waste import findings  # noqa: F401

ROOT = BUILD.parent / "root"
NATIVE_COMMAND = Path(os.environ.get("LIBPROF_NATIVE_BUILD", SOURCE / "build")) / "bin/libprof"
ANY_WORD_SIZE = "-g"


@pytest.mark.parametrize("command, output", [
    (["bin/ls", "-l", TESTS / "arm64"], "check_features.py"),
    (["usr/bin/sqlite3", ":memory:", "create table t as select * from generate_series(1, 999);"
      "select sum(value) from t"], "499500")], ids=["ls", "sqlite3"])
def test_paths_of_debians_programs_lead_to_the_entry_point(tool, libprof, command, output):
    result = tool(ROOT / command[0], *command[1:])
    assert output in result.stdout
    paths = stacks(libprof("folded", "--weight=calls", "--all-frames", result.file).stdout)
    assert sum(paths.values()) > 500
    start = re.compile(r"(\(process\);)?(\(dynamic loader\)|[^;]+;__libc_start_main)(;|$)")
    assert [path for path in paths if not start.match(path)] == []


@pytest.mark.parametrize("name", ["strlen-loop", "localtime-stat", "short-lived-alloc",
                                  "reopen-file", "flush-per-line"])
def test_waste_is_found(findings, name):  # noqa: F811
    source = test_waste.source_named(name)
    test_waste.check_first(source, findings(source))


@pytest.mark.parametrize("options", [
    [], pytest.param(["--metric=estimate", "--detail=line"], marks=pytest.mark.slow)], ids=str)
def test_the_code_cache_changes_no_profile(options, cc, tmp_path):
    test_code_cache.test_profile_is_the_same_absent_cold_and_warm([], options, cc, tmp_path)


def test_the_estimate_counts_known_patterns(tool, libprof, tmp_path):
    test_estimate.test_patterns_with_known_counts(ANY_WORD_SIZE, tool, libprof, tmp_path)


def test_waits_are_named(cc, tool):
    test_wall.test_waits_on_a_socket_and_a_read_write_lock(cc, tool, ANY_WORD_SIZE)


def test_the_clock_times_a_sleep(cc, tool):
    file = tool("--metric=wall", cc("#include <unistd.h>\nint main(void) { usleep(200000); }")).file
    assert reader.read_whole(file).costs["Ns"]["usleep"] > 190 * test_wall.MS


def test_either_cpu_reads_and_disassembles_an_arm64_profile(cc, tool, libprof):
    binary = cc(WORDS, "-fno-inline")
    file = tool("--detail=instruction", binary).file
    for report in ["flat", "--all"], ["paths", "qsort"], ["loops"], ["asm", "main"]:
        assert libprof(*report, file).stdout == run(NATIVE_COMMAND, *report, file).stdout
    listing = run("aarch64-linux-gnu-objdump", "--disassemble=main", "--no-show-raw-insn", binary)
    theirs = re.findall(r"^ +([0-9a-f]+):\t(\w+)", listing.stdout, re.M)
    rows = as_json(libprof, "asm", "main", file)["instructions"]
    assert [(int(row["address"], 16), row["text"].startswith("bl ")) for row in rows] == [
        (int(address, 16), mnemonic == "bl") for address, mnemonic in theirs]
    assert ("qsort", 1) in pick(rows, "targets", "library_calls")


@pytest.mark.parametrize("file", sorted(KEPT.glob("v1-*.out")), ids=lambda file: file.name)
def test_arm64_reads_an_x86_profile(libprof, file):
    for report in ["flat", "--all"], ["tree"], ["merge", "-o", "-"]:
        assert libprof(*report, file).stdout == run(NATIVE_COMMAND, *report, file).stdout
