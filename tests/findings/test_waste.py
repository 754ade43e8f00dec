"""The programs in waste/KIND each show that kind of waste, and have a mended variant.

A comment with the word WASTE marks the line on which the first finding must stand. Built with
-DFIXED, the program must have no large finding. A comment such as `link: -lz` adds a library.
"""

import json
import re

import pytest

from harness import SOURCE, TESTS, run
from reports import KEPT, as_json

SOURCES = sorted((TESTS / "programs/waste").glob("*/*.c*"))


def source_named(name):
    source, = [source for source in SOURCES if source.stem == name]
    return source


@pytest.fixture
def findings(tmp_path, tool, libprof):
    def profile(source, *flags, options=()):
        libraries = re.findall(r"link: (\S+)", source.read_text())
        compiler = "g++" if source.suffix == ".cpp" else "gcc"
        run(compiler, "-O2", "-g", "-w", *flags, source, "-o", tmp_path / "program", *libraries)
        ran = tool(*options, "./program")
        found = as_json(libprof, "findings", *ran.files)["findings"]
        assert all(row["remedy"] in ran.log for row in found[:1]
                   if row["saving_percent"] > 2 or row["elapsed_saving_ns"])
        return found
    return profile


def check_first(source, found):
    marked = [number for number, line in enumerate(source.read_text().splitlines(), 1)
              if "WASTE" in line]
    assert found[0]["kind"] == source.parent.name
    if marked:
        assert (found[0]["file"], found[0]["line"]) in [(str(source), line) for line in marked]
    of_time = "elapsed_" if found[0]["elapsed_saving_ns"] else ""
    savings = [finding[of_time + "saving_percent"] for finding in found]
    assert savings == sorted(savings, reverse=True) and savings[0] >= 5 and sum(savings) <= 100
    assert all(finding["saving_ns"] <= finding["cost_ns"] for finding in found)


def test_a_kinds_name_leads_to_its_file_its_programs_and_its_section(libprof):
    log = json.loads(libprof("findings", "--format=sarif", KEPT / "v1-estimate.out").stdout)
    kinds = sorted(rule["id"] for rule in log["runs"][0]["tool"]["driver"]["rules"])
    assert kinds == sorted(file.stem for file in SOURCE.glob("libprof/**/kinds/*.c"))
    assert kinds == sorted({source.parent.name for source in SOURCES})
    manual = (SOURCE / "docs/findings.md").read_text()
    sections = dict(re.findall(r"(?ms)^### (\S+)$(.*?)(?=^##)", manual))
    assert kinds == sorted(sections)
    assert [kind for kind in kinds if not re.search("(?s)Slow.*Mended", sections[kind])] == []


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_waste_is_found_until_it_is_mended(findings, source):
    check_first(source, findings(source))
    assert [found for found in findings(source, "-DFIXED")
            if found["saving_percent"] >= 25 or found["elapsed_saving_ns"]] == []


@pytest.mark.parametrize("name", ["strlen-loop", "reopen-file", "one-byte-read", "seek-per-field",
                                  "realloc-by-one", "stat-one-path", "busy-poll"])
def test_32_bit_programs(needs_32_bits, findings, name):
    source = source_named(name)
    check_first(source, findings(source, "-m32"))


@pytest.mark.parametrize("flags, options", [
    (["-static"], []), (["-O0"], []), (["-D_FORTIFY_SOURCE=2", "-fno-plt"], []),
    ([], ["--metric=wall"]), ([], ["--metric=estimate"]), ([], ["--detail=line"])], ids=str)
def test_other_builds_and_modes(findings, flags, options):
    source = source_named("reopen-file")
    check_first(source, findings(source, *flags, options=options))
