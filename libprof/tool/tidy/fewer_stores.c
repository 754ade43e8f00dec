/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/tidy/fewer_stores.h"

#include "collector/host_code/links.h"
#include "lp_config.h"
#include "tool/instrument/ir.h"
#include "tool/tidy/skippable_stores.h"
#include "tool/tidy/tidy.h"

#if defined LP_HOOK_FEWER_STORES && defined VGA_amd64

static struct {
    ULong links, failed_links, marked_blocks, failed_blocks;
} counts;

/* The translation that is being made. */
static Addr entry_ip;
static bool wants_markers;
static LpMarkers markers;

static void store_entry_ip(IRSB *block)
{
    Int count = block->stmts_used;
    IRStmt **statements = lp_ir_take_statements(block);
    addStmtToIRSB(block, IRStmt_Put(block->offsIP, lp_ir_word(entry_ip)));
    for (Int i = 0; i < count; i++)
        addStmtToIRSB(block, statements[i]);
}

/* An exit before the first instruction belongs to Valgrind's check for changed code. */
static bool checks_its_code(const IRSB *block)
{
    for (Int i = 0; i < block->stmts_used && block->stmts[i]->tag != Ist_IMark; i++)
        if (block->stmts[i]->tag == Ist_Exit)
            return true;
    return false;
}

/* A link does not store the instruction pointer, so each block begins with that store. In most
   blocks it is then removed, or becomes a marker. The check for changed code needs it in any case,
   since its helper reads the program's memory, and no note covers a helper. */
static IRSB *finish_block(IRSB *block)
{
    store_entry_ip(block);
    lp_tidy_block(block);
    if (wants_markers)
        lp_mark_skippable_stores(block, &markers);
    if (checks_its_code(block))
        store_entry_ip(block);
    return block;
}

/* Returns false if the markers could not be replaced. */
static bool translate_with_notes(LpTranslator *translate, const VexTranslateArgs *request,
                                 VexTranslateResult *result)
{
    VexTranslateArgs own_request = *request;
    own_request.finaltidy = finish_block;
    own_request.host_bytes_size -= LP_EMPTY_NOTES_SIZE;
    markers.guest_address = request->guest_bytes_addr;
    markers.count = 0;
    *result = translate(&own_request);
    if (result->status != VexTransOK)
        return true;

    Int *size = request->host_bytes_used;
    *size = (Int)lp_replace_markers(request->host_bytes, (size_t)*size,
                                    (size_t)request->host_bytes_size, &markers);
    return *size != 0;
}

VexTranslateResult lp_translate_with_fewer_stores(LpTranslator *translate,
                                                  VexTranslateArgs *request)
{
    VexTranslateResult result;
    entry_ip = ((const VgCallbackClosure *)request->callback_opaque)->nraddr;

    /* For debugging or profiling itself, Valgrind must know the very code that runs. */
    wants_markers = request->disp_cp_xindir && !request->addProfInc && !request->traceflags;
    if (translate_with_notes(translate, request, &result)) {
        counts.marked_blocks += markers.count != 0;
        return result;
    }
    counts.failed_blocks++;
    wants_markers = false;
    bool has_notes = translate_with_notes(translate, request, &result);
    LP_ASSERT(has_notes);
    return result;
}

__typeof__(LibVEX_Chain) __real_LibVEX_Chain, __wrap_LibVEX_Chain;
__typeof__(LibVEX_UnChain) __real_LibVEX_UnChain, __wrap_LibVEX_UnChain;

static VexInvalRange bytes_of_link(const void *place)
{
    return (VexInvalRange){(HWord)place - LP_LINK_BYTES_BEFORE_PLACE, LP_LINK_SIZE};
}

VexInvalRange __wrap_LibVEX_Chain(VexArch cpu, VexEndness order, void *place,
                                  const void *link_request, const void *target)
{
    bool is_linked = lp_link_exit(place, link_request, target);
    ++*(is_linked ? &counts.links : &counts.failed_links);
    return is_linked ? bytes_of_link(place)
                     : __real_LibVEX_Chain(cpu, order, place, link_request, target);
}

VexInvalRange __wrap_LibVEX_UnChain(VexArch cpu, VexEndness order, void *place, const void *target,
                                    const void *link_request)
{
    return lp_unlink_exit(place, link_request, target)
               ? bytes_of_link(place)
               : __real_LibVEX_UnChain(cpu, order, place, target, link_request);
}

void lp_print_fewer_stores_stats(void)
{
    VG_(dmsg)
    ("fewer stores: %llu blocks marked, %llu failed; %llu exits linked, %llu failed\n",
     counts.marked_blocks, counts.failed_blocks, counts.links, counts.failed_links);
}

#else

VexTranslateResult lp_translate_with_fewer_stores(LpTranslator *translate,
                                                  VexTranslateArgs *request)
{
    return translate(request);
}

void lp_print_fewer_stores_stats(void)
{
}

#endif
