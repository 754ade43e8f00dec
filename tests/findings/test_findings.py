"""Findings: what is none, what they may read and keep, and how they are shown."""

import json
import platform
import re

import pytest

import harness
from reports import KEPT, as_csv, as_json, pick

PROGRAMS = harness.TESTS / "programs/findings"
INNOCENT = re.findall(r"(?m)^    CASE\((\w+)\)", (PROGRAMS / "innocent.c").read_text())

FOUR_WASTES = r"""
#include <callgrind.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static char text[8192], room[8192];
static void waste(void)
{
    for (int i = 0; i < 20000; i++) text[0] += !strlen(text);
    for (int i = 0; i < 20000; i++) text[0] += !getenv("PATH");
    for (int i = 0; i < 2000; i++) text[0] += !access("/nonexistent/file", F_OK);
    for (int i = 0; i < 2000; i++) strncpy(room, "short", sizeof room);
}
int main(int argc, char **argv)
{
    memset(text, 'a', sizeof text - 1);
    for (int i = 0; i < 2; i++) {
        waste();
        if (argc > 1 && !i) CALLGRIND_DUMP_STATS;
    }
}
"""
STRLEN_LINE, CALL_LINE = 10, 19


@pytest.fixture(scope="module")
def innocent(tmp_path_factory):
    return harness.compile_source(tmp_path_factory.mktemp("innocent"), PROGRAMS / "innocent.c")


@pytest.fixture(scope="module")
def wasteful(tmp_path_factory):
    return harness.compile_source(tmp_path_factory.mktemp("wasteful"), FOUR_WASTES, "-O0")


@pytest.fixture(scope="module")
def profiled(wasteful):
    return harness.run_tool(wasteful.parent, wasteful)


def listed(libprof, *files):
    """Also those that are held back."""
    return as_json(libprof, "findings", "--all", *files)["findings"]


@pytest.mark.parametrize("case", INNOCENT)
def test_honest_work_is_no_finding(tool, libprof, innocent, case):
    ran = tool(innocent, case)
    assert "Findings" not in ran.log
    assert listed(libprof, ran.file) == []


@pytest.mark.parametrize("loop, evidence", [
    ("free(strndup(text + i, 8))", ["at 8 bytes a block"]),
    ('access("/", F_OK), getuid()', ["calls of access;", "calls of getuid;"]),
    ("send(ends[0], text, 4, 0); if (i % 100 == 99) read(ends[1], text, 999)", ["wrote 4 bytes"]),
], ids=["limit", "two questions", "stream"])
def test_evidence_is_of_its_own_call(cc, tool, libprof, loop, evidence):
    found = listed(libprof, tool(cc("""
        #include <stdlib.h>
        #include <string.h>
        #include <sys/socket.h>
        #include <unistd.h>
        int main(void) {
            static char text[20000];
            int ends[2];
            socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
            memset(text, 'a', sizeof text - 1);
            for (int i = 0; i < 5000; i++) { %s; }
        }""" % loop, "-w")).file)
    assert len(found) == len(evidence)
    assert all(part in row["evidence"] for part, row in zip(evidence, found))


@pytest.mark.parametrize("loop, evidence", [
    ("free(malloc(64))", "5,000 calls of malloc;"),
    ("close(1000 + i)", "All 5,000 system calls of close failed"),
    ("if (i < 100) qsort(numbers, 200, sizeof(int), compare)", "100 calls of qsort;"),
], ids=["sampled", "system calls", "callbacks"])
def test_findings_are_the_same_when_libc_is_not_profiled(cc, tool, libprof, loop, evidence):
    program = cc("""
        #include <stdlib.h>
        #include <unistd.h>
        static int numbers[200];
        static int compare(const void *left, const void *right) { return left > right; }
        int main(void) { for (int i = 0; i < 5000; i++) %s; }""" % loop)
    usual, without_libc = tool(program), tool("--library=libz*", program)
    assert evidence in without_libc.log
    keys = "kind", "line", "evidence", "remedy", "saving_ns"
    assert pick(listed(libprof, without_libc.file), *keys) == pick(
        listed(libprof, usual.file), *keys)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the program is in x86-64 assembly")
def test_a_system_call_without_libc_is_the_programs_own(cc, tool, libprof):
    ran = tool(cc(r"""
        int main(void)
        {
            for (long file = 1000, number; file < 6000; file++)
                asm volatile("syscall" : "=a"(number) : "0"(3L), "D"(file) : "rcx", "r11");
        }"""))
    evidence = "All 5,000 system calls of the program's own code failed with EBADF."
    assert pick(listed(libprof, ran.file), "evidence") == [(evidence,)] and evidence in ran.log


