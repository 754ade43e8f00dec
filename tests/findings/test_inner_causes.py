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

CLOSES_AND_FREES = """#include <stdio.h>
#include <stdlib.h>
static void *blocks[20000];
__attribute__((noipa)) static void free_blocks(void)
{
    for (int i = 0; i < 20000; i++) free(blocks[i * 7 % 20000]);
}
__attribute__((noipa)) static void close_store(FILE *file)
{
    free_blocks();
    fclose(file);
}
int main(void)
{
    FILE *file = fopen("store", "w");
    for (int i = 0; i < 20000; i++) blocks[i] = malloc(200);
    close_store(file);
}"""

PRINTS_WITH_PRECISION = """#include <stdarg.h>
#include <stdio.h>
__attribute__((noipa)) static void report(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}
int main(int argc, char **argv)
{
    int digits = *argv[1] - '0';
    for (int i = 1000; i < 1500; i++) printf("%.1s %*.*g", "x", 9, digits, (double)i);
    for (int i = 1000; i < 1500; i++) report("%.1s %*.*g", "x", 9, digits, (double)i);
}"""

CONVERTS_A_BACKSLASH = r"""#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    wchar_t character;
    if (argc > 2) setenv("LOCPATH", argv[2], 1);
    if (!setlocale(LC_CTYPE, argv[1])) return 1;
    for (int i = 0; i < 5000; i++) mbtowc(&character, "\\", 1);
    printf("%lc", character == 0xa5 ? 'Y' : character);
}"""


def findings_of(kind, libprof, ran):
    found = as_json(libprof, "findings", "--all", ran.file)["findings"]
    return [finding for finding in found if finding["kind"] == kind]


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
        then: bool(findings_of("exit-teardown", libprof, tool(program, then)))
        for then in ("exit", "allocate", "read", "work")}
    assert has_teardown == {"exit": True, "allocate": False, "read": False, "work": False}


def test_a_teardown_leaves_out_no_call_that_closes_a_file(cc, tool, libprof):
    [finding] = findings_of("exit-teardown", libprof, tool(cc(CLOSES_AND_FREES)))
    assert CLOSES_AND_FREES.splitlines()[finding["line"] - 1].strip() == "free_blocks();"


def test_a_number_with_an_exponent_is_not_printed_as_whole(cc, tool, libprof):
    program = cc(PRINTS_WITH_PRECISION)
    assert [len(findings_of("whole-floats", libprof, tool(program, digits)))
            for digits in "34"] == [0, 2]


def test_shift_jis_is_not_plain_ascii(tmp_path, cc, tool, libprof):
    run("localedef", "--no-warnings=ascii", "-f", "SHIFT_JIS", "-i", "C", tmp_path / "sjis")
    program = cc(CONVERTS_A_BACKSLASH)
    runs = [tool(program, "C.UTF-8"), tool(program, "sjis", tmp_path)]
    assert [(ran.stdout, len(findings_of("ascii-conversion", libprof, ran)))
            for ran in runs] == [("\\", 1), ("Y", 0)]
