/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/analysis/lookup.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "base/sort.h"
#include "cli/command.h"
#include "cli/spelling.h"

enum { MOST_SUGGESTIONS = 5, LONGEST_MISSPELLING = 200, SHORTEST_PART = 3 };

typedef enum { WHOLE, BARE, UNTEMPLATED, UNQUALIFIED, GLOB, READINGS } Reading;

const char *lp_public_name(const char *name, size_t *size)
{
    static const char *const variants[] = {"_avx", "_evex", "_sse", "_ssse", "_erms", "_fma"};
    *size = strcspn(name, "@");
    for (size_t i = 0; i < LP_LENGTH(variants) && lp_starts_with(name, "__"); i++) {
        const char *variant = strstr(name + 2, variants[i]);
        if (variant && variant > name + 2) {
            *size = (size_t)(variant - name) - 2;
            return name + 2;
        }
    }
    return name;
}

/* Returns the end of the operator's own punctuation, if a name such as operator<< starts here. */
static const char *skip_operator(const char *at)
{
    static const char word[] = "operator";
    if (!lp_starts_with(at, word))
        return at;
    const char *rest = at + strlen(word);
    if (lp_starts_with(rest, "()"))
        return rest + 2;
    if (*rest == ' ')
        return rest + strcspn(rest, "(");
    return isalnum((unsigned char)*rest) || *rest == '_' ? at : rest + strspn(rest, "<>=-[]");
}

/* Turns `int ns::f<T>(T) const` into `ns::f<T>` or `ns::f`, and `f.isra.0` into `f`. */
static void write_bare(LpWriter *out, const char *name, bool with_templates)
{
    static const char anonymous[] = "(anonymous namespace)::";
    unsigned depth = 0;
    for (const char *at = name; *at;) {
        const char *end = skip_operator(at);
        if (end > at && !depth) {
            lp_write_bytes(out, at, (size_t)(end - at));
            at = end + (*end == ' ');
        } else if (lp_starts_with(at, anonymous)) {
            at += strlen(anonymous);
        } else if (!depth && lp_starts_with(at, "[abi:")) {
            at += strcspn(at, "]");
            at += *at == ']';
        } else if (!depth && (*at == '(' || (*at == '.' && !strstr(at, "+0x")))) {
            return;
        } else if (!depth && *at == ' ') {
            out->size = 0;
            at++;
        } else {
            depth += *at == '<';
            if (with_templates || !depth)
                lp_write_char(out, *at);
            depth -= *at++ == '>' && depth;
        }
    }
}

/* The result lasts until the next use of `scratch`. */
static const char *bare_name(LpWriter *scratch, const LpProfile *profile,
                             const LpFunction *function, bool with_templates)
{
    const char *name = lp_profile_text(profile, function->key.name);
    scratch->size = 0;
    if (function->kind == LP_LIBRARY && !strchr(name, '(')) {
        size_t size;
        const char *start = lp_public_name(name, &size);
        lp_write_bytes(scratch, start, size);
    } else {
        write_bare(scratch, name, with_templates);
    }
    lp_write_char(scratch, '\0');
    return scratch->bytes;
}

static bool ends_after(const char *text, const char *separator, const char *ending)
{
    size_t size = strlen(text), ending_size = strlen(ending), gap = strlen(separator);
    return size >= ending_size && !strcmp(text + size - ending_size, ending) &&
           (size == ending_size || (size >= ending_size + gap &&
                                    !memcmp(text + size - ending_size - gap, separator, gap)));
}

static bool matches(LpWriter *scratch, const LpProfile *profile, const LpFunction *function,
                    const char *wanted, Reading reading)
{
    const char *name = lp_profile_text(profile, function->key.name);
    /* In callgrind's files, the function named just strlen is the one that picks __strlen_avx2. */
    bool has_variants = profile->foreign && function->kind == LP_LIBRARY;
    if (reading == WHOLE && (!has_variants || !strcmp(name, wanted)))
        return !strcmp(name, wanted);
    const char *bare = bare_name(scratch, profile, function, reading == BARE);
    if (reading == GLOB)
        return !fnmatch(wanted, name, 0) || !fnmatch(wanted, bare, 0);
    if (reading == UNQUALIFIED && strchr(wanted, '('))
        return ends_after(name, "::", wanted);
    return *bare &&
           (reading == UNQUALIFIED ? ends_after(bare, "::", wanted) : !strcmp(bare, wanted));
}

