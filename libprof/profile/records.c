/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/records.h"

const char *const lp_detail_words[] = {"function", "line", "instruction", NULL};
const char *const lp_kind_words[] = {"program", "library", "loader", NULL};
const char *const lp_wait_words[] = {"lock",       "condition", "semaphore", "barrier", "thread",
                                     "descriptor", "sleep",     "child",     NULL};

_Static_assert(LP_LENGTH(lp_wait_words) == LP_WAIT_KINDS + 1, "a word for each kind of wait");

// clang-format off
#define TABLE(member) offsetof(LpProfile, member)
#define COLUMN(Type, type, member) \
    {LP_COLUMN_##type, offsetof(Type, member), sizeof(((Type *)0)->member)}
// NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses
#define PLACE(Type, place) COLUMN(Type, FILE, place.file), COLUMN(Type, NUMBER, place.line)
#define COST(Type, cost) \
    COLUMN(Type, SUM, cost.ns), COLUMN(Type, SUM, cost.instructions), \
    COLUMN(Type, SUM, cost.library_calls)
// NOLINTEND(bugprone-macro-parentheses)

const LpRecordLayout lp_record_layouts[LP_RECORD_KINDS] = {
    [LP_RECORD_PROCESS] = {"process", TABLE(processes), .columns = {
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
        COLUMN(LpProcess, MAXIMUM, peak_bytes[LP_MEMORY_ANONYMOUS])}},
    [LP_RECORD_WARNING] = {"warning", TABLE(warnings), .columns = {
        COLUMN(LpWarning, TEXT, key)}},
    [LP_RECORD_THREAD] = {"thread", TABLE(threads), .numbered = true, .columns = {
        COLUMN(LpThread, NUMBER, key.pid),
        COLUMN(LpThread, NUMBER, key.tid),
        COLUMN(LpThread, NUMBER, key.number),
        COLUMN(LpThread, TEXT, name),
        COLUMN(LpThread, SUM, instructions),
        COLUMN(LpThread, SUM, library_calls),
        COLUMN(LpThread, SUM, running_ns),
        COLUMN(LpThread, SUM, kernel_ns),
        COLUMN(LpThread, SUM, lock_wait_ns)}},
    [LP_RECORD_FUNCTION] = {"function", TABLE(functions), .numbered = true, .columns = {
        COLUMN(LpFunction, KIND, kind),
        COLUMN(LpFunction, NUMBER, line),
        COLUMN(LpFunction, ADDRESS, address),
        COLUMN(LpFunction, SUM, kernel_ns),
        COLUMN(LpFunction, MAXIMUM, longest),
        COLUMN(LpFunction, SUM, bytes),
        COLUMN(LpFunction, SUM, uncounted)}},
    [LP_RECORD_ARC] = {"arc", TABLE(arcs), .columns = {
        COLUMN(LpArc, FUNCTION, key.caller),
        COLUMN(LpArc, FUNCTION, key.callee),
        COLUMN(LpArc, ADDRESS, key.address),
        PLACE(LpArc, key.place),
        COST(LpArc, inclusive)}},
    [LP_RECORD_CONTEXT] = {"context", TABLE(contexts), .numbered = true, .columns = {
        COLUMN(LpContext, PARENT, key.parent),
        COLUMN(LpContext, FUNCTION, key.function),
        PLACE(LpContext, key.place),
        COLUMN(LpContext, SUM, calls),
        COST(LpContext, self)}},
    [LP_RECORD_BUCKET] = {"bucket", TABLE(buckets), .columns = {
        COLUMN(LpBucket, FUNCTION, key.function),
        COLUMN(LpBucket, BITS, key.bits),
        COLUMN(LpBucket, SUM, calls)}},
    [LP_RECORD_SYSCALLS] = {"syscalls", TABLE(syscalls), .columns = {
        COLUMN(LpSyscalls, FUNCTION, key.function),
        COLUMN(LpSyscalls, TEXT, key.error),
        COLUMN(LpSyscalls, SUM, count)}},
    [LP_RECORD_WAIT] = {"wait", TABLE(waits), .columns = {
        COLUMN(LpWait, WAIT_KIND, key.kind),
        COLUMN(LpWait, TEXT, key.subject),
        COLUMN(LpWait, FUNCTION, key.function),
        COLUMN(LpWait, FUNCTION, key.caller),
        PLACE(LpWait, key.place),
        COLUMN(LpWait, SUM, count),
        COLUMN(LpWait, SUM, total_ns),
        COLUMN(LpWait, MAXIMUM, longest_ns)}},
    [LP_RECORD_STAMP] = {"stamp", TABLE(stamps), .columns = {
        COLUMN(LpStamp, TEXT, key.path),
        COLUMN(LpStamp, TEXT, key.stamp)}},
    [LP_RECORD_CODE] = {"code", TABLE(instructions), .run = true, .columns = {
        COLUMN(LpInstruction, ADDRESS, key.address),
        COLUMN(LpInstruction, FUNCTION, key.function),
        PLACE(LpInstruction, place),
        COLUMN(LpInstruction, SUM, executions)}},
    [LP_RECORD_JUMP] = {"jump", TABLE(jumps), .columns = {
        COLUMN(LpJump, ADDRESS, key.from),
        COLUMN(LpJump, ADDRESS, key.to),
        COLUMN(LpJump, FUNCTION, key.function),
        COLUMN(LpJump, SUM, count)}},
    [LP_RECORD_CALL_SITE] = {"site", TABLE(call_sites), .columns = {
        COLUMN(LpCallSite, ADDRESS, key.address),
        COLUMN(LpCallSite, FUNCTION, key.caller),
        COLUMN(LpCallSite, FUNCTION, key.callee),
        COLUMN(LpCallSite, SUM, calls),
        COST(LpCallSite, inclusive)}},
    [LP_RECORD_SHARE] = {"share", TABLE(thread_shares), .run = true, .columns = {
        COLUMN(LpThreadShare, ADDRESS, key.address),
        COLUMN(LpThreadShare, FUNCTION, key.function),
        COLUMN(LpThreadShare, THREAD, key.thread),
        COLUMN(LpThreadShare, SUM, executions)}},
};
// clang-format on
