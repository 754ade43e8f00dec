"""Each program of tests/waste has its waste found, and its mended variant has none to speak of."""

import re

import pytest

from harness import TESTS, run
from reports import as_json

KINDS = {
    "repeated-call": "getenv-loop regcomp-loop reopen-file user-lookup group-lookup locale-lookup "
                     "converter-lookup host-lookup stat-one-path",
    "rescan": "strlen-loop sscanf-strlen strcat-append resort-sorted",
    "shifting": "drop-front erase-front",
    "linear-search": "linear-strcmp",
    "small-reads": "one-byte-read",
    "small-writes": "flush-per-line stream-endl unbuffered-stderr",
    "short-seeks": "seek-per-field",
    "hidden-syscalls": "localtime-stat",
    "busy-wait": "busy-poll",
    "failing-calls": "close-every-descriptor search-path",
    "heap-churn": "brk-churn",
    "small-growth": "realloc-by-one append-by-copy",
    "short-lived": "short-lived-alloc",
    "cleared-twice": "malloc-memset",
    "per-byte": "lock-per-byte fwrite-one-byte printf-one-character stream-synced",
    "padding": "strncpy-padding",
    "unused-library": "eager-linking link-time-library",
}
KIND_OF = {name: kind for kind, names in KINDS.items() for name in names.split()}
SOURCES = sorted((TESTS / "waste").glob("*.c*"))


@pytest.fixture
def findings(tmp_path, tool, libprof):
    def profile(source, *flags, options=()):
        libraries = re.findall(r"link: (\S+)", source.read_text())
        compiler = "g++" if source.suffix == ".cpp" else "gcc"
        run(compiler, "-O2", "-g", "-w", *flags, source, "-o", tmp_path / "program", *libraries)
        ran = tool(*options, "./program")
        found = as_json(libprof, "findings", *ran.files)["findings"]
        assert all(row["remedy"] in ran.log for row in found[:1] if row["saving_percent"] > 2)
        return found
    return profile


def check_first(source, found):
    marked = [number for number, line in enumerate(source.read_text().splitlines(), 1)
              if "WASTE" in line]
    assert found[0]["kind"] == KIND_OF[source.stem]
    if marked:
        assert (found[0]["file"], found[0]["line"]) in [(str(source), line) for line in marked]
    savings = [finding["saving_percent"] for finding in found]
    assert savings == sorted(savings, reverse=True) and savings[0] >= 5 and sum(savings) <= 100
    assert all(finding["saving_ns"] <= finding["cost_ns"] for finding in found)


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_waste_is_found_until_it_is_mended(findings, source):
    check_first(source, findings(source))
    assert [found for found in findings(source, "-DFIXED") if found["saving_percent"] >= 25] == []


@pytest.mark.parametrize("name", ["strlen-loop", "reopen-file", "one-byte-read", "seek-per-field",
                                  "realloc-by-one", "stat-one-path", "busy-poll"])
def test_32_bit_programs(needs_32_bits, findings, name):
    source = TESTS / f"waste/{name}.c"
    check_first(source, findings(source, "-m32"))


@pytest.mark.parametrize("flags, options", [
    (["-static"], []), (["-O0"], []), (["-D_FORTIFY_SOURCE=2", "-fno-plt"], []),
    ([], ["--metric=wall"]), ([], ["--metric=estimate"]), ([], ["--detail=line"])], ids=str)
def test_other_builds_and_modes(findings, flags, options):
    source = TESTS / "waste/reopen-file.c"
    check_first(source, findings(source, *flags, options=options))
