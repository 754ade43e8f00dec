/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/entries.h"

#include "common/advice/profile_findings.h"
#include "common/names/source_names.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

static const LpFunction *function_of(const LpProfile *profile, uint32_t context)
{
    return lp_profile_function(profile, context_at(profile, context)->key.function);
}

bool lp_find_user_line(const LpOwners *owners, const LpProfile *profile, uint32_t context,
                       uint32_t frame, LpPlace place, LpUserLine *line, uint32_t *inlined)
{
    *line = (LpUserLine){context, LP_NONE, function_of(profile, context)->key.name, place};
    *inlined = LP_NONE;
    while (frame != LP_NONE) {
        const LpSourceFrame *link = lp_source_frame(&profile->frames, frame);
        line->place = link->key.place;
        if (link->key.outer == LP_NONE)
            break;
        if (lp_owner_of_frame(owners, profile, context, frame) == LP_OWNER_USER) {
            line->frame = frame;
            line->function = link->key.function;
            return true;
        }
        *inlined = frame;
        frame = link->key.outer;
    }
    return owners->contexts[context] == LP_OWNER_USER;
}

/* With _FORTIFY_SOURCE, printf is an inline function that only calls __printf_chk. */
static bool is_header_wrapper(const LpProfile *profile, uint32_t frame, const LpContext *call)
{
    LpText name = lp_source_frame(&profile->frames, frame)->key.function;
    return lp_profile_function(profile, call->key.function)->kind == LP_LIBRARY &&
           lp_is_source_name(lp_profile_text(profile, name),
                             lp_function_name(profile, call->key.function));
}

/* Returns the entry that a foreign context belongs to, and adds it if the context begins one. */
static uint32_t entry_for(LpEntries *entries, const LpProfile *profile, uint32_t context)
{
    const LpContext *call = context_at(profile, context);
    uint32_t parent = call->key.parent, inlined;
    uint32_t frame = lp_frame_of_call(profile, context_at(profile, parent)->key.function,
                                      call->key.address, call->key.place);
    LpEntry wanted = {.key.callee = function_of(profile, context)->key.name,
                      .owner = entries->owners.contexts[context],
                      .is_inlined = function_of(profile, context)->is_inlined,
                      .context = context};
    if (!lp_find_user_line(&entries->owners, profile, parent, frame, call->key.place,
                           &wanted.key.line, &inlined))
        return entries->of_context[parent];

    if (inlined != LP_NONE && !(inlined == frame && is_header_wrapper(profile, frame, call))) {
        wanted.key.callee = lp_source_frame(&profile->frames, inlined)->key.function;
        wanted.owner = entries->owners.frames[inlined];
        wanted.is_inlined = true;
    }
    uint32_t known = entries->table.count, index = lp_table_add(&entries->table, &wanted.key);
    LpEntry *entry = lp_table_at(&entries->table, index);
    if (index == known)
        *entry = wanted;
    if (!wanted.is_inlined)
        entry->calls += call->calls;
    return index;
}

/* `self_ns` has the time of each context's system calls. Adds that of the page faults which the
   context has caused, and returns their sum. Only a record of heap-churn tells of those: its saving
   is that of its path's system calls and of the faults. */
static uint64_t add_page_faults(const LpProfile *profile, uint64_t *self_ns)
{
    uint64_t sum = 0;
    LP_EACH (const LpFinding, record, &profile->findings) {
        uint32_t context = record->key.context;
        if (!lp_equal(lp_profile_text(profile, record->key.kind), "heap-churn") ||
            record->key.function != context_at(profile, context)->key.function ||
            record->saving_ns < self_ns[context])
            continue;
        sum += record->saving_ns - self_ns[context];
        self_ns[context] = record->saving_ns;
    }
    return sum;
}

/* The run's time includes page faults, which the pace would spread over all the instructions. */
static LpNativePace pace_without(const LpProfile *profile, LpNativePace pace, uint64_t fault_ns)
{
    uint64_t all_ns = lp_native_ns(pace, lp_profile_total(profile));
    pace.ns_per_event *= fault_ns < all_ns ? (double)(all_ns - fault_ns) / (double)all_ns : 0;
    return pace;
}

static uint64_t *native_self_times(const LpProfile *profile)
{
    uint64_t *self_ns = lp_allocate(profile->contexts.count, sizeof *self_ns);
    LpNativePace pace = lp_native_pace(profile);
    if (pace.event == LP_INSTRUCTIONS && lp_profile_estimated_ns(profile)) {
        LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls)
            if (calls->key.context < profile->contexts.count)
                self_ns[calls->key.context] += calls->estimated_ns;
        uint64_t fault_ns = add_page_faults(profile, self_ns);
        pace = fault_ns ? pace_without(profile, pace, fault_ns) : pace;
    }
    for (uint32_t i = 0; i < profile->contexts.count; i++)
        self_ns[i] += lp_native_ns(pace, context_at(profile, i)->self);
    return self_ns;
}

LpEntries lp_find_entries(const LpProfile *profile)
{
    LpEntries entries = {.table = LP_TABLE_OF(LpEntry),
                         .of_context = lp_allocate(profile->contexts.count, sizeof(uint32_t)),
                         .self_ns = native_self_times(profile),
                         .owners = lp_find_owners(profile)};

    /* Parents come before their children, so a parent's entry is known when a child needs it. */
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        LpOwner owner = entries.owners.contexts[i];
        bool is_foreign_code = owner != LP_OWNER_USER && owner != LP_OWNER_NOBODY;
        entries.of_context[i] = is_foreign_code ? entry_for(&entries, profile, i) : LP_NONE;
        if (entries.of_context[i] == LP_NONE)
            continue;
        LpEntry *entry = lp_table_at(&entries.table, entries.of_context[i]);
        lp_cost_add(&entry->cost, context_at(profile, i)->self);
        entry->native_ns += entries.self_ns[i];
    }
    return entries;
}

void lp_entries_free(LpEntries *entries)
{
    lp_table_clear(&entries->table);
    lp_free(entries->of_context);
    lp_free(entries->self_ns);
    lp_owners_free(&entries->owners);
}
