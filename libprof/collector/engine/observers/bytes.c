/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/observers/bytes.h"

#include "collector/engine/guest.h"

/* What is noted on entry to a function. "The argument" is the one numbered `argument` in the
   rule. */
typedef enum {
    ONE,
    ARGUMENT,
    PRODUCT,        /* the argument times the next argument */
    WHOLE_PAGES,    /* the argument, rounded up to whole pages */
    BUFFER,         /* the next argument, or 0 if the argument is NULL */
    TEXT,           /* the length of the string that the argument points to */
    STRING,         /* that length and one more, for a terminator or a newline */
    BOUNDED_STRING, /* as STRING, but the length is at most the next argument */
    ROOM_TO_APPEND, /* as much of the second string as strlcat can append to the first */
    UP_TO_BYTE,     /* the bytes that memccpy copies: up to a given byte, within a limit */
} Note;

/* How the number of items follows from the note and the function's result. */
typedef enum {
    ALWAYS,          /* the note */
    UNLESS_NULL,     /* the note, unless the result is NULL */
    UNLESS_EOF,      /* the note, unless the result is EOF or WEOF */
    IF_ZERO,         /* the note, if the result is an int of 0 */
    COUNT,           /* the result, a ssize_t, times the note */
    CUT_COUNT,       /* the result, a ssize_t, but at most the note */
    LINE,            /* the result, a ssize_t, plus a terminator */
    PRINTED,         /* the result, an int */
    PRINTED_STRING,  /* the result, an int, plus a terminator */
    CUT_STRING,      /* as PRINTED_STRING, but at most the note */
    RETURNED_STRING, /* the length of the returned string, with its terminator */
    MESSAGE,         /* the result, but at most what the noted msghdr has room for */
    MESSAGES,        /* as MESSAGE, summed over as many mmsghdrs as the result says */
} Outcome;

typedef struct LpByteRule {
    Note note;
    unsigned argument;
    Outcome outcome;
    unsigned item_size;
    const char *functions; /* each followed by a space */
} Rule;

enum { WIDE = sizeof(wchar_t), WORD = sizeof(uintptr_t), PAGE = 4096 };

