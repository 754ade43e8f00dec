"""Any bytes in a path, an argument or a symbol give a file that loads and a harmless summary."""

import os
import re

import pytest

import reader
from harness import CONFIG, run

ODD = {
    "spaces": b" two  words ",
    "forged-line": b"a\nfn=(999) forged\n0 7 7\n#libprof end\n",
    "carriage-return": b"a\rb",
    "invalid-utf8": b"caf\xe9\xff\xc0\x80",
    "terminal-codes": b"\x1b[2J\x07\x9b\xc2\x9b",
    "line-separator": "a\u2028b\u202e".encode(),
    "format-codes": b'%s%n"\\x0a',
}
PROGRAM = """
    #include <unistd.h>
    __attribute__((noipa)) int work(void) { return getppid() < 0; }
    int main(void) { return work() + work(); }
"""
UNSAFE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\udc80-\udcff]")


def assert_harmless(result, libprof):
    """Returns the profile."""
    text = result.file.read_bytes().decode()
    assert not UNSAFE.search(text)
    assert text.count("\n#libprof end\n") == 1 and "\nfn=(999)" not in text
    annotated = run(CONFIG["callgrind_annotate"], "--auto=no", result.file)
    assert not annotated.stderr and "WARNING" not in annotated.stdout
    assert "getppid" in libprof("flat", result.file).stdout

    # The banner before the title is Valgrind's own.
    summary = result.log[result.log.index("Resource usage profile"):]
    assert not UNSAFE.search(summary)
    assert all(line.startswith("==") for line in summary.split("\n")[1:-1])
    profile = reader.read_whole(result.file)
    assert profile.calls["getppid"] == 2
    return profile


@pytest.mark.parametrize("odd", ODD.values(), ids=ODD)
def test_odd_path_argument_and_symbol(odd, tool, cc, libprof, tmp_path):
    name = os.fsdecode(odd)
    in_c = "".join(f"\\{byte:03o}" for byte in odd)
    program = cc(f'#line 1 "{in_c}.c"\n{PROGRAM}')
    run("objcopy", "--redefine-sym", f"work=odd{name}", program)
    (tmp_path / name).mkdir()
    result = tool(program.rename(tmp_path / name / name), name)

    profile = assert_harmless(result, libprof)
    [caller] = [caller for caller, callee in profile.arcs if callee == "getppid"]
    assert re.sub(rb"\\x(..)", lambda code: bytes.fromhex(code[1].decode()),
                  caller.encode()) == b"odd" + odd


def test_odd_name_in_a_warning_and_a_row(tool, cc, libprof):
    odd = os.fsdecode(ODD["terminal-codes"] + ODD["forged-line"])
    declaration = r'int odd(void) __asm__("\"\033[2J\377\""); int getppid(void);'
    library = cc(declaration + "int odd(void) { return 0; } int getppid(void) { return 1; }",
                 "-shared", "-fPIC", name="libodd.so")
    program = cc(declaration + "int main(void) { return getppid() - getppid() + odd(); }", library)
    result = tool("--library=libodd*", f"--library={odd}", program)
    assert assert_harmless(result, libprof).calls[r"\x1b[2J\xff"] == 1


def test_odd_output_path_in_a_message(tool):
    result = tool("-q", "--libprof-out-file=missing\x1b[2J\nforged/profile", "/bin/true", status=1)
    assert "missing" in result.log and "\nforged" not in result.log
    assert not UNSAFE.search(result.log)


def test_long_template_name(tool, cc, libprof):
    program = cc("""
        #include <unistd.h>
        template <class Left, class Right> struct PairOfThings {};
        template <int depth> struct Tree {
            using Half = typename Tree<depth - 1>::Type;
            using Type = PairOfThings<Half, Half>;
        };
        template <> struct Tree<0> { using Type = int; };
        template <class T> __attribute__((noipa)) int work() { return getppid() < 0; }
        int main() { return work<Tree<12>::Type>() + work<Tree<12>::Type>(); }
    """, "-g0", compiler="g++")
    profile = assert_harmless(tool(program), libprof)
    [caller] = [caller for caller, callee in profile.arcs if callee == "getppid"]
    assert caller.startswith("int work<PairOfThings<PairOfThings<")


def test_long_command_line(tool, cc, libprof):
    assert_harmless(tool(cc(PROGRAM), *["\x1b" * 100_000] * 4), libprof)
