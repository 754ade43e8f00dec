"""The user's costliest lines, in the summary and in `libprof lines`."""

import re
from pathlib import Path

import pytest

from harness import compile_source, run, run_tool
from reports import as_csv, as_json

PROGRAMS = Path(__file__).parents[1] / "programs" / "costly_lines"


def line_numbers(name):
    lines = enumerate((PROGRAMS / name).read_text().splitlines(), 1)
    return {found[1]: number for number, line in lines
            if (found := re.search(r"LINE\((\w+)\)", line))}


def marked_rows(libprof, name, *arguments):
    """The rows of the program's marked lines, by their marks."""
    rows = {row["line"]: row for row in as_json(libprof, "lines", *arguments)["lines"]
            if (row["file"] or "").endswith(name)}
    return {mark: rows[number] for mark, number in line_numbers(name).items() if number in rows}


def section(text):
    lines = [re.sub(r"^==\d+== ?", "", line) for line in text.splitlines()] + [""]
    start = next(at for at, line in enumerate(lines) if line.startswith("Your costliest lines"))
    return lines[start:lines.index("", start)]


@pytest.fixture(scope="module")
def loops(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loops")
    run("gcc", "-O2", "-g", PROGRAMS / "loops.c", "-o", folder / "program")
    return folder / "program"


@pytest.fixture(scope="module")
def sampled(loops):
    return run_tool(loops.parent, loops)


def test_samples_agree_with_exact_counts(libprof, tool, loops, sampled):
    estimated = marked_rows(libprof, "loops.c", sampled.file)
    exact = marked_rows(libprof, "loops.c", tool("--detail=line", loops).file)
    for mark in "dear", "inlined", "prints":
        assert exact[mark]["percent"] > 5
        assert estimated[mark]["percent"] == pytest.approx(exact[mark]["percent"], abs=5)


def test_a_line_names_its_main_caller_and_what_it_calls(libprof, sampled):
    rows, numbers = marked_rows(libprof, "loops.c", sampled.file), line_numbers("loops.c")
    assert (rows["dear"]["function"], rows["dear"]["caller_line"]) == ("mix", numbers["calls_mix"])
    assert rows["inlined"]["function"] == "count_down"
    assert rows["inlined"]["caller_line"] == numbers["calls_count_down"]
    assert rows["dear"]["own_cost"] == rows["dear"]["cost"] and not rows["dear"]["callee"]
    assert rows["prints"]["callee"] == "snprintf" and not rows["prints"]["caller"]


def test_every_run_and_the_command_give_the_same_lines(libprof, tool, loops, sampled):
    again = tool(loops, env={"PADDING": "x" * 999, "MORE": "y"})
    assert section(again.log) == section(sampled.log)
    assert section(sampled.log) == section(libprof("flat", sampled.file).stdout)
    assert f"loops.c:{line_numbers('loops.c')['dear']} " in sampled.log


def test_merged_runs_add_up(libprof, sampled, tmp_path):
    libprof("merge", "-o", tmp_path / "sum", sampled.file, sampled.file)
    once, twice = (marked_rows(libprof, "loops.c", file)["dear"]
                   for file in (sampled.file, tmp_path / "sum"))
    assert twice["cost"] == pytest.approx(2 * once["cost"], rel=0.001)


def test_a_debug_folder_gives_a_stripped_program_its_lines(libprof, tool, loops, sampled, tmp_path):
    (tmp_path / "debug").mkdir()
    run("objcopy", "--only-keep-debug", loops, tmp_path / "debug" / "program.debug")
    run("objcopy", "--strip-all", loops, tmp_path / "program")
    file = tool("./program").file
    first = as_csv(libprof, "lines", file)[0]
    assert first["function"].startswith("program+0x") and not first["line"]
    found = marked_rows(libprof, "loops.c", f"--debug-dir={tmp_path / 'debug'}", file)
    expected = marked_rows(libprof, "loops.c", sampled.file)
    assert found["dear"]["percent"] == pytest.approx(expected["dear"]["percent"], abs=5)


@pytest.mark.parametrize("flags", [[], ["-static-libstdc++", "-static-libgcc"]],
                         ids=["shared", "static"])
def test_foreign_code_counts_on_the_line_that_enters_it(libprof, tool, tmp_path, flags):
    run("g++", "-O2", "-g", *flags, PROGRAMS / "library_use.cpp", "-o", tmp_path / "program")
    ran = tool("./program")
    rows = marked_rows(libprof, "library_use.cpp", ran.file)
    expected = {"copies": "Order::", "throws": "::stoi(", "inlined": "std::accumulate<",
                "compares": "strcmp", "sorts": "std::sort<", "written_copy": "std::operator+"}
    for mark, callee in expected.items():
        assert callee in rows[mark]["callee"]
        assert rows[mark]["own_cost"] < rows[mark]["cost"] / 2 and rows[mark]["percent"] > 0.3
    assert rows["throws"]["percent"] > 10
    assert rows["compares"]["caller_line"] == rows["sorts"]["line"]
    assert 80 < sum(row["percent"] for row in as_json(libprof, "lines", ran.file)["lines"]) <= 100.1
    assert ("libgcc_s.so" in ran.log) == (not flags) and "the language's library" in ran.log


def test_the_summary_names_inlined_callees_after_a_dump(tool, tmp_path):
    (tmp_path / "dump.cpp").write_text("""#include <string>
        #include <valgrind/callgrind.h>
        int main() {
            for (int i = 0; i < 20000; i++) std::stol("123456789");
            CALLGRIND_DUMP_STATS;
        }""")
    run("g++", "-O2", "-g", "dump.cpp", "-o", "program", cwd=tmp_path)
    assert re.search(r"dump.cpp:4 +std::stol", section(tool("./program").log)[2])


def test_a_derived_clone_counts_where_it_is_called(libprof, tool, tmp_path):
    run("rustc", "-O", "-g", PROGRAMS / "cloning.rs", "-o", tmp_path / "program")
    first = as_json(libprof, "lines", tool("./program").file)["lines"][0]
    assert first["line"] == line_numbers("cloning.rs")["clones"]
    assert first["callee"].endswith("::clone") and not first["caller"]


@pytest.mark.parametrize("folder, line", [(".", "main.rs"), (".cargo/registry/tool", "lib.rs")])
def test_a_downloaded_crate_is_foreign_unless_main_is_one(libprof, tool, tmp_path, folder, line):
    library, main = tmp_path / ".cargo/registry/spin/lib.rs", tmp_path / folder / "main.rs"
    for file in library, main:
        file.parent.mkdir(parents=True, exist_ok=True)
    library.write_text("pub fn spin() { for i in 0..999999 { std::hint::black_box(i); } }")
    main.write_text("fn main() { spin::spin(); println!(); }")
    run("rustc", "-O", "-g", "--crate-type=lib", "--crate-name=spin", library, cwd=tmp_path)
    run("rustc", "--edition=2021", "-O", "-g", "--extern=spin=libspin.rlib", main, cwd=tmp_path)
    assert as_json(libprof, "lines", tool("./main").file)["lines"][0]["file"].endswith(line)


def test_a_library_that_the_user_built_is_the_users(libprof, tool, tmp_path):
    (tmp_path / "pack.c").write_text("""#include <zlib.h>
        static Bytef in[1 << 16], out[1 << 17];
        int pack(void) { uLongf size = sizeof out; return compress(out, &size, in, sizeof in); }""")
    run("gcc", "-O2", "-g", "-shared", "-fPIC", "pack.c", "-lz", "-o", "libpack.so", cwd=tmp_path)
    program = compile_source(tmp_path, "int pack(void); int main(void) { return pack(); }",
                             "-Wl,--no-as-needed", tmp_path / "libpack.so")
    ran = tool(program)
    first = as_json(libprof, "lines", ran.file)["lines"][0]
    assert (first["function"], first["line"]) == ("pack", 3)
    assert (first["callee"], first["caller"]) == ("compress", "main")
    assert re.search(r"your own code 0%, libz\.so[.\d]* [789]\d%", ran.log)


CROWDED = r"""#include <fcntl.h>
    #include <pthread.h>
    #include <stdlib.h>
    #include <unistd.h>
    static void *nap(void *unused) { usleep(60000); return unused; }
    int main(void) {
        pthread_t threads[6];
        for (int i = 0; i < 6; i++) pthread_create(&threads[i], NULL, nap, NULL);
        for (int i = 0; i < 6; i++) pthread_join(threads[i], NULL);
        char text[40] = "12";
        rand(), random(), getpid(), getuid(), getgid(), strtol(text, NULL, 0), strtod(text, NULL);
        int file = open("/dev/null", O_WRONLY);
        for (int i = 0; i < 2000; i++) {
            write(file, "x", 1);
            access("missing", F_OK);
            close(open("/dev/zero", O_RDONLY));
        }
    }"""


@pytest.mark.parametrize("metric", ["instructions", "estimate"])
def test_a_crowded_summary_gives_up_rows_to_fit_one_screen(libprof, cc, tool, metric):
    ran = tool(f"--metric={metric}", cc(CROWDED, "-O0", "-w", "-fno-builtin", "-pthread"))
    assert len(ran.log.splitlines()) <= 48
    assert "program.c:" in section(ran.log)[2] and "Findings" in ran.log and "Threads" in ran.log
    whole = libprof("flat", "--top=20", ran.file).stdout
    assert len(whole.splitlines()) > 48
    assert "other function" not in whole and "other function" in ran.log


def test_a_summary_fits_with_the_longer_banner_of_a_log_file(libprof, cc, tmp_path):
    log = tmp_path / "log"
    libprof("run", f"--log-file={log}", f"--libprof-out-file={tmp_path / 'profile'}",
            cc(CROWDED, "-O0", "-w", "-fno-builtin", "-pthread"))
    assert "Parent PID" in log.read_text() and "other function" in log.read_text()
    assert len(log.read_text().splitlines()) <= 48


def test_findings_keep_their_room_and_every_cut_is_named(libprof, cc, tool):
    more_waste = CROWDED.replace('write(file, "x", 1);', """
        write(file, "x", 1);
        write(file, "y", 1);
        access("absent", F_OK);
        access("gone", F_OK);
        access("lost", F_OK);""").replace("char text[40]", """
        if (!fork()) { /* A child, a grandchild and its child each write to the log. */
            if (!fork()) fork();
            wait(NULL);
            _exit(0);
        }
        wait(NULL);
        char text[40]""")
    ran = tool(cc(more_waste, "-O0", "-w", "-fno-builtin", "-pthread"))
    assert len(ran.log.splitlines()) <= 48
    file = ran.files[0].parent / re.search(r"Profile written to (.*)", ran.log)[1]
    whole = libprof("flat", "--top=20", file).stdout
    count = len(re.findall(r"(?m)^ *[\d.]+%  ", libprof("findings", file).stdout))
    assert count > 3 and f"saving (top 3 of {count}; more: libprof findings):" in ran.log
    assert len(re.findall(r"%  program.c:", ran.log.split("Findings, with")[1])) == 3
    assert "No room for" in ran.log and "No room for" not in whole
    for heading in "Waits", "Threads", "Costly system calls", "System calls that failed often":
        assert heading in whole and heading in ran.log
