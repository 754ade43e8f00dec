"""libprof/debuginfo: the frames at an address, and which files they are taken from."""

import functools
import http.server
import os
import random
import re
import select
import shutil
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness import TESTS, TIMEOUT, run
from symbolizer import HELPER, SANITIZED, Frame, decode, encode, stamp_of, symbolize

SOURCES = TESTS / "programs/debuginfo"
C_FILES = [SOURCES / "inlined.c", SOURCES / "second.c"]


def place(file, mark):
    lines = (SOURCES / file).read_text().splitlines()
    number, = (n for n, line in enumerate(lines, 1) if f"/* {mark} */" in line)
    return str(SOURCES / file), number


def frame(function, file, definition, mark):
    return Frame(function, place(file, definition), place(file, mark))


GRAB = frame("grab", "grab.h", "grab", "grab-malloc")
C_CHAINS = {
    (GRAB, frame("main", "inlined.c", "main", "small")),
    (GRAB, frame("main", "inlined.c", "main", "large")),
    (GRAB, frame("store", "second.c", "store", "store-grab"),
     frame("second", "second.c", "second", "second-store")),
}


def instructions(path, pattern=""):
    """The addresses of those that match, outside the PLT."""
    listing = run("objdump", "-d", "-j", ".text", "--no-show-raw-insn", path).stdout
    return [int(address, 16) for address in re.findall(rf"(?m)^ *(\w+):\t{pattern}", listing)]


@dataclass
class Program:
    path: Path
    stamp: str
    calls: list  # of malloc

    def ask(self, *options, **keywords):
        return symbolize(self.path, self.stamp, self.calls, *options, **keywords)

    def assert_resolved(self, *options, **keywords):
        answer = self.ask(*options, **keywords)
        assert (set(answer.chains), answer.problem) == (C_CHAINS, None)
        assert {name for name, _ in answer.symbols} == {"main", "second"}

    def assert_unresolved(self, reason, *options, **keywords):
        answer = self.ask(*options, **keywords)
        assert set(answer.chains) == {()}
        assert reason in answer.problem

    def strip_to(self, debug, link=False):
        debug.parent.mkdir(parents=True, exist_ok=True)
        run("objcopy", "--only-keep-debug", self.path, debug)
        run("objcopy", "--strip-all", *[f"--add-gnu-debuglink={debug}"] * link, self.path)
        self.stamp = stamp_of(self.path)


@pytest.fixture
def build(tmp_path):
    def build(command="gcc", sources=C_FILES, name="program"):
        compiler, *flags = command.split()
        run(compiler, "-O2", "-g", "-Wl,--build-id", *flags, *sources, "-o", name, cwd=tmp_path)
        path = tmp_path / name
        return Program(path, stamp_of(path), instructions(path, "call.*<malloc"))
    return build


FORMATS = ["-gdwarf-4", "-gdwarf-5", "-gdwarf-4 -gsplit-dwarf", "-gdwarf-5 -gsplit-dwarf",
           "-gdwarf64", "-gz", "-m32", "-no-pie -ffunction-sections"]
OTHER_BUILDS = ["gcc -flto", "gcc -gz=zlib-gnu", "gcc -gdwarf-3", "gcc -gno-as-loc-support",
                "clang -flto -fuse-ld=lld", "clang -flto=thin -fuse-ld=lld",
                "clang -gdwarf-aranges", "gcc -Wl,--build-id=none"]


@pytest.mark.parametrize("command", [f"{compiler} {flags}" for compiler in ("gcc", "clang")
                                     for flags in FORMATS] + OTHER_BUILDS)
def test_chains_in_c(build, command):
    build(command).assert_resolved()


@pytest.mark.parametrize("command", ["g++", "g++ -gdwarf-4", "g++ -flto", "g++ -gsplit-dwarf",
                                     "g++ -fdebug-types-section", "clang++", "clang++ -gdwarf-4",
                                     "clang++ -gsplit-dwarf"])
