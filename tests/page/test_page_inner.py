"""The inner functions of a library call, in its panel and in the graph."""

import pytest

PROGRAM = """#include <stdio.h>
int main(void)
{
    char text[64];
    for (int i = 0; i < 2000; i++) snprintf(text, sizeof text, "%f", i / 7.0);
}"""


@pytest.fixture(scope="session")
def sampled_and_followed(profiles):
    return profiles(PROGRAM), profiles(PROGRAM, options=["--inside=snprintf"])


def costliest_inner_function(report, profile):
    return next(row["item"] for row in report("show", "snprintf", profile)["figures"]
                if row["figure"] == "inner_instructions")


def test_inner_functions(page, report, sampled_and_followed):
    sampled, followed = sampled_and_followed
    page.open(sampled, route="view=functions&fn=snprintf")
    assert page.rows("#inner")[0][0] == costliest_inner_function(report, sampled)
    assert "samples" in page.text("#inner")
    table = page.rows()

    page.open(followed, route="view=functions&fn=snprintf")
    name = costliest_inner_function(report, followed)
    assert page.rows("#inner")[0][0] == name
    assert "samples" not in page.text("#inner")
    assert page.rows() == table
    page.load("view=flame")
    assert name in page.text("#view")
