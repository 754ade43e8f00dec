"""The flame graph and its inverse."""

import re

import pytest
from selenium.webdriver import Keys

from made_profiles import PATHS, profile_text


def test_the_flame_graph_zooms(page):
    page.open(text=profile_text(PATHS))
    page.click("#tabs a", "Flame graph")
    whole = [[("Entire program", 100)], [("(process)", 100)], [("main", 100)],
             [("parse", 68), ("report", 22)],
             [("xmalloc", 33), ("strlen", 15), ("xmalloc", 11), ("qsort", 9)],
             [("malloc", 30), ("malloc", 10), ("compare", 5)], [("strlen", 2.5)]]
    assert page.frames() == whole
    page.click(".frame", "qsort")
    assert page.frames()[3:] == [[("report", 100)], [("qsort", 100)], [("compare", 55.6)],
                                 [("strlen", 27.8)]]
    assert page.text("#panel h2") == "qsort"
    page.click("#view a", "Reset zoom")
    assert page.frames() == whole


def test_the_inverse_starts_from_self_cost(page):
    page.open(text=profile_text(PATHS), route="view=inverse")
    assert page.frames()[1] == [("malloc", 40), ("parse", 20), ("strlen", 17.5), ("main", 10),
                                ("xmalloc", 4), ("qsort", 4), ("compare", 2.5), ("report", 2)]
    page.click(".frame", "malloc")
    assert page.frames()[2:4] == [[("xmalloc", 100)], [("parse", 75), ("report", 25)]]


def test_the_graph_sums_and_rounds_as_the_command_does(page, report, tmp_path):
    (tmp_path / "profile").write_text(profile_text([
        ("main", 1, 0), ("main parse", 1, 1), ("main parse read", 1, 200),
        ("main report", 1, 19_799)]))
    page.open("profile", route="view=flame")
    for row in report("tree", "--threshold=0", "profile")["tree"][1:]:
        page.click(".frame", row["name"])
        assert re.search(rf"Instructions: {row['inclusive']:,}\D+{row['percent']:.2f}% of all",
                         page.text("#frame-status"))
        page.click("#view a", "Reset zoom")


def test_a_zoom_does_not_carry_into_the_other_graph(page):
    page.open(text=profile_text([("main", 0, 10), ("main malloc", 1, 30)]), route="view=flame")
    page.click(".frame", "main")
    page.click("#tabs a", "Inverse")
    assert page.frames()[1] == [("malloc", 75), ("main", 25)]


def test_graphs_of_one_function_join_all_its_calls(page):
    page.open(text=profile_text(PATHS), route="kind=all")
    page.click("#view a", "xmalloc")
    page.click("#panel a", "Graph its callees")
    assert page.frames() == [[("xmalloc", 100)], [("malloc", 90.9)]]
    page.click("#panel a", "Graph its callers")
    assert page.frames()[:2] == [[("xmalloc", 100)], [("parse", 75), ("report", 25)]]


def test_the_tabs_lead_to_the_programs_graph_after_that_of_one_function(page):
    page.open(text=profile_text(PATHS), route="fn=malloc")
    for link, tab in [("callers", "Flame graph"), ("callers", "Inverse"),
                      ("callees", "Flame graph")]:
        page.click("#panel a", f"Graph its {link}")
        assert page.frames()[0] == [("malloc", 100)]
        page.click("#tabs a", "Functions")
        page.click("#tabs a", tab)
        assert page.frames()[0] == [("Entire program", 100)]


def test_frames_can_be_sized_by_library_cost_or_calls(page):
    page.open(text=profile_text(PATHS), route="view=flame")
    page.choose("Instructions in the library")
    assert page.frames()[3] == [("parse", 73.2), ("report", 26.8)]
    page.choose("Library calls")
    assert page.frames()[3] == [("parse", 82.7), ("report", 17.3)]


def test_search_marks_frames_and_counts_nested_matches_once(page):
    page.open(text=profile_text(PATHS), route="view=flame")
    page.press("/", "malloc")
    assert sorted(page.texts(".frame.match")) == ["malloc", "malloc", "xmalloc", "xmalloc"]
    assert page.text("#matched") == "Matched: 44.00% of all"


def test_a_search_in_one_functions_graph_is_of_that_graph(page):
    page.open(text=profile_text(PATHS), route="view=inverse&root=malloc")
    page.press("/", "report")
    assert page.text("#matched") == "Matched: 25.00% of this graph"
    assert page.texts(".frame.match") == ["report"]
    page.press(Keys.BACKSPACE * len("report"), "strlen")
    assert page.text("#matched") == "Matched: 0.00% of this graph"
    page.load("view=flame&root=report&search=malloc")
    assert page.text("#matched") == "Matched: 50.00% of this graph"


