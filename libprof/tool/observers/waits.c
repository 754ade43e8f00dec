/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/waits.h"

#include "collector/engine/export.h"
#include "collector/engine/stacks.h"
#include "common/summary/thread_times.h"
#include "tool/observers/blocking.h"
#include "tool/os/clock.h"
#include "tool/os/descriptors.h"
#include "tool/os/guest_state.h"
#include "tool/support/lineage.h"
#include "tool/support/strings.h"
#include "tool/threads/thread.h"

/* A server may go through any number of sockets and locks. Those past this many share a row. */
enum { MOST_SUBJECTS = 4096 };

typedef struct {
    uint64_t count, total_ns, longest_ns;
} Times;

typedef struct {
    struct {
        LpNode *node;
        uint32_t kind;
        LpText subject;
    } key;
    Times times;
} Wait;

/* The calls of one thread that really waited. */
typedef struct {
    struct {
        LpNode *node;
        uint32_t kind;
        LpText subject;
        uint32_t thread_id, thread_number;
    } key;
    Times times;
} Blocked;

/* The name of the object at an address. It is LP_UNKNOWN until it has been looked up. */
typedef struct {
    UWord key;
    LpText name;
} Subject;

/* What is known of the system call that a thread is in. */
typedef struct {
    uint32_t wait, blocked; /* the indexes of its records, or LP_NONE */
    LpBlocking blocking;
    LpText subject;        /* if it was named as the call began */
    LpReadiness readiness; /* asked only if there are other threads */
    uint64_t waited;       /* nanoseconds so far */
    uint64_t doubtful;     /* further nanoseconds, which count if the call turns out to be a wait */
} Pending;

static Pending *pending_by_thread;
static LpTable waits = LP_TABLE_OF(Wait);
static LpTable blocked = LP_TABLE_OF(Blocked);
static LpTable addresses = LP_TABLE_OF(Subject);
static LpTable names = LP_TABLE_OF(Subject);

static const struct {
    LpWaitKind kind;
    const char *functions;
} futex_users[] = {
    {LP_WAIT_CONDITION, "pthread_cond_wait pthread_cond_timedwait pthread_cond_clockwait cnd_wait "
                        "cnd_timedwait __pthread_cond_timedwait64 __pthread_cond_clockwait64 "},
    {LP_WAIT_BARRIER, "pthread_barrier_wait "},
    {LP_WAIT_SEMAPHORE, "sem_* __sem_* "},
    {LP_WAIT_THREAD, "pthread_join pthread_timedjoin_np pthread_clockjoin_np thrd_join "
                     "__pthread_timedjoin_np64 __pthread_clockjoin_np64 "},
};

static LpWaitKind kind_of_futex_wait(const char *function)
{
    for (size_t i = 0; i < LP_LENGTH(futex_users); i++)
        if (lp_is_listed(function, futex_users[i].functions))
            return futex_users[i].kind;
    return LP_WAIT_LOCK;
}

/* These functions wait on some word inside the object that their first argument points to. The user
   knows that object by its own address, so the argument is noted. */
static void *choose(const LpRoutine *routine, const char *function)
{
    (void)routine;
    LpWaitKind kind = kind_of_futex_wait(function);
    bool waits_within = kind == LP_WAIT_CONDITION || kind == LP_WAIT_BARRIER ||
                        lp_is_listed(function, "pthread_rwlock_rdlock pthread_rwlock_wrlock "
                                               "pthread_rwlock_timed* pthread_rwlock_clock* "
                                               "__pthread_rwlock_timed* __pthread_rwlock_clock* ");
    return waits_within ? &waits : NULL;
}

static uintptr_t note_first_argument(void *chosen, const LpSite *site, uintptr_t sp)
{
    (void)chosen, (void)site;
    return lp_guest_argument(0, sp);
}

/* Interns a name, or "(others)" past the limit. Frees the name. */
static LpText admit(char *name)
{
    UWord hash = (UWord)lp_hash_bytes(LP_HASH_START, name, lp_length(name));
    bool fits = names.count < MOST_SUBJECTS || lp_table_find(&names, &hash) != LP_NONE;
    if (fits)
        lp_table_add(&names, &hash);
    LpText text = lp_string("%s", fits ? name : LP_OTHER_SUBJECTS);
    lp_free(name);
    return text;
}