static const Rule rules[] = {
    /* Allocation */
    {ARGUMENT, 0, UNLESS_NULL, 1, "malloc valloc __libc_malloc __libc_valloc "},
    {WHOLE_PAGES, 0, UNLESS_NULL, 1, "pvalloc __libc_pvalloc "},
    {ARGUMENT, 1, UNLESS_NULL, 1, "realloc aligned_alloc memalign __libc_realloc __libc_memalign "},
    {ARGUMENT, 2, IF_ZERO, 1, "posix_memalign "},
    {PRODUCT, 0, UNLESS_NULL, 1, "calloc __libc_calloc "},
    {PRODUCT, 1, UNLESS_NULL, 1, "reallocarray "},

    /* Memory */
    {ARGUMENT, 1, ALWAYS, 1, "bzero __bzero explicit_bzero __explicit_bzero_chk arc4random_buf "},
    {ARGUMENT, 2, ALWAYS, 1,
     "memcpy memmove mempcpy memset memset_explicit bcopy strncpy stpncpy __mempcpy __stpncpy "
     "__memcpy_chk __memmove_chk __mempcpy_chk __memset_chk __memset_explicit_chk __strncpy_chk "
     "__stpncpy_chk "},
    {ARGUMENT, 2, ALWAYS, WIDE,
     "wmemcpy wmemmove wmempcpy wmemset wcsncpy wcpncpy __wmemcpy_chk __wmemmove_chk "
     "__wmempcpy_chk __wmemset_chk __wcsncpy_chk __wcpncpy_chk "},
    {UP_TO_BYTE, 1, ALWAYS, 1, "memccpy "},

    /* Strings */
    {STRING, 1, ALWAYS, 1, "strcpy stpcpy strcat __stpcpy __strcpy_chk __stpcpy_chk __strcat_chk "},
    {STRING, 1, ALWAYS, WIDE, "wcscpy wcpcpy wcscat __wcscpy_chk __wcpcpy_chk __wcscat_chk "},
    {BOUNDED_STRING, 1, ALWAYS, 1, "strncat __strncat_chk "},
    {BOUNDED_STRING, 1, ALWAYS, WIDE, "wcsncat __wcsncat_chk "},
    {ARGUMENT, 2, CUT_STRING, 1, "strlcpy __strlcpy_chk strxfrm strxfrm_l "},
    {ARGUMENT, 2, CUT_STRING, WIDE, "wcslcpy __wcslcpy_chk wcsxfrm wcsxfrm_l "},
    {ROOM_TO_APPEND, 0, ALWAYS, 1, "strlcat __strlcat_chk "},
    {ROOM_TO_APPEND, 0, ALWAYS, WIDE, "wcslcat __wcslcat_chk "},
    {ONE, 0, RETURNED_STRING, 1, "strdup strndup __strdup __strndup "},
    {ONE, 0, RETURNED_STRING, WIDE, "wcsdup "},

    /* Formatted output */
    {ONE, 0, PRINTED, 1,
     "printf fprintf dprintf vprintf vfprintf vdprintf obstack_printf obstack_vprintf "
     "__printf_chk __fprintf_chk __dprintf_chk __vprintf_chk __vfprintf_chk __vdprintf_chk "
     "__obstack_printf_chk __obstack_vprintf_chk "},
    {ONE, 0, PRINTED, WIDE,
     "wprintf fwprintf vwprintf vfwprintf __wprintf_chk __fwprintf_chk __vwprintf_chk "
     "__vfwprintf_chk "},
    {ONE, 0, PRINTED_STRING, 1,
     "sprintf vsprintf asprintf vasprintf __asprintf __sprintf_chk __vsprintf_chk __asprintf_chk "
     "__vasprintf_chk "},
    {ARGUMENT, 1, CUT_STRING, 1, "snprintf vsnprintf __vsnprintf __snprintf_chk __vsnprintf_chk "},
    {ARGUMENT, 1, CUT_STRING, WIDE, "swprintf vswprintf __swprintf_chk __vswprintf_chk "},

    /* Streams */
    {ONE, 0, UNLESS_EOF, 1,
     "fgetc getc getchar fputc putc putchar fgetc_unlocked getc_unlocked getchar_unlocked "
     "fputc_unlocked putc_unlocked putchar_unlocked _IO_getc _IO_putc "},
    {ONE, 0, UNLESS_EOF, WIDE,
     "fgetwc getwc getwchar fputwc putwc putwchar fgetwc_unlocked getwc_unlocked "
     "getwchar_unlocked fputwc_unlocked putwc_unlocked putwchar_unlocked "},
    {ONE, 0, UNLESS_EOF, sizeof(int), "getw putw "},
    {STRING, 0, UNLESS_EOF, 1, "puts "},
    {TEXT, 0, UNLESS_EOF, 1, "fputs fputs_unlocked "},
    {TEXT, 0, UNLESS_EOF, WIDE, "fputws fputws_unlocked "},
    {ONE, 0, RETURNED_STRING, 1,
     "gets fgets fgets_unlocked __gets_chk __fgets_chk __fgets_unlocked_chk "},
    {ONE, 0, RETURNED_STRING, WIDE, "fgetws fgetws_unlocked __fgetws_chk __fgetws_unlocked_chk "},
    {ONE, 0, LINE, 1, "getline getdelim __getdelim "},
    {ARGUMENT, 1, COUNT, 1, "fread fwrite fread_unlocked fwrite_unlocked "},
    {ARGUMENT, 2, COUNT, 1, "__fread_chk __fread_unlocked_chk "},

    /* Descriptors and messages. With MSG_TRUNC, a result can be more than was stored. */
    {ONE, 0, COUNT, 1,
     "read write pread pwrite pread64 pwrite64 readv writev preadv pwritev preadv64 pwritev64 "
     "preadv2 pwritev2 preadv64v2 pwritev64v2 send sendto sendmsg __sendmsg64 sendfile sendfile64 "
     "splice vmsplice tee copy_file_range process_vm_readv process_vm_writev getrandom msgrcv "
     "mq_receive mq_timedreceive __mq_timedreceive_time64 __read_chk __pread_chk __pread64_chk "},
    {BUFFER, 1, CUT_COUNT, 1, "recv recvfrom __recv_chk __recvfrom_chk "},
    {ARGUMENT, 1, MESSAGE, 1, "recvmsg __recvmsg64 "},
    {ARGUMENT, 1, MESSAGES, 1, "recvmmsg sendmmsg __recvmmsg64 __sendmmsg64 "},
    {ARGUMENT, 2, IF_ZERO, 1, "msgsnd mq_send mq_timedsend __mq_timedsend_time64 "},
    {ARGUMENT, 1, IF_ZERO, 1, "getentropy "},
    {ONE, 0, IF_ZERO, sizeof(uint64_t), "eventfd_read eventfd_write "},
};

const LpByteRule *lp_byte_rule_of(const char *function)
{
    for (size_t i = 0; i < LP_LENGTH(rules); i++)
        if (lp_is_listed(function, rules[i].functions))
            return &rules[i];
    return NULL;
}

static uintptr_t least(uintptr_t left, uintptr_t right)
{
    return left < right ? left : right;
}