/* `place` may be NULL. */
static bool mark_matches(const LpProfile *profile, const char *place, const char *name,
                         bool *chosen)
{
    LpWriter scratch = {0};
    bool found = false;
    for (Reading reading = WHOLE; reading < READINGS && !found; reading++) {
        for (uint32_t i = 0; i < profile->functions.count; i++) {
            const LpFunction *function = lp_profile_function(profile, i);
            if (place && !ends_after(lp_profile_text(profile, function->key.file), "/", place) &&
                !ends_after(lp_profile_text(profile, function->key.object), "/", place))
                continue;
            chosen[i] = matches(&scratch, profile, function, name, reading);
            found |= chosen[i];
        }
    }
    lp_free(scratch.bytes);
    return found;
}

static const char *last_part(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

/* Smaller is nearer; UINT32_MAX is too far to offer. */
static uint32_t remoteness(const char *wanted, const char *known)
{
    size_t size = strlen(wanted), known_size = strlen(known);
    size_t allowed = size <= 4 ? 1 : size <= 12 ? 2 : 3;
    if (known_size + allowed >= size && known_size <= size + allowed) {
        size_t distance = lp_edit_distance(wanted, known);
        if (distance <= allowed)
            return (uint32_t)distance;
    }
    if (size >= SHORTEST_PART && strcasestr(known, wanted))
        return (uint32_t)(allowed + known_size - size);
    return UINT32_MAX;
}

static bool is_nearer(const void *items, uint32_t left, uint32_t right)
{
    const uint32_t *distances = items;
    return distances[left] < distances[right];
}

/* Returns the nearest names, separated by commas. */
static LpWriter near_matches(const LpProfile *profile, const char *name)
{
    uint32_t count = profile->texts.strings.count;
    uint32_t *distances = lp_allocate(count, sizeof *distances);
    memset(distances, 0xff, count * sizeof *distances);
    LpWriter wanted = {0}, scratch = {0}, list = {0};
    write_bare(&wanted, name, false);
    lp_write_char(&wanted, '\0');
    if (wanted.size > 1 && wanted.size <= LONGEST_MISSPELLING) {
        LP_EACH (const LpFunction, function, &profile->functions) {
            const char *known = last_part(bare_name(&scratch, profile, function, false));
            distances[function->key.name] = remoteness(last_part(wanted.bytes), known);
        }
    }
    uint32_t *order = lp_sorted_order(distances, count, is_nearer);
    for (uint32_t i = 0; i < count && i < MOST_SUGGESTIONS && distances[order[i]] != UINT32_MAX;
         i++) {
        lp_write(&list, i ? ", " : "");
        lp_write(&list, lp_profile_text(profile, order[i]));
    }
    lp_free(order);
    lp_free(distances);
    lp_free(wanted.bytes);
    lp_free(scratch.bytes);
    return list;
}

bool *lp_lookup(const LpProfile *profile, const char *name)
{
    bool *chosen = lp_allocate(profile->functions.count, sizeof *chosen);
    bool found = mark_matches(profile, NULL, name, chosen);
    const char *colon = strchr(name, ':'), *unplaced = name;
    if (!found && colon && colon[1] != ':') {
        char *place = lp_allocate((size_t)(colon - name) + 1, 1);
        memcpy(place, name, (size_t)(colon - name));
        unplaced = colon + 1;
        found = mark_matches(profile, place, unplaced, chosen);
        lp_free(place);
    }
    if (found)
        return chosen;

    LpWriter near = near_matches(profile, unplaced);
    if (near.size)
        lp_error("no function '%s' in this profile; did you mean %.*s?", name, (int)near.size,
                 near.bytes);
    else
        lp_error("no function '%s' in this profile: it did not run, or was inlined. "
                 "`libprof flat --all --top=0` lists those that ran",
                 name);
    lp_free(near.bytes);
    lp_free(chosen);
    return NULL;
}

bool lp_filter_keeps(const char *filter, const char *name)
{
    return !filter || !fnmatch(filter, name, 0) || strstr(name, filter);
}
