"""scripts/tally, on the output of a real pytest."""

import sys

import pytest

import harness

SUITE = """
import os
import pytest

@pytest.mark.parametrize("name", ["a - 1", "a - 2", "b", "c"])
def test_one(name):
    assert name not in os.environ["FAILING"], os.getcwd()
"""


@pytest.fixture
def log(tmp_path):
    (tmp_path / "test_suite.py").write_text(SUITE)

    def make(name, failing="", *options):
        (tmp_path / name).mkdir(parents=True)
        result = harness.run(sys.executable, "-m", "pytest", "-q", "-ra", *options,
                             tmp_path / "test_suite.py", cwd=tmp_path / name, status=None,
                             env={"FAILING": failing, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1})
        (tmp_path / name / "log").write_text(result.stdout)
        return tmp_path / name / "log"
    return make


def tally(*logs):
    result = harness.run(harness.SOURCE / "scripts/tally", *logs, status=None)
    return result.stdout.splitlines()[-1], result.returncode


def test_each_test_counts_once(log):
    clean, again = log("clean"), log("again", "", "-k", "b")
    one, two = log("one", "a - 1"), log("deeper/two", "a - 1, a - 2")
    assert tally(clean, again, clean) == ("4 passed, 0 failed", 0)
    assert tally(clean, one) == tally(one, clean) == ("3 passed, 1 failed", 1)
    assert tally(clean, one, two) == tally(one, two) == ("2 passed, 2 failed", 1)


def test_a_run_that_never_reached_its_tests_is_a_failure(log, tmp_path):
    clean = log("clean")
    (tmp_path / "broken").write_text("make: *** [all] Error 2\n")
    for other in "broken", "absent":
        assert tally(clean, tmp_path / other) == ("4 passed, 1 failed", 1)
