"""Installing and uninstalling the build under test."""

import re
from pathlib import Path

import pytest

import reader
from harness import BUILD, CONFIG, SOURCE, VALGRIND, run


def files_under(directory):
    return {str(path.relative_to(directory)) for path in directory.rglob("*")
            if path.is_symlink() or not path.is_dir()}


def make(target, **variables):
    """Takes the build as it stands, since other tests are running it."""
    tools = (f"libexec/libprof/libprof-{platform}" for platform in CONFIG["platforms"].split())
    built = ["all-am", "Makefile", "bin/libprof", "libexec/libprof/libprof-symbolize",
             "libexec/libprof/libprof-keeper", *tools]
    run("make", "-C", BUILD, *(f"--assume-old={name}" for name in built), target,
        *(f"{name}={value}" for name, value in variables.items()))


@pytest.mark.tool
@pytest.mark.parametrize("name", ["prefix", "with space"])
def test_prefix_works_alone_and_is_emptied_again(name, tmp_path):
    prefix = tmp_path / name
    make("install", prefix=prefix)
    assert files_under(prefix) >= {"bin/libprof", "include/libprof.h", "share/man/man1/libprof.1",
                                   "share/bash-completion/completions/libprof.bash",
                                   "libexec/libprof/libprof-amd64-linux"}
    assert not (prefix / "libexec/libprof/libprof-amd64-linux").is_symlink()

    result = run(prefix / "bin/libprof", "run", "--libprof-out-file=one", "/bin/true", cwd=tmp_path)
    assert "Entire program" in reader.summary_rows(result.stderr)
    assert reader.read_whole(tmp_path / "one").calls["__libc_start_main"] == 1

    make("uninstall", prefix=prefix)
    assert not files_under(prefix)


@pytest.mark.tool
def test_installed_directory_serves_as_valgrind_lib(tmp_path):
    make("install", prefix=tmp_path)
    signs = {"libprof": "Entire program", "callgrind": "Collected", "memcheck": "HEAP SUMMARY"}
    for name, sign in signs.items():
        assert sign in run(VALGRIND, f"--tool={name}", "/bin/true", cwd=tmp_path,
                           env={"VALGRIND_LIB": tmp_path / "libexec/libprof"}).stderr


def test_nothing_outside_the_prefix_is_touched(tmp_path):
    make("install", prefix="/opt/libprof", DESTDIR=tmp_path)
    files = files_under(tmp_path)
    assert files and all(name.startswith("opt/libprof/") for name in files)


def test_in_valgrinds_own_prefix_the_launcher_finds_the_tool(tmp_path):
    launcher_directory = Path(CONFIG["valgrind_tool_dir"])
    place = {"prefix": launcher_directory.parents[1], "DESTDIR": tmp_path}
    make("install", **place)
    link = tmp_path / launcher_directory.relative_to("/") / "libprof-amd64-linux"
    assert (tmp_path / link.readlink().relative_to("/")).is_file()
    make("uninstall", **place)
    assert not files_under(tmp_path)


def test_all_give_one_version(tool, libprof, tmp_path):
    version = CONFIG["version"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", version)
    assert libprof("--version").stdout == f"libprof {version}\n"
    assert (SOURCE / "debian/changelog").read_text().startswith(f"libprof ({version}) ")
    result = tool("/bin/true")
    assert f"== libprof-{version}, " in result.log
    assert f"\ncreator: libprof-{version}\n" in result.file.read_text()
    assert f"\ncreator: libprof-{version}\n" in libprof("merge", "-o-", result.file).stdout
