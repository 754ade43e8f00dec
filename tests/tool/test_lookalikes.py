"""What is only named like a part of the C library is the program's, to the tool and the reader."""

import pytest

import reader
from reports import as_json

WORK = """
    #include <unistd.h>
    int work(void) { return getppid() < 0 || getppid() < 0; }
"""
MAIN = "int work(void); int main(void) { return work(); }"


def require_program_code(result):
    profile = reader.read_whole(result.file)
    assert profile.calls_along("main", "work", "getppid") == profile.calls["getppid"] == 2
    assert not profile.calls["work"]


@pytest.mark.parametrize("name", ["gconv/program", "gconv/UTF-9.so", "ld-linux-helper", "ld.so.1",
                                  "libc.so", "libm.so.6"])
def test_program(name, tool, cc, tmp_path):
    (tmp_path / "gconv").mkdir()
    require_program_code(tool(cc(WORK + MAIN, "-O0", name=name)))


@pytest.mark.parametrize("name, soname", [
    ("gconv/PLUGIN.so", None), ("libm.so", None), ("libc.so", "libc.so"),
    ("libutil.so", "libutil.so"), ("librt.so.10", "librt.so.10"), ("ld.solver.so", "ld.solver.so"),
])
def test_library(name, soname, tool, cc, tmp_path):
    (tmp_path / "own/gconv").mkdir(parents=True)
    library = cc(WORK, "-shared", "-fPIC", *([f"-Wl,-soname,{soname}"] if soname else []),
                 name=f"own/{name}")
    require_program_code(tool(cc(MAIN, "-O0", library, f"-Wl,-rpath,{library.parent}")))


KINDS = {
    "library": ["libc.so.6", "libc-2.31.so", "libm.so.6", "libpthread-2.17.so", "libutil.so.1",
                "libmvec.so.1", "libnss_files.so.2", "libnsl.so.1", "gconv/UTF-16.so",
                "gconv/ANSI_X3.110.so", "gconv/libJIS.so", "ld-musl-x86_64.so.1", "musl/libc.so"],
    "loader": ["ld-linux-x86-64.so.2", "ld-linux.so.2", "ld-2.31.so", "ld64.so.2",
               "vgpreload_core-amd64-linux.so"],
    "program": ["samba/libutil-tdb.so.0", "libutil-reg-samba4.so", "libc-client.so.2007e",
                "libm.so", "libm-1.0.so", "libnsl.so.2", "libc.sort", "libc.so.6.old", "libc.so.#",
                "ld-linux-helper", "ld.solver.so", "gconv/program", "gconv/plugin.so",
                "gconv/sub/UTF-16.so", "mygconv/UTF-16.so", "libc.so.6/program"],
}


def test_objects_of_a_callgrind_file(libprof_sanitized, tmp_path):
    expected = {f"in {name}": kind for kind, names in KINDS.items() for name in names}
    (tmp_path / "other").write_text("events: Ir\n" + "".join(
        f"ob=/usr/lib/{name}\nfn=in {name}\n1 1\n" for names in KINDS.values() for name in names
    ) + f"totals: {len(expected)}\n")
    rows = as_json(libprof_sanitized, "flat", "--all", "other")["functions"]
    assert {row["name"]: row["kind"] for row in rows if row["object"]} == expected
