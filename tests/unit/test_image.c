/* Reading an ELF file: this program's own, whole, stripped, cut short and damaged. */
#include <link.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "collector/elf/image_reader.h"
#include "collector/elf/symbols.h"
#include "property.h"

static uint8_t *original, *bytes;
static size_t file_size;
static uintptr_t bias; /* run-time less link-time address */

int landmark_function(void);
int landmark_function(void)
{
    return getppid();
}

#define ALIAS __attribute__((alias("landmark_function"), used))
int landmark(void) ALIAS;
int _lm(void) ALIAS;       // NOLINT(bugprone-reserved-identifier): as the C library's are
static int lm(void) ALIAS; /* the shortest, but local */

static bool read_bytes(void *limit, uint64_t offset, void *to, size_t size)
{
    size_t readable = *(size_t *)limit;
    if (offset > readable || size > readable - offset)
        return false;
    memcpy(to, bytes + offset, size);
    return true;
}

/* A file that has shrunk since it was measured has fewer bytes to read than its size. */
static bool read_image(LpImage *image, size_t size, size_t readable)
{
    return lp_image_read(image, &(LpImageFile){read_bytes, &readable, size});
}

static void load_own_file(void)
{
    FILE *file = fopen("/proc/self/exe", "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    file_size = (size_t)ftell(file);
    original = lp_allocate(file_size, 1);
    rewind(file);
    REQUIRE(fread(original, 1, file_size, file) == file_size && fclose(file) == 0);
    bytes = memcpy(lp_allocate(file_size, 1), original, file_size);
    bias = getauxval(AT_ENTRY) - ((ElfW(Ehdr) *)original)->e_entry;
}

static uintptr_t landmark_address(void)
{
    return (uintptr_t)landmark_function - bias;
}

static void require_what_outlives_stripping(const LpImage *image)
{
    uintptr_t address = landmark_address();
    REQUIRE(!image->is_static && !image->soname && image->entry == getauxval(AT_ENTRY) - bias);
    REQUIRE(image->code_count && address >= image->code[0].range.start &&
            address < image->code[image->code_count - 1].range.end);
    REQUIRE(!lp_is_in_stub(image, address));

    LpRange range = lp_function_around(image, address);
    REQUIRE(range.start == address && range.end > address + 1 && range.end < address + 1000);
    REQUIRE(lp_function_around(image, range.end - 1).start == address);
    REQUIRE(lp_function_around(image, address - 1).end == address);
    REQUIRE(lp_function_around(image, 0).start == 0);

    /* The loader has filled the real slot, which shows that it is the right one. */
    unsigned found = 0;
    REQUIRE(landmark_function() == getppid());
    LP_EACH (const LpSlot, slot, &image->slots) {
        REQUIRE(lp_slot_at(image, slot->key) == slot);
        if (strcmp(slot->name, "getppid") == 0) {
            pid_t (**word)(void) = (void *)(slot->key + bias);
            REQUIRE(slot->is_fixed && (*word)() == getppid());
            found++;
        }
    }
    REQUIRE(found == 1 && !lp_slot_at(image, address));
}

static void whole_file_is_understood(void)
{
    LpImage image;
    uintptr_t address = landmark_address();
    REQUIRE(read_image(&image, file_size, file_size));
    REQUIRE(image.has_sections && image.has_symbol_table);
    require_what_outlives_stripping(&image);

    const LpSymbol *local = lp_symbol_named(&image, "read_bytes");
    REQUIRE(local->address == (uintptr_t)read_bytes - bias && local->flags == LP_SYMBOL_LOCAL);
    REQUIRE(!lp_symbol_named(&image, "getppid") && !lp_symbol_named(&image, "file_size"));

    unsigned aliases = 0;
    for (LpSymbol *alias = lp_symbol_at(&image, address); alias;
         alias = lp_next_alias(&image, alias))
        aliases++;
    REQUIRE(aliases >= 4 && strcmp(lp_best_symbol_at(&image, address)->name, "landmark") == 0);
    REQUIRE(lp_symbol_around(&image, address + 1) == lp_symbol_at(&image, address));
    REQUIRE(!lp_symbol_at(&image, address + 1) && !lp_symbol_around(&image, 0));

    REQUIRE(image.stub_count && lp_is_in_stub(&image, image.stubs[0].start));
    REQUIRE(!lp_is_in_stub(&image, image.stubs[image.stub_count - 1].end));
    lp_image_free(&image);
}

static void file_without_sections_keeps_functions_and_slots(void)
{
    LpImage image;
    ((ElfW(Ehdr) *)bytes)->e_shnum = 0;
    REQUIRE(read_image(&image, file_size, file_size));
    REQUIRE(!image.has_sections && !image.has_symbol_table &&
            !lp_symbol_named(&image, "read_bytes"));
    require_what_outlives_stripping(&image);
    lp_image_free(&image);
    memcpy(bytes, original, sizeof(ElfW(Ehdr)));
}

static void other_files_are_refused(void)
{
    LpImage image;
    for (size_t at = 0; at <= EI_CLASS; at++) {
        bytes[at] ^= ELFCLASS32 ^ ELFCLASS64;
        REQUIRE(!read_image(&image, file_size, file_size));
        bytes[at] = original[at];
    }
    for (size_t size = 0; size <= sizeof(ElfW(Ehdr)); size++)
        REQUIRE(!read_image(&image, size, size));
}

static void familiar_names_win(void)
{
    static const char *const pairs[][2] = {
        {"strchr", "index"},  {"memcmp", "bcmp"},    {"free", "cfree"},
        {"puts", "_IO_puts"}, {"_exit", "_Exit"},    {"strtol", "strtoll"},
        {"open", "__open"},   {"memcpy", "memmove"}, {"htonl", "ntohl"},
    };
    for (size_t i = 0; i < LP_LENGTH(pairs); i++) {
        LpSymbol better = {0, pairs[i][0], LP_SYMBOL_PUBLIC},
                 worse = {0, pairs[i][1], LP_SYMBOL_PUBLIC};
        REQUIRE(lp_is_better_known(&better, &worse) && !lp_is_better_known(&worse, &better));
        better.flags = 0;
        REQUIRE(lp_is_better_known(&worse, &better));
    }
}

/* The sanitizers do most of the checking: every name is read, and nothing may be left over. */
static void read_and_use(size_t size, size_t readable)
{
    LpImage image;
    if (!read_image(&image, size, readable))
        return;
    REQUIRE(!image.soname || strlen(image.soname) < size);
    REQUIRE(image.build_id_size <= sizeof image.build_id);
    for (uint32_t i = 0; i < image.symbol_count; i++) {
        REQUIRE(strlen(image.symbols[i].name) < size);
        REQUIRE(!i || image.symbols[i - 1].address <= image.symbols[i].address);
    }
    LP_EACH (const LpSlot, slot, &image.slots)
        REQUIRE(strlen(slot->name) < size);
    for (unsigned i = 0; i < 20; i++) {
        uintptr_t address = (uintptr_t)random_figure(24);
        LpRange range = lp_function_around(&image, address);
        REQUIRE(range.start <= address && address < range.end);
    }
    lp_image_free(&image);
}

static void short_file_is_survived(void)
{
    size_t readable = random_below(2) ? random_figure(16) % file_size : random_bits() % file_size;
    read_and_use(random_below(2) ? readable : file_size, readable);
}

/* Most of the file is code and debug information, which is never read, so aim at the tables. */
static size_t offset_worth_damaging(void)
{
    const ElfW(Ehdr) *header = (const void *)original;
    const ElfW(Shdr) *sections = (const void *)(original + header->e_shoff);
    switch (random_below(8)) {
    case 0:
        return random_below(sizeof *header);
    case 1:
        return header->e_phoff + random_below(header->e_phnum * sizeof(ElfW(Phdr)));
    case 2:
        return header->e_shoff + random_below(header->e_shnum * sizeof *sections);
    default:
        for (;;) {
            const ElfW(Shdr) *section = &sections[random_below(header->e_shnum)];
            const char *name =
                (char *)original + sections[header->e_shstrndx].sh_offset + section->sh_name;
            if (section->sh_size &&
                lp_is_listed(name, ".dyn* .rel* .note* .symtab .strtab .shstrtab .eh_frame_hdr "))
                return section->sh_offset +
                       (random_below(2) ? random_bits() : random_figure(8)) % section->sh_size;
        }
    }
}

static void damaged_file_is_survived(void)
{
    size_t offsets[60], count = 1 + random_below(LP_LENGTH(offsets));
    for (size_t i = 0; i < count; i++) {
        offsets[i] = offset_worth_damaging();
        bytes[offsets[i]] = random_below(4) ? (uint8_t)random_figure(8) : UINT8_MAX;
    }
    read_and_use(file_size, file_size);
    for (size_t i = 0; i < count; i++)
        bytes[offsets[i]] = original[offsets[i]];
}

int main(void)
{
    load_own_file();
    whole_file_is_understood();
    file_without_sections_keeps_functions_and_slots();
    other_files_are_refused();
    familiar_names_win();
    for_seeds(200, short_file_is_survived);
    for_seeds(3000, damaged_file_is_survived);
    lp_free(bytes);
    lp_free(original);
}
