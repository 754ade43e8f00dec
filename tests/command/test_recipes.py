"""Runs the recipes of docs/ci.md, from its text, on a project with two tests."""

import os
import re
import shutil

import pytest

import harness
from reports import as_json, pick

PROJECT = harness.TESTS / "programs/suite/project"
PATH = f"{harness.COMMAND.parent}:{os.environ['PATH']}"


def recipe(heading):
    text = (harness.SOURCE / "docs/ci.md").read_text()
    return re.search(rf"^### {heading}.*?^```sh\n(.*?)^```", text, re.M | re.S)[1]


def slow_down(source):
    """Returns the number of the line that it adds."""
    text = source.read_text()
    source.write_text(text.replace("// slower: ", ""))
    return text[:text.index("// slower: ")].count("\n") + 1


@pytest.mark.parametrize("heading, source", [
    ("Meson", "count.c"), ("Automake", "count.c"), ("Cargo", "src/lib.rs")])
def test_a_recipe_finds_the_slower_test_across_folders(libprof, tmp_path, heading, source):
    old = shutil.copytree(PROJECT, tmp_path / "a", copy_function=shutil.copyfile)
    old.chmod(0o755)
    if heading == "Automake":
        harness.run("autoreconf", "--install", cwd=old)
    new = shutil.copytree(old, tmp_path / "a-folder-with-a-much-longer-name")
    line = slow_down(new / source)
    for folder, out in (old, "old profiles"), (new, "new profiles"):
        harness.run("sh", "-ec", recipe(heading), cwd=folder,
                    env={"OUT": tmp_path / out, "PATH": PATH})
    tests = as_json(libprof, "diff", "--max-total-increase=5%", "old profiles", "new profiles",
                    status=1)["tests"]
    assert [(test["test"].split()[0], test["result"]) for test in tests] == [
        ("digits", "grew"), ("steady", "ok")]
    assert pick(tests, "line")[0] == (line,) and tests[0]["file"].endswith(source)


def test_the_job_compares_a_ctest_suite_with_its_base_branch(tmp_path):
    checkout = shutil.copytree(PROJECT, tmp_path / "a-checkout-with-a-long-name",
                               copy_function=shutil.copyfile)
    checkout.chmod(0o755)

    def git(*arguments):
        harness.run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments,
                    cwd=checkout, env={"GIT_CONFIG_GLOBAL": os.devnull})

    (checkout / "ci").mkdir()
    (checkout / "ci/profile-tests").write_text(recipe("CTest"))
    (checkout / "ci/gate").write_text(recipe("A job"))
    git("init", "--initial-branch=base")
    git("add", ".")
    git("commit", "-m", "Count")
    git("switch", "-c", "change")
    line = slow_down(checkout / "count.c")
    git("commit", "-am", "Count twice")
    harness.run("sh", "ci/gate", "base", cwd=checkout, env={"PATH": PATH}, status=1)
    report = (checkout / "gate.md").read_text()
    assert report.startswith("FAILED: 1 of 2 tests") and "| digits | grew |" in report
    assert f"in count_digits (count.c:{line}), calling snprintf" in report
