/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sums of a profile's system calls, for the summary, the reports and the page. */
#ifndef LP_PROFILE_SYSTEM_CALLS_H
#define LP_PROFILE_SYSTEM_CALLS_H

#include "common/profile/own_line.h"

/* Each grouping makes all the distinctions of the one before it, and one more. */
typedef enum {
    LP_SYSCALLS_BY_NAME,
    LP_SYSCALLS_BY_FUNCTION,
    LP_SYSCALLS_BY_LINE, /* needs the profile's paths */
    LP_SYSCALLS_BY_SUBJECT,
} LpSyscallGrouping;

typedef struct {
    LpText text; /* LP_UNKNOWN if there is none */
    uint64_t count;
} LpCommonest;

/* A member of the key that the grouping ignores is LP_NONE, 0 or LP_UNKNOWN. */
typedef struct {
    struct {
        LpText name;
        uint32_t is_vdso;
        uint32_t function; /* the function that made the calls */
        uint32_t caller;   /* the user's function that led to the calls, or LP_NONE */
        LpPlace place;     /* in the caller */
        LpText subject;
    } key;
    uint32_t context; /* the path that makes most of the calls, if the profile has paths */
    uint64_t count, errors, bytes, estimated_ns;
    LpCommonest error, subject;
    bool has_unlisted_subjects; /* some are counted as LP_OTHER_SUBJECTS */
} LpSyscallSum;

/* Returns a table of LpSyscallSum, which the caller clears. */
LpTable lp_sum_system_calls(const LpProfile *profile, LpSyscallGrouping grouping);

/* Writes "/etc/localtime", "a.txt (40%)" or "various", or nothing for calls without a subject. */
void lp_write_syscall_subject(LpWriter *out, const LpProfile *profile, const LpSyscallSum *sum);

/* Writes "read", or "clock_gettime (vDSO)". */
void lp_write_syscall_name(LpWriter *out, const LpProfile *profile, const LpSyscallSum *sum);

/* Whether the profile's `syscalls` table holds just the totals of its named system calls, so that a
   file need not repeat it. That is false if the profile includes a file without the names. */
bool lp_syscall_totals_are_implied(const LpProfile *profile);

#endif
