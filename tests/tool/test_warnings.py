"""The summary says when its figures would mislead, and only then."""

import pytest

import reader
from harness import TESTS, TOOL_DIR, VALGRIND, run

PLAIN = """
    #include <stdlib.h>
    void *volatile kept;
    int main(void) { kept = malloc(1); return !kept; }
"""


def warned(result, *words):
    return any(all(word in warning for word in words) for warning in reader.warnings(result.log))


def test_plain_program_gets_none(tool, cc):
    assert not reader.warnings(tool(cc(PLAIN)).log)


def test_script(tool, tmp_path):
    script = tmp_path / "job"
    script.write_text("#!/bin/sh\necho done\n")
    script.chmod(0o755)
    result = tool(script)
    assert warned(result, "script") and not warned(result, "libtool")


@pytest.mark.parametrize("start", [
    'system("true")',
    'fork() ? wait(NULL) < 0 : execl("/bin/true", "true", NULL)',
    'execl("/bin/true", "true", NULL)',
], ids=["system", "fork", "exec"])
def test_unprofiled_children(start, tool, cc):
    program = cc(f"""
        #include <stdlib.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) {{ return {start}; }}
    """)
    assert warned(tool(program), "--trace-children=yes")
    assert not warned(tool("--trace-children=yes", program), "--trace-children=yes")


@pytest.mark.parametrize("options, warning", [
    (["--libprof:trace-children=yes"], None),
    (["--memcheck:trace-children=yes"], "use --trace-children=yes"),
    (["--trace-children=yes", "--libprof:trace-children=no"], "use --trace-children=yes"),
    (["--trace-children=yes", "--trace-children-skip=*/make,*/true"], "--trace-children-skip"),
    (["--trace-children=yes", "--trace-children-skip=*/make"], None),
    (["--trace-children=yes", "--libprof:trace-children-skip-by-arg=--q*"], "-skip-by-arg"),
    (["--trace-children=yes", "--trace-children-skip-by-arg=--loud"], None),
])
@pytest.mark.parametrize("forks", [0, 1], ids=["exec", "fork"])
def test_warning_of_children_follows_the_cores_options(options, warning, forks, tool, cc):
    result = tool(*options, cc(f"""
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) {{
            return {forks} && fork() ? wait(NULL) < 0 : execl("/bin/true", "true", "--quick", NULL);
        }}"""))
    was_traced = len(result.files) == 2 + forks
    assert was_traced == (warning is None)
    assert warned(result, warning) if warning else not reader.warnings(result.log)


HANDS_WORK_ON = """
    #include <pthread.h>
    #include <sys/wait.h>
    #include <unistd.h>
    __attribute__((noipa)) void bench(char *self);
    static void *work(void *nested) { getppid(); if (nested) bench(NULL); return NULL; }
    void bench(char *self) {
        pthread_t thread;
        getppid();
        if (!self)
            return;
        pthread_create(&thread, NULL, work, self);
        pthread_join(thread, NULL);
        if (!fork())
            execl(self, self, "child", NULL);
        wait(NULL);
    }
    int main(int count, char **arguments) {
        pthread_t thread;
        if (count == 1)
            bench(*arguments);
        pthread_create(&thread, NULL, work, NULL);
        return pthread_join(thread, NULL);
    }"""


def test_work_that_a_toggled_function_hands_on(tool, cc):
    command = "--toggle-collect=bench", "--trace-children=yes", cc(HANDS_WORK_ON)
    missed = tool(*command)
    assert reader.read_whole(*missed.files).calls["getppid"] == 2
    assert warned(missed, "A thread", "--inherit-collection=yes")
    assert warned(missed, "This program", "--inherit-collection=yes")

    counted = tool("--inherit-collection=yes", *command)
    assert reader.read_whole(*counted.files).calls["getppid"] == 4
    assert not warned(counted, "--inherit-collection")


def test_forked_child_is_profiled_and_needs_none(tool, cc):
    assert not reader.warnings(tool(cc("""
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) { return fork() && wait(NULL) < 0; }
    """)).log)


@pytest.mark.parametrize("preloaded", [False, True], ids=["linked", "preloaded"])
def test_malloc_from_another_library(preloaded, tool, cc):
    library = cc(TESTS / "programs/cases/malloc-replaced.c", "-shared", "-fPIC", name="libarena.so")
    result = tool(cc(PLAIN), env={"LD_PRELOAD": library}) if preloaded else tool(cc(PLAIN, library))
    assert warned(result, "malloc", "libarena.so")
    assert reader.read_whole(result.file).calls["malloc"] == 0


def test_static_program(tool, cc):
    result = tool(cc(PLAIN, "-static"))
    assert warned(result, "static") and not warned(result, "stripped")


def test_static_and_stripped_program(tool, cc):
    result = tool(cc(PLAIN, "-static", "-s"))
    assert warned(result, "static", "stripped")
    assert reader.read_whole(result.file).instructions.total() > 1000


@pytest.fixture(scope="module")
def libtool_wrapper(tmp_path_factory):
    directory = tmp_path_factory.mktemp("libtool")
    source = TESTS / "programs/cases/shared-library-calls.c"
    for mode, *arguments in [
        ["compile", "-fno-builtin", "-DPLUGIN", "-c", source, "-o", "fields.lo"],
        ["link", "fields.lo", "-rpath", "/nowhere", "-o", "libfields.la"],
        ["link", "-fno-builtin", source, "libfields.la", "-o", "app"],
    ]:
        run("libtool", "--tag=CC", f"--mode={mode}", "gcc", *arguments, cwd=directory)
    return directory / "app"


def test_libtool_wrapper_gets_the_right_command(libtool_wrapper, tool):
    assert warned(tool(libtool_wrapper), "libtool --mode=execute valgrind --tool=libprof")


@pytest.mark.tool
def test_libtool_execute_profiles_the_real_program(libtool_wrapper, tmp_path):
    result = run("libtool", "--mode=execute", VALGRIND, "--tool=libprof", libtool_wrapper,
                 cwd=tmp_path, env={"VALGRIND_LIB": TOOL_DIR})
    assert not reader.warnings(result.stderr)
    assert reader.read_whole(*tmp_path.iterdir()).arcs["fields_sum", "strtoul"] == 240
