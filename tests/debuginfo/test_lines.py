"""The file that the tool writes has the user's own lines, whatever compiled the program."""

import os
import re
import resource
import shutil
import signal

import pytest

import harness
import reader

PROGRAMS = harness.TESTS / "programs/lines"
MAIN = """#include <stdlib.h>
#include <string.h>
void *other(void);
static void *grab(void) { return malloc(8); }
char buffer[64];
int main(int count, char **words)
{
    memcpy(buffer, words[0], count);
    return !grab() + !other() + atoi("0");
}
"""
OTHER = """#include <stdlib.h>
static __attribute__((noinline)) void *grab(void)
{
    return calloc(1, 8);
}
void *other(void) { return grab(); }
"""


def build(directory, *flags, compiler="gcc"):
    (directory / "main.c").write_text(MAIN)
    (directory / "other.c").write_text(OTHER)
    harness.run(compiler, "-g", "-fno-builtin-malloc", "-fno-builtin-calloc", *flags, "main.c",
                "other.c", "-o", "program", cwd=directory)
    return directory / "program"


def has_lines(file):
    return re.search(r'(?m)^#libprof object ".*/program" "\S+" (\d)$', file.read_text())[1] == "1"


@pytest.mark.parametrize("compiler, flag", [
    ("gcc", "-gdwarf-4"), ("gcc", "-gdwarf-5"), ("gcc", "-gsplit-dwarf"), ("gcc", "-gdwarf64"),
    ("gcc", "-gz"), ("gcc", "-Wl,--build-id=none"), ("gcc", "-static"), ("clang", "-gdwarf-5"),
    ("clang", "-gsplit-dwarf")])
def test_every_kind_of_debug_information(compiler, flag, tool, tmp_path):
    if "CORE_LINES" not in harness.CONFIG["hooks"].split():
        pytest.skip("without the hook, Valgrind's own reader decides whether the program starts")
    result = tool(build(tmp_path, "-O0", flag, compiler=compiler))
    sites = reader.read_whole(result.file).sites
    assert sites["main.c", 4, "malloc"] == sites["other.c", 4, "calloc"] == 1
    assert has_lines(result.file)


def test_zstd_gives_lines_or_the_reason(tool, tmp_path):
    result = tool(build(tmp_path, "-gdwarf-4", "-Wl,--compress-debug-sections=zstd"))
    has_line = reader.read_whole(result.file).sites["main.c", 4, "malloc"] == 1
    assert has_line != any("zstd" in warning for warning in reader.warnings(result.log))


def test_call_from_a_system_header_stands_at_the_users_line(tool, tmp_path):
    result = tool(build(tmp_path, "-gdwarf-4", "-O2", "-D_FORTIFY_SOURCE=2"))
    sites = reader.read_whole(result.file).sites
    assert sites["main.c", 8, "__memcpy_chk"] == 1
    assert sum(n for (file, line, callee), n in sites.items()
               if (file, line) == ("main.c", 9) and "strtol" in callee) == 1


def test_static_functions_of_one_name_keep_their_files(tool, tmp_path):
    result = tool(build(tmp_path, "-gdwarf-4", "-O0"))
    callers = harness.run(harness.COMMAND, "callers", "--format=csv", "calloc", result.file).stdout
    assert "other.c" in callers and "main.c" not in callers
    assert len(re.findall(r"(?m)^c?fn=\(\d+\) grab$", result.file.read_text())) == 2


def test_program_that_is_deleted_while_it_runs(cc, tool):
    program = cc("#include <unistd.h>\nint main(int n, char **words) { return unlink(*words); }")
    assert reader.read_whole(tool(program).file).sites["program.c", 2, "unlink"] == 1


def test_source_that_is_edited_while_the_program_runs(cc, tool):
    program = cc('#include <stdio.h>\n#include <unistd.h>\nint main(void) { usleep(50000);\n'
                 'return fputs("int more;", fopen(__FILE__, "a")) < 0; }')
    text = tool("--detail=line", program).file.read_text()
    assert re.search(r'stamp ".*/program.c" "fnv:0+"', text)


def test_program_does_not_notice_the_helper(cc, tool, tmp_path):
    program = cc(PROGRAMS / "watches-for-children.c")
    result = tool(program, env={"LD_PRELOAD": "libm.so.6"})
    expected = harness.run(harness.VALGRIND, "--tool=none", program).stdout
    assert result.stdout == expected and expected.startswith("signals 0, no child 1, pipe 0")
    assert all(has_lines(file) for file in result.files) and len(result.files) == 2


