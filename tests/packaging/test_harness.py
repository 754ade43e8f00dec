"""The tests must not depend on how they were started, nor leave processes behind."""

import os
import signal
import subprocess
import sys

import pytest

import harness


def test_programs_start_with_default_signals():
    status = harness.run("grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status").stdout
    masks = [int(mask, 16) for mask in status.split()[1::2]]
    assert [number for number in signal.valid_signals()
            if any(mask >> number - 1 & 1 for mask in masks)] == []


def test_the_same_under_a_parent_that_ignores_and_blocks_some():
    def spoil_signals():
        for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
            signal.signal(number, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM, signal.SIGUSR1])

    harness.run(sys.executable, "-m", "pytest", "-q",
                f"{__file__}::test_programs_start_with_default_signals", preexec_fn=spoil_signals)


def test_a_timeout_kills_the_children_too():
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe:
        with pytest.raises(subprocess.TimeoutExpired):
            harness.run("sh", "-c", "(sleep 20; echo survived) & wait", stdout=writing, timeout=0.5)
        os.close(writing)
        assert pipe.read() == b""


@pytest.mark.parametrize("reason, status", [("there is no micromamba", 1),
                                            ("no SHA in this CPU", 0)])
def test_an_avoidable_skip_fails_in_ci(reason, status, tmp_path):
    (tmp_path / "test_skip.py").write_text(f"import pytest\ndef test(): pytest.skip({reason!r})\n")
    harness.run(sys.executable, "-m", "pytest", "-p", "conftest", "test_skip.py", cwd=tmp_path,
                status=status, env={"LIBPROF_STRICT_SKIPS": 1,
                                    "PYTHONPATH": f"{harness.TESTS}:{harness.TESTS}/support"})
