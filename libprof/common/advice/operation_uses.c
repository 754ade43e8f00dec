/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/operation_uses.h"

#include "common/profile/frames.h"
#include "common/profile/labels.h"

/* A call path that costs less than this fraction of the run is not searched for inner names, since
   most of a large profile's names are on such paths. */
enum { SMALLEST_FRACTION = 20000 };

enum { SMALLEST_BLOCK_BYTES = 32 }; /* with the allocator's header */

static const LpContext *context_at(const LpOperationUses *uses, uint32_t index)
{
    return lp_table_at(&uses->profile->contexts, index);
}

void lp_add_work(LpWork *sum, const LpWork *work)
{
    sum->ns += work->ns;
    sum->system_ns += work->system_ns;
    sum->instructions += work->instructions;
    sum->allocations += work->allocations;
    sum->releases += work->releases;
    sum->copy_instructions += work->copy_instructions;
    sum->memory_requests += work->memory_requests;
    sum->watched_findings += work->watched_findings;
    sum->short_lived_paths += work->short_lived_paths;
}

static LpWork own_work(const LpOperationUses *uses, uint32_t index)
{
    const LpContext *context = context_at(uses, index);
    LpWork work = {.ns = uses->entries->self_ns[index]};
    if (uses->entries->owners.contexts[index] != LP_OWNER_LIBC) {
        work.instructions = context->self.of[LP_INSTRUCTIONS];
        return work;
    }
    const char *name = lp_function_name(uses->profile, context->key.function);
    if (lp_is_listed(name, "malloc calloc realloc aligned_alloc posix_memalign "))
        work.allocations = context->calls;
    if (lp_is_listed(name, "free realloc "))
        work.releases = context->calls;
    if (lp_is_listed(name, "memcpy memmove "))
        work.copy_instructions = context->self.of[LP_INSTRUCTIONS];
    return work;
}

static bool begins_entry(const LpOperationUses *uses, uint32_t context)
{
    const uint32_t *entry_of = uses->entries->of_context;
    return entry_of[context] != LP_NONE &&
           entry_of[context] != entry_of[context_at(uses, context)->key.parent];
}

static void sum_work(LpOperationUses *uses)
{
    const LpProfile *profile = uses->profile;
    LpWork *work = uses->work = lp_allocate(profile->contexts.count, sizeof *work);
    for (uint32_t i = 0; i < profile->contexts.count; i++)
        work[i] = own_work(uses, i);
    LP_EACH (const LpNamedSyscall, calls, &profile->named_syscalls) {
        if (calls->key.context >= profile->contexts.count)
            continue;
        work[calls->key.context].system_ns += calls->estimated_ns;
        if (lp_is_listed(lp_profile_text(profile, calls->key.name), "brk mmap mmap2 "))
            work[calls->key.context].memory_requests += calls->count;
    }
    LP_EACH (const LpFinding, finding, &profile->findings) {
        if (finding->examined && !finding->wasteful) /* a counterexample: see shared_lines.h */
            continue;
        work[finding->key.context].watched_findings++;
        if (lp_equal(lp_profile_text(profile, finding->key.kind), "short-lived"))
            work[finding->key.context].short_lived_paths = 1;
    }

    /* Parents come before their children, so a context is complete when this loop reaches it. */
    uses->whole_ns = lp_allocate(profile->contexts.count, sizeof(uint64_t));
    for (uint32_t i = profile->contexts.count; i--;) {
        uint32_t parent = context_at(uses, i)->key.parent;
        uses->whole_ns[i] += uses->entries->self_ns[i];
        if (parent != LP_NONE)
            uses->whole_ns[parent] += uses->whole_ns[i];
        if (uses->entries->of_context[i] != LP_NONE && !begins_entry(uses, i))
            lp_add_work(&work[parent], &work[i]);
    }
}

/* The state of the search for uses. */
typedef struct {
    LpOperationUses *uses;
    LpOperationSet with_inside, with_any_callee, costing_only_inside;
    LpOperationSet possible; /* the rows whose `if_run_calls` holds */

    /* By context: the rows whose `inside` matches on the way from the entry's start to here. */
    LpOperationSet *reached;
    LpTable matches;
} Search;

