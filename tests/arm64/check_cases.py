"""Runs the programs of tests/cases on arm64."""

import pytest

from test_cases import Case, all_cases, check_case

CANNOT_BE_EMULATED = {
    "exit-from-thread": "under qemu, Valgrind never ends a blocked thread, with --tool=none either",
    "vfork-exec": "the kernel cannot execute an arm64 program",
}


def arm64_cases():
    for case in all_cases():
        if case.source.parent.name != "cases" or "clang" in case.variant:
            continue
        yield case
        if case.variant in (["O0"], ["O2"]):
            yield Case(case.source, [*case.variant, "branch-protection"])


@pytest.mark.parametrize("case", arm64_cases(), ids=str)
def test_case(case, tool, tmp_path):
    if case.source.stem in CANNOT_BE_EMULATED:
        pytest.skip(f"{case.source.name}: {CANNOT_BE_EMULATED[case.source.stem]}")
    check_case(case, tool, tmp_path)
