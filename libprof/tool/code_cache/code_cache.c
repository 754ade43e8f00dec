/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code_cache/code_cache.h"

#include "lp_config.h"
#include "tool/code_cache/additions.h"
#include "tool/code_cache/cache_file.h"
#include "tool/code_cache/directory.h"
#include "tool/code_cache/key.h"
#include "tool/tidy/fewer_stores.h"

static Bool checks_reuse;

Bool lp_code_cache_take_option(const HChar *option)
{
    return VG_BOOL_CLO(option, "--check-code-cache", checks_reuse);
}

void lp_code_cache_print_usage(void)
{
    VG_(printf)("    --check-code-cache=no|yes  translate each cached block again, and compare\n");
}

#ifdef LP_HOOK_CODE_CACHE

LpTranslator __real_LibVEX_Translate, __wrap_LibVEX_Translate;

/* This private function of VEX's frees the IR of the previous translation. */
void vexSetAllocModeTEMP_and_clear(void);

static uint64_t code_key;
static const VexGuestLayout *layout; /* NULL until the translator has shown it to the tool */
static LpAdditions additions;
static struct {
    ULong reused, made;
} blocks;

/* The translation that is being made for the cache. */
static struct {
    const VexTranslateArgs *request;
    LpWriter outline;
    UShort guest_size;
    bool can_be_kept; /* if so, it has placeholders */
} making;

static VexTranslateResult translate(VexTranslateArgs *request)
{
    return lp_translate_with_fewer_stores(__real_LibVEX_Translate, request);
}

/* The translator prints a message about an instruction that it does not know, and must do so in
   every run. */
static bool is_ordinary(const IRSB *block, const VexGuestExtents *extents)
{
    return extents->n_used == 1 && extents->len[0] && block->jumpkind != Ijk_NoDecode;
}

static IRSB *instrument_for_cache(void *closure, IRSB *in, const VexGuestLayout *guest_layout,
                                  const VexGuestExtents *extents, const VexArchInfo *host,
                                  IRType guest_word, IRType host_word)
{
    layout = guest_layout;
    making.outline.size = 0;
    making.guest_size = extents->len[0];
    making.can_be_kept = is_ordinary(in, extents);
    LpOutlineMap map = lp_write_outline(&making.outline, in, extents->base[0], layout);
    IRSB *out =
        making.request->instrument1(closure, in, layout, extents, host, guest_word, host_word);
    making.can_be_kept = making.can_be_kept && lp_find_additions(&additions, in, out, &map);
    if (making.can_be_kept)
        lp_put_placeholders(&additions);
    return out;
}

static void check_reuse(const LpTranslation *kept, LpTranslation head, const uint8_t *code)
{
    LP_ASSERT(kept->additions == head.additions && kept->code_size == head.code_size &&
              kept->instruction_count == head.instruction_count);
    LP_ASSERT(VG_(memcmp)(lp_parts_of_translation(kept).code, code, head.code_size) == 0);
}

/* `kept` is NULL, or a translation that must turn out to be the same. */
static VexTranslateResult translate_and_keep(VexTranslateArgs *request, LpCacheFile *file,
                                             size_t mapped_size, const LpTranslation *kept)
{
    VexTranslateArgs own_request = *request;
    own_request.instrument1 = instrument_for_cache;
    making.request = request;
    VexTranslateResult result = translate(&own_request);
    if (!making.can_be_kept || result.status != VexTransOK)
        return result;

    /* VEX drops a placeholder along with the code that follows a jump which is always taken. That
       cannot be told from a placeholder that VEX has changed, so such a block is never kept. */
    LpFixup fixups[LP_MOST_FIXUPS];
    uint8_t *code = request->host_bytes;
    size_t size = (size_t)*request->host_bytes_used;
    if (!lp_find_fixups(code, size, additions.constants, additions.constant_count, fixups))
        return translate(request);

    LpTranslation head = {.address = request->guest_bytes_addr,
                          .additions = additions.hash,
                          .guest_size = making.guest_size,
                          .outline_size = (uint16_t)making.outline.size,
                          .code_size = (uint16_t)size,
                          .fixup_count = (uint8_t)additions.constant_count,
                          .instruction_count = (uint8_t)result.n_guest_instrs};
    bool fits = making.guest_size <= mapped_size && making.outline.size <= UINT16_MAX &&
                result.n_guest_instrs <= UINT8_MAX;
    if (kept)
        check_reuse(kept, head, code);
    else if (fits && !result.n_sc_extents)
        lp_keep_translation(file, head,
                            (LpTranslationParts){fixups, request->guest_bytes,
                                                 (const uint8_t *)making.outline.bytes, code});
    lp_apply_fixups(code, size, additions.constants, additions.constant_count, fixups);
    return result;
}

