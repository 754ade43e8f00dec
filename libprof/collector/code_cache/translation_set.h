/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The contents of one file of the code cache, indexed by address. No byte of the file is trusted:
   a translation is given out only after its checksum has been verified.

   An address can have several translations. The program may have been rebuilt. Or the tool may have
   added other code, since it guesses where a return goes from the first time that it runs. */
#ifndef LP_TRANSLATION_SET_H
#define LP_TRANSLATION_SET_H

#include "collector/code_cache/translation.h"
#include "common/base/table.h"

typedef struct {
    uint64_t key;
    LpTable newest; /* for each address, the last of its entries */
    struct LpTranslationEntry *entries;
    uint32_t count, capacity;
    struct LpTranslationPiece *pieces;

    const LpTranslation *last; /* NULL if the set is empty */
    size_t size;               /* of all the records, in bytes */
    size_t spare_size;         /* of the records whose address has a newer one */
    bool has_useless;          /* a search has met a record that is damaged or out of date */
} LpTranslationSet;

/* Whether a translation's guest bytes are those of the object's file. */
typedef bool LpIsInObject(void *context, const LpTranslation *translation);

LpTranslationSet lp_new_translation_set(uint64_t key);

/* Leaves the set empty and usable. */
void lp_clear_translations(LpTranslationSet *set);

/* Adds the next piece of the file, as far as it holds whole records. The set will free `bytes`. */
void lp_load_translations(LpTranslationSet *set, char *bytes, size_t size);

/* Returns a translation of the bytes at `guest`, or NULL. At most `size` of them may be read. */
const LpTranslation *lp_find_translation(LpTranslationSet *set, uint64_t address,
                                         const uint8_t *guest, size_t size);

/* Returns the translation of the same bytes as `found` that has these additions, or NULL. `found`
   must be the result of lp_find_translation. */
const LpTranslation *lp_find_variant(LpTranslationSet *set, const LpTranslation *found,
                                     uint64_t additions);

/* Adds those of the records in `fresh` that are in the object and not yet in the set. It takes over
   the writer's memory. Returns the added records, and their size in `size`. */
const char *lp_add_translations(LpTranslationSet *set, LpWriter *fresh, LpIsInObject *is_in_object,
                                void *context, size_t *size);

/* Whether so much of the file is of no use that it should be written anew. */
bool lp_needs_compacting(const LpTranslationSet *set);

/* Keeps only translations that are intact and in the object: for each address the newest, and any
   that this process has used. Returns all the records, whose size is that of the set. */
const char *lp_compact_translations(LpTranslationSet *set, LpIsInObject *is_in_object,
                                    void *context);

#endif
