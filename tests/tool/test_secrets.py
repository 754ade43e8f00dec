"""No secret reaches a profile, a report or a folder's name. tests/unit/test_secrets.c has the rules
in detail."""

import os

import pytest

import harness
from reports import as_json, pick

SECRET = "hunter2"
GATE = "diff", "--max-total-increase=5%"
REPORTS = [["flat"], ["processes"], ["syscalls"], ["findings"], ["threads"], ["merge", "-o", "-"],
           ["findings", "--format=sarif"], ["flat", "--format=markdown"], ["html", "-o", "-"]]

WIPES = """#include <string.h>
    #include <unistd.h>
    int main(int count, char **words) {
        for (int i = 0; i < 5000; i++)
            access(words[count - 1], F_OK);
        memset(words[count - 1], 'x', strlen(words[count - 1]));
    }"""


def commands(libprof, *files):
    return [process["command"] for process in as_json(libprof, "processes", *files)["processes"]]


def leaks(directory):
    """The files and folders that have the secret in their names or contents."""
    return [path for path in directory.rglob("*")
            if SECRET in path.name or (path.is_file() and SECRET.encode() in path.read_bytes())]


@pytest.mark.parametrize("flags", [[], ["-m32"]])
def test_a_wiped_argument_is_masked_also_where_it_was_used(cc, tool, libprof, flags):
    cc(WIPES, *flags)
    run = tool("-q", "./program", "--tokenizer=x", SECRET)
    assert SECRET not in run.file.read_text() + run.log
    assert commands(libprof, run.file) == ["./program --tokenizer=x ***"]
    assert "asked again for ***" in libprof("findings", run.file).stdout


def test_the_program_still_gets_its_secrets_but_the_banner_does_not(tool):
    run = tool("sh", "-c", 'echo "$1"; tr "\\0" " " </proc/self/cmdline', "sh", f"--token={SECRET}")
    assert run.stdout.count(f"--token={SECRET}") == 2
    assert "sh --token=***\n" in run.log and SECRET not in run.log


def test_no_way_out_has_a_secret(cc, libprof, tmp_path):
    cc("""#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <sys/prctl.h>
        #include <unistd.h>
        int main(void) {
            char *secret = getenv("API_TOKEN"), text[99];
            for (int i = 0; i < 3000; i++) {
                setenv("DB_PASSWORD", secret, 1);
                strlen(getenv("DB_PASSWORD"));
                access(secret, F_OK);
                access("https://me:hunter2b@host/?key=hunter2c", F_OK);
            }
            putenv("PGPASSWORD=hunter2d");
            prctl(PR_SET_NAME, secret);
            system("MYSQL_PWD=hunter2e /bin/true --password hunter2f");
            pclose(popen("/bin/true -H 'Authorization: Bearer hunter2g'", "r"));
            sprintf(text, "./%s", secret);
            symlink("/bin/true", text);
            execl(text, "true", "-Dapi.token=hunter2h", NULL);
            return 1;
        }""", "-w")
    log = libprof("run", f"--out-dir={tmp_path}/out", "--metric=wall", "./program",
                  f"--password={SECRET}i", env={"API_TOKEN": SECRET}).stderr
    assert SECRET not in log and not leaks(tmp_path / "out")
    files = list(tmp_path.glob("out/*/run*"))
    assert "/bin/true -H Authorization: Bearer ***" in commands(libprof, *files)
    assert "https://me:***@host/?key=***" in libprof("syscalls", *files).stdout


@pytest.mark.parametrize("work", [
    'while (getopt(count, words, "vs:") > 0);',
    'strtok(words[1], ","); strtok(NULL, ",");',
    'size_t size = strchr(words[3], 0) - *words; strncpy(*words, "program: idle", size);',
])
def test_a_program_that_rearranges_its_arguments_keeps_its_command(cc, tool, libprof, work):
    cc("#include <string.h>\n#include <unistd.h>\n"
       f"int main(int count, char **words) {{ {work} }}")
    run = tool("./program", "a,b,c", "-v", "-s--sort-key=2")
    assert commands(libprof, run.file) == ["./program a,b,c -v -s--sort-key=2"]


def test_a_script_that_sets_its_title_keeps_its_command(tool, libprof, tmp_path):
    (tmp_path / "script").write_text('#!/usr/bin/perl\n$0 = "idle";\n')
    (tmp_path / "script").chmod(0o755)
    assert commands(libprof, tool("./script", "in.txt", "-v").file) == ["./script in.txt -v"]


def test_tests_are_paired_and_named_without_their_secrets(cc, libprof, tmp_path):
    cc(WIPES)
    for side, secret in ("old", f"{SECRET}a"), ("new", f"{SECRET}b"), ("new", f"{SECRET}c"):
        for case in "first case", "second":
            libprof("run", "-q", f"--out-dir=out/{side}", "./program", f"--token={SECRET}",
                    tmp_path / "in", case, secret)
    assert not leaks(tmp_path / "out")
    assert sorted(os.listdir(tmp_path / "out/old")) == [
        f"program+--token=%2A%2A%2A+in~{number}" for number in (1, 2)]
    tests = as_json(libprof, *GATE, "out/old", "out/new")["tests"]
    assert sorted(pick(tests, "test", "old_runs", "new_runs")) == [
        ("program --token=*** in first case ***", 1, 2),
        ("program --token=*** in second ***", 1, 2)]

    for outline in tmp_path.glob("out/new/*/.name"):
        outline.unlink()
    assert as_json(libprof, *GATE, "out/old", "out/new")["tests"] == tests


@pytest.mark.parametrize("report", REPORTS, ids=" ".join)
def test_a_profile_that_has_a_secret_is_shown_without_it(libprof, tmp_path, unmasked, report):
    shown = libprof(*report, unmasked)
    assert shown.stdout and SECRET not in shown.stdout + shown.stderr


@pytest.fixture(scope="module")
def unmasked(tmp_path_factory):
    """A profile such as releases wrote before they masked secrets."""
    directory = tmp_path_factory.mktemp("unmasked")
    program = harness.compile_source(directory, WIPES)
    file = harness.run_tool(directory, program, "https://me:x@host/").file
    file.write_text(file.read_text().replace("***", f"https://me:{SECRET}@host/"))
    assert SECRET in file.read_text()
    return file
