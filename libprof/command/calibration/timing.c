/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/calibration/timing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "command/command.h"

double lp_cpu_ns(void)
{
    struct timespec now;
    lp_must(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now), "read the CPU time");
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

long lp_must(long result, const char *action)
{
    if (result == -1)
        exit(lp_error("cannot %s: %s", action, strerror(errno)));
    return result;
}

void *lp_map_memory(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    lp_must((long)memory, "map memory");
    madvise(memory, size, MADV_NOHUGEPAGE); /* The estimate models only small pages. */
    return memory;
}