def test_names_and_definitions_in_cpp(build, command):
    answer = build(command, [SOURCES / "shop.cpp"]).ask()
    member, closure = sorted(answer.chains, key=lambda chain: chain[0].place)
    assert member == (
        frame("(anonymous namespace)::Shelf::stock(char const*, unsigned long, Mode) const",
              "shop.cpp", "stock", "stock-malloc"),
        frame("shop::Cart::fill(int) const", "shop.cpp", "fill", "fill-stock"))
    own_name = "$_0" if "clang" in command else "{lambda(int)}"
    assert closure == (
        frame(f"main::{own_name}::operator()(int) const", "shop.cpp", "lambda", "lambda"),
        frame("main", "shop.cpp", "main", "main-lambda"))
    assert answer.problem is None


@pytest.mark.parametrize("flags", ["", "-Csymbol-mangling-version=v0",
                                   "-Csplit-debuginfo=unpacked"])
def test_chains_in_rust(tmp_path, flags):
    path = tmp_path / "barn"
    run("rustc", "-O", "-g", *flags.split(), SOURCES / "barn.rs", "-o", path, cwd=tmp_path)
    start, size = (int(number, 16) for number in
                   re.search(r"(\w+) (\w+) t \S*4barn4fill", run("nm", "-S", path).stdout).groups())
    answer = symbolize(path, stamp_of(path), range(start, start + size))
    assert (frame("barn::barn::grab", "barn.rs", "grab", "grab-malloc"),
            frame("barn::fill", "barn.rs", "fill", "fill-grab")) in answer.chains
    assert (set(answer.symbols), answer.problem) == ({("barn::fill", start)}, None)


def test_a_big_endian_machine(tmp_path):
    (tmp_path / "stdlib.h").write_text("typedef __SIZE_TYPE__ size_t;\n"
                                       "void *malloc(size_t), abort(void);\n")
    path = tmp_path / "program"
    run("clang", "--target=powerpc-linux", "-fuse-ld=lld", "-O2", "-g", "-nostdlib", "-shared",
        "-fPIC", "-I", tmp_path, *C_FILES, "-o", path)
    size, start = (int(number, 16) for number in re.search(
        r"\.text +(\w+) (\w+)", run("llvm-objdump", "-h", path).stdout).groups())
    assert C_CHAINS <= set(symbolize(path, stamp_of(path), range(start, start + size, 4)).chains)


def test_a_cold_part_belongs_to_its_function(build):
    program = build()
    answer = symbolize(program.path, program.stamp, instructions(program.path, "call.*<abort"))
    assert {name for name, _ in answer.symbols} == {"main.cold", "second.cold"}
    assert {(chain[0].place, chain[-1].function) for chain in answer.chains} == {
        (place("grab.h", "grab-abort"), name) for name in ("main", "second")}


def test_units_of_two_compilers(build, tmp_path):
    run("clang", "-O2", "-g", "-c", C_FILES[1], cwd=tmp_path)
    build(sources=[C_FILES[0], "second.o"]).assert_resolved()


@pytest.mark.parametrize("command", ["gcc -fuse-ld=bfd", "gcc -fuse-ld=gold -gdwarf-4",
                                     "clang -fuse-ld=lld"])
