"""Fixtures. LIBPROF_BUILD names the build directory; `make check` sets it.

Each fixture is a function that works in the test's own tmp_path. Those that run something take
the keywords of harness.run, and fail unless the exit status is `status` (0 by default).
A fixture of wider scope can call the functions of harness.py with a directory of its own.
"""

import ctypes
import os
import re
import signal
from functools import partial

import pytest

pytest.register_assert_rewrite("harness", "reader")

import harness  # noqa: E402 (its assertions are rewritten only if it is imported afterwards)


def pytest_itemcollected(item):
    if "tool" in item.fixturenames:
        item.add_marker("tool")


# No package or setting of CI's can remove these causes of a skip.
UNAVOIDABLE = re.compile("|".join([
    "Valgrind or the kernel refuses", "in this CPU", "is in x86-64 assembly",
    "this (machine|system) (does not allow|allows no)", "could not fetch"]))


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    """With LIBPROF_STRICT_SKIPS set, as in CI, any other skip is a failure."""
    report = (yield).get_result()
    if report.skipped and os.environ.get("LIBPROF_STRICT_SKIPS"):
        reason = report.longrepr[2]
        if not UNAVOIDABLE.search(reason):
            report.outcome, report.longrepr = "failed", f"CI could avoid this skip. {reason}"


@pytest.fixture(scope="session", autouse=True)
def default_signals():
    """Programs inherit ignored and blocked signals, as from nohup or a shell's `&`, but no handler.
    So a handler that does nothing keeps pytest safe from a signal, and gives programs the default.
    Python sets handlers only in the main thread, where a worker of xdist may not be running."""
    libc = ctypes.CDLL(None)
    for number in signal.valid_signals():
        if signal.getsignal(number) == signal.SIG_IGN:
            libc.signal(number, libc.getpid)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


@pytest.fixture
def libprof(tmp_path):
    """libprof("flat", path) runs the command, and returns a subprocess.CompletedProcess."""
    return partial(harness.run, harness.COMMAND, cwd=tmp_path)


@pytest.fixture
def libprof_sanitized(tmp_path):
    """The same under ASan and UBSan, whose reports end it with status 99."""
    return partial(harness.run, harness.BUILD / "tests/libprof-sanitized", cwd=tmp_path,
                   env={"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"})


@pytest.fixture
def needs_32_bits():
    if "x86-linux" not in harness.CONFIG["platforms"]:
        pytest.skip("this Valgrind has no 32-bit platform")


@pytest.fixture
def cc(request, tmp_path):
    """cc(text_or_path, "-O2", name="prog", compiler="gcc") returns the program's path."""
    def compile_if_runnable(source, *flags, **options):
        if "-m32" in flags:
            request.getfixturevalue("needs_32_bits")
        return harness.compile_source(tmp_path, source, *flags, **options)

    return compile_if_runnable


@pytest.fixture
def tool(tmp_path):
    """tool("--top=0", program, "arg") runs it under the tool, and returns a harness.ToolRun."""
    return partial(harness.run_tool, tmp_path)
