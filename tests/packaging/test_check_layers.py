"""scripts/check-layers, on small trees that each break one rule."""

import pytest

import harness

TAG = "/* SPDX-License-Identifier: GPL-2.0-or-later */\n"
GUARD = "#ifndef LP_TEXT_H\n#define LP_TEXT_H\n#endif\n"
SOUND = {
    "common/base/text.h": TAG + GUARD + "#include <stdint.h>\n",
    "common/base/text.c": TAG + '#include "common/base/text.h"\n',
    "common/base/table.h": TAG + '#include "common/base/text.h"\n',
    "command/read/lines.h": TAG + '#include <stdio.h>\n#include "common/base/table.h"\n',
    "tool/os/files.c": TAG + '#include <pub_tool_vki.h>\n#include "common/base/text.h"\n',
}


def check(top, files, status):
    for name, text in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(text)
    return harness.run(harness.SOURCE / "scripts/check-layers", top, status=status).stdout


def test_sound_tree_passes(tmp_path):
    assert not check(tmp_path, SOUND, 0)


@pytest.mark.parametrize("files, fault", [
    ({"common/base/text.c": TAG + '#include "common/base/table.h"\n'}, "a circle of includes"),
    ({"common/base/text.c": TAG + '#include "table.h"\n'}, "a circle of includes"),
    ({"tool/main.c": TAG + '#include "command/read/lines.h"\n'}, "tool may not include command"),
    ({"common/base/up.c": TAG + '#include "../../command/read/lines.h"\n'},
     "base may not include command"),
    ({"command/main.c": TAG + "#include <pub_tool_basics.h>\n"},
     "command may not include Valgrind's"),
    ({"common/profile/write/emit.c": TAG + "#include <string.h>\n"}, "common has no C library"),
    ({"collector/elf/text.h": TAG + GUARD}, "defines LP_TEXT_H too"),
    ({f"command/{number}.c": TAG for number in range(23)}, "command: 23 modules"),
    ({"collector/elf/image.c": "int image;\n"}, "not an SPDX licence tag"),
    ({"tool/support/up.c": TAG + '#include "tool/os/files.c"\n'},
     "support may not include tool/os"),
    ({"other/main.c": TAG}, "not in the table"),
])
def test_each_fault_is_named(files, fault, tmp_path):
    [line] = check(tmp_path, SOUND | files, 1).splitlines()
    assert fault in line


@pytest.mark.parametrize("definition, name", [
    ("typedef struct {\n    int x;\n} LpPart;", "LpPart"),
    ("struct LpPart {\n    int x;\n};", "LpPart"),
    ("typedef enum { NEAR, FAR } LpMiss;", "LpMiss"),
    ("typedef uint32_t LpText;", "LpText"),
    ("typedef bool LpBefore(int left, int right);", "LpBefore"),
    ("enum {\n    LP_OLD = 1, /* a comment */\n    NEW\n};", "LP_OLD"),
    ("#define LP_WORD(x) x", "LP_WORD"),
    ("static inline int lp_distance(int left,\n    int right)\n{\n}", "lp_distance"),
    ("const int lp_sizes[2] = {1, 2};", "lp_sizes"),
])
def test_a_name_has_one_definition(definition, name, tmp_path):
    files = dict.fromkeys(["tool/one.c", "command/other.h"], f"{TAG}{definition}\n")
    [line] = check(tmp_path, files, 1).splitlines()
    assert f"defines {name} too" in line


def test_declarations_and_each_cpus_own_definitions_may_repeat(tmp_path):
    declarations = TAG + "typedef struct LpNode LpNode;\nint lp_ticks(void);\nextern int lp_n;\n"
    definition = TAG + "int lp_ticks(void)\n{\n}\n"
    assert not check(tmp_path, {"tool/one.h": declarations, "command/other.h": declarations,
                                "common/cpu/x86/clock.c": definition,
                                "common/cpu/arm64/clock.c": definition}, 0)


def test_empty_tree_fails(tmp_path):
    assert "no sources" in check(tmp_path, {}, 1)
