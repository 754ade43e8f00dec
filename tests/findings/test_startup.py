"""The dynamic loader's work by library and by kind, and the libraries that are never used."""

import csv
import re

import pytest

from harness import run
from reports import as_csv, as_json, by_name, words
from test_linkers import sysroot

KINDS = "search mapping relocation lookup constructors other".split()
LINK = ["-Wl,--no-as-needed", "-Wl,-rpath,$ORIGIN", "-Wl,--disable-new-dtags"]
EMPTY_MAIN = "int main(void) { return 0; }"
CONSTRUCTOR = "__attribute__((constructor)) static void start(void)"


@pytest.fixture
def library(cc, tmp_path):
    """library("a", source) builds liba.so, and returns the flag that links with it."""
    def build(name, source, *flags, compiler="gcc"):
        cc(source, "-shared", "-fPIC", f"-L{tmp_path}", *LINK, *flags, name=f"lib{name}.so",
           compiler=compiler)
        return f"-l{name}"
    return build


@pytest.fixture
def program(cc, tmp_path):
    return lambda source, *flags, **options: cc(source, f"-L{tmp_path}", *LINK, *flags, **options)


def table(libprof, *files):
    return by_name(as_json(libprof, "startup", *files)["libraries"])


def uses(libprof, *files):
    """Of the test's own libraries."""
    return {name[3:-3]: row["used"] for name, row in table(libprof, *files).items()
            if re.fullmatch(r"lib\w+\.so", name)}


def findings(*files):
    """The saving of each library's finding."""
    lines = [line for file in files
             for line in re.findall(r'(?m)^#libprof finding "unused-library" (.*)$',
                                    file.read_text())]
    rows = list(csv.reader(lines, delimiter=" "))
    assert all(row[3:7] == ["1"] * 4 and row[7] == row[8] for row in rows)
    assert len({row[2] for row in rows}) == len(rows)
    return {row[2]: int(row[8]) for row in rows}


def loader_cost(libprof, file):
    return by_name(as_json(libprof, "flat", "--all", file)["functions"])[
        "(dynamic loader)"]["inclusive"]


def total(rows):
    return sum(row[kind] for row in rows.values() for kind in KINDS)


def other_glibc(version, tmp_path):
    flags = sysroot(version)
    folder = flags[0].removeprefix("--sysroot=") + "/lib64"
    run("strip", f"{folder}/ld-linux-x86-64.so.2", "-o", tmp_path / "ld-linux-x86-64.so.2")
    return [*flags, f"-Wl,--dynamic-linker={tmp_path}/ld-linux-x86-64.so.2",
            f"-Wl,-rpath,{folder}", f"-L{folder}"]


@pytest.mark.parametrize("system", ["native", "32-bit", "2.17", "2.39"])
def test_each_kind_of_work_goes_to_its_library(tool, libprof, library, program, tmp_path, system):
    flags = {"native": [], "32-bit": ["-m32"]}.get(system)
    flags = other_glibc(system, tmp_path) if flags is None else flags
    count = 500
    numbers = range(count)
    functions = library("functions", "".join(f"void f{i}(void) {{}}" for i in numbers), *flags)
    declared = "".join(f"void f{i}(void);" for i in numbers)
    calls = "void all(void) {" + "".join(f"f{i}();" for i in numbers) + "}"
    libraries = [
        library("pointers", "static char a; char *p[] = {" + "&a," * 20 * count + "};", *flags),
        library("symbols", declared + calls.replace("all", "never"), "-Wl,-z,now", functions,
                *flags),
        library("lazy", declared + calls, "-Wl,-z,lazy", functions, *flags),
        library("slow", "void spin(void) { for (volatile int i = 0; i < 50000; i++); }"
                + CONSTRUCTOR + "{ spin(); }", "-O2", "-Wl,-z,lazy", *flags),
    ]
    library("opened", declared + calls, functions, *flags)
    source = """#include <dlfcn.h>
        void all(void);
        int main(int argc, char **argv) {
            all();
            return argc > 1 && (dlopen("libmissing.so", RTLD_NOW) ||
                                !dlopen("libopened.so", RTLD_NOW));
        }"""
    executable = program(source, *libraries, "-ldl", *flags)
    file = tool(executable).file
    assert total(table(libprof, file)) == loader_cost(libprof, file)

    rows = table(libprof, tool(executable, "open").file)
    expected = {"pointers": ("relocation", "no", "program"),
                "symbols": ("lookup", "no", "program"),
                "lazy": ("lookup", "yes", "program"),
                "slow": ("constructors", "no", "program"),
                "opened": ("lookup", "no", "dlopen")}
    for name, (kind, used, needed_by) in expected.items():
        row = rows[f"lib{name}.so"]
        assert (max(KINDS, key=row.get), row["used"], row["needed_by"]) == (kind, used, needed_by)
        assert row[kind] > 100 * count and row["search"] and row["mapping"] and row["system_calls"]
    assert rows["liblazy.so"]["relocation"] > 50 * count
    assert rows["libfunctions.so"]["needed_by"] == "libsymbols.so"
    assert rows["libfunctions.so"]["lookup"] < 20 * count
    assert sum(row["other"] for row in rows.values()) < total(rows) / 10


