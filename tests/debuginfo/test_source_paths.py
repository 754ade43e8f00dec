"""A source file has one path in every report, and that path exists, however it was compiled."""

import re

import pytest

import harness
from reports import as_json

SOURCE = """#include <stdlib.h>
#include "name.h"
int main(void) {
    for (int i = 0; i < 20000; i++)
        look_up();
    return 0;
}
"""
HEADER = 'static void look_up(void) { getenv("NOPE"); }\n'
MAP = "-ffile-prefix-map={top}=."


@pytest.mark.parametrize("compiler", ["gcc -gdwarf-4", "gcc -gdwarf-5", "clang -gdwarf-4"])
@pytest.mark.parametrize("folder, arguments", [
    ("build", f"{MAP} -I{{top}}/include {{top}}/src/t.c"),
    ("build", f"{MAP} -I../include ../src/t.c"),
    (".", f"{MAP} -I./include ./src/t.c"),
    ("src", f"{MAP} -I../include ./t.c"),
    ("build", "-I{top}/include {top}/src/t.c"),
], ids=["cmake", "meson", "make", "automake", "unmapped"])
def test_every_report_names_the_file_that_exists(tool, libprof, tmp_path, compiler, folder,
                                                 arguments):
    top = tmp_path / "project"
    for name in "src", "include", "build":
        (top / name).mkdir(parents=True)
    (top / "src/t.c").write_text(SOURCE)
    (top / "include/name.h").write_text(HEADER)
    harness.run(*compiler.split(), "-w", "-fno-builtin", *arguments.format(top=top).split(),
                "-o", top / "build/t", cwd=top / folder, env={"PWD": top / folder})
    file = tool("--detail=line", top / "build/t").file

    expected = {f"{top}/src/t.c", f"{top}/include/name.h"}
    rows = as_json(libprof, "flat", "--all", file)["functions"]
    assert {row["file"] for row in rows if row["name"] in ("main", "look_up")} == expected
    assert set(re.findall("^SF:(.*)", libprof("coverage", file).stdout,
                          re.M)) == expected
    assert "i++" in libprof("source", "main", file).stdout
    assert "cannot be read" not in libprof("html", "-o", "page.html", file).stderr


def test_coverage_spells_a_path_through_a_link_as_the_other_reports_do(tool, libprof, tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to("real")
    program = harness.compile_source(tmp_path / "link", "int main(void) { return 0; }")
    file = tool("--detail=line", program).file
    assert f"SF:{tmp_path}/link/program.c\n" in libprof("coverage", file).stdout
    assert f"{tmp_path}/link/program.c" in libprof("flat", "--all", "--format=csv", file).stdout
