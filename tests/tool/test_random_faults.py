"""Random x86-64 code that ends in a fault leaves the registers that it does under --tool=none."""

import platform
import random
from pathlib import Path

import pytest

import harness

BLOCKS = 500
REGISTERS = ["rax rbx rcx rdx rsi".split(), "eax ebx ecx edx esi".split(),
             "ax bx cx dx si".split(), "al bl cl dl ah bh ch".split()]

START = """mov $0x7f80, %eax; mov $-1, %rbx; mov $0x80000000, %ecx; mov $1, %edx; mov $255, %esi
           xor %r9d, %r9d; vzeroall; vpcmpeqb %ymm7, %ymm7, %ymm7; add %eax, %eax; jmp 9f; 9:"""
END = "jmp 9f; 9: mov (%rdi), %r11; ud2"

ARITHMETIC = ["{binary} %{left}, %{right}", "{unary} %{left}", "{shift} ${count}, %{left}"]
CONDITIONS = ["set{condition} %{byte}", "cmov{condition} %{wide}, %rbx", "pushf; pop %rax",
              "j{condition} 1f; inc %rbx; 1:"]
STACK = ["push %{wide}", "pop %{wide}", "lea -24(%rsp), %rsp", "sub $40, %rsp", "add $16, %rsp",
         "and $-16, %rsp", "add $8, %sp", "push %rsp; pop %rsp", "enter $16, $0; leave",
         "lea -40000(%rsp), %rsp; mov ({pointer}), %rax; lea 40000(%rsp), %rsp",
         "mov %rsp, %r10; push %rax; mov ({pointer}), %rbx; mov %r10, %rsp",
         "call 1f; jmp 2f; 1: ret; 2:", "jmp 1f; 1:"]
VECTORS = ["vmovq %rax, %xmm0; vpbroadcastq %xmm0, %ymm1", "vpaddb %ymm1, %ymm2, %ymm2",
           "vpmovmskb %ymm2, %ebx", "vextracti128 $1, %ymm2, %xmm0; vmovq %xmm0, %rcx"]
ACCESSES = ["mov ({pointer}), %rax", "mov ({pointer}), %bl", "add %cx, ({pointer})",
            "lock xadd %rax, ({pointer})", "lock cmpxchg16b ({pointer})", "push ({pointer})",
            "pop ({pointer})", "cmp ({pointer}), %dl; setle %al", "vmovdqu ({pointer}), %ymm1",
            "vmaskmovps ({pointer}), %ymm7, %ymm1", "vmaskmovps %ymm2, %ymm7, ({pointer})",
            "stmxcsr ({pointer})", "btsq $3, ({pointer})",
            "pcmpistri $0, ({pointer}), %xmm1", "xor %edx, %edx; div %r9", "int3",
            # Valgrind itself fails on a block that has both x87 code and a masked load.
            "jmp 1f; 1: fldt ({pointer}); fstp %st(0); jmp 1f; 1:"]


def random_instruction(chance):
    names = chance.choice(REGISTERS)
    group = chance.choice([ARITHMETIC, ARITHMETIC, CONDITIONS, STACK, VECTORS, ACCESSES])
    return chance.choice(group).format(
        binary=chance.choice("add sub cmp and or xor adc sbb test mov xchg".split()),
        unary=chance.choice("inc dec neg not".split()),
        shift=chance.choice("shl shr sar rol".split()), count=chance.randrange(1, 8),
        condition=chance.choice("o no b ae e ne be a s ns p np l ge le g".split()),
        left=chance.choice(names), right=chance.choice(names), wide=chance.choice(REGISTERS[0]),
        byte=chance.choice(REGISTERS[-1]), pointer=chance.choice(5 * ["%r8"] + ["%rdi"]))


def random_blocks(chance):
    lines = [".text"]
    for index in range(BLOCKS):
        body = [random_instruction(chance) for _ in range(chance.randrange(1, 30))]
        lines += [f"block{index}:", START, *body, END]
    lines += [".data; .globl blocks; blocks:", *(f".quad block{i}" for i in range(BLOCKS)),
              ".quad 0", '.section .note.GNU-stack, "", @progbits', ""]
    return "\n".join(lines)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the program is in x86-64 assembly")
@pytest.mark.skipif(" avx2" not in Path("/proc/cpuinfo").read_text(), reason="no AVX2 in this CPU")
@pytest.mark.parametrize("exact", ["unwindregs", "allregs"])
@pytest.mark.parametrize("mode", ["--detail=function", "--detail=line", "--metric=estimate"])
def test_random_code_faults_as_under_tool_none(mode, exact, cc, tool, tmp_path):
    """By default, Valgrind keeps only the registers that an unwinder needs exact at a fault."""
    def exact_parts(output):
        return [line if exact == "allregs" and line.startswith("signal 11") else line.split(":")[0]
                for line in output.splitlines()]

    (tmp_path / "blocks.s").write_text(random_blocks(random.Random(mode + exact)))
    program = cc(harness.TESTS / "programs/harmless/run_blocks.c", "-O1", tmp_path / "blocks.s")
    command = [f"--px-default={exact}-at-mem-access", program]
    expected = exact_parts(harness.run(harness.VALGRIND, "--tool=none", "--vex-guest-chase=no",
                                       *command, cwd=tmp_path).stdout)
    assert len(set(expected)) > BLOCKS / 2
    for _ in "cold", "warm":
        ran = tool(mode, f"--code-cache={tmp_path}/cache", *command)
        assert exact_parts(ran.stdout) == expected
