"""Findings, system calls, start-up and the estimate, each beside its text report."""

import pytest
from selenium.webdriver import Keys

from harness import TESTS

WASTEFUL = """#include <fcntl.h>
#include <unistd.h>
static void emit(int file)
{
    for (int i = 0; i < 5000; i++)
        write(file, "x", 1); /* wasteful */
}
int main(void)
{
    emit(open("/dev/null", O_WRONLY));
    return access("missing", F_OK) == 0;
}"""
FLAGS = "-O0", "-Wl,--no-as-needed", "-lz"


@pytest.fixture(scope="session")
def wasteful(profiles):
    return profiles(WASTEFUL, *FLAGS)


@pytest.fixture(scope="session")
def with_large_library(profiles):
    """An unused library is shown as a finding only if it takes much of the run."""
    return profiles(WASTEFUL, *FLAGS, "-l:libcurl.so.4")


@pytest.fixture(scope="session")
def estimated(profiles):
    return profiles(WASTEFUL, *FLAGS, options=["--metric=estimate", "--detail=line"])


@pytest.fixture(scope="session")
def stalled(profiles):
    return profiles(TESTS / "programs/waste/delayed-send/header-and-body.c", "-w")


def test_a_wait_is_shown_as_a_share_of_elapsed_time(page, stalled, report):
    page.open(stalled)
    first = report("findings", stalled)["findings"][0]
    shown = "".join(page.texts(".finding > b")[0].split())
    assert shown == f"{int(first['elapsed_saving_percent'])}%elapsed"


def test_the_page_opens_on_the_findings_of_the_command(page, wasteful, report):
    page.open(wasteful)
    findings = report("findings", wasteful)["findings"]
    assert page.texts(".evidence") == [row["evidence"] for row in findings]
    assert page.texts(".remedy")[0] == findings[0]["remedy"]
    assert page.texts(".finding > b")[0] == f"{int(findings[0]['saving_percent'])}%"
    assert page.texts(".finding .where")[0] == "write from emit at program.c:6"
    assert "/* wasteful */" in page.text(".quote .marked")
    assert page.texts(".finding:first-child .steps li") == ["emit program.c:6", "main program.c:10"]
    page.click(".finding a", "write")
    assert page.texts(".path li") == ["emit program.c:6", "main program.c:10"]


def test_findings_can_be_filtered(page, with_large_library):
    page.open(with_large_library)
    assert len(page.texts(".finding")) == 2
    page.press("/", "never used")
    assert page.texts(".finding:not([hidden]) small") == ["unused-library"]


def test_a_findings_line_is_not_quoted_from_a_newer_file(page, cc, tool, tmp_path):
    profile = tool("-q", cc(WASTEFUL, "-O0")).file
    (tmp_path / "program.c").write_text("/* a new first line */\n" + WASTEFUL)
    page.open(profile)
    assert page.texts(".finding .where")[0] == "write from emit at program.c:6"
    assert not page.texts(".quote")
    assert "program.c has changed since the run" in page.text(".finding .warning")


@pytest.fixture(scope="session")
def deep_finding(profiles):
    chain = "".join(f"void step{n}(int file) {{ step{n - 1}(file); }}\n" for n in range(1, 12))
    return profiles(f"""#include <fcntl.h>
        #include <unistd.h>
        void step0(int file) {{ for (int i = 0; i < 5000; i++) write(file, "x", 1); }}
        {chain}
        template <typename T> void folded(T file) {{ step11(file); }}
        int main() {{ folded(open("/dev/null", O_WRONLY)); }}""", "-O0", compiler="g++")


def test_a_search_finds_what_a_finding_holds_and_not_the_pages_labels(page, deep_finding):
    page.open(deep_finding)
    assert "step9" not in page.text("#view")
    fold, = page.texts(".unfolder")
    for text, count in [("step9", 1), ("void folded<int>(int)", 1), (fold, 0), ("nearest", 0)]:
        page.press("/", text, Keys.ESCAPE)
        assert len(page.texts(".finding:not([hidden])")) == count, text


def test_keys_scroll_the_findings(page, deep_finding):
    page.open(deep_finding, size=(900, 400))
    page.press(Keys.PAGE_DOWN)
    page.wait_until("document.querySelector('#view .scroll').scrollTop > 0")


def test_escape_leaves_the_search_and_keeps_its_text(page, wasteful):
    page.open(wasteful)
    page.press("/", "write", Keys.ESCAPE)
    assert page.each("#search", "e.value") == ["write"]
    page.press("1")
    assert page.text("#tabs [aria-current]") == "Functions"


def test_system_calls_are_those_of_the_command(page, wasteful, report):
    page.open(wasteful, route="view=syscalls")
    first = page.records()[0]
    assert [first[key] for key in ("System call", "Calls", "Called from", "On", "Bytes")] == [
        "write", "5,000", "emit program.c:6", "/dev/null", "4.9 KiB"]
    assert ("missing", "1", "ENOENT") in [
        (row["On"], row["Failed"], row["With"]) for row in page.records()]
    page.choose("name")
    assert sorted(row[:2] for row in page.rows()) == sorted(
        [row["name"], f"{row['calls']:,}"]
        for row in report("syscalls", "--by=name", wasteful)["syscalls"])


def test_start_up_is_that_of_the_command(page, wasteful, with_large_library, report):
    page.open(with_large_library)
    page.click(".remedy a", "Start-up")
    assert "libcurl.so.4" in page.names()
    page.open(wasteful, route="view=startup")
    assert {row["Library"]: (row["Used"], row["Pct."], row["Look-up"] or "0")
            for row in page.records()} == {
        row["name"]: (row["used"] or "", f"{row['percent']:.2f}%", f"{row['lookup']:,}")
        for row in report("startup", wasteful)["libraries"]}
    page.choose("Never used")
    assert page.names() == ["libz.so.1"]


def test_an_estimate_says_so_and_what_it_is_made_of(page, estimated, report):
    page.open(estimated)
    assert "(estimated)" in page.text("#totals")
    assert "estimate of native CPU time" in page.text("#warnings")
    page.click(".finding a", "program.c:6")
    assert "/* wasteful */" in page.text("tr.target")
    page.choose("Hottest lines")
    assert page.names()[0] == "program.c:6"
    page.press("1")
    flat = report("flat", estimated)
    write, = (row for row in flat["functions"] if row["name"] == "write")
    assert page.records()[0]["Pct."] == f"{write['percent']:.2f}%"
    page.click("#view a", "write")
    causes = page.rows("#causes")
    assert causes[0][:2] == ["System calls", "5,000"]
    assert sum(float(row[3][:-1]) for row in causes) == pytest.approx(100, abs=0.05)
    assert not any("kernel" in term for term in page.texts("#panel dt"))
    page.press("7")
    assert page.records()[0]["Pct."] == "100.00%"


def test_an_estimated_start_up_is_the_sum_of_its_kinds_of_work(page, estimated, report):
    kinds = "search", "mapping", "relocation", "lookup", "constructors", "other"
    libraries = report("startup", estimated)["libraries"]
    costs = {row["name"]: sum(row[kind] for kind in kinds) for row in libraries}
    assert {row["name"]: row["estimated_ns"] for row in libraries} == costs
    page.open(estimated, route="view=startup")
    assert {row["Library"]: row["Pct."] for row in page.records()} == {
        name: f"{100 * cost / sum(costs.values()):.2f}%" for name, cost in costs.items()}
