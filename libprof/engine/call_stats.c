#include "engine/call_stats.h"

#include "engine/guest.h"

typedef enum {
    ARGUMENT,      /* the argument numbered `argument` */
    PRODUCT,       /* that argument times the next */
    WIDE,          /* that argument, in wide characters */
    STRING,        /* the length of the string that it points to */
    RESULT,        /* a ssize_t */
    INT_RESULT,    /* an int, whose register has no defined upper half */
    RESULT_ITEMS,  /* the result times that argument */
    CUT_RESULT,    /* an int, but less than that argument */
    RESULT_STRING, /* the length of the string that is returned */
    CHARACTER,     /* one, unless the result is EOF */
} Measure;

typedef struct LpByteRule {
    Measure measure;
    unsigned argument;
    const char *functions; /* each followed by a space */
} Rule;

static const Rule rules[] = {
    {ARGUMENT, 0, "malloc valloc pvalloc "},
    {ARGUMENT, 1, "realloc aligned_alloc memalign bzero explicit_bzero __explicit_bzero_chk "},
    {ARGUMENT, 2,
     "posix_memalign memcpy memmove mempcpy memset bcopy strncpy stpncpy __mempcpy __memcpy_chk "
     "__memmove_chk __mempcpy_chk __memset_chk __strncpy_chk __stpncpy_chk "},
    {PRODUCT, 0, "calloc "},
    {PRODUCT, 1, "reallocarray "},
    {WIDE, 2, "wmemcpy wmemmove wmempcpy wmemset __wmemcpy_chk __wmemmove_chk __wmemset_chk "},
    {STRING, 0, "strdup __strdup puts fputs fputs_unlocked "},
    {STRING, 1, "strcpy stpcpy strcat __strcpy_chk __stpcpy_chk __strcat_chk "},
    {RESULT, 0,
     "read write pread pwrite pread64 pwrite64 readv writev preadv pwritev preadv64 pwritev64 "
     "preadv2 pwritev2 preadv64v2 pwritev64v2 recv recvfrom recvmsg send sendto sendmsg sendfile "
     "sendfile64 splice copy_file_range getline getdelim __getdelim __read_chk __pread_chk "
     "__pread64_chk __recv_chk __recvfrom_chk "},
    {INT_RESULT, 0,
     "printf fprintf dprintf vprintf vfprintf vdprintf __printf_chk __fprintf_chk __dprintf_chk "
     "__vprintf_chk __vfprintf_chk __vdprintf_chk sprintf vsprintf asprintf vasprintf "
     "__sprintf_chk __vsprintf_chk __asprintf_chk __vasprintf_chk "},
    {CUT_RESULT, 1, "snprintf vsnprintf __snprintf_chk __vsnprintf_chk "},
    {RESULT_STRING, 0, "strndup __strndup fgets fgets_unlocked __fgets_chk __fgets_unlocked_chk "},
    {CHARACTER, 0,
     "fgetc getc getchar fputc putc putchar fgetc_unlocked getc_unlocked getchar_unlocked "
     "fputc_unlocked putc_unlocked putchar_unlocked "},
    {RESULT_ITEMS, 1, "fread fwrite fread_unlocked fwrite_unlocked "},
    {RESULT_ITEMS, 2, "__fread_chk __fread_unlocked_chk "},
};

LpCallStats *lp_call_stats_new(const char *function_name)
{
    LpCallStats *stats = lp_allocate(1, sizeof *stats);
    for (size_t i = 0; i < LP_LENGTH(rules); i++)
        if (lp_is_listed(function_name, rules[i].functions))
            stats->rule = &rules[i];
    return stats;
}

void lp_call_stats_zero(LpCallStats *stats)
{
    *stats = (LpCallStats){.rule = stats->rule};
}

/* A request that no allocator could meet, such as malloc(-1), would swamp the sum. */
static void add_bytes(LpCallStats *stats, uint64_t count, uint64_t size)
{
    uint64_t bytes;
    if (!__builtin_mul_overflow(count, size, &bytes) && bytes < (uint64_t)1 << 47)
        stats->bytes += bytes;
}

uintptr_t lp_call_stats_enter(LpCallStats *stats, uintptr_t sp)
{
    const Rule *rule = stats->rule;
    uintptr_t argument = lp_guest_argument(rule->argument, sp);
    switch (rule->measure) {
    case ARGUMENT:
        add_bytes(stats, argument, 1);
        return 0;
    case PRODUCT:
        add_bytes(stats, argument, lp_guest_argument(rule->argument + 1, sp));
        return 0;
    case WIDE:
        add_bytes(stats, argument, sizeof(wchar_t));
        return 0;
    case STRING:
        add_bytes(stats, lp_guest_string_length(argument), 1);
        return 0;
    case RESULT_ITEMS:
    case CUT_RESULT:
        return argument;
    default:
        return 1;
    }
}

void lp_call_stats_return(LpCallStats *stats, uintptr_t unit)
{
    uintptr_t result = lp_guest_result();
    int32_t narrow = (int32_t)result;
    switch (stats->rule->measure) {
    case INT_RESULT:
        add_bytes(stats, narrow > 0 ? narrow : 0, 1);
        break;
    case CUT_RESULT:
        if (narrow > 0)
            add_bytes(stats, (uintptr_t)narrow < unit ? (uintptr_t)narrow : unit - 1, 1);
        break;
    case RESULT_STRING:
        add_bytes(stats, lp_guest_string_length(result), 1);
        break;
    case CHARACTER:
        add_bytes(stats, narrow >= 0, 1);
        break;
    default:
        add_bytes(stats, (intptr_t)result > 0 ? result : 0, unit);
    }
}
