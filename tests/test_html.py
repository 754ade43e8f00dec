"""`libprof html`: the command, and its page in headless Chromium."""

import json
import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service

import harness
from made_profiles import PATHS, profile_text, quoted


@pytest.fixture(scope="module")
def browser():
    programs = [shutil.which(name) for name in ("chromium", "chromedriver")]
    assert all(programs), "the Debian packages chromium and chromium-driver are needed"
    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 "disable-dev-shm-usage", *["no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(programs[1]), options=options) as driver:
        yield driver


class Page:
    def __init__(self, browser, directory):
        self.browser, self.directory = browser, directory
        self.path = directory / "page.html"

    def open(self, *arguments, text=None, route="", size=(1300, 800)):
        """Makes a page from the command's arguments, or from a profile's text, and shows it."""
        feed = {} if text is None else {"input": text}
        made = harness.run(harness.COMMAND, "html", "-o", self.path, *arguments, *["-"] * len(feed),
                           cwd=self.directory, **feed)
        self.browser.get("about:blank")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False})
        self.browser.get(f"{self.path.as_uri()}#{route}")
        return made

    def evaluate(self, expression, *arguments):
        return self.browser.execute_script(f"return {expression}", *arguments)

    def settle(self):
        """Waits until the page has answered any change of its address."""
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def texts(self, selector):
        return self.evaluate(
            "[...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())", selector)

    def text(self, selector):
        return " ".join(self.texts(selector))

    def rows(self, within="#view"):
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map("
                             "row => [...row.cells].map(cell => cell.textContent.trim()))",
                             f"{within} tbody tr")

    def names(self):
        return [row[0] for row in self.rows()]

    def frames(self):
        """Each row of the flame graph as it is drawn: names, and widths in percent."""
        boxes = self.evaluate(
            "[...document.querySelectorAll('.frame')].map(e => ["
            "e.offsetTop, e.offsetLeft, e.textContent, e.offsetWidth / e.parentNode.offsetWidth])")
        rows = {}
        for top, _, name, width in sorted(boxes):
            rows.setdefault(top, []).append((name, pytest.approx(100 * width, abs=0.2)))
        return list(rows.values())

    def click(self, selector, text):
        index = self.texts(selector).index(text)
        self.evaluate("document.querySelectorAll(arguments[0])[arguments[1]]", selector,
                      index).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            ActionChains(self.browser).send_keys(key).perform()
            self.settle()

    def focused(self):
        return self.evaluate("(document.activeElement.cells?.[0] ?? document.activeElement)"
                             ".textContent")

    def requests(self):
        events = [json.loads(entry["message"])["message"]
                  for entry in self.browser.get_log("performance")]
        return {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}


@pytest.fixture
def page(browser, tmp_path):
    """Every test also holds the page to a silent console, and to loading nothing but itself."""
    page = Page(browser, tmp_path)
    page.requests()
    yield page
    assert browser.get_log("browser") == []
    assert {url for url in page.requests() if url != "data:,"} == {page.path.as_uri()}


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
    page.click("option", "Program functions")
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
    page.browser.back()
    page.settle()
    assert page.text("#panel h2") == "malloc"


def test_paths_are_those_of_the_command(page, cc, tool, libprof):
    source = """#include <string.h>
        int odd(char *text, int n);
        int even(char *text, int n) { return n ? odd(text, n - 1) : strlen(text); }
        int odd(char *text, int n) { return strlen(text) + even(text, n - 1); }
        int main(int argc, char **argv) { return !(even(argv[0], 90) + odd(argv[0], 31)); }"""
    for flags, names in [([], ["even", "odd", "strlen"]), (["-s"], ["strlen"])]:
        profile = tool("-q", cc(source, "-O0", *flags)).file
        for name in names:
            root, *callers = rows = json.loads(
                libprof("paths", "--top=0", "--format=json", name, profile).stdout)["paths"]
            ends = [row for row, after in zip(rows, [*callers, root])
                    if after["depth"] <= row["depth"]]
            page.open(profile, route="kind=all")
            page.click("#view a", name)
            assert sorted(page.texts(".path p")) == sorted(
                f"{row['percent']:.2f}% {row['cost']:,} instructions in {row['calls']:,} call"
                + "s" * (row["calls"] != 1) for row in ends)
            assert len(page.texts(".path li")) == sum(row["depth"] for row in ends)