/* Returns the number of items before the first one that equals `end`, but at most `limit`. It reads
   aligned words, so it never touches a page that the function itself would not read. */
static uintptr_t items_before(uint32_t end, uintptr_t address, unsigned size, uintptr_t limit)
{
    uint32_t mask = size == 1 ? UINT8_MAX : UINT32_MAX;
    uintptr_t word = 0;
    for (uintptr_t count = 0; count < limit; count++, address += size) {
        unsigned offset = address % WORD;
        if (!count || offset < size)
            word = lp_guest_word(address - offset);
        if ((word >> 8 * offset & mask) == end)
            return count;
    }
    return limit;
}

static uintptr_t string_length(uintptr_t address, unsigned size)
{
    return size == 1 ? lp_guest_string_length(address)
                     : items_before(0, address, size, UINTPTR_MAX);
}

uintptr_t lp_note_arguments(const Rule *rule, uintptr_t sp)
{
    unsigned next = rule->argument + 1, size = rule->item_size;
    if (rule->note == ONE)
        return 1;
    uintptr_t argument = lp_guest_argument(rule->argument, sp), amount;
    switch (rule->note) {
    case PRODUCT:
        return __builtin_mul_overflow(argument, lp_guest_argument(next, sp), &amount) ? 0 : amount;
    case WHOLE_PAGES:
        return (argument + PAGE - 1) / PAGE * PAGE;
    case BUFFER:
        return argument ? lp_guest_argument(next, sp) : 0;
    case TEXT:
        return string_length(argument, size);
    case STRING:
        return string_length(argument, size) + 1;
    case BOUNDED_STRING:
        return items_before(0, argument, size, lp_guest_argument(next, sp)) + 1;
    case ROOM_TO_APPEND:
        amount = lp_guest_argument(next + 1, sp);
        amount -= items_before(0, argument, size, amount);
        return least(string_length(lp_guest_argument(next, sp), size) + 1, amount);
    case UP_TO_BYTE:
        amount = lp_guest_argument(next + 1, sp);
        return least(items_before((uint8_t)lp_guest_argument(next, sp), argument, 1, amount) + 1,
                     amount);
    default:
        return argument;
    }
}

/* Where the members of struct mmsghdr, which begins with a msghdr, and of struct iovec lie. */
enum { MSG_IOV = 2 * WORD, MSG_IOVLEN = 3 * WORD, MSG_LEN = 7 * WORD, MMSGHDR_SIZE = 8 * WORD };
enum { IOV_LEN = WORD, IOVEC_SIZE = 2 * WORD, MOST_IOVECS = 1024 };

static uintptr_t part_that_fits(uintptr_t message, uintptr_t length)
{
    uintptr_t vector = lp_guest_word(message + MSG_IOV), room = 0;
    uintptr_t count = least((uint32_t)lp_guest_word(message + MSG_IOVLEN), MOST_IOVECS);
    for (; count && room < length; count--, vector += IOVEC_SIZE)
        room += lp_guest_word(vector + IOV_LEN);
    return least(room, length);
}

static uint64_t bytes_of_messages(uintptr_t message, int32_t count)
{
    uint64_t bytes = 0;
    for (; count > 0; count--, message += MMSGHDR_SIZE)
        bytes += part_that_fits(message, (uint32_t)lp_guest_word(message + MSG_LEN));
    return bytes;
}

static uint64_t items_handled(const Rule *rule, uintptr_t note, uintptr_t result)
{
    int32_t narrow = (int32_t)result; /* the register of an int has no defined upper half */
    uintptr_t count = (intptr_t)result > 0 ? result : 0;
    uintptr_t terminated = narrow < 0 ? 0 : (uintptr_t)narrow + 1;
    switch (rule->outcome) {
    case UNLESS_NULL:
        return result ? note : 0;
    case UNLESS_EOF:
        return narrow == -1 ? 0 : note;
    case IF_ZERO:
        return narrow ? 0 : note;
    case COUNT:
        return (uint64_t)count * note;
    case CUT_COUNT:
        return least(count, note);
    case LINE:
        return count ? count + 1 : 0;
    case PRINTED:
        return narrow < 0 ? 0 : narrow;
    case PRINTED_STRING:
        return terminated;
    case CUT_STRING:
        return least(terminated, note);
    case RETURNED_STRING:
        return result ? string_length(result, rule->item_size) + 1 : 0;
    case MESSAGE:
        return count ? part_that_fits(note, count) : 0;
    case MESSAGES:
        return bytes_of_messages(note, narrow);
    default:
        return note;
    }
}

uint64_t lp_bytes_handled(const Rule *rule, uintptr_t note)
{
    return items_handled(rule, note, lp_guest_result()) * rule->item_size;
}
