/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/findings/known_functions.h"

#include "base/text.h"
#include "names/source_names.h"

enum {
    ASKS = 1 << LP_REPEATED_CALL,
    SCANS = 1 << LP_RESCAN,
    SHIFTS = 1 << LP_SHIFTING,
    COMPARES = 1 << LP_LINEAR_SEARCH,
    HIDES = 1 << LP_HIDDEN_SYSCALLS,
    USES_HEAP = 1 << LP_HEAP_CHURN,
    GROWS = 1 << LP_SMALL_GROWTH | USES_HEAP,
    ALLOCATES = 1 << LP_SHORT_LIVED | GROWS,
    CLEARS = 1 << LP_CLEARED_TWICE,
    STREAMS = 1 << LP_PER_BYTE,
    PADS = 1 << LP_PADDING,
};

#define FOLLOWS .kinds = 0 /* it matters only for what it does with a handle */
#define ASK_ONCE(remedy) .kinds = ASKS, LP_REPEATED_CALL, remedy
#define LOOK_UP_ONCE ASK_ONCE("Look it up once, and keep the answers in a small table.")
#define OPEN_ONCE ASK_ONCE("Read the file once and keep what it says, or keep it open.")
#define CONVERT_ONCE ASK_ONCE("Convert it once, and keep the number.")
#define PASS_ONCE(remedy) LP_RESCAN, remedy, .ignores_edits = true
#define COPY_IN_PLACE                                                                              \
    .kinds = ALLOCATES, LP_SHORT_LIVED,                                                            \
    "Use the string where it is, or copy it into a buffer on the stack."
#define PER_BYTE(remedy) .kinds = STREAMS, LP_PER_BYTE, remedy
#define WRITE_RUNS PER_BYTE("Write whole runs of bytes, or single ones with putc_unlocked.")
#define READ_BLOCKS PER_BYTE("Read whole blocks, or single bytes with getc_unlocked.")

