"""The tool's options: what is refused, and where the file goes."""

import pytest

import reader

ECHO = ["/bin/echo", "it ran"]


@pytest.mark.parametrize("option", [
    "--top=-1", "--top=many", "--top=", "--top=5x", "--top=99999999999999999999", "--sort=size",
    "--sort=", "--metric=cycles", "--detail=all", "--max-contexts=0", "--max-contexts=-5",
    "--call-stats=maybe", "--collect-atstart=1", "--library=", "--toggle-collect=",
    "--libprof-out-file=", "--libprof-out-file=%z", "--libprof-out-file=%q{NOT_SET_ANYWHERE}",
    "--no-such-option",
])
def test_bad_option_is_refused_before_the_program_runs(option, tool, tmp_path):
    result = tool(option, *ECHO, status=1)
    assert option.split("=")[0] in result.log
    assert not result.stdout and not list(tmp_path.iterdir())


@pytest.mark.parametrize("path, cause", [
    ("missing/profile", "No such file or directory"),
    ("plain/profile", "Not a directory"),
    ("directory", "Is a directory"),
    ("x" * 300, "File name too long"),
], ids=["missing", "file", "directory", "long"])
def test_unwritable_path_is_refused_before_the_program_runs(path, cause, tool, tmp_path):
    (tmp_path / "plain").touch()
    (tmp_path / "directory").mkdir()
    result = tool("-q", f"--libprof-out-file={path}", *ECHO, status=1)
    assert path in result.log and cause in result.log
    assert not result.stdout


def test_default_file_is_named_by_pid_and_is_all_that_is_left(tool, tmp_path):
    result = tool(*ECHO)
    assert [path.name for path in tmp_path.iterdir()] == [f"libprof.out.{result.pid}"]


def test_file_name_takes_pid_and_variable(tool, tmp_path):
    result = tool("--libprof-out-file=%q{RANK}-%p-100%%", *ECHO, env={"RANK": "7"})
    [file] = tmp_path.iterdir()
    assert file.name == f"7-{result.pid}-100%"
    assert reader.read_whole(file).calls["__libc_start_main"] == 1


def test_forked_child_keeps_apart_under_a_fixed_name(tool, cc, tmp_path):
    program = cc("""
        #include <stdio.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) { return fork() ? printf("%d", wait(NULL)) < 0 : getppid() < 0; }
    """)
    child = tool("--libprof-out-file=fixed", program).stdout
    assert reader.read_whole(tmp_path / "fixed").calls["fork"] == 1
    assert reader.read_whole(tmp_path / f"fixed.{child}").calls["getppid"] == 1
