/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/sample.h"

#include "collector/detection/guest_data.h"
#include "collector/engine/guest.h"
#include "collector/estimate/pricing.h"

enum { LONGEST_SCAN = 16 << 20 }; /* characters; no longer string is measured to its end */

static int scanned_argument(const LpKnownFunction *row)
{
    return LP_FIND_ARGUMENT(row, LP_ARG_SCANNED_STRING, LP_ARG_SCANNED_WIDE_STRING,
                            LP_ARG_SCANNED_BYTES);
}

LpSample lp_begin_sample(const LpKnownFunction *row, uintptr_t sp)
{
    LpSample sample = {.row = row, .size = 1};
    for (unsigned i = 0; row->arguments[i] != LP_ARG_END; i++) {
        sample.arguments[i] = lp_guest_argument(i, sp);
        if (row->arguments[i] == LP_ARG_SIZE)
            sample.size *= sample.arguments[i];
        else if (row->arguments[i] == LP_ARG_INT_SIZE)
            sample.size *= (uint32_t)sample.arguments[i];
        else if (row->arguments[i] == LP_ARG_DOUBLE && i < LP_MOST_FLOATS)
            sample.floats[i] = lp_guest_float_argument(i, sizeof(double), sp);
        else if (row->arguments[i] == LP_ARG_FLOAT && i < LP_MOST_FLOATS)
            sample.floats[i] = lp_guest_float_argument(i, sizeof(float), sp);
    }
    int scanned = scanned_argument(row);
    sample.scanned = scanned == LP_NO_ARGUMENT ? 0 : sample.arguments[scanned];
    return sample;
}

/* The result often says how far the call went, which saves measuring the string. */
static size_t bytes_scanned(const LpSample *sample, LpArgumentRole role)
{
    size_t unit = role == LP_ARG_SCANNED_WIDE_STRING ? sizeof(wchar_t) : 1;
    if (sample->row->result == LP_RESULT_SCANNED_LENGTH)
        return sample->result * unit;
    if (sample->row->result == LP_RESULT_SCAN_END && sample->result)
        return sample->result - sample->scanned;
    if (role == LP_ARG_SCANNED_BYTES)
        return (size_t)sample->size;
    bool has_limit = lp_has_size_argument(sample->row) && sample->size < LONGEST_SCAN;
    return lp_data_length(sample->scanned, unit, has_limit ? (size_t)sample->size : LONGEST_SCAN) *
           unit;
}

static void find_created_handle(LpSample *sample)
{
    const LpKnownFunction *row = sample->row;
    int holder =
        LP_FIND_ARGUMENT(row, LP_ARG_NEW_OBJECT, LP_ARG_NEW_HANDLE_OUT, LP_ARG_NEW_BLOCK_OUT);
    bool returned_pointer = sample->result != 0 && sample->result != UINTPTR_MAX;
    sample->handle = sample->result;
    if (holder != LP_NO_ARGUMENT && !sample->result) {
        sample->handle = sample->arguments[holder];
        if (row->arguments[holder] != LP_ARG_NEW_OBJECT)
            lp_copy_data(&sample->handle, sample->handle, sizeof sample->handle);
        sample->created = row->arguments[holder] == LP_ARG_NEW_BLOCK_OUT ? LP_BLOCK : LP_OBJECT;
    } else if (row->result == LP_RESULT_NEW_DESCRIPTOR && (int32_t)sample->result >= 0) {
        sample->created = LP_DESCRIPTOR;
    } else if (row->result == LP_RESULT_NEW_HANDLE && returned_pointer) {
        sample->created = LP_OBJECT;
    } else if (row->result == LP_RESULT_NEW_BLOCK && returned_pointer) {
        sample->created = LP_BLOCK;
    }
}

void lp_end_sample(LpSample *sample)
{
    const LpKnownFunction *row = sample->row;
    bool is_int = row->result == LP_RESULT_INT || row->result == LP_RESULT_BYTES_WRITTEN ||
                  row->result == LP_RESULT_NEW_DESCRIPTOR;
    sample->result = is_int ? (uint32_t)lp_guest_result() : lp_guest_result();

    int scanned = scanned_argument(row);
    if (scanned != LP_NO_ARGUMENT) {
        sample->scanned_size = bytes_scanned(sample, row->arguments[scanned]);

        /* The size argument of strndup is only a limit: the block is as long as the string. */
        if (!lp_has_size_argument(row) || row->result == LP_RESULT_NEW_BLOCK)
            sample->size = sample->scanned_size;
    }
    if (row->result == LP_RESULT_BYTES_WRITTEN)
        sample->size = sample->result;
    find_created_handle(sample);
}

uint64_t lp_avoidable_time(const LpSample *sample)
{
    uint64_t needed =
        sample->system_time + lp_price_of_instructions(sample->row->unavoidable_instructions);
    return sample->time > needed ? sample->time - needed : 0;
}
