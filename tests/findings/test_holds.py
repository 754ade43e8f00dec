"""A finding is shown by default only if its author would be likely to act on it."""

import pytest

from reports import as_json, pick

# The argument is the amount of honest work, which sets the share that the waste has of the run.
PROGRAM = r"""
    #include <stdarg.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    static FILE *zeros, *nowhere;
    static void print(const char *format, ...)
    {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(nowhere, format, arguments);
    }
    int main(int argc, char **argv)
    {
        zeros = fopen("/dev/zero", "r"), nowhere = fopen("/dev/null", "w");
        for (int i = 0; i < 20000; i++) {
            %s;
        }
        for (volatile int i = atoi(argv[1]); i--;) {}
    }"""


@pytest.fixture
def first_finding(tool, libprof):
    """Runs the program with so much honest work that its finding saves about that share."""
    def first(program, work):
        report = as_json(libprof, "findings", "--all", tool(program, str(work)).file)
        return report["findings"][0], report["estimated_ns"]

    def with_share(program, percent):
        trial_work = 1000000
        (found, idle_ns), (_, busy_ns) = first(program, 0), first(program, trial_work)
        lacking_ns = 100 * found["saving_ns"] / percent - idle_ns
        return first(program, round(trial_work * lacking_ns / (busy_ns - idle_ns)))[0]
    return with_share


@pytest.mark.parametrize("step, flags, percent, hold", [
    ("getc(zeros)", [], 3, None),
    ('fprintf(nowhere, "%c", i)', ["-fno-builtin"], 4, "minor"),
    ("free(malloc(64))", [], 10, None),
    ("free(malloc(64))", ["-s"], 10, "doubtful"),
    ("free(malloc(64))", ["-s"], 20, None),
    ('print("%c", i)', [], 40, "doubtful"),
], ids=["small edit", "larger edit", "named", "stripped", "stripped and large", "wrapper"])
def test_the_bar_depends_on_the_remedy_and_the_place(cc, first_finding, step, flags, percent, hold):
    found = first_finding(cc(PROGRAM % step, "-O0", "-w", *flags), percent)
    assert found["saving_percent"] == pytest.approx(percent, abs=0.8)
    assert found["held_back"] == hold


def test_a_deliberate_pattern_is_listed_only_on_request(cc, tool, libprof):
    ran = tool(cc(PROGRAM % 'if (!i) setlinebuf(stdout); if (i < 500) puts("line")', "-w"), "0")
    assert "Findings" not in ran.log
    assert "1 probably deliberate" in libprof("findings", ran.file).stdout
    found, = as_json(libprof, "findings", "--all", ran.file)["findings"]
    assert found["held_back"] == "deliberate" and "setvbuf" in found["remedy"]


def test_a_loop_that_copies_bytes_is_one_finding(cc, tool, libprof):
    ran = tool(cc(PROGRAM % "int byte = getc(zeros);\nputc(byte, nowhere)", "-w"), "0")
    found = as_json(libprof, "findings", ran.file)["findings"]
    assert pick(found, "kind", "calls") == [("per-byte", 40000)]
    assert "getc_unlocked and putc_unlocked" in found[0]["remedy"]
