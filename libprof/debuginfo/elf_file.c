/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/elf_file.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "common/base/text.h"
#include "debuginfo/paths.h"

enum { COMPRESSED_BY_ZSTD = 2 }; /* ELFCOMPRESS_ZSTD, which older headers lack */

LpElfFile *lp_elf_open(const char *path, const char **cause)
{
    if (lp_is_special_file(path)) {
        *cause = "not a regular file";
        return NULL;
    }
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        *cause = strerror(errno);
        return NULL;
    }
    elf_version(EV_CURRENT);
    LpElfFile *file = lp_allocate(1, sizeof *file);
    file->path = lp_printed("%s", path);
    file->descriptor = descriptor;
    file->elf = elf_begin(descriptor, ELF_C_READ_MMAP_PRIVATE, NULL);
    if (elf_kind(file->elf) == ELF_K_ELF)
        return file;
    lp_elf_close(file);
    *cause = "not an ELF file";
    return NULL;
}

void lp_elf_close(LpElfFile *file)
{
    if (!file)
        return;
    dwarf_end(file->dwarf);
    elf_end(file->elf);
    close(file->descriptor);
    lp_free(file->path);
    lp_free(file);
}

static char *stamp_of_build_id(const void *bytes, size_t size)
{
    char *stamp = lp_allocate(sizeof LP_BY_BUILD_ID + 2 * size, 1);
    char *digits = stpcpy(stamp, LP_BY_BUILD_ID);
    for (size_t i = 0; i < size; i++)
        snprintf(digits + 2 * i, 3, "%02x", ((const unsigned char *)bytes)[i]);
    return stamp;
}

typedef struct {
    /* NULL if the file has no .debug_sup section. It is empty in the supplementary file itself. */
    const char *name;
    const void *checksum;
    size_t checksum_size;
} Supplement;

/* DWARF 5's .debug_sup section holds a version of two bytes, a flag, a file name, the length of a
   checksum, and the checksum. The length is a LEB128 number, which takes one byte for any checksum
   in use. */
static Supplement read_debug_sup(const LpElfFile *file)
{
    enum { NAME_OFFSET = 3 };
    const Elf_Data *data = elf_getdata(lp_elf_debug_section(file->elf, "sup"), NULL);
    if (!data || !data->d_buf || data->d_size <= NAME_OFFSET)
        return (Supplement){0};
    const char *bytes = data->d_buf, *name = bytes + NAME_OFFSET;
    size_t at = NAME_OFFSET + strnlen(name, data->d_size - NAME_OFFSET) + 1;
    if (at >= data->d_size || (unsigned char)bytes[at] >= data->d_size - at)
        return (Supplement){0};
    return (Supplement){name, bytes + at + 1, (unsigned char)bytes[at]};
}

char *lp_elf_build_id_stamp(const LpElfFile *file)
{
    const void *bytes;
    ssize_t size = dwelf_elf_gnu_build_id(file->elf, &bytes);
    if (size > 0)
        return stamp_of_build_id(bytes, (size_t)size);
    Supplement own = read_debug_sup(file);
    return own.name && !*own.name ? stamp_of_build_id(own.checksum, own.checksum_size) : NULL;
}

const char *lp_elf_supplement(const LpElfFile *file, char **stamp)
{
    Supplement link = {0};
    ssize_t size = dwelf_dwarf_gnu_debugaltlink(file->dwarf, &link.name, &link.checksum);
    if (size > 0)
        link.checksum_size = (size_t)size;
    else
        link = read_debug_sup(file);
    if (!link.name || !*link.name)
        return NULL;
    *stamp = stamp_of_build_id(link.checksum, link.checksum_size);
    return link.name;
}

char *lp_elf_contents_stamp(const LpElfFile *file)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(file->elf, &size);
    return lp_printed("fnv:%016" PRIx64, lp_hash_bytes(LP_HASH_START, bytes, size));
}

uint32_t lp_elf_crc(const LpElfFile *file)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(file->elf, &size);
    return (uint32_t)crc32_z(0, (const unsigned char *)bytes, size);
}

static Elf_Scn *next_section(Elf *elf, Elf_Scn *section, GElf_Shdr *header)
{
    section = elf_nextscn(elf, section);
    return section && gelf_getshdr(section, header) ? section : NULL;
}

Elf_Scn *lp_elf_section_of_type(Elf *elf, uint32_t type)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = next_section(elf, section, &header));)
        if (header.sh_type == type)
            return section;
    return NULL;
}

/* Returns the part of the section's name after ".debug_" or ".zdebug_", or "" for any other
   section. */
static const char *debug_name(Elf *elf, const GElf_Shdr *header)
{
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    const char *name = elf_strptr(elf, names, header->sh_name) ?: "";
    bool is_debug = lp_starts_with(name, ".debug_") || lp_starts_with(name, ".zdebug_");
    return is_debug && header->sh_type != SHT_NOBITS ? strchr(name, '_') + 1 : "";
}

Elf_Scn *lp_elf_debug_section(Elf *elf, const char *name)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = next_section(elf, section, &header));)
        if (lp_equal(debug_name(elf, &header), name))
            return section;
    return NULL;
}

bool lp_elf_is_cut_short(const LpElfFile *file)
{
    GElf_Ehdr header;
    return gelf_getehdr(file->elf, &header) && header.e_shoff && !elf_nextscn(file->elf, NULL);
}

LpSpanIndex lp_elf_code(const LpElfFile *file)
{
    LpSpanIndex code = {0};
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = next_section(file->elf, section, &header));)
        if (header.sh_flags & SHF_EXECINSTR)
            lp_spans_add(&code, header.sh_addr, header.sh_addr + header.sh_size, 0, 0);
    return code;
}

/* Left to itself, libdw would decompress every debug section that it knows, and silently skip one
   that it cannot. This hides the sections that libprof never reads, and decompresses the rest.
   Returns NULL, or the reason for a failure. */
static const char *decompress_needed_sections(Elf *elf)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = next_section(elf, section, &header));) {
        const char *name = debug_name(elf, &header);
        if (!*name || !(header.sh_flags & SHF_COMPRESSED))
            continue;
        if (lp_is_listed(name, "loc loclists macinfo macro frame pubnames pubtypes names ")) {
            header.sh_type = SHT_NOBITS;
            gelf_update_shdr(section, &header);
        } else if (elf_compress(section, 0, 0) < 0) {
            GElf_Chdr method;
            return gelf_getchdr(section, &method) && method.ch_type == COMPRESSED_BY_ZSTD
                       ? "it is compressed with zstd, which this system's libelf cannot read"
                       : "a compressed section is damaged";
        }
    }
    return NULL;
}

const char *lp_elf_begin_dwarf(LpElfFile *file)
{
    const char *cause = decompress_needed_sections(file->elf);
    if (cause)
        return cause;
    file->dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
    return file->dwarf ? NULL : dwarf_errmsg(-1);
}
