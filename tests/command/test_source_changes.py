"""A report quotes the line that ran, or says that the file has changed, at any detail."""

import os
import shutil
import time

import pytest

from test_html import data_of

PROGRAM = """#include <stdlib.h>
int main(void)
{
    for (int i = 0; i < 20000; i++)
        getenv("NOPE"); /* wasteful */
}
"""
EDITED = PROGRAM.replace("{\n", "{\n    volatile int added_later = 0;\n")
FLAGS = "-O0", "-w", "-fno-builtin"


@pytest.fixture
def source(tmp_path):
    (tmp_path / "main.c").write_text(PROGRAM)
    return tmp_path / "main.c"


@pytest.fixture(params=["function", "line"])
def detail(request):
    return f"--detail={request.param}"


@pytest.fixture
def quoted(libprof_sanitized):
    """The source text in a profile's page, and what the finding and the Source view say of it."""
    def quoted(profile, *options):
        data = data_of(libprof_sanitized("html", "-o", "-", *options, profile).stdout)[0]
        finding = {column["name"]: data["texts"][column["values"][0]]
                   for column in data["findings"] if column["isText"]}
        content, = data["contents"]
        assert finding["sourceProblem"] == content["problem"]
        assert ("wasteful" in finding["quote"]) == any(content["lines"])
        return finding["quote"] + "".join(content["lines"]), content["problem"]

    return quoted


def test_an_untouched_source_is_quoted_whatever_becomes_of_the_program(cc, tool, source, quoted,
                                                                       detail):
    program = cc(source, *FLAGS)
    profile = tool(detail, program).file
    for change in (lambda: None, lambda: cc(source, "-O1", "-w"), program.unlink):
        change()
        text, problem = quoted(profile)
        assert "/* wasteful */" in text and not problem


@pytest.mark.parametrize("is_rebuilt", [False, True])
def test_a_source_edited_after_the_run_is_withheld(cc, tool, source, quoted, detail, is_rebuilt):
    profile = tool(detail, cc(source, *FLAGS)).file
    source.write_text(EDITED)
    if is_rebuilt:
        cc(source, *FLAGS)
    assert quoted(profile) == ("", f"{source} has changed since the run")


def test_an_older_file_moved_into_place_is_withheld(cc, tool, source, quoted, detail, tmp_path):
    (tmp_path / "other").write_text(EDITED)
    profile = tool(detail, cc(source, *FLAGS)).file
    (tmp_path / "other").rename(source)
    assert quoted(profile) == ("", f"{source} has changed since the run")


def test_a_source_edited_between_build_and_run_is_withheld(cc, tool, source, quoted, detail):
    program = cc(source, *FLAGS)
    os.utime(program, (0, time.time() - 10))
    source.write_text(EDITED)
    profile = tool(detail, program).file
    assert quoted(profile) == ("", f"{source} has changed since the program was built")


def test_such_a_source_is_still_doubted_after_a_rebuild(cc, tool, source, quoted, detail):
    program = cc(source, *FLAGS)
    source.write_text(EDITED)
    profile = tool(detail, program).file
    cc(source, *FLAGS)
    assert "has its calls on other lines" in quoted(profile)[1]


def test_an_older_copy_in_another_folder_is_not_taken_on_trust(cc, tool, source, quoted, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/main.c").write_text(EDITED)
    profile = tool(cc(source, *FLAGS)).file
    assert "may be another version" in quoted(profile, "--source-dir=old")[1]


def test_a_fresh_checkout_is_quoted(cc, tool, source, quoted, detail, tmp_path):
    program = cc(source, *FLAGS)
    profile = tool(detail, program).file
    source.write_text(PROGRAM)
    (tmp_path / "clone").mkdir()
    shutil.copy(source, tmp_path / "clone")
    for options in ([], ["--source-dir=clone"]):
        text, problem = quoted(profile, *options)
        assert "/* wasteful */" in text
        # Only a run with line detail records what the file held.
        assert ("may be another version" in problem) == (detail == "--detail=function")

    # The same program comes of it again, which settles the matter.
    cc(source, *FLAGS)
    text, problem = quoted(profile)
    assert "/* wasteful */" in text and not problem


def test_the_text_reports_withhold_a_source_that_was_never_built(cc, tool, source, libprof):
    program = cc(source, *FLAGS)
    os.utime(program, (0, time.time() - 10))
    source.write_text(EDITED)
    tool("--detail=line", program)
    for command in (["source", "main"], ["asm", "main"], ["coverage"]):
        result = libprof(*command)
        assert "has changed since the program was built" in result.stderr
        assert "added_later" not in result.stdout
