/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/lookup.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "command/analysis/inner_shares.h"
#include "command/command.h"
#include "command/spelling.h"
#include "common/base/sort.h"
#include "common/names/abbreviation.h"
#include "common/names/forms.h"
#include "common/names/source_names.h"
#include "common/names/system_code.h"
#include "common/profile/labels.h"

enum { MOST_SUGGESTIONS = 5, LONGEST_MISSPELLING = 200, SHORTEST_PART = 3 };

typedef enum {
    WHOLE,
    BARE,
    UNTEMPLATED,
    IN_SOURCE,
    UNQUALIFIED,
    GLOB,
    ABBREVIATED,
    READINGS
} Reading;

typedef struct {
    const LpProfile *profile;
    const char *place; /* the PLACE of PLACE:NAME, or NULL */
    const char *name;
    bool only_inlined;
    LpWriter scratch;
} Search;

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

/* The result lasts until the next use of `scratch`. */
static const char *bare_name(LpWriter *scratch, const LpProfile *profile,
                             const LpFunction *function, unsigned keep)
{
    const char *name = lp_profile_text(profile, function->key.name);
    scratch->size = 0;
    if (function->kind == LP_LIBRARY && !strchr(name, '(')) {
        size_t size;
        const char *start = lp_public_name(name, &size);
        lp_write_bytes(scratch, start, size);
    } else {
        lp_write_bare_name(scratch, name, keep);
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

static bool matches_bare(Search *search, const LpFunction *function, Reading reading, unsigned keep)
{
    const char *bare = bare_name(&search->scratch, search->profile, function, keep);
    if (reading == GLOB)
        return !fnmatch(search->name, bare, 0);
    return *bare && (reading == UNQUALIFIED ? ends_after(bare, "::", search->name)
                                            : !strcmp(bare, search->name));
}

static bool matches(Search *search, const LpFunction *function, Reading reading)
{
    const char *name = lp_profile_text(search->profile, function->key.name), *wanted = search->name;
    /* In callgrind's files, the function named plain strlen is the IFUNC resolver, and the work is
       done by a variant such as __strlen_avx2. So the variants must match too. */
    bool has_variants = search->profile->foreign && function->kind == LP_LIBRARY;
    if (reading == WHOLE && (!has_variants || !strcmp(name, wanted)))
        return !strcmp(name, wanted);
    if (reading == IN_SOURCE)
        return function->kind == LP_LIBRARY && lp_is_source_name(wanted, name);
    if (reading == ABBREVIATED)
        return lp_abbreviates(wanted, name);
    if (reading == GLOB && !fnmatch(wanted, name, 0))
        return true;
    if (reading == UNQUALIFIED && ends_after(name, "::", wanted) && strchr(wanted, '('))
        return true;
    unsigned keep = reading == BARE ? LP_KEEP_TEMPLATES : 0;
    return matches_bare(search, function, reading, keep) ||
           (strstr(name, "::") && matches_bare(search, function, reading, keep | LP_KEEP_SPELLING));
}

static bool is_candidate(const Search *search, const LpFunction *function)
{
    const LpProfile *profile = search->profile;
    return (function->is_inlined || !search->only_inlined) &&
           (!search->place ||
            ends_after(lp_profile_text(profile, function->key.file), "/", search->place) ||
            ends_after(lp_profile_text(profile, function->key.object), "/", search->place));
}

/* Tries each way of reading the name, up to `last`, on either the inlined functions or the real
   ones. It stops at the first reading that matches anything, and flags the matches. Returns that
   reading, or READINGS if none matched. */
static Reading mark_first_reading(Search *search, bool inlined, Reading last, bool *chosen)
{
    for (Reading reading = WHOLE; reading <= last; reading++) {
        bool found = false;
        for (uint32_t i = 0; i < search->profile->functions.count; i++) {
            const LpFunction *function = lp_profile_function(search->profile, i);
            if (function->is_inlined == inlined && is_candidate(search, function))
                found |= chosen[i] = matches(search, function, reading);
        }
        if (found)
            return reading;
    }
    return READINGS;
}

/* The C library's headers wrap memcpy in an inlined function that is also named memcpy. If both
   were chosen, each call would be shown twice. */
static void drop_wrappers(const LpProfile *profile, bool *chosen)
{
    bool in_library = false;
    for (uint32_t i = 0; i < profile->functions.count; i++)
        in_library |= chosen[i] && lp_profile_function(profile, i)->kind == LP_LIBRARY;
    for (uint32_t i = 0; i < profile->functions.count && in_library; i++) {
        const LpFunction *function = lp_profile_function(profile, i);
        if (function->is_inlined && lp_is_system_path(lp_profile_text(profile, function->key.file)))
            chosen[i] = false;
    }
}

/* Tells the user which library symbols the name stands for in source code, such as __memcpy_chk for
   memcpy, whether they were chosen or not. */
static void mention_symbols(Search *search, Reading reading, const bool *chosen)
{
    const LpProfile *profile = search->profile;
    LpWriter list = {0};
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const LpFunction *function = lp_profile_function(profile, i);
        if ((reading == IN_SOURCE || !chosen[i]) && is_candidate(search, function) &&
            matches(search, function, IN_SOURCE)) {
            lp_write(&list, list.size ? ", " : "");
            lp_write(&list, lp_function_name(profile, i));
        }
    }
    if (list.size && reading == IN_SOURCE)
        lp_note("taking %.*s for '%s'", (int)list.size, list.bytes, search->name);
    else if (list.size)
        lp_note("not counted here: %.*s, which a call of '%s' can also reach", (int)list.size,
                list.bytes, search->name);
    lp_free(list.bytes);
}

/* An inlined function may have a shorter name than its real copy, and so match an earlier reading.
   The two kinds are searched separately, so that such a match does not hide the real copy. */
static bool mark_matches(Search *search, bool *chosen)
{
    Reading real = mark_first_reading(search, false, READINGS - 1, chosen);
    Reading inlined = mark_first_reading(search, true, real < READINGS ? real : real - 1, chosen);
    if (real <= IN_SOURCE) {
        drop_wrappers(search->profile, chosen);
        mention_symbols(search, real, chosen);
    }
    return real < READINGS || inlined < READINGS;
}

static const char *last_part(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

/* Scores a known name as a suggestion for a misspelt one. Smaller is better, and UINT32_MAX means
   that the name is too different to offer. */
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
    lp_write_bare_name(&wanted, name, 0);
    lp_write_char(&wanted, '\0');
    if (wanted.size > 1 && wanted.size <= LONGEST_MISSPELLING) {
        LP_EACH (const LpFunction, function, &profile->functions) {
            const char *known = last_part(bare_name(&scratch, profile, function, 0));
            distances[function->key.name] = remoteness(last_part(wanted.bytes), known);
        }
    }
    uint32_t *order = lp_sorted_order(distances, count, is_nearer);
    for (uint32_t i = 0; i < count && i < MOST_SUGGESTIONS && distances[order[i]] != UINT32_MAX;
         i++) {
        lp_write(&list, i ? ", " : "");
        lp_write_name_label(&list, lp_profile_text(profile, order[i]), LP_LABEL_FUNCTION);
    }
    LpWriter names = lp_shorten_labels(&list, NULL, LP_SHORT_NAME_COLUMNS);
    lp_free(list.bytes);
    lp_free(order);
    lp_free(distances);
    lp_free(wanted.bytes);
    lp_free(scratch.bytes);
    return names;
}

static void explain_absence(const LpProfile *profile, const char *name, const char *unplaced)
{
    uint32_t outer = lp_function_around_inner(profile, unplaced);
    if (outer != LP_NONE) {
        const char *called = lp_function_name(profile, outer);
        lp_error("'%s' ran within the library function %s. `libprof show %s` gives its share. For "
                 "callers, paths and tree to show it, profile with --inside=%s",
                 name, called, called, called);
        return;
    }
    LpWriter near = near_matches(profile, unplaced);
    if (near.size)
        lp_error("no function '%s' in this profile; did you mean %.*s?", name, (int)near.size,
                 near.bytes);
    else
        lp_error("no function '%s' in this profile: it did not run, was inlined, or ran within a "
                 "library call that --inside did not follow. "
                 "`libprof flat --all --top=0` lists those that ran",
                 name);
    lp_free(near.bytes);
}

bool *lp_lookup(const LpProfile *profile, const char *name)
{
    bool *chosen = lp_allocate(profile->functions.count, sizeof *chosen);
    size_t size = strlen(name);
    char *text = memcpy(lp_allocate(size + 1, 1), name, size), *colon = strchr(text, ':');
    Search search = {profile, .name = text};
    bool found = mark_matches(&search, chosen);
    if (!found && ends_after(text, "", LP_INLINED_MARK)) {
        text[size - strlen(LP_INLINED_MARK)] = '\0';
        search.only_inlined = true;
        found = mark_matches(&search, chosen);
    }
    if (!found && colon && colon[1] != ':') {
        *colon = '\0';
        search.place = text;
        search.name = colon + 1;
        found = mark_matches(&search, chosen);
    }
    if (!found) {
        explain_absence(profile, name, search.name);
        lp_free(chosen);
    }
    lp_free(search.scratch.bytes);
    lp_free(text);
    return found ? chosen : NULL;
}

bool lp_filter_keeps(const char *filter, const char *name)
{
    return !filter || !fnmatch(filter, name, 0) || strstr(name, filter);
}

bool lp_filter_keeps_function(const char *filter, const char *name)
{
    if (lp_filter_keeps(filter, name) || lp_is_source_name(filter, name))
        return true;
    LpWriter bare = {0};
    lp_write_bare_name(&bare, name, 0);
    lp_write_char(&bare, '\0');
    bool is_kept = lp_filter_keeps(filter, bare.bytes);
    lp_free(bare.bytes);
    return is_kept;
}
