/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code_cache/cache_file.h"

#include "collector/code_cache/checksum.h"
#include "tool/code_cache/directory.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"

typedef struct {
    struct {
        uint64_t address, additions;
    } key;
} FreshBlock;

static LpCacheFile *files;

/* Reading */

/* Another process may have written the file anew since this one read it. */
static bool still_has_last_record(const LpTranslationSet *set, Int fd)
{
    uint64_t checksum;
    size_t offset = set->size - lp_size_of_translation(set->last);
    return lp_kernel_read_at(fd, &checksum, sizeof checksum, offset) == sizeof checksum &&
           checksum == set->last->checksum;
}

static void read_new_records(LpTranslationSet *set, Int fd, ULong file_size)
{
    if (set->last && (file_size < set->size || !still_has_last_record(set, fd)))
        lp_clear_translations(set);
    if (file_size == set->size || file_size > lp_cache_file_limit())
        return;
    size_t size = (size_t)file_size - set->size;
    char *bytes = lp_reallocate(NULL, size, 1);
    Word read = lp_kernel_read_at(fd, bytes, size, set->size);
    lp_load_translations(set, bytes, read > 0 ? (size_t)read : 0);
}

/* The first reading sets the file's time of modification, which serves as the time of last use. */
static void refresh(LpCacheFile *file)
{
    struct vg_stat status;
    Int fd = lp_open_cache_file(file->kept.key, false, &status);
    if (fd < 0)
        return;
    if (!file->kept.size)
        lp_kernel_touch(fd);
    read_new_records(&file->kept, fd, (ULong)status.size);
    VG_(close)(fd);
}

void lp_refresh_cache_files(void)
{
    for (LpCacheFile *file = files; file; file = file->next)
        refresh(file);
}

/* The key has the object's path and not its contents, so a rebuilt object keeps its file. */
static LpCacheFile *add_file(const LpObject *object, const char *path, uint64_t code_key)
{
    uint64_t key = lp_checksum_bytes(code_key, path, lp_length(path));
    LpCacheFile *file = lp_allocate(1, sizeof *file);
    *file = (LpCacheFile){.object = object,
                          .bias = object->bias,
                          .object_path = lp_format("%s", path),
                          .kept = lp_new_translation_set(lp_checksum_word(key, object->bias)),
                          .fresh_blocks = LP_TABLE_OF(FreshBlock),
                          .next = files};
    files = file;
    refresh(file);
    return file;
}

LpCacheFile *lp_cache_file_at(Addr address, uint64_t code_key, size_t *size)
{
    static LpCacheFile *latest;
    const LpObject *object = lp_object_at(address);
    const NSegment *segment = VG_(am_find_nsegment)(address);
    if (lp_is_generated(object) || !segment || segment->kind != SkFileC || segment->hasW)
        return NULL;
    *size = segment->end - address + 1;

    if (latest && latest->object == object && latest->bias == object->bias)
        return latest;
    for (latest = files; latest; latest = latest->next)
        if (latest->object == object && latest->bias == object->bias)
            return latest;
    const char *path = VG_(am_get_filename)(segment);
    latest = path ? add_file(object, path, code_key) : NULL;
    return latest;
}

/* Writing */

/* A block is translated again each time that its library is loaded, but one record is enough. */
void lp_keep_translation(LpCacheFile *file, LpTranslation head, LpTranslationParts parts)
{
    if (file->kept.size + file->fresh.size + lp_size_of_translation(&head) > lp_cache_file_limit())
        return;
    FreshBlock block = {.key = {head.address, head.additions}};
    uint32_t known = file->fresh_blocks.count;
    if (lp_table_add(&file->fresh_blocks, &block.key) == known)
        lp_write_translation(&file->fresh, file->kept.key, head, parts);
}

/* A piece of the object's own file. Blocks that are translated one after another tend to lie close
   together, so most of them need no read. */
typedef struct {
    const LpCacheFile *file;
    Int fd;
    ULong start, size;
    uint8_t bytes[1 << 13];
} ObjectWindow;

