/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/binary/binary.h"

#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>
#include <errno.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

#include "command/input/debug_files.h"
#include "common/base/escape.h"
#include "common/base/sort.h"
#include "common/cpu/instruction_set.h"
#include "hosted/host.h"

/* libdwfl asks for a debug file if the object has no full symbol table. It gets the one that
   debuginfo/ found, whose path is the module's user data, and makes no search of its own. */
static int find_debug_file(Dwfl_Module *module, void **user_data, const char *name, Dwarf_Addr base,
                           const char *path, const char *link, GElf_Word crc, char **found)
{
    (void)module, (void)name, (void)base, (void)path, (void)link, (void)crc;
    const char *known = *user_data, *cause;
    *user_data = NULL;
    int descriptor = known ? lp_open_regular(known, &cause) : -1;
    if (descriptor >= 0)
        *found = strdup(known);
    return descriptor;
}

/* Returns NULL, or the cause of failure. */
static const char *load(LpBinary *binary, const char *path)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_debug_file};
    const char *cause = NULL;
    int descriptor = lp_open_regular(path, &cause);
    if (descriptor < 0)
        return cause;
    binary->session = dwfl_begin(&callbacks);
    if (binary->session)
        binary->module = dwfl_report_elf(binary->session, path, path, descriptor, 0, true);
    if (!binary->module) {
        close(descriptor);
        return dwfl_errmsg(-1);
    }
    dwfl_report_end(binary->session, NULL, NULL);

    GElf_Addr bias;
    GElf_Ehdr header;
    binary->elf = dwfl_module_getelf(binary->module, &bias);
    if (!binary->elf || !gelf_getehdr(binary->elf, &header))
        return dwfl_errmsg(-1);
    binary->is_64_bit = header.e_ident[EI_CLASS] == ELFCLASS64;
    binary->instruction_set = lp_instruction_set_of(header.e_machine);
    return binary->instruction_set ? NULL : "it is for a CPU that libprof does not know";
}

static LpFileState check(const LpBinary *binary, const LpProfile *profile, LpText object)
{
    LpBytes contents = {0}, build_id = {0};
    contents.bytes = elf_rawfile(binary->elf, &contents.size);
    ssize_t size = dwelf_elf_gnu_build_id(binary->elf, &build_id.bytes);
    build_id.size = size > 0 ? (size_t)size : 0;
    return lp_check_stamp(profile, object, contents, build_id);
}

static int compare_symbols(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpCodeSymbol *left = one, *right = other;
    return lp_rising(left->address, right->address)     ?: lp_rising(right->size, left->size)
           ?: strcmp(left->name, right->name);
}

static void read_symbols(LpBinary *binary)
{
    int count = dwfl_module_getsymtab(binary->module);
    lp_exit_if_out_of_memory();
    binary->symbols = lp_allocate(count > 0 ? (size_t)count : 0, sizeof *binary->symbols);
    for (int i = 1; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        GElf_Word section;
        const char *name =
            dwfl_module_getsym_info(binary->module, i, &symbol, &address, &section, NULL, NULL);
        if (name && *name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && section != SHN_UNDEF)
            binary->symbols[binary->symbol_count++] = (LpCodeSymbol){address, symbol.st_size, name};
    }
    lp_sort(binary->symbols, binary->symbol_count, sizeof *binary->symbols, compare_symbols, NULL);

    /* A function in assembly code often has no size. It is then taken to reach to the next
       function, or to the end of its section. */
    uint64_t next = UINT64_MAX;
    for (uint32_t i = binary->symbol_count; i--;) {
        LpCodeSymbol *symbol = &binary->symbols[i];
        if (i + 1 < binary->symbol_count && symbol[1].address != symbol->address)
            next = symbol[1].address;
        if (!symbol->size) {
            uint64_t room = lp_binary_code(binary, symbol->address).size;
            symbol->size = room < next - symbol->address ? room : next - symbol->address;
        }
    }
}

/* If the run did not stamp the object, the file that is at its path today is taken to be the right
   one. */