def test_the_graph_sums_and_rounds_as_the_command_does(page, libprof, tmp_path):
    text = profile_text([("main", 1, 0), ("main parse", 1, 1), ("main parse read", 1, 200),
                         ("main report", 1, 19_799)])
    (tmp_path / "profile").write_text(text)
    tree = json.loads(libprof("tree", "--threshold=0", "--format=json", "profile").stdout)["tree"]
    for row in tree[1:]:
        page.open(text=text, route="view=flame")
        page.click(".frame", row["name"])
        assert re.search(rf"Instructions: {row['inclusive']:,}\D+{row['percent']:.2f}% of all",
                         page.text("#frame-status"))


def test_cut_paths_are_owned_up_to(page, cc, tool):
    source = """#include <string.h>
        int leaf(char *text) { return strlen(text); }
        int main(int argc, char **argv) { return argc > leaf(argv[0]); }"""
    page.open(tool("-q", "--max-contexts=1", cc(source, "-O0")).file, route="kind=program")
    assert "Paths were cut" in page.text(".warning")
    page.click("#view a", "leaf")
    assert "Paths were cut" in page.text("#paths .note")
    assert page.texts(".path li") == ["main program.c:3"]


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


def test_frames_can_be_sized_by_library_cost_or_calls(page):
    page.open(text=profile_text(PATHS), route="view=flame")
    page.click("option", "Instructions in the library")
    assert page.frames()[3] == [("parse", 73.2), ("report", 26.8)]
    page.click("option", "Library calls")
    assert page.frames()[3] == [("parse", 82.7), ("report", 17.3)]


def test_search_marks_frames_and_counts_nested_matches_once(page):
    page.open(text=profile_text(PATHS), route="view=flame")
    page.press("/", "malloc")
    assert sorted(page.texts(".frame.match")) == ["malloc", "malloc", "xmalloc", "xmalloc"]
    assert page.text("#matched") == "Matched: 44.00% of all"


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


def test_threads_waits_histograms_and_warnings(page):
    paths = [("main", 0, 1_000_000), ("main read", 9, 250_000_000)]
    page.open(text=profile_text(
        paths, 'warning "Children ran unprofiled."',
        'thread 1 42 42 1 "main" 100 2 1000 2000000 0', 'thread 2 42 43 2 "pump" 300 7 10 0 3500',
        "bucket <read> 8 6", "bucket <read> 10 3", 'syscalls <read> "EAGAIN" 2',
        'syscalls <read> "???" 7',
        'wait descriptor "/tmp/pipe" <read> <main> 1 17 4 240000000 90000000', wall=True))
    assert page.texts(".warning") == ["Warning: Children ran unprofiled."]
    assert "slowed by Valgrind" in page.text("#warnings")
    assert page.rows()[0][:2] == ["read", "250 ms"]
    page.click("#tabs a", "Threads 2")
    assert page.rows() == [["43", "pump", "300", "75.00%", "7", "10 ns", "0", "3.50 µs"],
                           ["42", "main", "100", "25.00%", "2", "1.00 µs", "2.00 ms", "0"]]
    page.click("#tabs a", "Processes")
    assert page.rows()[0][:7] == ["42", "demo", "exit 0", "5.00 ms", "3", "4", "1.00 KiB"]
    page.click("#tabs a", "Waits 1")
    assert page.rows() == [["read", "240 ms", "100.00%", "descriptor", "/tmp/pipe", "4", "90.0 ms",
                            "main", "demo.c:17"]]
    page.click("#view a", "read")
    assert [row[:2] for row in page.rows("#histogram")] == [
        ["128 ns – 255 ns", "6"], ["256 ns – 511 ns", ""], ["512 ns – 1.02 µs", "3"]]
    assert "9 (failed: 2 EAGAIN)" in page.texts("#panel dd")


MARKUP = ["</script><script>document.title='broken'</script>", "<!--<script>", "__proto__",
          "<img src=x onerror=\"document.title='broken'\">", "&lt;b&gt; \\\" ' ` ${1} @PROFILE@",
          "std::map<std::string, 名前>::operator[]" + "<T>" * 2000]


