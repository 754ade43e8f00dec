"""--help, the man page and the reference name just the commands and options that libprof has."""

import re

import pytest

from harness import COMMAND, SOURCE, VALGRIND, run
from offered import COMMANDS, all_options, fixed_values, long_options

each_command = pytest.mark.parametrize("command", sorted(COMMANDS))


def options_in(text):
    return set(re.findall(r"(?<![\w,-])(--[a-z][a-z-]*|-[a-z]\b)", text))


def values_in(text):
    """Maps each option that is written as --option=word or --option=this|that to its words."""
    values = {}
    for option, words in re.findall(r"(--[a-z-]+)=([a-z]+(?:\|[a-z]+)*)\b", text):
        values.setdefault(option, set()).update(words.split("|"))
    return values


def without_markup(roff):
    roff = re.sub(r"^\.[BIR]{2} (.*)", lambda line: "".join(
        quoted or bare for quoted, bare in re.findall(r'"(.*?)"|(\S+)', line[1])), roff, flags=re.M)
    return re.sub(r"^\.[BI] |\\f[BIRP]", "", roff, flags=re.M).replace("\\-", "-")


MAN_PAGE = without_markup((SOURCE / "docs/libprof.1").read_text())


def entries(section):
    """The tagged paragraphs of a section of the man page. The first line of each is its tag."""
    text = MAN_PAGE.split(f"\n.SH {section}")[1].split("\n.SH ")[0]
    return [entry.split("\n.PP\n")[0] for entry in text.split("\n.TP\n")[1:]]


def tag(entry):
    return entry.split("\n")[0]


COMMAND_ENTRIES = {entry.split()[0]: entry for entry in entries("COMMANDS")}
TOOL_TAGS = "\n".join(map(tag, entries("PROFILING")))
SHARED_TAGS = "\n".join(map(tag, entries("READING PROFILES")))


@pytest.fixture(scope="module")
def accepted():
    return {command: all_options(command) for command in COMMANDS}


def test_help_and_man_page_have_just_the_commands(libprof):
    assert {"run", "flat", "asm"} <= COMMANDS
    assert set(re.findall(r"^  (\S+) ", libprof("--help").stdout, re.M)) == COMMANDS
    assert COMMAND_ENTRIES.keys() == COMMANDS


@each_command
def test_help_has_a_row_for_just_the_options(command, accepted, libprof):
    text = libprof("help", command).stdout
    rows = re.findall(r"^ {2,6}((?:-\w, )?--[\w-]+)", text, re.M)
    usages = re.findall(rf"^(?:Usage:| +) libprof {command} .*", text, re.M)
    assert options_in(" ".join(rows + usages)) == accepted[command]


@each_command
def test_help_names_each_fixed_value(command, libprof):
    text = libprof("help", command).stdout
    for option, words in fixed_values(command).items():
        rows = re.findall(rf"^ +{option}=.*(?:\n {{7,}}.*)*", text, re.M)
        assert words <= set(re.findall(r"[\w-]+", " ".join(rows))), option


@each_command
def test_man_page_has_just_the_options(command, accepted):
    entry = COMMAND_ENTRIES[command]
    shared = TOOL_TAGS if command == "run" else SHARED_TAGS
    assert not accepted[command] - options_in(entry) - options_in(shared), "not in the man page"
    assert not options_in(tag(entry)) - accepted[command], "only in the man page"
    for option, words in values_in(tag(entry)).items():
        assert words | values_in(shared).get(option, set()) == fixed_values(command)[option]


def test_man_page_names_no_other_option(accepted):
    ours = set().union(*accepted.values(), {"--list-values", "--help", "--version"})
    valgrinds = options_in(run(VALGRIND, "--tool=none", "--help").stdout)
    assert not options_in(SHARED_TAGS) - ours
    assert options_in(MAN_PAGE) - ours - valgrinds == {"--mode"}  # libtool's
    assert values_in(SHARED_TAGS)["--format"] == fixed_values("flat")["--format"]


def test_every_list_of_the_tools_options_agrees(tool):
    reference = (SOURCE / "docs/reference.md").read_text().split("\n## Options\n")[1]
    table = re.findall(r"^\| `(.*?)`", reference.split("\n## ")[0].replace("\\|", "|"), re.M)
    usage = tool("--help").stdout.split("user options for libprof:\n")[1].split("\n\n")[0]
    assert usage in run(COMMAND, "help", "run").stdout
    tool_options = long_options("run") - options_in(tag(COMMAND_ENTRIES["run"]))
    assert "--metric" in tool_options
    for place, text in {"--help": "\n".join(re.findall(r"^    (--\S+)", usage, re.M)),
                        "reference.md": "\n".join(table), "libprof.1": TOOL_TAGS}.items():
        assert options_in(text) == tool_options, place
        assert values_in(text) == fixed_values("run"), place