def test_musl_is_known_by_its_system_calls_alone(tool, libprof, library, program):
    flag = library("idle", "void idle(void) {}", compiler="musl-gcc")
    file = tool(program(EMPTY_MAIN, flag, compiler="musl-gcc")).file
    rows = table(libprof, file)
    idle = rows["libidle.so"]
    assert idle["search"] and idle["mapping"] and not idle["lookup"]
    assert (idle["used"], findings(file)) == ("unknown", {})
    assert rows["(loader)"]["other"] > total(rows) / 2
    assert total(rows) == loader_cost(libprof, file)


def test_what_counts_as_use(tool, libprof, library, program):
    shared_work = "volatile int n; void NAME(void) { n++; }" + CONSTRUCTOR + "{ NAME(); }"
    sources = {
        "helper": "void help(void) {}",
        "idlehelper": "void help_idle(void) {}",
        "registry": "void enlist(void) {} void list(void) {}",
        "table": "int table[9] = {1};",
        "idletable": "int idle_table[9] = {1};",
        "tls": "__thread int own = 1;",
        "called": "void help(void); void called(void) {}" + CONSTRUCTOR + "{ help(); }",
        "again": shared_work.replace("NAME", "again").replace("volatile", "static volatile"),
        "once": shared_work.replace("NAME", "once").replace("volatile", "static volatile"),
        "idle": "void help_idle(void); extern int idle_table[]; int idle(void) "
                "{ return *idle_table; }" + CONSTRUCTOR + "{ help_idle(); }"
                "__attribute__((destructor)) static void end(void) { idle(); }",
        "resolved": "static void real(void) {} static void *choose(void) { return real; }"
                    'void chosen(void) __attribute__((ifunc("choose")));',
        "plugin": "void enlist(void);" + CONSTRUCTOR + "{ enlist(); }",
        "listed": "extern int plugins;" + CONSTRUCTOR + "{ plugins++; }",
        "greets": "#include <stdio.h>\n" + CONSTRUCTOR + '{ puts("hello"); }',
        "grumbles": '#include <stdio.h>\nvoid grumble(void) { fputs("no", stderr); }'
                    "static volatile int n;" + CONSTRUCTOR + "{ n++; }",
    }
    flags = [library(name, source) for name, source in sources.items()]
    library("preloaded", "void nothing(void) {}")
    executable = program("""#include <stdio.h>
        void called(void), again(void), list(void), chosen(void);
        extern int table[]; extern __thread int own; int plugins;
        int main(int argc, char **argv) {
            called(); again(); list(); fflush(stderr);
            if (argc > 1) chosen();
            return *table - own;
        }""", *flags, "-lm", "-Wl,-z,now")
    file = tool(executable, env={"LD_PRELOAD": executable.parent / "libpreloaded.so"}).file
    unused = ["idlehelper", "idletable", "once", "idle", "resolved", "grumbles"]
    assert uses(libprof, file) == {
        **dict.fromkeys(unused, "no"),
        **dict.fromkeys(["helper", "registry", "called", "again"], "yes"),
        **dict.fromkeys(["table", "tls"], "data"),
        **dict.fromkeys(["plugin", "listed", "greets"], "constructor"),
        "preloaded": "unknown"}
    rows = table(libprof, file)
    found = findings(file)
    assert set(found) == {"libm.so.6", *(f"lib{name}.so" for name in unused)}
    assert all(abs(saving - rows[name]["estimated_ns"]) <= len(KINDS)
               for name, saving in found.items())
    assert [row["needed_by"] for name, row in rows.items() if "preload" in name] in (
        ["Valgrind", "LD_PRELOAD"], ["LD_PRELOAD", "Valgrind"])


