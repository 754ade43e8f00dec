/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile in memory: what the tool writes and what the command reads.

   Every table sums its records by key, so reading several files into one profile merges them. All
   texts are escaped (see common/base/escape.h). A member named function, caller, callee, context,
   parent or thread is an index into the matching table. Addresses are link-time addresses within
   the function's object.

   A profile owns its texts and tables, from lp_profile_init to lp_profile_free. */
#ifndef LP_PROFILE_H
#define LP_PROFILE_H

#include "common/base/text.h"
#include "common/profile/events.h"

/* Which part of the summary a function's self cost goes to. */
typedef enum { LP_PROGRAM, LP_LIBRARY, LP_LOADER } LpKind;

typedef enum { LP_DETAIL_FUNCTION, LP_DETAIL_LINE, LP_DETAIL_INSTRUCTION } LpDetail;

/* Functions that stand for no code. They are the roots of the context tree. */
#define LP_ROOT_PROCESS "(process)"
#define LP_ROOT_THREAD "(thread)"
#define LP_ROOT_COROUTINE "(coroutine)"
#define LP_ROOT_CUT "(paths cut)" /* holds caller-callee pairs met past the context limit */

typedef struct {
    LpText file;
    uint32_t line; /* 0 if unknown */
} LpPlace;

typedef struct {
    struct {
        LpText object, file, name;
    } key;
    LpKind kind;
    bool is_inlined;    /* made by the command, for a report; never in a file */
    bool is_inner;      /* the same: a function within a library call, which has no `self` */
    uint32_t is_region; /* 1 if the program named it, with LIBPROF_REGION_BEGIN */
    uint32_t line;      /* of its first instruction */
    uint64_t address;   /* of its first instruction; 0 if that is not known */
    LpCost self;        /* the sum of its positions */
    uint64_t kernel_ns; /* spent in its own system calls; in wall mode, a part of `self` */
    uint64_t longest;   /* self cost of its costliest call, in the profile's metric */
    uint64_t bytes;     /* that its calls allocated or moved */
    uint64_t uncounted; /* self cost of calls that began before the counts did */
    uint64_t inner_instructions; /* of an inner function, in place of `self` */
} LpFunction;

/* Self cost at one place. Only instructions are counted place by place. The other events are all
   put at the function's first line. */
typedef struct {
    struct {
        uint64_t address; /* 0 without instruction detail */
        uint64_t function;
        LpPlace place;
    } key;
    LpCost self;
} LpPosition;

/* The calls from one place to one function. A recursive call is counted, but has no inclusive cost.
   `calls` is 0 for a call that began before this part of the run.

   Without instruction detail, a call has an address only if its place does not identify it: if it
   has an LpLocation, or if it has no line yet. The same holds for contexts and waits. */
typedef struct {
    struct {
        uint64_t address;
        uint32_t caller, callee;
        LpPlace place;
    } key;
    uint64_t calls;
    LpCost inclusive;
} LpArc;

/* A call path, with recursion folded. Parents come before their children, and the self costs of
   all contexts add up to the total. */
typedef struct {
    struct {
        uint32_t parent; /* LP_NONE for a root */
        uint32_t function;
        LpPlace place;    /* of the call, in the parent */
        uint64_t address; /* of the call, in the parent's object */
    } key;
    uint64_t calls;
    LpCost self;
    uint64_t inner_instructions; /* what a report has moved from `self` to inner functions */
} LpContext;

/* One bucket of a histogram: the calls whose self cost, in the profile's metric, needs `bits` bits.
   So the buckets hold the costs 0, 1, 2-3, 4-7 and so on. */
typedef struct {
    struct {
        uint32_t function, bits;
    } key;
    uint64_t calls;
} LpBucket;

typedef struct {
    struct {
        uint32_t function;
        LpText error; /* such as "ENOENT"; LP_UNKNOWN for the calls that did not fail */
    } key;
    uint64_t count;
} LpSyscalls;

#define LP_OTHER_SUBJECTS "(others)"

/* The system calls that LpSyscalls counts, split by their name, their call path and their
   subject. */
typedef struct {
    struct {
        uint32_t context, function;
        LpText name, error;
        LpText subject;   /* a path, a descriptor or LP_OTHER_SUBJECTS; LP_UNKNOWN if it has none */
        uint32_t is_vdso; /* 1 if, without Valgrind, the kernel would not have been entered */
    } key;
    uint64_t count, bytes, estimated_ns;
} LpNamedSyscall;

/* The part of a function's estimated self time that has one cause. The time that no such record
   accounts for was spent on instructions. */
typedef struct {
    struct {
        uint32_t function;
        LpText cause; /* the word of an LpCause */
    } key;
    uint64_t count, ns;
} LpCauseShare;

