/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/elf/image_reader.h"

#include "collector/elf/class.h"
#include "collector/elf/symbols.h"
#include "common/base/sort.h"
#include "common/cpu/cpu.h"

enum { ABSOLUTE = LP_RELOCATION_OF_WORD, GOT_ENTRY = LP_RELOCATION(GLOB_DAT) };
enum { JUMP_SLOT = LP_RELOCATION(JUMP_SLOT), IRELATIVE = LP_RELOCATION(IRELATIVE) };

typedef struct {
    uint64_t offset, size;
} Extent;

typedef struct {
    LpImage *image;
    const LpImageFile *file;
    ELF(Ehdr) header;
    ELF(Phdr) * segments;
    Extent dynamic_symbols, dynamic_strings, symbols, symbol_strings, relocations[2];
    ELF(Sym) * imports;
    LpRange lazy_targets;
    uint32_t lazy_count;
    uintptr_t plt;
} Reader;

/* Reads an extent into new memory, with a zero byte after it. Returns NULL if the extent is empty
   or lies outside the file. */
static void *load(const Reader *reader, Extent extent)
{
    const LpImageFile *file = reader->file;
    if (!extent.size || extent.offset > file->size || extent.size > file->size - extent.offset ||
        extent.size > INT32_MAX)
        return NULL;
    char *bytes = lp_reallocate(NULL, (size_t)extent.size + 1, 1);
    bytes[extent.size] = 0;
    if (file->read(file->context, extent.offset, bytes, (size_t)extent.size))
        return bytes;
    lp_free(bytes);
    return NULL;
}

static uint64_t offset_of(const Reader *reader, uintptr_t address)
{
    for (unsigned i = 0; i < reader->header.e_phnum; i++) {
        const ELF(Phdr) *segment = &reader->segments[i];
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz)
            return segment->p_offset + (address - segment->p_vaddr);
    }
    return UINT64_MAX;
}

static uintptr_t word_at(const Reader *reader, uintptr_t address)
{
    uintptr_t word = 0;
    uint64_t offset = offset_of(reader, address);
    const LpImageFile *file = reader->file;
    return offset < file->size && file->read(file->context, offset, &word, sizeof word) ? word : 0;
}

static LpRange range_of(uintptr_t start, uintptr_t size)
{
    return (LpRange){start, start + size};
}

static void read_needed(LpImage *image, const ELF(Dyn) * entries, size_t count, uintptr_t limit)
{
    for (size_t i = 0; image->dynamic_strings && i < count; i++)
        if (entries[i].d_tag == DT_NEEDED && entries[i].d_un.d_val < limit)
            lp_list_add(&image->dynamic.needed, (uint32_t)entries[i].d_un.d_val);
}

static void read_dynamic(Reader *reader, Extent extent, uintptr_t address)
{
    ELF(Dyn) *entries = load(reader, extent);
    uintptr_t value[DT_NUM] = {0};
    size_t count = 0;
    for (; entries && count < extent.size / sizeof *entries && entries[count].d_tag; count++) {
        if (entries[count].d_tag > 0 && entries[count].d_tag < DT_NUM)
            value[entries[count].d_tag] = entries[count].d_un.d_val;
        if (entries[count].d_tag == DT_NEEDED)
            reader->image->is_static = false;
    }

    LpImage *image = reader->image;
    image->dynamic = (LpDynamic){
        address,
        range_of(value[DT_STRTAB], value[DT_STRSZ]),
        .init = value[DT_INIT],
        .fini = value[DT_FINI],
        .init_array = range_of(value[DT_INIT_ARRAY], value[DT_INIT_ARRAYSZ]),
        .fini_array = range_of(value[DT_FINI_ARRAY], value[DT_FINI_ARRAYSZ]),
    };
    image->got = value[DT_PLTGOT];
    reader->dynamic_strings = (Extent){offset_of(reader, value[DT_STRTAB]), value[DT_STRSZ]};
    image->dynamic_strings = load(reader, reader->dynamic_strings);
    if (image->dynamic_strings && value[DT_SONAME] && value[DT_SONAME] < value[DT_STRSZ])
        image->soname = image->dynamic_strings + value[DT_SONAME];
    read_needed(image, entries, count, value[DT_STRSZ]);
    lp_free(entries);

    /* Only a section header states the size of the dynamic symbol table. Linkers put the string
       table right after it, so the distance between the two gives the size. */
    reader->dynamic_symbols =
        (Extent){offset_of(reader, value[DT_SYMTAB]), value[DT_STRTAB] - value[DT_SYMTAB]};
    reader->relocations[0] = (Extent){offset_of(reader, value[DT_RELA] | value[DT_REL]),
                                      value[DT_RELASZ] | value[DT_RELSZ]};
    reader->relocations[1] = (Extent){offset_of(reader, value[DT_JMPREL]), value[DT_PLTRELSZ]};
}

