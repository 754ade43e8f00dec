"""One run notices a cost that rises or falls with each repeat, and is quiet about its look-alikes.

Each program in findings/rising takes the name of a form. A comment with that name marks its line.
"""

import re

import pytest

from harness import TESTS, run
from reports import as_json

FOLDER = TESTS / "programs/findings/rising"
COMPILERS = {".c": ["gcc", "-O2"], ".cpp": ["g++", "-O2"], ".rs": ["rustc", "-O"]}

# The repeats of each form, the word for its direction, and words of the remedy.
FORMS = [
    ("forms.c", "nest", 3000, "rose", "hash table"),
    ("forms.c", "shrinking", 3000, "fell", "Sort"),
    ("forms.c", "random_exit", 3000, "rose", "hash table"),
    ("forms.c", "callee", 3000, "rose", "hash table"),
    ("forms.c", "rounds", 12000, "rose", "hash table"),
    ("forms.c", "calling_loop", 1500, "rose", "hash table"),
    ("forms.c", "recursion", 1000, "rose", "hash table"),
    ("forms.c", "refresh", 3000, "rose", "hash table"),
    ("forms.cpp", "unique", 4000, "rose", "std::"),
    ("forms.cpp", "erasing", 1500, "fell", "in one pass"),
    ("forms.cpp", "ranking", 2000, "rose", "std::"),
    ("forms.rs", "containing", 4000, "rose", "HashSet"),
    ("forms.rs", "indexing", 10500, "rose", "HashSet"),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rising")

    def build(name):
        program = folder / name.replace(".", "_")
        if not program.exists():
            run(*COMPILERS[(FOLDER / name).suffix], "-g", FOLDER / name, "-o", program)
        return program
    return build


@pytest.fixture
def findings(built, tool, libprof):
    def profile(name, form, *options):
        ran = tool(*options, built(name), form)
        assert ran.stdout
        found = as_json(libprof, "findings", "--all", ran.file)["findings"]
        return [row for row in found if row["saving_percent"] >= 3], ran.log
    return profile


def marked_line(name, form):
    line, = [number for number, text in enumerate((FOLDER / name).read_text().splitlines(), 1)
             if re.search(rf"/[*/].* {form}\b", text)]
    return line


def figures(finding):
    return [int(figure.replace(",", "")) for figure in re.findall(r"\d[\d,]*", finding["evidence"])]


@pytest.mark.parametrize("name, form, repeats, direction, word", FORMS,
                         ids=[form for _, form, *_ in FORMS])
def test_a_form_is_one_finding_on_its_line(findings, name, form, repeats, direction, word):
    (found,), summary = findings(name, form)
    assert (found["kind"], found["line"]) == ("rising-cost", marked_line(name, form))
    assert found["saving_percent"] > 60
    assert figures(found)[0] == pytest.approx(repeats, rel=0.01)
    assert direction in found["evidence"]
    assert word in found["remedy"] and "libprof growth" in found["remedy"]
    assert found["evidence"] in summary


@pytest.mark.parametrize("name, form", [
    ("forms.c", "refresh"), ("forms.c", "shrinking"), ("forms.cpp", "unique"),
    ("forms.cpp", "erasing"), ("forms.rs", "containing")])
def test_a_remedy_gives_the_same_output_at_less_cost(built, tool, libprof, name, form):
    def output_and_cost(form):
        ran = tool(built(name), form)
        return ran.stdout, as_json(libprof, "findings", ran.file)["estimated_ns"]
    (output, cost), (mended_output, mended_cost) = map(output_and_cost, [form, form + "_mended"])
    assert mended_output == output and mended_cost < cost / 2


def test_the_highest_cost_is_twice_the_average(built, tool, libprof):
    ran = tool(built("forms.c"), "callee")
    calls, highest = figures(as_json(libprof, "findings", ran.file)["findings"][0])
    search, = [row for row in as_json(libprof, "flat", "--all", ran.file)["functions"]
               if row["name"] == "position_of"]
    assert highest == pytest.approx(2 * search["self"] / calls, rel=0.02)


@pytest.mark.parametrize("option", ["--metric=wall", "--metric=estimate", "--detail=line"])
def test_the_mode_changes_nothing(findings, option):
    (found,), _ = findings("forms.c", "nest", option)
    assert (found["kind"], found["line"]) == ("rising-cost", marked_line("forms.c", "nest"))


@pytest.mark.parametrize("form", ["sorting", "rescanning"])
def test_a_kind_that_names_the_cause_comes_instead(findings, form):
    (found,), _ = findings("forms.c", form)
    assert (found["kind"], found["line"]) == ("rescan", marked_line("forms.c", form))


@pytest.mark.parametrize("form", ["step", "warm_up", "hill", "longer_items", "longer_items_inline",
                                  "longer_input", "tree", "longer_strings", "sieve", "rare_event",
                                  "picture"])
def test_a_look_alike_is_no_finding(findings, form):
    found, _ = findings("innocent.c", form)
    assert [row for row in found if row["kind"] == "rising-cost"] == []
