/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code_cache/key.h"

#include <elf.h>

#include "collector/code_cache/checksum.h"
#include "tool/instrument/probes.h"
#include "tool/support/options.h"

#if VG_WORDSIZE == 8
typedef Elf64_Ehdr FileHeader;
typedef Elf64_Phdr Segment;
#else
typedef Elf32_Ehdr FileHeader;
typedef Elf32_Phdr Segment;
#endif

/* The linker defines this as the header of the tool's own executable. */
extern const FileHeader __ehdr_start;

/* Valgrind's core and its translator are linked into the tool, so this covers them too. A build id
   would be quicker, but the core would then ask debuginfod about the tool at every start. */
static uint64_t hash_of_executable(void)
{
    const Segment *segments = (const Segment *)((Addr)&__ehdr_start + __ehdr_start.e_phoff);
    uint64_t hash = 0;
    for (const Segment *segment = segments; segment < segments + __ehdr_start.e_phnum; segment++)
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W))
            hash = lp_checksum_bytes(hash, (const void *)(Addr)segment->p_vaddr, segment->p_filesz);
    return hash;
}

/* These structures gain members with each version of Valgrind, so they are hashed as bytes. The
   core keeps both in static memory, where their padding is zero. */
static uint64_t add_translator_settings(uint64_t hash)
{
    VexArch cpu;
    VexArchInfo features;
    VG_(memset)(&features, 0, sizeof features);
    VG_(machine_get_VexArchInfo)(&cpu, &features);
    features.hwcache_info.caches = NULL;
    hash = lp_checksum_bytes(hash, &features, sizeof features);
    return lp_checksum_bytes(hash, &VG_(clo_vex_control), sizeof VG_(clo_vex_control));
}

/* Other options of the tool change only the additions, which are compared for each block. These
   ones change nearly every block, so their translations are better kept in files of their own. */
static uint64_t add_tool_options(uint64_t hash)
{
    const uint64_t options[] = {lp_options.metric, lp_options.detail, lp_options.findings,
                                lp_options.branch_sim};
    hash = lp_checksum_bytes(hash, options, sizeof options);
    return lp_checksum_bytes(hash, &lp_probes, sizeof lp_probes);
}

uint64_t lp_code_key(const VexTranslateArgs *request)
{
    uint64_t key = add_tool_options(add_translator_settings(hash_of_executable()));
    key = lp_checksum_word(key, VG_(clo_px_file_backed));
    return lp_checksum_word(key, request->abiinfo_both.guest__use_fallback_LLSC);
}
