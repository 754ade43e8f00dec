#include "tool/waits.h"

#include "engine/stacks.h"
#include "tool/files.h"
#include "tool/guest_state.h"

/* A server may go through any number of sockets and locks. Those past this many share a row. */
enum { MOST_SUBJECTS = 4096 };

typedef struct {
    struct {
        LpNode *node;
        uint32_t kind;
        LpText subject;
    } key;
    uint64_t count, total_ns, longest_ns;
} Wait;

/* By descriptor or by address. LP_UNKNOWN until it has been looked up. */
typedef struct {
    UWord key;
    LpText name;
} Subject;

static LpTable waits = LP_TABLE_OF(Wait);
static LpTable descriptors = LP_TABLE_OF(Subject), addresses = LP_TABLE_OF(Subject);
static LpTable names = LP_TABLE_OF(Subject);

static const struct {
    LpWaitKind kind;
    const char *functions;
} futex_users[] = {
    {LP_WAIT_CONDITION, "pthread_cond_wait pthread_cond_timedwait pthread_cond_clockwait cnd_wait "
                        "cnd_timedwait __pthread_cond_timedwait64 __pthread_cond_clockwait64 "},
    {LP_WAIT_BARRIER, "pthread_barrier_wait "},
    {LP_WAIT_SEMAPHORE, "sem_* __sem_* "},
    {LP_WAIT_THREAD, "pthread_join pthread_timedjoin_np pthread_clockjoin_np thrd_join "},
};

static LpWaitKind kind_of_futex_wait(const char *function)
{
    for (size_t i = 0; i < LP_LENGTH(futex_users); i++)
        if (lp_is_listed(function, futex_users[i].functions))
            return futex_users[i].kind;
    return LP_WAIT_LOCK;
}

bool lp_waits_need_argument(const char *function)
{
    LpWaitKind kind = kind_of_futex_wait(function);
    return kind == LP_WAIT_CONDITION || kind == LP_WAIT_BARRIER ||
           lp_is_listed(function, "pthread_rwlock_rdlock pthread_rwlock_wrlock "
                                  "pthread_rwlock_timed* pthread_rwlock_clock* ");
}

/* Takes the name, and frees it. */
static LpText admit(char *name)
{
    UWord hash = (UWord)lp_hash_bytes(LP_HASH_START, name, lp_length(name));
    bool fits = names.count < MOST_SUBJECTS || lp_table_find(&names, &hash) != LP_NONE;
    if (fits)
        lp_table_add(&names, &hash);
    LpText text = lp_string("%s", fits ? name : "(others)");
    lp_free(name);
    return text;
}

