"""configure on systems that lack something, or keep it elsewhere."""

import re
from pathlib import Path

import pytest

from harness import CONFIG, SOURCE, run

pytestmark = pytest.mark.skipif(
    (SOURCE / "config.status").exists(),
    reason="a source tree that holds a build cannot be configured again elsewhere")


def configure(directory, *arguments, **options):
    return run(SOURCE / "configure", "--disable-dependency-tracking", *arguments, cwd=directory,
               **options)


@pytest.mark.parametrize("arguments, message", [
    (["PKG_CONFIG_LIBDIR=/nowhere"],
     "(valgrind.pc) is missing (Debian package: valgrind; Fedora package: valgrind-devel)"),
    (["--with-valgrind=."], ". has no valgrind.pc"),
], ids=["absent", "wrong-directory"])
def test_it_names_what_is_missing(arguments, message, tmp_path):
    assert message in configure(tmp_path, *arguments, status=1).stderr


def link_all(directory, paths):
    directory.mkdir(parents=True, exist_ok=True)
    for path in paths:
        (directory / path.name).symlink_to(path)


def flags_without_libiberty(directory):
    """Gives the compiler a copy of /usr/include in `directory`, less libiberty's headers."""
    listing = run("gcc", "-E", "-v", "-xc", "/dev/null").stderr
    searched = re.search(r"(?s)<\.\.\.> search starts here:(.*)End of", listing)[1].split()
    link_all(directory, (path for path in Path("/usr/include").iterdir()
                         if path.name not in ("libiberty", "demangle.h")))
    return "CPPFLAGS=-nostdinc " + " ".join(
        f"-isystem {directory if path == '/usr/include' else path}" for path in searched)


def test_libibertys_headers_are_found_where_fedora_has_them(tmp_path):
    include = tmp_path / "include"
    flags = flags_without_libiberty(include)
    assert "demangle.h is missing (Debian package: libiberty-dev; Fedora package: binutils-devel)" \
        in configure(tmp_path, flags, status=1).stderr

    link_all(include, [*Path("/usr/include").glob("demangle.h"),
                       *Path("/usr/include/libiberty").glob("*.h")])
    configure(tmp_path, flags)
    run("make", "libprof/debuginfo/symbolize-symbol_table.o", cwd=tmp_path)


def test_valgrind_in_fedoras_packages(tmp_path):
    """valgrind and valgrind-devel are there at first, then valgrind-tools-devel, but never vgdb."""
    prefix, platform = tmp_path / "usr", CONFIG["platforms"].split()[0]
    link_all(prefix / "bin", [Path(CONFIG["valgrind"])])
    link_all(prefix / "libexec/valgrind", Path(CONFIG["valgrind_tool_dir"]).glob("vgpreload_*"))
    (prefix / "lib64/pkgconfig").mkdir(parents=True)
    (prefix / "lib64/pkgconfig/valgrind.pc").write_text(
        f"prefix={prefix}\nlibdir={prefix}/lib64\nincludedir={prefix}/include/valgrind\n"
        f"platform={platform}\nName: Valgrind\nDescription: Valgrind\nVersion: 3.25.1\n")
    option = f"--with-valgrind={prefix}"
    assert "Fedora package: valgrind-tools-devel" in configure(tmp_path, option, status=1).stderr

    (prefix / "lib64/valgrind").mkdir()
    (prefix / f"lib64/valgrind/libcoregrind-{platform}.a").touch()
    assert "Fedora package: valgrind-gdb" in configure(tmp_path, option).stderr
