"""The table of functions, and the panel of one function."""

import re

import pytest

import harness
from made_profiles import PATHS, profile_text, quoted

MANY = [(("main",), 1, 1), *((("main", f"f{n}"), 500 - n, n) for n in range(1, 400))]


def test_the_table_shows_the_library_functions(page):
    page.open(text=profile_text(PATHS))
    assert page.rows() == [
        ["malloc", "4,000", "40.00%", "65.04%", "40", "100", "libc.so.6"],
        ["strlen", "1,750", "17.50%", "28.46%", "600", "3", "libc.so.6"],
        ["qsort", "400", "4.00%", "6.50%", "1", "400", "libc.so.6"],
    ]
    assert page.texts("#totals li") == [
        "Entire program 10,000 instructions", "Library 61.50% (6,150)",
        "Program code 38.50% (3,850)", "Dynamic loader 0.00% (0)"]


def test_program_functions_have_inclusive_costs(page):
    page.open(text=profile_text(PATHS))
    page.choose("Program functions")
    assert {row[0]: row[3] for row in page.rows()} == {
        "(process)": "10,000", "main": "10,000", "parse": "6,800", "report": "2,200",
        "xmalloc": "4,400", "compare": "500"}


def test_sort_and_search(page):
    page.open(text=profile_text(PATHS))
    page.click("th button", "Calls")
    assert page.names() == ["strlen", "malloc", "qsort"]
    page.click("th button", "Calls")
    assert page.names() == ["qsort", "malloc", "strlen"]
    assert page.texts("th[aria-sort=ascending]") == ["Calls"]
    page.click("th button", "Name")
    assert page.names() == ["malloc", "qsort", "strlen"]
    page.press("/", "STR")
    assert page.names() == ["strlen"]
    page.press("(")
    assert page.names() == []
    assert page.texts("#view .note:not([hidden])") == ["Nothing matches."]


def test_a_new_order_is_read_from_its_top(page):
    page.open(text=profile_text(MANY))
    page.scroll(2000)
    page.click("th button", "Calls")
    assert page.names()[0] == "f1"
    assert page.is_in_view("#view tbody td")


def test_a_search_points_to_matches_in_another_table(page):
    page.open(text=profile_text(PATHS))
    page.press("/", "parse")
    page.click("#elsewhere a", "1 other function matches: show all")
    assert page.names() == ["parse"]


def test_a_click_shows_callers_and_paths(page):
    page.open(text=profile_text(PATHS))
    page.click("#view a", "malloc")
    assert page.rows("#callers") == [["xmalloc demo.c:5", "40", "4,000", "100.00%"]]
    assert page.texts(".path p") == ["75.00% 3,000 instructions in 30 calls",
                                     "25.00% 1,000 instructions in 10 calls"]
    assert page.texts(".path:first-child li") == [
        "xmalloc demo.c:5", "parse demo.c:4", "main demo.c:3"]
    assert "--call-stats=yes" in page.text("#histogram")

    page.click("#callers a", "xmalloc")
    assert page.rows("#callers") == [["parse demo.c:4", "30", "3,300", "75.00%"],
                                     ["report demo.c:4", "10", "1,100", "25.00%"]]
    assert page.rows("#callees") == [["malloc demo.c:5", "40", "4,000", "90.91%"]]
    page.back()
    assert page.text("#panel h2") == "malloc"


@pytest.fixture(scope="session")
def recursion(profiles):
    source = """#include <string.h>
        int odd(char *text, int n);
        int even(char *text, int n) { return n ? odd(text, n - 1) : strlen(text); }
        int odd(char *text, int n) { return strlen(text) + even(text, n - 1); }
        int main(int argc, char **argv) { return !(even(argv[0], 90) + odd(argv[0], 31)); }"""
    return [(profiles(source, "-O0"), ["even", "odd", "strlen"]),
            (profiles(source, "-O0", "-s"), ["strlen"])]


