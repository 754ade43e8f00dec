"""Annotated source, and the hottest lines of all files."""

import re
import shutil

import pytest

import harness
from made_profiles import PATHS, profile_text


def test_a_call_site_leads_to_its_annotated_line(page, loop_profile):
    page.open(loop_profile, route="fn=strlen")
    page.click("#callers a", "program.c:6")
    source = (loop_profile.parent / "program.c").read_text()
    assert page.texts("#view .code") == [line.strip() for line in source.splitlines()]
    _, _, _, executions, library_calls, number, text = page.texts("#view tr.target td")
    assert (executions, library_calls, number) == ("1,000", "1,000", "6")
    assert "strlen ×1,000" in text
    assert [row["Executions"] for row in page.records()[6:9]] == ["1", "", "1"]
    page.click("#view th button", "Lib.Calls")
    assert page.records()[0]["Line"] == "6"


def test_source_opens_on_the_hottest_of_the_users_own_lines(page, cpp_profile):
    page.open(cpp_profile, route="view=source")
    rows = page.records()
    assert "/* hottest */" in rows[0]["Source"]
    assert {row["Line"].split(":")[0] for row in rows} == {"count.cpp", "words.cpp"}
    assert page.texts("#choose-file option")[1].split()[1] == "count.cpp"
    page.choose("System code too")
    assert any(row["Line"].startswith("stl_tree.h") for row in page.records())
    page.click("#view a", rows[0]["Line"])
    assert "/* hottest */" in page.text("tr.target")
    assert page.is_in_view("tr.target .code")


def test_a_changed_source_is_reported_and_not_shown(page, cc, tool, loop_profile, tmp_path):
    source, kept = tmp_path / "program.c", loop_profile.parent
    shutil.copy(kept / "program.c", source)
    profile = tool("-q", "--detail=line", cc(source, "-O0")).file
    source.write_text("/* a new first line */\n" + source.read_text())
    assert "changed" in page.open(profile, route="view=source&file=program.c").stderr
    assert "changed" in page.text("#view .warning")
    assert set(page.texts("#view .code")) == {""}
    assert ["1,000", "6"] in [row[4:6] for row in page.rows()]

    assert not page.open(profile, "--source-dir", kept, route="view=source&file=program.c").stderr
    assert page.texts("#view .code")[0] == "#include <string.h>"


def test_no_source_keeps_the_text_out_of_the_file(page, loop_profile):
    page.open(loop_profile, "--no-source", route="view=source&file=program.c")
    assert "strlen(argv[0])" not in page.path.read_text()
    assert "--no-source" in page.text("#view .controls")
    assert ["1,000", "6"] in [row[4:6] for row in page.rows()]


def test_without_line_detail_the_lines_are_ranked_by_their_calls(page):
    page.open(text=profile_text(PATHS), route="view=source")
    assert [row[:4] for row in page.rows()] == [
        ["demo.c:5", "40.00%", "4,000", "40"], ["demo.c:6", "17.50%", "1,750", "600"],
        ["demo.c:8", "4.00%", "400", "1"]]
    assert "--detail=line" in page.text(".controls")
    assert "demo.c cannot be read" in page.text(".controls .warning")


@pytest.fixture(scope="session")
def sort_profiles(profiles):
    return {detail: profiles(harness.TESTS / "page/sort-line.cpp", "-O2", compiler="g++",
                             options=[f"--detail={detail}"]) for detail in ("function", "line")}


def test_a_line_has_the_cost_of_what_it_calls_in_the_standard_library(page, sort_profiles, report,
                                                                      libprof):
    page.open(sort_profiles["line"], route="view=source")
    ranked = page.records()[0]
    page.choose(page.texts("#choose-file option")[1])
    for column in ("Pct.", "Called"):
        page.click("th button", column)
        first = page.records()[0]
        assert (first["Line"], first["Pct."]) == ("11", ranked["Pct."])

    rows = report("source", "sort-line.cpp", sort_profiles["line"])["lines"]
    costliest = max(rows, key=lambda row: row["percent"])
    assert (costliest["line"], f"{costliest['percent']:.2f}%") == (11, ranked["Pct."])
    assert costliest["system_function"].startswith("void std::sort<")
    text = libprof("source", "sort-line.cpp", sort_profiles["line"]).stdout
    assert re.search(rf"(?m)^{ranked['Pct.'][:-1]} .* {costliest['system_cost']:,}  sort ", text)

    page.open(sort_profiles["function"], route="view=source")
    assert page.records()[0]["Called"] == ranked["Called"]
    assert page.texts(".code")[:2] == [
        "std::sort(numbers.begin(), numbers.end());", "number = rand();"]


@pytest.fixture(scope="session")
def inlined_calls(profiles):
    return profiles(harness.TESTS / "page/inlined-calls.c", "-O2", options=["--detail=line"])


def test_a_line_that_only_calls_an_inlined_function_ran(page, inlined_calls, report):
    page.open(inlined_calls, route="view=source&file=inlined-calls.c")
    rows = report("source", "inlined-calls.c", inlined_calls)["lines"]
    for ran in (page.texts("tr:not(.faint) .code"), [row["text"] for row in rows if row["ran"]]):
        assert sum("/* ran */" in text for text in ran) == 2
        assert not any("never ran" in text for text in ran)
    assert [row["Line"] for row in page.records() if row["Executions"] == "ran"] == ["19", "20"]
