"""PLT stubs of every form, and static programs on C libraries other than this machine's."""

import re
import shutil

import pytest

import reader
from harness import BUILD, TESTS, run

INDEX = 0x89abcdef

# The stub jumps to a function that returns the register in which mold passes the loader an index.
STUB_PROGRAM = r"""
    .section .plt.made, "ax"
    stub: {stub}
    .fill 32, 1, 0xcc
    .text
    .type target, @function
    target: mov {register}, {result}; ret
    .globl main
    .type main, @function
    main: mov $-1, {register}
    {save_base}
    call stub
    {restore_base}
    mov ${expected}, {spare}
    cmp {spare}, {result}; setne %al; movzbl %al, %eax; ret
    .data
    slot: .dc.a target
    .section .note.GNU-stack, ""
"""
AMD64 = {"register": "%r11", "result": "%rax", "spare": "%rdx", "save_base": "", "restore_base": ""}
X86 = {"register": "%ecx", "result": "%eax", "spare": "%edx",
       "save_base": "push %ebx; mov $slot-4096, %ebx", "restore_base": "pop %ebx"}


def stub_forms():
    for end_branch in [], ["endbr64"]:
        for move in [], [f"mov ${INDEX}, %r11d"]:
            yield AMD64, [*end_branch, *move, "jmp *slot(%rip)"]
    for end_branch in [], ["endbr32"]:
        for move in [], [f"mov ${INDEX}, %ecx"]:
            for jump in "jmp *slot", "jmp *4096(%ebx)":
                yield X86, [*end_branch, *move, jump]


def run_stub(tool, cc, tmp_path, cpu, stub, expected):
    """Returns whether Valgrind translated the stub as a block, and main's instructions."""
    source = tmp_path / "stub.s"
    source.write_text(STUB_PROGRAM.format(stub="; ".join(stub), expected=expected, **cpu))
    program = cc(source, "-static", "-m32" if cpu is X86 else "-m64")
    symbols = {name: int(address, 16) for address, name in
               re.findall(r"(?m)^(\w+) \w (\w+)$", run("nm", program).stdout)}
    result = tool("--trace-flags=10000000", "--trace-notbelow=99999999", program)
    blocks = {int(address, 16) for address in re.findall(r"==== SB .*?\] 0x(\w+)", result.log)}
    assert symbols["main"] in blocks
    return symbols["stub"] in blocks, reader.read_whole(result.file).instructions["main"]


@pytest.mark.parametrize("cpu, stub", stub_forms(),
                         ids=lambda part: "; ".join(part) if isinstance(part, list) else
                         "x86" if part is X86 else "amd64")
def test_stub_is_done_in_its_callers_block(tool, cc, tmp_path, cpu, stub):
    expected = INDEX if any(str(INDEX) in line for line in stub) else -1
    own = 10 if cpu is X86 else 7
    assert run_stub(tool, cc, tmp_path, cpu, stub, expected) == (False, own + len(stub))


def test_stub_that_does_more_is_run_as_it_is(tool, cc, tmp_path):
    stub = ["mov $1, %r11d", "inc %r11", "jmp *slot(%rip)"]
    assert run_stub(tool, cc, tmp_path, AMD64, stub, 2) == (True, 7 + len(stub))


# Functions that no table of today can have, defined as glibc defines its own.
FUTURE_LIBC = """
    #pragma GCC visibility push(hidden)
    int __isoc2y_scan(void) { return 2; }
    int __strfuture_chk(void) { return 3; }
    int __futurecpy(void) { return 4; }
    int futurecpy(void) __attribute__((weak, alias("__futurecpy")));
    int stdc_future(void) { return 5; }
    int __futureti3(void) { return 6; }
"""
FUTURE_LIBM = """
    int __sintau(void) { return 1; }
    int sintau(void) __attribute__((weak, alias("__sintau")));
    int sintauf64(void) __attribute__((weak, alias("__sintau")));
"""