static LpText name_of_descriptor(Int fd)
{
    const LpDescriptor *descriptor = lp_descriptor(fd);
    return admit(descriptor ? lp_format("%s", descriptor->target) : lp_format("descriptor %d", fd));
}

static LpText name_of_address(Addr address)
{
    static UInt known_epoch;
    DiEpoch epoch = VG_(current_DiEpoch)();
    if (epoch.n != known_epoch || addresses.count == MOST_SUBJECTS)
        lp_table_clear(&addresses);
    known_epoch = epoch.n;

    Subject *subject = lp_table_get(&addresses, &address);
    const HChar *symbol;
    PtrdiffT offset;
    if (subject->name != LP_UNKNOWN)
        return subject->name;
    if (!VG_(get_datasym_and_offset)(epoch, address, &symbol, &offset))
        return subject->name = admit(lp_format("0x%lx", address));
    return subject->name =
               admit(offset ? lp_format("%s+%ld", symbol, (long)offset) : lp_format("%s", symbol));
}

static LpText name_of_subject(const LpBlocking *blocking, uintptr_t first_argument)
{
    switch (blocking->type) {
    case LP_ON_DESCRIPTOR:
        return name_of_descriptor((Int)blocking->subject);
    case LP_ON_PATH:
        return admit(lp_guest_string(blocking->subject, VKI_PATH_MAX));
    case LP_ON_FUTEX:
        return name_of_address(first_argument ? first_argument : blocking->subject);
    case LP_ON_SEMAPHORE_SET:
        return admit(lp_format("System V set %d", (Int)blocking->subject));
    case LP_ON_MESSAGE_QUEUE:
        return admit(lp_format("System V queue %d", (Int)blocking->subject));
    default:
        return LP_UNKNOWN;
    }
}

static bool is_wait(const LpSystemCall *call, uint64_t ns, LpBlocking *blocking)
{
    return lp_blocking_describe(call, blocking) &&
           (!blocking->seldom_blocks ||
            (ns >= LP_BLOCKED_NS &&
             !lp_blocking_only_seems_to_wait(call, blocking, LP_MAY_BLOCK, ns))) &&
           lp_running_node()->routine->kind != LP_LOADER;
}

/* A descriptor is named now, since another thread may close or replace it during the wait. */
static void begin_system_call(LpSystemCall *call, uintptr_t note)
{
    LpBlocking blocking;
    Pending *pending = &pending_by_thread[call->thread];
    *pending = (Pending){.wait = LP_NONE, .blocked = LP_NONE};
    if (!lp_running.mask || !is_wait(call, 0, &blocking))
        return;
    if (blocking.type == LP_ON_DESCRIPTOR)
        pending->subject = name_of_subject(&blocking, note);
    if (blocking.kind == LP_WAIT_DESCRIPTOR && lp_first_thread()->next)
        pending->readiness = lp_readiness_of(call, &lp_thread_of(call->thread)->kernel.timeout);
}

static uint32_t begin_wait(LpText subject, const LpBlocking *blocking, uintptr_t note)
{
    Wait wanted = {.key = {lp_running_node(), blocking->kind, subject}};
    if (blocking->type == LP_ON_FUTEX)
        wanted.key.kind = kind_of_futex_wait(lp_string_of(wanted.key.node->routine->name));
    if (wanted.key.subject == LP_UNKNOWN && wanted.key.kind != LP_WAIT_THREAD)
        wanted.key.subject = name_of_subject(blocking, note);
    return lp_table_add(&waits, &wanted.key);
}

/* A record for each pair of a thread and a socket would be too many, so a descriptor is not named
   here. */
static uint32_t begin_blocked(const Wait *wait, const LpThreadState *thread)
{
    LpText subject = wait->key.kind == LP_WAIT_DESCRIPTOR ? LP_UNKNOWN : wait->key.subject;
    Blocked wanted = {
        .key = {wait->key.node, wait->key.kind, subject, thread->kernel_id, thread->number}};
    return lp_table_add(&blocked, &wanted.key);
}

/* `ns` is the latest piece of a call that has lasted for `waited`. */
static void add_piece(Times *times, bool is_first, uint64_t ns, uint64_t waited)
{
    times->count += is_first;
    times->total_ns += ns;
    if (waited > times->longest_ns)
        times->longest_ns = waited;
}