/* Waste that was seen on one path. Times are estimates of native time, under every metric. */
typedef struct {
    struct {
        LpText kind;      /* the word of an LpFindingKind */
        uint32_t context; /* the path whose calls cause the waste */
        /* The context's function, or a function whose calls follow from those, as free follows
           malloc. */
        uint32_t function;
        LpText subject; /* a path or a name, or LP_UNKNOWN; never the program's data */
        LpText variant; /* the name of an LpRemedyVariant, or LP_UNKNOWN */
    } key;
    uint64_t calls;
    uint64_t examined, wasteful; /* the calls that were examined, and those that showed waste */
    uint64_t amount;             /* a sum over the wasteful calls; the kind defines its unit */
    uint64_t cost_ns, saving_ns;
    uint64_t elapsed_saving_ns; /* measured; only for a wait, which saves no CPU time */
} LpFinding;

typedef enum {
    LP_WORK_SEARCH,
    LP_WORK_MAPPING,
    LP_WORK_RELOCATION,
    LP_WORK_LOOKUP,
    LP_WORK_CONSTRUCTORS,
    LP_WORK_OTHER,
    LP_LOADER_WORKS
} LpLoaderWork;

/* Files hold these numbers, and a merge keeps the largest. docs/startup.md has their meanings. */
typedef enum {
    LP_USE_NOT_YET,
    LP_USE_NO,
    LP_USE_UNKNOWN,
    LP_USE_CONSTRUCTOR,
    LP_USE_DATA,
    LP_USE_YES
} LpLibraryUse;

#define LP_NEEDED_BY_VALGRIND "Valgrind"

/* One kind of the dynamic loader's work for one object. */
typedef struct {
    struct {
        LpText path, name; /* LP_UNKNOWN for work that belongs to no single object */
        LpText needed_by;  /* an object's name, or a function's such as dlopen */
        LpText work;       /* the word of an LpLoaderWork */
    } key;
    uint32_t use; /* an LpLibraryUse */
    LpCost cost;
    uint64_t system_calls, estimated_ns;
} LpLoading;

typedef enum {
    LP_WAIT_LOCK,
    LP_WAIT_CONDITION,
    LP_WAIT_SEMAPHORE,
    LP_WAIT_BARRIER,
    LP_WAIT_THREAD,
    LP_WAIT_DESCRIPTOR,
    LP_WAIT_SLEEP,
    LP_WAIT_CHILD,
    LP_WAIT_KINDS
} LpWaitKind;

typedef struct {
    struct {
        uint32_t kind;     /* an LpWaitKind */
        LpText subject;    /* a symbol, an address or a path; LP_UNKNOWN if there is none */
        uint32_t function; /* the one that waited */
        uint32_t caller;
        LpPlace place;
        uint64_t address;
    } key;
    uint64_t count, total_ns, longest_ns;
} LpWait;

typedef struct {
    struct {
        uint32_t pid, tid;
        uint32_t number; /* from 1, in order of creation */
    } key;
    LpText name;
    uint64_t instructions, library_calls;
    uint64_t running_ns, kernel_ns, lock_wait_ns; /* these three do not overlap */
} LpThread;

/* The calls in LpWait that really blocked, by path and by thread. */
typedef struct {
    struct {
        uint32_t context, function, thread;
        uint32_t kind;  /* an LpWaitKind */
        LpText subject; /* as in LpWait, but LP_UNKNOWN for a descriptor */
    } key;
    uint64_t count, total_ns, longest_ns;
} LpBlocked;

typedef enum {
    LP_MEMORY_CODE,
    LP_MEMORY_DATA,
    LP_MEMORY_HEAP,
    LP_MEMORY_STACKS,
    LP_MEMORY_ANONYMOUS,
    LP_MEMORY_KINDS
} LpMemoryKind;

/* The part of a process's run that one file covers. */
typedef struct {
    struct {
        uint32_t pid;
        uint32_t part;  /* 0 for libprof.out.PID, N for libprof.out.PID.N */
        LpText command; /* the program and its arguments, separated by spaces */
    } key;
    LpText program; /* the program's base name */
    LpText ending;  /* "exit 0", "signal", "exec /bin/ls", "dump", "dump LABEL", "running" */
    uint64_t elapsed_ns;
    uint64_t overhead_ns; /* wall mode only; outside the total */
    uint64_t voluntary_switches, involuntary_switches;
    uint64_t peak_bytes[LP_MEMORY_KINDS];
    uint64_t estimated_ns;    /* native CPU time, of which a finding's saving is a share */
    uint32_t parent_pid;      /* 0 for a job's first process, and if it is not known */
    uint64_t job;             /* when that first process began, in microseconds since 1970; or 0 */
    uint64_t killed_children; /* children that SIGKILL ended, so that they left no whole profile */
    uint64_t stalled_run_ns;  /* native elapsed time, if the part has a finding about a wait */
} LpProcess;