static LpText name_of_descriptor(UWord fd)
{
    Subject *subject = lp_table_get(&descriptors, &fd);
    if (subject->name == LP_UNKNOWN) {
        char *link = lp_format("/proc/self/fd/%d", (Int)fd), *path = lp_read_link(link);
        subject->name = admit(path ? path : lp_format("descriptor %d", (Int)fd));
        lp_free(link);
    }
    return subject->name;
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

static bool describe_futex(const LpSyscall *call, Wait *wait)
{
    enum { OPERATION = 0x7f };
    UWord operation = call->arguments[1] & OPERATION;
    if (operation != VKI_FUTEX_WAIT && operation != VKI_FUTEX_WAIT_BITSET &&
        operation != VKI_FUTEX_LOCK_PI && operation != VKI_FUTEX_WAIT_REQUEUE_PI)
        return false;
    const LpFrame *top = lp_running.top;
    wait->key.kind = kind_of_futex_wait(lp_string_of(wait->key.node->routine->name));
    if (wait->key.kind != LP_WAIT_THREAD)
        wait->key.subject = name_of_address(
            top->flags & LP_FRAME_HAS_ARGUMENT ? top->call.first_argument : call->arguments[0]);
    return true;
}

static void describe_poll(const LpSyscall *call, Wait *wait)
{
    UInt count = (UInt)call->arguments[1];
    wait->key.kind = count ? LP_WAIT_DESCRIPTOR : LP_WAIT_SLEEP;
    if (count == 1)
        wait->key.subject = name_of_descriptor((UInt)lp_guest_word(call->arguments[0]));
}

#ifdef __NR_socketcall
static bool describe_socket_call(const LpSyscall *call, Wait *wait)
{
    UWord operation = call->arguments[0];
    if (operation != VKI_SYS_CONNECT && operation != VKI_SYS_ACCEPT &&
        operation < VKI_SYS_SENDMSG && (operation < VKI_SYS_SEND || operation > VKI_SYS_RECVFROM))
        return false;
    wait->key.kind = LP_WAIT_DESCRIPTOR;
    wait->key.subject = name_of_descriptor(lp_guest_word(call->arguments[1]));
    return true;
}
#endif

static bool describe(const LpSyscall *call, Wait *wait)
{
    switch (call->number) {
#ifdef __NR_futex_time64
    case __NR_futex_time64:
#endif
    case __NR_futex:
        return describe_futex(call, wait);
#ifdef __NR_socketcall
    case __NR_socketcall:
        return describe_socket_call(call, wait);
#endif
#ifdef __NR_semop
    case __NR_semop:
    case __NR_semtimedop:
        wait->key.kind = LP_WAIT_SEMAPHORE;
        wait->key.subject = admit(lp_format("System V set %d", (Int)call->arguments[0]));
        return true;
#endif
#ifdef __NR_accept
    case __NR_accept:
#endif
    case __NR_read:
    case __NR_readv:
    case __NR_pread64:
    case __NR_preadv:
    case __NR_write:
    case __NR_writev:
    case __NR_pwrite64:
    case __NR_pwritev:
    case __NR_recvfrom:
    case __NR_recvmsg:
    case __NR_recvmmsg:
    case __NR_sendto:
    case __NR_sendmsg:
    case __NR_sendmmsg:
    case __NR_sendfile:
    case __NR_splice:
    case __NR_mq_timedreceive:
    case __NR_mq_timedsend:
    case __NR_accept4:
    case __NR_connect:
    case __NR_fsync:
    case __NR_fdatasync:
    case __NR_flock:
    case __NR_epoll_wait:
    case __NR_epoll_pwait:
        wait->key.kind = LP_WAIT_DESCRIPTOR;
        wait->key.subject = name_of_descriptor((UInt)call->arguments[0]);
        return true;
    case __NR_poll:
    case __NR_ppoll:
        describe_poll(call, wait);
        return true;
#ifdef __NR__newselect
    case __NR__newselect:
#endif
    case __NR_select:
    case __NR_pselect6:
        wait->key.kind = (Int)call->arguments[0] ? LP_WAIT_DESCRIPTOR : LP_WAIT_SLEEP;
        return true;
#ifdef __NR_clock_nanosleep_time64
    case __NR_clock_nanosleep_time64:
#endif
    case __NR_nanosleep:
    case __NR_clock_nanosleep:
    case __NR_pause:
    case __NR_rt_sigsuspend:
    case __NR_rt_sigtimedwait:
        wait->key.kind = LP_WAIT_SLEEP;
        return true;
    case __NR_wait4:
    case __NR_waitid:
        wait->key.kind = LP_WAIT_CHILD;
        return true;
    default:
        return false;
    }
}

bool lp_waits_add(LpSyscall *call, uint64_t ns)
{
    if (call->wait == LP_NONE) {
        Wait wanted = {.key.node = lp_running_node()};
        if (wanted.key.node->routine->kind == LP_LOADER || !describe(call, &wanted))
            return false;
        call->wait = lp_table_add(&waits, &wanted.key);
        ((Wait *)lp_table_at(&waits, call->wait))->count++;
    }
    Wait *wait = lp_table_at(&waits, call->wait);
    wait->total_ns += ns;
    call->waited += ns;
    if (call->waited > wait->longest_ns)
        wait->longest_ns = call->waited;
    return wait->key.kind <= LP_WAIT_THREAD;
}

static void forget_descriptor(UWord fd)
{
    uint32_t index = lp_table_find(&descriptors, &fd);
    if (index != LP_NONE)
        ((Subject *)lp_table_at(&descriptors, index))->name = LP_UNKNOWN;
}

void lp_waits_after_syscall(const LpSyscall *call)
{
    enum { CLOSE_RANGE = 436 }; /* on every CPU, but not in every Valgrind's headers */
    if (call->number == __NR_close)
        forget_descriptor((UInt)call->arguments[0]);
    else if (call->number == __NR_dup2 || call->number == __NR_dup3)
        forget_descriptor((UInt)call->arguments[1]);
    else if (call->number == CLOSE_RANGE)
        lp_table_clear(&descriptors);
}

void lp_waits_export(LpExport *export)
{
    LP_EACH (Wait, wait, &waits) {
        const LpNode *node = wait->key.node, *caller = node->parent ? node->parent : node;
        LpWait wanted = {.key = {wait->key.kind, lp_export_text(export, wait->key.subject),
                                 lp_export_function(export, node->routine),
                                 lp_export_function(export, caller->routine)}};
        if (node->site)
            wanted.key.place = lp_export_place(export, node->site->place);
        LpWait *record = lp_table_get(&export->profile->waits, &wanted.key);
        record->count += wait->count;
        record->total_ns += wait->total_ns;
        if (wait->longest_ns > record->longest_ns)
            record->longest_ns = wait->longest_ns;
    }
}

void lp_waits_zero(void)
{
    lp_table_clear(&waits);
    lp_table_clear(&names);
}
