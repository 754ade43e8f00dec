/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/records.h"

const char *const lp_detail_words[] = {"function", "line", "instruction", NULL};
const char *const lp_kind_words[] = {"program", "library", "loader", NULL};
const char *const lp_wait_words[] = {"lock",       "condition", "semaphore", "barrier", "thread",
                                     "descriptor", "sleep",     "child",     NULL};
const char *const lp_loader_work_words[] = {"search", "mapping",      "relocation",
                                            "lookup", "constructors", "other"};
const char *const lp_library_use_words[] = {"not yet",     "no",   "unknown",
                                            "constructor", "data", "yes"};

_Static_assert(LP_LENGTH(lp_wait_words) == LP_WAIT_KINDS + 1, "a word for each kind of wait");

const LpEvent lp_fixed_events[] = {LP_NS, LP_INSTRUCTIONS, LP_LIBRARY_CALLS};

static bool has_calls(const void *arc)
{
    return ((const LpArc *)arc)->calls;
}

static uint32_t thread_of_share(const void *share)
{
    return ((const LpThreadShare *)share)->key.thread;
}

// clang-format off
#define END_OF_LINE {0}
#define COLUMN(Type, type, member) \
    {LP_COLUMN_##type, offsetof(Type, member), sizeof(((Type *)0)->member)}
// NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses
#define PLACE(Type, place) COLUMN(Type, FILE, place.file), COLUMN(Type, NUMBER, place.line)
// NOLINTEND(bugprone-macro-parentheses)

const LpRecordLayout lp_record_layouts[LP_RECORD_KINDS] = {
    [LP_RECORD_PROCESS] = {"process", .required = 14, .columns = {
        COLUMN(LpProcess, NUMBER, key.pid),
        COLUMN(LpProcess, NUMBER, key.part),
        COLUMN(LpProcess, TEXT, key.command),
        COLUMN(LpProcess, TEXT, program),
        COLUMN(LpProcess, TEXT, ending),
        COLUMN(LpProcess, SUM, elapsed_ns),
        COLUMN(LpProcess, SUM, overhead_ns),
        COLUMN(LpProcess, SUM, voluntary_switches),
        COLUMN(LpProcess, SUM, involuntary_switches),
        COLUMN(LpProcess, MAXIMUM, peak_bytes[LP_MEMORY_CODE]),
        COLUMN(LpProcess, MAXIMUM, peak_bytes[LP_MEMORY_DATA]),
        COLUMN(LpProcess, MAXIMUM, peak_bytes[LP_MEMORY_HEAP]),
        COLUMN(LpProcess, MAXIMUM, peak_bytes[LP_MEMORY_STACKS]),
        COLUMN(LpProcess, MAXIMUM, peak_bytes[LP_MEMORY_ANONYMOUS]),
        COLUMN(LpProcess, SUM, estimated_ns),
        COLUMN(LpProcess, NUMBER, parent_pid),
        COLUMN(LpProcess, NUMBER, job),
        COLUMN(LpProcess, SUM, killed_children),
        COLUMN(LpProcess, SUM, stalled_run_ns)}},
    [LP_RECORD_WARNING] = {"warning", .required = 1, .columns = {
        COLUMN(LpWarning, TEXT, key)}},
    [LP_RECORD_THREAD] = {"thread", .required = 9, .numbered = true, .columns = {
        COLUMN(LpThread, NUMBER, key.pid),
        COLUMN(LpThread, NUMBER, key.tid),
        COLUMN(LpThread, NUMBER, key.number),
        COLUMN(LpThread, TEXT, name),
        COLUMN(LpThread, SUM, instructions),
        COLUMN(LpThread, SUM, library_calls),
        COLUMN(LpThread, SUM, running_ns),
        COLUMN(LpThread, SUM, kernel_ns),
        COLUMN(LpThread, SUM, lock_wait_ns)}},
    [LP_RECORD_FUNCTION] = {"function", .required = 6, .numbered = true, .columns = {
        COLUMN(LpFunction, KIND, kind),
        COLUMN(LpFunction, NUMBER, line),
        COLUMN(LpFunction, ADDRESS, address),
        COLUMN(LpFunction, SUM, kernel_ns),
        COLUMN(LpFunction, MAXIMUM, longest),
        COLUMN(LpFunction, SUM, bytes),
        COLUMN(LpFunction, SUM, uncounted),
        COLUMN(LpFunction, MAXIMUM, is_region),
        END_OF_LINE,
        COLUMN(LpFunction, TEXT, key.object),
        COLUMN(LpFunction, TEXT, key.file),
        COLUMN(LpFunction, TEXT, key.name),
        COLUMN(LpFunction, COST, self)}},
    [LP_RECORD_POSITION] = {.omitted_by = LP_OMIT_DETAIL, .columns = {
        END_OF_LINE,
        COLUMN(LpPosition, ADDRESS, key.address),
        COLUMN(LpPosition, FUNCTION, key.function),
        PLACE(LpPosition, key.place),
        COLUMN(LpPosition, COST, self)}},
    [LP_RECORD_ARC] = {"arc", .required = 6, .is_in_graph = has_calls, .columns = {
        COLUMN(LpArc, FUNCTION, key.caller),
        COLUMN(LpArc, FUNCTION, key.callee),
        COLUMN(LpArc, ADDRESS, key.address),
        PLACE(LpArc, key.place),
        COLUMN(LpArc, COST, inclusive),
        END_OF_LINE,
        COLUMN(LpArc, SUM, calls)}},
    [LP_RECORD_CONTEXT] = {"context", .required = 6, .numbered = true,
                           .omitted_by = LP_OMIT_PATHS, .columns = {
        COLUMN(LpContext, PARENT, key.parent),
        COLUMN(LpContext, FUNCTION, key.function),
        PLACE(LpContext, key.place),
        COLUMN(LpContext, SUM, calls),
        COLUMN(LpContext, COST, self),
        COLUMN(LpContext, ADDRESS, key.address)}},
    [LP_RECORD_BUCKET] = {"bucket", .required = 3, .columns = {
        COLUMN(LpBucket, FUNCTION, key.function),
        COLUMN(LpBucket, BITS, key.bits),
        COLUMN(LpBucket, SUM, calls)}},
    [LP_RECORD_SYSCALLS] = {"syscalls", .required = 3, .columns = {
        COLUMN(LpSyscalls, FUNCTION, key.function),
        COLUMN(LpSyscalls, TEXT, key.error),
        COLUMN(LpSyscalls, SUM, count)}},
    [LP_RECORD_SYSCALL] = {"syscall", .required = 9, .columns = {
        COLUMN(LpNamedSyscall, CONTEXT, key.context),
        COLUMN(LpNamedSyscall, FUNCTION, key.function),
        COLUMN(LpNamedSyscall, TEXT, key.name),
        COLUMN(LpNamedSyscall, TEXT, key.error),
        COLUMN(LpNamedSyscall, TEXT, key.subject),
        COLUMN(LpNamedSyscall, NUMBER, key.is_vdso),
        COLUMN(LpNamedSyscall, SUM, count),
        COLUMN(LpNamedSyscall, SUM, bytes),
        COLUMN(LpNamedSyscall, SUM, estimated_ns)}},
    [LP_RECORD_FINDING] = {"finding", .required = 10, .omitted_by = LP_OMIT_PATHS, .columns = {
        COLUMN(LpFinding, TEXT, key.kind),
        COLUMN(LpFinding, CONTEXT, key.context),
        COLUMN(LpFinding, FUNCTION, key.function),
        COLUMN(LpFinding, TEXT, key.subject),
        COLUMN(LpFinding, SUM, calls),
        COLUMN(LpFinding, SUM, examined),
        COLUMN(LpFinding, SUM, wasteful),
        COLUMN(LpFinding, SUM, amount),
        COLUMN(LpFinding, SUM, cost_ns),
        COLUMN(LpFinding, SUM, saving_ns),
        COLUMN(LpFinding, TEXT, key.variant),
        COLUMN(LpFinding, SUM, elapsed_saving_ns)}},
    [LP_RECORD_LOADING] = {"loading", .required = 8, .columns = {
        COLUMN(LpLoading, TEXT, key.path),
        COLUMN(LpLoading, TEXT, key.name),
        COLUMN(LpLoading, TEXT, key.needed_by),
        COLUMN(LpLoading, TEXT, key.work),
        COLUMN(LpLoading, MAXIMUM, use),
        COLUMN(LpLoading, COST, cost),
        COLUMN(LpLoading, SUM, system_calls),
        COLUMN(LpLoading, SUM, estimated_ns)}},
    [LP_RECORD_CAUSE] = {"cause", .required = 4, .columns = {
        COLUMN(LpCauseShare, FUNCTION, key.function),
        COLUMN(LpCauseShare, TEXT, key.cause),
        COLUMN(LpCauseShare, SUM, count),
        COLUMN(LpCauseShare, SUM, ns)}},
    [LP_RECORD_WAIT] = {"wait", .required = 9, .columns = {
        COLUMN(LpWait, WAIT_KIND, key.kind),
        COLUMN(LpWait, TEXT, key.subject),
        COLUMN(LpWait, FUNCTION, key.function),
        COLUMN(LpWait, FUNCTION, key.caller),
        PLACE(LpWait, key.place),
        COLUMN(LpWait, SUM, count),
        COLUMN(LpWait, SUM, total_ns),
        COLUMN(LpWait, MAXIMUM, longest_ns),
        COLUMN(LpWait, ADDRESS, key.address)}},
    [LP_RECORD_BLOCKED] = {"blocked", .required = 8, .columns = {
        COLUMN(LpBlocked, CONTEXT, key.context),
        COLUMN(LpBlocked, FUNCTION, key.function),
        COLUMN(LpBlocked, THREAD, key.thread),
        COLUMN(LpBlocked, WAIT_KIND, key.kind),
        COLUMN(LpBlocked, TEXT, key.subject),
        COLUMN(LpBlocked, SUM, count),
        COLUMN(LpBlocked, SUM, total_ns),
        COLUMN(LpBlocked, MAXIMUM, longest_ns)}},
    [LP_RECORD_OBJECT] = {"object", .required = 3, .columns = {
        COLUMN(LpObjectFile, TEXT, key.path),
        COLUMN(LpObjectFile, TEXT, key.stamp),
        COLUMN(LpObjectFile, MAXIMUM, has_lines)}},
    [LP_RECORD_FRAME] = {"frame", .required = 6, .numbered = true, .columns = {
        COLUMN(LpSourceFrame, PARENT, key.outer),
        COLUMN(LpSourceFrame, TEXT, key.function),
        PLACE(LpSourceFrame, key.definition),
        PLACE(LpSourceFrame, key.place)}},
    [LP_RECORD_LOCATION] = {"location", .required = 5, .columns = {
        COLUMN(LpLocation, FUNCTION, key.function),
        COLUMN(LpLocation, ADDRESS, key.address),
        PLACE(LpLocation, key.place),
        COLUMN(LpLocation, FRAME, frame)}},
    [LP_RECORD_LINE_SAMPLE] = {"sample", .required = 4, .omitted_by = LP_OMIT_PATHS, .columns = {
        COLUMN(LpLineSample, FUNCTION, key.function),
        COLUMN(LpLineSample, ADDRESS, key.address),
        COLUMN(LpLineSample, FRAME_OR_NONE, key.frame),
        COLUMN(LpLineSample, SUM, instructions),
        COLUMN(LpLineSample, MAXIMUM, closes_growing_loop)}},
    [LP_RECORD_INNER_SAMPLE] = {"inner-sample", .required = 5, .columns = {
        COLUMN(LpInnerSample, FUNCTION, key.function),
        COLUMN(LpInnerSample, TEXT, key.object),
        COLUMN(LpInnerSample, TEXT, key.name),
        COLUMN(LpInnerSample, SUM, samples),
        COLUMN(LpInnerSample, SUM, instructions)}},
    [LP_RECORD_INNER_CALL] = {"inner-call", .required = 7, .numbered = true, .columns = {
        COLUMN(LpInnerCall, PARENT, key.parent),
        COLUMN(LpInnerCall, CONTEXT, key.context),
        COLUMN(LpInnerCall, FUNCTION, key.function),
        COLUMN(LpInnerCall, TEXT, key.object),
        COLUMN(LpInnerCall, TEXT, key.name),
        COLUMN(LpInnerCall, SUM, calls),
        COLUMN(LpInnerCall, SUM, instructions)}},
    [LP_RECORD_STAMP] = {"stamp", .required = 2, .columns = {
        COLUMN(LpStamp, TEXT, key.path),
        COLUMN(LpStamp, TEXT, key.stamp)}},
    [LP_RECORD_CODE] = {"code", .required = 5, .omitted_by = LP_OMIT_DETAIL, .run = true,
                        .step = COLUMN(LpInstruction, NUMBER, size), .columns = {
        COLUMN(LpInstruction, ADDRESS, key.address),
        COLUMN(LpInstruction, FUNCTION, key.function),
        PLACE(LpInstruction, place),
        COLUMN(LpInstruction, SUM, executions)}},
    [LP_RECORD_JUMP] = {"jump", .required = 4, .omitted_by = LP_OMIT_DETAIL, .columns = {
        COLUMN(LpJump, ADDRESS, key.from),
        COLUMN(LpJump, ADDRESS, key.to),
        COLUMN(LpJump, FUNCTION, key.function),
        COLUMN(LpJump, SUM, count)}},
    [LP_RECORD_CALL_SITE] = {"site", .required = 5, .omitted_by = LP_OMIT_DETAIL, .columns = {
        COLUMN(LpCallSite, ADDRESS, key.address),
        COLUMN(LpCallSite, FUNCTION, key.caller),
        COLUMN(LpCallSite, FUNCTION, key.callee),
        COLUMN(LpCallSite, SUM, calls),
        COLUMN(LpCallSite, COST, inclusive)}},
    [LP_RECORD_SHARE] = {"share", .required = 4, .omitted_by = LP_OMIT_DETAIL, .run = true,
                         .thread_of = thread_of_share, .columns = {
        COLUMN(LpThreadShare, ADDRESS, key.address),
        COLUMN(LpThreadShare, FUNCTION, key.function),
        COLUMN(LpThreadShare, THREAD, key.thread),
        COLUMN(LpThreadShare, SUM, executions)}},
};
// clang-format on

#define TABLE_OFFSET(kind, Type, table) offsetof(LpProfile, table),

LpTable *lp_record_table(const LpProfile *profile, LpRecordKind kind)
{
    static const size_t offsets[] = {LP_EACH_RECORD_KIND(TABLE_OFFSET)};
    return (LpTable *)((const char *)profile + offsets[kind]);
}

void lp_merge_member(void *sum, const void *record, const LpColumn *column)
{
    if (column->type == LP_COLUMN_COST) {
        lp_cost_add(lp_member(sum, column), *(const LpCost *)lp_member(record, column));
    } else if (column->type) {
        uint64_t old = lp_column_get(sum, column), value = lp_column_get(record, column);
        if (column->type == LP_COLUMN_SUM)
            lp_column_set(sum, column, old + value);
        else if (column->type == LP_COLUMN_MAXIMUM ? value > old : value != 0)
            lp_column_set(sum, column, value);
    }
}