static void read_unwind_table(const Reader *reader, const ELF(Phdr) * segment)
{
    /* The usual header has version 1, a four-byte pointer and a four-byte count. A table of
       four-byte offsets follows it. */
    enum { USUAL_ENCODINGS = 0x3b031b01, HEADER_SIZE = 12 };
    uint32_t *header = load(reader, (Extent){segment->p_offset, HEADER_SIZE});
    LpImage *image = reader->image;
    if (header && header[0] == USUAL_ENCODINGS && !image->unwind_table) {
        image->unwind_table =
            load(reader, (Extent){segment->p_offset + HEADER_SIZE, (uint64_t)header[2] * 8});
        image->unwind_count = image->unwind_table ? header[2] : 0;
        image->unwind_base = segment->p_vaddr;
    }
    lp_free(header);
}

static void read_build_id(const Reader *reader, Extent extent)
{
    LpImage *image = reader->image;
    char *notes = load(reader, extent);
    for (uint64_t at = 0; notes && at + sizeof(ELF(Nhdr)) <= extent.size;) {
        const ELF(Nhdr) *note = (const void *)(notes + at);
        uint64_t value = at + sizeof *note + ((note->n_namesz + 3ULL) & ~3ULL);
        at = value + ((note->n_descsz + 3ULL) & ~3ULL);
        if (note->n_type == NT_GNU_BUILD_ID && at <= extent.size &&
            note->n_descsz <= sizeof image->build_id && lp_equal((const char *)(note + 1), "GNU")) {
            __builtin_memcpy(image->build_id, notes + value, note->n_descsz);
            image->build_id_size = note->n_descsz;
        }
    }
    lp_free(notes);
}

static void read_segments(Reader *reader)
{
    LpImage *image = reader->image;
    for (unsigned i = 0; i < reader->header.e_phnum; i++) {
        const ELF(Phdr) *segment = &reader->segments[i];
        Extent extent = {segment->p_offset, segment->p_filesz};
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_X &&
            image->code_count < LP_MAX_RANGES)
            image->code[image->code_count++] = (LpCodeSegment){
                {segment->p_vaddr, segment->p_vaddr + segment->p_memsz}, segment->p_offset};
        else if (segment->p_type == PT_DYNAMIC && !image->dynamic_strings)
            read_dynamic(reader, extent, segment->p_vaddr);
        else if (segment->p_type == PT_GNU_EH_FRAME)
            read_unwind_table(reader, segment);
        else if (segment->p_type == PT_NOTE)
            read_build_id(reader, extent);
    }
}

static void add_stubs(LpImage *image, LpRange range)
{
    if (image->stub_count < LP_MAX_RANGES)
        image->stubs[image->stub_count++] = range;
}

static Extent extent_of(const ELF(Shdr) * section)
{
    return (Extent){section->sh_offset, section->sh_size};
}

static void read_sections(Reader *reader)
{
    unsigned count = reader->header.e_shnum, names_index = reader->header.e_shstrndx;
    ELF(Shdr) *sections = load(reader, (Extent){reader->header.e_shoff, count * sizeof *sections});
    char *names =
        sections && names_index < count ? load(reader, extent_of(&sections[names_index])) : NULL;
    reader->image->has_sections = names != NULL;
    for (unsigned i = 0; names && i < count; i++) {
        const ELF(Shdr) *section = &sections[i];
        const char *name =
            section->sh_name < sections[names_index].sh_size ? names + section->sh_name : "";
        if (section->sh_type == SHT_DYNSYM) {
            reader->dynamic_symbols = extent_of(section);
        } else if (section->sh_type == SHT_SYMTAB && section->sh_link < count) {
            reader->symbols = extent_of(section);
            reader->symbol_strings = extent_of(&sections[section->sh_link]);
        } else if (lp_is_listed(name, ".plt .plt.* .iplt ")) {
            if (lp_equal(name, ".plt"))
                reader->plt = section->sh_addr;
            add_stubs(reader->image,
                      (LpRange){section->sh_addr, section->sh_addr + section->sh_size});
        } else if (lp_is_listed(name, ".rela.plt .rel.plt .rela.dyn .rel.dyn ") &&
                   !reader->image->dynamic_strings) {
            reader->relocations[lp_contains(name, "plt")] = extent_of(section);
        } else if (lp_equal(name, ".got.plt") && !reader->image->got) {
            reader->image->got = section->sh_addr;
        }
    }
    lp_free(names);
    lp_free(sections);
}