/* The parts of one entry that match one row's `inside`. */
typedef struct {
    struct {
        uint32_t entry, row;
    } key;
    uint64_t calls;
    LpWork work;
} Match;

static LpNameRoles roles_of_callee(LpOperationUses *uses, uint32_t context)
{
    uint32_t function = context_at(uses, context)->key.function;
    return lp_roles_of_name(&uses->names, lp_profile_function(uses->profile, function)->key.name);
}

/* The rows whose `inside` matches a foreign function that is inlined around the context's call. */
static LpOperationSet inside_inlined(LpOperationUses *uses, uint32_t context, const LpEntry *entry)
{
    const LpProfile *profile = uses->profile;
    const LpContext *call = context_at(uses, context);
    uint32_t index = lp_frame_of_call(profile, context_at(uses, call->key.parent)->key.function,
                                      call->key.address, call->key.place);
    LpOperationSet rows = 0;
    while (index != LP_NONE && index != entry->key.line.frame) {
        const LpSourceFrame *frame = lp_source_frame(&profile->frames, index);
        index = frame->key.outer;
        if (index != LP_NONE)
            rows |= lp_roles_of_name(&uses->names, frame->key.function).inside;
    }
    return rows;
}

static LpOperationSet reached_before(const Search *search, uint32_t context)
{
    const LpOperationUses *uses = search->uses;
    return begins_entry(uses, context) ? 0 : search->reached[context_at(uses, context)->key.parent];
}

/* Nothing counts the calls of an inlined function. The most frequent call that it makes stands in
   for those. */
static uint64_t count_calls(uint64_t so_far, const LpContext *context, bool is_from_inlined)
{
    if (!is_from_inlined)
        return so_far + context->calls;
    return context->calls > so_far ? context->calls : so_far;
}

static void match_inside(Search *search, uint32_t context)
{
    LpOperationUses *uses = search->uses;
    const LpEntry *entry = lp_entry_of_context(uses->entries, context);
    LpOperationSet before = search->reached[context] = reached_before(search, context);
    LpOperationSet wanted = lp_roles_of_name(&uses->names, entry->key.callee).calls &
                            search->with_inside & search->possible & ~before;
    if (!wanted || uses->work[context].ns < uses->total_ns / SMALLEST_FRACTION)
        return;
    LpOperationSet called = roles_of_callee(uses, context).inside;
    LpOperationSet found = wanted & (called | inside_inlined(uses, context, entry));
    search->reached[context] |= found;
    for (uint32_t row = 0; found && row < uses->names.row_count; row++) {
        if (!lp_has_operation(found, row))
            continue;
        Match key = {.key = {uses->entries->of_context[context], row}};
        Match *match = lp_table_get(&search->matches, &key.key);
        match->calls =
            count_calls(match->calls, context_at(uses, context), !lp_has_operation(called, row));
        lp_add_work(&match->work, &uses->work[context]);
    }
}

static LpOperationUse *add_use(LpOperationUses *uses, uint32_t entry, uint32_t row)
{
    LpOperationUse *use = lp_table_get(&uses->table, &entry);
    const LpEntry *used = lp_table_at(&uses->entries->table, entry);
    *use = (LpOperationUse){entry, row, uses->names.rows[row], .line = used->key.line};
    return use;
}

LpOperationUse *lp_use_of_entry(const LpOperationUses *uses, uint32_t entry)
{
    uint32_t index = lp_table_find(&uses->table, &entry);
    return index == LP_NONE ? NULL : lp_table_at(&uses->table, index);
}

static void add_to_teardown(LpOperationUses *uses, LpOperationSet rows, LpCallsAndWork added)
{
    for (uint32_t row = 0; rows && row < uses->names.row_count; row++) {
        if (!lp_has_operation(rows, row))
            continue;
        uses->teardown[row].calls += added.calls;
        lp_add_work(&uses->teardown[row].work, &added.work);
    }
}