def test_paths_are_those_of_the_command(page, recursion, report):
    for profile, names in recursion:
        page.open(profile, route="kind=all")
        for name in names:
            root, *callers = rows = report("paths", "--top=0", name, profile)["paths"]
            ends = [row for row, after in zip(rows, [*callers, root])
                    if after["depth"] <= row["depth"]]
            page.click("#view a", name)
            assert sorted(page.texts(".path p")) == sorted(
                f"{row['percent']:.2f}% {row['cost']:,} instructions in {row['calls']:,} call"
                + "s" * (row["calls"] != 1) for row in ends)
            assert len(page.texts(".path li")) == sum(row["depth"] for row in ends)


def test_long_paths_show_where_they_differ_and_sort_by_calls(page):
    shared = [f"shared{n}" for n in range(12)]
    paths = [(("main",), 1, 0)]
    for fork, calls, cost in ("costly", 1, 900), ("frequent", 99, 100):
        path = "main", fork, *shared
        paths += [(path[:end], 1, 0) for end in range(2, len(path) + 1)]
        paths.append(((*path, "malloc"), calls, cost))
    page.open(text=profile_text(paths), route="fn=malloc")
    assert page.texts(".fork .function") == ["costly", "frequent"]
    assert page.texts(".path:first-child .function") == [*shared[:6:-1], "costly", "main"]
    page.click(".unfolder", "7 more")
    assert page.texts(".path:first-child .function") == [*shared[::-1], "costly", "main"]
    page.choose("by calls")
    assert page.texts(".fork .function") == ["frequent", "costly"]
    assert page.texts(".path b") == ["99.00%", "1.00%"]


def test_cut_paths_are_owned_up_to(page, cc, tool):
    source = """#include <string.h>
        int leaf(char *text) { return strlen(text); }
        int main(int argc, char **argv) { return argc > leaf(argv[0]); }"""
    page.open(tool("-q", "--max-contexts=1", cc(source, "-O0")).file, route="kind=program")
    assert "Paths were cut" in page.text(".warning")
    page.click("#view a", "leaf")
    assert "Paths were cut" in page.text("#paths .note")
    assert page.texts(".path li") == ["main program.c:3"]


MARKUP = ["</script><script>document.title='broken'</script>", "<!--<script>", "__proto__",
          "<img src=x onerror=\"document.title='broken'\">", "&lt;b&gt; \\\" ' ` ${1} @PROFILE@",
          "std::map<std::string, 名前>::operator[]" + "<T>" * 2000]


def test_names_stay_text(page):
    paths = [(("main",), 0, 100), *((("main", name), 1, 100) for name in MARKUP)]
    text = quoted(MARKUP[3])
    page.open(text=profile_text(
        paths, f"warning {text}", f"thread 1 42 42 1 {text} 1 1 1 1 1",
        f"wait lock {text} 2 1 1 7 1 1 1", f'syscall 2 2 {text} "???" "???" 0 1 0 1',
        f'loading "/lib" {text} "demo" "other" 5 0 1 0 0 1',
        library=set(MARKUP), file="/src/<img src=x>.c",
        command=MARKUP[0]))
    names = [*MARKUP[:-1], "std::map::operator[]"]
    assert sorted(page.names()) == sorted(names)
    assert set(MARKUP) == set(page.evaluate(
        "[...document.querySelectorAll('#view a.function')].map(e => e.title)"))
    for name in names:
        page.click("#view a", name)
        assert page.text("#panel h2") == name
        assert "<img src=x>.c" in page.text("#callers")
    for key, shown in (("2", names), ("3", names), ("5", [MARKUP[3]]), ("6", [MARKUP[3]]),
                       ("8", [MARKUP[3]]), ("9", [MARKUP[3]])):
        page.press(key)
        assert set(shown) <= set(page.texts("#view td, #view .frame"))
        assert page.evaluate("[document.images.length, document.scripts.length]") == [0, 2]
        assert page.fits_the_window()
    page.press("7")
    assert page.each(".process > *", "e.title") == [MARKUP[0]]
    assert page.evaluate("document.title") == f"{MARKUP[0]} – libprof"
    assert page.text(".warning") == f"Warning: {MARKUP[3]}"


