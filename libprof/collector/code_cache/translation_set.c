/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/code_cache/translation_set.h"

typedef struct LpTranslationEntry {
    const LpTranslation *translation;
    uint32_t older; /* the previous entry of the same address, or LP_NONE */
    enum __attribute__((packed)) { UNCHECKED, INTACT, DAMAGED } state;
    bool is_used;
} Entry;

typedef struct LpTranslationPiece {
    char *bytes;
    struct LpTranslationPiece *next;
} Piece;

typedef struct {
    uint64_t key; /* the address */
    uint32_t entry;
} Newest;

LpTranslationSet lp_new_translation_set(uint64_t key)
{
    return (LpTranslationSet){.key = key, .newest = LP_TABLE_OF(Newest)};
}

void lp_clear_translations(LpTranslationSet *set)
{
    for (Piece *piece = set->pieces, *next; piece; piece = next) {
        next = piece->next;
        lp_free(piece->bytes);
        lp_free(piece);
    }
    lp_table_clear(&set->newest);
    lp_free(set->entries);
    *set = lp_new_translation_set(set->key);
}

/* It also makes room in the index, since growing that step by step takes longer than filling it. */
static void own_piece(LpTranslationSet *set, char *bytes, size_t size)
{
    enum { USUAL_RECORD_SIZE = 256 };
    Piece *piece = lp_allocate(1, sizeof *piece);
    *piece = (Piece){bytes, set->pieces};
    set->pieces = piece;
    lp_table_reserve(&set->newest, set->newest.count + (uint32_t)(size / USUAL_RECORD_SIZE));
}

static Entry *add_entry(LpTranslationSet *set, const LpTranslation *translation)
{
    if (set->count == set->capacity) {
        set->capacity = set->capacity + set->newest.capacity + 1;
        set->entries = lp_reallocate(set->entries, set->capacity, sizeof(Entry));
    }
    uint32_t known_addresses = set->newest.count;
    Newest *newest = lp_table_get(&set->newest, &translation->address);
    uint32_t older = set->newest.count == known_addresses ? newest->entry : LP_NONE;
    if (older != LP_NONE)
        set->spare_size += lp_size_of_translation(set->entries[older].translation);
    set->size += lp_size_of_translation(translation);
    set->last = translation;
    newest->entry = set->count;
    set->entries[set->count] = (Entry){.translation = translation, .older = older};
    return &set->entries[set->count++];
}

void lp_load_translations(LpTranslationSet *set, char *bytes, size_t size)
{
    if (!lp_translation_at(bytes, size)) {
        lp_free(bytes);
        return;
    }
    own_piece(set, bytes, size);
    const LpTranslation *translation;
    for (size_t at = 0; (translation = lp_translation_at(bytes + at, size - at));
         at += lp_size_of_translation(translation))
        add_entry(set, translation);
}

static Entry *newest_at(const LpTranslationSet *set, uint64_t address)
{
    uint32_t index = lp_table_find(&set->newest, &address);
    if (index == LP_NONE)
        return NULL;
    return &set->entries[((const Newest *)lp_table_at(&set->newest, index))->entry];
}

static Entry *older_than(const LpTranslationSet *set, const Entry *entry)
{
    return entry->older == LP_NONE ? NULL : &set->entries[entry->older];
}

static bool is_intact(LpTranslationSet *set, Entry *entry)
{
    if (entry->state == UNCHECKED)
        entry->state = lp_translation_is_intact(entry->translation, set->key) ? INTACT : DAMAGED;
    set->has_useless |= entry->state == DAMAGED;
    return entry->state == INTACT;
}

const LpTranslation *lp_find_translation(LpTranslationSet *set, uint64_t address,
                                         const uint8_t *guest, size_t size)
{
    for (Entry *entry = newest_at(set, address); entry; entry = older_than(set, entry)) {
        if (lp_translates_bytes(entry->translation, guest, size) && is_intact(set, entry))
            return entry->translation;
        set->has_useless = true;
    }
    return NULL;
}

const LpTranslation *lp_find_variant(LpTranslationSet *set, const LpTranslation *found,
                                     uint64_t additions)
{
    const uint8_t *guest = lp_parts_of_translation(found).guest;
    for (Entry *entry = newest_at(set, found->address); entry; entry = older_than(set, entry)) {
        const LpTranslation *variant = entry->translation;
        if (variant->additions == additions && variant->guest_size == found->guest_size &&
            lp_translates_bytes(variant, guest, found->guest_size) && is_intact(set, entry)) {
            entry->is_used = true;
            return variant;
        }
    }
    return NULL;
}

const char *lp_add_translations(LpTranslationSet *set, LpWriter *fresh, LpIsInObject *is_in_object,
                                void *context, size_t *size)
{
    char *bytes = fresh->bytes;
    own_piece(set, bytes, fresh->size);
    *size = 0;
    for (size_t at = 0, record_size; at < fresh->size; at += record_size) {
        const LpTranslation *translation = (const LpTranslation *)(bytes + at);
        record_size = lp_size_of_translation(translation);
        if (lp_find_variant(set, translation, translation->additions) ||
            !is_in_object(context, translation))
            continue;
        if (*size != at)
            __builtin_memmove(bytes + *size, translation, record_size);
        Entry *entry = add_entry(set, (const LpTranslation *)(bytes + *size));
        entry->state = INTACT;
        entry->is_used = true;
        *size += record_size;
    }
    *fresh = (LpWriter){0};
    return bytes;
}

/* A small file is quick to read whatever it holds. */
bool lp_needs_compacting(const LpTranslationSet *set)
{
    enum { HARMLESS_SPARE_SIZE = 1 << 20 };
    return set->has_useless ||
           (set->spare_size > HARMLESS_SPARE_SIZE && set->spare_size > set->size / 2);
}

const char *lp_compact_translations(LpTranslationSet *set, LpIsInObject *is_in_object,
                                    void *context)
{
    LpWriter kept = {0};
    LP_EACH (Newest, newest, &set->newest) {
        bool has_one = false;
        for (Entry *entry = &set->entries[newest->entry]; entry; entry = older_than(set, entry)) {
            const LpTranslation *translation = entry->translation;
            if ((has_one && !entry->is_used) || !is_intact(set, entry) ||
                !is_in_object(context, translation))
                continue;
            lp_write_bytes(&kept, (const char *)translation, lp_size_of_translation(translation));
            has_one = true;
        }
    }
    lp_clear_translations(set);
    lp_load_translations(set, kept.bytes, kept.size);
    return set->size ? kept.bytes : "";
}