def test_library_that_is_profiled_or_is_a_part_of_libc(tool, libprof, library, program):
    flags = [library(name, f"void {name}(void) {{}}") for name in ("busy", "idle")]
    executable = program("double cbrt(double); void busy(void);"
                         "int main(int argc, char **argv) { busy(); return cbrt(argc) < 0; }",
                         *flags, "-lm")
    file = tool("--library=libbusy", "--library=libidle", executable).file
    assert uses(libprof, file) == {"busy": "yes", "idle": "no"}
    assert table(libprof, file)["libm.so.6"]["used"] == "yes"


def test_finding_stands_at_the_dlopen_call(tool, libprof, library, program):
    library("cxx", "struct A { ~A(); } a; volatile int n; A::~A() { n++; }", compiler="g++")
    library("variable", "int variable;")
    file = tool(program("""#include <dlfcn.h>
        int main(void) {
            dlopen("libcxx.so", RTLD_NOW);
            return *(int *)dlsym(dlopen("libvariable.so", RTLD_NOW), "variable");
        }""")).file
    assert uses(libprof, file) == {"cxx": "no", "variable": "data"}
    assert {"libcxx.so", "libstdc++.so.6", "libm.so.6"} <= set(findings(file))
    first = as_csv(libprof, "findings", file)[0]
    assert (first["kind"], first["function"], first["line"]) == ("unused-library", "dlopen", "3")
    assert 50 < float(first["saving_percent"]) < 100


def test_what_a_runtime_needs_is_no_finding(tool, libprof, program):
    file = tool(program('#include <iostream>\nint main() { std::cout << "hello"; }',
                        compiler="g++")).file
    assert (table(libprof, file)["libm.so.6"]["used"], findings(file)) == ("no", {})


def test_only_a_direct_dependency_that_could_go_is_named(tool, libprof, library, program):
    shared = library("shared", "void shared(void) {}")
    idle = library("idle", "void idle(void) {}", library("deep", "void deep(void) {}"))
    busy = library("busy", "void busy(void) {}", library("hidden", "void hidden(void) {}"), shared)
    file = tool(program("void busy(void); int main(void) { busy(); }", idle, shared, busy)).file
    found, = as_json(libprof, "findings", "--all", file)["findings"]
    assert found["evidence"] == "1 library was loaded and never used: libidle.so."
    savings = findings(file)
    assert found["saving_ns"] == savings["libidle.so"] + savings["libdeep.so"]


def test_rusts_unwinder_is_no_finding(tool, libprof, tmp_path):
    (tmp_path / "idle.rs").write_text("fn main() {}")
    run("rustc", "idle.rs", cwd=tmp_path)
    file = tool("./idle").file
    assert table(libprof, file)["libgcc_s.so.1"]["used"] == "no"
    assert as_json(libprof, "findings", "--all", file)["findings"] == []


def test_loading_that_fails_or_nests_or_races(tool, libprof, library, program):
    library("broken", "void absent(void); void broken(void) { absent(); }")
    library("inner", "void inner(void) {}")
    library("outer", "#include <dlfcn.h>\n" + CONSTRUCTOR + '{ dlopen("libinner.so", RTLD_NOW); }')
    library("round", "void turn(void) {}")
    library("busy", "void turn(void) {}")
    file = tool(program("""#include <dlfcn.h>
        #include <pthread.h>
        static void *load(void *name) {
            for (int i = 0; i < 20; i++) {
                void *library = dlopen(name, RTLD_LAZY);
                void (*turn)(void) = dlsym(library, "turn");
                if (((char *)name)[3] == 'b' && i == 10) turn();
                dlclose(library);
            }
            return 0;
        }
        int main(void) {
            pthread_t other;
            pthread_create(&other, 0, load, "libround.so");
            load("libbusy.so");
            pthread_join(other, 0);
            for (int i = 0; i < 2; i++) {
                dlopen(i ? "libmissing.so" : "libbroken.so", RTLD_NOW);
                for (volatile int j = 0; j < 2000000; j++);
            }
            return !dlopen("libouter.so", RTLD_NOW);
        }""")).file
    assert uses(libprof, file) == {"broken": "no", "inner": "no", "outer": "no", "round": "no",
                                   "busy": "yes"}
    functions = by_name(as_json(libprof, "flat", "--all", file)["functions"])
    whole = sum(functions[name]["inclusive"] for name in ("(dynamic loader)", "dlopen", "dlsym"))
    assert 0.9 * whole < total(table(libprof, file)) <= whole


