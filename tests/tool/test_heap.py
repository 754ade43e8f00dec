"""The heap grows and shrinks with brk as it does natively, which Valgrind alone stops at 8 MB."""

import pytest

import harness
import reader
from reports import as_json, by_name

HAS_HOOK = "HEAP" in harness.CONFIG["hooks"].split()
needs_hook = pytest.mark.skipif(not HAS_HOOK, reason="the tool was built without the heap's hooks")
each_layout = pytest.mark.parametrize(
    "flags", [["-m64"], ["-m64", "-no-pie"], ["-m32"], ["-m32", "-no-pie"], ["-static"]],
    ids=" ".join)

CHURNS = r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <unistd.h>
    int main(void) {
        static void *blocks[400];
        int trims = 0;
        for (int i = 0; i < 3000; i++) malloc(100000);
        for (int round = 0; round < 20; round++) {
            for (int i = 0; i < 400; i++) memset(blocks[i] = malloc(4000), 1, 4000);
            for (int i = 399; i >= 0; i--) {
                void *end = sbrk(0);
                free(blocks[i]);
                trims += sbrk(0) < end;
            }
        }
        printf("%d", trims);
    }"""

SHARES_ADDRESSES = r"""
    #define _GNU_SOURCE
    #include <assert.h>
    #include <stdint.h>
    #include <sys/mman.h>
    #include <unistd.h>
    enum { MB = 1 << 20, PAGE = 4096 };
    char *reserve(size_t size) {
        char *block = mmap(0, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert(block != MAP_FAILED);
        return block;
    }
    int main(void) {
        char *start = sbrk(0);
        assert((uintptr_t)start < INT32_MAX);
        for (int i = 0; i < 15; i++) reserve(100 * MB);
        assert(mremap(reserve(PAGE), PAGE, 100 * MB, MREMAP_MAYMOVE) != MAP_FAILED);

        size_t size = sizeof(void *) == 8 ? (size_t)3000 * MB : 200 * MB;
        for (size_t grown = 0; grown < size; grown += 50 * MB)
            assert(sbrk(50 * MB) == start + grown);
        start[10] = start[size - 1] = 1;
        assert(!brk(start + 5) && !brk(start + size) && !start[10] && !start[size - 1]);

        char *last_page = (char *)((uintptr_t)(start + size - 1) & -PAGE);
        assert(!mprotect(last_page, PAGE, PROT_READ) && sbrk(MB) == start + size);
        start[size + MB - 1] = 1;
    }"""


@needs_hook
@each_layout
def test_malloc_trims_a_large_heap_as_often_as_natively(cc, tool, libprof, flags):
    program = cc(CHURNS, "-w", *flags)
    result = tool(program)
    trims = int(harness.run(program).stdout)
    assert int(result.stdout) == pytest.approx(trims, rel=0.01) and trims > 5000
    assert by_name(as_json(libprof, "syscalls", "--by=name", result.file)["syscalls"]
                   )["brk"]["calls"] > trims
    assert "heap-churn" in libprof("findings", result.file).stdout
    assert "no room" not in result.log


@needs_hook
@each_layout
def test_mappings_leave_room_for_the_heap(cc, tool, flags):
    assert "no room" not in tool(cc(SHARES_ADDRESSES, *flags)).log


def test_a_heap_without_room_is_reported(cc, tool):
    program = cc("""
        #include <sys/mman.h>
        #include <unistd.h>
        int main(void) {
            char *beyond = (char *)((unsigned long)sbrk(0) & -4096) + (12 << 20);
            mmap(beyond, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
            return sbrk(16 << 20) != (void *)-1;
        }""")
    [warning] = reader.warnings(tool(program).log)
    assert "no room for the heap" in warning
