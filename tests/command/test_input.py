"""How the reports find and read their files, and `libprof merge`."""

import gzip
import os
import pty
import re
import subprocess

import pytest

import harness
from made_profiles import PATHS, profile_text
from reports import KEPT, TABLES, as_json

DEMO = profile_text(PATHS)
LINES = DEMO.splitlines(keepends=True)


@pytest.fixture
def read(libprof_sanitized, tmp_path):
    (tmp_path / "demo").write_text(DEMO)
    return libprof_sanitized


def write_run(directory, name, cost, age):
    (directory / name).write_text(profile_text([("main", 1, cost)]))
    os.utime(directory / name, (1e9 - age, 1e9 - age))


def test_the_newest_run_is_read_with_all_its_parts(read, tmp_path):
    assert "libprof run" in read("flat", status=2).stderr
    for name, cost, age in [("12", 1, 10), ("12.1", 20, 90), ("123", 300, 50), ("99.html", 4, 0)]:
        write_run(tmp_path, f"libprof.out.{name}", cost, age)
    assert read("flat").stderr == "libprof: reading libprof.out.12 and libprof.out.12.1\n"
    assert as_json(read, "flat")["total"] == 21
    write_run(tmp_path, "libprof.out.13", 5, 10.001)
    assert "libprof.out.13, perhaps a child's" in read("flat").stderr


@pytest.mark.parametrize("saved", [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: "\ufeff" + text,
    lambda text: text.rstrip("\n"),
    lambda text: text.replace("\n", " \n") + "\n\n",
    lambda text: text.replace("#libprof end", "#libprof later-kind 1 2\n#libprof end"),
    lambda text: re.sub(r"(?m)^#libprof context .*", r"\g<0> 77", text),
], ids=["crlf", "bom", "no last newline", "blanks", "later kind", "later column"])
def test_standard_input_however_it_was_saved(read, saved):
    for command in "flat", "tree":
        assert read(command, "-", input=saved(DEMO)).stdout == read(command, "demo").stdout


def line_of(start):
    return next(number for number, line in enumerate(LINES, 1) if line.startswith(start))


def with_line(start, replacement):
    number = line_of(start)
    return "".join([*LINES[:number - 1], replacement + "\n", *LINES[number:]]), number


