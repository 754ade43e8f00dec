"""A remedy is in the language of the user's line, however little the program says of itself."""

import pytest

from harness import run
from reports import as_json

PRINTS_LINES = {
    "lines.rs": ("rustc", "BufWriter", """
        fn main() { for i in 0..3000 { println!("{i}"); } }"""),
    "lines.cpp": ("g++", "std::endl", """
        #include <iostream>
        int main() { for (int i = 0; i < 3000; i++) std::cout << i << std::endl; }"""),
    "stdio.cpp": ("g++", "setvbuf", r"""
        #include <cstdio>
        int main() { for (int i = 0; i < 3000; i++) fprintf(stderr, "%d ", i); }"""),
}


@pytest.mark.parametrize("name", PRINTS_LINES)
def test_the_remedy_is_in_the_programs_language(tmp_path, tool, libprof, name):
    compiler, expected, source = PRINTS_LINES[name]
    (tmp_path / name).write_text(source)
    run(compiler, "-O", "-g", name, "-o", "program", cwd=tmp_path)
    for removed in ["--remove-section=.comment", "--strip-debug", "--strip-all"]:
        run("objcopy", removed, tmp_path / "program")
        ran = tool("./program")
        remedy = as_json(libprof, "findings", ran.file)["findings"][0]["remedy"]
        assert [word for _, word, _ in PRINTS_LINES.values() if word in remedy] == [expected]
        assert remedy in ran.log
