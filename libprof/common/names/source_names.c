/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/names/source_names.h"

#include "common/base/text.h"

/* The large-file versions of functions. Removing the 64 gives the name that the source uses. */
static const char large_file_twins[] =
    "aio_cancel64 aio_error64 aio_fsync64 aio_read64 aio_return64 aio_suspend64 aio_write64 "
    "alphasort64 creat64 fallocate64 fcntl64 fgetpos64 fopen64 freopen64 fseeko64 fsetpos64 "
    "fstat64 fstatat64 fstatfs64 fstatvfs64 ftello64 ftruncate64 fts64_children fts64_close "
    "fts64_open fts64_read fts64_set ftw64 getdirentries64 getrlimit64 glob64 globfree64 "
    "lio_listio64 lockf64 lseek64 lstat64 mkostemp64 mkostemps64 mkstemp64 mkstemps64 mmap64 "
    "nftw64 open64 openat64 posix_fadvise64 posix_fallocate64 pread64 preadv64 "
    "prlimit64 pwrite64 pwritev64 readdir64 readdir64_r scandir64 scandirat64 "
    "sendfile64 setrlimit64 stat64 statfs64 statvfs64 tmpfile64 truncate64 versionsort64 ";

/* With a 64-bit time_t on a 32-bit system, NAME becomes __NAME64. */
static const char time_twins[] =
    "adjtime clock_adjtime clock_getres clock_gettime clock_settime cnd_timedwait ctime difftime "
    "ftime futimens futimes futimesat getitimer getrusage getsockopt gettimeofday gmtime localtime "
    "lutimes msgctl mtx_timedlock nanosleep ntp_gettime ntp_gettimex ppoll pselect "
    "pthread_clockjoin_np pthread_cond_clockwait pthread_cond_timedwait pthread_mutex_clocklock "
    "pthread_mutex_timedlock pthread_rwlock_clockrdlock pthread_rwlock_clockwrlock "
    "pthread_rwlock_timedrdlock pthread_rwlock_timedwrlock pthread_timedjoin_np recvmmsg recvmsg "
    "sched_rr_get_interval select sem_clockwait sem_timedwait semctl semtimedop sendmmsg sendmsg "
    "setitimer setsockopt settimeofday shmctl sigtimedwait stime thrd_sleep time timegm "
    "timer_gettime timer_settime timerfd_gettime timerfd_settime timespec_get timespec_getres "
    "utime utimensat utimes ";

static const struct {
    const char *prefix, *suffix;
    const char *only; /* the names that the pattern applies to */
} patterns[] = {
    {"__isoc99_", "", "* "},
    {"__isoc23_", "", "* "},
    {"__xpg_", "", "* "},
    {"__", "_chk", "* "},
    {"__", "_time64", "* "},
    {"__", "_finite", "* "},
    {"__", "64", time_twins},
    {"__", "_2", "open open64 openat openat64 mq_open "},
    {"__", "", "sigsetjmp strdup strndup strtok_r res_* dn_comp dn_expand dn_skipname "},
    {"_IO_", "", "getc putc "},
};

static const struct {
    const char *symbol, *names[3];
} irregular[] = {
    {"___adjtimex64", {"adjtimex", "ntp_adjtime"}},
    {"__assert_fail", {"assert"}},
    {"__ctime64_r", {"ctime_r"}},
    {"__cxa_at_quick_exit", {"at_quick_exit"}},
    {"__cxa_atexit", {"atexit"}},
    {"__fcntl_time64", {"fcntl64"}},
    {"__fdelt_chk", {"FD_SET", "FD_CLR", "FD_ISSET"}},
    {"__fxstat", {"fstat"}},
    {"__fxstat64", {"fstat64"}},
    {"__fxstatat", {"fstatat"}},
    {"__fxstatat64", {"fstatat64"}},
    {"__getdelim", {"getline"}},
    {"__gmtime64_r", {"gmtime_r"}},
    {"__localtime64_r", {"localtime_r"}},
    {"__longjmp_chk", {"longjmp", "siglongjmp", "_longjmp"}},
    {"__lxstat", {"lstat"}},
    {"__lxstat64", {"lstat64"}},
    {"__mktime64", {"mktime", "timelocal"}},
    {"__posix_getopt", {"getopt"}},
    {"__ppoll64_chk", {"ppoll"}},
    {"__register_atfork", {"pthread_atfork"}},
    {"__sysv_signal", {"signal"}},
    {"__xmknod", {"mknod"}},
    {"__xmknodat", {"mknodat"}},
    {"__xstat", {"stat"}},
    {"__xstat64", {"stat64"}},
    {"_setjmp", {"setjmp"}},
    {"ntp_gettimex", {"ntp_gettime"}},
    {"preadv64v2", {"preadv2"}},
    {"pthread_mutex_consistent", {"pthread_mutex_consistent_np"}},
    {"pthread_mutexattr_getrobust", {"pthread_mutexattr_getrobust_np"}},
    {"pthread_mutexattr_setrobust", {"pthread_mutexattr_setrobust_np"}},
    {"pwritev64v2", {"pwritev2"}},
    {"sched_yield", {"pthread_yield"}},
};

static size_t unversioned_size(const char *symbol)
{
    size_t size = 0;
    while (symbol[size] && symbol[size] != '@')
        size++;
    return size;
}

static void add_small_file_name(LpSourceNames *found, const char *name)
{
    if (!lp_is_listed(name, large_file_twins))
        return;
    char *out = found->names[found->count++];
    for (; *name; name++)
        if (*name != '6' && *name != '4')
            *out++ = *name;
}

static void add_name(LpSourceNames *found, const char *name)
{
    add_small_file_name(found, name);
    __builtin_memcpy(found->names[found->count++], name, lp_length(name));
}

LpSourceNames lp_source_names(const char *symbol)
{
    LpSourceNames found = {0};
    char plain[LP_SOURCE_NAME_SIZE] = {0};
    size_t size = unversioned_size(symbol);
    if (size >= sizeof plain)
        return found;
    __builtin_memcpy(plain, symbol, size);

    for (size_t i = 0; i < LP_LENGTH(irregular); i++)
        if (lp_equal(plain, irregular[i].symbol))
            for (size_t n = 0; n < LP_LENGTH(irregular->names) && irregular[i].names[n]; n++)
                add_name(&found, irregular[i].names[n]);
    for (size_t i = 0; i < LP_LENGTH(patterns) && !found.count; i++) {
        size_t start = lp_length(patterns[i].prefix), tail = lp_length(patterns[i].suffix);
        if (size <= start + tail || !lp_starts_with(plain, patterns[i].prefix) ||
            !lp_equal(plain + size - tail, patterns[i].suffix))
            continue;
        char name[LP_SOURCE_NAME_SIZE] = {0};
        __builtin_memcpy(name, plain + start, size - start - tail);
        if (lp_is_listed(name, patterns[i].only))
            add_name(&found, name);
    }
    if (!found.count)
        add_small_file_name(&found, plain);
    return found;
}

bool lp_is_source_name(const char *name, const char *symbol)
{
    if (lp_starts_with(symbol, name) &&
        (lp_length(name) == unversioned_size(symbol) || lp_equal(name, symbol)))
        return true;
    LpSourceNames found = lp_source_names(symbol);
    for (unsigned i = 0; i < found.count; i++)
        if (lp_equal(name, found.names[i]))
            return true;
    return false;
}
