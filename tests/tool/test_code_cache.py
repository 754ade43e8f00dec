"""The code cache saves translation, and changes nothing else, whatever state it is in."""

import os
import platform
import random
import re
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

import harness

PROGRAMS = harness.TESTS / "programs/code_cache"
NOBODY = 65534

# These lines hold a pid or a measured time.
VARYING = re.compile(r"(?m)^(pid:|#libprof (process|thread|function|blocked|wait|stamp) ).*\n")

pytestmark = [pytest.mark.tool, pytest.mark.skipif(
    "CODE_CACHE" not in harness.CONFIG["hooks"], reason="this build has no hook for the cache")]
needs_x86_64 = pytest.mark.skipif(platform.machine() != "x86_64",
                                  reason="the program is in x86-64 assembly")


@dataclass
class Run:
    result: tuple  # all that must not depend on the cache
    reused: int
    translated: int

    @property
    def is_warm(self):
        return self.translated < self.reused / 100


def run(directory, *argv, cache="cache", name="profile", env=None):
    chosen = [f"--code-cache={cache}"] if cache else []
    done = harness.run_tool(directory, "--stats=yes", f"--libprof-out-file={name}", *chosen, *argv,
                            env={"PYTEST_CURRENT_TEST": "", **(env or {})})
    counts = re.findall(r"code cache: (\d+) blocks reused, (\d+) translated", done.log)[-1]
    is_own_message = re.compile(r"(?!--\d+--|==\d+== Command).*(cache|denied|space)").match
    assert not any(map(is_own_message, done.log.replace(str(directory), "").splitlines()))
    profile = VARYING.sub("", (directory / name).read_text())
    return Run((done.stdout, profile), *map(int, counts))


def files_in(cache):
    return sorted(cache.glob("*.libprof-code"))


class Prepared:
    """A program, its result without a cache, and a warm cache."""

    def __init__(self, directory):
        self.directory, self.cache = directory, directory / "cache"
        self.program = harness.compile_source(directory, PROGRAMS / "varied.c", "-O2")
        self.expected = run(directory, self.program, cache="no").result
        assert "#libprof sample " in self.expected[-1]
        assert self.run(directory).result == self.expected

    def run(self, place, *options, name="profile"):
        """Uses the cache in `place`. The loader's cost depends on the environment, and so on the
        working directory, which therefore stays the same."""
        return run(self.directory, *options, self.program, cache=place / "cache", name=place / name)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    return Prepared(tmp_path_factory.mktemp("prepared"))


@pytest.fixture
def warm(prepared, tmp_path):
    """Gives the test a warm cache of its own, and returns its path."""
    return shutil.copytree(prepared.cache, tmp_path / "cache")


@pytest.mark.parametrize("flags, options", [
    ([], []), ([], ["--detail=instruction"]), ([], ["--metric=estimate", "--branch-sim=yes"]),
    (["-m32"], []), (["-m32", "-static"], ["--metric=estimate", "--detail=line"])], ids=str)
def test_profile_is_the_same_absent_cold_and_warm(flags, options, cc, tmp_path):
    command = [*options, cc(PROGRAMS / "varied.c", "-O2", *flags)]
    absent, cold, again = (run(tmp_path, *command, cache=cache) for cache in ("no", "c", "c"))
    assert absent.reused == cold.reused == 0 and again.is_warm
    assert absent.result == cold.result == again.result

    checked = run(tmp_path, "--check-code-cache=yes", *command, cache="c")
    assert checked.is_warm and checked.result == absent.result


def test_wall_time_reuses_blocks_with_slow_operations(prepared, tmp_path):
    prepared.run(tmp_path, "--metric=wall")
    assert prepared.run(tmp_path, "--metric=wall", "--check-code-cache=yes").translated < 5


def test_profile_is_the_same_with_the_cache_of_another_input(cc, tmp_path):
    program = cc(PROGRAMS / "long_loop.c")
    run(tmp_path, program, "0")
    assert run(tmp_path, program, "1").result == run(tmp_path, program, "1", cache="no").result


def test_after_a_rebuild_only_changed_code_is_translated(cc, tmp_path):
    before = run(tmp_path, cc(PROGRAMS / "varied.c", "-O2"))
    program = cc(PROGRAMS / "varied.c", "-O2", "-DFACTOR=7654321")
    after = run(tmp_path, program)
    assert after.is_warm
    assert after.result[0] == harness.run(program).stdout != before.result[0]