/* Instruments the block's outline, if there is one. Returns the translation that has the same
   additions, or NULL. Instrumenting a block twice does no harm, as the core does so itself after it
   has discarded a translation. */
static const LpTranslation *find_translation(VexTranslateArgs *request, LpTranslationSet *set,
                                             size_t mapped_size)
{
    Addr address = request->guest_bytes_addr;
    const LpTranslation *found =
        lp_find_translation(set, address, request->guest_bytes, mapped_size);
    if (!found || !layout)
        return NULL;

    VexGuestExtents *extents = request->guest_extents;
    *extents = (VexGuestExtents){.base = {address}, .len = {found->guest_size}, .n_used = 1};
    VexRegisterUpdates updates = VG_(clo_vex_control).iropt_register_updates_default;
    if (request->needs_self_check(request->callback_opaque, &updates, extents))
        return NULL;

    vexSetAllocModeTEMP_and_clear();
    IRType word = VG_WORDSIZE == 8 ? Ity_I64 : Ity_I32;
    IRSB *in = lp_read_outline(lp_parts_of_translation(found).outline, address, layout);
    IRSB *out = request->instrument1(request->callback_opaque, in, layout, extents,
                                     &request->archinfo_host, word, word);
    if (!lp_find_additions(&additions, in, out, NULL))
        return NULL;
    return lp_find_variant(set, found, additions.hash);
}

static bool copy_code(VexTranslateArgs *request, const LpTranslation *kept)
{
    LpTranslationParts parts = lp_parts_of_translation(kept);
    if (kept->code_size > request->host_bytes_size || kept->fixup_count != additions.constant_count)
        return false;
    VG_(memcpy)(request->host_bytes, parts.code, kept->code_size);
    *request->host_bytes_used = kept->code_size;
    return lp_apply_fixups(request->host_bytes, kept->code_size, additions.constants,
                           kept->fixup_count, parts.fixups);
}

/* The cache serves only the usual kind of request. The other kinds are for a redirected function,
   or for debugging or profiling Valgrind. */
static bool is_usual(const VexTranslateArgs *request)
{
    return request->disp_cp_xindir && !request->preamble_function && !request->instrument2 &&
           !request->addProfInc && !request->traceflags;
}

VexTranslateResult __wrap_LibVEX_Translate(VexTranslateArgs *request)
{
    LpCacheFile *file = NULL;
    size_t mapped_size = 0;
    if (lp_has_cache_directory() && is_usual(request)) {
        if (!code_key)
            code_key = lp_code_key(request);
        file = lp_cache_file_at(request->guest_bytes_addr, code_key, &mapped_size);
    }

    const LpTranslation *kept = file ? find_translation(request, &file->kept, mapped_size) : NULL;
    ++*(kept ? &blocks.reused : &blocks.made);
    if (kept && !checks_reuse && copy_code(request, kept))
        return (VexTranslateResult){
            .status = VexTransOK, .offs_profInc = -1, .n_guest_instrs = kept->instruction_count};
    return file ? translate_and_keep(request, file, mapped_size, checks_reuse ? kept : NULL)
                : translate(request);
}

void lp_code_cache_start(void)
{
    lp_cache_directory_start();
}

void lp_code_cache_before_fork(void)
{
    lp_save_cache_files();
    lp_refresh_cache_files();
}

void lp_code_cache_save(void)
{
    lp_save_cache_files();
    if (!VG_(clo_stats))
        return;
    VG_(dmsg)("code cache: %llu blocks reused, %llu translated\n", blocks.reused, blocks.made);
    lp_print_fewer_stores_stats();
}

#else

void lp_code_cache_start(void)
{
}
void lp_code_cache_before_fork(void)
{
}
void lp_code_cache_save(void)
{
}

#endif