static LpDebugObject *find_debug_object(const LpProfile *profile, LpText object, const char *path)
{
    const char *name = lp_profile_text(profile, object);
    LP_EACH (const LpStamp, stamp, &profile->stamps)
        if (stamp->key.path == object)
            return lp_matching_debug_file(name, lp_profile_text(profile, stamp->key.stamp));
    char *stamp = lp_debug_present_stamp(path);
    LpDebugObject *debug = stamp ? lp_matching_debug_file(name, stamp) : NULL;
    lp_free(stamp);
    return debug;
}

static bool has_code(const LpBinary *binary)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(binary->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_flags & SHF_EXECINSTR)
            return header.sh_type != SHT_NOBITS;
    return false;
}

/* If the matching file is an unstripped copy, it replaces the object. A separate debug file has no
   code, so it only supplies symbols. */
static LpFileState use_matching_file(LpBinary *binary, LpFileState state, const char *path)
{
    LpBinary copy = {0};
    if (!load(&copy, path) && has_code(&copy)) {
        lp_binary_close(binary);
        *binary = copy;
        return state == LP_FILE_UNCHECKED ? state : LP_FILE_SAME;
    }
    lp_binary_close(&copy);
    void **user_data;
    if (lp_file_is_usable(state) &&
        dwfl_module_info(binary->module, &user_data, NULL, NULL, NULL, NULL, NULL, NULL))
        *user_data = (void *)path;
    return state;
}

LpBinary lp_binary_open(const LpProfile *profile, LpText object)
{
    const char *name = lp_profile_text(profile, object);
    char *path = lp_unescape(name);
    LpBinary binary = {0};
    errno = 0;
    const char *cause = load(&binary, path);
    lp_exit_if_out_of_memory();
    LpFileState state = lp_has_mixed_stamps(profile, object) ? LP_FILE_MIXED
                        : cause                              ? LP_FILE_MISSING
                                                             : check(&binary, profile, object);
    LpDebugObject *debug = state == LP_FILE_MIXED ? NULL : find_debug_object(profile, object, path);
    if (debug && !lp_equal(lp_debug_source(debug).path, path))
        state = use_matching_file(&binary, state, lp_debug_source(debug).path);
    binary.debug = debug;
    if (lp_file_is_usable(state))
        read_symbols(&binary);
    else
        lp_binary_close(&binary);
    binary.state = state;
    if (state != LP_FILE_SAME)
        binary.problem = lp_describe_file(name, state, cause);
    lp_free(path);
    return binary;
}

void lp_binary_close(LpBinary *binary)
{
    dwfl_end(binary->session);
    lp_free(binary->symbols);
    lp_free(binary->problem);
    *binary = (LpBinary){0};
}

LpCodeSection lp_binary_section(const LpBinary *binary, uint64_t address)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(binary->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_EXECINSTR) ||
            address - header.sh_addr >= header.sh_size)
            continue;
        size_t names = 0;
        elf_getshdrstrndx(binary->elf, &names);
        const Elf_Data *data = elf_rawdata(section, NULL);
        if (!data)
            lp_exit_if_out_of_memory();
        if (data && data->d_buf)
            return (LpCodeSection){elf_strptr(binary->elf, names, header.sh_name) ?: "",
                                   header.sh_addr,
                                   {data->d_buf, data->d_size}};
    }
    return (LpCodeSection){.name = ""};
}

LpBytes lp_binary_code(const LpBinary *binary, uint64_t address)
{
    LpCodeSection section = lp_binary_section(binary, address);
    uint64_t offset = address - section.address;
    if (offset >= section.contents.size)
        return (LpBytes){0};
    return (LpBytes){(const char *)section.contents.bytes + offset, section.contents.size - offset};
}

const LpCodeSymbol *lp_binary_symbol(const LpBinary *binary, uint64_t address)
{
    uint32_t above =
        lp_count_up_to(binary->symbols, binary->symbol_count, sizeof *binary->symbols, address);
    if (!above)
        return NULL;
    const LpCodeSymbol *symbol = &binary->symbols[above - 1];
    while (symbol > binary->symbols && symbol[-1].address == symbol->address)
        symbol--;
    return address - symbol->address < symbol->size ? symbol : NULL;
}

size_t lp_cold_part_of(const char *name)
{
    const char *suffix = strstr(name, ".cold");
    return suffix ? (size_t)(suffix - name) : 0;
}
