/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/profile_findings.h"

void lp_add_profile_finding(LpProfileFindings *findings, LpProfileFinding finding)
{
    if (findings->count == findings->capacity) {
        findings->capacity = 2 * findings->capacity + 16;
        findings->items = lp_reallocate(findings->items, findings->capacity, sizeof finding);
    }
    findings->items[findings->count++] = finding;
}

/* The run's estimated time is that of its instructions plus that of its system calls. */
LpNativePace lp_native_pace(const LpProfile *profile)
{
    if (profile->metric == LP_METRIC_ESTIMATE)
        return (LpNativePace){LP_ESTIMATED_NS, 1};
    uint64_t run_ns = lp_profile_estimated_ns(profile), system_ns = 0;
    LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls)
        system_ns += calls->estimated_ns;
    uint64_t instructions = lp_profile_total(profile).of[LP_INSTRUCTIONS];
    if (!instructions || system_ns >= run_ns)
        return (LpNativePace){LP_INSTRUCTIONS, 0};
    return (LpNativePace){LP_INSTRUCTIONS, (double)(run_ns - system_ns) / (double)instructions};
}
