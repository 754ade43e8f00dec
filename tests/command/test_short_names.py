"""Names as people read and type them: short, as in the source, and alike across builds."""

import re

import pytest

import harness
from made_profiles import profile_text
from reports import as_csv, as_json, by_name, pick, words

SOURCES = harness.TESTS / "programs/names"
STRING = "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >"
APPEND = f"{STRING}::append(char const*)"
NAMES = {
    APPEND: "std::string::append",
    "void ns::put<int, long>(int)": "ns::put<int, ...>",
    "void ns::put<char, long>(int)": "ns::put<char, ...>",
    "ns::Shelf<int>::at(int) const": "ns::Shelf::at(int)",
    "ns::Shelf<int>::at(long) const": "ns::Shelf::at(long)",
    "pack.constprop.0": "pack",
    "barn::feed::h0123456789abcdef": "barn::feed",
}

# The two uses of `grab` are at lines 8 and 10.
HELPER = """\
    #include <stdlib.h>
    void *volatile kept;
    static inline __attribute__((always_inline)) void grab(int size)
    { kept = malloc(size); free(kept); }
    int main(int argc, char **argv)
    {
        for (int i = 0; i < 70; i++)
            grab(8);
        for (int i = 0; i < 300 * argc; i++)
            grab(24);
    }
"""


def calling(names, **options):
    return profile_text([(("main",), 1, 5)] + [(("main", name), 2, 100) for name in names],
                        **options)


@pytest.fixture
def view(libprof_sanitized, tmp_path):
    (tmp_path / "named").write_text(calling(NAMES))
    return libprof_sanitized


def chosen(view, name, file):
    return {row["function"] for row in as_csv(view, "show", name, file)}


def test_people_get_short_names_and_programs_full_ones(view):
    rows = view("flat", "--all", "named").stdout.splitlines()[2:]
    assert {row.split("  ")[0] for row in rows} == {*NAMES.values(), "main"}
    assert "| std::string::append |" in view("flat", "--all", "--format=markdown", "named").stdout
    assert set(NAMES) < set(by_name(as_csv(view, "flat", "--all", "named")))
    assert set(NAMES) < set(by_name(as_json(view, "flat", "--all", "named")["functions"]))


def test_only_listed_rows_lengthen_a_name(view):
    assert "\nns::put  " in view("flat", "--all", "--filter=put<int", "named").stdout
    assert "string::append  " in view("flat", "--all", "--filter=string::app", "named").stdout


def test_sentences_tell_the_chosen_functions_apart(view):
    assert set(re.findall(r"^(.*) \(demo", view("show", "put", "named").stdout, re.M)) == {
        "ns::put<int, ...>", "ns::put<char, ...>"}


def test_short_and_full_names_find_their_function(view):
    for full, short in NAMES.items():
        assert chosen(view, short, "named") == chosen(view, full, "named") == {full}
    assert chosen(view, "std::__cxx11::basic_string::append", "named") == {APPEND}
    assert "did you mean std::string::append?" in view("show", "apend", "named", status=2).stderr


def test_summary_has_short_names(view, tmp_path):
    (tmp_path / "library").write_text(calling(NAMES, library=NAMES))
    for command in "flat", "objects":
        text = view(command, "library").stdout
        assert "std::string::append" in text and "char_traits" not in text


def test_a_region_keeps_its_name(libprof, tool, cc):
    file = tool(cc("""
        #include <libprof.h>
        int main(void)
        {
            LIBPROF_REGION_BEGIN("load(config)");
            LIBPROF_REGION_END();
        }
    """, f"-I{harness.TESTS.parent}/libprof/include")).file
    assert "\nload(config)  " in libprof("flat", "--all", "--top=0", file).stdout


def test_name_in_the_source(libprof, tool, cc):
    file = tool(cc("""
        #include <fcntl.h>
        #include <stdio.h>
        int main(int argc, char **argv)
        {
            sscanf(argv[0], "%d", &argc);
            printf("%d\\n", argc);
            return open("/dev/null", O_RDONLY) < 0;
        }
    """, "-O2", "-g", "-D_FORTIFY_SOURCE=2", "-D_FILE_OFFSET_BITS=64")).file
    for name, symbol in [("sscanf", r"__isoc\d\d_sscanf"), ("printf", "__printf_chk"),
                         ("open", "open64")]:
        (found,) = chosen(libprof, name, file)
        assert re.fullmatch(symbol, found)
        assert f"taking {found} for '{name}'" in libprof("callers", name, file).stderr
        assert found in by_name(as_csv(libprof, "flat", f"--filter={name}", file))


