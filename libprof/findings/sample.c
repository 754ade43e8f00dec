/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "findings/sample.h"

#include "engine/guest.h"
#include "estimate/pricing.h"
#include "findings/guest_data.h"

enum {
    LONGEST_QUESTION = 1024,
    LONGEST_SCAN = 16 << 20,
    STATUS_SIZE = 13 * LP_WORD, /* of a struct stat, up to its time of change */
    CURRENT_DIRECTORY = -100,   /* AT_FDCWD */
    CHANGES_FILE = 01103,       /* O_WRONLY, O_RDWR, O_CREAT and O_TRUNC */
};

int lp_find_argument(const LpKnownFunction *known, const char *letters)
{
    for (int i = 0; known->arguments[i]; i++)
        if (lp_contains(letters, (char[]){known->arguments[i], '\0'}))
            return i;
    return LP_NO_ARGUMENT;
}

LpSample lp_begin_sample(const LpKnownFunction *known, uintptr_t sp)
{
    LpSample sample = {.known = known, .size = 1};
    for (unsigned i = 0; known->arguments[i]; i++) {
        sample.arguments[i] = lp_guest_argument(i, sp);
        if (known->arguments[i] == LP_IS_SIZE)
            sample.size *= sample.arguments[i];
    }
    int scanned = lp_find_argument(known, "SWB");
    sample.data = scanned == LP_NO_ARGUMENT ? 0 : sample.arguments[scanned];
    return sample;
}

static size_t scanned_size(const LpSample *sample, LpArgument letter, bool has_size)
{
    size_t unit = letter == LP_IS_SCANNED_WIDE ? sizeof(wchar_t) : 1;
    if (sample->known->result == LP_GIVES_LENGTH)
        return sample->result * unit;
    if (sample->known->result == LP_GIVES_END && sample->result)
        return sample->result - sample->data;
    if (letter == LP_IS_SCANNED_BYTES)
        return (size_t)sample->size;
    size_t most = has_size && sample->size < LONGEST_SCAN ? (size_t)sample->size : LONGEST_SCAN;
    return lp_data_length(sample->data, unit, most) * unit;
}

static void find_handle(LpSample *sample)
{
    const LpKnownFunction *known = sample->known;
    int holder = lp_find_argument(known, "HO");
    sample->handle = sample->result;
    if (holder != LP_NO_ARGUMENT && !sample->result) {
        sample->handle = sample->arguments[holder];
        if (known->arguments[holder] == LP_IS_HANDLE_OUT)
            lp_copy_data(&sample->handle, sample->handle, sizeof sample->handle);
        sample->gave = LP_OBJECT;
    } else if (known->result == LP_GIVES_DESCRIPTOR) {
        sample->gave = (int32_t)sample->result < 0 ? LP_NO_HANDLE : LP_DESCRIPTOR;
    } else if (known->result == LP_GIVES_HANDLE && sample->result && ~sample->result) {
        sample->gave = LP_OBJECT;
    }
    if (sample->gave && lp_is_examined_for(known, LP_SHORT_LIVED))
        sample->gave = LP_BLOCK;
}

/* Returns 0 for too many bytes, or if they cannot be read. */
static uint64_t hash_bytes(uint64_t hash, uintptr_t address, uint64_t size)
{
    char last;
    if (size > LONGEST_QUESTION || (size && !lp_copy_data(&last, address + (size_t)size - 1, 1)))
        return 0;
    return lp_hash_number(lp_hash_data(hash, address, (size_t)size), size);
}

static uint64_t hash_string(uint64_t hash, uintptr_t address)
{
    return address ? hash_bytes(hash, address, lp_data_length(address, 1, LONGEST_QUESTION) + 1)
                   : lp_hash_number(hash, UINT64_MAX);
}

static bool is_mode_for_reading(uintptr_t mode)
{
    char letters[sizeof "rb+"] = "";
    return lp_copy_data(letters, mode, lp_data_length(mode, 1, sizeof letters - 1)) &&
           letters[0] == 'r' && !lp_contains(letters, "+");
}

