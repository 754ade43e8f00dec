"""Annotated source, and the hottest lines of all files."""

import shutil

from made_profiles import PATHS, profile_text


def test_a_call_site_leads_to_its_annotated_line(page, loop_profile):
    page.open(loop_profile, route="fn=strlen")
    page.click("#callers a", "program.c:6")
    source = (loop_profile.parent / "program.c").read_text()
    assert page.texts("#view .code") == [line.strip() for line in source.splitlines()]
    executions, _, library_calls, _, number, text = page.texts("#view tr.target td")
    assert (executions, library_calls, number) == ("1,000", "1,000", "6")
    assert "strlen ×1,000" in text
    assert [row[0] for row in page.rows()[6:9]] == ["1", "", "1"]
    page.click("#view th button", "Lib.Calls")
    assert page.rows()[0][4] == "6"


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
    assert ["1,000", "6"] in [[row[2], row[4]] for row in page.rows()]

    assert not page.open(profile, "--source-dir", kept, route="view=source&file=program.c").stderr
    assert page.texts("#view .code")[0] == "#include <string.h>"


def test_no_source_keeps_the_text_out_of_the_file(page, loop_profile):
    page.open(loop_profile, "--no-source", route="view=source&file=program.c")
    assert "strlen(argv[0])" not in page.path.read_text()
    assert "--no-source" in page.text("#view .controls")
    assert ["1,000", "6"] in [[row[2], row[4]] for row in page.rows()]


def test_without_line_detail_the_view_says_how_to_get_it(page):
    page.open(text=profile_text(PATHS), route="view=source")
    assert "--detail=line" in page.text("#view")