@pytest.mark.parametrize("text, line, cause", [
    ("".join(LINES[:30]), 30, "cut short"),
    ("".join(LINES[:-1]), len(LINES) - 1, "cut short"),
    (DEMO[:-20], len(LINES) - 1, "cut short"),
    ("".join(LINES[:30]) + DEMO, 32, "cut short"),
    (DEMO.replace("\n0 1000 0\n", "\n0 1001 0\n"), line_of("totals:"), "do not add up"),
    (DEMO.replace(" 1 0 1000 0\n", " 1 0 999 0\n"), len(LINES), "do not add up"),
    ("hello, world\n", 1, "not a libprof or callgrind profile"),
    (*with_line("#libprof format", "#libprof format 2"), "needs a newer libprof"),
    (*with_line("version:", "version: 2"), "needs a newer libprof"),
    (*with_line("events:", "events: Dr Dw"), "do not include Ir"),
    (*with_line("0 1000 0", "0 1e3 0"), "expected a cost"),
    (*with_line("0 1000 0", f"0 {2 ** 64} 0"), "past the limit"),
    (*with_line("0 1000 0", f"0 {2 ** 62} 0"), "limit of 2^62"),
    (*with_line("fn=(2)", "fn=(77)"), "before it is defined"),
    (*with_line("fn=(2)", "fn=(4294967296) f"), "past the limit of 4294967295"),
    (*with_line("#libprof context 2", "#libprof context 2 2 1 1 0 1 0 0 0"), "context 2 is used"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "")
def test_a_bad_file_is_named_with_its_line_and_cause(read, tmp_path, text, line, cause):
    (tmp_path / "bad").write_text(text)
    result = read("flat", "demo", "bad", status=2)
    assert result.stderr.startswith(f"libprof: bad:{line}: ") and cause in result.stderr
    assert not result.stdout


def test_what_is_no_profile_at_all(read, tmp_path):
    (tmp_path / "packed").write_bytes(gzip.compress(DEMO.encode()))
    (tmp_path / "empty").touch()
    assert "zcat" in read("flat", "packed", status=2).stderr
    assert "empty: the file is empty" in read("flat", "empty", status=2).stderr
    assert "Is a directory" in read("flat", ".", status=2).stderr
    assert "gone: No such file" in read("flat", "gone", status=2).stderr
    assert "/dev/zero:1: the line is past the limit" in read("flat", "/dev/zero", status=2).stderr


def test_a_file_name_cannot_drive_the_terminal(read):
    assert read("flat", "a\x1b[2J\nb", status=2).stderr.startswith("libprof: a\\x1b[2J\\x0ab: No")


def test_long_names_and_sparse_ids_are_read(read):
    name = "f" * 1000000
    text = f"events: Ir\nfn=(4294967295) {name}\n1 5\n"
    assert as_json(read, "flat", "--all", "-", input=text)["functions"][1]["name"] == name


def test_a_cut_callgrind_file_is_refused(read):
    text = (KEPT / "callgrind-3.19.out").read_text().partition("totals:")[0]
    refusal = read("flat", "-", input=text, status=2).stderr
    assert re.search(r"standard input:\d+: cut short", refusal)


@pytest.mark.parametrize("command", [*TABLES, ["folded"]], ids=" ".join)
def test_several_files_are_read_as_their_merge(read, tmp_path, command):
    (tmp_path / "other").write_text(profile_text(
        [("main", 1, 5), ("main malloc", 7, 70)], 'thread 1 43 43 1 "other" 75 7 0 0 0'))
    read("merge", "-o", "sum", "demo", "other")
    assert read(*command, "demo", "other").stdout == read(*command, "sum").stdout


def test_merge_may_replace_one_of_its_inputs(read):
    read("merge", "-o", "demo", "demo", "demo")
    merged = read("merge", "-o", "-", "demo").stdout
    assert as_json(read, "flat", "-", input=merged)["total"] == 20000


@pytest.mark.parametrize("other, cause", [
    (profile_text(PATHS, wall=True), r"other:8: unlike metrics: .* wall time"),
    ("events: Ir\n", r"other:1: unlike metrics: .* callgrind"),
    (DEMO[:500], r"other:\d+: cut short"),
], ids=["wall", "callgrind", "cut"])
def test_a_failed_merge_leaves_the_old_file(read, tmp_path, other, cause):
    (tmp_path / "other").write_text(other)
    (tmp_path / "sum").write_text("precious")
    assert re.search(cause, read("merge", "-o", "sum", "demo", "other", status=2).stderr)
    assert (tmp_path / "sum").read_text() == "precious"


def test_merge_spares_the_first_file_of_a_glob(read, tmp_path):
    for name in "rank.1", "rank.2":
        (tmp_path / name).write_text(DEMO)
    assert "-o names the sum" in read("merge", "-o", "rank.1", "rank.2", status=2).stderr
    assert (tmp_path / "rank.1").read_text() == DEMO
    for _ in range(2):
        read("merge", "-o", "rank.all", "rank.1", "rank.2")


def test_merge_says_where_it_cannot_write(read):
    assert "no/sum: No such file" in read("merge", "-o", "no/sum", "demo", status=2).stderr
    assert "No space left" in read("merge", "-o", "/dev/full", "demo", status=2).stderr
    assert "-o OUT" in read("merge", "demo", status=2).stderr


def test_1000_files_merge_in_the_memory_of_the_result(libprof, tmp_path):
    paths = [("main", 1, 1), *((f"main f{n}", 1, 1) for n in range(500))]
    (tmp_path / "rank").write_text(profile_text(paths))
    harness.run("prlimit", f"--data={8 << 20}", harness.COMMAND, "merge", "-o", "sum",
                *["rank"] * 1000, cwd=tmp_path)
    assert as_json(libprof, "flat", "sum")["total"] == 501000


def test_running_out_of_memory_is_an_error():
    result = harness.run("prlimit", f"--data={8 << 20}", harness.COMMAND, "flat", "/dev/zero",
                         status=2)
    assert "out of memory" in result.stderr


def test_slow_reading_shows_progress_on_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    with subprocess.Popen([harness.COMMAND, "flat", "-"], stdin=subprocess.PIPE, stderr=theirs,
                          stdout=subprocess.DEVNULL) as reader, open(ours, "rb", 0) as terminal:
        shown = b""
        for _ in range(1000000):
            reader.stdin.write(b"#\n" * 32768)
            if shown := terminal.read():
                break
        reader.communicate(DEMO.encode(), timeout=harness.TIMEOUT)
        os.close(theirs)
        assert reader.returncode == 0 and shown.startswith(b"\rlibprof: reading file 1 of 1")
        assert (shown + terminal.read(4096)).endswith(b"\r\x1b[K")