// clang-format off
static const LpKnownFunction functions[] = {
    /* Look-ups */
    {"getenv secure_getenv ", "p", 's', ASK_ONCE("Read the variable once, and keep its value.")},
    {"getpwuid getgrgid getprotobynumber ", "i", 'r', LOOK_UP_ONCE},
    {"getpwnam getgrnam getspnam gethostbyname getprotobyname ", "s", 'r', LOOK_UP_ONCE},
    {"getpwuid_r getgrgid_r ", "i", 'i', LOOK_UP_ONCE},
    {"getpwnam_r getgrnam_r getspnam_r gethostbyname_r if_nametoindex ", "s", 'i', LOOK_UP_ONCE},
    {"getgrouplist ", "si", 'i', LOOK_UP_ONCE},
    {"gethostbyname2 ", "si", 'r', LOOK_UP_ONCE},
    {"gethostbyaddr ", "bzi", 'r', LOOK_UP_ONCE},
    {"getservbyname ", "ss", 'r', LOOK_UP_ONCE},
    {"getservbyport ", "is", 'r', LOOK_UP_ONCE},
    {"getnameinfo ", "bz", 'i', LOOK_UP_ONCE},
    {"getaddrinfo ", "ss_O", 'i', LOOK_UP_ONCE},
    {"getifaddrs ", "O", 'i', LOOK_UP_ONCE},
    {"gettext ", "s", 's', LOOK_UP_ONCE},
    {"dgettext ", "ss", 's', LOOK_UP_ONCE},
    {"dcgettext ", "ssi", 's', LOOK_UP_ONCE},
    {"dlsym ", "ns", 'n', LOOK_UP_ONCE},
    {"getpid getuid geteuid getgid getegid gettid get_nprocs get_nprocs_conf getdtablesize ",
        "", 'i', .kinds = ASKS},
    {"getlogin ", "", 's', .kinds = ASKS},
    {"sysconf ", "i", 'n', .kinds = ASKS},
    {"getcwd ", "", 's', .kinds = ASKS},
    {"gethostname uname getlogin_r ", "w", 'i', .kinds = ASKS},
    {"atoi ", "s", 'i', CONVERT_ONCE},
    {"atol ", "s", 'n', CONVERT_ONCE},
    {"strtol strtoul strtoll strtoull ", "s_i", 'n', CONVERT_ONCE},
    {"atof strtod strtof ", "s", '_', CONVERT_ONCE},

    /* Locales, converters and patterns */
    {"setlocale ", "is", 's',
        ASK_ONCE("Set it once. To switch for a while, keep a locale from newlocale for uselocale.")},
    {"newlocale ", "isn", 'H', ASK_ONCE("Make the locale once, and keep it.")},
    {"iconv_open ", "ss", 'H', ASK_ONCE("Open the converter once, and keep it.")},
    {"regcomp ", "Hsi", 'i', ASK_ONCE("Compile the pattern once, and keep it.")},
    {"dlopen ", "pi", 'H', ASK_ONCE("Open the library once, and keep it open.")},
    {"freelocale iconv_close regfree dlclose freeaddrinfo freeifaddrs ", "x", '_', FOLLOWS},

    /* Files */
    {"stat lstat statfs statvfs ", "po", 'i', .kinds = ASKS},
    {"__xstat __xstat64 __lxstat __lxstat64 ", "_po", 'i', .kinds = ASKS},
    {"fstatat ", "apoi", 'i', .kinds = ASKS},
    {"statx ", "apiio", 'i', .kinds = ASKS},
    {"access euidaccess eaccess ", "pi", 'i', .kinds = ASKS},
    {"faccessat ", "apii", 'i', .kinds = ASKS},
    {"readlink ", "py", 'n', .kinds = ASKS},
    {"realpath canonicalize_file_name ", "p", 's', .kinds = ASKS},
    {"fopen setmntent ", "pM", 'H', OPEN_ONCE},
    {"opendir ", "p", 'H', ASK_ONCE("List the directory once, and keep the names.")},
    {"open ", "pF", 'D', OPEN_ONCE},
    {"openat ", "apF", 'D', OPEN_ONCE},
    {"fclose closedir endmntent ", "x", 'i', FOLLOWS},
    {"close ", "c", 'i', FOLLOWS},
    {"read pread fstat ", "d", 'n', FOLLOWS},
    {"readdir fscanf getmntent getmntent_r __uflow ", "h", 'n', FOLLOWS},
    {"fgets fgets_unlocked getline ", "__h", 'n', FOLLOWS},
    {"__fgets_chk __fgets_unlocked_chk getdelim __getdelim ", "___h", 'n', FOLLOWS},
    {"fflush fflush_unlocked ", "", 'i', .remedied = LP_SMALL_WRITES,
        "Flush at the end, or only when a reader waits."},
    {"fseek fseeko fsetpos rewind ", "", 'i', .remedied = LP_SHORT_SEEKS,
        "Each seek enters the kernel and may empty the buffer: read past gaps, or work in memory."},
    {"ftell ftello fgetpos ", "", 'n', .remedied = LP_SHORT_SEEKS, "Count the position yourself."},

    /* Streams, byte by byte */
    {"getc fgetc getwc fgetwc ", "h", 'i',
        PER_BYTE("Use getc_unlocked if no other thread shares the stream, or read blocks."), 6},
    {"ungetc ", "", 'i', PER_BYTE("Keep the byte of look-ahead yourself, or read blocks."), 6},
    {"getchar getwchar ", "", 'i',
        PER_BYTE("Use getchar_unlocked if no other thread shares the stream, or read blocks."), 6},
    {"putc fputc putchar putwc fputwc putwchar ", "", 'i',
        PER_BYTE("Use putc_unlocked if no other thread shares the stream, or write blocks."), 8},
    {"fread fread_unlocked ", "_zzh", 'n', READ_BLOCKS, 10},
    {"__fread_chk __fread_unlocked_chk ", "__zzh", 'n', READ_BLOCKS, 10},
    {"fwrite fwrite_unlocked ", "_zz", 'n', WRITE_RUNS, 10},
    {"fputs fputs_unlocked ", "S", 'i', WRITE_RUNS, 10},
    {"printf fprintf vprintf vfprintf wprintf fwprintf ", "", 'z',
        PER_BYTE("Write single bytes with putc, and take hex digits from a table."), 30},
    {"sprintf snprintf vsprintf vsnprintf ", "", 'z',
        PER_BYTE("Store the bytes yourself, from a table of digits if need be."), 30},

    /* Strings and arrays */
    {"strlen ", "S", 'l', .kinds = ASKS | SCANS, PASS_ONCE(
        "Take the length once, or keep a pointer to the end. (Compilers make strcat a strlen.)")},
    {"strnlen ", "Sn", 'l', .kinds = SCANS, PASS_ONCE("Take the length once, before the loop.")},
    {"wcslen ", "W", 'l', .kinds = SCANS, PASS_ONCE("Take the length once, before the loop.")},
    {"strcat strncat strlcat ", "S", '_', .kinds = SCANS,
        PASS_ONCE("Keep a pointer to the end, and append there with stpcpy or memcpy."),
        .remaining = 60},
    {"wcscat wcsncat wcslcat ", "W", '_', .kinds = SCANS,
        PASS_ONCE("Keep a pointer to the end, and append there with wcpcpy."), .remaining = 60},
    {"sscanf vsscanf ", "S", 'i', .kinds = SCANS, LP_RESCAN,
        "sscanf first measures all of its input: use strtol or strtod, or pass it one line.", 600},
    {"strchr strchrnul index rawmemchr ", "Si", 'e', .kinds = SCANS, .remaining = 20},
    {"strrchr rindex ", "Si", '_', .kinds = SCANS, .remaining = 20},
    {"strstr strcasestr strpbrk ", "Ss", 'e', .kinds = ASKS | SCANS, .remaining = 50},
    {"strspn strcspn ", "Ss", 'l', .kinds = SCANS, .remaining = 50},
    {"memchr ", "Biz", 'e', .kinds = SCANS, .remaining = 20},
    {"regexec ", "nS", 'i', .kinds = ASKS},
    {"fnmatch ", "ssi", 'i', .kinds = ASKS},
    {"qsort qsort_r ", "Bzzn", '_', .kinds = SCANS,
        PASS_ONCE("Sort once when all are in, or put each new element in its place."),
        .remaining = 200},
    {"strcmp strcasecmp strcoll strverscmp ", "ss", 'i', .kinds = ASKS | COMPARES},
    {"strncmp strncasecmp ", "ssn", 'i', .kinds = COMPARES},
    {"memcmp bcmp __memcmpeq ", "bbz", 'i', .kinds = COMPARES},
    {"memmove memcpy mempcpy ", "f_z", '_', .kinds = SHIFTS, .remaining = 20},
    {"strcpy stpcpy ", "fS", '_', FOLLOWS},
    {"strncpy stpncpy ", "fSz", '_', .kinds = PADS, .remaining = 40},
    {"memset ", "Biz", '_', .kinds = CLEARS, .remaining = 20},
    {"bzero ", "Bz", '_', .kinds = CLEARS, .remaining = 20},

    /* Allocation */
    {"malloc valloc ", "z", 'H', .kinds = ALLOCATES},
    {"calloc ", "zz", 'H', .kinds = ALLOCATES},
    {"aligned_alloc memalign ", "_z", 'H', .kinds = ALLOCATES},
    {"posix_memalign ", "O_z", 'i', .kinds = ALLOCATES},
    {"strdup ", "S", 'H', COPY_IN_PLACE},
    {"strndup ", "Sz", 'H', COPY_IN_PLACE},
    {"realloc ", "gz", 'n', .kinds = GROWS},
    {"reallocarray ", "gzz", 'n', .kinds = GROWS},
    {"free ", "x", '_', .kinds = USES_HEAP},

    /* System calls that the caller does not expect */
    {"localtime ctime ", "", 'n', .kinds = HIDES, LP_HIDDEN_SYSCALLS,
        "Call tzset once and use localtime_r, or set TZ=:/etc/localtime."},
    {"mktime timelocal tzset strftime strftime_l wcsftime ", "", 'n', .kinds = HIDES, LP_HIDDEN_SYSCALLS,
        "Set TZ=:/etc/localtime, so that the zone's file is checked only once."},
    {"sigsetjmp siglongjmp ", "", '_', .kinds = HIDES, LP_HIDDEN_SYSCALLS,
        "Unless the signal mask must be kept, pass sigsetjmp a 0."},
    {"swapcontext getcontext setcontext ", "", '_', .kinds = HIDES, LP_HIDDEN_SYSCALLS,
        "Each switch sets the signal mask: use a coroutine library that leaves it alone."},
    {"clock ", "", 'n', .kinds = HIDES, LP_HIDDEN_SYSCALLS,
        "Ask less often, or use clock_gettime with CLOCK_MONOTONIC, which stays out of the kernel."},
};
// clang-format on

static const LpKnownFunction *row_of(const char *name)
{
    for (size_t i = 0; i < LP_LENGTH(functions); i++)
        if (lp_is_listed(name, functions[i].names))
            return &functions[i];
    return NULL;
}

/* A fortified function whose arguments are not its plain twin's has a row of its own. */
const LpKnownFunction *lp_known_function(const char *symbol)
{
    const LpKnownFunction *known = row_of(symbol);
    LpSourceNames others = lp_source_names(symbol);
    for (unsigned i = 0; !known && i < others.count; i++)
        known = row_of(others.names[i]);
    return known;
}
