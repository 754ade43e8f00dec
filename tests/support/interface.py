"""The commands and options that libprof accepts, found without reading its help."""

import re
from functools import cache

from harness import COMMAND, SOURCE, compile_source, run

CLI = SOURCE / "libprof/command"

# Stands in for the C library's function, to show the table that a command gives it.
GETOPT_SPY = r"""
    #include <getopt.h>
    #include <stdio.h>
    #include <stdlib.h>
    int getopt_long(int argc, char *const *argv, const char *letters, const struct option *option,
                    int *index)
    {
        for (; *letters; letters++)
            if (*letters != ':')
                printf("-%c\n", *letters);
        for (; option->name; option++)
            printf("--%s\n", option->name);
        exit(0);
    }
"""

# Each command's source, by the command's name.
COMMANDS = {name: text for text in (path.read_text() for path in CLI.glob("commands/**/*.c"))
            for name in re.findall(r'LpCommand lp_command_\w+ = \{\s*\.name = "(.*?)"', text)}


def parsed_by_hand(text):
    """The options that a source file spells out as whole strings."""
    return set(re.findall(r'"(--[a-z][a-z-]*)"', text))


def tool_options():
    return parsed_by_hand((SOURCE / "libprof/common/options/tool_options.c").read_text())


def options_by_command(directory):
    spy = compile_source(directory, GETOPT_SPY, "-shared", "-fPIC", name="spy.so")
    shared = parsed_by_hand("".join(path.read_text() for path in CLI.glob("*_option.c")))
    found = {"run": parsed_by_hand(COMMANDS["run"]) | tool_options()}
    for command in COMMANDS.keys() - {"run"}:
        def table(*arguments):
            return run(COMMAND, command, *arguments, env={"LD_PRELOAD": spy}, status=None).stdout

        # A shared option is taken, and refused for want of a value, before the table is used.
        found[command] = {*table().split(), *parsed_by_hand(COMMANDS[command]),
                          *(option for option in shared if not table(option))}
        assert table(), f"{command} does not call getopt_long, so its options are unknown"
    return found


@cache
def fixed_values(command):
    """Maps each of the command's options that takes only certain words to those."""
    if command == "run":
        rows = re.findall(r"^ +(--[\w-]+)=(\w+\|\S+)", run(COMMAND, "help", "run").stdout, re.M)
        return {option: set(words.split("|")) for option, words in rows}
    values = {}
    for line in run(COMMAND, command, "--list-values", status=None).stdout.split():
        option, word = line.split("=")
        values.setdefault(option, set()).add(word)
    return values