@pytest.mark.parametrize("linker", ["bfd", "mold"])
@pytest.mark.parametrize("kind", ["-static", "-static-pie"])
def test_names_that_are_newer_than_the_table(tool, cc, kind, linker):
    public = ["__isoc2y_scan", "__strfuture_chk", "futurecpy", "stdc_future", "sintau"]
    names = [*public, "__futureti3", "rsqrt", "strlcpy"]
    libc, libm = (cc(text, "-c", "-g0", name=name)
                  for name, text in [("c.o", FUTURE_LIBC), ("m.o", FUTURE_LIBM)])
    # Its own functions have names that glibc took later.
    borrower = cc("int rsqrt(void) { return 7; } int strlcpy(void) { return 8; }",
                  "-c", "-g0", name="own.o")
    source = "".join(f"int {name}(void);" for name in names)
    source += f"int main(void) {{ {'(); '.join(names)}(); }}"
    program = cc(source, kind, f"-fuse-ld={linker}", borrower, libm, "-lc", libc)
    profile = reader.read_whole(tool(program).file)
    assert {name: (profile.arcs["main", name], profile.calls[name]) for name in names} == {
        name: (1, int(name in public)) for name in names}


def test_ifunc_whose_symbols_are_all_on_its_stub(tool, cc):
    """lld leaves them so when the address is taken, and mold 2 always does."""
    program = cc("""
        #include <math.h>
        double (*volatile function)(double);
        int main(int argc, char **argv) { function = floor; return function(argc) != floor(argc); }
    """, "-static", "-fno-pie", "-fuse-ld=lld", "-lm")
    run("strip", "--strip-symbol=__floor_ifunc", "--strip-symbol=__floor", program)
    assert reader.read_whole(tool(program).file).calls["floor"] == 2


def sysroot(version):
    """Fetches conda-forge's build of a glibc, once for each build directory."""
    prefix = BUILD / f"sysroots/{version}"
    root = prefix / "x86_64-conda-linux-gnu/sysroot"
    if not any(prefix.glob("conda-meta/sysroot_linux-64-*.json")):
        if not shutil.which("micromamba"):
            pytest.skip(f"glibc {version} comes from conda-forge, and there is no micromamba")
        result = run("micromamba", "create", "--quiet", "--yes", "-p", prefix, "-c", "conda-forge",
                     f"sysroot_linux-64={version}", status=None)
        if result.returncode:
            pytest.skip(f"micromamba could not fetch glibc {version}: {result.stderr}")
    return [f"--sysroot={root}", f"-B{root}/usr/lib64", f"-L{root}/usr/lib64"]


@pytest.mark.parametrize("version, names, flags", [
    # The compiler's unwinder, which is not run, may refer to a function of glibc 2.35.
    ("2.17", "strtol strtoul sscanf", ["-Wl,--defsym=_dl_find_object=0"]),
    ("2.39", "__isoc23_strtol __isoc23_strtoul __isoc23_sscanf strlcpy", []),
], ids=["2.17", "2.39"])
def test_static_program_on_another_glibc(tool, cc, version, names, flags):
    expected = [*names.split(), "memmove", "memcpy", "cbrt", "pthread_spin_trylock"]
    for linker in "bfd", "mold":
        program = cc(TESTS / "programs/linking/other-glibc.c", "-static", f"-fuse-ld={linker}",
                     *flags,
                     *sysroot(version), "-lm", name=linker)
        calls = reader.read_whole(tool(program).file).without_unwinder_setup().calls
        assert calls == {"__libc_start_main": 1, **dict.fromkeys(expected, 5)}, linker


def test_start_up_code_keeps_its_names_beside_molds_stubs(tool, cc):
    """mold 2 leaves the size of an IFUNC's resolver on its stub, where it covers other code."""
    program = cc(TESTS / "programs/cases/linking.c", "-static", "-fuse-ld=mold", "-lm")
    arcs = reader.read_whole(tool(program).file).arcs
    assert arcs["__do_global_dtors_aux", "deregister_tm_clones"] == 1
