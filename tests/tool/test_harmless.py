"""Under libprof a program behaves as under --tool=none, whatever the tool does inside it."""

import os
import platform
import re
import resource
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

import harness
import reader

PROGRAMS = harness.TESTS / "programs/harmless"
MODES = pytest.mark.parametrize("mode", ["--detail=function", "--detail=line", "--metric=wall"])
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user or root")
only_x86_64 = pytest.mark.skipif(platform.machine() != "x86_64",
                                 reason="the program is in x86-64 assembly")


def forbid_core_files():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def under_none(*argv, **options):
    return harness.run(harness.VALGRIND, "--tool=none", *argv, **options)


@MODES
@pytest.mark.parametrize("victim", ["main", "worker"])
def test_fatal_fault_while_other_threads_live(victim, mode, cc, tool):
    result = tool(mode, cc(PROGRAMS / "crash-beside-threads.c"), victim, status=-signal.SIGSEGV,
                  preexec_fn=forbid_core_files)
    profile = reader.read_whole(result.file)
    assert profile.calls["pthread_create"] == 3 + (victim == "worker")
    assert profile.arcs["crash", "getppid"] == 1


@MODES
@pytest.mark.parametrize("file", ["data", "code", "code-later", "source", "inherited"])
def test_file_lock_is_kept(file, mode, cc, tool, tmp_path):
    locked = tmp_path / "locked"
    program = cc(PROGRAMS / "holds-lock.c", "-O0", f'-DLOCKED_SOURCE="{locked}"')
    result = tool(mode, "--trace-children=yes", program, file, locked)
    assert result.stdout == "lock is held\n"


@MODES
def test_mapping_past_the_end_of_its_file(mode, cc, tool):
    assert tool(mode, cc(PROGRAMS / "maps-past-end.c", "-O0")).stdout == "hello\n"


def test_string_that_runs_into_such_a_mapping_faults_in_the_program(cc, tool):
    result = tool("--call-stats=yes", cc(PROGRAMS / "maps-past-end.c", "-O0"), "string")
    assert result.stdout == "hello\nSIGBUS in the library\n"


@MODES
@pytest.mark.parametrize("option, arguments", [("--smc-check=none", ["tell"]),
                                               ("--smc-check=all", [])], ids=["told", "checked"])
def test_rewritten_stub_takes_effect(option, arguments, mode, cc, tool):
    program = cc(PROGRAMS / "patches-stub.c", "-O0", "-fno-pie", "-no-pie")
    expected = under_none(option, program, *arguments).stdout
    assert expected == "real\nreal\nmock\n"
    assert tool(mode, option, program, *arguments).stdout == expected


def test_crash_report_is_that_of_tool_none(cc, tool, tmp_path):
    def frames(log):
        return re.findall(r"(?:at|by) 0x\w+: (\w+ \(debugged.c:\d+\))", log)

    program = cc(PROGRAMS / "debugged.c", "-O0")
    options = {"status": -signal.SIGSEGV, "preexec_fn": forbid_core_files}
    expected = frames(under_none(program, "crash", cwd=tmp_path, **options).stderr)
    assert [frame.split()[0] for frame in expected] == ["leaf", "middle", "main"]
    assert frames(tool("--valgrind-lines=yes", program, "crash", **options).log) == expected


@pytest.mark.parametrize("event, flags", [
    ("nothing", ()), ("nothing", ("-static",)), ("nothing", ("-fno-asynchronous-unwind-tables",)),
    ("backtrace", ()), ("dlclose", ()), ("map", ()), ("lock", ()), ("replace", ()), ("sandbox", ()),
    ("thread", ("-pthread",)), pytest.param("chroot", (), marks=needs_root),
], ids=str)
def test_stack_traces_need_no_frame_pointer(event, flags, cc, tool, tmp_path):
    def frames(log):
        return re.findall(r"(?:at|by) 0x\w+: (leaf|compare|\w*qsort\w*|middle|main|outlive) ", log)

    if event == "sandbox" and "UNWIND_TABLES" not in harness.CONFIG["hooks"].split():
        pytest.skip("from 3.22 on, Valgrind opens files for a stack trace under any tool")
    program = cc(PROGRAMS / "unwound.c", "-O2", "-w", *flags)
    options = {"status": -signal.SIGSEGV, "preexec_fn": forbid_core_files}
    copy = shutil.copy(program, tmp_path / "copy")
    expected = frames(under_none(copy, event, cwd=tmp_path, **options).stderr)
    assert expected[-2] == "middle" and "compare" in expected
    assert frames(tool(shutil.copy(program, tmp_path / "other"), event, **options).log) == expected


