/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each name becomes a sequence of keys, one for each part, with the most telling part first.
   Sorting the sequences lays them out as a trie. A name needs those parts at which its path in the
   trie forks.

   For example, f<int, A>(char) and f<int, B>(char) fork at the second template argument. So they
   are shown as f<..., A> and f<..., B>. */
#include "common/names/contrast.h"

#include "common/base/sort.h"

enum { KIND_SHIFT = 60 };
#define LAST_KEY UINT64_MAX

typedef struct {
    uint64_t *keys; /* ends with LAST_KEY */
    bool *is_needed;
} Sequence;

/* A range of the sorted sequences, whose keys are equal before `position`. */
typedef struct {
    uint32_t start, end, position;
} Range;

static bool is_more_telling(const void *items, uint32_t left, uint32_t right)
{
    const LpPart *parts = items;
    if (parts[left].kind != parts[right].kind)
        return parts[left].kind < parts[right].kind;
    return parts[left].depth < parts[right].depth;
}

/* A key is a hash of a part's own text and of its position. The position is the text that precedes
   the part within its parent, and the earlier parts of its list. */
static Sequence make_sequence(const LpParsedName *parsed)
{
    uint64_t *hashes = lp_allocate(parsed->count, sizeof *hashes);
    for (uint32_t at = 0; at < parsed->tokens.count; at++) {
        const LpToken *token = &parsed->tokens.at[at];
        const LpPart *part = &parsed->parts[token->part];
        uint64_t *hash = &hashes[token->part];
        if (!*hash) {
            uint32_t before = part->first == token->part ? part->parent : part->previous;
            *hash = lp_hash_bytes(LP_HASH_START, &hashes[before], sizeof *hashes);
        }
        if (!lp_starts_with(token->text, " >"))
            *hash = lp_hash_bytes(*hash, token->text, token->size);
    }
    Sequence sequence = {lp_allocate(parsed->count, sizeof *sequence.keys),
                         lp_allocate(parsed->count, sizeof *sequence.is_needed)};
    uint32_t *order = lp_sorted_order(parsed->parts, parsed->count, is_more_telling);
    for (uint32_t i = 1; i < parsed->count; i++)
        sequence.keys[i - 1] = (uint64_t)parsed->parts[order[i]].kind << KIND_SHIFT |
                               (hashes[order[i]] & ((UINT64_C(1) << KIND_SHIFT) - 1));
    sequence.keys[parsed->count - 1] = LAST_KEY;
    lp_free(order);
    lp_free(hashes);
    return sequence;
}

static uint32_t first_difference(const uint64_t *left, const uint64_t *right, uint32_t position)
{
    while (left[position] == right[position] && left[position] != LAST_KEY)
        position++;
    return position;
}

static bool sorts_before(const void *items, uint32_t left, uint32_t right)
{
    const Sequence *sequences = items;
    uint32_t position = first_difference(sequences[left].keys, sequences[right].keys, 0);
    return sequences[left].keys[position] < sequences[right].keys[position];
}

static void mark_forks(Sequence *sequences, uint32_t count)
{
    uint32_t *order = lp_sorted_order(sequences, count, sorts_before);
    Range *pending = lp_allocate(count, sizeof *pending);
    pending[0] = (Range){0, count, 0};
    for (uint32_t waiting = 1; waiting;) {
        Range range = pending[--waiting];
        const uint64_t *first = sequences[order[range.start]].keys;
        uint32_t fork =
            first_difference(first, sequences[order[range.end - 1]].keys, range.position);
        if (first[fork] == LAST_KEY)
            continue;
        uint32_t at = range.start;
        while (at < range.end) {
            uint64_t key = sequences[order[at]].keys[fork];
            if (key >> KIND_SHIFT != first[fork] >> KIND_SHIFT)
                break;
            uint32_t start = at;
            for (; at < range.end && sequences[order[at]].keys[fork] == key; at++)
                sequences[order[at]].is_needed[fork] = true;
            pending[waiting++] = (Range){start, at, fork + 1};
        }
        /* The names that have no part of this kind stay together. They differ from the rest by
           showing nothing here. */
        if (at < range.end)
            pending[waiting++] = (Range){at, range.end, fork};
    }
    lp_free(pending);
    lp_free(order);
}

void lp_contrast(const char *const *names, uint32_t count, LpContrasted *receive, void *context)
{
    LpParsedName parsed = {0};
    Sequence *sequences = lp_allocate(count, sizeof *sequences);
    for (uint32_t i = 0; i < count; i++) {
        lp_parse_name(&parsed, names[i]);
        sequences[i] = make_sequence(&parsed);
    }
    if (count)
        mark_forks(sequences, count);
    for (uint32_t i = 0; i < count; i++) {
        lp_parse_name(&parsed, names[i]);
        uint32_t *order = lp_sorted_order(parsed.parts, parsed.count, is_more_telling);
        for (uint32_t position = 1; position < parsed.count; position++)
            if (sequences[i].is_needed[position - 1])
                lp_show_part(&parsed, order[position]);
        receive(context, i, &parsed);
        lp_free(order);
        lp_free(sequences[i].keys);
        lp_free(sequences[i].is_needed);
    }
    lp_free(sequences);
    lp_parsed_name_free(&parsed);
}