def test_exact_name_comes_before_the_name_in_the_source(view, tmp_path):
    library = ["printf", "__printf_chk", "open64", "__open_2"]
    (tmp_path / "both").write_text(calling([*library, "File::open(int)"], library=library))
    assert chosen(view, "printf", "both") == {"printf"}
    assert "not counted here: __printf_chk" in view("show", "printf", "both").stderr
    assert chosen(view, "open", "both") == {"open64", "__open_2"}


def test_diff_matches_functions_that_link_time_optimisation_renames(libprof, tool, cc):
    files = [tool(cc(SOURCES / "ta.cpp", SOURCES / "tb.cpp", "-O2", "-flto=thin", "-fuse-ld=lld",
                     f"-DEDIT={edit}", compiler="clang++")).file for edit in (1, 2)]
    old, new = (re.search(r"text::width.*\.llvm\.\d+\]", file.read_text())[0] for file in files)
    assert old != new
    rows = as_csv(libprof, "diff", "--all", *files)
    assert pick([row for row in rows if "width" in row["name"]], "name", "status", "new_calls") == [
        (new, "same", "300")]
    assert "width" not in libprof("diff", "--all", *files).stdout


def test_diff_counts_a_split_function_once(view, tmp_path):
    (tmp_path / "old").write_text(profile_text([("main", 1, 5), ("main load", 9, 90)]))
    (tmp_path / "new").write_text(profile_text([
        ("main", 1, 5), ("main load", 9, 30), ("main load load.part.0", 4, 60)]))
    assert pick(as_csv(view, "diff", "--all", "old", "new")[3:], "name", "status") == [
        ("main", "same"), ("load", "same")]


def test_diff_names_the_use_of_an_inlined_helper_that_grew(libprof_sanitized, tool, cc):
    program = cc(HELPER, "-O2", "-g")
    command = "diff", "--max-increase=5%", tool(program).file, tool(program, "twice").file
    text = "\n".join(words(libprof_sanitized(*command, status=1).stdout))
    assert "from grab (inlined) (program.c:4)\nfrom main (program.c:10)" in text
    assert "most of all in grab (inlined) (program.c:4)\nfrom main (program.c:10)" in text
    report = as_json(libprof_sanitized, *command, status=1)
    assert pick(report["grown_path"][1:], "name", "line", "inlined") == [
        ("grab", 4, 1), ("main", 10, 0)]
    assert by_name(report["functions"])["malloc"]["caller"] == "main"
    assert libprof_sanitized("callers", "grab (inlined)", command[-1]).stdout.startswith("grab (")


@pytest.mark.parametrize("source, flags", [
    ("ledger.cpp", "-O2"), ("ledger.rs", "-O"), ("ledger.rs", "-Csymbol-mangling-version=v0")])
def test_no_row_is_wider_than_160_columns(source, flags, libprof, tool, tmp_path):
    harness.run("rustc" if source.endswith(".rs") else "g++", "-g", flags, SOURCES / source,
                "-o", "ledger", cwd=tmp_path)
    old = tool("./ledger").file
    run = tool("--detail=instruction", "./ledger", "twice")
    file = run.file
    assert "Waits" in run.log
    texts = [re.sub(r"(?m)^==\d+== ", "", run.log)]
    for command in (["flat", "--top=0"], ["flat", "--all", "--top=0"], ["objects"], ["threads"],
                    ["show", "*"], ["callers", "*"], ["loops", "--top=0"], ["asm", "post"],
                    ["source", source],
                    ["coverage", "--summary"], ["waits"], ["tree", "--threshold=0"],
                    ["paths", "malloc", "--top=0"]):
        texts.append(libprof(*command, file).stdout)
    for frames in [], ["--all-frames"]:
        texts.append(libprof("diff", "--all", "--top=0", "--max-increase=0%", *frames, old, file,
                             status=None).stdout)
    assert all(texts)
    assert not [line for text in texts for line in text.splitlines() if len(line) > 160]

    shown = [row.split("  ")[0] for row in texts[2].split("\n\n")[0].splitlines()[2:]]
    full = [row["name"] for row in as_csv(libprof, "flat", "--all", file)][1:]
    assert len(set(zip(shown, full))) == len(set(shown)) == len(set(full))
    for short, name in sorted(zip(shown, full), key=lambda pair: -len(pair[1]))[:5]:
        assert name in chosen(libprof, short, file)