def test_a_discarded_function_covers_nothing(build, tmp_path, command):
    source = tmp_path / "unused.c"
    source.write_text(f'#include "{SOURCES}/grab.h"\nvoid unused(void) {{\n'
                      + "keep = grab(1);\n" * 400 + "}\n"
                      + "".join(f'#include "{file}"\n' for file in C_FILES))
    program = build(command + " -ffunction-sections -Wl,--gc-sections", [source])
    answer = symbolize(program.path, program.stamp, range(max(program.calls) + 1))
    assert {chain[-1].function for chain in answer.chains if chain} == {"main", "second"}
    assert str(source) not in {frame.place[0] for chain in answer.chains for frame in chain}


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_every_instruction_agrees_with_llvm(build, compiler):
    program = build(compiler, [TESTS / "bench/workloads/index.cpp"])
    addresses = instructions(program.path)
    listing = run("llvm-symbolizer", "-e", program.path, "--functions=none",
                  input="\n".join(map(hex, addresses))).stdout
    answer = symbolize(program.path, program.stamp, addresses, program=HELPER)
    assert max(map(len, answer.chains)) > 4
    for chain, block in zip(answer.chains, listing.split("\n\n")):
        theirs = [(Path(file).name, int(line)) for file, line, _ in
                  (row.rsplit(":", 2) for row in block.splitlines()) if int(line)]
        assert [(Path(frame.place[0]).name, frame.place[1])
                for frame in chain if frame.place[1]] == theirs


def test_paths_lose_dots_only_if_the_file_is_the_same(build, tmp_path):
    odd = tmp_path / os.fsdecode(b"a \xff\n")
    (odd / "inner").mkdir(parents=True)
    (tmp_path / "link").symlink_to(odd / "inner")
    for name in ("grab.h", "inlined.c", "second.c"):
        shutil.copy(SOURCES / name, odd)
    answer = build(sources=[f"./{odd.name}/inner/../inlined.c", "link/../second.c"]).ask()
    assert {chain[-1].definition[0] for chain in answer.chains} == {
        f"{odd}/inlined.c", f"{tmp_path}/link/../second.c"}


def test_no_debug_information_is_no_problem(build):
    answer = build("gcc -g0").ask()
    assert (set(answer.chains), answer.problem) == ({()}, None)
    assert {name for name, _ in answer.symbols} == {"main", "second"}


def test_a_symbol_has_no_version(build, tmp_path):
    (tmp_path / "versions").write_text("V1 { global: f; local: *; };")
    (tmp_path / "f.c").write_text('__attribute__((symver("f@@V1"))) int own(void) { return 1; }')
    path = build("gcc -shared -Wl,--version-script=versions", ["f.c"]).path
    start = int(re.search(r"(\w+) T f@@V1", run("nm", path).stdout)[1], 16)
    assert symbolize(path, stamp_of(path), [start + 1, 0]).symbols == [("f", start), (None, 0)]


def test_zstd_gives_frames_or_the_reason(build):
    program = build("gcc -Wl,--compress-debug-sections=zstd")
    if program.ask().problem:
        program.assert_unresolved("compressed with zstd")
    else:
        program.assert_resolved()


@pytest.mark.parametrize("fault, reason", [("missing", "No such file"), ("fifo", "not a regular"),
                                           ("stale", "another build"), ("shifted", "another build"),
                                           ("packed", ".dwp")])
@pytest.mark.parametrize("compiler", ["gcc -gdwarf-4", "clang"])
def test_lines_outlast_a_split_file(build, tmp_path, compiler, fault, reason):
    command = [*compiler.split(), "-O2", "-g", "-gsplit-dwarf", "-c"]
    run(*command, *C_FILES, cwd=tmp_path)
    program = build(sources=["inlined.o", "second.o"])
    if fault == "packed":
        run("llvm-dwp", "inlined.dwo", "second.dwo", "-o", "program.dwp", cwd=tmp_path)
    (tmp_path / "second.dwo").unlink()
    if fault == "fifo":
        os.mkfifo(tmp_path / "second.dwo")
    elif fault == "stale":
        run(*command, "-Dstore=other", C_FILES[1], cwd=tmp_path)
    elif fault == "shifted":  # clang gives this the same id
        shifted = "\n" + C_FILES[1].read_text()
        (tmp_path / "second.c").write_text(shifted)
        run(*command, f"-I{SOURCES}", f"-ffile-prefix-map={tmp_path}={SOURCES}",
            tmp_path / "second.c", cwd=tmp_path)
        os.utime(program.path, (0, (tmp_path / "inlined.dwo").stat().st_mtime))
        os.utime(tmp_path / "second.dwo", (0, program.path.stat().st_mtime + 5))
    answer = program.ask()
    if fault == "packed" and not answer.problem:  # libdw 0.191 and later
        return program.assert_resolved()
    assert reason in answer.problem and "second.dwo" in answer.problem
    assert set(answer.chains) - C_CHAINS == {
        (Frame("second", (str(C_FILES[1]), place("second.c", "second")[1] + 1), GRAB.place),)}


