"""Every test of the page runs in both browsers. Each is started once, as that takes seconds."""

import json

import pytest

import browsers
import harness
from driver import Page

LOOP = """#include <string.h>
int main(int argc, char **argv)
{
    size_t total = 0; /* </script><b> */
    for (int i = 0; i < 1000; i++)
        total += strlen(argv[0]);
    if (argc > 5)
        return 2;
    return total == 0;
}
"""


@pytest.fixture(scope="session", params=[browsers.Chromium, browsers.Firefox])
def browser(request, tmp_path_factory):
    started = request.param(tmp_path_factory.mktemp("browser"))
    yield started
    started.close()


@pytest.fixture
def page(browser, tmp_path):
    """Also holds the page to a silent console, and to loading nothing but itself."""
    page = Page(browser, tmp_path)
    yield page
    assert browser.complaints() == []
    assert page.evaluate("performance.getEntriesByType('resource').map(e => e.name)") == []


@pytest.fixture
def report(tmp_path):
    """report("flat", path) is that command's JSON."""
    return lambda command, *arguments, cwd=tmp_path: json.loads(
        harness.run(harness.COMMAND, command, "--format=json", *arguments, cwd=cwd).stdout)


@pytest.fixture(scope="session")
def profiles(tmp_path_factory):
    """Builds a program and returns its profile, for a fixture that both browsers share."""
    def profile(source, *flags, compiler="gcc", options=()):
        directory = tmp_path_factory.mktemp("profile")
        program = harness.compile_source(directory, source, *flags, compiler=compiler)
        return harness.run_tool(directory, "-q", *options, program).file

    return profile


@pytest.fixture(scope="session")
def loop_profile(profiles):
    return profiles(LOOP, "-O0", options=["--detail=line"])


@pytest.fixture(scope="session")
def cpp_profile(profiles):
    folder = harness.TESTS / "page"
    return profiles(folder / "words.cpp", folder / "count.cpp", "-O0", compiler="g++",
                    options=["--detail=line"])