def test_summary_ends_with_the_top_three(libprof, profiled):
    found = listed(libprof, profiled.file)
    assert len(found) == 4
    ending = profiled.log[profiled.log.index("Findings"):]
    assert re.findall(r"% +program\.c:(\d+)", ending) == [str(row["line"]) for row in found[:3]]
    assert all(row["evidence"] in ending and row["remedy"] in ending for row in found[:3])


def test_a_finding_has_its_line_path_and_evidence(libprof, profiled):
    row, = [row for row in listed(libprof, profiled.file) if row["function"] == "strlen"]
    assert pick([row], "kind", "caller", "line", "calls", "sampled") == [
        ("rescan", "waste", STRLEN_LINE, 40000, 1)]
    assert row["path"].startswith(f"main (program.c:{CALL_LINE})")
    assert re.match(r"40,000 calls of strlen; all \d+ sampled went over 8\.0 KiB", row["evidence"])


def test_formats_agree(libprof, profiled):
    found = listed(libprof, profiled.file)
    keys = "kind", "function", "file", "line", "calls"
    assert pick(as_csv(libprof, "findings", "--all", profiled.file), *keys) == [
        tuple(map(str, row)) for row in pick(found, *keys)]
    for style in "text", "markdown":
        text = libprof("findings", "--all", f"--format={style}", profiled.file).stdout
        assert all(row["evidence"] in text.replace("\\", "") for row in found)
    assert as_json(libprof, "findings", "--top=1", profiled.file)["findings"] == found[:1]


def test_sarif_puts_each_finding_on_its_line(libprof, profiled, wasteful):
    log = json.loads(libprof("findings", "--all", "--format=sarif", profiled.file,
                             cwd=wasteful.parent).stdout)
    assert log["version"] == "2.1.0"
    sarif, = log["runs"]
    places = [result["locations"][0]["physicalLocation"] for result in sarif["results"]]
    assert [(result["ruleId"], place["region"]["startLine"])
            for result, place in zip(sarif["results"], places)] == pick(
                listed(libprof, profiled.file), "kind", "line")
    assert {place["artifactLocation"]["uri"] for place in places} == {"program.c"}
    rules = {rule["id"] for rule in sarif["tool"]["driver"]["rules"]}
    assert rules >= {result["ruleId"] for result in sarif["results"]}


def test_findings_survive_merge(libprof, profiled, tmp_path):
    libprof("merge", "-o", "twice", profiled.file, profiled.file)
    once, twice = listed(libprof, profiled.file), listed(libprof, tmp_path / "twice")
    assert pick(twice, "line", "saving_percent") == pick(once, "line", "saving_percent")
    assert [row["calls"] for row in twice] == [2 * row["calls"] for row in once]