def test_names_stay_text(page):
    paths = [(("main",), 0, 100), *((("main", name), 1, 100) for name in MARKUP)]
    text = quoted(MARKUP[3])
    page.open(text=profile_text(
        paths, f"warning {text}", f"thread 1 42 42 1 {text} 1 1 1 1 1",
        f"wait lock {text} 2 1 1 7 1 1 1", library=set(MARKUP), file="/src/<img src=x>.c",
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
                       ("7", [MARKUP[0]])):
        page.press(key)
        assert set(shown) <= set(page.texts("#view td, #view .frame"))
        assert page.evaluate("[document.images.length, document.scripts.length]") == [0, 2]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.browser.title == f"{MARKUP[0]} – libprof"
    assert page.text(".warning") == f"Warning: {MARKUP[3]}"


def test_an_address_that_names_nothing_shows_the_start(page):
    page.open(text=profile_text(PATHS), route="view=flame&fn=length&root=999&zoom=0.x.2&measure=%")
    assert page.frames()[3] == [("parse", 68), ("report", 22)]
    assert page.texts("#panel h2") == []


def test_a_profile_without_cost(page):
    page.open(text=profile_text([("(process)", 0, 0)]))
    for key in "1234567":
        page.press(key)
        assert page.text("#view")
        assert not re.search("NaN|undefined|Infinity", page.text("#totals, #view"))


def test_light_dark_and_narrow(page):
    def lightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0])

    page.open(text=profile_text(PATHS), route="fn=4", size=(380, 700))
    for scheme, dark in (("dark", True), ("light", False)):
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        assert (lightness() < 128) == dark
    page.click("#theme", "Theme")
    assert lightness() < 128
    for key in "1237":
        page.press(key)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_150000_contexts_make_a_bounded_page(page):
    paths = [(("main",), 0, 1)]
    for index in range(150_000 - 1):
        parent = paths[index // 4][0]
        paths.append(((*parent, f"f{len(parent)}_{index % 997}"), 1, 1))
    page.open(text=profile_text(paths), route="kind=all")
    assert "150,000 instructions" in page.text("#totals")
    assert len(page.rows()) == 200
    page.press("/", "f9_996")
    assert page.names() == ["f9_996"]
    page.click("#view a", "f9_996")
    assert len(page.texts(".path")) == 5
    page.click("#tabs a", "Flame graph")
    assert 100 < len(page.texts(".frame")) <= 3001
    page.click("#tabs a", "Inverse")
    functions = len({path[-1] for path, *_ in paths})
    assert page.frames()[1] == [(f"{functions:,} narrow frames", 100)]


def test_a_very_deep_path_unfolds_by_zooming(page):
    names = [f"f{depth}" for depth in range(400)]
    paths = [(tuple(names[:depth + 1]), 1, 1) for depth in range(400)]
    page.open(text=profile_text(paths), route="view=flame")
    deepest = page.texts(".frame")[-1]
    page.click(".frame", deepest)
    assert names.index(page.texts(".frame")[-1]) > names.index(deepest) + 100


SOURCE = """#include <string.h>
int main(int argc, char **argv)
{
    size_t total = 0; /* </script><b> */
    for (int i = 0; i < 1000; i++)
        total += strlen(argv[0]);
    if (argc > 5)
        return 2;
    return total == 0;
}
"""


def test_callgrind_files_work_but_for_paths(page, cc, tmp_path):
    harness.run(harness.VALGRIND, "--tool=callgrind", "--callgrind-out-file=callgrind.out",
                cc(SOURCE, "-O0", "-Wl,-z,now"), cwd=tmp_path)
    page.open("callgrind.out", route="kind=program")
    total = re.search(r"^totals: (\d+)", (tmp_path / "callgrind.out").read_text(), re.M)[1]
    assert f"{int(total):,} instructions" in page.text("#totals")
    page.click("#view a", "main")
    assert any("strlen" in row[0] and row[1] == "1,000" for row in page.rows("#callees"))
    assert "not whole call paths" in page.text("#paths")
    for key in "2356":
        page.press(key)
        assert page.text("#view").startswith("Callgrind's files")


def test_the_command_refuses_bad_use_and_keeps_the_old_page(libprof, tmp_path):
    (tmp_path / "cut").write_text(profile_text(PATHS)[:-40])
    (tmp_path / "whole").write_text(profile_text(PATHS))
    (tmp_path / "page.html").write_text("old")
    assert "-o PAGE" in libprof("html", "whole", status=2).stderr
    assert "cut:" in libprof("html", "-o", "page.html", "cut", status=2).stderr
    assert "No such file" in libprof("html", "-o", "gone/page.html", "whole", status=2).stderr
    assert (tmp_path / "page.html").read_text() == "old"


def test_the_page_never_replaces_a_profile(libprof, tmp_path):
    (tmp_path / "profile").write_text(profile_text(PATHS))
    for arguments in (["./profile"], []):
        assert "is a profile" in libprof("html", "-o", "profile", *arguments, status=2).stderr
    assert (tmp_path / "profile").read_text() == profile_text(PATHS)


def test_a_real_run_agrees_with_the_flat_report(page, cc, tool, libprof):
    profile = tool("-q", cc(SOURCE, "-O0")).file
    page.open(profile, route="kind=all")
    report = json.loads(libprof("flat", "--all", "--format=json", profile).stdout)
    assert sorted((row[0], row[1], row[3], row[5]) for row in page.rows()) == sorted(
        (row["name"], *(f"{row[figure]:,}" for figure in ("self", "inclusive", "calls")))
        for row in report["functions"] if row["kind"] != "total")
    page.click("#view a", "strlen")
    assert page.rows("#callers")[0][:2] == ["main program.c:6", "1,000"]
    page.press("2")
    assert f"Instructions: {report['total']:,} " in page.text("#frame-status")
    page.press("4")
    assert "--detail=line" in page.text("#view")


@pytest.fixture
def line_profile(cc, tool):
    return tool("-q", "--detail=line", cc(SOURCE, "-O0")).file


def test_a_call_site_leads_to_its_annotated_line(page, line_profile):
    page.open(line_profile)
    page.click("#view a", "strlen")
    page.click("#callers a", "program.c:6")
    assert page.texts("#view .code") == [line.strip() for line in SOURCE.splitlines()]
    executions, _, library_calls, _, number, text = page.texts("#view tr.target td")
    assert (executions, library_calls, number) == ("1,000", "1,000", "6")
    assert "strlen ×1,000" in text
    assert [row[0] for row in page.rows()[6:9]] == ["1", "", "1"]
    page.click("#view th button", "Lib.Calls")
    assert page.rows()[0][4] == "6"


def test_a_changed_source_is_reported_and_not_shown(page, line_profile, tmp_path):
    source, kept = tmp_path / "program.c", tmp_path / "kept"
    kept.mkdir()
    shutil.copy(source, kept)
    source.write_text("/* a new first line */\n" + SOURCE)
    assert "changed" in page.open(line_profile, route="view=source").stderr
    assert "changed" in page.text("#view .warning")
    assert set(page.texts("#view .code")) == {""}
    assert ["1,000", "6"] in [[row[2], row[4]] for row in page.rows()]

    assert page.open(line_profile, "--source-dir", kept, route="view=source").stderr == ""
    assert page.texts("#view .code")[0] == "#include <string.h>"


def test_no_source_keeps_the_text_out_of_the_file(page, line_profile):
    page.open(line_profile, "--no-source", route="view=source")
    assert "strlen(argv[0])" not in page.path.read_text()
    assert "--no-source" in page.text("#view .controls")
    assert ["1,000", "6"] in [[row[2], row[4]] for row in page.rows()]


def test_the_page_is_the_same_under_the_sanitizers(libprof, libprof_sanitized, line_profile):
    arguments = "html", "-o", "-", line_profile
    made = libprof(*arguments).stdout
    assert made.endswith("</html>\n")
    assert libprof_sanitized(*arguments).stdout == made


def test_names_are_short_and_in_full_on_hover(page):
    full = "std::vector<int, std::allocator<int> >::push_back(int const&)"
    text = profile_text([(("main",), 1, 10), (("main", full), 3, 90)])
    page.open(text=text)
    assert page.names() == ["std::vector::push_back", "main"]
    assert page.evaluate("document.querySelector('#view a.function').title") == full
    page.open(text=text, route="view=flame")
    assert [full, "std::vector::push_back"] in page.evaluate(
        "[...document.querySelectorAll('.frame')].map(e => [e.title, e.textContent])")


def test_each_use_of_an_inlined_helper_is_a_call_site(page, tool, cc):
    file = tool(cc("""\
        #include <string>
        static inline __attribute__((always_inline)) size_t pad(const char *text)
        { return std::string(text).append(40, ' ').size(); }
        int main(int, char **argv)
        {
            size_t size = pad(argv[0]);
            return size != pad(argv[0]);
        }
    """, "-O2", "-g", compiler="g++")).file
    page.open(file, route="view=flame")
    frames = page.texts(".frame")
    assert {"pad (inlined)", "std::string::append (inlined)"} <= set(frames)
    assert "std::string::_M_replace_aux" not in frames
    page.open(file, route="kind=all&view=functions")
    page.evaluate("[...document.querySelectorAll('a.function')]"
                  ".find(e => e.title == 'malloc').click()")
    page.settle()
    assert {row[0] for row in page.rows("#callers")} >= {
        f"std::string::append (inlined) program.cpp:3from pad (inlined) program.cpp:3"
        f"from main program.cpp:{line}" for line in (6, 7)}
    page.open("--all-frames", file, route="kind=all")
    assert any("_M_" in name for name in page.names())