@pytest.mark.parametrize("helper", [None, "#!/bin/sh\nprintf 's\\0x\\0a\\0009\\0'\n"],
                         ids=["missing", "broken"])
def test_nothing_is_lost_without_the_helper(helper, tool, tmp_path):
    tools = shutil.copytree(harness.TOOL_DIR, tmp_path / "tools", symlinks=True)
    (tools / "libprof-symbolize").unlink()
    if helper:
        (tools / "libprof-symbolize").write_text(helper)
        (tools / "libprof-symbolize").chmod(0o755)
    result = tool(build(tmp_path, "-gdwarf-4", "-O0"), env={"VALGRIND_LIB": tools})
    assert reader.read_whole(result.file).arcs["grab", "malloc"] == 1
    assert not has_lines(result.file)
    assert any("could not be looked up" in warning for warning in reader.warnings(result.log))
    assert "main.c:4" in harness.run(harness.COMMAND, "callers", "malloc", result.file).stdout


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make a namespace")
def test_helper_does_not_take_a_new_namespace_of_process_ids(cc, tool):
    program = cc("""#define _GNU_SOURCE
        #include <callgrind.h>
        #include <sched.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void)
        {
            int status = 1;
            if (unshare(CLONE_NEWPID) != 0)
                return 77;
            CALLGRIND_DUMP_STATS;
            if (fork() == 0)
                _exit(getpid() != 1);
            wait(&status);
            return status != 0;
        }""")
    status = tool(program, status=None).status
    if status == 77:
        pytest.skip("this machine allows no new namespace")
    assert status == 0


@pytest.mark.parametrize("victim", ["main", "worker"])
def test_fatal_signal_is_followed_by_the_lines_of_its_stack(victim, cc, tool):
    program = cc(harness.TESTS / "programs/harmless/crash-beside-threads.c", "-O0")
    log = tool(program, victim, status=-signal.SIGSEGV,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0))).log
    assert re.search(r"at 0x\w+: crash \(", log)
    assert len(re.findall(r" crash \(crash-beside-threads.c:\d+\)", log)) == 1


def test_threads_that_end_by_themselves_or_with_the_process_print_no_stack(cc, tool):
    program = cc("""#include <pthread.h>
        #include <unistd.h>
        static void *body(void *waits) { return waits && pause() ? waits : 0; }
        int main(int count, char **words)
        {
            pthread_t thread;
            pthread_create(&thread, 0, body, 0);
            pthread_join(thread, 0);
            pthread_create(&thread, 0, body, &thread);
            return count > 1 && execl("/bin/true", "true", (char *)0);
        }""")
    assert "stack:" not in tool(program).log + tool(program, "exec").log


def test_stripped_system_libraries_draw_no_warning(cc, tool):
    program = cc("#include <string>\nint main() { return std::string(99, 'x').empty(); }",
                 compiler="g++")
    assert reader.warnings(tool(program).log) == []


@pytest.mark.parametrize("flags", [["-gdwarf-4"], []], ids=["lines", "no-lines"])
def test_copies_of_a_static_function_within_each_other_count_once(flags, tool, tmp_path):
    (tmp_path / "each.h").write_text(
        "static void each(void (*f)(void)) { for (int i = 0; i < 30; i++) f(); }\n")
    (tmp_path / "a.c").write_text('#include "each.h"\nvoid inner(void);\n'
                                  "int main(void) { each(inner); }\n")
    (tmp_path / "b.c").write_text('#include "each.h"\n#include <unistd.h>\n'
                                  "static void leaf(void) { getppid(); }\n"
                                  "void inner(void) { each(leaf); }\n")
    harness.run("gcc", *flags, "a.c", "b.c", "-o", "program", cwd=tmp_path)
    profile = reader.read_whole(tool("./program").file)
    assert profile.arcs["inner", "each"] == 30 and profile.inclusive["inner", "each"] == 0
    assert profile.inclusive["main", "each"] > 0
    assert profile.calls_along("main", "each", "leaf", "getppid") == 900


def test_region_is_not_the_function_of_its_name(cc, tool, tmp_path):
    (tmp_path / "parse.c").write_text("void parse(void) {}\n")
    program = cc('#include <libprof.h>\nvoid parse(void);\nint main(void) {\n'
                 'LIBPROF_REGION_BEGIN("parse"); parse(); LIBPROF_REGION_END(); }',
                 tmp_path / "parse.c")
    assert reader.read_whole(tool(program).file).calls_along("main", "parse", "parse") == 1
