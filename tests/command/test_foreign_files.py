"""The files of callgrind under its various options, and of its relatives."""

import pytest

import harness
from reports import KEPT, as_json, by_name, pick

PROGRAM = """#include <pthread.h>
    #include <stdlib.h>
    int fib(int n) { free(malloc(8)); return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    int odd(int n);
    int even(int n) { return n ? odd(n - 1) : 1; }
    int odd(int n) { return n ? even(n - 1) : 0; }
    void *worker(void *unused) { fib(3); return unused; }
    int main(int argc, char **argv) {
        pthread_t thread;
        if (argc > 1 && !pthread_create(&thread, NULL, worker, NULL))
            pthread_join(thread, NULL);
        return fib(5) + even(10) != 6;
    }
"""


@pytest.fixture
def valgrind(cc, tmp_path):
    """Runs a tool on the program, and returns the files that it adds."""
    program = cc(PROGRAM, "-O0", "-Wl,-z,now")

    def run(tool, *options, arguments=()):
        before = set(tmp_path.glob("*.out.*"))
        harness.run(harness.VALGRIND, f"--tool={tool}", *options, program, *arguments, cwd=tmp_path)
        return sorted(set(tmp_path.glob("*.out.*")) - before)
    return run


@pytest.mark.parametrize("dumps", [[], ["--dump-before=even"]])
def test_separate_threads_add_up(valgrind, libprof_sanitized, dumps):
    base, *parts = valgrind("callgrind", "--separate-threads=yes", *dumps, arguments=["thread"])
    report = as_json(libprof_sanitized, "flat", "--all", base, *parts)
    assert len(parts) > 1 and report["total"] == sum(
        int(part.read_text().partition("totals:")[2]) for part in parts)
    assert by_name(report["functions"])["fib"]["calls"] == 15 + 5
    assert f"{base}: the file is empty" in libprof_sanitized("flat", base, status=2).stderr


def test_another_empty_file_is_not_passed_over(libprof, tmp_path):
    (tmp_path / "run.1").touch()
    (tmp_path / "run.12").write_text((KEPT / "callgrind-3.19.out").read_text())
    assert "run.1: the file is empty" in libprof("flat", "run.1", "run.12", status=2).stderr


@pytest.mark.parametrize("options", [
    "--separate-callers=2", "--separate-recs=5", "--separate-callers=3 --separate-recs=4",
])
def test_separated_contexts_are_joined(valgrind, libprof_sanitized, options):
    def figures(files):
        rows = by_name(as_json(libprof_sanitized, "flat", "--all", *files)["functions"])
        assert not any("'" in name for name in rows)
        return pick([rows[name] for name in ("main", "fib", "even", "odd", "malloc")],
                    "name", "calls", "self", "inclusive")

    files = valgrind("callgrind", *options.split())
    assert figures(files) == figures(valgrind("callgrind"))
    calls = as_json(libprof_sanitized, "callers", "malloc", *files)["calls"]
    assert ("caller", "fib", 15) in pick(calls, "relation", "name", "calls")


@pytest.mark.parametrize("name", [
    "f'", "core::ptr::drop_in_place<for<'a> fn(&'a u8, &'a u8) -> &'a u8>", "f<int>",
    "operator<(A, A)", "A::operator<<(int) &", "A::operator->() const",
])
@pytest.mark.parametrize("context", ["", "'2", "'g'main", "'12'g<'a>"])
def test_a_name_keeps_its_own_apostrophes(libprof_sanitized, name, context):
    text = f"events: Ir\nfn={name}{context}\n1 5\n"
    report = as_json(libprof_sanitized, "flat", "--all", "-", input=text)
    assert name in by_name(report["functions"])


def test_merge_does_not_lose_events_in_silence(valgrind, libprof_sanitized, tmp_path):
    (file,) = valgrind("callgrind", "--cache-sim=yes", "--branch-sim=yes")
    refusal = libprof_sanitized("merge", "-o", "sum", file, file, status=2).stderr
    assert "events Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim; --drop-events" in refusal
    assert not (tmp_path / "sum").exists()
    libprof_sanitized("merge", "--drop-events", "-o", "sum", file, file)
    one, both = (as_json(libprof_sanitized, "flat", each)["total"] for each in (file, "sum"))
    assert both == 2 * one


@pytest.mark.parametrize("simulation", ["yes", "no"])
def test_a_cachegrind_file_is_named_as_one(valgrind, libprof_sanitized, simulation):
    files = valgrind("cachegrind", f"--cache-sim={simulation}", "--branch-sim=yes")
    assert "is a cachegrind file" in libprof_sanitized("flat", *files, status=2).stderr


@pytest.mark.parametrize("objects, message", [
    (["/usr/lib/dyld", "/usr/lib/system/libsystem_c.dylib"], "on macOS"),
    (["/libexec/ld-elf.so.1", "/lib/libc.so.7"], "on FreeBSD"),
    (["/system/bin/linker64", "/system/lib64/libc.so"], "on Android"),
    (["/boot/system/lib/libroot.so"], "names no C library"),
])
def test_an_unknown_c_library_is_mentioned(libprof_sanitized, objects, message):
    text = "creator: callgrind-3.19.0\nevents: Ir\n"
    text += "".join(f"ob={path}\nfn=f\n1 5\n" for path in objects) + f"totals: {5 * len(objects)}\n"
    assert message in libprof_sanitized("objects", "-", input=text).stderr
    (warning,) = as_json(libprof_sanitized, "flat", "-", input=text)["warnings"]
    assert message in warning["text"]


def test_a_known_c_library_is_not(libprof):
    assert libprof("flat", KEPT / "callgrind-3.19.out").stderr == ""
