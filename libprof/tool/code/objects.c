/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/objects.h"

#include "collector/elf/image_reader.h"
#include "collector/elf/symbols.h"
#include "collector/engine/memo.h"
#include "common/advice/owners.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/support/options.h"

typedef struct {
    Addr start, end;
    LpObject *object;
} Mapping;

LpObject lp_anonymous;

static Mapping *mappings; /* by rising address */
static size_t mapping_count;
static uint32_t generation;
static bool started;

uint32_t lp_objects_generation(void)
{
    return generation;
}

static void forget_code(void)
{
    generation++;
    lp_memos_forget();
}

static size_t first_mapping_ending_after(Addr address)
{
    size_t low = 0, high = mapping_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (mappings[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool read_exactly(void *context, uint64_t offset, void *bytes, size_t size)
{
    return lp_kernel_read_at(((const LpFile *)context)->fd, bytes, size, offset) == (Word)size;
}

static bool is_chosen_by(const char *name)
{
    char *stem = lp_format("%s", name), *suffix = VG_(strstr)(stem, ".so");
    if (suffix)
        *suffix = '\0';
    bool chosen = lp_globs_match(&lp_options.libraries, name);
    chosen |= lp_globs_match(&lp_options.libraries, stem);
    lp_free(stem);
    return chosen;
}

static void assign_group(LpObject *object, const char *path)
{
    static LpGroup next_group = LP_GROUP_FIRST_OTHER;
    const char *soname = object->image.soname;
    static const LpGroup groups[] = {[LP_PROGRAM] = LP_GROUP_PROGRAM,
                                     [LP_LIBRARY] = LP_GROUP_LIBC,
                                     [LP_LOADER] = LP_GROUP_LOADER};
    object->group = groups[lp_kind_of_image(&object->image, path)];
    if (object->group == LP_GROUP_LOADER || (object->group == LP_GROUP_PROGRAM && !started))
        return;

    bool chosen = is_chosen_by(*path == '/' ? lp_basename(path) : path);
    chosen |= lp_globs_match(&lp_options.libraries, path);
    chosen |= soname && is_chosen_by(soname);
    if (object->group == LP_GROUP_LIBC && lp_options.profile_libc) {
        object->is_profiled = true;
    } else if (chosen) {
        object->is_profiled = true;
        object->group = next_group++;
    }
}

static LpText stamp_of(const LpImage *image, const LpFile *file)
{
    HChar digits[2 * sizeof image->build_id + 1];
    for (size_t i = 0; i < image->build_id_size; i++)
        VG_(sprintf)(digits + 2 * i, "%02x", image->build_id[i]);
    return image->build_id_size ? lp_string("build-id:%s", digits) : lp_file_stamp(file);
}

static bool has_debug_package(const LpObject *object)
{
    if (!object->image.build_id_size)
        return false;
    const char *digits = VG_(strchr)(lp_string_of(object->stamp), ':') + 1;
    char *path =
        lp_format("/usr/lib/debug/.build-id/%c%c/%s.debug", digits[0], digits[1], digits + 2);
    struct vg_stat status;
    bool exists = lp_stat(path, &status);
    lp_free(path);
    return exists;
}

/* `file` is NULL if the object's file cannot be read. */
static LpObject *read_object(const NSegment *segment, LpFile *file)
{
    const char *path = VG_(am_get_filename)(segment);
    LpObject *object = lp_allocate(1, sizeof *object);
    *object = (LpObject){.path = path ? lp_string("%s", path) : LP_UNKNOWN,
                         .device = segment->dev,
                         .inode = segment->ino,
                         .next = lp_anonymous.next};
    lp_anonymous.next = object;

    if (!file)
        return object;
    lp_image_read(&object->image, &(LpImageFile){read_exactly, file, (uint64_t)file->status.size});
    object->is_users =
        !lp_is_generated(object) && !lp_is_packaged_library(lp_string_of(object->path));
    assign_group(object, path ? path : "");
    if (object->group == LP_GROUP_PROGRAM && path && !lp_is_generated(object)) {
        struct vki_timeval now;
        VG_(gettimeofday)(&now, NULL);
        object->loaded_at_ns = (ULong)now.tv_sec * 1000000000 + (ULong)now.tv_usec * 1000;
        object->stamp = stamp_of(&object->image, file);
        object->expects_lines = object->image.has_symbol_table || has_debug_package(object);
    }
    return object;
}

/* Two segments may begin in the same page of the file. They are mapped in order, so a mapping is
   taken to be the first of them, unless a later one matches the address at which the object already
   lies. */
static Addr bias_of(const LpObject *object, const NSegment *segment)
{
    Addr file_start = segment->start - (Addr)segment->offset, bias = file_start;
    for (uint32_t i = object->image.code_count; i--;) {
        const LpCodeSegment *code = &object->image.code[i];
        if ((ULong)segment->offset >= code->offset + (code->range.end - code->range.start))
            continue;
        bias = file_start + (Addr)code->offset - code->range.start;
        if (object->mappings && bias == object->bias)
            break;
    }
    return bias;
}

static LpObject *object_of(const NSegment *segment, Int fd)
{
    /* The descriptor also reaches a file that has no name, or has been replaced. */
    const char *path = VG_(am_get_filename)(segment);
    LpFile file;
    bool is_open = fd >= 0 ? lp_file_borrow(&file, fd) : path && lp_file_open(&file, path);
    ULong modified = is_open ? lp_time_of_modification(&file.status) : 0;

    LpObject *object = lp_anonymous.next;
    for (; object; object = object->next)
        if (object->device == segment->dev && object->inode == segment->ino &&
            (object->mappings ? object->bias == bias_of(object, segment)
                              : object->modified == modified || !modified))
            break;
    if (!object) {
        object = read_object(segment, is_open ? &file : NULL);
        object->modified = modified;
    }
    object->bias = bias_of(object, segment);
    if (is_open)
        lp_file_close(&file);
    return object;
}

static bool forget_mappings(Addr start, Addr end)
{
    size_t first = first_mapping_ending_after(start), last = first;
    for (; last < mapping_count && mappings[last].start < end; last++)
        mappings[last].object->mappings--;
    if (last == first)
        return false;
    VG_(memmove)(mappings + first, mappings + last, (mapping_count - last) * sizeof *mappings);
    mapping_count -= last - first;
    forget_code();
    return true;
}

/* Returns NULL unless a file's code is mapped there. */
static LpObject *add_mapping(Addr address, Int fd)
{
    const NSegment *found = VG_(am_find_nsegment)(address);
    if (!found || found->kind != SkFileC || !found->hasX)
        return NULL;
    NSegment segment = *found; /* a copy, since allocating memory moves Valgrind's segments */
    forget_mappings(segment.start, segment.end + 1);
    if (lp_anonymous.sites.count) /* the file may lie where generated code was */
        forget_code();
    LpObject *object = object_of(&segment, fd);
    object->mappings++;

    size_t at = first_mapping_ending_after(address);
    mappings = lp_reallocate(mappings, mapping_count + 1, sizeof *mappings);
    VG_(memmove)(mappings + at + 1, mappings + at, (mapping_count++ - at) * sizeof *mappings);
    mappings[at] = (Mapping){segment.start, segment.end + 1, object};
    return object;
}

LpObject *lp_object_at(Addr address)
{
    size_t at = first_mapping_ending_after(address);
    if (at < mapping_count && mappings[at].start <= address)
        return mappings[at].object;
    LpObject *object = add_mapping(address, -1);
    return object ? object : &lp_anonymous;
}

bool lp_objects_note_mapping(Addr start, SizeT size, bool executable, Int fd)
{
    bool forgot = forget_mappings(start, start + size);
    return (executable && add_mapping(start, fd)) || forgot;
}

void lp_objects_note_start(void)
{
    started = true;
}
