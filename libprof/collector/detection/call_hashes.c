/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/call_hashes.h"

#include "collector/detection/guest_data.h"

enum {
    LONGEST_DATA = 1024,      /* bytes */
    CURRENT_DIRECTORY = -100, /* AT_FDCWD */
    CHANGES_FILE = 01103,     /* O_WRONLY, O_RDWR, O_CREAT and O_TRUNC */
};

typedef struct {
    const LpNode *key;
} SetUpPath;

static LpTable set_up_paths = LP_TABLE_OF(SetUpPath);

void lp_note_path_that_sets_up_objects(const LpNode *node)
{
    lp_table_add(&set_up_paths, &node);
}

/* A program may compile one pattern after another into the same regex_t, whose bytes do not show
   the difference. So an object counts as the same only while no object at all has been set up. */
static uint64_t hash_object(uint64_t hash, uintptr_t address)
{
    uint64_t objects_set_up = 0;
    LP_EACH (const SetUpPath, path, &set_up_paths)
        objects_set_up += lp_node_calls(path->key);
    return lp_hash_number(lp_hash_number(hash, address), objects_set_up);
}

/* Returns 0 if there are too many bytes, or if they cannot be read. */
static uint64_t hash_bytes(uint64_t hash, uintptr_t address, uint64_t size)
{
    char last;
    if (size > LONGEST_DATA || (size && !lp_copy_data(&last, address + (size_t)size - 1, 1)))
        return 0;
    return lp_hash_number(lp_hash_data(hash, address, (size_t)size), size);
}

static uint64_t hash_string(uint64_t hash, uintptr_t address)
{
    return address ? hash_bytes(hash, address, lp_data_length(address, 1, LONGEST_DATA) + 1)
                   : lp_hash_number(hash, UINT64_MAX);
}

static bool is_mode_for_reading(uintptr_t mode)
{
    char letters[sizeof "rb+"] = "";
    return lp_copy_data(letters, mode, lp_data_length(mode, 1, sizeof letters - 1)) &&
           letters[0] == 'r' && !lp_contains(letters, "+");
}

/* A program that walks a tree gets the same descriptor for many directories in turn. So a path that
   is relative to a descriptor does not say which file it means. */
static bool path_names_its_file(uintptr_t directory, uintptr_t path)
{
    char first;
    return (int32_t)directory == CURRENT_DIRECTORY ||
           (lp_copy_data(&first, path, 1) && first == '/');
}

static uint64_t hash_argument(uint64_t hash, const LpSample *sample, unsigned i)
{
    uintptr_t argument = sample->arguments[i];
    switch (sample->row->arguments[i]) {
    case LP_ARG_INT:
        return lp_hash_number(hash, (uint32_t)argument);
    case LP_ARG_WORD:
        return lp_hash_number(hash, argument);
    case LP_ARG_DOUBLE:
    case LP_ARG_FLOAT:
        return i < LP_MOST_FLOATS ? lp_hash_number(hash, sample->floats[i]) : 0;
    case LP_ARG_OBJECT:
        return hash_object(hash, argument);
    case LP_ARG_OPEN_FLAGS:
        return argument & CHANGES_FILE ? 0 : lp_hash_number(hash, (uint32_t)argument);
    case LP_ARG_OPEN_MODE:
        return is_mode_for_reading(argument) ? hash : 0;
    case LP_ARG_STRING:
    case LP_ARG_SCANNED_STRING:
    case LP_ARG_PATH_OR_NAME:
        return hash_string(hash, argument);
    case LP_ARG_BYTES:
        return hash_bytes(hash, argument, sample->size);
    case LP_ARG_BASE_DIRECTORY:
        return path_names_its_file(argument, sample->arguments[i + 1]) ? hash : 0;
    default:
        return hash;
    }
}

static uint64_t hash_arguments_but(const LpSample *sample, LpArgumentRole left_out)
{
    uint64_t hash = LP_HASH_START;
    for (unsigned i = 0; hash && sample->row->arguments[i] != LP_ARG_END; i++)
        if (sample->row->arguments[i] != left_out)
            hash = hash_argument(hash, sample, i);
    return hash;
}

uint64_t lp_hash_arguments(const LpSample *sample)
{
    return hash_arguments_but(sample, LP_ARG_IGNORED);
}

uint64_t lp_hash_arguments_but_scanned(const LpSample *sample)
{
    return hash_arguments_but(sample, LP_ARG_SCANNED_STRING);
}

/* Each call creates another handle, so of a handle it only matters whether there was one. */
static uint64_t hash_returned_value(const LpSample *sample)
{
    uintptr_t name = 0;
    switch (sample->row->result) {
    case LP_RESULT_INT:
    case LP_RESULT_WORD:
    case LP_RESULT_SCANNED_LENGTH:
        return sample->result;
    case LP_RESULT_SCAN_END:
        return sample->scanned_size;
    case LP_RESULT_STRING:
        return hash_string(LP_HASH_START, sample->result);
    case LP_RESULT_NAMED_STRUCT:
        lp_copy_data(&name, sample->result, sizeof name);
        return hash_string(LP_HASH_START, name);
    default:
        return sample->created;
    }
}

uint64_t lp_hash_results(const LpSample *sample)
{
    const LpKnownFunction *row = sample->row;
    uint64_t hash = lp_hash_number(LP_HASH_START, hash_returned_value(sample));
    int out = LP_FIND_ARGUMENT(row, LP_ARG_BYTES_OUT);
    if (out != LP_NO_ARGUMENT && (intptr_t)sample->result > 0)
        return lp_hash_data(hash, sample->arguments[out], sample->result);
    out = LP_FIND_ARGUMENT(row, LP_ARG_STRUCT_OUT, LP_ARG_STRING_OUT);
    if (out == LP_NO_ARGUMENT || sample->result)
        return hash;
    return row->arguments[out] == LP_ARG_STRUCT_OUT
               ? lp_hash_data(hash, sample->arguments[out], row->struct_size)
               : hash_string(hash, sample->arguments[out]);
}
