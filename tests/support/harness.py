"""The build under test, and ways to compile programs and run them under its tool."""

import configparser
import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
SOURCE = TESTS.parent
BUILD = Path(os.environ.get("LIBPROF_BUILD", SOURCE / "build")).resolve()
COMMAND = BUILD / "bin/libprof"
TOOL_DIR = BUILD / "libexec/libprof"

# Only there to end a hang: no test asserts on time.
TIMEOUT = 300


def _read_configuration():
    parser = configparser.ConfigParser(interpolation=None)
    if not parser.read(BUILD / "tests/build.ini"):
        raise RuntimeError(f"{BUILD} is not a build of libprof: set LIBPROF_BUILD to one")
    return parser["build"]


CONFIG = _read_configuration()
VALGRIND = CONFIG["valgrind"]
INCLUDES = [*CONFIG["valgrind_cppflags"].split(), f"-I{SOURCE}/libprof/include"]


def environment(**changes):
    """The caller's environment, less whatever would steer Valgrind or make. The tests share a code
    cache of their own, and let VEX check the tool's instrumentation."""
    steering = ("VALGRIND_", "DEBUGINFOD_", "MAKE", "MFLAGS")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(steering)}
    kept.update(XDG_CACHE_HOME=str(BUILD / "tests/cache"), VALGRIND_OPTS="--libprof:check-ir=yes")
    return {**kept, **{name: str(value) for name, value in changes.items()}}


@contextmanager
def started(argv, **options):
    """Like subprocess.Popen, but a timeout or any other failure kills all that the command started,
    which would otherwise run on and keep the pipes open."""
    with subprocess.Popen(argv, **{"start_new_session": True, **options}) as process:
        try:
            yield process
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            raise


def run(*argv, status=0, env=None, input=None, timeout=TIMEOUT, **options):
    """Runs a command and captures its text. Any status will do if `status` is None."""
    options = {"stdin": subprocess.DEVNULL if input is None else subprocess.PIPE,
               "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    if options.get("text", True):
        options.update(encoding="utf-8", errors="surrogateescape")
    argv = [word if isinstance(word, bytes) else str(word) for word in argv]
    with started(argv, env=environment(**(env or {})), **options) as process:
        output = process.communicate(input, timeout)
    result = subprocess.CompletedProcess(argv, process.returncode, *output)
    assert status in (None, result.returncode), (
        f"{argv} gave status {result.returncode}:\n{result.stdout}\n{result.stderr}"
    )
    return result


def compile_source(directory, source, *flags, name="program", compiler="gcc"):
    """Builds `source`, a path or the text of a program, and returns the path of the result."""
    if not isinstance(source, Path):
        text, source = source, directory / (name + (".cpp" if "++" in compiler else ".c"))
        source.write_text(text)
    # Under --tool=none and callgrind, Valgrind 3.19 complains about clang's DWARF 5.
    run(compiler, "-gdwarf-4", "-O1", "-fno-builtin", "-pthread", *INCLUDES, source,
        "-o", directory / name, *flags)
    return directory / name


@dataclass
class ToolRun:
    status: int
    stdout: str
    log: str  # standard error, with Valgrind's ==PID== prefixes
    files: list  # the libprof.out.* files that the run added, in order of name

    @property
    def pid(self):
        """Of the first process. Valgrind's banner shows it, so -q must not be given."""
        return int(re.search(r"==(\d+)==", self.log)[1])

    @property
    def file(self):
        assert len(self.files) == 1, f"expected one profile, found {self.files}:\n{self.log}"
        return self.files[0]


def run_tool(directory, *argv, env=None, **options):
    """Runs `valgrind --tool=libprof ARGV...` in `directory`."""
    before = set(directory.glob("libprof.out.*"))
    result = run(VALGRIND, "--tool=libprof", *argv, cwd=directory,
                 env={"VALGRIND_LIB": TOOL_DIR, **(env or {})}, **options)
    files = sorted(set(directory.glob("libprof.out.*")) - before)
    return ToolRun(result.returncode, result.stdout, result.stderr, files)
