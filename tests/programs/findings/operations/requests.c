/* Valgrind's client requests, for rust.rs. */
#include <valgrind/callgrind.h>

void zero_profile(void)
{
    CALLGRIND_ZERO_STATS;
}

void dump_profile(void)
{
    CALLGRIND_DUMP_STATS;
}
