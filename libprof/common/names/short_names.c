/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/names/short_names.h"

#include "common/base/sort.h"
#include "common/names/columns.h"
#include "common/names/contrast.h"

enum { EXCERPT_COLUMNS = 27 /* with its brackets */, TITLE_COLUMNS = 32 };

typedef struct {
    LpText key;      /* the full name */
    LpText core;     /* the shortest form */
    LpText distinct; /* the core and what tells it apart, however wide */
    LpText fitted;   /* `distinct`, cut to fit the width */
    LpText brief;    /* the result: `fitted`, unless that looked like another name */
    bool is_users_text, is_settled;
} Name;

typedef struct {
    LpShortNames *set;
    LpWriter scratch;
    Name **group; /* the names that are being contrasted */
} Work;

/* For one text: how many names have it as their short name, and the last number that was appended
   to it. */
typedef struct {
    LpText key;
    uint32_t count, last_number;
} Use;

void lp_short_names_init(LpShortNames *set)
{
    lp_texts_init(&set->texts);
    set->names = LP_TABLE_OF(Name);
    set->columns = LP_SHORT_NAME_COLUMNS;
}

void lp_short_names_free(LpShortNames *set)
{
    lp_texts_free(&set->texts);
    lp_table_clear(&set->names);
}

void lp_short_names_add(LpShortNames *set, const char *full, bool is_users_text)
{
    LpText key = lp_intern(&set->texts, full);
    Name *name = lp_table_get(&set->names, &key);
    name->is_users_text |= is_users_text;
}

bool lp_short_names_has(LpShortNames *set, const char *full)
{
    LpText key = lp_intern(&set->texts, full);
    return lp_table_find(&set->names, &key) != LP_NONE;
}

const char *lp_short_name(LpShortNames *set, const char *full)
{
    LpText key = lp_intern(&set->texts, full);
    uint32_t index = lp_table_find(&set->names, &key);
    const Name *name = index == LP_NONE ? NULL : lp_table_at(&set->names, index);
    return lp_text(&set->texts, name && name->is_settled ? name->brief : key);
}

static const char *text_of(const Work *work, LpText text)
{
    return lp_text(&work->set->texts, text);
}

/* Empties the scratch text. The result lasts until more is written. */
static const char *take(Work *work)
{
    lp_write_char(&work->scratch, '\0');
    work->scratch.size = 0;
    return work->scratch.bytes;
}

static LpText keep(Work *work)
{
    return lp_intern(&work->set->texts, take(work));
}

static LpText fitted(Work *work, LpText text)
{
    lp_write_fitted(&work->scratch, text_of(work, text), work->set->columns);
    return keep(work);
}

static bool try_style(Work *work, Name *name, const LpParsedName *parsed, LpNameStyle style)
{
    lp_write_shown(&work->scratch, parsed, style);
    const char *text = take(work);
    bool fits = lp_columns(text) <= work->set->columns;
    if (fits || style == LP_STYLE_TERSE)
        name->fitted = lp_intern(&work->set->texts, text);
    return fits;
}

static void shorten(Work *work, Name *name, LpParsedName *parsed)
{
    lp_write_shown(&work->scratch, parsed, LP_STYLE_TIDY);
    name->distinct = keep(work);
    if (!try_style(work, name, parsed, LP_STYLE_TIDY) &&
        !try_style(work, name, parsed, LP_STYLE_UNSCOPED) &&
        !try_style(work, name, parsed, LP_STYLE_TERSE))
        name->fitted = fitted(work, name->fitted);

    /* An overload is easier to recognise with all its parameters, so they are shown if there is
       room. */
    bool has_more = false;
    for (uint32_t i = 1; i < parsed->count; i++) {
        const LpPart *part = &parsed->parts[i];
        if (part->kind == LP_PART_PARAMETER && !part->parent && !part->is_shown &&
            parsed->parts[part->first].is_list_shown) {
            lp_show_part(parsed, i);
            has_more = true;
        }
    }
    if (has_more)
        try_style(work, name, parsed, LP_STYLE_TIDY);
}

static void shorten_contrasted(void *context, uint32_t index, LpParsedName *parsed)
{
    Work *work = context;
    Name *name = work->group[index];
    if (!name->is_users_text)
        shorten(work, name, parsed);
}

static bool has_lower_core(const void *items, uint32_t left, uint32_t right)
{
    const Name *names = items;
    return names[left].core < names[right].core;
}

static void find_cores(Work *work)
{
    LpParsedName parsed = {0};
    LP_EACH (Name, name, &work->set->names) {
        name->is_settled = true;
        if (name->is_users_text) {
            name->core = name->distinct = name->key;
            name->fitted = fitted(work, name->key);
        } else {
            lp_parse_name(&parsed, text_of(work, name->key));
            shorten(work, name, &parsed);
            name->core = name->distinct;
        }
    }
    lp_parsed_name_free(&parsed);
}

static void contrast_equal_cores(Work *work)
{
    Name *names = work->set->names.records;
    uint32_t count = work->set->names.count;
    uint32_t *order = lp_sorted_order(names, count, has_lower_core);
    const char **texts = lp_allocate(count, sizeof *texts);
    work->group = lp_allocate(count, sizeof *work->group);
    for (uint32_t start = 0, size; start < count; start += size) {
        LpText core = names[order[start]].core;
        for (size = 0; start + size < count && names[order[start + size]].core == core; size++) {
            Name *name = work->group[size] = &names[order[start + size]];
            texts[size] = name->is_users_text ? "" : text_of(work, name->key);
        }
        if (size > 1)
            lp_contrast(texts, size, shorten_contrasted, work);
    }
    lp_free(work->group);
    lp_free(texts);
    lp_free(order);
}