def test_event_that_is_reported_once_reaches_the_program(cc, tool, tmp_path):
    program = cc(PROGRAMS / "single_event.c", "-pthread")
    if harness.run(program, cwd=tmp_path, status=None).returncode:
        pytest.skip("this machine does not allow mounts in a user namespace")
    assert tool(program).stdout == "events: 1\n"


@only_x86_64
def test_registers_are_those_of_tool_none(cc, tool, tmp_path):
    program = cc(PROGRAMS / "registers.c", "-O2")
    expected = under_none(program, cwd=tmp_path).stdout
    assert "wrong byte masks: 0" in expected and expected.count("signal") == 4
    assert tool(program).stdout == expected


@only_x86_64
@pytest.mark.parametrize("option, for_none", [
    ("--detail=function", "-q"), ("--metric=estimate", "-q"),
    ("--detail=line", "--vex-iropt-unroll-thresh=0"),
    ("--smc-check=all", "--smc-check=all"), ("--vgdb=full", "--vgdb=full")])
def test_faults_find_the_pointers_of_tool_none(option, for_none, cc, tool, tmp_path):
    """Where Valgrind chases a jump or unrolls a loop, it blames the jump for a fault at its target.
    libprof never chases, and for line detail it does not unroll."""
    program = cc(PROGRAMS / "faults.c", "-O1")
    expected = under_none("--vex-guest-chase=no", for_none, program, cwd=tmp_path).stdout
    assert len(set(re.findall(r"fault at (\S+)", expected))) >= 14
    assert expected.endswith("the copy is high: 1; the stack grew by 480128\n")
    for _ in "cold", "warm":
        assert tool(option, f"--code-cache={tmp_path}/cache", program).stdout == expected


@only_x86_64
def test_a_fault_signal_from_another_process_repeats_no_code(cc, tool):
    assert tool(cc(PROGRAMS / "sent_faults.c", "-O2")).stdout == "0 stores too many\n"


@only_x86_64
def test_faults_are_placed_right_after_translations_were_evicted(cc, tool):
    program = cc(PROGRAMS / "reused_memory.c", "-O1")
    assert tool("--num-transtab-sectors=2", program).stdout == "0 wrong\n"


@only_x86_64
def test_a_fault_in_the_check_for_changed_code_repeats_no_code(cc, tool):
    program = cc(PROGRAMS / "truncated_code.c", "-w")
    assert tool("--smc-check=all", program).stdout == "10 rounds, and a fault at 4096\n"


@pytest.mark.skipif("FEWER_STORES" not in harness.CONFIG["hooks"].split(),
                    reason="this build has no hook that skips stores")
def test_this_valgrinds_code_is_recognised(tool):
    log = tool("--stats=yes", "--code-cache=no", "ls", "-l").log
    counts = re.search(r"(\d+) blocks marked, (\d+) failed; (\d+) exits linked, (\d+) failed", log)
    marked, unmarked, linked, unlinked = map(int, counts.groups())
    assert marked > 1000 and linked > 1000 and unmarked == unlinked == 0


@pytest.mark.tool
@pytest.mark.parametrize("announced", [True, False], ids=["vgdb-error", "attached-later"])
def test_debugger_sees_true_values(announced, cc, tmp_path):
    program = cc(PROGRAMS / "debugged.c", "-O0")
    prefix = f"--vgdb-prefix={tmp_path}/vgdb"
    with harness.started([harness.COMMAND, "run", "-q", prefix,
                          *(["--vgdb-error=0", program] if announced else [program, "wait"])],
                         cwd=tmp_path, env=harness.environment(), stdout=subprocess.PIPE,
                         stderr=subprocess.DEVNULL) as target:
        if not announced:
            target.stdout.readline()
        vgdb = Path(harness.VALGRIND).with_name("vgdb")
        commands = [f"target remote | {vgdb} {prefix} --wait=60 --pid={target.pid}", "break leaf",
                    "set var waiting = 0", "continue", "backtrace", "delete", "continue"]
        try:
            session = harness.run("gdb", "-batch", "-nx", *(f"-ex={line}" for line in commands),
                                  program).stdout
        finally:
            target.kill()
    assert re.search(r"#0 +leaf \(a=42, b=5\).*\n#1 .* middle \(x=21\).*\n#2 .* main ", session)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666], ids=oct)
