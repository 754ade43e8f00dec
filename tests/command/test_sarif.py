"""SARIF has what GitHub's code scanning requires, or it would refuse the whole upload."""

import json

import pytest

SOURCE = """#include <stdlib.h>
int main(void) {
    for (int i = 0; i < 20000; i++)
        getenv("{0}[a](b)");
}
"""


@pytest.mark.parametrize("flags, places", [
    ([], {"repeated-call": ("program.c", 4), "unused-library": ("program.c", 2)}),
    (["-g0"], {"repeated-call": ("program", 1), "unused-library": ("program", 1)}),
    (["-s"], {"repeated-call": ("program", 1), "unused-library": ("program", 1)}),
])
def test_every_result_lies_in_a_file(cc, tool, libprof_sanitized, flags, places):
    file = tool(cc(SOURCE, "-w", "-O0", "-Wl,--no-as-needed", "-lstdc++", *flags)).file
    sarif = libprof_sanitized("findings", "--all", "--format=sarif", file).stdout
    [run] = json.loads(sarif)["runs"]
    results = {result["ruleId"]: result for result in run["results"]}
    found = {rule: result["locations"][0]["physicalLocation"] for rule, result in results.items()}
    assert {rule: (place["artifactLocation"]["uri"], place["region"]["startLine"])
            for rule, place in found.items()} == places
    assert r"for {{0}}\[a\](b) and" in results["repeated-call"]["message"]["text"]
    for rule in run["tool"]["driver"]["rules"]:
        for name in "shortDescription", "fullDescription", "help":
            assert 0 < len(rule[name]["text"]) <= 1000
