"""The commands, options and fixed values that the built command says it has."""

import re
from functools import cache

from harness import COMMAND, run


@cache
def offered_words(*words):
    """The words that could complete the last of `words`, as the shell's completion is told."""
    kind, *lines = run(COMMAND, "--complete", *words).stdout.splitlines() or [None]
    return frozenset(lines if kind == "words" else [])


COMMANDS = offered_words("help", "")


def long_options(command):
    return {word.rstrip("=") for word in offered_words(command, "--")} - {"--help"}


def all_options(command):
    """Completion offers no short options, so those come from the help."""
    letters = re.findall(r"^    (-\w), --", run(COMMAND, "help", command).stdout, re.M)
    return long_options(command) | set(letters)


def fixed_values(command):
    """Maps each of the command's options that takes only certain words to those words."""
    return {word[:-1]: offered_words(command, word) for word in offered_words(command, "--")
            if word.endswith("=") and offered_words(command, word)}
