"""The costliest lines, beside their text report."""

PROGRAM = """#include <stdio.h>
static void spin(void)
{
    for (volatile int i = 0; i < 1000000; i++) continue;
}
int main(void)
{
    char text[16];
    spin();
    for (int i = 0; i < 2000; i++) snprintf(text, sizeof text, "%d", i);
}"""


def test_the_page_lists_the_lines_of_the_command(page, profiles, report):
    profile = profiles(PROGRAM, "-O0")
    page.open(profile)
    page.press("l")
    first, second = report("lines", profile)["lines"][:2]
    assert page.texts("#view td:nth-child(1)")[:2] == ["spin program.c:4", "main program.c:10"]
    assert page.texts("#view td:nth-child(4)")[:2] == ["its own code", "snprintf"]
    assert page.texts("#view td:nth-child(5)")[0] == "main program.c:9"
    shares = [float(text.strip("%")) for text in page.texts("#view td:nth-child(3)")[:2]]
    assert shares == [first["percent"], second["percent"]]
