/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Text is converted one character at a time, although it is nearly all ASCII. For each character,
   glibc sets up the general conversion of the locale's encoding. */
#include "common/advice/kinds.h"

const LpFindingKind lp_ascii_conversion = {
    .name = "ascii-conversion",
    .title = "Plain ASCII, converted by the locale",
    .evidence = "{calls}; {samples} took the locale's general path for a plain ASCII character.",
    .remedy = "Where the encoding is UTF-8, take a character below 128 as it is, and call the "
              "function only for the others.",
    .is_common_in_libraries = true,
    .least_wasteful = 16,
    .least_percent = 50,
    .is_sampled = true,
    .libc_functions = (const char *const[]){"mbrtowc", "mbtowc", "mbrtoc32", "mblen", "mbrlen",
                                            "wcrtomb", "wctomb", NULL},
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/detector.h"
#include "collector/estimate/pricing.h"

enum {
    LAST_ASCII = 127,
    LONGEST_PATH = 255,
    LEAST_INSTRUCTIONS = 60, /* musl tests for ASCII first, and takes far fewer */
};

/* glibc has ASCII and UTF-8 built in, and loads a module for any other encoding. In some of those,
   a byte below 128 is not plain ASCII: Shift-JIS has the yen sign in place of the backslash, and
   CP1258 holds a letter back in case an accent follows. */
static bool has_loaded_other_encoding;

/* The call's subject is not used, since a module may be loaded while counting is off. */
static void before_system_call(const LpSystemCall *call)
{
    if (call->number != __NR_openat)
        return;
    char path[LONGEST_PATH + 1] = {0};
    uintptr_t address = call->arguments[call->type->path];
    lp_copy_data(path, address, lp_data_length(address, 1, LONGEST_PATH));
    has_loaded_other_encoding |= lp_contains(path, "/gconv/") && lp_ends_with(path, ".so");
}

/* Returns 0 if the character cannot be read. */
static uint32_t first_character(const LpSample *call)
{
    const char *name = lp_name_of_routine(call->node->routine);
    if (lp_contains(name, "tomb"))
        return (uint32_t)call->arguments[1];
    uint8_t byte = 0;
    lp_copy_data(&byte, call->arguments[lp_contains(name, "len") ? 0 : 1], sizeof byte);
    return byte;
}

/* A call has converted a whole character of one byte only if it returns 1, and the call before it
   has left no character unfinished. */
static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state;
    uint32_t character = first_character(call);
    bool is_whole = (int32_t)call->result == 1 && previous && (int32_t)previous->result > 0;
    if (has_loaded_other_encoding || !character || character > LAST_ASCII || !is_whole ||
        call->time < lp_price_of_instructions(LEAST_INSTRUCTIONS))
        return (LpVerdict){0};
    return (LpVerdict){.waste = {.saving = lp_avoidable_time(call)}};
}

const LpDetector lp_ascii_conversion_detector = {
    .kind = &lp_ascii_conversion,
    .judge_call = judge_call,
    .before_system_call = before_system_call,
};
#endif