/* A sentence for the summary, on how the figures might mislead. */
typedef struct {
    LpText key;
} LpWarning;

/* An object that has program code in the profile. Its stamp (see LpStamp) lets the command find the
   matching debug information later. */
typedef struct {
    struct {
        LpText path, stamp;
    } key;
    uint32_t has_lines; /* 1 if debug information was found during the run */
} LpObjectFile;

/* One link in a chain of inlined functions. The outermost is a real function. */
typedef struct {
    struct {
        LpText function;
        LpPlace definition;
        LpPlace place;  /* within `function`: of the instruction, or of the inlined call */
        uint32_t outer; /* the frame that this one is inlined into, or LP_NONE */
    } key;
} LpSourceFrame;

/* The chain of inlined functions around a call. An arc, a context or a wait finds its location by
   its caller, address and place. That place is the innermost one in the chain that is the user's
   own code. */
typedef struct {
    struct {
        uint64_t address, function;
        LpPlace place;
    } key;
    uint32_t frame; /* the innermost */
} LpLocation;

/* The instructions that a function ran at one place: an estimate from samples, or an exact count
   with line detail. Only the proportions within a function are used. The address is 0 unless the
   place has yet to be looked up. A record with neither sums the instructions that ran seldom. */
typedef struct {
    struct {
        uint64_t address;
        uint32_t function;
        uint32_t frame; /* the innermost, or LP_NONE */
    } key;
    uint64_t instructions;
    uint32_t closes_growing_loop; /* 1 at the backward jump that a rising-cost finding is about */
} LpLineSample;

/* The samples of a library function's instructions that fell in one of its inner functions. Only
   the proportions of `instructions` within a function are used. */
typedef struct {
    struct {
        uint32_t function;
        LpText object, name; /* of the inner function */
    } key;
    uint64_t samples, instructions;
} LpInnerSample;

/* The calls of one inner function on one path within a library call that --inside has followed.
   The records divide the instructions of the call's context, and add nothing to the total. Parents
   come before their children. A recursive call is counted, and its cost is in the outer call. */
typedef struct {
    struct {
        uint32_t parent;            /* LP_NONE for the code at which the library call begins */
        uint32_t context, function; /* of the library call */
        LpText object, name;        /* of the inner function */
    } key;
    uint64_t calls, instructions;
} LpInnerCall;

/* The tables from here on are filled only with line or instruction detail, for program code. */

/* Identifies the contents of an object or a source file at the time of the run. */
typedef struct {
    struct {
        LpText path;
        LpText stamp; /* "build-id:HEX", or "fnv:HEX" with 16 digits of lp_hash_bytes */
    } key;
} LpStamp;

typedef struct {
    struct {
        uint64_t address, function;
    } key;
    LpPlace place;
    uint32_t size;
    uint64_t executions;
} LpInstruction;

/* A jump taken within a function. Falling through to the next instruction is not recorded. */
typedef struct {
    struct {
        uint64_t from, to, function;
    } key;
    uint64_t count;
} LpJump;

/* The calls that one call instruction made to one function. With line detail, `arcs` lacks the
   address of that instruction. */
typedef struct {
    struct {
        uint64_t address;
        uint32_t caller, callee;
    } key;
    uint64_t calls;
    LpCost inclusive;
} LpCallSite;

/* How often one thread executed an instruction. There are no such records if only one thread
   ran. */
typedef struct {
    struct {
        uint64_t address;
        uint32_t function, thread;
    } key;
    uint64_t executions;
} LpThreadShare;

/* Every kind of record, with its type and its table in LpProfile. records.c describes the members.
   This is the order of the file, in which a line may cite only earlier ones. */
