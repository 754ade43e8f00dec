/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions of the C library: glibc, and musl as far as it has them. */
#include "common/advice/known_functions.h"

#define BY_WORD_SIZE(with_32_bits, with_64_bits)                                                   \
    (sizeof(long) == 4 ? (with_32_bits) : (with_64_bits))

/* Shares of the run from which a finding is shown. */
enum {
    FOR_A_RENAMED_CALL = 2,
    FOR_A_FLUSH = 10,               /* whoever wrote it had some reason */
    FOR_ANSWERS_ABOUT_STRINGS = 10, /* as a rule they repeat only because the input does */
};

/* Remedies that several rows share. */
static const char unlock_each_call[] =
    "Use the _unlocked form of each call, such as getc_unlocked and putc_unlocked, or move blocks.";
static const char print_plainly[] =
    "Write the bytes with putc or fwrite; take any digits from a table.";
static const char store_plainly[] = "Store the bytes yourself; take any digits from a table.";
static const char look_up_once[] = "Look it up once, and keep the answers in a small table.";
static const char convert_once[] = "Convert it once, and keep the number.";
static const char open_once[] = "Read the file once and keep what it says, or keep it open.";
static const char read_blocks[] = "Read whole blocks, or single bytes with getc_unlocked.";
static const char write_runs[] = "Write whole runs of bytes, or single ones with putc_unlocked.";
static const char read_wide[] = "Use getwc_unlocked, or read whole lines with fgetws.";
static const char measure_once[] = "Take the length once, before the loop.";
static const char use_in_place[] =
    "Use the string where it is, or copy it into one buffer that you keep.";

/* Some versions of glibc write a wide stream out 16 bytes at a time, whatever its buffer. */
static const char write_wide[] =
    "Convert whole runs with wcstombs, and write the bytes to a stream that is not wide.";

