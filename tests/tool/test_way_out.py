"""Whatever a program does to itself, it ends as under --tool=none and leaves its profiles."""

import os
import re
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

import harness
import reader
from reports import as_json, by_name

PROGRAMS = harness.TESTS / "programs/harmless"
NOT_ALLOWED = 77
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user or root")

CHANGES = [
    *"remove-directory rename-directory soft-file-size no-file-size few-descriptors umask".split(),
    *"close-descriptors fail-on-files kill-on-files trap-on-files kill-on-unusual".split(),
    "fail-on-unusual",
    *(pytest.param(change, marks=needs_root) for change in
      "setuid seteuid setfsuid setgid chroot user-namespace private-mount pid-namespace".split()),
]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    directory = tmp_path_factory.mktemp("programs")
    for name in "changes-itself", "launcher":
        harness.compile_source(directory, PROGRAMS / f"{name}.c", name=name)
    return directory


@pytest.fixture
def place():
    """A working directory, beside a jail and a temporary directory that anyone can reach."""
    with tempfile.TemporaryDirectory() as top:
        for name, mode in ("", 0o755), ("work", 0o755), ("jail", 0o755), ("tmp", 0o1777):
            Path(top, name).mkdir(exist_ok=True)
            Path(top, name).chmod(mode)
        yield Path(top)


def require_hook(name):
    if name not in harness.CONFIG["hooks"].split():
        pytest.skip(f"this build lacks the hook {name}")


def run_in(place, *argv, **options):
    variables = {"TMPDIR": place / "tmp", "VALGRIND_LIB": harness.TOOL_DIR}
    return harness.run(*argv, cwd=place / "work", env=variables, **options)


def vgdb_option(change):
    """Valgrind itself removes vgdb's files at exit, which such a filter would forbid."""
    return ["--vgdb=no"] if change.endswith("-on-files") else []


def profiles_in(place):
    return sorted(place.glob("*/libprof.out.*"))


def endings(*files):
    return sorted(re.search(r'^#libprof process \d+ \d+ ".*?" ".*?" "(.*?)"', file.read_text(),
                            re.M)[1] for file in files)


@pytest.mark.tool
@pytest.mark.parametrize("change", CHANGES)
def test_no_change_costs_a_profile(change, programs, place):
    result = run_in(place, harness.COMMAND, "run", "-q", "--children", *vgdb_option(change),
                    programs / "changes-itself", change, status=None)
    if result.returncode == NOT_ALLOWED:
        pytest.skip(f"this machine does not allow {change}")
    assert result.returncode == 0, result.stderr
    files = profiles_in(place)
    assert endings(*files) == ["exit 0", "exit 5"]
    profile = reader.read_whole(*files)
    assert (profile.calls["getppid"], profile.calls["getuid"]) == (3, 2)
    assert profile.sites["changes-itself.c", 11, "getppid"] == 1
    expected = {"remove-directory": "tmp", "rename-directory": "moved"}.get(change, "work")
    assert {file.parent.name for file in files} == {expected}
    assert ("instead" in result.stderr) == (expected == "tmp")


@pytest.mark.parametrize("mode", ["--detail=line", "--metric=wall", "--metric=estimate"])
def test_no_mode_sets_off_a_filter(mode, cc, tool):
    result = tool(mode, "--vgdb=no", cc(PROGRAMS / "changes-itself.c"), "kill-on-files")
    assert reader.read_whole(*result.files).calls["getuid"] == 2


def test_32_bit_program_reaches_the_keeper(cc, tool):
    result = tool(cc(PROGRAMS / "changes-itself.c", "-m32"), "no-file-size")
    assert reader.read_whole(*result.files).sites["changes-itself.c", 16, "getuid"] == 1


@needs_root
def test_child_that_changes_its_user_is_silent(cc, tool, tmp_path):
    require_hook("QUIET_PIPES")
    program = cc("""
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) { return fork() ? wait(NULL) < 0 : setuid(65534); }""")
    assert tool("-q", f"--vgdb-prefix={tmp_path}/vgdb", program).log == ""
    assert not list(tmp_path.glob("vgdb*"))


@needs_root
@pytest.mark.tool
def test_program_that_valgrind_cannot_reach_runs_unprofiled(programs, place):
    harness.compile_source(place / "jail", "int main(void) { return 9; }", "-static", name="inner")
    result = run_in(place, harness.COMMAND, "run", "--children", programs / "launcher", "chroot",
                    "exec", "/inner", status=9)
    assert "can no longer reach Valgrind" in result.stderr
    assert endings(*profiles_in(place)) == ["exec /inner", "unfinished"]


def test_set_user_id_program_runs_unprofiled(cc, tool):
    program = cc("int main(void) { return 9; }")
    program.chmod(0o4755)
    assert "set-user-ID" in tool("--trace-children=yes", "env", program, status=9).log


