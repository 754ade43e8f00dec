"""How the command reads its options and operands."""

import re
import shutil

import pytest

from harness import TESTS
from offered import COMMANDS, fixed_values, offered_words


@pytest.fixture
def command(libprof, tmp_path):
    for name in "profile", "--top":
        shutil.copy(TESTS / "profiles/v1-wall.out", tmp_path / name)
    return libprof


@pytest.mark.parametrize("value", ["--process", "--debug-dir=x", "--help", "-h", "--", "--top"])
def test_a_value_may_look_like_an_option(command, value):
    apart = command("flat", "--filter", value, "profile").stdout
    assert apart == command("flat", f"--filter={value}", "profile").stdout
    assert "Entire program" in apart and apart != command("flat", "profile").stdout


def test_versus_may_be_a_value(command):
    result = command("diff", "--ignore", "--versus", "profile", "profile")
    assert "--ignore=--versus matched no function" in result.stderr


@pytest.mark.parametrize("words", [
    "--top 1 profile", "profile --top=1", "--top=5 --top=1 profile", "--top=1 -- --top",
    "--to=1 profile"])
def test_spellings_of_a_long_option(command, words):
    expected = command("flat", "--top=1", "profile").stdout
    assert command("flat", *words.split()).stdout == expected != command("flat", "profile").stdout


@pytest.mark.parametrize("words", ["-o sum", "-osum", "--output=sum", "--output sum"])
def test_spellings_of_the_output(command, tmp_path, words):
    command("merge", *words.split(), "profile")
    assert (tmp_path / "sum").read_text() == command("merge", "-o", "-", "profile").stdout


@pytest.mark.parametrize("words, message", [
    ("flat --filter", "--filter needs a value: --filter=PATTERN"),
    ("flat --all=yes", "--all takes no value, not 'yes'"),
    ("flat --f=csv", "flat has no option '--f=csv'"),
    ("flat -x", "flat has no option '-x'"),
    ("flat --top=4294967296", "from 0 to 4294967295"),
    ("diff --min-calls=18446744073709551616", "from 0 to 18446744073709551615"),
    ("diff --max-increase=.", "percentage"),
    ("diff --max-increase=1.2.3", "percentage"),
    ("diff a --versus b --versus c", "only once"),
    ("control --timeout=0 1 zero", "from 1 to"),
    ("calibrate --process=1", "no option"),
])
def test_a_bad_option_is_explained(libprof, words, message):
    result = libprof(*words.split(), status=2)
    assert message in result.stderr and not result.stdout


def test_help_shows_the_defaults_whatever_else_is_given(libprof):
    text = libprof("folded", "--depth=7", "--nonsense", "--help").stdout
    assert text == libprof("help", "folded").stdout and "[500]" in text


@pytest.mark.parametrize("name", sorted(COMMANDS - {"run"}))
def test_what_is_offered_is_what_is_parsed(libprof, name):
    for word in offered_words(name, "--") - {"--help"}:
        misuse, message = (word[:-1], "needs") if word[-1] == "=" else (f"{word}=?", "no value")
        assert message in libprof(name, misuse, status=2).stderr
    listed = set()
    for option, words in fixed_values(name).items():
        refusal = libprof(name, f"{option}=?", status=2).stderr
        assert set(re.split(", | or ", re.search("takes (.*), not", refusal)[1])) == words
        listed |= {f"{option}={word}" for word in words}
    assert set(libprof(name, "--list-values").stdout.split()) == listed


def test_help_groups_the_commands_by_task(libprof):
    groups = re.findall(r"^\S.*:\n((?:  .*\n)+)", libprof("--help").stdout, re.M)
    groups = [re.findall(r"^  (\S+)", group, re.M) for group in groups]
    assert sorted(sum(groups, [])) == sorted(COMMANDS)
    assert groups[0][0] == "run" and ["diff", "merge"] in groups
