/* A libFuzzer target for the reader of the code cache. It treats the input as a file, searches it
   for each of its own records, and compacts it. */
#include <stdlib.h>
#include <string.h>

#include "collector/code_cache/translation_set.h"

enum { KEY = 1 };

static bool is_in_object(void *context, const LpTranslation *translation)
{
    (void)context;
    return translation->instruction_count % 4 != 0;
}

static void use(LpTranslationSet *set, const LpTranslation *wanted)
{
    const uint8_t *guest = lp_parts_of_translation(wanted).guest;
    const LpTranslation *found =
        lp_find_translation(set, wanted->address, guest, wanted->guest_size);
    found = found ? lp_find_variant(set, found, wanted->additions) : NULL;
    if (!found)
        return;
    LpTranslationParts parts = lp_parts_of_translation(found);
    if (!lp_translation_is_intact(found, KEY) || found->address != wanted->address ||
        found->additions != wanted->additions || memcmp(parts.guest, guest, found->guest_size) != 0)
        abort();

    LpRunConstant constants[LP_MOST_FIXUPS];
    for (uint32_t i = 0; i < found->fixup_count; i++)
        constants[i] = (LpRunConstant){i, i % 2 ? 4 : 8};
    uint8_t *code = memcpy(lp_allocate(found->code_size, 1), parts.code, found->code_size);
    lp_apply_fixups(code, found->code_size, constants, found->fixup_count, parts.fixups);
    lp_free(code);
}

static void use_each(LpTranslationSet *set, const LpWriter *file)
{
    const LpTranslation *record;
    for (size_t at = 0; (record = lp_translation_at(file->bytes + at, file->size - at));
         at += lp_size_of_translation(record))
        use(set, record);
}

/* The fuzzer cannot guess a checksum, so each record with an odd one is given the right one. */
static LpWriter with_checksums(const uint8_t *data, size_t size)
{
    char *input = memcpy(lp_allocate(size, 1), data, size);
    LpWriter file = {0};
    size_t at = 0;
    for (const LpTranslation *record; (record = lp_translation_at(input + at, size - at));
         at += lp_size_of_translation(record))
        lp_write_translation(&file, record->checksum % 2 ? KEY : KEY + 1, *record,
                             lp_parts_of_translation(record));
    lp_write_bytes(&file, input + at, size - at);
    lp_free(input);
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    LpWriter file = with_checksums(data, size);
    LpTranslationSet set = lp_new_translation_set(KEY);
    lp_load_translations(&set, memcpy(lp_allocate(file.size, 1), file.bytes, file.size), file.size);
    use_each(&set, &file);
    lp_compact_translations(&set, is_in_object, NULL);
    use_each(&set, &file);
    lp_clear_translations(&set);
    lp_free(file.bytes);
    return 0;
}
