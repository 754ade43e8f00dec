"""A profile is written whole or not at all, and a failure is never silent."""

import os
import resource
import stat
import subprocess

import pytest

import reader

OLD = "an earlier profile\n"


@pytest.fixture
def doing(cc):
    """Builds a program that makes a few calls and then returns the value of an expression."""
    return lambda expression: cc(f"""
        #include <signal.h>
        #include <stdlib.h>
        #include <sys/stat.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void)
        {{
            for (int i = 0; i < 9; i++) getppid();
            return {expression};
        }}
    """)


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def assert_reported(result, path, cause):
    assert result.status > 0
    assert any(str(path) in line and cause in line for line in result.log.splitlines()), result.log
    assert reader.summary_rows(result.log)["getppid"].calls == 9


def test_full_disk(tool, doing, out):
    full = "/dev/full"
    if not os.geteuid():  # a faulty tool run by root could replace the real device
        full = out / "full"
        os.mknod(full, stat.S_IFCHR | 0o666, os.stat("/dev/full").st_rdev)
    result = tool(f"--libprof-out-file={full}", doing("0"), status=None)
    assert_reported(result, full, "No space left on device")
    assert stat.S_ISCHR(os.stat(full).st_mode)


def limit_file_size():
    """Valgrind itself needs a file of one page."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))


@pytest.mark.parametrize("existing", [False, True], ids=["new", "existing"])
def test_size_limit_leaves_no_partial_file(existing, tool, doing, out):
    if existing:
        (out / "profile").write_text(OLD)
    result = tool("--libprof-out-file=out/profile", doing("0"), status=None,
                  preexec_fn=limit_file_size)
    assert_reported(result, "out/profile", "File too large")
    assert [path.read_text() for path in out.iterdir()] == [OLD] * existing


def test_failure_is_reported_even_when_quiet(tool, doing):
    result = tool("-q", doing("0"), status=None, preexec_fn=limit_file_size)
    assert result.status > 0 and "File too large" in result.log and not result.files


def test_failure_before_exec_is_reported(tool, doing):
    result = tool(doing('execl("/bin/true", "true", NULL)'), preexec_fn=limit_file_size)
    assert "File too large" in result.log and not result.files


def test_directory_gone(tool, doing, out, tmp_path):
    result = tool("--libprof-out-file=out/profile", doing('rmdir("out")'), env={"TMPDIR": tmp_path})
    assert f"writing {tmp_path}/profile instead" in result.log
    assert reader.read_whole(tmp_path / "profile").calls["getppid"] == 9
    assert (tmp_path / "profile").stat().st_mode & 0o777 == 0o600


def test_directory_made_anew(tool, doing, out):
    tool("--libprof-out-file=out/profile", doing('rmdir("out") || mkdir("out", 0700)'))
    assert reader.read_whole(out / "profile").calls["getppid"] == 9


def test_existing_file_is_replaced_by_a_whole_one(tool, doing, out):
    (out / "profile").write_text(OLD * 100_000)
    tool("--libprof-out-file=out/profile", doing("0"))
    assert reader.read_whole(*out.iterdir()).calls["getppid"] == 9


def test_symbolic_link_is_followed(tool, doing, out):
    (out / "real").write_text(OLD)
    (out / "link").symlink_to("real")
    tool("--libprof-out-file=out/link", doing("0"))
    assert (out / "link").is_symlink()
    assert reader.read_whole(out / "real").calls["getppid"] == 9


def test_pipe_gets_the_profile(tool, doing, out):
    os.mkfifo(out / "pipe")
    program = doing("0")
    with (out / "copy").open("w") as copy, subprocess.Popen(
            ["timeout", "60", "cat", out / "pipe"], stdout=copy):
        tool("--libprof-out-file=out/pipe", program, timeout=60)
    assert reader.read_whole(out / "copy").calls["getppid"] == 9


def test_a_failed_dump_gives_a_status_and_keeps_its_counts(tool, cc, out, tmp_path):
    program = cc("""
        #include <unistd.h>
        #include <valgrind/callgrind.h>
        int main(void) {
            getppid();
            rmdir("tmp");
            CALLGRIND_DUMP_STATS;
        }""")
    (tmp_path / "tmp").mkdir()
    (out / "profile.1").mkdir()
    result = tool("--libprof-out-file=out/profile", "--vgdb=no", program, status=1,
                  env={"TMPDIR": tmp_path / "tmp"})
    assert "out/profile.1: Is a directory" in result.log
    assert reader.read_whole(out / "profile").calls["getppid"] == 1


def test_standard_output_may_be_a_file(tool, doing, out):
    with (out / "copy").open("w") as copy:
        tool("--libprof-out-file=/dev/stdout", doing('write(1, "# first\\n", 8) != 8'), stdout=copy)
    assert (out / "copy").read_text().startswith("# first\n")
    assert reader.read_whole(out / "copy").calls["getppid"] == 9


def test_whole_job_writes_to_the_stream_that_it_began_with(tool, out):
    """The shell leads a child's output to a pipe of its own, and echo closes its output."""
    with (out / "copy").open("w") as copy:
        result = tool("--libprof-out-file=/dev/stdout", "--trace-children=yes", "-q", "sh", "-c",
                      'x=$(/bin/echo hi); echo ${#x} >&2', stdout=copy)
    assert result.log == "2\n"
    assert (out / "copy").read_text().count("\n#libprof end\n") == 3


def test_fifo_stays_open_between_processes(tool, out):
    os.mkfifo(out / "pipe")
    with (out / "copy").open("w") as copy, subprocess.Popen(
            ["timeout", "60", "cat", out / "pipe"], stdout=copy):
        tool("--libprof-out-file=out/pipe", "sh", "-c", "(:); :", timeout=60)
    assert (out / "copy").read_text().count("\n#libprof end\n") == 2


def test_more_live_children_than_the_keeper_has_descriptors(cc, tool):
    program = cc("""
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) {
            int gate[2];
            char byte;
            if (pipe(gate)) return 1;
            for (int i = 0; i < 26; i++)
                if (!fork()) return close(gate[1]) || read(gate[0], &byte, 1);
            close(gate[1]);
            while (wait(NULL) > 0) continue;
        }""")
    result = tool("-q", program,
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24)))
    assert result.log == "" and reader.read_whole(*result.files).calls["read"] == 26