@pytest.mark.parametrize("flags", ["", "-Wl,--build-id=none"])
@pytest.mark.parametrize("where", ["x.dbg", ".debug/x.dbg"])
def test_debuglink(build, tmp_path, flags, where):
    program = build("gcc " + flags)
    program.strip_to(tmp_path / where, link=True)
    program.assert_resolved(program=HELPER)
    build("gcc -O1 " + flags, name="other").strip_to(tmp_path / where)
    program.assert_unresolved("x.dbg is from another build")
    (tmp_path / where).unlink()
    os.mkfifo(tmp_path / where)
    program.assert_unresolved("x.dbg was not found")


@pytest.mark.parametrize("original", ["stripped", "missing", "rebuilt", "fifo"])
@pytest.mark.parametrize("layout", ["debug file", "copy", "build-id tree"])
def test_debug_directory(build, tmp_path, layout, original):
    program, root = build(), tmp_path / "symbols"
    digits = program.stamp.split(":")[1]
    (root / "a/b").mkdir(parents=True)
    os.mkfifo(root / "a/fifo")
    (root / "a/circle").symlink_to(root)
    (root / "a/text").write_text("text")
    build("gcc -O1", name="symbols/a/another")
    if layout == "copy":
        shutil.copy(program.path, root / "a/b/any")
    program.strip_to({"debug file": root / "a/b/any", "copy": tmp_path / "unused"}.get(
        layout, root / f".build-id/{digits[:2]}/{digits[2:]}.debug"))
    shutil.copy(program.path, root / "a/a-stripped-copy")
    if original != "stripped":
        program.path.unlink()
    if original == "rebuilt":
        build("gcc -O1")
    elif original == "fifo":
        os.mkfifo(program.path)
    program.assert_resolved(root)
    alone = program.ask()
    assert (set(alone.chains), set(alone.symbols)) == ({()}, {(None, 0)})
    assert alone.problem == {"stripped": None, "rebuilt": f"{program.path} is from another build",
                             "missing": "it cannot be read: No such file or directory",
                             "fifo": "it cannot be read: not a regular file"}[original]


def test_debug_directory_without_build_id(build, tmp_path):
    program, root = build("gcc -Wl,--build-id=none"), tmp_path / "symbols"
    program.strip_to(root / "first-name", link=True)
    (root / "first-name").rename(root / "any")
    program.assert_resolved(root)
    program.path.rename(root / "stripped")
    build("gcc -O1 -Wl,--build-id=none")
    program.assert_resolved(root)
    program.assert_unresolved("another build")


def test_a_missing_debug_directory_is_an_error(tmp_path):
    assert "No such file" in run(SANITIZED, tmp_path / "none", status=3).stderr


@pytest.mark.parametrize("flags", [[], ["-5"]], ids=["gnu", "dwarf-5"])
def test_dwz(build, tmp_path, flags):
    program = build()
    build("gcc -Wl,-z,now", name="twin")
    run("dwz", *flags, "-m", "common", "-M", "common", "program", "twin", cwd=tmp_path)
    program.assert_resolved()
    (tmp_path / "symbols").mkdir()
    (tmp_path / "common").rename(tmp_path / "symbols/any")
    program.assert_resolved(tmp_path / "symbols")
    program.assert_unresolved("dwz file common: not found")
    shutil.copy(tmp_path / "twin", tmp_path / "common")
    program.assert_unresolved("common is from another build")


