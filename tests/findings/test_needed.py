"""Where the run shows why a pattern is needed, there is no finding, or only a safe remedy."""

import os
import re
import signal

import pytest

import harness
from reports import as_json, pick
from test_way_out import until

SOURCE = harness.TESTS / "programs/findings/needed.c"
CASES = re.findall(r'CASE\((\w+), "(.*)", "(.*)"\)', SOURCE.read_text())


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return harness.compile_source(tmp_path_factory.mktemp("needed"), SOURCE, "-w", "-O0", "-g0")


def variants_of(kind, file):
    """The variant of the remedy in each record of the kind; "???" is the usual remedy."""
    return set(re.findall(rf'(?m)^#libprof finding "{kind}" .* "(.*)"[ \d]*$', file.read_text()))


@pytest.mark.parametrize("case, kind, outcome", CASES, ids=[case[0] for case in CASES])
def test_a_needed_pattern_gets_no_harmful_advice(tool, program, case, kind, outcome):
    dumps = {file.suffix: file for file in tool(program, case).files if file.name.count(".") == 3}
    assert variants_of(kind, dumps[".1"]) == {"???"}
    assert variants_of(kind, dumps[".2"]) == {outcome} - {"nothing"}


@pytest.mark.parametrize("flags", [[], ["-static"]], ids=["dynamic", "static"])
def test_advice_is_right_for_musl(cc, tool, libprof, flags):
    ran = tool(cc(r"""
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        static char text[40000];
        int main(void)
        {
            for (int i = 0; i < 1000; i++) memcpy(text + 5 * i, "1.25 ", 5);
            for (int i = 0; i < 1000; i++) sscanf(text + 5 * i, "%lf", &(double){0});
            for (int i = 0; i < 100; i++) free(memset(malloc(1 << 20), 1, 1 << 16));
            FILE *nowhere = fopen("/dev/null", "w");
            for (int i = 0; i < 200000; i++) putc('x', nowhere);
        }""", *flags, compiler="musl-gcc"))
    found = as_json(libprof, "findings", "--all", ran.file)["findings"]
    assert sorted(pick(found, "kind", "remedy")) == [
        ("heap-churn", "Keep the buffers, and use them again."),
        ("per-byte", "Read or write a whole line or block in each call.")]


@pytest.mark.parametrize("is_used", [False, True])
def test_a_checkpoint_withdraws_what_the_end_would(cc, tmp_path, is_used):
    program = cc(r"""
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        int main(int argc, char **argv)
        {
            char *block = memset(malloc(4 << 20), 0, 4 << 20);
            for (int at = 0; argc > 1 && at < 4 << 20; at += 4096) block[at] = 1;
            l64a(1);
            pause();
        }""")
    file = tmp_path / "unfinished"
    with harness.started([harness.COMMAND, "run", "-q", "--eager-checkpoints=yes",
                          f"--libprof-out-file={file}", program, *["use"] * is_used],
                         env=harness.environment(), cwd=tmp_path) as process:
        until(lambda: file.exists() and "l64a" in file.read_text())
        os.kill(process.pid, signal.SIGKILL)
    assert bool(variants_of("cleared-twice", file)) != is_used


@pytest.mark.parametrize("metric", ["instructions", "estimate"])
def test_page_faults_belong_to_the_trimming_that_causes_them(cc, tool, libprof, metric):
    ran = tool(f"--metric={metric}", cc(r"""
        #include <stdlib.h>
        #include <string.h>
        int main(void)
        {
            for (int i = 0; i < 200; i++) {
                char *tables[4];
                for (int table = 0; table < 4; table++) tables[table] = malloc(64 << 10);
                memset(tables[2], 0, 64 << 10);
                free(tables[3]), free(tables[2]);
                free(tables[1]), free(tables[0]);
            }
        }"""))
    first, *others = as_json(libprof, "findings", ran.file)["findings"]
    assert first["kind"] == "heap-churn" and first["saving_percent"] > 60
    assert sum(row["saving_percent"] for row in [first, *others]) <= 100
