"""`libprof run`, and the reports on what it writes."""

import re
import shutil

import pytest

import harness
from reports import KEPT, as_json, stacks

WORDS = """\
#include <stdlib.h>
#include <string.h>
int count(const char *text)
{
    int total = 0;
    for (int i = 0; i < 1000; i++) {
        total += strlen(text);
        free(malloc(i));
    }
    return total;
}
int main(void) { return !count("a text that is longer than the one that will be added to it"); }
"""


def test_run_leaves_the_program_its_arguments_and_status(libprof):
    result = libprof("run", "--top=1", "sh", "-c", 'echo "$1"; exit 7', "sh", "--help", status=7)
    assert result.stdout == "--help\n"
    summary = re.sub(r"(?m)^==\d+== ?", "", result.stderr)
    again = libprof("flat", "--top=1")
    assert "Entire program" in again.stdout and again.stdout in summary
    assert re.fullmatch(r"libprof: reading libprof\.out\.\d+\n", again.stderr)


def test_run_needs_a_program(libprof):
    assert "needs a program" in libprof("run", "--top=1", status=2).stderr
    assert "libprof run PROGRAM" in libprof("./program", status=2).stderr


@pytest.mark.parametrize("prefix", ["moved", "with space"])
def test_run_finds_its_tool_in_a_moved_prefix(tmp_path, prefix):
    (tmp_path / prefix / "bin").mkdir(parents=True)
    shutil.copytree(harness.TOOL_DIR, tmp_path / prefix / "libexec/libprof", symlinks=True)
    command = shutil.copy(harness.COMMAND, tmp_path / prefix / "bin")
    log = harness.run(command, "run", "true", cwd=tmp_path).stderr
    assert "Entire program" in log and "cannot be preloaded" not in log


def test_one_added_strlen_fails_the_gate_at_its_line(libprof, cc):
    slower = WORDS.replace("total +=", 'total += strlen("added");\n        total +=')
    for name, source in ("old", WORDS), ("same", WORDS), ("new", "\n\n" + slower):
        libprof("run", f"--libprof-out-file={name}", cc(source, "-O0"))
    assert "Passed" in libprof("diff", "--max-increase=5%", "old", "same").stdout
    verdict = libprof("diff", "--max-increase=5%", "old", "new", status=1).stdout
    assert "strlen: from 1,000 to 2,000 calls" in verdict
    assert "most of all in count (program.c:9)" in verdict and "malloc:" not in verdict


@pytest.mark.parametrize("options", [[], ["--metric=wall"], ["--max-contexts=5"]], ids=str)
def test_totals_agree_in_every_view(libprof, cc, options):
    libprof("run", "--libprof-out-file=run", *options, cc(KEPT / "sample.c", "-O0"))
    flat = as_json(libprof, "flat", "run")
    total = flat["total"]
    costs = {kind: sum(row["cost"] for row in flat["functions"] if row["kind"] == kind)
             for kind in ("loader", "program", "library")}
    assert sum(costs.values()) == total > 0
    tree = as_json(libprof, "tree", "--threshold=0", "run")["tree"]
    assert sum(row["self"] for row in tree[1:]) == total
    assert sum(row["inclusive"] for row in tree if row["depth"] == 1) == total
    assert sum(stacks(libprof("folded", "run").stdout).values()) == total
    objects = as_json(libprof, "objects", "run")["objects"]
    assert sum(row["library_cost"] for row in objects) == costs["library"]
    assert sum(row["library_calls"] for row in objects) == sum(
        row["calls"] for row in flat["functions"] if row["kind"] == "library")
    assert as_json(libprof, "paths", "malloc", "run")["paths"][0]["cost"] == next(
        row["cost"] for row in flat["functions"] if row["name"] == "malloc")

    libprof("merge", "-o", "twice", "run", "run")
    assert as_json(libprof, "flat", "twice")["total"] == 2 * total
    for name, expected in ("run", total), ("twice", 2 * total):
        theirs = harness.run("callgrind_annotate", "--auto=no", name, cwd=libprof.keywords["cwd"])
        assert re.search(rf"(?m)^ *{expected:,} .*PROGRAM TOTALS", theirs.stdout)
        assert not theirs.stderr


def test_paths_name_what_allocates_in_sqlite_on_one_screen(libprof):
    libprof("run", "sqlite3", ":memory:", "create table t(a); with recursive n(i) as (select 1 "
            "union all select i + 1 from n where i < 2000) insert into t select upper(i) from n")
    table, _, advice = libprof("paths", "malloc").stdout.rpartition("\n\n")
    lines = table.splitlines()
    assert "is stripped" in advice
    assert len(lines) < 24 and max(map(len, lines)) <= 100
    assert any("sqlite3VdbeExec" in line for line in lines)
