/* Runs the cases of test_operations.py. Each function gets a profile of its own, and its name and
   result are printed. */
#include <stdio.h>
#include <valgrind/callgrind.h>

static void run_case(const char *name, unsigned long (*function)(void))
{
    unsigned long (*volatile not_inlined)(void) = function;
    CALLGRIND_ZERO_STATS;
    unsigned long result = not_inlined();
    CALLGRIND_DUMP_STATS;
    printf("%s %lu\n", name, result);
}

#define RUN_PAIR(name)                                                                             \
    (run_case("slow_" #name, slow_##name), run_case("mended_" #name, mended_##name))
#define RUN_INNOCENT(name) run_case("innocent_" #name, innocent_##name)
