"""What a user is told about a program without symbols, and what debug files add afterwards."""

import pytest

import harness
from reports import as_json

ADVICE = "bare is stripped. For names and lines"
RESCAN = """
    #include <string.h>
    char text[20000];
    int main(int argc, char **argv)
    {
        memset(text, 'a', sizeof text - 1);
        for (size_t i = 0; argc == 1 && i < strlen(text); i++)
            text[i] = 'b';
        return 0;
    }
"""


@pytest.mark.parametrize("flag, times", [("-s", 1), ("-g0", 0)])
def test_advice_comes_once_where_an_address_stands_for_a_name(cc, tool, libprof, flag, times):
    run = tool("--detail=line", cc(RESCAN, flag, name="bare"))
    assert run.log.count(ADVICE) == times
    for command in "flat", "flat --all", "tree", "callers strlen", "findings", "loops":
        assert libprof(*command.split(), run.file).stdout.count(ADVICE) == times, command
    for form in "csv", "json":
        assert ADVICE not in libprof("flat", f"--format={form}", run.file).stdout


def test_output_without_addresses_has_no_advice(cc, tool, libprof):
    run = tool(cc(RESCAN, "-s", name="bare"), "quick")
    assert ADVICE not in run.log + libprof("objects", run.file).stdout


def test_following_the_advice_ends_it(cc, tool, libprof, tmp_path):
    program = cc(RESCAN, name="bare")
    (tmp_path / "debug").mkdir()
    harness.run("objcopy", "--only-keep-debug", program, tmp_path / "debug/any")
    harness.run("strip", program)
    shown = libprof("flat", "--debug-dir=debug", tool(program).file).stdout
    assert "bare.c:7" in shown and ADVICE not in shown


def test_a_call_whose_site_was_not_kept_gets_no_false_line(cc, tool, libprof, tmp_path):
    """The 2**15 paths through f14 make the tree too large to keep the site of the last call."""
    source = "volatile int sink; void f0(void) { sink++; } void last(void) { sink--; }\n"
    source += "".join(f"void f{n + 1}(void) {{ f{n}(); f{n}(); }}\n" for n in range(14))
    program = cc(source + "int main(void) {\n f14();\n last();\n return 0; }", "-O0")
    (tmp_path / "debug").mkdir()
    harness.run("objcopy", "--only-keep-debug", program, tmp_path / "debug/any")
    harness.run("strip", program)
    calls = as_json(libprof, "callers", "--debug-dir=debug", "main", tool(program).file)["calls"]
    assert {call["name"]: call["line"] for call in calls if call["relation"] == "callee"} == {
        "f14": 17, "last": None}