#define LP_EACH_RECORD_KIND(KIND)                                                                  \
    KIND(PROCESS, LpProcess, processes)                                                            \
    KIND(WARNING, LpWarning, warnings)                                                             \
    KIND(THREAD, LpThread, threads)                                                                \
    KIND(FUNCTION, LpFunction, functions)                                                          \
    KIND(POSITION, LpPosition, positions)                                                          \
    KIND(ARC, LpArc, arcs)                                                                         \
    KIND(CONTEXT, LpContext, contexts)                                                             \
    KIND(BUCKET, LpBucket, buckets)                                                                \
    KIND(SYSCALLS, LpSyscalls, syscalls)                                                           \
    KIND(SYSCALL, LpNamedSyscall, named_syscalls)                                                  \
    KIND(FINDING, LpFinding, findings)                                                             \
    KIND(LOADING, LpLoading, loadings)                                                             \
    KIND(CAUSE, LpCauseShare, causes)                                                              \
    KIND(WAIT, LpWait, waits)                                                                      \
    KIND(BLOCKED, LpBlocked, blocked)                                                              \
    KIND(OBJECT, LpObjectFile, objects)                                                            \
    KIND(FRAME, LpSourceFrame, frames)                                                             \
    KIND(LOCATION, LpLocation, locations)                                                          \
    KIND(LINE_SAMPLE, LpLineSample, line_samples)                                                  \
    KIND(INNER_SAMPLE, LpInnerSample, inner_samples)                                               \
    KIND(INNER_CALL, LpInnerCall, inner_calls)                                                     \
    KIND(STAMP, LpStamp, stamps)                                                                   \
    KIND(CODE, LpInstruction, instructions)                                                        \
    KIND(JUMP, LpJump, jumps)                                                                      \
    KIND(CALL_SITE, LpCallSite, call_sites)                                                        \
    KIND(SHARE, LpThreadShare, thread_shares)

/* The parts of a file that a command can do without. The reader checks them, but does not store
   them. */
typedef enum { LP_OMIT_PATHS = 1, LP_OMIT_DETAIL = 2 } LpOmitted;

/* The call tree as it was recorded, with the records that findings are drawn from. The command
   sets these aside when it folds system code for a report. */
typedef struct {
    LpTable contexts, named_syscalls, findings;
    uint32_t *shown_contexts; /* by recorded context; NULL if nothing was set aside */
} LpRecordedTree;

#define LP_DECLARE_TABLE(kind, Type, table) LpTable table;

typedef struct {
    LpMetric metric;
    LpDetail detail;
    bool foreign;    /* holds a file of callgrind's own, so only functions, positions and arcs */
    bool call_stats; /* buckets, longest and bytes were collected */
    bool exec_unprofiled;   /* the process ended by executing a program without the profiler */
    bool branch_sim;        /* an estimate that counts mispredictions */
    bool lacks_native_time; /* some wall profile in it has no LP_NATIVE_NS */
    LpText prices;          /* of an estimate, as NAME=NS...; else LP_UNKNOWN */
    LpTexts texts;
    LP_EACH_RECORD_KIND(LP_DECLARE_TABLE)
    LpRecordedTree recorded;
} LpProfile;

void lp_profile_init(LpProfile *profile);
void lp_profile_free(LpProfile *profile);

/* Adds self cost to a position and to its function, so that the function's cost stays the sum of
   its positions. */
void lp_profile_add_self(LpProfile *profile, uint32_t function, LpPlace place, uint64_t address,
                         LpCost cost);

/* The profile with its recorded tree. The result shares its tables, so it is only for reading. */
LpProfile lp_as_recorded(const LpProfile *profile);

/* The profile's context that stands for one of the recorded tree. */
uint32_t lp_shown_context(const LpProfile *profile, uint32_t recorded);

LpCost lp_profile_total(const LpProfile *profile);

/* Returns the estimated native CPU time of the processes that have an estimate. A finding's saving
   is a share of it. */
uint64_t lp_profile_estimated_ns(const LpProfile *profile);

static inline LpFunction *lp_profile_function(const LpProfile *profile, uint32_t function)
{
    return lp_table_at(&profile->functions, function);
}

static inline LpInnerCall *lp_inner_call(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->inner_calls, index);
}

static inline const char *lp_profile_text(const LpProfile *profile, LpText text)
{
    return lp_text(&profile->texts, text);
}

static inline bool lp_profile_counts(const LpProfile *profile, LpEvent event)
{
    return lp_metric_counts(profile->metric, event) &&
           (event != LP_MISPREDICTIONS || profile->branch_sim) &&
           (event != LP_NATIVE_NS || !profile->lacks_native_time);
}

/* Valgrind slows some code far more than other code. So reports for people show a wall profile by
   its estimate of native time. */
static inline LpMetric lp_metric_for_people(const LpProfile *profile)
{
    return lp_profile_counts(profile, LP_NATIVE_NS) ? LP_METRIC_NATIVE_WALL : profile->metric;
}

/* Returns the profile with measured time as its metric, which undoes lp_metric_for_people. The
   result shares the profile's tables, so it must only be read. */
static inline LpProfile lp_as_measured(const LpProfile *profile)
{
    LpProfile measured = *profile;
    if (measured.metric == LP_METRIC_NATIVE_WALL)
        measured.metric = LP_METRIC_WALL;
    return measured;
}

/* The part of a cost that the profile's tables show. */
static inline uint64_t lp_profile_metric(const LpProfile *profile, LpCost cost)
{
    return cost.of[lp_metrics[profile->metric].event];
}

#endif
