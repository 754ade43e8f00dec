"""The usual reasons for a dear library call, in cases that the trials of remedies cannot show."""

import pytest

from harness import TESTS, run
from reports import as_json

WASTE = TESTS / "programs/waste"

DROPPED_AT_EXIT = """fn main() {
    let lines: Vec<Vec<u8>> = (0..20000).map(|_| Vec::with_capacity(200)).collect();
    println!("{}", std::hint::black_box(&lines).len());
    #[cfg(FIXED)]
    std::mem::forget(lines);
}"""

FREES_AND_GOES_ON = """#include <stdlib.h>
#include <unistd.h>
static void *blocks[20000];
int main(int argc, char **argv)
{
    for (int i = 0; i < 20000; i++) blocks[i] = malloc(200);
    for (int i = 0; i < 20000; i++) free(blocks[i * 7 % 20000]);
    char byte;
    switch (*argv[1]) {
    case 'a': for (int i = 0; i < 5000; i++) blocks[i] = malloc(200); break;
    case 'r': return read(0, &byte, 1);
    case 'w': for (volatile int i = 0; i < 2000000; i++) continue;
    }
}"""


@pytest.mark.parametrize("source, words", [
    (WASTE / "exit-teardown/free-tree.c", "skip the freeing"),
    (WASTE / "exit-teardown/destroyed-index.cpp", "never delete it"),
    (DROPPED_AT_EXIT, "std::mem::forget"),
    (WASTE / "slow-collation/sort-names.c", "strxfrm")], ids=["c", "c++", "rust", "collation"])
def test_the_remedy_keeps_the_output_and_saves_a_tenth(tmp_path, cc, tool, libprof, source, words):
    def profile(name):
        if source is DROPPED_AT_EXIT:
            run("rustc", "-O", "-g", "--cfg", name, "-o", "program", write_rust(), cwd=tmp_path)
        else:
            cc(source, "-w", f"-D{name}", compiler="g++" if source.suffix == ".cpp" else "gcc")
        ran = tool("./program")
        return ran.stdout, as_json(libprof, "findings", *ran.files)

    def write_rust():
        (tmp_path / "main.rs").write_text(source)
        return "main.rs"

    (output, slow), (mended_output, mended) = profile("SLOW"), profile("FIXED")
    assert words in slow["findings"][0]["remedy"]
    assert output and output == mended_output
    assert mended["estimated_ns"] < 0.9 * slow["estimated_ns"]


def test_frees_are_no_teardown_if_the_program_goes_on(cc, tool, libprof):
    program = cc(FREES_AND_GOES_ON)
    has_teardown = {
        then: any(finding["kind"] == "exit-teardown" for finding in
                  as_json(libprof, "findings", "--all", tool(program, then).file)["findings"])
        for then in ("exit", "allocate", "read", "work")}
    assert has_teardown == {"exit": True, "allocate": False, "read": False, "work": False}