def test_cpp_frames_are_the_same_after_dwz_5(tmp_path):
    program = tmp_path / "program"
    run("g++", "-g", "-O2", SOURCES / "shop.cpp", "-o", program)
    shutil.copy(program, tmp_path / "twin")
    addresses = instructions(program, "call")
    before = symbolize(program, stamp_of(program), addresses)
    run("dwz", "-5", "-m", "common", "-M", "common", "program", "twin", cwd=tmp_path)
    assert max(map(len, before.chains)) > 1
    assert symbolize(program, stamp_of(program), addresses) == before


@pytest.fixture
def debuginfod(tmp_path):
    """Serves tmp_path/served, and gives the environment that leads to it."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield {"DEBUGINFOD_URLS": f"http://127.0.0.1:{server.server_port}", "no_proxy": "*",
               "DEBUGINFOD_CACHE_PATH": tmp_path / "cache"}
        server.shutdown()


def test_debuginfod(build, tmp_path, debuginfod):
    program = build()
    served = tmp_path / "served/buildid" / program.stamp.split(":")[1] / "debuginfo"
    program.strip_to(served)
    for answer in (program.ask(env=debuginfod), program.ask(env=debuginfod, program=HELPER),
                   program.ask("--debuginfod", env={**debuginfod, "DEBUGINFOD_URLS": ""})):
        assert set(answer.chains) == {()}
    assert not (tmp_path / "cache").exists()
    program.assert_resolved("--debuginfod", env=debuginfod)
    shutil.rmtree(tmp_path / "cache")
    build("gcc -O1", name="other").strip_to(served)
    program.assert_unresolved("another build", "--debuginfod", env=debuginfod)


def test_objects_share_strings_and_frames(build):
    programs = [build(), build("clang", name="other")]
    request = encode((each.path, each.stamp, each.calls * 2) for each in programs)
    answers = decode(run(HELPER, input=request, text=False).stdout)
    assert [set(answer.chains) for answer in answers] == [C_CHAINS] * 2


@pytest.mark.parametrize("text", ["a,1,", "o,x,", "o,x,y,a,1", "o,x,y,a,1z,", "o,x,y,a,,", ",",
                                  "q,x,y,", f"o,x,y,a,{2**64},"])
def test_malformed_request(text):
    result = run(SANITIZED, input=text.replace(",", "\0"), status=2)
    assert (result.stdout, result.stderr) == ("", "libprof-symbolize: malformed request\n")


def test_the_helper_closes_inherited_descriptors():
    reader, writer = os.pipe()
    with subprocess.Popen(HELPER, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          pass_fds=[writer]) as helper, open(reader) as pipe:
        os.close(writer)
        assert select.select([pipe], [], [], TIMEOUT)[0] and helper.poll() is None
        assert helper.communicate()[0] == b"e\0"


@pytest.mark.parametrize("command", ["g++", "clang++", "g++ -gdwarf-4 -flto"])
def test_damaged_files(build, tmp_path, command):
    program = build(command, [SOURCES / "shop.cpp"])
    whole, addresses = program.path.read_bytes(), instructions(program.path)
    sections = run("readelf", "-SW", program.path).stdout
    parts = [(int(start, 16), int(size, 16)) for start, size in re.findall(
        r"\.(?:debug_\w+|symtab) +\w+ +\w+ (\w+) (\w+)", sections)]
    parts += [(0, 64), (len(whole) - 1024, 1024)]
    chance, objects = random.Random(1), []
    for number in range(300):
        damaged, (start, size) = bytearray(whole), chance.choice(parts)
        for _ in range(chance.choice([1, 3, 20])):
            damaged[start + chance.randrange(size)] = chance.choice([0, 255, chance.randrange(256)])
        path = tmp_path / f"damaged{number}"
        path.write_bytes(damaged if number else whole[:-2000])
        objects.append((path, program.stamp, addresses))
    answers = decode(run(SANITIZED, input=encode(objects), text=False).stdout)
    assert len(answers) == len(objects) and "cut short" in answers[0].problem
    assert any("is damaged" in (answer.problem or "") for answer in answers)
