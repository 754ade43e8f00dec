"""The inner functions of library calls: sampled by default, and followed with --inside."""

import re
from functools import partial

import pytest

import harness
from harness import COMMAND, TESTS, VALGRIND, run
from reports import as_json, stacks

LIBRARY = """static volatile int sink;
static __attribute__((noinline)) void short_loop(void) { for (int i = 0; i < 100; i++) sink++; }
static __attribute__((noinline)) void long_loop(void) { for (int i = 0; i < 300; i++) sink++; }
static __attribute__((noinline)) void no_loop(void) { asm(".rept 1000\\n nop\\n .endr"); }
void work(void) { short_loop(), long_loop(), no_loop(), sink++; }"""
CALLER = "void work(void); int main(void) { for (int i = 0; i < 2000; i++) work(); }"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """The profiles of one program: by default, with --inside, and from callgrind."""
    folder = tmp_path_factory.mktemp("inside")
    program = harness.compile_source(folder, TESTS / "programs/inner-calls.c", "-Wl,-z,now")
    run(VALGRIND, "--tool=callgrind", "--separate-recs=1", "--callgrind-out-file=peer", program,
        cwd=folder)
    return {"program": program, "callgrind": folder / "peer",
            "default": harness.run_tool(folder, program).file,
            "inside": harness.run_tool(folder, "--inside=qsort", "--inside=*printf", program).file}


libprof = partial(run, COMMAND)


def without_clone(name):
    """Text shows a name without a suffix such as .isra.0."""
    return re.sub(r"\.(isra|part|constprop)\.\d+", "", name)


def inner(function, profile, figure="inner_instructions"):
    return {without_clone(row["item"]): row["value"]
            for row in as_json(libprof, "show", function, profile)["figures"]
            if row["figure"] == figure}


def shares(costs):
    return {name: 100 * cost / sum(costs.values()) for name, cost in costs.items()}


def test_followed_calls_have_callgrinds_counts(runs):
    peer = {without_clone(row["name"]): row
            for row in as_json(libprof, "flat", "--all", runs["callgrind"])["functions"]}
    for function, least in ("snprintf", 6), ("qsort", 1):
        costs, calls = (inner(function, runs["inside"], figure)
                        for figure in ("inner_instructions", "inner_calls"))
        # Other calls use the string functions too, and pthread_create may format a name.
        shared = re.compile("mem|str|printf_buffer|vsnprintf|^snprintf")
        compared = [name for name, cost in costs.items()
                    if cost > sum(costs.values()) / 100 and not shared.search(name)]
        assert len(compared) >= least
        assert ({name: (costs[name], calls[name]) for name in compared} ==
                {name: (peer[name]["self"], peer[name]["calls"]) for name in compared})


def test_samples_are_near_the_exact_shares(runs):
    sampled, exact = (shares(inner("snprintf", runs[kind])) for kind in ("default", "inside"))
    assert max(abs(sampled.get(name, 0) - share) for name, share in exact.items()) < 5
    shown = libprof("show", "snprintf", runs["default"]).stdout
    assert re.search(rf"samples.*\n.*Inner function\n *[\d.]+ +{max(sampled, key=sampled.get)}\n",
                     shown)
    assert "samples" not in libprof("show", "snprintf", runs["inside"]).stdout


@pytest.mark.parametrize("report", [["flat", "--all"], ["findings", "--all"], ["paths", "qsort"]])
def test_following_changes_no_other_report(runs, report):
    default, inside = (libprof(*report, "--format=csv", runs[kind]).stdout
                       for kind in ("default", "inside"))
    assert default == inside


def test_the_gate_sees_no_change(runs):
    for pair in (runs["default"], runs["inside"]), (runs["inside"], runs["default"]):
        libprof("diff", "--max-increase=0", "--min-calls=0", "--min-cost=0", *pair)


def test_inner_functions_stand_under_their_call(runs, tmp_path):
    costs = inner("snprintf", runs["inside"])
    name = max(costs, key=costs.get)
    default, inside = (stacks(libprof("folded", runs[kind]).stdout)
                       for kind in ("default", "inside"))
    assert sum(default.values()) == sum(inside.values())
    ending_there = {stack: cost for stack, cost in inside.items() if stack.endswith(";" + name)}
    assert sum(ending_there.values()) == costs[name]
    assert all("print_numbers;snprintf;" in stack for stack in ending_there)
    assert "print_numbers" in libprof("paths", name, runs["inside"]).stdout
    assert name in libprof("tree", runs["inside"]).stdout
    assert f"{costs[name]:,} instructions" in libprof("callers", name, runs["inside"]).stdout

    libprof("merge", "-o", tmp_path / "sum", runs["inside"], runs["inside"])
    assert inner("snprintf", tmp_path / "sum")[name] == 2 * costs[name]
    annotated = run("callgrind_annotate", "--auto=no", tmp_path / "sum")
    assert re.search(rf"(?m)^ *{2 * costs[name]:,} .*:{name}[ .]", annotated.stdout)
    assert not annotated.stderr


def test_asking_for_an_inner_function_names_the_option(runs):
    name, *_ = inner("snprintf", runs["default"])
    assert "--inside=snprintf" in libprof("callers", name, runs["default"], status=2).stderr
    assert "--inside" in libprof("callers", "never_sampled", runs["default"], status=2).stderr


def test_following_every_function(runs, tool):
    """A thread's start is part of pthread_create, and qsort calls malloc as the program does."""
    followed = tool("--inside=*", runs["program"]).file
    assert "start_thread" in inner("pthread_create", followed)
    callers = libprof("callers", "malloc", followed).stdout
    assert "malloc'inner" in callers and "qsort" in callers and "main" in callers


def test_options_that_cannot_apply(runs, tool):
    assert "--inside=nosuch" in tool("--inside=nosuch", "/bin/true").log
    assert "needs --metric" in tool("--inside=free", "--metric=wall", "/bin/true", status=1).log


@pytest.mark.parametrize("flags", [[], ["-m32"]], ids=str)
def test_another_library_with_and_without_symbols(cc, tool, tmp_path, flags):
    library = cc(LIBRARY, "-shared", "-fPIC", *flags, name="libwork.so")
    program = cc(CALLER, library, *flags)
    followed = tool("--library=libwork", "--inside=work", program).file
    assert inner("work", followed, "inner_calls")["no_loop"] == 2000
    exact = shares(inner("work", followed))

    # The size of the environment changes the loader's work, and must not move the samples.
    first, second = (inner("work", tool("--library=libwork", program, env={"PAD": pad}).file)
                     for pad in ("", "x" * 999))
    assert first == second
    assert max(abs(shares(first).get(name, 0) - share) for name, share in exact.items()) < 5

    run("strip", library)
    stripped = tool("--library=libwork", program).file
    assert sorted(inner("work", stripped).values()) == sorted(first.values())
    assert "libwork.so has no names" in libprof("show", "work", stripped).stdout