/* An entry is a use of one row at most, so that no cost is saved twice. A row with `inside` says
   more than one without. Of several such rows, the one with the largest cost is taken. */
static void choose_rows(Search *search, const LpCallsAndWork *of_entry)
{
    LpOperationUses *uses = search->uses;
    LP_EACH (const Match, match, &search->matches) {
        bool is_part = lp_has_operation(search->costing_only_inside, match->key.row);
        const LpWork *work = is_part ? &match->work : &of_entry[match->key.entry].work;
        LpOperationUse *use = lp_use_of_entry(uses, match->key.entry);
        if (use && use->work.ns >= work->ns)
            continue;
        use = add_use(uses, match->key.entry, match->key.row);
        const LpEntry *entry = lp_table_at(&uses->entries->table, match->key.entry);
        use->calls = match->calls;
        if (!is_part && !entry->is_inlined && entry->calls < use->calls)
            use->calls = entry->calls;
        use->work = *work;
    }
    for (uint32_t i = 0; i < uses->entries->table.count; i++) {
        const LpEntry *entry = lp_table_at(&uses->entries->table, i);
        LpNameRoles roles = lp_roles_of_name(&uses->names, entry->key.callee);
        LpOperationSet rows =
            roles.calls & ~roles.teardown & search->possible & ~search->with_inside;
        if (rows && !lp_use_of_entry(uses, i)) {
            LpOperationUse *use = add_use(uses, i, (uint32_t)__builtin_ctzll(rows));
            use->calls = of_entry[i].calls;
            use->work = of_entry[i].work;
        }
        uses->teardown_of_entry[i] = roles.teardown;
        add_to_teardown(uses, roles.teardown, of_entry[i]);
    }
}

/* Debug information may put a call that the compiler made, such as that of _Unwind_Resume, inside
   whatever was inlined before it. So a row that allows any callee looks past inlined functions. */
static void add_misplaced_teardown(const Search *search)
{
    LpOperationUses *uses = search->uses;
    for (uint32_t i = 0; i < uses->profile->contexts.count; i++)
        if (begins_entry(uses, i) && lp_entry_of_context(uses->entries, i)->is_inlined)
            add_to_teardown(uses, roles_of_callee(uses, i).teardown & search->with_any_callee,
                            (LpCallsAndWork){context_at(uses, i)->calls, uses->work[i]});
}

/* Returns the calls and the work of each entry. The caller frees the array. */
static LpCallsAndWork *sum_entries(const LpOperationUses *uses)
{
    LpCallsAndWork *sums = lp_allocate(uses->entries->table.count, sizeof *sums);
    for (uint32_t i = 0; i < uses->profile->contexts.count; i++) {
        if (!begins_entry(uses, i))
            continue;
        LpCallsAndWork *sum = &sums[uses->entries->of_context[i]];
        sum->calls = count_calls(sum->calls, context_at(uses, i),
                                 lp_entry_of_context(uses->entries, i)->is_inlined);
        lp_add_work(&sum->work, &uses->work[i]);
    }
    return sums;
}

static void mark_counted_contexts(const Search *search)
{
    LpOperationUses *uses = search->uses;
    for (uint32_t i = 0; i < uses->profile->contexts.count; i++) {
        LpOperationUse *use = lp_use_of_entry(uses, uses->entries->of_context[i]);
        if (!use)
            continue;
        LpOperationSet begun = search->reached[i] & ~reached_before(search, i);
        uses->begins_cost[i] = use->row->costs_only_inside
                                   ? lp_has_operation(begun, use->row_number)
                                   : begins_entry(uses, i);
        if (use->row->kept && lp_has_operation(roles_of_callee(uses, i).kept, use->row_number))
            use->kept_ns += uses->work[i].ns;
    }
}

