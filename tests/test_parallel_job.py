"""A real job of many processes leaves files whose sum counts nothing twice."""

import reader

WORKER = """
    #include <stdlib.h>
    int main(int argc, char **argv)
    {
        for (int i = atoi(argv[1]); i; i--) l64a(i);
        return 0;
    }
"""
MAKEFILE = """
all: 1 20 300 shell
1 20 300:
\t./program $@
shell:
\t./program 4000 && exec ./program 50000
"""


def test_make_with_traced_children(tool, cc, libprof, tmp_path):
    cc(WORKER)
    (tmp_path / "Makefile").write_text(MAKEFILE)
    files = tool("--trace-children=yes", "make", "-j2").files
    profile = reader.read_whole(*files)
    assert profile.calls["l64a"] == 54321
    assert profile.calls["__libc_start_main"] == 7  # make, one shell and five workers

    libprof("merge", "-o", "sum", *files)
    merged = reader.read_whole(tmp_path / "sum")
    assert (merged.calls, merged.instructions) == (profile.calls, profile.instructions)