/* One descriptor stands for many directories in turn. */
static bool is_known_directory(uintptr_t directory, uintptr_t path)
{
    char first;
    return (int32_t)directory == CURRENT_DIRECTORY ||
           (lp_copy_data(&first, path, 1) && first == '/');
}

static uint64_t hash_argument(uint64_t hash, const LpSample *sample, unsigned i, bool with_data)
{
    uintptr_t argument = sample->arguments[i];
    switch (sample->known->arguments[i]) {
    case LP_IS_INT:
        return lp_hash_number(hash, (uint32_t)argument);
    case LP_IS_WORD:
        return lp_hash_number(hash, argument);
    case LP_IS_OPEN_FLAGS:
        return argument & CHANGES_FILE ? 0 : lp_hash_number(hash, (uint32_t)argument);
    case LP_IS_OPEN_MODE:
        return is_mode_for_reading(argument) ? hash : 0;
    case LP_IS_STRING:
    case LP_IS_NAME:
        return hash_string(hash, argument);
    case LP_IS_BYTES:
        return hash_bytes(hash, argument, sample->size);
    case LP_IS_SCANNED_STRING:
        return with_data ? hash_string(hash, argument) : hash;
    case LP_IS_DIRECTORY:
        return is_known_directory(argument, sample->arguments[i + 1]) ? hash : 0;
    default:
        return hash;
    }
}

uint64_t lp_hash_question(const LpSample *sample, bool with_data)
{
    uint64_t hash = LP_HASH_START;
    for (unsigned i = 0; hash && sample->known->arguments[i]; i++)
        hash = hash_argument(hash, sample, i, with_data);
    return hash;
}

static uint64_t hash_result(const LpSample *sample)
{
    uintptr_t name = 0;
    switch (sample->known->result) {
    case LP_GIVES_INT:
    case LP_GIVES_WORD:
    case LP_GIVES_LENGTH:
        return sample->result;
    case LP_GIVES_END:
        return sample->data_size;
    case LP_GIVES_STRING:
        return hash_string(LP_HASH_START, sample->result);
    case LP_GIVES_RECORD:
        lp_copy_data(&name, sample->result, sizeof name);
        return hash_string(LP_HASH_START, name);
    default:
        return sample->gave;
    }
}

static uint64_t hash_answer(const LpSample *sample)
{
    uint64_t hash = lp_hash_number(LP_HASH_START, hash_result(sample));
    int out = lp_find_argument(sample->known, "y");
    if (out != LP_NO_ARGUMENT && (intptr_t)sample->result > 0)
        return lp_hash_data(hash, sample->arguments[out], sample->result);
    out = lp_find_argument(sample->known, "ow");
    if (out == LP_NO_ARGUMENT || sample->result)
        return hash;
    return sample->known->arguments[out] == LP_IS_STATUS_OUT
               ? lp_hash_data(hash, sample->arguments[out], STATUS_SIZE)
               : hash_string(hash, sample->arguments[out]);
}

void lp_end_sample(LpSample *sample)
{
    const LpKnownFunction *known = sample->known;
    bool is_int = known->result == LP_GIVES_INT || known->result == LP_GIVES_SIZE ||
                  known->result == LP_GIVES_DESCRIPTOR;
    sample->result = is_int ? (uint32_t)lp_guest_result() : lp_guest_result();

    int scanned = lp_find_argument(known, "SWB");
    bool has_size = lp_find_argument(known, "z") != LP_NO_ARGUMENT;
    if (scanned != LP_NO_ARGUMENT)
        sample->data_size = scanned_size(sample, known->arguments[scanned], has_size);
    if (known->result == LP_GIVES_SIZE)
        sample->size = sample->result;
    else if (scanned != LP_NO_ARGUMENT && (!has_size || known->result == LP_GIVES_HANDLE))
        sample->size = sample->data_size;
    find_handle(sample);
    if (lp_is_examined_for(known, LP_REPEATED_CALL))
        sample->answer = hash_answer(sample);
}

uint64_t lp_avoidable_time(const LpSample *sample)
{
    uint64_t needed = sample->system_time + lp_price_of_instructions(sample->known->remaining);
    return sample->time > needed ? sample->time - needed : 0;
}
