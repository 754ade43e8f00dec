"""One `libprof control` reaches a whole tree of processes, and harms none of them."""

import os
import re
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

import harness
import reader
from reports import as_json, by_name

pytestmark = pytest.mark.tool
AS_ROOT = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user or its root")


@pytest.fixture(scope="module")
def family_program(tmp_path_factory):
    return harness.compile_source(tmp_path_factory.mktemp("family"),
                                  harness.TESTS / "programs/jobs/family.c", name="family")


@pytest.fixture
def shared():
    """A folder in which any user may write, as a worker that has dropped root must."""
    with tempfile.TemporaryDirectory() as directory:
        os.chmod(directory, 0o1777)
        yield Path(directory)


class Family:
    def __init__(self, process, directory):
        self.process, self.directory = process, directory
        self.pids = [int(pid) for pid in process.stdout.readline().split()]

    def order(self, orders):
        for order in orders:
            print(order, end="", file=self.process.stdin, flush=True)
            assert self.process.stdout.readline() == "\n"

    def calls(self, function, suffix=""):
        return [reader.read_whole(self.directory / f"libprof.out.{pid}{suffix}").calls[function]
                for pid in self.pids]


@pytest.fixture
def family(family_program, shared):
    @contextmanager
    def running(change, *options, **variables):
        with harness.started([harness.COMMAND, "run", "-q", "--collect-atstart=no",
                              "--log-file=log", f"--vgdb-prefix={shared}/vgdb", *options,
                              family_program, change],
                             cwd=shared, env=harness.environment(**variables), text=True,
                             stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            yield Family(process, shared)
        assert process.returncode == 0
    return running


@pytest.mark.parametrize("options", [[], ["--children"]], ids=["forks", "traced"])
@pytest.mark.parametrize("change", ["none", pytest.param("setuid", marks=AS_ROOT)])
def test_one_request_reaches_every_descendant(change, options, family, libprof, shared):
    with family(change, *options) as server:
        def control(*words):
            result = libprof("control", server.pids[0], *words)
            assert result.stderr == "libprof: reached 3 processes\n"
            return result.stdout

        server.order("a")
        control("collect", "on")
        server.order("aaa")
        assert re.findall(r"Process (\d+):", control("stacks")) == list(map(str, server.pids))
        control("dump")
        server.order("aa")
        control("collect", "off")
        server.order("a")
    assert server.calls("getuid", ".1") == [3, 3, 3]
    assert server.calls("getuid") == [2, 2, 2]
    assert not list(shared.glob("vgdb*"))


def test_a_branch_or_one_process_can_be_chosen(family, libprof):
    with family("none") as server:
        libprof("control", server.pids[1], "collect", "on")
        server.order("a")
        assert not libprof("control", "--alone", server.pids[1], "collect", "off").stderr
        server.order("aa")
    assert server.calls("getuid") == [0, 1, 3]


@pytest.mark.parametrize("options, programs", [([], 0), (["--children"], 1)])
def test_a_switch_holds_for_a_program_that_is_executed_later(options, programs, family, libprof,
                                                             shared):
    with family("none", *options) as server:
        libprof("control", server.pids[0], "collect", "on")
        server.order("x")
    files = list(shared.glob("libprof.out.*.1"))
    assert [reader.read_whole(file).calls["getgid"] for file in files] == [1] * programs
    assert not list(shared.glob("vgdb*"))


@AS_ROOT
def test_a_job_includes_the_dumps_of_workers_that_may_not_write_there(family, libprof, shared):
    spare = shared / "spare"
    spare.mkdir()
    spare.chmod(0o1777)
    shared.chmod(0o755)
    with family("setuid", f"--vgdb-prefix={spare}/vgdb", TMPDIR=spare) as server:
        libprof("control", server.pids[0], "collect", "on")
        server.order("aa")
        libprof("control", server.pids[0], "dump")
    assert len(list(shared.glob("libprof.out.*.1"))) == 3
    rows = as_json(libprof, "flat", "--process=*", cwd=shared, env={"TMPDIR": spare})["functions"]
    assert by_name(rows)["getuid"]["calls"] == 6


@AS_ROOT
@pytest.mark.parametrize("change", ["seteuid", "chroot"])
def test_those_out_of_reach_are_named_and_go_on(change, family, libprof):
    with family(change) as server:
        errors = libprof("control", server.pids[0], "collect", "on", status=2).stderr
        server.order("a")
    assert re.findall(r"process (\d+)", errors) == list(map(str, server.pids[1:]))
    assert "reached 1 of 3 processes" in errors
    assert reader.read_whole(server.directory / f"libprof.out.{server.pids[0]}").calls["getuid"]


def test_a_stopped_child_delays_no_other(family, libprof):
    with family("none") as server:
        os.kill(server.pids[1], signal.SIGSTOP)
        try:
            result = libprof("control", "--timeout=5", server.pids[0], "collect", "on", status=None)
        finally:
            os.kill(server.pids[1], signal.SIGCONT)
        server.order("a")
    assert result.returncode == 0 or f"process {server.pids[1]} " in result.stderr
    assert server.calls("getuid")[::2] == [1, 1]


FORKS = """
    #include <signal.h>
    #include <stdio.h>
    #include <sys/resource.h>
    #include <sys/wait.h>
    #include <unistd.h>
    #include <valgrind.h>
    int main(void) {
        int status;
        %s;
        if (!fork()) { %s; _exit(7); }
        wait(&status);
        return status != %s;
    }"""


@pytest.mark.parametrize("obstacle", [
    'rename("pipes", "gone")',
    "setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0})",
], ids=["no folder", "no size"])
def test_a_child_that_can_make_no_pipes_runs_all_the_same(obstacle, cc, tool, tmp_path):
    (tmp_path / "pipes").mkdir()
    tool("--libprof-out-file=/dev/null", f"--vgdb-prefix={tmp_path}/pipes/vgdb",
         cc(FORKS % (obstacle, "", "7 << 8")))


def test_a_killed_child_leaves_no_pipes_and_says_nothing(cc, tool, tmp_path):
    program = cc(FORKS % ("", 'execl("/no/such", "", NULL); raise(SIGKILL)', "SIGKILL"))
    assert "trace-children" not in tool(f"--vgdb-prefix={tmp_path}/vgdb", program).log
    assert not list(tmp_path.glob("vgdb*"))


def test_a_program_may_still_turn_tracing_on(cc, tool):
    program = cc(FORKS % ('VALGRIND_CLO_CHANGE("--trace-children=yes")',
                          'execl("/bin/true", "true", NULL)', "0"))
    assert "(true)" in tool(program).log


NGINX = """
    user nobody nogroup;
    worker_processes 4;
    pid nginx.pid;
    events {}
    http {
        access_log off;
        client_body_temp_path spool; proxy_temp_path spool; fastcgi_temp_path spool;
        uwsgi_temp_path spool; scgi_temp_path spool;
        server { listen 127.0.0.1:%d reuseport; root .; }
    }"""


def until(condition):
    deadline = time.monotonic() + harness.TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@AS_ROOT
def test_nginx_is_profiled_for_its_requests_alone(libprof, shared):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (shared / "nginx.conf").write_text(NGINX % port)
    (shared / "index.html").write_text("hello")
    client = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def serve(requests):
        for _ in range(requests):
            assert client.open(f"http://127.0.0.1:{port}/index.html").read() == b"hello"

    libprof("run", "--collect-atstart=no", "--log-file=log", "nginx", "-p", ".", "-e", "error.log",
            "-c", "nginx.conf", cwd=shared, stdout=None, stderr=None)
    pid_file = shared / "nginx.pid"
    until(lambda: pid_file.exists() and pid_file.read_text())
    master = int(pid_file.read_text())
    try:
        until(lambda: len(list(shared.glob("libprof.out.*"))) == 6)  # Each has a checkpoint.
        serve(100)
        assert "reached 5 processes" in libprof("control", master, "collect", "on").stderr
        serve(200)
        libprof("control", master, "collect", "off")
        serve(20)
        libprof("control", master, "dump", "requests")
        serve(20)
        rows = as_json(libprof, "flat", "--process=*", cwd=shared)["functions"]
        processes = as_json(libprof, "processes", cwd=shared)["processes"]
    finally:
        os.kill(master, signal.SIGQUIT)
        until(lambda: '"exit 0"' in (shared / f"libprof.out.{master}").read_text())
    calls = {row["name"]: row["calls"] for row in rows}
    assert calls["accept4"] == calls["writev"] == 200 and "fork" not in calls
    assert [row["depth"] for row in processes] == [0, 1, 2, 2, 2, 2]
    assert [row["cost"] > 0 for row in processes[2:]] == [True] * 4
    assert "exited on signal" not in (shared / "error.log").read_text()