static uint32_t flags_of(const ELF(Sym) * symbol, const char *name)
{
    bool is_local = ELF_MACRO(ST_BIND)(symbol->st_info) == STB_LOCAL;
    uint32_t flags = is_local ? LP_SYMBOL_LOCAL : 0;
    if (ELF_MACRO(ST_VISIBILITY)(symbol->st_other) == STV_HIDDEN)
        flags |= LP_SYMBOL_HIDDEN;
    if (ELF_MACRO(ST_TYPE)(symbol->st_info) == STT_GNU_IFUNC)
        flags |= LP_SYMBOL_IFUNC;
    LpLinkerCode kind = is_local ? lp_cpu_linker_code(name) : LP_ORDINARY_CODE;
    if (kind == LP_MOVED_INSTRUCTION || (is_local && lp_contains(name, ".cold")))
        flags |= LP_SYMBOL_COLD;
    if (kind == LP_VENEER)
        flags |= LP_SYMBOL_VENEER;
    return flags;
}

/* mold labels its stubs sin$plt or sin$pltgot. Nothing calls them by those names. */
static bool is_label_of_stub(const LpImage *image, uintptr_t address, const char *name)
{
    return lp_is_in_stub(image, address) && lp_contains(name, "$plt");
}

static void add_symbols(LpImage *image, const ELF(Sym) * symbols, Extent extent,
                        const char *strings, Extent strings_extent, uint32_t flags)
{
    size_t count = symbols && strings ? (size_t)extent.size / sizeof *symbols : 0;
    image->symbols =
        lp_reallocate(image->symbols, image->symbol_count + count + 1, sizeof(LpSymbol));
    uint32_t local_flags = 0;
    for (const ELF(Sym) *symbol = symbols; count--; symbol++) {
        unsigned type = ELF_MACRO(ST_TYPE)(symbol->st_info);

        /* GNU ld lists the hidden symbols that it made local after a file without a name. */
        if (type == STT_FILE)
            local_flags = symbol->st_name ? 0 : LP_SYMBOL_HIDDEN;
        else if (ELF_MACRO(ST_BIND)(symbol->st_info) != STB_LOCAL)
            local_flags = 0;
        if (symbol->st_shndx == SHN_UNDEF || !symbol->st_name ||
            symbol->st_name >= strings_extent.size)
            continue;
        const char *name = strings + symbol->st_name;
        bool is_code = type == STT_FUNC || type == STT_GNU_IFUNC ||
                       (type == STT_NOTYPE && lp_cpu_linker_code(name) != LP_ORDINARY_CODE);
        if (!is_code || is_label_of_stub(image, symbol->st_value, name))
            continue;
        image->symbols[image->symbol_count++] =
            (LpSymbol){symbol->st_value, name, flags | local_flags | flags_of(symbol, name)};
    }
}

static bool lies_lower(const void *symbols, uint32_t left, uint32_t right)
{
    return ((const LpSymbol *)symbols)[left].address < ((const LpSymbol *)symbols)[right].address;
}

void lp_image_sort_symbols(LpImage *image)
{
    uint32_t *order = lp_sorted_order(image->symbols, image->symbol_count, lies_lower);
    LpSymbol *sorted = lp_allocate(image->symbol_count, sizeof *sorted);
    for (uint32_t i = 0; i < image->symbol_count; i++)
        sorted[i] = image->symbols[order[i]];
    lp_free(order);
    lp_free(image->symbols);
    image->symbols = sorted;
}

static void read_symbols(Reader *reader)
{
    LpImage *image = reader->image;
    reader->imports = image->dynamic_strings ? load(reader, reader->dynamic_symbols) : NULL;
    add_symbols(image, reader->imports, reader->dynamic_symbols, image->dynamic_strings,
                reader->dynamic_strings, LP_SYMBOL_PUBLIC);

    ELF(Sym) *table = load(reader, reader->symbols);
    image->symbol_strings = load(reader, reader->symbol_strings);
    image->has_symbol_table = table && image->symbol_strings;
    add_symbols(image, table, reader->symbols, image->symbol_strings, reader->symbol_strings, 0);
    lp_free(table);
    lp_image_sort_symbols(image);
}

#if UINTPTR_MAX == UINT64_MAX
typedef Elf64_Rela Relocation;
#define ADDEND(reader, relocation) ((uintptr_t)(relocation)->r_addend)
#else
typedef Elf32_Rel Relocation;
#define ADDEND(reader, relocation) word_at(reader, (relocation)->r_offset)
#endif