def test_the_hatched_frame_opens(page):
    narrow = [(("main", f"f{n}"), 1, 10) for n in range(100)]
    page.open(text=profile_text([(("main",), 1, 19_000), *narrow]), route="view=flame")
    assert page.frames()[2:] == [[("100 narrow frames", 5)]]
    page.click(".frame", "100 narrow frames")
    assert sorted(name for name, _ in page.frames()[3]) == sorted(f"f{n}" for n in range(100))


def test_the_keyboard_alone_is_enough(page):
    page.open(text=profile_text(PATHS))
    page.press("/", Keys.DOWN, Keys.DOWN)
    assert page.focused() == "strlen"
    page.press(Keys.ENTER)
    assert page.text("#panel h2") == "strlen"
    page.press(Keys.TAB, Keys.TAB)
    assert page.evaluate("document.activeElement.id") == "close"
    page.press(Keys.ESCAPE)
    assert page.texts("#panel h2") == []
    assert page.focused() == "strlen"

    page.press("2", Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.RIGHT)
    assert page.focused() == "report"
    assert "2,200 · 22.00% of all · self 200 · 1 call" in page.text("#frame-status")
    page.press(Keys.ENTER)
    assert page.frames()[3] == [("report", 100)]
    page.press(Keys.BACKSPACE)
    assert page.frames()[3] == [("parse", 68), ("report", 22)]
    assert page.focused() == "main"


@pytest.fixture(scope="session")
def huge_profile(tmp_path_factory):
    paths = [(("main",), 0, 1)]
    for index in range(150_000 - 1):
        parent = paths[index // 4][0]
        paths.append(((*parent, f"f{len(parent)}_{index % 997}"), 1, 1))
    file = tmp_path_factory.mktemp("huge") / "profile"
    file.write_text(profile_text(paths))
    return file, len({path[-1] for path, *_ in paths})


def test_150000_contexts_make_a_bounded_page(page, huge_profile):
    file, functions = huge_profile
    page.open(file, route="kind=all")
    assert "150,000 instructions" in page.text("#totals")
    assert len(page.rows()) == 200
    page.press("/", "f9_996")
    assert page.names() == ["f9_996"]
    page.click("#view a", "f9_996")
    assert len(page.texts(".path")) == 5
    page.click("#tabs a", "Flame graph")
    assert 100 < len(page.texts(".frame")) <= 3001
    page.click("#tabs a", "Inverse")
    assert page.frames()[1:] == [[(f"{functions:,} narrow frames", 100)]]
    page.click(".frame", f"{functions:,} narrow frames")
    page.click(".frame", page.frames()[2][0][0])
    assert page.frames()[3][0][0].startswith("f")


def test_a_very_deep_path_unfolds_by_zooming(page):
    names = [f"f{depth}" for depth in range(400)]
    paths = [(tuple(names[:depth + 1]), 1, 1) for depth in range(400)]
    page.open(text=profile_text(paths), route="view=flame")
    deepest = page.texts(".frame")[-1]
    page.click(".frame", deepest)
    assert names.index(page.texts(".frame")[-1]) > names.index(deepest) + 100


@pytest.mark.parametrize("view", ["flame", "inverse"])
def test_the_colour_of_a_search_is_as_wide_as_its_matches(page, view):
    narrow = [(("main", f"{'wanted' if n < 70 else 'other'}{n}"), 1, 9) for n in range(500)]
    page.open(text=profile_text([(("main",), 1, 5500), *narrow]),
              route=f"view={view}&search=wanted")
    assert page.text("#matched") == "Matched: 6.30% of all"
    assert not page.texts(".frame.match")
    assert page.each(".holds-match", """parseFloat(e.style.getPropertyValue("--matched")) *
        e.offsetWidth / e.parentNode.offsetWidth""") == [pytest.approx(6.3, abs=0.1)]


def test_a_frame_too_narrow_for_a_name_lays_out_none(page):
    narrow = [(("main", f"f{n}"), 1, 2) for n in range(400)]
    page.open(text=profile_text([(("main",), 1, 200), *narrow]), route="view=flame")
    assert sum(page.each(".frame", "e.firstChild.checkVisibility()")) == 2
    assert len(set(page.each(".frame", "e.title"))) == 402
