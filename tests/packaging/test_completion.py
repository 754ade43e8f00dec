"""Bash completion, by typing into an interactive bash."""

import os
import shutil

import pytest

from harness import COMMAND, SOURCE, TESTS, run
from offered import COMMANDS, fixed_values, long_options

INSERT_ALL, LINE_START = "\x1b*", "\x01"


@pytest.fixture
def typed(tmp_path):
    """typed(keys, ...) gives, for each, the words that the line then holds."""
    home = tmp_path / "home"
    shutil.copytree(SOURCE / "completion", home / ".local/share/bash-completion/completions")
    (home / "rc").write_text(". /usr/share/bash-completion/bash_completion\n"
                             "show() { printf '%s\\0' \"$@\"; echo; }\n")
    (home / "sub dir").mkdir()
    (home / "notes.txt").write_text("no profile\n")
    os.mkfifo(home / "pipe")
    run("truncate", "--size=1M", home / "zeroes")
    for name in "libprof.out.12", "new one", "sub dir/old", "$(touch ran)", "12:30":
        shutil.copy(TESTS / "profiles/v1-wall.out", home / name)
    shutil.copy(TESTS / "profiles/callgrind-3.19.out", home / "callgrind.out.7")

    def type_lines(*lines):
        result = run("bash", "--rcfile", home / "rc", "-i", cwd=home, start_new_session=True,
                     input="".join(f"{line}{LINE_START}show \n" for line in lines),
                     env={"HOME": home, "XDG_DATA_HOME": "", "BASH_COMPLETION_USER_DIR": "",
                          "INPUTRC": "/dev/null", "HISTFILE": "", "TERM": "dumb",
                          "PATH": f"{COMMAND.parent}:{os.environ['PATH']}"})
        complaints = [line for line in result.stderr.splitlines()
                      if ("bash: " in line or "libprof: " in line)
                      and "job control" not in line and "process group" not in line]
        assert not complaints and not (home / "ran").exists()
        return [line.split("\0")[:-1] for line in result.stdout.splitlines()]
    return type_lines


def offered(typed, *lines):
    """For each line, all that could complete its last word."""
    results = typed(*(line + INSERT_ALL for line in lines))
    return [set(words[line.count(" "):]) for line, words in zip(lines, results, strict=True)]


def test_commands(typed):
    assert offered(typed, "libprof ", "libprof help ", "libprof -") == [
        {*COMMANDS, "help"}, set(COMMANDS), {"--help", "--version"}]


def test_every_option_of_every_command(typed):
    commands = sorted(COMMANDS)
    for command, words in zip(commands, offered(typed, *(f"libprof {c} --" for c in commands))):
        assert {word.rstrip("=") for word in words} == long_options(command) | {"--help"}, command


def test_every_fixed_value(typed):
    expected = {f"libprof {command} {option}=": words for command in COMMANDS
                for option, words in fixed_values(command).items()}
    assert expected["libprof run --detail="] == {"function", "line", "instruction"}
    assert "sarif" in expected["libprof findings --format="]
    for line, words in zip(expected, offered(typed, *expected)):
        assert {word.split("=")[-1] for word in words} == expected[line], line


def test_profiles_are_offered_and_other_files_are_not(typed):
    profiles = {"libprof.out.12", "callgrind.out.7", "new one", "$(touch ran)", "12:30",
                "sub dir", ".local"}
    lines = ["libprof flat ", "libprof paths --top 3 malloc ", "libprof diff a b --versus ",
             "libprof html -o page.html ", "libprof callers --all-frames f.c:f "]
    assert offered(typed, *lines) == [profiles] * len(lines)


def test_nothing_is_offered_where_no_file_belongs(typed):
    lines = ["libprof paths ", "libprof paths --top 3 ", "libprof flat --top ",
             "libprof calibrate ", "libprof nonsense "]
    assert offered(typed, *lines) == [set()] * len(lines)


LINES = {
    "libprof fla\t": "libprof,flat",
    "libprof flat --fo\tj\t--to\t5": "libprof,flat,--format=json,--top=5",
    "libprof flat --sort inc\t": "libprof,flat,--sort,inclusive",
    "libprof flat --filter --sort ne\t": "libprof,flat,--filter,--sort,new one",
    "libprof flat ne\t": "libprof,flat,new one",
    "libprof flat 12:\t": "libprof,flat,12:30",
    "libprof flat ~/lib\t": "libprof,flat,~/libprof.out.12",
    "libprof flat su\t\t": "libprof,flat,sub dir/old",
    "libprof flat no\t": "libprof,flat,notes.txt",
    "libprof flat --debug-dir=s\t": "libprof,flat,--debug-dir=sub dir/",
    "libprof merge -o no\t": "libprof,merge,-o,notes.txt",
    "libprof source no\t": "libprof,source,notes.txt",
    "libprof control 1 ins\tof\t": "libprof,control,1,instrumentation,off",
    "libprof run --prices=no\t": "libprof,run,--prices=notes.txt",
    "libprof run --log-file=no\t": "libprof,run,--log-file=notes.txt",
    "libprof run --metric=w\t--name=a:b md5sum --che\t":
        "libprof,run,--metric=wall,--name=a:b,md5sum,--check",
    "libprof run -q -- sha256s\tno\t": "libprof,run,-q,--,sha256sum,notes.txt",
    "libprof run ls --chil\t": "libprof,run,ls,--chil",
    f"PATH=/usr/bin {COMMAND} wai\t": f"PATH=/usr/bin,{COMMAND},waits",
}


def test_tab_finishes_the_word(typed, tmp_path):
    results = (",".join(words).replace(str(tmp_path / "home"), "~") for words in typed(*LINES))
    assert dict(zip(LINES, results)) == LINES