static void find_uses(LpOperationUses *uses)
{
    uint32_t context_count = uses->profile->contexts.count;
    Search search = {uses, .reached = lp_allocate(context_count, sizeof(LpOperationSet)),
                     .matches = LP_TABLE_OF(Match)};
    for (uint32_t i = 0; i < uses->names.row_count; i++) {
        const LpOperation *row = uses->names.rows[i];
        LpOperationSet bit = (LpOperationSet)1 << i;
        search.with_inside |= row->inside ? bit : 0;
        search.with_any_callee |= row->calls ? 0 : bit;
        search.costing_only_inside |= row->costs_only_inside ? bit : 0;
        if (!row->if_run_calls || lp_run_has_function(uses->profile, row->if_run_calls))
            search.possible |= bit;
    }
    for (uint32_t i = 0; i < context_count; i++)
        if (uses->entries->of_context[i] != LP_NONE)
            match_inside(&search, i);
    LpCallsAndWork *of_entry = sum_entries(uses);
    choose_rows(&search, of_entry);
    add_misplaced_teardown(&search);
    mark_counted_contexts(&search);
    LP_EACH (const LpOperationUse, use, &uses->table)
        uses->all_calls[use->row_number] += use->calls;
    lp_free(of_entry);
    lp_free(search.reached);
    lp_table_clear(&search.matches);
}

/* Group 0 holds the roots, since LP_NONE wraps around to it. */
static uint32_t group_of_context(const void *context)
{
    return ((const LpContext *)context)->key.parent + 1;
}

LpOperationUses *lp_find_operation_uses(const LpProfile *profile, const LpEntries *entries)
{
    LpOperationUses *uses = lp_allocate(1, sizeof *uses);
    uses->profile = profile;
    uses->entries = entries;
    const LpTable *contexts = &uses->profile->contexts;
    uses->children = lp_group(contexts, contexts->count + 1, group_of_context);
    uses->table = LP_TABLE_OF(LpOperationUse);
    uses->begins_cost = lp_allocate(contexts->count, sizeof(bool));
    uses->teardown_of_entry = lp_allocate(uses->entries->table.count, sizeof(LpOperationSet));
    uses->total_ns = lp_profile_estimated_ns(profile);
    LP_EACH (const LpProcess, process, &profile->processes) {
        const uint64_t *peak = process->peak_bytes;
        if (peak[LP_MEMORY_HEAP] + peak[LP_MEMORY_ANONYMOUS] > uses->peak_heap)
            uses->peak_heap = peak[LP_MEMORY_HEAP] + peak[LP_MEMORY_ANONYMOUS];
    }
    lp_operation_names_init(&uses->names, uses->profile);
    sum_work(uses);
    find_uses(uses);
    return uses;
}

void lp_operation_uses_free(LpOperationUses *uses)
{
    lp_groups_free(&uses->children);
    lp_operation_names_free(&uses->names);
    lp_table_clear(&uses->table);
    lp_free(uses->work);
    lp_free(uses->teardown_of_entry);
    lp_free(uses->whole_ns);
    lp_free(uses->begins_cost);
    lp_free(uses);
}

/* The blocks were temporary if they could not all have fitted into the process's memory at once.
   The profile does not have their sizes, but an instruction of memcpy moves a byte or more. */
bool lp_allocates_temporarily(const LpOperationUses *uses, const LpWork *work)
{
    uint64_t room = 2 * uses->peak_heap;
    return work->short_lived_paths ||
           (room && work->allocations &&
            (work->allocations > room / SMALLEST_BLOCK_BYTES || work->copy_instructions > room));
}

bool lp_is_torn_down(const LpOperationUses *uses, const LpOperationUse *use)
{
    return 2 * uses->teardown[use->row_number].calls >= use->calls;
}

uint64_t lp_time_to_free(const LpOperationUses *uses, const LpOperationUse *use)
{
    const LpWork *teardown = &uses->teardown[use->row_number].work;
    if (use->work.allocations <= use->work.releases)
        return 0;
    return lp_share_of_time(teardown->ns, use->work.allocations - use->work.releases,
                            teardown->releases);
}

uint64_t lp_time_to_tear_down(const LpOperationUses *uses, const LpOperationUse *use)
{
    return lp_share_of_time(uses->teardown[use->row_number].work.ns, use->calls,
                            uses->all_calls[use->row_number]);
}
