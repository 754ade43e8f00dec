/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/code_cache/translation.h"

#include "collector/code_cache/checksum.h"

enum { ALIGNMENT = 8 };

static size_t padded_code_size(const LpTranslation *translation)
{
    return (translation->code_size + sizeof(LpFixup) - 1) / sizeof(LpFixup) * sizeof(LpFixup);
}

LpTranslationParts lp_parts_of_translation(const LpTranslation *translation)
{
    LpTranslationParts parts = {.code = (const uint8_t *)(translation + 1)};
    parts.fixups = (const LpFixup *)(parts.code + padded_code_size(translation));
    parts.guest = (const uint8_t *)(parts.fixups + translation->fixup_count);
    parts.outline = parts.guest + translation->guest_size;
    return parts;
}

size_t lp_size_of_translation(const LpTranslation *translation)
{
    size_t size = sizeof *translation + padded_code_size(translation) +
                  translation->fixup_count * sizeof(LpFixup) + translation->guest_size +
                  translation->outline_size;
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static uint64_t checksum_of(const LpTranslation *translation, uint64_t key)
{
    size_t skipped = sizeof translation->checksum;
    return lp_checksum_bytes(key, (const char *)translation + skipped,
                             lp_size_of_translation(translation) - skipped);
}

void lp_write_translation(LpWriter *to, uint64_t key, LpTranslation head, LpTranslationParts parts)
{
    static const char zeros[ALIGNMENT];
    size_t start = to->size;
    lp_write_bytes(to, (const char *)&head, sizeof head);
    lp_write_bytes(to, (const char *)parts.code, head.code_size);
    lp_write_bytes(to, zeros, padded_code_size(&head) - head.code_size);
    lp_write_bytes(to, (const char *)parts.fixups, head.fixup_count * sizeof(LpFixup));
    lp_write_bytes(to, (const char *)parts.guest, head.guest_size);
    lp_write_bytes(to, (const char *)parts.outline, head.outline_size);
    lp_write_bytes(to, zeros, start + lp_size_of_translation(&head) - to->size);

    LpTranslation *written = (LpTranslation *)(to->bytes + start);
    written->checksum = checksum_of(written, key);
}

const LpTranslation *lp_translation_at(const void *bytes, size_t size)
{
    const LpTranslation *translation = bytes;
    bool is_whole = size >= sizeof *translation && translation->guest_size &&
                    translation->code_size && lp_size_of_translation(translation) <= size;
    return is_whole ? translation : NULL;
}

bool lp_translation_is_intact(const LpTranslation *translation, uint64_t key)
{
    return translation->checksum == checksum_of(translation, key);
}

/* The comparison stops at the first difference. So it reads no byte that the translator would not
   read, which matters if the mapping goes on past the end of its file. */
bool lp_translates_bytes(const LpTranslation *translation, const uint8_t *guest, size_t size)
{
    if (translation->guest_size > size)
        return false;
    const uint8_t *original = lp_parts_of_translation(translation).guest;
    for (size_t i = 0; i < translation->guest_size; i++)
        if (original[i] != guest[i])
            return false;
    return true;
}