@pytest.mark.tool
@pytest.mark.parametrize("sandbox, start, has_lines", [
    ("kill-on-fork", "exec", False),
    ("kill-on-unusual", "exec", False),
    ("kill-on-unusual", "fork", False),
    ("fail-on-unusual", "fork", False),
    ("kill-on-reboot", "fork", True),
])
def test_sandbox_from_before_valgrind(sandbox, start, has_lines, programs, place, libprof):
    program = harness.compile_source(place, "#include <unistd.h>\nint main(void) { getppid(); }")
    run_in(place, programs / "launcher", sandbox, start, harness.VALGRIND, "--tool=libprof",
           program)
    [file] = profiles_in(place)
    assert bool(reader.read_whole(file).sites["program.c", 2, "getppid"]) == has_lines
    assert "program.c:2" in libprof("callers", "getppid", file).stdout
    assert [path.name for path in (place / "work").iterdir()] == [file.name]


@pytest.mark.tool
@pytest.mark.parametrize("change", ["kill-on-files", pytest.param("setuid", marks=needs_root),
                                    pytest.param("chroot", marks=needs_root)])
def test_without_a_keeper_the_file_is_held_open(change, programs, place):
    run_in(place, programs / "launcher", "kill-on-unusual", "exec", harness.VALGRIND,
           "--tool=libprof", *vgdb_option(change), programs / "changes-itself", change)
    [file] = (place / "work").iterdir()
    assert reader.read_whole(file).calls["getppid"] == 3 and endings(file) == ["exit 0"]


LOOKS_FOR_CHILDREN = """
    #include <callgrind.h>
    #include <signal.h>
    #include <stdio.h>
    #include <sys/resource.h>
    #include <sys/wait.h>
    int main(void) {
        struct rusage usage;
        sigset_t pending;
        CALLGRIND_DUMP_STATS;
        getrusage(RUSAGE_CHILDREN, &usage);
        sigpending(&pending);
        printf("%ld %ld %d %d\\n", usage.ru_maxrss, usage.ru_minflt, wait(NULL),
               sigismember(&pending, SIGCHLD));
    }"""


def block_sigchld():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])


@pytest.mark.tool
@pytest.mark.parametrize("prefix", [
    [], pytest.param(["unshare", "--pid", "--fork", "--mount-proc"], marks=needs_root)],
    ids=["plain", "as-init"])
def test_program_finds_no_child_of_ours(prefix, place):
    program = harness.compile_source(place, LOOKS_FOR_CHILDREN)
    result = run_in(place, *prefix, harness.VALGRIND, "--tool=libprof", program,
                    preexec_fn=block_sigchld)
    assert result.stdout == "0 0 -1 0\n"
    assert reader.read_whole(*profiles_in(place)).sites["program.c", 11, "getrusage"] == 1


@pytest.fixture
def tools_with_helper(tmp_path):
    """A copy of the tool whose libprof-symbolize is the given shell command."""
    def copy(command):
        tools = shutil.copytree(harness.TOOL_DIR, tmp_path / "tools", symlinks=True,
                                ignore=shutil.ignore_patterns("*-symbolize", "libprof-x86-*"))
        (tools / "libprof-symbolize").write_text(f"#!/bin/sh\n{command}\n")
        (tools / "libprof-symbolize").chmod(0o755)
        return tools
    return copy


def until(condition):
    deadline = time.monotonic() + harness.TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


EXECUTES = """
    #include <signal.h>
    #include <stdio.h>
    #include <unistd.h>
    int main(int count, char **arguments) {
        sigset_t set;
        sigemptyset(&set);
        if (count > 1)
            return sigpending(&set) || printf("%d", sigismember(&set, SIGUSR1)) < 0;
        sigaddset(&set, SIGUSR1);
        sigprocmask(SIG_BLOCK, &set, NULL);
        execl(arguments[0], arguments[0], "again", NULL);
    }"""


@pytest.mark.tool
@pytest.mark.parametrize("sent, status, output", [(signal.SIGTERM, -signal.SIGTERM, ""),
                                                  (signal.SIGUSR1, 0, "1")],
                         ids=["fatal", "blocked"])
def test_signal_during_exec_is_not_lost(sent, status, output, cc, tools_with_helper, tmp_path):
    require_hook("EXEC_SIGNALS")
    os.mkfifo(tmp_path / "gate")
    tools = tools_with_helper(f"read line <{tmp_path}/gate")
    with subprocess.Popen([harness.VALGRIND, "-q", "--tool=libprof", cc(EXECUTES)], cwd=tmp_path,
                          env=harness.environment(VALGRIND_LIB=tools), text=True,
                          stdout=subprocess.PIPE) as process:
        with (tmp_path / "gate").open("w"):  # This opens once the tool is writing its profile.
            process.send_signal(sent)
        assert (process.communicate()[0], process.returncode) == (output, status)


@pytest.mark.tool
def test_sigterm_ends_a_run_whose_helper_hangs(cc, tools_with_helper, tmp_path):
    tools = tools_with_helper(f"echo $$ >{tmp_path}/helper; exec /bin/sleep 1000")
    with subprocess.Popen([harness.VALGRIND, "-q", "--tool=libprof", cc("int main(void) {}")],
                          cwd=tmp_path, env=harness.environment(VALGRIND_LIB=tools)) as process:
        until(lambda: (tmp_path / "helper").exists() and (tmp_path / "helper").read_text())
        process.terminate()
        process.wait(timeout=60)
    assert endings(*tmp_path.glob("libprof.out.*")) == ["exit 0"]
    command_line = Path("/proc", (tmp_path / "helper").read_text().strip(), "cmdline")
    until(lambda: not command_line.exists() or not command_line.read_text())


