"""The flat summary, and the costs behind it."""

import pytest

import reader
from harness import TOOL_DIR, VALGRIND, run

FIXED_ROWS = ["Entire program", "Dynamic loader", "Program code"]

MIXED = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <unistd.h>
    int main(int argc, char **argv)
    {
        char text[64];
        for (int i = 0; i < 500; i++) getppid();
        for (int i = 0; i < 100; i++) snprintf(text, sizeof text, "%f", i / 7.0);
        for (int i = 0; i < 200; i++) free(strdup(text));
        return 0;
    }
"""


def function_rows(result):
    rows = reader.summary_rows(result.log)
    assert list(rows)[:3] == FIXED_ROWS
    return {name: row for name, row in rows.items() if name not in FIXED_ROWS}


@pytest.mark.parametrize("top", [0, 1, 3])
def test_rows_add_up_to_the_total_of_the_file(top, tool, cc):
    result = tool(f"--top={top}", cc(MIXED))
    profile = reader.read_whole(result.file)
    entire, *rest = reader.summary_rows(result.log).values()
    assert sum(row.instructions for row in rest) == entire.instructions
    assert entire.instructions == profile.instructions.total()

    rows = function_rows(result)
    assert sum(row.calls for row in rows.values()) == profile.calls.total()
    if top:
        assert list(rows)[top:] == [f"{len(profile.calls) - top} other functions"]
    else:
        assert rows == {name: reader.Row(profile.instructions[name], calls)
                        for name, calls in profile.calls.items()}


@pytest.mark.parametrize("options, key", [
    ([], lambda name, row: -row.instructions),
    (["--sort=calls"], lambda name, row: -row.calls),
    (["--sort=name"], lambda name, row: name),
], ids=["cost", "calls", "name"])
def test_order_of_rows(options, key, tool, cc):
    rows = function_rows(tool(*options, cc(MIXED)))
    keys = [key(name, row) for name, row in rows.items()]
    assert len(keys) >= 5 and keys == sorted(keys)


def test_title_names_the_process(tool, cc):
    result = tool(cc(MIXED, name="mixed"))
    assert f"Resource usage profile for process {result.pid} (mixed)\n" in result.log


def test_quiet_run_leaves_streams_and_status_to_the_program(tool):
    result = tool("-q", "/bin/sh", "-c", "read line; echo $line; echo trouble >&2; exit 42",
                  input="hello\n", status=42)
    assert (result.stdout, result.log) == ("hello\n", "trouble\n")
    assert reader.read_whole(result.file).calls["write"] >= 2


def test_summary_goes_to_the_log_file(tool, tmp_path):
    assert not tool("--log-file=log", "/bin/true").log
    assert "Entire program" in reader.summary_rows((tmp_path / "log").read_text())


@pytest.mark.parametrize("detail", ["function", "instruction"])
def test_known_instruction_count(detail, tool, cc, tmp_path):
    source = tmp_path / "counted.s"
    source.write_text("""
        .globl _start
        .type _start, @function
        _start: mov $1000, %ebx         # 1
        1:      call step               # 1000
                test $1, %ebx           # 1000
                jz 2f                   # 1000
                nop                     # 500
        2:      dec %ebx                # 1000
                jnz 1b                  # 1000
                mov $231, %eax          # 1
                xor %edi, %edi          # 1
                syscall                 # 1
        .size _start, . - _start
        .type step, @function
        step:   nop                     # 1000
                ret                     # 1000
        .size step, . - step
    """)
    result = tool(f"--detail={detail}", cc(source, "-nostdlib", "-static"))
    assert reader.summary_rows(result.log)["Entire program"].instructions == 7504
    assert reader.read_whole(result.file).instructions == {"_start": 5504, "step": 2000}


REPEATED = """
    #include <stdlib.h>
    int main(int argc, char **argv)
    {
        unsigned seed = 1;
        for (int i = 0; i < argc; i++) rand_r(&seed);
        return 0;
    }
"""


def test_lazy_binding_belongs_to_the_loader(tool, cc):
    once = reader.read_whole(tool(cc(REPEATED, "-Wl,-z,lazy")).file)
    thrice = reader.read_whole(tool(cc(REPEATED, "-Wl,-z,now"), "a", "b").file)
    assert (once.calls["rand_r"], thrice.calls["rand_r"]) == (1, 3)
    assert 3 * once.instructions["rand_r"] == thrice.instructions["rand_r"] > 0


def test_loading_a_library_belongs_to_dlopen(tool, cc):
    program = cc("""
        #include <dlfcn.h>
        int main(int argc, char **argv) { return !dlopen(argv[1], RTLD_NOW); }
    """, "-Wl,-z,now")
    loaded, fresh = (reader.summary_rows(tool(program, name).log)
                     for name in ("libc.so.6", "libm.so.6"))
    work = fresh["Entire program"].instructions - loaded["Entire program"].instructions
    assert fresh["dlopen"].instructions - loaded["dlopen"].instructions > 0.9 * work > 10_000


def test_callback_is_program_code(tool, cc):
    program = cc("""
        #include <stdlib.h>
        static int spins;
        int compare(const void *left, const void *right)
        {
            for (volatile int i = 0; i < spins; i++) {}
            return *(const char *)left - *(const char *)right;
        }
        int main(int argc, char **argv)
        {
            char text[] = "profile";
            spins = argv[1][0] == 'y' ? 10000 : 0;
            qsort(text, 7, 1, compare);
            return 0;
        }
    """)
    light, heavy = (reader.read_whole(tool(program, flag).file) for flag in "ny")
    assert light.instructions["qsort"] == heavy.instructions["qsort"] > 0
    assert heavy.instructions["compare"] > 10_000 * heavy.arcs["qsort", "compare"] > 0


def test_real_program_agrees_with_callgrind(tool, tmp_path):
    command = ["sqlite3", ":memory:", "with recursive n(i) as (select 1 union all select i + 1 "
               "from n where i < 3000) select count(distinct hex(i)) from n"]
    # callgrind would give each function's first call to the lazy binder.
    ours = reader.read_whole(tool(*command, env={"LD_BIND_NOW": 1}).file)
    run(VALGRIND, "--tool=callgrind", "--callgrind-out-file=theirs", "--compress-pos=no", *command,
        cwd=tmp_path, env={"VALGRIND_LIB": TOOL_DIR, "LD_BIND_NOW": 1})
    theirs = reader.read(tmp_path / "theirs")

    assert ours.instructions.total() == pytest.approx(theirs.instructions.total(), rel=0.001)
    [library] = {name for name, _ in ours.arcs_by_object if name.startswith("libsqlite3")}
    for name in "malloc", "free":
        assert ours.arcs_by_object[library, name] == theirs.arcs_by_object[library, name] > 3000