TWO_LIBRARIES = """
    #include <stdlib.h>
    #include <sys/wait.h>
    #include <unistd.h>
    #include <valgrind/callgrind.h>
    void late(void);
    int main(void) { %s; return 0; }"""


@pytest.fixture
def late_and_idle(library, program):
    flags = [library(name, f"void {name}(void) {{}}") for name in ("late", "idle")]
    return lambda body: program(TWO_LIBRARIES % body, *flags)


@pytest.mark.parametrize("body", [
    "CALLGRIND_DUMP_STATS; late(); CALLGRIND_DUMP_STATS",
    "if (!fork()) late(); wait(0)",
    "if (!fork()) { if (!fork()) late(); } wait(0)",
    'late(); if (!fork()) execl("/bin/true", "true", NULL); wait(0)',
    'late(); if (system("true")) abort()',
    'late(); execl("/bin/true", "true", NULL)',
    "CALLGRIND_TOGGLE_COLLECT; late()",
])
def test_use_anywhere_in_the_run_counts(tool, libprof, late_and_idle, tmp_path, body):
    files = tool(late_and_idle(body)).files
    libprof("merge", "-o", "merged", *files)
    assert uses(libprof, "merged") == {"late": "yes", "idle": "no"}
    assert list(findings(*files)) == list(findings(tmp_path / "merged")) == ["libidle.so"]
    saving = findings(*files)["libidle.so"]
    assert abs(saving - table(libprof, "merged")["libidle.so"]["estimated_ns"]) < saving / 100


def test_finding_is_shown_only_with_the_dump_that_holds_its_cost(tool, libprof, late_and_idle):
    last, dump = tool(late_and_idle("CALLGRIND_DUMP_STATS; late()")).files
    assert uses(libprof, dump) == {"late": "not yet", "idle": "not yet"}
    assert [[row["kind"] for row in as_csv(libprof, "findings", "--all", *files)]
            for files in ([dump], [last], [dump, last])] == [[], [], ["unused-library"]]


def test_child_that_outlives_its_parent_may_use_anything(tool, libprof, late_and_idle, tmp_path):
    result = tool(late_and_idle(
        "int ends[2]; char byte; if (pipe(ends)) abort();"
        "if (!fork() && !close(ends[1]) && !read(ends[0], &byte, 1)) late()"))
    assert uses(libprof, f"libprof.out.{result.pid}") == {"late": "unknown", "idle": "unknown"}
    assert not findings(*result.files)


def test_program_that_could_not_start(tool, libprof, late_and_idle, tmp_path):
    executable = late_and_idle("late()")
    (tmp_path / "libidle.so").unlink()
    file = tool(executable, status=127).file
    assert (uses(libprof, file), findings(file)) == ({"late": "not yet"}, {})


@pytest.mark.parametrize("option, body", [
    ("--instr-atstart=no", "CALLGRIND_START_INSTRUMENTATION"),
    ("--instr-atstart=yes", "CALLGRIND_ZERO_STATS"),
    ("--findings=no", "late()"),
])
def test_start_that_was_not_counted(tool, libprof, late_and_idle, option, body):
    file = tool(option, late_and_idle(body)).file
    assert (uses(libprof, file), findings(file)) == ({}, {})


def test_report(tool, libprof, late_and_idle, cc):
    file = tool("--metric=wall", late_and_idle("late()")).file
    assert 0 < total(table(libprof, file)) <= loader_cost(libprof, file)
    assert [row["name"] for row in as_csv(libprof, "startup", "--unused", file)] == ["libidle.so"]
    lines = words(libprof("startup", file).stdout)
    assert lines[1].startswith("Never used: 1,") and lines[-1].startswith("Total ")
    assert any(re.fullmatch(r"libidle\.so no .* program", line) for line in lines)

    static = tool(cc(EMPTY_MAIN, "-static", name="static")).file
    assert "records no loading" in libprof("startup", static).stdout
    assert as_json(libprof, "startup", static)["libraries"] == []
