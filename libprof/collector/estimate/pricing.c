/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/estimate/pricing.h"

#include <asm/unistd.h>

#include "collector/estimate/pages.h"
#include "common/base/text.h"

/* The system calls that have a price of their own, which their arguments do not show. */
static const struct {
    LpPrice price;
    const char *calls;
} classes[] = {
    {LP_PRICE_STATUS, "close fstat* poll ppoll* select _newselect pselect6* epoll_* dup* "},
    {LP_PRICE_OPEN, "open openat* pipe pipe2 socket socketpair accept* connect eventfd* "},
    {LP_PRICE_OPEN, "truncate* ftruncate* "},
    {LP_PRICE_CREATE, "creat mkdir* mknod* link* symlink* rename* unlink* rmdir "},
    {LP_PRICE_MAPPING, "mmap* munmap mremap mprotect madvise brk shmat shmdt "},
    {LP_PRICE_SLEEP, "nanosleep clock_nanosleep* pause rt_sigsuspend wait* futex* "},
    {LP_PRICE_FORK, "fork vfork clone "},
    {LP_PRICE_DIRECTORY, "getdents* "},
};

/* Matching names is slow, so each type's answer is kept. */
static LpPrice class_of(const LpSystemCallType *type)
{
    static struct {
        const LpSystemCallType *type;
        LpPrice price;
    } known[256];
    __typeof__(&known[0]) entry = &known[type->index % LP_LENGTH(known)];
    if (entry->type != type) {
        entry->type = type;
        entry->price = type->path == LP_NO_ARGUMENT ? LP_PRICE_SYSTEM_CALL : LP_PRICE_LOOKUP;
        for (size_t i = 0; i < LP_LENGTH(classes); i++)
            if (lp_is_listed(type->name, classes[i].calls))
                entry->price = classes[i].price;
    }
    return entry->price;
}

static uint64_t price_of_transfer(const LpSystemCall *call)
{
    static const LpPrice of_medium[] = {[LP_MEDIUM_PIPE] = LP_PRICE_PIPE,
                                        [LP_MEDIUM_SOCKET] = LP_PRICE_SOCKET,
                                        [LP_MEDIUM_TERMINAL] = LP_PRICE_TERMINAL};
    bool writes = call->type->transfer == LP_WRITES;
    if (writes && call->medium == LP_MEDIUM_DEVICE) /* usually /dev/null, which copies no bytes */
        return lp_prices.of[LP_PRICE_SYSTEM_CALL];
    LpPrice price = LP_PRICE_FILE_READ;
    if (class_of(call->type) == LP_PRICE_DIRECTORY)
        price = LP_PRICE_DIRECTORY;
    else if (call->medium < LP_LENGTH(of_medium) && of_medium[call->medium])
        price = of_medium[call->medium];
    else if (writes && call->medium == LP_MEDIUM_FILE)
        price = LP_PRICE_FILE_WRITE;
    return lp_prices.of[price] + lp_bytes_moved(call) * lp_prices.of[price + 1];
}

/* Guesses whether an open creates a file. A file that is opened for reading too, or for appending,
   usually exists already. */
static bool makes_file(const LpSystemCall *call)
{
    enum {
        WRITE_ONLY = 1,
        CREATE = 0100,
        EXCLUSIVE = 0200,
        TRUNCATE = 01000,
        APPEND = 02000,
        TEMPORARY = 020000000
    };
    uintptr_t flags = call->arguments[2];
    bool starts_anew =
        flags & (EXCLUSIVE | TRUNCATE) || (flags & (WRITE_ONLY | APPEND)) == WRITE_ONLY;
    return call->number == __NR_openat && (flags & TEMPORARY || (flags & CREATE && starts_anew));
}

static bool is_futex_without_wait(const LpSystemCall *call)
{
    enum { OPERATION = 0x7f, WAIT = 0, WAIT_BITSET = 9 };
    uintptr_t operation = call->arguments[1] & OPERATION;
    return lp_starts_with(call->type->name, "futex") && operation != WAIT &&
           operation != WAIT_BITSET;
}

bool lp_is_fork(const LpSystemCall *call)
{
    enum { SHARES_MEMORY = 0x100 };
    return class_of(call->type) == LP_PRICE_FORK && !call->error &&
           !(call->arguments[0] & SHARES_MEMORY) && !lp_equal(call->type->name, "vfork");
}

static LpPrice price_of_success(const LpSystemCall *call, bool has_path)
{
    LpPrice price = class_of(call->type);
    switch (price) {
    case LP_PRICE_LOOKUP: /* an empty path makes it work on a descriptor */
        return has_path ? price : LP_PRICE_STATUS;
    case LP_PRICE_OPEN:
        return makes_file(call) ? LP_PRICE_CREATE : price;
    case LP_PRICE_STATUS: /* ext4 starts to write an emptied file out as it is closed */
        return call->number == __NR_close && call->is_on_emptied_file ? LP_PRICE_FLUSH : price;
    case LP_PRICE_SLEEP:
        return is_futex_without_wait(call) || lp_only_polls_child(call) ? LP_PRICE_SYSTEM_CALL
                                                                        : price;
    case LP_PRICE_FORK: /* a fork also returns in the child, with a result of 0 */
        return !call->result ? LP_PRICE_SYSTEM_CALL : lp_is_fork(call) ? price : LP_PRICE_THREAD;
    default:
        return price;
    }
}

/* The kernel and its vDSO both make random bytes with the cipher ChaCha20. */
static uint64_t price_of_random_bytes(const LpSystemCall *call)
{
    enum { INSTRUCTIONS_PER_BYTE = 12 };
    return lp_prices.of[call->is_vdso ? LP_PRICE_VDSO : LP_PRICE_STATUS] +
           lp_price_of_instructions(lp_bytes_moved(call) * INSTRUCTIONS_PER_BYTE);
}

uint64_t lp_price_of_system_call(const LpSystemCall *call)
{
    if (call->number == __NR_getrandom)
        return price_of_random_bytes(call);
    if (call->is_vdso) /* time reads no clock, only a word that the kernel keeps up to date */
        return lp_equal(call->type->name, "time") ? 0 : lp_prices.of[LP_PRICE_VDSO];
    /* A sync starts to write the file out. It then sleeps for the data, and again for the journal.
     */
    if ((call->number == __NR_fsync || call->number == __NR_fdatasync) && !call->error)
        return lp_prices.of[LP_PRICE_FLUSH] + 2 * lp_prices.of[LP_PRICE_SLEEP];
    if (call->type->transfer && !call->error)
        return price_of_transfer(call);
    bool has_path = call->type->path != LP_NO_ARGUMENT && call->subject && !call->medium;
    LpPrice price = !call->error ? price_of_success(call, has_path)
                    : has_path   ? LP_PRICE_LOOKUP
                                 : LP_PRICE_SYSTEM_CALL;
    uint64_t steps = 0;
    for (const char *at = call->subject; has_path && *at; at++)
        steps += *at == '/';
    return lp_prices.of[price] + steps * lp_prices.of[LP_PRICE_PATH_STEP];
}

uint64_t lp_price_of_instructions(uint64_t count)
{
    return count * lp_prices.of[LP_PRICE_INSTRUCTION];
}

uint64_t lp_price_of_fresh_memory(uint64_t bytes)
{
    return bytes / LP_PAGE_SIZE *
           (lp_prices.of[LP_PRICE_WRITE_FAULT] + lp_prices.of[LP_PRICE_UNMAPPED_PAGE]);
}
