/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/host_code/links.h"

/* In this code %rbp points to the guest's state, and an exit has its destination in %r11. */
static const uint8_t store_ip[] = {0x4c, 0x89, 0x9d, 0xb8, 0, 0, 0}; /* mov %r11, 0xb8(%rbp) */
static const uint8_t lower_counter[] = {0xff, 0x4d, 0x08};           /* decl 8(%rbp) */
static const uint8_t end_slice[] = {0xff, 0x65, 0x00};               /* jmp *0(%rbp) */
static const uint8_t skip_end_of_slice[] = {0x79, sizeof end_slice}; /* jns */
static const uint8_t jump_unless_negative[] = {0x0f, 0x89};          /* jns, by 32 bits */
static const uint8_t jump[] = {0xe9};                                /* jmp, by 32 bits */
static const uint8_t load_r11[] = {0x49, 0xbb};                      /* movabs ..., %r11 */
static const uint8_t call_r11[] = {0x41, 0xff, 0xd3};                /* call *%r11 */

enum { CHECK_SIZE = sizeof lower_counter + sizeof skip_end_of_slice + sizeof end_slice };

typedef struct {
    uint8_t bytes[LP_LINK_SIZE];
    size_t size;
} Code;

#define APPEND(code, part) append(code, &(part), sizeof(part))

static void append(Code *code, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        code->bytes[code->size++] = ((const uint8_t *)bytes)[i];
}

static bool is_at(const uint8_t *start, Code code)
{
    for (size_t i = 0; i < code.size; i++)
        if (start[i] != code.bytes[i])
            return false;
    return true;
}

static void write_at(uint8_t *start, Code code)
{
    for (size_t i = 0; i < code.size; i++)
        start[i] = code.bytes[i];
}

static Code check_of_slice(void)
{
    Code code = {0};
    APPEND(&code, lower_counter);
    APPEND(&code, skip_end_of_slice);
    APPEND(&code, end_slice);
    return code;
}

static Code unlinked_exit(const void *link_request)
{
    Code code = {0};
    uint64_t address = (uintptr_t)link_request;
    APPEND(&code, store_ip);
    APPEND(&code, load_r11);
    APPEND(&code, address);
    APPEND(&code, call_r11);
    return code;
}

/* Appends the operand of a jump, for code that will lie at `start`. */
static void append_distance(Code *code, const uint8_t *start, const uint8_t *target)
{
    int32_t distance = (int32_t)((uintptr_t)target - ((uintptr_t)start + code->size + 4));
    APPEND(code, distance);
}

static Code plain_link(const uint8_t *start, const uint8_t *target)
{
    Code code = {0};
    APPEND(&code, jump);
    append_distance(&code, start, target);
    return code;
}

static Code link_with_check(const uint8_t *start, const uint8_t *target)
{
    Code code = {0};
    APPEND(&code, lower_counter);
    APPEND(&code, jump_unless_negative);
    append_distance(&code, start, target + CHECK_SIZE);
    APPEND(&code, store_ip);
    APPEND(&code, end_slice);
    return code;
}

static bool is_within_reach(const uint8_t *start, const uint8_t *target)
{
    enum { REACH = 1 << 30 };
    return (uintptr_t)target - (uintptr_t)start + REACH < 2U * REACH;
}

bool lp_link_exit(uint8_t *place, const void *link_request, const uint8_t *target)
{
    uint8_t *start = place - LP_LINK_BYTES_BEFORE_PLACE;
    if (!is_at(start, unlinked_exit(link_request)) || !is_within_reach(start, target))
        return false;
    if (is_at(target, check_of_slice()))
        write_at(start, link_with_check(start, target));
    else if (is_at(target - CHECK_SIZE, check_of_slice()))
        write_at(start, plain_link(start, target));
    else
        return false;
    return true;
}

bool lp_unlink_exit(uint8_t *place, const void *link_request, const uint8_t *target)
{
    uint8_t *start = place - LP_LINK_BYTES_BEFORE_PLACE;
    if (!is_at(start, link_with_check(start, target)) && !is_at(start, plain_link(start, target)))
        return false;
    write_at(start, unlinked_exit(link_request));
    return true;
}