def test_a_profile_in_which_nothing_was_counted_says_so(page, tool, cc):
    program = cc("int main(void) { return 0; }")
    page.open(tool("-q", "--detail=line", "--collect-atstart=no", program).file)
    for key in "0123456789":
        page.press(key)
        shown = page.text("#view")
        assert shown.startswith("Nothing was counted") == (key < "5")
        assert shown and not re.search("NaN|undefined|Infinity| -g", page.text("#totals") + shown)


@pytest.fixture(scope="session")
def callgrind_file(loop_profile):
    directory = loop_profile.parent
    harness.run(harness.VALGRIND, "--tool=callgrind", "--callgrind-out-file=callgrind.out",
                "./program", cwd=directory, env={"LD_BIND_NOW": 1})
    return directory / "callgrind.out"


def test_callgrind_files_work_but_for_paths(page, callgrind_file):
    page.open(callgrind_file, route="kind=program")
    total = re.search(r"^totals: (\d+)", callgrind_file.read_text(), re.M)[1]
    assert f"{int(total):,} instructions" in page.text("#totals")
    page.click("#view a", "main")
    assert any("strlen" in row[0] and row[1] == "1,000" for row in page.rows("#callees"))
    assert "do not record whole call paths" in page.text("#paths")
    for key in "02356789":
        page.press(key)
        assert page.text("#view").startswith("Callgrind's files")


def test_a_real_run_agrees_with_the_flat_report(page, loop_profile, report):
    page.open(loop_profile, route="kind=all")
    flat = report("flat", "--all", loop_profile)
    assert sorted((row[0], row[1], row[3], row[5]) for row in page.rows()) == sorted(
        (row["name"], *(f"{row[figure]:,}" for figure in ("self", "inclusive", "calls")))
        for row in flat["functions"] if row["kind"] != "total")
    page.click("#view a", "strlen")
    assert page.rows("#callers")[0][:2] == ["main program.c:6", "1,000"]
    page.press("2")
    assert f"Instructions: {flat['total']:,} " in page.text("#frame-status")


def test_names_are_short_and_in_full_on_hover(page):
    full = "std::vector<int, std::allocator<int> >::push_back(int const&)"
    text = profile_text([(("main",), 1, 10), (("main", full), 3, 90)])
    page.open(text=text)
    assert page.names() == ["std::vector::push_back", "main"]
    assert page.evaluate("document.querySelector('#view a.function').title") == full
    page.press("2")
    assert [full, "std::vector::push_back"] in page.evaluate(
        "[...document.querySelectorAll('.frame')].map(e => [e.title, e.textContent])")


@pytest.fixture(scope="session")
def inlined_helper(profiles):
    return profiles("""\
        #include <string>
        static inline __attribute__((always_inline)) size_t pad(const char *text)
        { return std::string(text).append(40, ' ').size(); }
        int main(int, char **argv)
        {
            size_t size = pad(argv[0]);
            return size != pad(argv[0]);
        }
    """, "-O2", "-g", compiler="g++")


def test_each_use_of_an_inlined_helper_is_a_call_site(page, inlined_helper):
    page.open(inlined_helper, route="view=flame&fn=malloc")
    frames = page.texts(".frame")
    assert {"pad (inlined)", "std::string::append (inlined)"} <= set(frames)
    assert "std::string::_M_replace_aux" not in frames
    assert {row[0] for row in page.rows("#callers")} >= {
        f"std::string::append (inlined) from pad (inlined) program.cpp:3"
        f"from main program.cpp:{line}" for line in (6, 7)}
    page.open("--all-frames", inlined_helper, route="kind=all")
    assert any("_M_" in name for name in page.names())
