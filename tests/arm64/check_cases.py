"""Runs the programs of tests/programs/cases on arm64."""

import pytest

from test_cases import Case, all_cases, check_case

NEEDS_LINES = "only lines tell its code from libc's, and qemu cannot start the helper"
CANNOT_BE_EMULATED = {
    "exit-from-thread": "under qemu, Valgrind never ends a blocked thread, with --tool=none either",
    "vfork-exec": "the kernel cannot execute an arm64 program",
    "veneers:lld+static": NEEDS_LINES,
    "linking:static+sorted-sections": NEEDS_LINES,
}
QUICK = """aliases callback-tail-call calls-without-locals coroutine-own-switch coroutine-ping-pong
    exception-through-qsort fork-in-thread ifunc-names longjmp-deep signal-nested static-exe
    tail-call-wrappers thread-cancel tls-descriptors veneers""".split()


def arm64_cases():
    for case in all_cases():
        if case.source.parent.name != "cases" or "clang" in case.variant:
            continue
        yield pytest.param(case, marks=pytest.mark.slow)
        if case.variant in (["O0"], ["O2"]):
            is_quick = case.variant == ["O2"] and case.source.stem in QUICK
            yield pytest.param(Case(case.source, [*case.variant, "branch-protection"]),
                               marks=[] if is_quick else pytest.mark.slow)


@pytest.mark.parametrize("case", arm64_cases(), ids=str)
def test_case(case, tool, tmp_path):
    for name in case.source.stem, str(case):
        if name in CANNOT_BE_EMULATED:
            pytest.skip(f"{name}: {CANNOT_BE_EMULATED[name]}")
    check_case(case, tool, tmp_path)
