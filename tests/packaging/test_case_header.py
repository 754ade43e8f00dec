"""A slip in the header of a case must be an error, or its check would pass without being made."""

import pytest

from case_header import HeaderError, read_header

GOOD = """\
// std::sort calls this 3 times. It has prose: with a colon.
// build: gcc {src} -o {out}
// also: m32+static
// calls-from: 'operator new(unsigned long)' malloc 3
// exit: signal 6
int main(void); // a remark
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "case.c").write_text(text)
        return read_header(tmp_path / "case.c", {"m32", "static"})
    return read


def test_good_header(read):
    assert {key: values for key, values in read(GOOD).items() if values} == {
        "build": ["gcc {src} -o {out}"], "also": ["m32+static"], "exit": ["signal 6"],
        "calls-from": ["'operator new(unsigned long)' malloc 3"]}


@pytest.mark.parametrize("place", [1, 3], ids=["first", "later"])
@pytest.mark.parametrize("line, complaint", [
    ("// cals: puts 1", "unknown directive 'cals'"),
    ("// Calls: puts 1", "unknown directive 'Calls'"),
    ("// calls_from: main puts 1", "unknown directive 'calls_from'"),
    ("// calls puts 1", "not of the form"),
    ("//calls: puts 1", "not of the form"),
    ("// calls:puts 1", "not of the form"),
    ("// calls : puts 1", "not of the form"),
    ("// calls: puts", "'calls' cannot be 'puts'"),
    ("// calls: main puts 1", "'calls' cannot be"),
    ("// arcs: puts 1", "'arcs' cannot be"),
    ("// path: 0", "'path' cannot be"),
    ("// exit: SIGABRT", "'exit' cannot be"),
    ("// needs: rot", "'needs' cannot be 'rot'"),
    ("// also: static m32+statik", "unknown variant 'statik'"),
    ("// not: O0", "'not' cannot be"),
    ("// not: O1 (too slow)", "'not' takes one of"),
    ("// build: gcc {source}", "malformed command"),
])
def test_slip_is_refused_with_its_line(read, line, complaint, place):
    lines = GOOD.splitlines()
    lines.insert(place, line)
    with pytest.raises(HeaderError, match=f"case.c:{place + 1}: {complaint}"):
        read("\n".join(lines))


@pytest.mark.parametrize("text, complaint", [
    (GOOD + "// calls: puts 1\n", "7: a directive below the header"),
    (GOOD.replace("// exit: signal 6\n", ""), "exactly one exit"),
    (GOOD.replace("// also: m32+static", "// exit: 0"), "exactly one exit"),
    (GOOD.replace("// build: gcc {src} -o {out}\n", ""), "needs a build"),
], ids=["astray", "no exit", "two exits", "no build"])
def test_incomplete_header_is_refused(read, text, complaint):
    with pytest.raises(HeaderError, match=complaint):
        read(text)
