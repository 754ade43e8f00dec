"""A team silences the findings that it has judged, in .libprof-ignore."""

import json

import pytest

import harness
from reports import as_json, pick

SOURCE = """#include <stdlib.h>
#include <unistd.h>
namespace config {
template <class Type> inline __attribute__((always_inline)) Type is_tracing(Type) {
    return getenv("MY TRACE") != nullptr;
}
}
int main(int argc, char **) {
    for (int i = 0; i < (argc > 1 ? 1 : 5000); i++) {
        config::is_tracing(1);
        getuid();
    }
}"""
BOTH = ["getenv", "getuid"]


@pytest.fixture(scope="module")
def profiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("silences")
    program = harness.compile_source(folder, SOURCE, "-w", compiler="g++")
    return program, harness.run_tool(folder, program).file


@pytest.fixture
def silence(tmp_path):
    return lambda text: (tmp_path / ".libprof-ignore").write_bytes(
        text if isinstance(text, bytes) else text.encode())


def shown(libprof, file, **options):
    report = json.loads(libprof("findings", "--format=json", file, **options).stdout)
    return sorted(row["function"] for row in report["findings"])


def test_the_entry_that_is_offered_holds_everywhere_after_lines_move(cc, tool, libprof, profiled,
                                                                     silence):
    found = as_json(libprof, "findings", profiled[1])["findings"]
    assert found[0]["silence"] in libprof("findings", profiled[1]).stdout
    entry, = [row["silence"] for row in found if row["function"] == "getenv"]
    assert "in=config::is_tracing" in entry
    silence(entry)

    program = cc("\n\n" + SOURCE, "-w", compiler="g++")
    ran, idle = tool(program), tool(program, "idle")
    reports = [ran.log, libprof("html", "--no-source", "-o", "-", ran.file).stdout,
               libprof("diff", idle.file, ran.file).stdout,
               *(libprof(*command, ran.file).stdout
                 for command in (["flat"], ["findings"], ["findings", "--format=sarif"]))]
    for report in reports:
        assert "calls of getuid" in report and "calls of getenv" not in report
    assert "1 silenced in .libprof-ignore" in libprof("findings", ran.file).stdout

    every = as_json(libprof, "findings", "--all", ran.file)["findings"]
    assert sorted(pick(every, "function", "held_back")) == [("getenv", "silenced"),
                                                            ("getuid", None)]
    sarif = json.loads(libprof("findings", "--all", "--format=sarif", ran.file).stdout)
    assert ["suppressions" in result for result in sarif["runs"][0]["results"]] == [
        row["function"] == "getenv" for row in every]


@pytest.mark.parametrize("text, left", [
    ("", BOTH),
    ("repeated-call", []),
    ("small-writes", BOTH),
    ("* file=silences*/program.c*", []),
    ("* file=gram.c*", BOTH),
    ("repeated-call in=config::*  # judged", ["getuid"]),
    ("repeated-call in=main calls=getenv", BOTH),
    ('repeated-call subject="MY TRACE"', ["getuid"]),
    ("\ufeffrepeated-call calls=getuid\r\n\r\n# why\r\n\t* calls=getenv \r\n", []),
    ("# why\rrepeated-call calls=getuid\r", ["getenv"]),
])
def test_what_an_entry_covers(libprof_sanitized, profiled, silence, text, left):
    silence(text)
    assert shown(libprof_sanitized, profiled[1]) == left


@pytest.mark.parametrize("text, error", [
    ("# fine\r\nrepeated-calls", "line 2: 'repeated-calls' is not a kind"),
    ("rescan parse.c", "line 1: 'parse.c' does not start with file="),
    ("rescan file=parse.c:12", "has a line number"),
    ("rescan in=", "has no value"),
    ("rescan in=a in=b", "repeats a condition"),
    ('rescan in="a b', "lacks a closing quote"),
    ("rescan".encode("utf-16"), "save it as UTF-8"),
    pytest.param("#" * 300000, "past the limit", id="long"),
])
def test_a_bad_file_is_an_error(tool, libprof_sanitized, profiled, silence, text, error):
    silence(text)
    message = libprof_sanitized("findings", profiled[1], status=2).stderr
    assert error in message and ".libprof-ignore" in message
    ran = tool("/bin/echo", "started", status=1)
    assert error in ran.log and not ran.stdout


def test_the_file_is_found_up_to_the_top_of_the_checkout(libprof, profiled, silence, tmp_path):
    silence("repeated-call")
    below = tmp_path / "build/tests"
    below.mkdir(parents=True)
    assert shown(libprof, profiled[1], cwd=below) == []
    (tmp_path / "build/.git").mkdir()
    assert shown(libprof, profiled[1], cwd=below) == BOTH


def test_a_job_keeps_its_file_in_other_directories(tool, profiled, silence, tmp_path):
    silence("repeated-call calls=getenv")
    (tmp_path / "other").mkdir()
    (tmp_path / "other/.libprof-ignore").write_text("nonsense")
    log = tool("--trace-children=yes", "env", "-C", "other", profiled[0]).log
    assert "calls of getuid" in log and "calls of getenv" not in log
