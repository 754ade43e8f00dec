"""Names must not depend on debug packages, or on where an object was loaded."""

import re
import shutil

import pytest

import reader
from harness import TESTS, run


@pytest.fixture(scope="module")
def bare_libc(tmp_path_factory):
    """A directory with copies of libc and libm that lead to no debug information."""
    directory = tmp_path_factory.mktemp("bare")
    for name in "libc.so.6", "libm.so.6":
        shutil.copy(run("gcc", f"-print-file-name={name}").stdout.strip(), directory / name)
        # Blanked in place: removing a loaded section would move the others.
        image = (directory / name).read_bytes()
        build_id = re.search(r"Build ID: (\w+)", run("readelf", "-n", directory / name).stdout)[1]
        image = image.replace(bytes.fromhex(build_id), bytes(len(build_id) // 2))
        (directory / name).write_bytes(image.replace(b".gnu_debuglink", b".not_debuglink"))
    return directory


@pytest.mark.parametrize("name", ["linking", "aliases", "pointer-best-name", "dlsym-late-libm"])
def test_names_need_no_debug_package(name, bare_libc, tool, cc):
    program = cc(TESTS / f"programs/cases/{name}.c", "-lm")
    usual = reader.read_whole(tool(program).file)
    file = tool(program, env={"LD_LIBRARY_PATH": bare_libc}).file
    bare = reader.read_whole(file)
    assert f"{bare_libc}/libc.so.6" in file.read_text()
    assert bare.calls == usual.calls and len(bare.calls) > 5
    assert bare.arcs == usual.arcs


def test_function_without_a_symbol_is_named_by_its_offset(tool, cc):
    program = cc("""
        #include <unistd.h>
        __attribute__((noipa)) int hidden(void) { return getppid() < 0; }
        int main(void) { return hidden() + hidden(); }
    """, name="app")
    offset = int(re.search(r"(\w+) T hidden", run("nm", program).stdout)[1], 16)
    run("strip", program)
    assert reader.read_whole(tool(program).file).arcs[f"app+{offset:#x}", "getppid"] == 2


def test_cold_part_of_a_function_is_that_function(tool, cc):
    program = cc("""
        #include <unistd.h>
        __attribute__((cold, noipa)) void complain(void) { getuid(); }
        __attribute__((noipa)) int check(int n)
        {
            if (n) { complain(); getppid(); }
            return getgid() == (gid_t)-1;
        }
        int main(int argc, char **argv) { return check(0) + check(argc); }
    """, "-O2")
    assert "check.cold" in run("nm", program).stdout
    profile = reader.read_whole(tool(program).file)
    assert profile.calls_along("main", "check") == 2
    assert profile.calls_along("main", "check", "getppid") == 1
    assert profile.calls_along("main", "check", "getgid") == 2


def test_program_started_through_the_loader(tool, cc):
    program = cc(TESTS / "programs/cases/linking.c", "-lm")
    direct, indirect = (reader.read_whole(tool(*start, program).file)
                        for start in ([], ["/lib64/ld-linux-x86-64.so.2"]))
    assert indirect.calls == direct.calls and direct.calls["memmove"] == 30
    assert indirect.calls_along("main", "lfind", "differs", "strcmp") == 15