def test_findings_survive_dumps(libprof, tool, wasteful, profiled):
    files = tool(wasteful, "dump").files
    whole = sorted(pick(listed(libprof, profiled.file), "line", "calls"))
    assert len(files) == 2
    assert sorted(pick(listed(libprof, *files), "line", "calls")) == whole
    for file in files:
        assert sorted(pick(listed(libprof, file), "line", "calls")) == [
            (line, calls // 2) for line, calls in whole]


def test_two_runs_find_the_same(libprof, tool, wasteful):
    assert listed(libprof, tool(wasteful).file) == listed(libprof, tool(wasteful).file)


def test_findings_can_be_turned_off(libprof, tool, wasteful):
    on, off = tool(wasteful), tool("--findings=no", wasteful)
    assert "Findings" not in off.log and "#libprof finding" not in off.file.read_text()
    assert "--findings=no" in libprof("findings", off.file).stderr
    counts = [pick(as_json(libprof, "flat", ran.file)["functions"], "name", "calls", "cost")
              for ran in (on, off)]
    assert counts[0] == counts[1]


def test_a_profile_without_findings_says_why(libprof):
    assert "nothing looked for waste" in libprof("findings", KEPT / "v1-instructions.out").stderr


def test_one_cause_is_one_finding(cc, tool, libprof):
    program = cc(r"""
        #include <stdio.h>
        int main(void)
        {
            for (int i = 0; i < 500; i++) {
                fputs("step ", stderr);
                fprintf(stderr, "%d of many", i);
                fputc('\n', stderr);
            }
        }""")
    found = listed(libprof, tool(program).file)
    assert pick(found, "kind", "calls") == [("small-writes", 1500)]


def test_waste_within_a_needless_call_is_part_of_it(cc, tool, libprof):
    program = cc(r"""
        #include <stdlib.h>
        static int numbers[300];
        static int compare(const void *left, const void *right)
        {
            return (*(int *)left - *(int *)right) * (getenv("DESCENDING") ? -1 : 1);
        }
        int main(int argc, char **argv)
        {
            for (int i = 0; i < (argc > 1 ? 100 : 1); i++)
                qsort(numbers, 300, sizeof(int), compare);
        }""")
    assert pick(listed(libprof, tool(program).file), "function") == [("getenv",)]
    assert pick(listed(libprof, tool(program, "again").file), "function") == [("qsort",)]


WRAPPED = r"""
#include <callgrind.h>
#include <stdlib.h>
%s void *%s(size_t size) { void *new = malloc(size); if (!new) abort(); return new; }
int main(int argc, char **argv)
{
    if (argc > 1) CALLGRIND_DUMP_STATS;
    for (int i = 0; i < 20000; i++)
        free(%s(32));
}"""


@pytest.mark.parametrize("name, attributes, arguments", [
    ("xmalloc", "", []), ("get_room", "", []), ("get_room", "", ["dump"]),
    ("xmalloc", "static inline __attribute__((always_inline))", [])], ids=str)
def test_an_allocators_wrapper_is_not_to_blame(cc, tool, libprof, name, attributes, arguments):
    ran = tool(cc(WRAPPED % (attributes, name, name), "-O0"), *arguments)
    found = listed(libprof, *ran.files)
    assert pick(found, "kind", "caller", "line") == [("short-lived", "main", 9)]
    assert "%  program.c:9" in ran.log


def test_a_small_function_that_frees_its_block_is_no_wrapper(cc, tool, libprof):
    ran = tool(cc(r"""
        #include <stdlib.h>
        static void step(void) { free(malloc(32)); }
        int main(void) { for (int i = 0; i < 20000; i++) step(); }""", "-O0"))
    assert pick(listed(libprof, ran.file), "kind", "caller", "line") == [("short-lived", "step", 3)]
    assert "%  program.c:3" in ran.log


def test_a_library_has_its_own_table_only_while_it_is_profiled(cc, tool, libprof):
    program = cc(r"""
        #include <zlib.h>
        int main(void) { for (int i = 0; i < 20000; i++) crc32(0, (void *)&i, 1); }""", "-lz")
    assert listed(libprof, tool(program).file) == []
    ran = tool("--library=libz*", program)
    assert pick(listed(libprof, ran.file), "kind", "function") == [("per-byte", "crc32")]
    assert "pass a whole run of them in one call" in ran.log


def test_data_stays_out_of_the_profile(cc, tool, libprof):
    program = cc(r"""
        #include <netdb.h>
        #include <regex.h>
        #include <stdlib.h>
        int main(void)
        {
            regex_t pattern;
            for (int i = 0; i < 20000; i++) {
                const char *password = getenv("PASSWORD");
                if (i % 100 || getprotobyname(password))
                    continue;
                if (!regcomp(&pattern, password, 0))
                    regfree(&pattern);
            }
        }""")
    ran = tool(program, env={"PASSWORD": "swordfish"})
    subjects = {row["function"]: row["subject"] for row in listed(libprof, ran.file)}
    assert subjects == {"getenv": "PASSWORD", "getprotobyname": None, "regcomp": None}
    assert "swordfish" not in ran.file.read_text() + ran.log


def test_odd_paths_stay_text(cc, tool, libprof, tmp_path):
    name = 'a "b"\n\x1b[1m<c>'
    (tmp_path / name).touch()
    program = cc("#include <unistd.h>\nint main(int argc, char **argv)"
                 "{ for (int i = 0; i < 2000; i++) access(argv[1], F_OK); }")
    ran = tool(program, name)
    row, = listed(libprof, ran.file)
    assert row["subject"].startswith('a "b"') and row["subject"].endswith("[1m<c>")
    assert "\x1b" not in ran.log[ran.log.index("Findings"):] + libprof("findings", ran.file).stdout


@pytest.mark.parametrize("flags", [[], ["-m32"]], ids=str)
def test_unreadable_memory_does_no_harm(cc, tool, flags):
    program = cc(PROGRAMS / "unreadable.c", "-w", *flags)
    assert tool(program).stdout == harness.run(program).stdout


def test_threads_do_not_hide_waste(cc, tool, libprof):
    program = cc(r"""
        #include <pthread.h>
        #include <stdlib.h>
        #include <string.h>
        static void *work(void *text)
        {
            for (int i = 0; i < 50000; i++)
                *(char *)text += !strlen(text);
            return NULL;
        }
        int main(void)
        {
            pthread_t threads[4];
            for (int i = 0; i < 4; i++)
                pthread_create(&threads[i], NULL, work, memset(calloc(4096, 1), 'a', 4000));
            for (int i = 0; i < 4; i++)
                pthread_join(threads[i], NULL);
        }""")
    assert pick(listed(libprof, tool(program).file), "kind", "line", "calls") == [
        ("rescan", 8, 200000)]