static void add_blocked_time(LpSystemCall *call, Pending *pending, uint64_t ns)
{
    bool is_first = pending->blocked == LP_NONE;
    if (is_first) {
        if (!lp_blocking_has_waited(call, &pending->blocking, pending->waited))
            return;
        pending->blocked =
            begin_blocked(lp_table_at(&waits, pending->wait), lp_thread_of(call->thread));
        ns = pending->waited;
    }
    Blocked *record = lp_table_at(&blocked, pending->blocked);
    add_piece(&record->times, is_first, ns, pending->waited);
    call->has_waited = true;
    if (lp_clock.is_counted) {
        lp_add_cost(LP_WAITING_NS, ns);
        lp_add_cost(LP_NATIVE_NS, ns);
    }
}

static void add_time(LpSystemCall *call, uintptr_t note, uint64_t ns)
{
    Pending *pending = &pending_by_thread[call->thread];
    bool is_first = pending->wait == LP_NONE;
    ns = pending->doubtful += ns;
    if (is_first) {
        if (!is_wait(call, ns, &pending->blocking))
            return;
        pending->wait = begin_wait(pending->subject, &pending->blocking, note);
    }
    Wait *wait = lp_table_at(&waits, pending->wait);
    if (pending->blocked == LP_NONE &&
        lp_blocking_only_seems_to_wait(call, &pending->blocking, pending->readiness,
                                       pending->waited + ns)) {
        wait->times.count += is_first;
        return;
    }
    pending->waited += ns;
    pending->doubtful = 0;
    add_piece(&wait->times, is_first, ns, pending->waited);
    add_blocked_time(call, pending, ns);
    call->waits_for_thread = lp_is_on_object(wait->key.kind);
}

static void export_blocked(LpExport *export)
{
    uint32_t pid = (uint32_t)lp_lineage()->id;
    LP_EACH (const Blocked, own, &blocked) {
        LpThread thread = {.key = {pid, own->key.thread_id, own->key.thread_number}};
        LpBlocked wanted = {.key = {lp_export_context(export, own->key.node),
                                    lp_export_function(export, own->key.node->routine),
                                    lp_table_add(&export->profile->threads, &thread.key),
                                    own->key.kind, lp_export_text(export, own->key.subject)}};
        LpBlocked *record = lp_table_get(&export->profile->blocked, &wanted.key);
        record->count += own->times.count;
        record->total_ns += own->times.total_ns;
        if (own->times.longest_ns > record->longest_ns)
            record->longest_ns = own->times.longest_ns;
    }
}

static void export_waits(LpExport *export)
{
    LP_EACH (Wait, wait, &waits) {
        const LpNode *node = wait->key.node, *caller = node->parent ? node->parent : node;
        LpWait wanted = {.key = {wait->key.kind, lp_export_text(export, wait->key.subject),
                                 lp_export_function(export, node->routine),
                                 lp_export_function(export, caller->routine)}};
        if (node->site) {
            wanted.key.place = lp_export_place(export, node->site->place);
            wanted.key.address = lp_export_call_address(node->site, caller->routine);
        }
        LpWait *record = lp_table_get(&export->profile->waits, &wanted.key);
        record->count += wait->times.count;
        record->total_ns += wait->times.total_ns;
        if (wait->times.longest_ns > record->longest_ns)
            record->longest_ns = wait->times.longest_ns;
    }
    export_blocked(export);
}

static void zero(void)
{
    for (ThreadId tid = 0; tid < VG_N_THREADS; tid++) {
        Pending *pending = &pending_by_thread[tid];
        *pending = (Pending){LP_NONE, LP_NONE, .subject = pending->subject,
                             .readiness = pending->readiness};
    }
    lp_table_clear(&blocked);
    lp_table_clear(&waits);
    lp_table_clear(&names);
}

void lp_observe_waits(void)
{
    static const LpObserver observer = {
        .choose = choose,
        .enter = note_first_argument,
        .begin_system_call = begin_system_call,
        .spend_in_system_call = add_time,
        .export = export_waits,
        .zero = zero,
    };
    pending_by_thread = lp_allocate(VG_N_THREADS, sizeof *pending_by_thread);
    lp_add_observer(&observer);
}
