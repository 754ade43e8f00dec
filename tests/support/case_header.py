"""Reads the directives that test_cases.py describes, and refuses a header that it cannot obey."""

import re
import shlex
from collections import defaultdict

USUAL_VARIANTS = ["O2", "O0", "clang"]

NAME = r"(?:'[^']+'|[^\s'\"\\]+)"
FORMS = {
    "build": r"\S.*",
    "options": r"-\S+( -\S+)*",
    "needs": r"root|x86|arm64",
    "also": r"\S+( \S+)*",
    "not": r"\S+ \(.+\)",
    "calls": rf"{NAME} \d+",
    "calls-from": rf"{NAME} {NAME} \d+",
    "child-calls": rf"{NAME} \d+",
    "arcs": rf"{NAME} {NAME} \d+",
    "path": rf"({NAME} )+\d+",
    "others": r"\S.*",
    "exit": r"(signal )?\d+",
}
KEYS = "|".join(FORMS)

# A word and a colon, or a directive's name and a count, however they are spaced.
MEANT_AS_DIRECTIVE = re.compile(rf"//\s*([\w-]+\s*:(\s|$)|({KEYS})\b[^.,]*\d$)")


class HeaderError(Exception):
    pass


def read_header(source, variants):
    """Returns the values of each directive, in order. Prose may only come before the first."""
    header = defaultdict(list)
    in_header = True
    for number, line in enumerate(source.read_text().splitlines(), 1):
        in_header &= line.startswith("//")
        try:
            if in_header and (header or MEANT_AS_DIRECTIVE.match(line)):
                key, value = _parse(line, variants)
                header[key].append(value)
            elif re.match(rf"\s*//\s*({KEYS}):", line):
                raise HeaderError("a directive below the header")
        except HeaderError as error:
            raise HeaderError(f"{source}:{number}: {error}") from None
    if not header["build"] or len(header["exit"]) != 1:
        raise HeaderError(f"{source}: it needs a build directive, and exactly one exit")
    return {key: header[key] for key in FORMS}


def _parse(line, variants):
    match = re.fullmatch(r"// ([\w-]+): (.*)", line)
    if not match:
        raise HeaderError("not of the form '// DIRECTIVE: VALUE'")
    key, value = match.groups()
    if key not in FORMS:
        raise HeaderError(f"unknown directive '{key}'")
    if not re.fullmatch(FORMS[key], value):
        raise HeaderError(f"'{key}' cannot be '{value}'")
    if key == "build":
        _check_command(value)
    if key == "not" and value.split()[0] not in USUAL_VARIANTS:
        raise HeaderError(f"'not' takes one of {', '.join(USUAL_VARIANTS)}")
    for name in re.split("[ +]", value) if key == "also" else ():
        if name not in variants:
            raise HeaderError(f"unknown variant '{name}'")
    return key, value


def _check_command(command):
    try:
        for word in shlex.split(command):
            word.format(src="", out="", dir="")
    except (ValueError, LookupError) as error:
        raise HeaderError(f"malformed command: {error}") from None
