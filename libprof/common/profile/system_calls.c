/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/system_calls.h"

#include "common/base/sort.h"

typedef enum { OF_ERRORS, OF_SUBJECTS } Tally;

typedef struct {
    struct {
        uint32_t sum, tally;
        LpText text;
    } key;
    uint64_t count;
} Count;

static uint32_t sum_for(LpTable *sums, const LpProfile *profile, const LpNamedSyscall *calls,
                        LpSyscallGrouping grouping)
{
    LpSyscallSum wanted = {.key = {calls->key.name, calls->key.is_vdso, LP_NONE, LP_NONE}};
    if (grouping >= LP_SYSCALLS_BY_FUNCTION)
        wanted.key.function = calls->key.function;
    if (grouping >= LP_SYSCALLS_BY_LINE && calls->key.context != LP_NONE) {
        LpOwnLine line = lp_own_line(profile, calls->key.context);
        wanted.key.caller = line.function;
        wanted.key.place = line.place;
    }
    if (grouping >= LP_SYSCALLS_BY_SUBJECT)
        wanted.key.subject = calls->key.subject;
    return lp_table_add(sums, &wanted.key);
}

static void note(LpTable *counts, Count added, LpCommonest *commonest)
{
    Count *count = lp_table_get(counts, &added.key);
    count->count += added.count;
    if (added.key.text != LP_UNKNOWN && count->count > commonest->count)
        *commonest = (LpCommonest){added.key.text, count->count};
}

LpTable lp_sum_system_calls(const LpProfile *profile, LpSyscallGrouping grouping)
{
    LpTable sums = LP_TABLE_OF(LpSyscallSum), counts = LP_TABLE_OF(Count);
    uint32_t *order = lp_largest_first(&profile->named_syscalls, offsetof(LpNamedSyscall, count));
    for (uint32_t i = 0; i < profile->named_syscalls.count; i++) {
        const LpNamedSyscall *calls = lp_table_at(&profile->named_syscalls, order[i]);
        uint32_t index = sum_for(&sums, profile, calls, grouping);
        LpSyscallSum *sum = lp_table_at(&sums, index);
        sum->context = sum->count ? sum->context : calls->key.context;
        sum->count += calls->count;
        sum->errors += calls->key.error == LP_UNKNOWN ? 0 : calls->count;
        sum->bytes += calls->bytes;
        sum->estimated_ns += calls->estimated_ns;
        note(&counts, (Count){{index, OF_ERRORS, calls->key.error}, calls->count}, &sum->error);
        if (lp_equal(lp_profile_text(profile, calls->key.subject), LP_OTHER_SUBJECTS))
            sum->has_unlisted_subjects = true;
        else
            note(&counts, (Count){{index, OF_SUBJECTS, calls->key.subject}, calls->count},
                 &sum->subject);
    }
    lp_free(order);
    lp_table_clear(&counts);
    return sums;
}

void lp_write_syscall_subject(LpWriter *out, const LpProfile *profile, const LpSyscallSum *sum)
{
    enum { LEAST_PERCENT = 10 };
    uint64_t percent = sum->count ? sum->subject.count * 100 / sum->count : 0;
    if (percent < LEAST_PERCENT) {
        lp_write(out, sum->subject.count || sum->has_unlisted_subjects ? "various" : "");
        return;
    }
    lp_write(out, lp_profile_text(profile, sum->subject.text));
    if (sum->subject.count < sum->count) {
        lp_write(out, " (");
        lp_write_decimal(out, percent);
        lp_write(out, "%)");
    }
}

void lp_write_syscall_name(LpWriter *out, const LpProfile *profile, const LpSyscallSum *sum)
{
    lp_write(out, lp_profile_text(profile, sum->key.name));
    lp_write(out, sum->key.is_vdso ? " (vDSO)" : "");
}

bool lp_syscall_totals_are_implied(const LpProfile *profile)
{
    LpTable sums = LP_TABLE_OF(LpSyscalls);
    LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls) {
        LpSyscalls wanted = {.key = {calls->key.function, calls->key.error}};
        ((LpSyscalls *)lp_table_get(&sums, &wanted.key))->count += calls->count;
    }
    bool are_equal = sums.count == profile->syscalls.count;
    LP_EACH (const LpSyscalls, total, &profile->syscalls) {
        uint32_t index = lp_table_find(&sums, &total->key);
        are_equal &= index != LP_NONE &&
                     ((const LpSyscalls *)lp_table_at(&sums, index))->count == total->count;
    }
    lp_table_clear(&sums);
    return are_equal;
}
