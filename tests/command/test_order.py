"""`libprof order`."""

import re

import pytest

import harness

CALLED = range(0, 120, 10)
LINK = {
    "lld": "-Wl,--symbol-ordering-file=",
    "gold": "-Wl,--section-ordering-file=",
    "bfd": "-Wl,-T,",
}


def scattered_program():
    """Functions of 500 bytes, of which every tenth calls the next tenth. Half are static."""
    functions = [
        f'{"static" if number % 20 else ""} __attribute__((noinline, used)) void f{number}(void) {{'
        f' __asm__ volatile(".fill 500, 1, 0x90");'
        f' {f"f{number - 10}();" if number in CALLED[1:] else ""} }}'
        for number in range(120)
    ]
    return "\n".join([*functions, f"int main(void) {{ f{CALLED[-1]}(); }}\n"])


def pages(result):
    match = re.search(r"code pages touched: (\d+) now, about (\d+) after", result.stderr)
    return int(match[1]), int(match[2])


def functions_by_address(program):
    return re.findall(r" [tTW] (.*)", harness.run("nm", "-n", program).stdout)


@pytest.mark.parametrize("linker", LINK)
def test_a_relinked_program_touches_fewer_pages(cc, tool, libprof_sanitized, tmp_path, linker):
    def build_and_order(*flags):
        flags = ["-O2", "-ffunction-sections", f"-fuse-ld={linker}", *flags]
        file = tool("--detail=line", cc(scattered_program(), *flags)).file
        return libprof_sanitized("order", f"--linker={linker}", file)

    first = build_and_order()
    assert LINK[linker] + "ORDER" in first.stderr
    (tmp_path / "order").write_text(first.stdout)
    before, expected = pages(first)
    after, _ = pages(build_and_order(f"{LINK[linker]}{tmp_path}/order", "-Wl,--fatal-warnings"))
    assert before >= len(CALLED) and after <= 4 and abs(after - expected) <= 1

    names = functions_by_address(tmp_path / "program")
    chain = ["main", *(f"f{number}" for number in reversed(CALLED))]
    assert names[names.index("main"):][:len(chain)] == chain


@pytest.mark.parametrize("linker", LINK)
def test_cxx_is_ordered_by_linker_names(cc, tool, libprof, tmp_path, linker):
    source = """
        #define APART __attribute__((noipa))
        volatile int sink;
        struct Shape { APART Shape(); };
        Shape::Shape() { sink++; }
        APART void idle() { sink--; }
        template <class T> APART void draw(T n) { if (n < 0) throw n; Shape shape; }
        APART void also_idle() { sink -= 2; }
        int main() { for (int i = 0; i < 99; i++) draw(i); }
    """
    flags = ["-O2", "-ffunction-sections", f"-fuse-ld={linker}"]
    tool("--detail=line", cc(source, *flags, compiler="g++"))
    (tmp_path / "order").write_text(libprof("order", f"--linker={linker}").stdout)
    relinked = cc(source, *flags, f"{LINK[linker]}{tmp_path}/order", compiler="g++")
    names = functions_by_address(relinked)
    assert names[names.index("main"):][:3] == ["main", "_Z4drawIiEvT_", "_ZN5ShapeC1Ev"]


def test_the_object_and_the_linker_are_chosen(cc, tool, libprof):
    library = cc("int part(void) { return 0; }", "-shared", "-fPIC", name="libpart.so")
    tool("--detail=line", cc("int part(void); int main(void) { return part(); }", library))
    assert "--linker=lld" in libprof("order", status=2).stderr
    assert "main" in libprof("order", "--linker=lld").stdout.split()
    names = libprof("order", "--linker=lld", "--object=libpart*").stdout.split()
    assert "part" in names and "main" not in names
    assert f"--object={library}" in libprof("order", "--linker=lld", "--object=x", status=2).stderr
