"""--library profiles another library by the same rule."""

import pytest

import reader

SHAPES = """
    #include <unistd.h>
    __attribute__((noipa)) int shape_side(void) { return getppid() >= 0; }
    int shape_area(void) { return shape_side() * shape_side(); }
    int shape_each(int visit(void)) { return visit() + visit(); }
    int shape_surface(void) __attribute__((alias("shape_area")));
"""
USER = """
    #include <unistd.h>
    int shape_side(void), shape_area(void), shape_surface(void), shape_each(int visit(void));
    int visit(void) { return shape_side(); }
    int main(void)
    {
        int sum = getuid() != (uid_t)-1;
        for (int i = 0; i < 5; i++) sum += shape_area();
        return sum + shape_surface() + shape_each(visit) != 9;
    }
"""
SHAPE_CALLS = {"shape_area": 5, "shape_surface": 1, "shape_each": 1, "shape_side": 2}


@pytest.fixture
def program(cc):
    return cc(USER, cc(SHAPES, "-shared", "-fPIC", name="libshapes.so.1"))


@pytest.mark.parametrize("glob", ["libshapes*", "libshapes.so.1", "lib?hapes.so.*"])
def test_only_the_chosen_library_counts(glob, program, tool):
    result = tool(f"--library={glob}", program)
    profile = reader.read_whole(result.file)
    assert profile.calls == SHAPE_CALLS
    assert profile.arcs["shape_each", "visit"] == 2
    assert reader.summary_rows(result.log)["shape_area"].calls == 5


@pytest.mark.parametrize("flags", ["-O0", "-O2", "-O2 -fno-plt"])
def test_a_function_holds_what_libc_did_for_it(flags, cc, tool):
    library = cc("""
        #include <stdlib.h>
        #include <string.h>
        void wipe(char *bytes) { memset(bytes, 1, 1 << 20); }
        void order(char *bytes, int compare()) { qsort(bytes, 1000, 1, compare); bytes[0] = 0; }
        """, "-shared", "-fPIC", *flags.split(), name="libbytes.so")
    program = cc("""
        void wipe(char *), order(char *, int compare());
        char bytes[1 << 20];
        int compare() { return 0; }
        int main(void) { for (int i = 0; i < 3; i++) wipe(bytes); order(bytes, compare); }
        """, library, "-Wl,-z,now")
    alone = reader.read_whole(tool("--library=libbytes*", program).file)
    both = reader.read_whole(tool("--library=libbytes*", "--library=libc", program).file)

    assert alone.calls == {"wipe": 3, "order": 1}
    assert alone.arcs["order", "compare"] == both.arcs["qsort", "compare"] > 1000
    for ours, libcs in ("wipe", "memset"), ("order", "qsort"):
        assert alone.instructions[ours] == both.instructions[ours] + both.instructions[libcs]


def test_libc_names_the_default_set(program, tool):
    default = reader.read_whole(tool(program).file).calls
    assert default["getppid"] == 14 and not default.keys() & SHAPE_CALLS.keys()
    assert reader.read_whole(tool("--library=libc", program).file).calls == default


def test_two_libraries_at_once(program, tool):
    calls = reader.read_whole(tool("--library=libc", "--library=libshapes*", program).file).calls
    assert {name: calls[name] for name in SHAPE_CALLS} == SHAPE_CALLS
    assert calls["getuid"] == 1


def test_glob_that_matches_nothing_is_reported(program, tool):
    result = tool("--library=libshaeps*", program)
    assert not reader.read_whole(result.file).calls
    assert any("libshaeps*" in warning for warning in reader.warnings(result.log))


def test_sqlite_api(tool):
    result = tool("--library=libsqlite3*", "--top=0", "sqlite3", ":memory:",
                  "select 1 union all select 2 union all select 3")
    calls = reader.read_whole(result.file).calls
    assert result.stdout == "1\n2\n3\n"
    assert all(name.startswith("sqlite3_") for name in calls)
    assert calls["sqlite3_open_v2"] == 1 and calls["sqlite3_step"] >= 4
    assert reader.summary_rows(result.log)["sqlite3_step"].calls == calls["sqlite3_step"]