def test_existing_profile_keeps_its_mode(mode, tool, tmp_path):
    (tmp_path / "profile").touch()
    (tmp_path / "profile").chmod(mode)
    tool("--libprof-out-file=profile", "true")
    assert reader.read_whole(tmp_path / "profile").instructions
    assert (tmp_path / "profile").stat().st_mode & 0o777 == mode


@needs_root
def test_existing_profile_keeps_its_owner(tool, tmp_path):
    (tmp_path / "profile").touch()
    os.chown(tmp_path / "profile", 65534, 65533)
    tool("--libprof-out-file=profile", "true")
    status = (tmp_path / "profile").stat()
    assert (status.st_uid, status.st_gid) == (65534, 65533) and status.st_size


def test_failed_dump_raises_no_signal_in_the_program(cc, tool, tmp_path):
    """The tool writes to a descriptor itself, so the program's limit applies."""
    with (tmp_path / "copy").open("w") as copy:
        result = tool("--libprof-out-file=/dev/stdout", cc("""
            #include <callgrind.h>
            #include <sys/resource.h>
            #include <unistd.h>
            int main(void) {
                setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
                CALLGRIND_DUMP_STATS;
                usleep(1000);
                return 7;
            }"""), status=7, stdout=copy)
    assert "File too large" in result.log


def test_child_whose_profile_is_lost_keeps_its_status(cc, tool, tmp_path):
    os.mkdir(tmp_path / "tmp")
    result = tool("--libprof-out-file=profile", "--vgdb=no", cc("""
        #include <stdio.h>
        #include <sys/stat.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) {
            int status;
            char name[99];
            if (!fork())
                return sprintf(name, "profile.%d", getpid()) < 0 ||
                       mkdir(name, 0700) || rmdir("tmp");
            wait(&status);
            return status != 0;
        }"""), env={"TMPDIR": tmp_path / "tmp"})
    assert "Is a directory" in result.log


@needs_root
def test_stream_gets_one_profile_although_root_is_dropped(cc, tool, tmp_path):
    program = cc("#include <unistd.h>\nint main(void) { getppid(); return setuid(65534); }")
    (tmp_path / "copy").write_text(tool("--libprof-out-file=/dev/stdout", program).stdout)
    assert reader.read_whole(tmp_path / "copy").calls["getppid"] == 1


def test_program_may_forbid_the_time_stamp_counter(cc, tool):
    result = tool("--metric=wall", cc("""
        #include <sys/prctl.h>
        #include <unistd.h>
        int main(void) { return prctl(PR_SET_TSC, PR_TSC_SIGSEGV) || getppid() < 0; }"""))
    assert reader.read_whole(result.file).calls["getppid"] == 1


@needs_root
@pytest.mark.tool
@pytest.mark.parametrize("change, directory_mode, refusal", [
    ("setuid", 0o1777, None),
    ("setuid", 0o700, "may not enter"),
    ("seteuid", 0o1777, "acts as another user"),
    ("chroot", 0o1777, "cannot reach"),
])
def test_control_never_ends_a_worker(change, directory_mode, refusal, cc, libprof, tmp_path):
    with tempfile.TemporaryDirectory() as directory:
        os.chmod(directory, directory_mode)
        prefix = f"--vgdb-prefix={directory}/vgdb"
        with harness.started([harness.COMMAND, "run", "-q", prefix, "--trace-children=yes",
                              "--collect-atstart=no", cc(PROGRAMS / "worker.c"), change],
                             cwd=tmp_path, env=harness.environment(), text=True,
                             stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            worker = int(server.stdout.readline())
            for _ in range(2):
                answer = libprof("control", prefix, worker, "collect", "on",
                                 status=2 if refusal else 0)
                assert not refusal or refusal in answer.stderr
            assert server.communicate("x")[0] == "worker ended with 0\n"
    assert reader.read_whole(tmp_path / f"libprof.out.{worker}").calls["getppid"] == (not refusal)
