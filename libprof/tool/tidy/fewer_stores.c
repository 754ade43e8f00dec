/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/tidy/fewer_stores.h"

#include "collector/host_code/links.h"
#include "lp_config.h"
#include "tool/instrument/ir.h"
#include "tool/tidy/fault_stores.h"
#include "tool/tidy/tidy.h"

#if defined LP_HOOK_FEWER_STORES && defined VGA_amd64

static struct {
    ULong links, failed_links, marked_blocks, failed_blocks;
} counts;

/* The translation that is being made. */
static Addr entry_ip;
static bool wants_markers;
static LpMarkers markers;

/* The store at the start is the one that a link leaves out. As a rule, it is removed again or
   becomes a marker. */
static IRSB *finish_block(IRSB *block)
{
    Int count = block->stmts_used;
    IRStmt **statements = lp_ir_take_statements(block);
    addStmtToIRSB(block, IRStmt_Put(block->offsIP, lp_ir_word(entry_ip)));
    for (Int i = 0; i < count; i++)
        addStmtToIRSB(block, statements[i]);
    lp_tidy_block(block);
    if (wants_markers)
        lp_mark_fault_stores(block, &markers);
    return block;
}

VexTranslateResult lp_translate_with_fewer_stores(LpTranslator *translate,
                                                  VexTranslateArgs *request)
{
    VexTranslateArgs own_request = *request;
    own_request.finaltidy = finish_block;
    entry_ip = ((const VgCallbackClosure *)request->callback_opaque)->nraddr;
    markers.guest_address = request->guest_bytes_addr;
    markers.count = 0;

    /* For debugging or profiling itself, Valgrind must know the very code that runs. */
    wants_markers = request->disp_cp_xindir && !request->addProfInc && !request->traceflags;
    VexTranslateResult result = translate(&own_request);
    if (result.status != VexTransOK || !markers.count)
        return result;

    Int *size = request->host_bytes_used;
    *size = (Int)lp_replace_markers(request->host_bytes, (size_t)*size,
                                    (size_t)request->host_bytes_size, &markers);
    ++*(*size ? &counts.marked_blocks : &counts.failed_blocks);
    wants_markers = false;
    return *size ? result : translate(&own_request);
}

__typeof__(LibVEX_Chain) __real_LibVEX_Chain, __wrap_LibVEX_Chain;
__typeof__(LibVEX_UnChain) __real_LibVEX_UnChain, __wrap_LibVEX_UnChain;

static VexInvalRange bytes_of_link(const void *place)
{
    return (VexInvalRange){(HWord)place - LP_LINK_BYTES_BEFORE_PLACE, LP_LINK_SIZE};
}

VexInvalRange __wrap_LibVEX_Chain(VexArch cpu, VexEndness order, void *place, const void *linker,
                                  const void *target)
{
    bool is_linked = lp_link_exit(place, linker, target);
    ++*(is_linked ? &counts.links : &counts.failed_links);
    return is_linked ? bytes_of_link(place)
                     : __real_LibVEX_Chain(cpu, order, place, linker, target);
}

VexInvalRange __wrap_LibVEX_UnChain(VexArch cpu, VexEndness order, void *place, const void *target,
                                    const void *linker)
{
    return lp_unlink_exit(place, linker, target)
               ? bytes_of_link(place)
               : __real_LibVEX_UnChain(cpu, order, place, target, linker);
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