@pytest.mark.parametrize("option", ["--vex-iropt-level=1", "--px-file-backed=allregs-at-each-insn",
                                    "--smc-check=all", "--findings=no"])
def test_translations_for_other_options_are_not_used(option, prepared, warm, tmp_path):
    assert prepared.run(tmp_path, option).reused == 0


def test_translations_of_another_build_are_not_used(prepared, warm, tmp_path):
    other = shutil.copytree(harness.TOOL_DIR, tmp_path / "other", symlinks=True)
    assert run(tmp_path, prepared.program, env={"VALGRIND_LIB": other}).is_warm
    for tool in other.glob("libprof-*-linux"):
        tool.write_bytes(tool.read_bytes().replace(b"the libprof project", b"THE LIBPROF PROJECT"))
    assert run(tmp_path, prepared.program, env={"VALGRIND_LIB": other}).reused == 0


def damaged(data, others, chance):
    at = chance.randrange(len(data))
    flipped = bytearray(data)
    for _ in range(200):
        flipped[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    return chance.choice([
        flipped, flipped, data[:at], data[:at] + data, data + chance.randbytes(99),
        data[:at] + bytes(4096) + data[at + 4096:], chance.choice(others)])


@pytest.mark.parametrize("seed", range(6))
def test_damage_costs_only_speed_and_is_mended(seed, prepared, warm, tmp_path):
    chance = random.Random(seed)
    contents = [file.read_bytes() for file in files_in(warm)]
    for file, data in zip(files_in(warm), contents):
        file.write_bytes(damaged(data, contents, chance))
    assert prepared.run(tmp_path).result == prepared.expected
    mended = prepared.run(tmp_path)
    assert mended.result == prepared.expected and mended.is_warm


def give_away(path):
    if os.geteuid():
        pytest.skip("this machine does not allow a file to be given to another user")
    os.chown(path, NOBODY, NOBODY)


def replace_by_link(path):
    path.symlink_to(path.rename(path.parent.parent / path.name))


def replace_by_fifo(path):
    path.unlink()
    os.mkfifo(path, 0o600)


SPOILERS = {"group": lambda path: path.chmod(0o720), "others": lambda path: path.chmod(0o702),
            "owner": give_away, "link": replace_by_link, "fifo": replace_by_fifo}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_file_that_another_could_write_is_not_used(spoiler, prepared, warm, tmp_path):
    for file in files_in(warm):
        SPOILERS[spoiler](file)
    result = prepared.run(tmp_path)
    assert result.reused == 0 and result.result == prepared.expected
    assert files_in(warm) == []


@pytest.mark.parametrize("spoiler", ["group", "others", "owner"])
def test_directory_that_another_could_write_is_not_used(spoiler, prepared, warm, tmp_path):
    files_in(warm)[0].unlink()
    before = files_in(warm)
    SPOILERS[spoiler](warm)
    result = prepared.run(tmp_path)
    assert result.reused == 0 and result.result == prepared.expected
    assert files_in(warm) == before


def test_sixteen_writers_at_once(prepared, tmp_path):
    with ThreadPoolExecutor(16) as pool:
        runs = pool.map(lambda i: prepared.run(tmp_path, name=f"profile{i}"), range(16))
        assert all(each.result == prepared.expected for each in runs)
    after = prepared.run(tmp_path)
    assert after.result == prepared.expected and after.is_warm

    def size(cache):
        return sum(file.stat().st_size for file in files_in(cache))

    assert size(tmp_path / "cache") == size(prepared.cache)


def test_default_place_is_the_users_cache_folder(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    run(tmp_path, "true", cache=None, env={"HOME": home, "XDG_CACHE_HOME": "relative"})
    run(tmp_path, "true", cache=None, env={"HOME": home, "XDG_CACHE_HOME": tmp_path / "named"})
    for cache in home / ".cache/libprof", tmp_path / "named/libprof":
        assert cache.stat().st_mode & 0o777 == 0o700
        assert {file.stat().st_mode & 0o777 for file in files_in(cache)} == {0o600}


@pytest.mark.parametrize("home", ["", "missing/home", "/proc", "profile"])
def test_missing_or_read_only_home_costs_only_speed(home, prepared, tmp_path):
    (tmp_path / "profile").touch()
    environment = {"HOME": home and tmp_path / home, "XDG_CACHE_HOME": ""}
    result = run(tmp_path, prepared.program, cache=None, env=environment)
    assert result.result[0] == prepared.expected[0]
    assert os.listdir(tmp_path) == ["profile"]


def test_limit_on_file_size_raises_no_signal(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    script = "trap 'echo signal' XFSZ; (:); echo done"
    result = harness.run_tool(tmp_path, "--code-cache=cache", "sh", "-c", script, preexec_fn=limit)
    assert result.stdout == "done\n"


def test_full_disk_costs_only_speed(prepared, tmp_path):
    (tmp_path / "small").mkdir()
    in_namespace = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    mount = "mount -t tmpfs -o size=64k,mode=700 none small"
    if harness.run(*in_namespace, mount, cwd=tmp_path, status=None).returncode:
        pytest.skip("this machine does not allow a file system to be mounted")
    result = harness.run(*in_namespace, f'{mount}; "$@"; "$@"; ls small', "sh", harness.VALGRIND,
                         "-q", "--tool=libprof", "--code-cache=small", prepared.program,
                         cwd=tmp_path, env={"VALGRIND_LIB": harness.TOOL_DIR})
    assert result.stdout.startswith(2 * prepared.expected[0]) and ".libprof-code" in result.stdout
    assert "small" not in result.stderr and "space" not in result.stderr


def test_oldest_files_go_first_and_others_stay(prepared, warm, tmp_path):
    used = files_in(warm)
    for file in used:
        os.utime(file, (1, 1))
    unused = [warm / f"{age:016x}.libprof-code" for age in range(8)]
    for age, file in enumerate(unused):
        file.write_bytes(bytes(1 << 20))
        os.utime(file, (1000 - age, 1000 - age))
    (warm / "notes.txt").write_bytes(bytes(9 << 20))
    os.utime(warm / "notes.txt", (1, 1))

    copy = shutil.copy(prepared.program, tmp_path / "copy")
    run(tmp_path, "--code-cache-size=6", copy)
    left = files_in(warm)
    assert sum(file.stat().st_size for file in left) <= 6 << 20
    kept = [file for file in unused if file in left]
    assert kept and kept == unused[:len(kept)]
    assert len(set(used) - set(left)) == 1  # the original program's file
    assert (warm / "notes.txt").exists()


def contents_of(cache):
    return b"".join(file.read_bytes() for file in files_in(cache))


@needs_x86_64
def test_full_file_makes_room_after_a_rebuild(cc, tmp_path):
    def reused_after(runs, addend):
        program = cc(PROGRAMS / "many_blocks.c", "-static", "-DBLOCKS=12000", f"-DADDEND={addend}")
        return [run(tmp_path, "--code-cache-size=1", program) for _ in range(runs)][-1].reused

    assert reused_after(2, addend=1) > 4000
    assert reused_after(3, addend=2) > 4000


@needs_x86_64
def test_library_that_is_loaded_often_is_recorded_once(cc, tmp_path):
    """Records of every load would pass the limit, and leave no room for the last function."""
    library = cc(PROGRAMS / "many_blocks.c", "-shared", "-fPIC", "-DBLOCKS=1000", "-DADDEND=1",
                 name="library.so")
    run(tmp_path, "--code-cache-size=3", cc(PROGRAMS / "reloads.c", "-ldl"), library)
    assert bytes.fromhex("1a57f00c")[::-1] in contents_of(tmp_path / "cache")


def test_program_that_is_written_to_while_it_runs_is_not_kept(tmp_path):
    touch = shutil.copy(shutil.which("touch"), tmp_path / "touch")
    run(tmp_path, touch, "other", cache="unchanged")
    run(tmp_path, touch, touch, cache="changed")
    assert len(files_in(tmp_path / "changed")) < len(files_in(tmp_path / "unchanged"))


@needs_x86_64
def test_code_that_is_in_no_file_is_not_kept(cc, tmp_path):
    program = cc(PROGRAMS / "changes_code.c")
    for secret in "5ec2e7aa", "5ec2e7bb":
        assert run(tmp_path, program, secret).result[0].split() == 3 * [secret]
        kept = contents_of(tmp_path / "cache")
        assert kept and bytes.fromhex(secret)[::-1] not in kept


def test_a_jobs_processes_share_one_cache(prepared, tmp_path):
    (tmp_path / "other").mkdir()
    script = f"cd other; export HOME=$PWD XDG_CACHE_HOME=$PWD; {prepared.program}; " \
             f"exec {prepared.program}"
    result = run(tmp_path, "--trace-children=yes", "sh", "-c", script, cache=None,
                 env={"XDG_CACHE_HOME": tmp_path})
    assert result.is_warm
    assert os.listdir(tmp_path / "other") == []
