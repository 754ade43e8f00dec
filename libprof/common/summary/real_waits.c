/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/real_waits.h"

#include "common/profile/own_line.h"

/* The descriptor that the calls from one place used. It is LP_UNKNOWN if they used several. */
typedef struct {
    struct {
        uint32_t function;
        LpPlace place;
    } key;
    LpText subject;
    bool is_met;
} Descriptor;

bool lp_knows_real_waits(const LpProfile *profile)
{
    LP_EACH (const LpProcess, part, &profile->processes)
        if (!part->job)
            return false;
    return profile->processes.count;
}

static void add(LpTable *waits, const LpWait *wait)
{
    LpWait *sum = lp_table_get(waits, &wait->key);
    sum->count += wait->count;
    sum->total_ns += wait->total_ns;
    if (wait->longest_ns > sum->longest_ns)
        sum->longest_ns = wait->longest_ns;
}

static LpTable descriptors_by_place(const LpProfile *profile)
{
    LpTable descriptors = LP_TABLE_OF(Descriptor);
    LP_EACH (const LpWait, wait, &profile->waits) {
        Descriptor *used =
            lp_table_get(&descriptors, &(Descriptor){.key = {wait->key.function, wait->key.place}});
        bool is_only = !used->is_met || used->subject == wait->key.subject;
        used->subject = is_only ? wait->key.subject : LP_UNKNOWN;
        used->is_met = true;
    }
    return descriptors;
}

static LpWait wait_of(const LpProfile *profile, const LpBlocked *blocked, LpTable *descriptors)
{
    LpWait wait = {{blocked->key.kind, blocked->key.subject, blocked->key.function,
                    .caller = blocked->key.function},
                   blocked->count,
                   blocked->total_ns,
                   blocked->longest_ns};
    if (blocked->key.context >= profile->contexts.count)
        return wait;
    LpOwnLine line = lp_own_line(profile, blocked->key.context);
    if (line.function != LP_NONE) {
        wait.key.caller = line.function;
        wait.key.place = line.place;
    }
    if (blocked->key.kind == LP_WAIT_DESCRIPTOR) {
        const LpContext *call = lp_table_at(&profile->contexts, blocked->key.context);
        Descriptor wanted = {.key = {blocked->key.function, call->key.place}};
        wait.key.subject = ((Descriptor *)lp_table_get(descriptors, &wanted.key))->subject;
    }
    return wait;
}

LpTable lp_real_waits(const LpProfile *profile)
{
    LpTable waits = LP_TABLE_OF(LpWait);
    if (!lp_knows_real_waits(profile)) {
        LP_EACH (const LpWait, wait, &profile->waits)
            add(&waits, wait);
        return waits;
    }
    LpTable descriptors = descriptors_by_place(profile);
    LP_EACH (const LpBlocked, blocked, &profile->blocked) {
        LpWait wait = wait_of(profile, blocked, &descriptors);
        add(&waits, &wait);
    }
    lp_table_clear(&descriptors);
    return waits;
}
