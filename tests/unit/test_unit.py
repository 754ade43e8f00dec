"""Runs the C programs of tests/unit, which `make check` builds under ASan and UBSan."""

import pytest

from harness import BUILD, TESTS, run

PROGRAMS = sorted(source.stem for source in TESTS.glob("unit/test_*.c"))
PROGRAMS.append("test_flow_without_push")


@pytest.mark.parametrize("name", PROGRAMS)
def test_unit(name, tmp_path):
    run(BUILD / "tests/unit" / name, cwd=tmp_path)