// clang-format off
static const LpKnownFunction rows[] = {
    /* ---- Look-ups ---- */

    {.names = {"getenv", "secure_getenv"},
     .arguments = {LP_ARG_PATH_OR_NAME},
     .result = LP_RESULT_STRING,
     .depends_on = LP_ON_VARIABLE,
     .findings = {{.kind = "repeated-call",
                   .remedy = "Read the variable once, and keep its value."}}},

    {.names = {"getpwuid", "getgrgid", "getprotobynumber"},
     .arguments = {LP_ARG_INT},
     .result = LP_RESULT_NAMED_STRUCT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getpwnam", "getgrnam", "getspnam", "gethostbyname", "getprotobyname"},
     .arguments = {LP_ARG_STRING},
     .result = LP_RESULT_NAMED_STRUCT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getpwuid_r", "getgrgid_r"},
     .arguments = {LP_ARG_INT},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getpwnam_r", "getgrnam_r", "getspnam_r", "gethostbyname_r", "if_nametoindex"},
     .arguments = {LP_ARG_STRING},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getgrouplist"},
     .arguments = {LP_ARG_STRING, LP_ARG_INT},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"gethostbyname2"},
     .arguments = {LP_ARG_STRING, LP_ARG_INT},
     .result = LP_RESULT_NAMED_STRUCT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"gethostbyaddr"},
     .arguments = {LP_ARG_BYTES, LP_ARG_INT_SIZE, LP_ARG_INT},
     .result = LP_RESULT_NAMED_STRUCT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getservbyname"},
     .arguments = {LP_ARG_STRING, LP_ARG_STRING},
     .result = LP_RESULT_NAMED_STRUCT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getservbyport"},
     .arguments = {LP_ARG_INT, LP_ARG_STRING},
     .result = LP_RESULT_NAMED_STRUCT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getnameinfo"},
     .arguments = {LP_ARG_BYTES, LP_ARG_INT_SIZE},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getaddrinfo"},
     .arguments = {LP_ARG_STRING, LP_ARG_STRING, LP_ARG_IGNORED, LP_ARG_NEW_HANDLE_OUT},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getifaddrs"},
     .arguments = {LP_ARG_NEW_HANDLE_OUT},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"gettext"},
     .arguments = {LP_ARG_STRING},
     .result = LP_RESULT_STRING,
     .depends_on = LP_ON_LOCALE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"dgettext"},
     .arguments = {LP_ARG_STRING, LP_ARG_STRING},
     .result = LP_RESULT_STRING,
     .depends_on = LP_ON_LOCALE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"dcgettext"},
     .arguments = {LP_ARG_STRING, LP_ARG_STRING, LP_ARG_INT},
     .result = LP_RESULT_STRING,
     .depends_on = LP_ON_LOCALE,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"dlsym"},
     .arguments = {LP_ARG_WORD, LP_ARG_STRING},
     .result = LP_RESULT_WORD,
     .findings = {{.kind = "repeated-call", .remedy = look_up_once}}},

    {.names = {"getpid"},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_PROCESS,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"gettid"},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_PROCESS | LP_ON_THREAD,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"getuid", "geteuid", "getgid", "getegid"},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_CREDENTIALS,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"get_nprocs", "get_nprocs_conf", "getdtablesize"},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"getlogin", "getcwd"},
     .result = LP_RESULT_STRING,
     .depends_on = LP_ON_DIRECTORY,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"sysconf"},
     .arguments = {LP_ARG_INT},
     .result = LP_RESULT_WORD,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"gethostname", "uname", "getlogin_r"},
     .arguments = {LP_ARG_STRING_OUT},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"atoi"},
     .arguments = {LP_ARG_STRING},
     .result = LP_RESULT_INT,
     .converts_text = true,
     .findings = {{.kind = "repeated-call", .remedy = convert_once}}},

    {.names = {"atol"},
     .arguments = {LP_ARG_STRING},
     .result = LP_RESULT_WORD,
     .converts_text = true,
     .findings = {{.kind = "repeated-call", .remedy = convert_once}}},

    {.names = {"strtol", "strtoul", "strtoll", "strtoull"},
     .arguments = {LP_ARG_STRING, LP_ARG_IGNORED, LP_ARG_INT},
     .result = LP_RESULT_WORD,
     .converts_text = true,
     .findings = {{.kind = "repeated-call", .remedy = convert_once}}},

    {.names = {"atof", "strtod", "strtof"},
     .arguments = {LP_ARG_STRING},
     .depends_on = LP_ON_LOCALE,
     .converts_text = true,
     .findings = {{.kind = "repeated-call", .remedy = convert_once}}},

    /* ---- Locales, converters and patterns ---- */

    {.names = {"setlocale"},
     .arguments = {LP_ARG_INT, LP_ARG_STRING},
     .result = LP_RESULT_STRING,
     .findings = {{.kind = "repeated-call",
                   .remedy = "Set it once. To switch for a while, keep a locale from newlocale "
                             "for uselocale."}}},

    {.names = {"newlocale"},
     .arguments = {LP_ARG_INT, LP_ARG_STRING, LP_ARG_WORD},
     .result = LP_RESULT_NEW_HANDLE,
     .findings = {{.kind = "repeated-call", .remedy = "Make the locale once, and keep it."}}},

    {.names = {"iconv_open"},
     .arguments = {LP_ARG_STRING, LP_ARG_STRING},
     .result = LP_RESULT_NEW_HANDLE,
     .findings = {{.kind = "repeated-call", .remedy = "Open the converter once, and keep it."}}},

    {.names = {"regcomp"},
     .arguments = {LP_ARG_NEW_OBJECT, LP_ARG_STRING, LP_ARG_INT},
     .result = LP_RESULT_INT,
     .findings = {{.kind = "repeated-call", .remedy = "Compile the pattern once, and keep it."}}},

    /* The struct is the first regmatch_t. */
    {.names = {"regexec"},
     .arguments = {LP_ARG_OBJECT, LP_ARG_SCANNED_STRING, LP_ARG_IGNORED, LP_ARG_STRUCT_OUT,
                   LP_ARG_INT},
     .result = LP_RESULT_INT,
     .struct_size = 8,
     .findings = {{.kind = "repeated-call", .least_percent_shown = FOR_ANSWERS_ABOUT_STRINGS}}},

    {.names = {"fnmatch"},
     .arguments = {LP_ARG_STRING, LP_ARG_STRING, LP_ARG_INT},
     .result = LP_RESULT_INT,
     .findings = {{.kind = "repeated-call", .least_percent_shown = FOR_ANSWERS_ABOUT_STRINGS}}},

    {.names = {"dlopen"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_INT},
     .result = LP_RESULT_NEW_HANDLE,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = "Open the library once, and keep it open."}}},

    {.names = {"freelocale", "iconv_close", "regfree", "dlclose", "freeaddrinfo", "freeifaddrs"},
     .arguments = {LP_ARG_RELEASED_HANDLE}},

    /* ---- The status of files ---- */

    /* The sizes leave out spare fields at the end of a struct. */
    {.names = {"stat", "lstat"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(80, 120),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"stat64", "lstat64"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(96, 120),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    /* Only 32-bit systems have the functions that end in _time64. */
    {.names = {"__stat64_time64", "__lstat64_time64"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = 108,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"fstatat"},
     .arguments = {LP_ARG_BASE_DIRECTORY, LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT, LP_ARG_INT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(80, 120),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"fstatat64"},
     .arguments = {LP_ARG_BASE_DIRECTORY, LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT, LP_ARG_INT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(96, 120),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"__fstatat64_time64"},
     .arguments = {LP_ARG_BASE_DIRECTORY, LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT, LP_ARG_INT},
     .result = LP_RESULT_INT,
     .struct_size = 108,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    /* Programs that were built for glibc before 2.33 call these, with a version number first. */
    {.names = {"__xstat", "__lxstat"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(80, 120),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"__xstat64", "__lxstat64"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(96, 120),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"__fxstatat"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_BASE_DIRECTORY, LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT,
                   LP_ARG_INT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(80, 120),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"__fxstatat64"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_BASE_DIRECTORY, LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT,
                   LP_ARG_INT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(96, 120),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"statx"},
     .arguments = {LP_ARG_BASE_DIRECTORY, LP_ARG_PATH_OR_NAME, LP_ARG_INT, LP_ARG_INT,
                   LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = 256,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"statfs"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(48, 88),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"statfs64"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(68, 88),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"statvfs"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(48, 88),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"statvfs64"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_STRUCT_OUT},
     .result = LP_RESULT_INT,
     .struct_size = BY_WORD_SIZE(72, 88),
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"access", "euidaccess", "eaccess"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_INT},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"faccessat"},
     .arguments = {LP_ARG_BASE_DIRECTORY, LP_ARG_PATH_OR_NAME, LP_ARG_INT, LP_ARG_INT},
     .result = LP_RESULT_INT,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"readlink"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_BYTES_OUT},
     .result = LP_RESULT_WORD,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    {.names = {"realpath", "canonicalize_file_name"},
     .arguments = {LP_ARG_PATH_OR_NAME},
     .result = LP_RESULT_STRING,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call"}}},

    /* ---- Opening, reading and closing files ---- */

    {.names = {"fopen", "setmntent"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_OPEN_MODE},
     .result = LP_RESULT_NEW_HANDLE,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = open_once}}},

    {.names = {"opendir"},
     .arguments = {LP_ARG_PATH_OR_NAME},
     .result = LP_RESULT_NEW_HANDLE,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call",
                   .remedy = "List the directory once, and keep the names."}}},

    {.names = {"open"},
     .arguments = {LP_ARG_PATH_OR_NAME, LP_ARG_OPEN_FLAGS},
     .result = LP_RESULT_NEW_DESCRIPTOR,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = open_once}}},

    {.names = {"openat"},
     .arguments = {LP_ARG_BASE_DIRECTORY, LP_ARG_PATH_OR_NAME, LP_ARG_OPEN_FLAGS},
     .result = LP_RESULT_NEW_DESCRIPTOR,
     .depends_on = LP_ON_OUTSIDE,
     .findings = {{.kind = "repeated-call", .remedy = open_once}}},

    {.names = {"fclose", "closedir", "endmntent"},
     .arguments = {LP_ARG_RELEASED_HANDLE}},

    {.names = {"close"},
     .arguments = {LP_ARG_CLOSED_DESCRIPTOR},
     .findings = {{.kind = "failing-calls",
                   .remedy = "To close every descriptor from some number on, call close_range."}}},

    {.names = {"read", "pread", "fstat"},
     .arguments = {LP_ARG_READ_DESCRIPTOR}},

    {.names = {"__fxstat", "__fxstat64"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_READ_DESCRIPTOR}},

    {.names = {"readdir", "fscanf", "getmntent", "getmntent_r", "__uflow"},
     .arguments = {LP_ARG_READ_HANDLE}},

    {.names = {"fgets", "fgets_unlocked", "getline"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_IGNORED, LP_ARG_READ_HANDLE}},

    {.names = {"__fgets_chk", "__fgets_unlocked_chk", "getdelim", "__getdelim"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_IGNORED, LP_ARG_IGNORED, LP_ARG_READ_HANDLE}},

    {.names = {"fflush", "fflush_unlocked"},
     .findings = {{.kind = "small-writes",
                   .remedy = "Flush each piece only if a reader may wait for it, as on a terminal "
                             "or a pipe. Otherwise flush at the end, and before starting a child.",
                   .least_percent_shown = FOR_A_FLUSH}}},

    {.names = {"fseek", "fseeko", "fsetpos", "rewind"},
     .findings = {{.kind = "short-seeks",
                   .remedy = "Each seek enters the kernel and may empty the buffer: read past "
                             "gaps, or work in memory."}}},

    {.names = {"ftell", "ftello", "fgetpos"},
     .findings = {{.kind = "short-seeks", .remedy = "Count the position yourself."}}},

    /* ---- Streams, byte by byte ---- */

    /* The _unlocked forms of getc and putc are inlined. The caller then needs no call, and keeps its
       values in registers, which makes up for most of the inlined instructions. */
    {.names = {"getc", "fgetc"},
     .arguments = {LP_ARG_READ_HANDLE},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 1,
     .uses_stream = true,
     .findings = {{.kind = "per-byte",
                   .remedy = "Use getc_unlocked, or read blocks.",
                   .joint_remedy = unlock_each_call,
                   .least_percent_shown = FOR_A_RENAMED_CALL}}},

    {.names = {"ungetc"},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 6,
     .uses_stream = true,
     .findings = {{.kind = "per-byte",
                   .remedy = "Keep the byte of look-ahead yourself, or read blocks."}}},

    {.names = {"getchar"},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 1,
     .uses_stream = true,
     .findings = {{.kind = "per-byte",
                   .remedy = "Use getchar_unlocked, or read blocks.",
                   .joint_remedy = unlock_each_call,
                   .least_percent_shown = FOR_A_RENAMED_CALL}}},

    {.names = {"putc", "fputc", "putchar"},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 4,
     .uses_stream = true,
     .findings = {{.kind = "per-byte",
                   .remedy = "Use putc_unlocked, or write blocks.",
                   .joint_remedy = unlock_each_call,
                   .least_percent_shown = FOR_A_RENAMED_CALL}}},

    /* A wide stream must not be used with the functions for bytes. */
    {.names = {"getwc", "fgetwc"},
     .arguments = {LP_ARG_READ_HANDLE},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 20,
     .uses_stream = true,
     .findings = {{.kind = "per-byte", .remedy = read_wide}}},

    {.names = {"getwchar"},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 20,
     .uses_stream = true,
     .findings = {{.kind = "per-byte", .remedy = read_wide}}},

    {.names = {"putwc", "fputwc", "putwchar"},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 20,
     .uses_stream = true,
     .findings = {{.kind = "per-byte", .remedy = write_wide},
                  {.kind = "small-writes", .remedy = write_wide}}},

    {.names = {"wprintf", "fwprintf"},
     .result = LP_RESULT_BYTES_WRITTEN,
     .unavoidable_instructions = 30,
     .uses_stream = true,
     .findings = {{.kind = "per-byte", .remedy = write_wide},
                  {.kind = "small-writes", .remedy = write_wide}}},

    {.names = {"fputws"},
     .findings = {{.kind = "small-writes", .remedy = write_wide}}},

    {.names = {"fread", "fread_unlocked"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_SIZE, LP_ARG_SIZE, LP_ARG_READ_HANDLE},
     .result = LP_RESULT_WORD,
     .unavoidable_instructions = 10,
     .uses_stream = true,
     .findings = {{.kind = "per-byte", .remedy = read_blocks}}},

    {.names = {"__fread_chk", "__fread_unlocked_chk"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_IGNORED, LP_ARG_SIZE, LP_ARG_SIZE, LP_ARG_READ_HANDLE},
     .result = LP_RESULT_WORD,
     .unavoidable_instructions = 10,
     .uses_stream = true,
     .findings = {{.kind = "per-byte", .remedy = read_blocks}}},

    {.names = {"fwrite", "fwrite_unlocked"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_SIZE, LP_ARG_SIZE},
     .result = LP_RESULT_WORD,
     .unavoidable_instructions = 10,
     .uses_stream = true,
     .findings = {{.kind = "per-byte", .remedy = write_runs}}},

    {.names = {"fputs", "fputs_unlocked"},
     .arguments = {LP_ARG_SCANNED_STRING},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 10,
     .uses_stream = true,
     .findings = {{.kind = "per-byte", .remedy = write_runs}}},

    {.names = {"printf", "fprintf"},
     .result = LP_RESULT_BYTES_WRITTEN,
     .unavoidable_instructions = 30,
     .findings = {{.kind = "per-byte", .remedy = print_plainly}}},

    {.names = {"vprintf", "vfprintf"},
     .result = LP_RESULT_BYTES_WRITTEN,
     .unavoidable_instructions = 30,
     .findings = {{.kind = "per-byte", .remedy = print_plainly, .is_called_by_wrapper = true}}},

    {.names = {"sprintf", "snprintf"},
     .result = LP_RESULT_BYTES_WRITTEN,
     .unavoidable_instructions = 30,
     .findings = {{.kind = "per-byte", .remedy = store_plainly}}},

    {.names = {"vsprintf", "vsnprintf"},
     .result = LP_RESULT_BYTES_WRITTEN,
     .unavoidable_instructions = 30,
     .findings = {{.kind = "per-byte", .remedy = store_plainly, .is_called_by_wrapper = true}}},

    /* ---- Strings and arrays ---- */

    {.names = {"strlen"},
     .arguments = {LP_ARG_SCANNED_STRING},
     .result = LP_RESULT_SCANNED_LENGTH,
     .rescan_ignores_small_edits = true,
     .findings = {{.kind = "repeated-call", .least_percent_shown = FOR_ANSWERS_ABOUT_STRINGS},
                  {.kind = "rescan",
                   .remedy = "Take the length once, or keep a pointer to the end. (Compilers "
                             "make strcat a strlen.)"}}},

    {.names = {"strnlen"},
     .arguments = {LP_ARG_SCANNED_STRING, LP_ARG_WORD},
     .result = LP_RESULT_SCANNED_LENGTH,
     .rescan_ignores_small_edits = true,
     .findings = {{.kind = "rescan", .remedy = measure_once}}},

    {.names = {"wcslen"},
     .arguments = {LP_ARG_SCANNED_WIDE_STRING},
     .result = LP_RESULT_SCANNED_LENGTH,
     .rescan_ignores_small_edits = true,
     .findings = {{.kind = "rescan", .remedy = measure_once}}},

    {.names = {"strcat", "strncat", "strlcat"},
     .arguments = {LP_ARG_SCANNED_STRING},
     .unavoidable_instructions = 60,
     .rescan_ignores_small_edits = true,
     .findings = {{.kind = "rescan",
                   .remedy = "Keep a pointer to the end, and append there with stpcpy or "
                             "memcpy."}}},

    {.names = {"wcscat", "wcsncat", "wcslcat"},
     .arguments = {LP_ARG_SCANNED_WIDE_STRING},
     .unavoidable_instructions = 60,
     .rescan_ignores_small_edits = true,
     .findings = {{.kind = "rescan",
                   .remedy = "Keep a pointer to the end, and append there with wcpcpy."}}},

    {.names = {"sscanf", "vsscanf"},
     .arguments = {LP_ARG_SCANNED_STRING},
     .result = LP_RESULT_INT,
     .unavoidable_instructions = 600,
     .scans_only_in_glibc = true,
     .findings = {{.kind = "rescan",
                   .remedy = "sscanf first measures all of its input: use strtol or strtod, or "
                             "pass it one line."}}},

    {.names = {"strchr", "strchrnul", "index", "rawmemchr"},
     .arguments = {LP_ARG_SCANNED_STRING, LP_ARG_INT},
     .result = LP_RESULT_SCAN_END,
     .unavoidable_instructions = 20,
     .findings = {{.kind = "rescan"}}},

    {.names = {"strrchr", "rindex"},
     .arguments = {LP_ARG_SCANNED_STRING, LP_ARG_INT},
     .unavoidable_instructions = 20,
     .findings = {{.kind = "rescan"}}},

    {.names = {"strstr", "strcasestr", "strpbrk"},
     .arguments = {LP_ARG_SCANNED_STRING, LP_ARG_STRING},
     .result = LP_RESULT_SCAN_END,
     .unavoidable_instructions = 50,
     .findings = {{.kind = "repeated-call", .least_percent_shown = FOR_ANSWERS_ABOUT_STRINGS},
                  {.kind = "rescan"}}},

    {.names = {"strspn", "strcspn"},
     .arguments = {LP_ARG_SCANNED_STRING, LP_ARG_STRING},
     .result = LP_RESULT_SCANNED_LENGTH,
     .unavoidable_instructions = 50,
     .findings = {{.kind = "rescan"}}},

    {.names = {"memchr"},
     .arguments = {LP_ARG_SCANNED_BYTES, LP_ARG_INT, LP_ARG_SIZE},
     .result = LP_RESULT_SCAN_END,
     .unavoidable_instructions = 20,
     .findings = {{.kind = "rescan"}}},

    {.names = {"qsort", "qsort_r"},
     .arguments = {LP_ARG_SCANNED_BYTES, LP_ARG_SIZE, LP_ARG_SIZE, LP_ARG_WORD},
     .unavoidable_instructions = 200,
     .rescan_ignores_small_edits = true,
     .findings = {{.kind = "rescan",
                   .remedy = "Sort once when all are in, or put each new element in its place."}}},

    {.names = {"strcmp", "strcasecmp", "strcoll", "strverscmp"},
     .arguments = {LP_ARG_STRING, LP_ARG_STRING},
     .result = LP_RESULT_INT,
     .findings = {{.kind = "repeated-call", .least_percent_shown = FOR_ANSWERS_ABOUT_STRINGS},
                  {.kind = "linear-search"}}},

    {.names = {"strncmp", "strncasecmp"},
     .arguments = {LP_ARG_STRING, LP_ARG_STRING, LP_ARG_WORD},
     .result = LP_RESULT_INT,
     .findings = {{.kind = "linear-search"}}},

    {.names = {"memcmp", "bcmp", "__memcmpeq"},
     .arguments = {LP_ARG_BYTES, LP_ARG_BYTES, LP_ARG_SIZE},
     .result = LP_RESULT_INT,
     .findings = {{.kind = "linear-search"}}},

    {.names = {"memmove", "memcpy", "mempcpy"},
     .arguments = {LP_ARG_FILLED_BLOCK, LP_ARG_IGNORED, LP_ARG_SIZE},
     .unavoidable_instructions = 20,
     .findings = {{.kind = "shifting"}}},

    {.names = {"strcpy", "stpcpy"},
     .arguments = {LP_ARG_FILLED_BLOCK, LP_ARG_SCANNED_STRING}},

    /* The kind "padding" names these two itself. */
    {.names = {"strncpy", "stpncpy"},
     .arguments = {LP_ARG_FILLED_BLOCK, LP_ARG_SCANNED_STRING, LP_ARG_SIZE},
     .unavoidable_instructions = 40},

    {.names = {"memset"},
     .arguments = {LP_ARG_SCANNED_BYTES, LP_ARG_INT, LP_ARG_SIZE},
     .unavoidable_instructions = 20,
     .findings = {{.kind = "cleared-twice"}}},

    {.names = {"bzero"},
     .arguments = {LP_ARG_SCANNED_BYTES, LP_ARG_SIZE},
     .unavoidable_instructions = 20,
     .findings = {{.kind = "cleared-twice"}}},

    /* ---- Allocation ---- */

    {.names = {"malloc", "valloc"},
     .arguments = {LP_ARG_SIZE},
     .result = LP_RESULT_NEW_BLOCK,
     .findings = {{.kind = "short-lived"}, {.kind = "small-growth"}, {.kind = "heap-churn"}}},

    {.names = {"calloc"},
     .arguments = {LP_ARG_SIZE, LP_ARG_SIZE},
     .result = LP_RESULT_NEW_BLOCK,
     .findings = {{.kind = "short-lived"}, {.kind = "small-growth"}, {.kind = "heap-churn"}}},

    {.names = {"aligned_alloc", "memalign"},
     .arguments = {LP_ARG_IGNORED, LP_ARG_SIZE},
     .result = LP_RESULT_NEW_BLOCK,
     .findings = {{.kind = "short-lived"}, {.kind = "small-growth"}, {.kind = "heap-churn"}}},

    {.names = {"posix_memalign"},
     .arguments = {LP_ARG_NEW_BLOCK_OUT, LP_ARG_IGNORED, LP_ARG_SIZE},
     .result = LP_RESULT_INT,
     .findings = {{.kind = "short-lived"}, {.kind = "small-growth"}, {.kind = "heap-churn"}}},

    {.names = {"strdup"},
     .arguments = {LP_ARG_SCANNED_STRING},
     .result = LP_RESULT_NEW_BLOCK,
     .findings = {{.kind = "short-lived", .remedy = use_in_place},
                  {.kind = "small-growth"},
                  {.kind = "heap-churn"}}},

    {.names = {"strndup"},
     .arguments = {LP_ARG_SCANNED_STRING, LP_ARG_SIZE},
     .result = LP_RESULT_NEW_BLOCK,
     .findings = {{.kind = "short-lived", .remedy = use_in_place},
                  {.kind = "small-growth"},
                  {.kind = "heap-churn"}}},

    {.names = {"realloc"},
     .arguments = {LP_ARG_RESIZED_BLOCK, LP_ARG_SIZE},
     .result = LP_RESULT_WORD,
     .findings = {{.kind = "small-growth"}, {.kind = "heap-churn"}}},

    {.names = {"reallocarray"},
     .arguments = {LP_ARG_RESIZED_BLOCK, LP_ARG_SIZE, LP_ARG_SIZE},
     .result = LP_RESULT_WORD,
     .findings = {{.kind = "small-growth"}, {.kind = "heap-churn"}}},

    {.names = {"free"},
     .arguments = {LP_ARG_RELEASED_HANDLE},
     .findings = {{.kind = "heap-churn"}}},

    /* ---- System calls that the caller does not expect ---- */

    {.names = {"localtime", "ctime"},
     .depends_on = LP_ON_TIME_ZONE,
     .findings = {{.kind = "hidden-syscalls",
                   .remedy = "Call tzset once and use localtime_r, or set TZ=:/etc/localtime."}}},

    {.names = {"mktime", "timelocal", "tzset", "strftime", "strftime_l", "wcsftime"},
     .depends_on = LP_ON_TIME_ZONE,
     .findings = {{.kind = "hidden-syscalls",
                   .remedy = "If TZ is unset, set it to :/etc/localtime, so that the zone's file "
                             "is checked only once."}}},

    {.names = {"sigsetjmp", "siglongjmp"},
     .depends_on = LP_ON_SIGNAL_MASK,
     .findings = {{.kind = "hidden-syscalls",
                   .remedy = "Unless the signal mask must be kept, pass sigsetjmp a 0."}}},

    {.names = {"swapcontext", "getcontext", "setcontext"},
     .findings = {{.kind = "hidden-syscalls",
                   .remedy = "Each switch sets the signal mask: do more work in each turn."}}},

    {.names = {"clock"},
     .findings = {{.kind = "hidden-syscalls",
                   .remedy = "Only the kernel knows the CPU time: ask for it less often."}}},
};
// clang-format on

const LpLibraryTable lp_libc_table = {
    .soname = "libc.so.6",
    .is_part_of_libc = true,
    .rows = rows,
    .row_count = LP_LENGTH(rows),
};