/* A name that looks like another, and must change. */
typedef struct {
    Name *name;
    const char *brief, *distinct, *full;
} Clash;

static bool clashes_before(const void *items, uint32_t left, uint32_t right)
{
    const Clash *clashes = items;
    int order = lp_compare(clashes[left].brief, clashes[right].brief);
    if (!order)
        order = lp_compare(clashes[left].distinct, clashes[right].distinct);
    return (order ? order : lp_compare(clashes[left].full, clashes[right].full)) < 0;
}

/* Counts the uses afresh, and returns the clashes in sorted order. The caller frees them. */
static Clash *find_clashes(Work *work, LpTable *uses, uint32_t *count)
{
    lp_table_clear(uses);
    LP_EACH (const Name, name, &work->set->names)
        ((Use *)lp_table_get(uses, &name->brief))->count++;
    Clash *found = lp_allocate(work->set->names.count, sizeof *found);
    *count = 0;
    LP_EACH (Name, name, &work->set->names)
        if (name->brief != name->key && ((Use *)lp_table_get(uses, &name->brief))->count > 1)
            found[(*count)++] = (Clash){name, text_of(work, name->brief),
                                        text_of(work, name->distinct), text_of(work, name->key)};
    uint32_t *order = lp_sorted_order(found, *count, clashes_before);
    Clash *sorted = lp_allocate(*count, sizeof *sorted);
    for (uint32_t i = 0; i < *count; i++)
        sorted[i] = found[order[i]];
    lp_free(order);
    lp_free(found);
    return sorted;
}

/* Returns the size of the common prefix of two clashing names, or 0 if they do not differ at
   all. */
static size_t common_size(const Clash *left, const Clash *right)
{
    size_t size = 0;
    if (left->brief != right->brief || left->distinct == right->distinct)
        return 0;
    while (left->distinct[size] == right->distinct[size])
        size++;
    return size;
}

/* Returns the end of the name's core: enough of it to recognise the function. */
static LpText title_of(Work *work, const Name *name)
{
    const char *core = text_of(work, name->core);
    size_t columns = lp_columns(core), size = lp_length(core);
    size_t room = work->set->columns - EXCERPT_COLUMNS;
    room = room < TITLE_COLUMNS ? room : TITLE_COLUMNS;
    for (const char *at = core; *at && columns > room && !name->is_users_text; at++) {
        if (lp_starts_with(at, "::") && at[2] != '{' && !lp_starts_with(at + 2, "operator()")) {
            core = at + 2;
            columns = size - (size_t)(core - text_of(work, name->core));
        }
    }
    lp_write_fitted(&work->scratch, core, room);
    return keep(work);
}

static void show_excerpts(Work *work, const Clash *clashes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        size_t before = i ? common_size(&clashes[i - 1], &clashes[i]) : 0;
        size_t after = i + 1 < count ? common_size(&clashes[i], &clashes[i + 1]) : 0;
        if (lp_columns(clashes[i].distinct) <= work->set->columns) {
            clashes[i].name->brief = clashes[i].name->distinct;
            continue;
        }
        LpText title = title_of(work, clashes[i].name);
        size_t room = work->set->columns - lp_columns(text_of(work, title)) - lp_length(" []");
        lp_write(&work->scratch, text_of(work, title));
        lp_write(&work->scratch, " [");
        lp_write_excerpt(&work->scratch, clashes[i].distinct, before > after ? before : after,
                         room);
        lp_write(&work->scratch, "]");
        clashes[i].name->brief = keep(work);
    }
}

static void add_numbers(Work *work, LpTable *uses, const Clash *clashes, uint32_t count)
{
    size_t room =
        work->set->columns - lp_length(" #") - lp_length(lp_decimal(work->set->names.count).text);
    for (uint32_t i = 0; i < count; i++) {
        Name *name = clashes[i].name;
        lp_write_fitted(&work->scratch, text_of(work, name->fitted), room);
        LpText stem = keep(work);
        do {
            lp_write(&work->scratch, text_of(work, stem));
            lp_write(&work->scratch, " #");
            lp_write_decimal(&work->scratch, ++((Use *)lp_table_get(uses, &stem))->last_number);
            name->brief = keep(work);
        } while (((Use *)lp_table_get(uses, &name->brief))->count++);
    }
}

void lp_short_names_settle(LpShortNames *set)
{
    if (!set->names.count)
        return;
    Work work = {.set = set};
    find_cores(&work);
    contrast_equal_cores(&work);
    LP_EACH (Name, name, &set->names)
        name->brief = name->fitted;

    LpTable uses = LP_TABLE_OF(Use);
    uint32_t count;
    Clash *clashes = find_clashes(&work, &uses, &count);
    show_excerpts(&work, clashes, count);
    lp_free(clashes);
    clashes = find_clashes(&work, &uses, &count);
    add_numbers(&work, &uses, clashes, count);
    lp_free(clashes);
    lp_table_clear(&uses);
    lp_free(work.scratch.bytes);
}