static bool has_bytes_at(ObjectWindow *window, ULong offset, const LpTranslation *translation)
{
    if (offset < window->start || offset + translation->guest_size > window->start + window->size) {
        window->start = VG_ROUNDDN(offset, sizeof window->bytes / 2);
        Word read =
            lp_kernel_read_at(window->fd, window->bytes, sizeof window->bytes, window->start);
        window->size = read > 0 ? (ULong)read : 0;
    }
    ULong at = offset - window->start;
    return at < window->size &&
           lp_translates_bytes(translation, window->bytes + at, (size_t)(window->size - at));
}

/* A program can change its code after mapping it, to unpack or decrypt it for example. Such code
   must not reach the disk. */
static bool is_in_object(void *context, const LpTranslation *translation)
{
    ObjectWindow *window = context;
    const LpImage *image = &window->file->object->image;
    Addr address = (Addr)translation->address - window->file->bias;
    for (const LpCodeSegment *code = image->code; code < image->code + image->code_count; code++)
        if (address >= code->range.start && address < code->range.end)
            return has_bytes_at(window, code->offset + (address - code->range.start), translation);
    return false;
}

static bool may_grow_to(size_t size)
{
    return size <= lp_cache_file_limit() && lp_kernel_allows_file_size(size);
}

/* Replaces the file's bytes from `offset` on. A write that fails gives its space back. */
static void write_at(Int fd, ULong file_size, size_t offset, const char *bytes, size_t size)
{
    if (!may_grow_to(offset + size) || (file_size != offset && !lp_kernel_truncate(fd, offset)))
        return;
    if (size && VG_(write)(fd, bytes, (Int)size) != (Int)size)
        lp_kernel_truncate(fd, offset);
}

/* Under the lock, whatever follows the last whole record is damage, and is written over. Returns
   whether there were records to add. */
static bool save_under_lock(LpCacheFile *file, Int fd, ULong file_size, ObjectWindow *object)
{
    LpTranslationSet *set = &file->kept;
    read_new_records(set, fd, file_size);
    size_t old_size = set->size, added_size;
    set->has_useless |= old_size != file_size;
    const char *added = lp_add_translations(set, &file->fresh, is_in_object, object, &added_size);
    lp_table_clear(&file->fresh_blocks);
    if (lp_needs_compacting(set)) {
        const char *all = lp_compact_translations(set, is_in_object, object);
        if (added_size || old_size != file_size || set->size != file_size)
            write_at(fd, file_size, 0, all, set->size);
    } else {
        write_at(fd, file_size, old_size, added, added_size);
    }
    return added_size;
}

static bool save(LpCacheFile *file, ObjectWindow *object)
{
    struct vg_stat status;
    Int fd = lp_open_cache_file(file->kept.key, true, &status);
    if (fd < 0)
        return false;
    bool has_added = lp_kernel_try_lock(fd) && VG_(fstat)(fd, &status) == 0 &&
                     save_under_lock(file, fd, (ULong)status.size, object);
    VG_(close)(fd);
    return has_added;
}

/* A full file takes no fresh records, so after a rebuild it must be rid of the old ones first. */
static bool needs_saving(const LpCacheFile *file)
{
    return file->fresh.size || file->kept.has_useless;
}

/* If an object's file is overwritten while the program runs, a block's bytes may change between its
   translation and their copying into its record. So nothing of such an object is saved. */
void lp_save_cache_files(void)
{
    bool has_added = false;
    for (LpCacheFile *file = files; file; file = file->next) {
        LpFile object;
        if (!needs_saving(file) || lp_is_sandboxed() || !lp_file_open(&object, file->object_path))
            continue;
        if (lp_time_of_modification(&object.status) == file->object->modified)
            has_added |= save(file, &(ObjectWindow){.file = file, .fd = object.fd});
        lp_file_close(&object);
    }
    if (has_added)
        lp_trim_cache_directory();
}
