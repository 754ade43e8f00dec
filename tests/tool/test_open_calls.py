"""Call statistics stay in step with the counts when counting starts or stops within a call."""

import re

import pytest

import reader
import records

# The first call of lfind is long, and EVENT comes early in it. The second is short.
PROGRAM = """
    #include <callgrind.h>
    #include <search.h>
    #include <sys/wait.h>
    #include <unistd.h>
    static char items[5000];
    int differs(const void *key, const void *item) {
        if (item == key) { EVENT; }
        return 1;
    }
    int main(void) {
        lfind(items + 10, items, &(size_t){sizeof items}, 1, differs);
        lfind("", items, &(size_t){100}, 1, differs);
    }"""


def figure(label, text):
    return int(re.search(rf"{label} call: ([\d,]+)", text)[1].replace(",", ""))


@pytest.mark.parametrize("event, options, calls", [
    ("CALLGRIND_TOGGLE_COLLECT", ["--collect-atstart=no"], [1]),
    ("CALLGRIND_TOGGLE_COLLECT", [], [1]),
    ("CALLGRIND_ZERO_STATS", [], [1]),
    ("CALLGRIND_DUMP_STATS", [], [1, 1]),
    ("CALLGRIND_DUMP_STATS; CALLGRIND_DUMP_STATS", [], [0, 1, 1]),
    ("if (fork()) wait(0)", [], [1, 2]),
    ('execl("/bin/true", "true", NULL)', [], [1]),
    ('execl("/", "none", NULL)', [], [2]),
])
def test_statistics_are_of_the_counted_calls(cc, tool, libprof, event, options, calls):
    result = tool("--call-stats=yes", *options, cc(PROGRAM.replace("EVENT", event)))
    found = []
    for file in result.files:
        counts = +reader.read_whole(file).calls
        buckets = records.read(file, "bucket")
        assert counts == {name: sum(each["calls"] for each in buckets if each["function"] == name)
                          for name in {each["function"] for each in buckets}}
        found.append(counts["lfind"])
        if counts["lfind"]:
            shown = libprof("show", "lfind", file).stdout
            bits = [each["bits"] for each in buckets if each["function"] == "lfind"]
            assert min(bits) <= figure("Average", shown).bit_length() <= max(bits)
            assert figure("Average", shown) <= figure("Longest", shown)
    assert sorted(found) == calls


def test_a_call_that_began_before_collection_can_be_the_longest(cc, tool, libprof):
    program = cc(PROGRAM.replace("EVENT", "CALLGRIND_TOGGLE_COLLECT"))
    file = tool("--call-stats=yes", "--collect-atstart=no", program).file
    shown = libprof("show", "lfind", file).stdout
    assert figure("Longest", shown) > 40 * figure("Average", shown)