def allow_core_files():
    hard = resource.getrlimit(resource.RLIMIT_CORE)[1]
    resource.setrlimit(resource.RLIMIT_CORE, (hard, hard))


def test_helper_may_leave_no_core_file(cc, tool, tools_with_helper, tmp_path):
    tools = tools_with_helper(f"ulimit -c >{tmp_path}/limit; kill -SEGV $$")
    result = tool(cc("int main(void) {}"), env={"VALGRIND_LIB": tools}, preexec_fn=allow_core_files)
    assert endings(result.file) == ["exit 0"] and (tmp_path / "limit").read_text() == "0\n"


@needs_root
def test_runs_with_one_pid_are_kept_apart(cc, libprof, tmp_path):
    def run_as_init(*command):
        harness.run("unshare", "--pid", "--fork", "--mount-proc", harness.COMMAND, "run", "-q",
                    "--children", *command, cwd=tmp_path)

    program = cc("#include <stdlib.h>\nint main(int count) { while (count--) l64a(1); }", "-w")
    run_as_init("env", program, "a", "b")
    run_as_init(program)
    assert by_name(as_json(libprof, "flat")["functions"])["l64a"]["calls"] == 1
    assert len(as_json(libprof, "processes")["processes"]) == 1
    files = sorted(tmp_path.glob("libprof.out.*"))
    assert [file.name for file in files] == ["libprof.out.1", "libprof.out.1-1", "libprof.out.1.1"]
    assert reader.read_whole(*files).calls["l64a"] == 4


TWINS = """
    #include "harmless/changes.h"
    #include <stdlib.h>
    #include <sys/wait.h>
    static void in_child(void (*body)(void)) {
        if (!fork()) { body(); _exit(0); }
        wait(NULL);
    }
    static void work(void) { l64a(1); }
    static void in_namespace(void) { make_change("pid-namespace"); in_child(work); }
    static void with_used_pid(void) {
        FILE *file = fopen("/proc/sys/kernel/ns_last_pid", "w");
        fputs("99", file);
        fclose(file);
        in_child(work);
    }
    int main(int count, char **arguments) {
        make_change(arguments[2]);
        for (int i = 0; i < 3; i++)
            *arguments[1] == 'n' ? in_child(in_namespace) : with_used_pid();
    }"""


@needs_root
@pytest.mark.parametrize("how, change", [("namespaces", "nothing"), ("reuse", "nothing"),
                                         ("namespaces", "kill-on-unusual")])
def test_processes_with_one_pid_each_count_once(how, change, cc, libprof, tmp_path):
    harness.run("unshare", "--pid", "--fork", "--mount-proc", harness.COMMAND, "run", "-q",
                cc(TWINS, "-w", f"-I{harness.TESTS}/programs"), how, change, cwd=tmp_path)
    assert by_name(as_json(libprof, "flat", "--process=*")["functions"])["l64a"]["calls"] == 3
    depths = [row["depth"] for row in as_json(libprof, "processes")["processes"]]
    assert depths == ([0, 1, 1, 1] if how == "reuse" else [0, 1, 2, 1, 2, 1, 2])


MANY_THREADS = """
    #include <pthread.h>
    #include <unistd.h>
    static void *idle(void *unused) { pause(); return unused; }
    int main(void) {
        pthread_t thread;
        pthread_attr_t small;
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, 65536);
        for (int i = 0; i < 600; i++)
            if (pthread_create(&thread, &small, idle, NULL))
                return 2;
    }"""


@pytest.mark.tool
def test_run_allows_more_threads_than_valgrind_does(cc, libprof, tmp_path):
    libprof("run", "-q", cc(MANY_THREADS))
    assert reader.read_whole(*tmp_path.glob("libprof.out.*")).calls["pthread_create"] == 600


@pytest.mark.tool
@pytest.mark.parametrize("options, variables", [(["--max-threads=20"], {}),
                                                ([], {"VALGRIND_OPTS": "--max-threads=20"})])
def test_users_limit_on_threads_gets_one_line(options, variables, cc, libprof):
    errors = libprof("run", "-q", *options, cc(MANY_THREADS), env=variables, status=1).stderr
    assert errors.count("\n") == 1 and "more than 19 threads" in errors


@pytest.mark.tool
def test_run_gives_the_stack_of_ulimit(cc, libprof):
    def raise_limit():
        resource.setrlimit(resource.RLIMIT_STACK, (64 << 20, 64 << 20))

    libprof("run", "-q", cc("""
        static int descend(int depth) {
            volatile char frame[1000] = "";
            return depth ? descend(depth - 1) + frame[0] : 0;
        }
        int main(void) { return descend(30000); }""", "-O0"), preexec_fn=raise_limit)