static const char *imported_name(const Reader *reader, size_t index)
{
    if (!index || !reader->imports || index >= reader->dynamic_symbols.size / sizeof(ELF(Sym)))
        return NULL;
    const ELF(Sym) *symbol = &reader->imports[index];
    unsigned type = ELF_MACRO(ST_TYPE)(symbol->st_info);
    if (type == STT_OBJECT || symbol->st_name >= reader->dynamic_strings.size)
        return NULL;
    return reader->image->dynamic_strings + symbol->st_name;
}

/* Until the loader binds it, a jump slot points into the PLT. */
static void note_lazy_target(Reader *reader, uintptr_t slot)
{
    uintptr_t target = word_at(reader, slot);
    LpRange *range = &reader->lazy_targets;
    if (target && (!range->start || target < range->start))
        range->start = target;
    if (target > range->end)
        range->end = target;
    reader->lazy_count++;
}

/* Finds the PLT of a file without section headers. */
static LpRange stubs_by_lazy_targets(const Reader *reader)
{
    enum { STUB_SIZE = LP_CPU_STUB_SIZE, HEADER_SIZE = LP_CPU_PLT_HEADER_SIZE };
    LpRange targets = reader->lazy_targets;

    /* Either each slot points at its own stub, or all the slots point at the PLT's header. */
    if (reader->lazy_count > 1 && targets.start == targets.end)
        return (LpRange){targets.start,
                         targets.start + HEADER_SIZE + (uintptr_t)reader->lazy_count * STUB_SIZE};
    return (LpRange){(targets.start & -(uintptr_t)STUB_SIZE) - STUB_SIZE,
                     (targets.end | (STUB_SIZE - 1)) + 1};
}

static void correct_got_by_plt(const Reader *reader)
{
    uint8_t *plt = load(reader, (Extent){offset_of(reader, reader->plt), LP_CPU_STUB_SIZE});
    reader->image->got += plt ? lp_cpu_got_offset(plt) : 0;
    lp_free(plt);
}

static void read_relocation(Reader *reader, const Relocation *relocation)
{
    LpImage *image = reader->image;
    unsigned type = ELF_MACRO(R_TYPE)(relocation->r_info);
    const char *name = NULL;
    uintptr_t resolver = type == IRELATIVE ? ADDEND(reader, relocation) : 0;
    if (resolver) {
        const LpSymbol *symbol = lp_best_symbol_at(image, resolver);
        name = symbol ? symbol->name : NULL;
        if (!name && image->is_static && image->has_symbol_table)
            name = ""; /* the resolver's symbols are on its stub, until they are moved back */
    } else if (type == ABSOLUTE || type == GOT_ENTRY || type == JUMP_SLOT) {
        name = imported_name(reader, ELF_MACRO(R_SYM)(relocation->r_info));
    }
    uintptr_t address = relocation->r_offset;
    if (name)
        *(LpSlot *)lp_table_get(&image->slots, &address) =
            (LpSlot){address, name, resolver, type != ABSOLUTE, type != JUMP_SLOT};
    if (type == JUMP_SLOT && !image->has_sections)
        note_lazy_target(reader, address);
}

static void read_relocations(Reader *reader, Extent extent)
{
    Relocation *relocations = load(reader, extent);
    for (size_t i = 0; relocations && i < extent.size / sizeof *relocations; i++)
        read_relocation(reader, &relocations[i]);
    lp_free(relocations);
}

bool lp_image_read(LpImage *image, const LpImageFile *file)
{
    *image = (LpImage){.is_static = true, .slots = LP_TABLE_OF(LpSlot)};
    Reader reader = {.image = image, .file = file};
    const ELF(Ehdr) *header = &reader.header;
    if (file->size < sizeof *header ||
        !file->read(file->context, 0, &reader.header, sizeof *header) ||
        !lp_starts_with((const char *)header->e_ident, ELFMAG) ||
        header->e_ident[EI_CLASS] != OUR_CLASS)
        return false;
    reader.segments = load(&reader, (Extent){header->e_phoff, header->e_phnum * sizeof(ELF(Phdr))});
    if (!reader.segments)
        return false;

    image->entry = header->e_entry;
    read_segments(&reader);
    read_sections(&reader);
    read_symbols(&reader);
    for (size_t i = 0; i < LP_LENGTH(reader.relocations); i++)
        read_relocations(&reader, reader.relocations[i]);
    if (reader.lazy_targets.start)
        add_stubs(image, stubs_by_lazy_targets(&reader));
    if (reader.plt)
        correct_got_by_plt(&reader);
    lp_free(reader.imports);
    lp_free(reader.segments);
    return true;
}

void lp_image_free(LpImage *image)
{
    lp_free(image->symbols);
    lp_free(image->unwind_table);
    lp_free(image->dynamic.needed.items);
    lp_free(image->dynamic_strings);
    lp_free(image->symbol_strings);
    lp_table_clear(&image->slots);
}
