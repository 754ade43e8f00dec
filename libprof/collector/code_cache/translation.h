/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One translated block, as it lies in a file of the code cache. Such a file is nothing but these
   records, one after another. It is private to one build of the tool, so it has no version. */
#ifndef LP_TRANSLATION_H
#define LP_TRANSLATION_H

#include "collector/code_cache/fixups.h"
#include "common/base/format.h"

/* The host code comes next, where it is aligned for a quick copy. The fixups, the guest's bytes and
   the outline follow, in that order. Zeros align the fixups, and pad the record to a multiple of 8
   bytes. */
typedef struct {
    uint64_t checksum;  /* of the rest of the record, starting from the file's key */
    uint64_t address;   /* of the guest's code, at run time */
    uint64_t additions; /* a hash of what the tool added to the block */
    uint16_t guest_size, outline_size, code_size;
    uint8_t fixup_count, instruction_count;
} LpTranslation;

typedef struct {
    const LpFixup *fixups;
    const uint8_t *guest, *outline, *code;
} LpTranslationParts;

LpTranslationParts lp_parts_of_translation(const LpTranslation *translation);
size_t lp_size_of_translation(const LpTranslation *translation);

/* Appends a record to a writer that holds only records. The checksum of `head` is not read. */
void lp_write_translation(LpWriter *to, uint64_t key, LpTranslation head, LpTranslationParts parts);

/* Returns the record at the start of `bytes`, which must be aligned for one. Returns NULL if no
   whole record can be there. This function does not examine the checksum. */
const LpTranslation *lp_translation_at(const void *bytes, size_t size);

bool lp_translation_is_intact(const LpTranslation *translation, uint64_t key);

/* Whether the record was made from these bytes, of which at most `size` may be read. */
bool lp_translates_bytes(const LpTranslation *translation, const uint8_t *guest, size_t size);

#endif
