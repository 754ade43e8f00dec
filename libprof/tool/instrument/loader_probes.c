/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/loader_probes.h"

#include "collector/elf/symbols.h"
#include "collector/engine/stacks.h"
#include "collector/startup/loader.h"
#include "collector/startup/usage.h"
#include "tool/instrument/ir.h"
#include "tool/support/strings.h"
#include "tool/threads/thread.h"

static enum { OFF, BEFORE_START, STARTING, STARTED } phase;
static const LpObject *loader;
static Addr program_entry;

static LpLoadedFile file_of(const LpObject *object)
{
    return (LpLoadedFile){object->path, lp_basename(lp_string_of(object->path)), &object->image,
                          object->bias, object->group};
}

static void update_clock(void)
{
    lp_charge_if_in_client_code(lp_thread_of(VG_(get_running_tid)()));
}

static void enter(Addr function)
{
    lp_loader_enter(function, VG_(get_SP)(VG_(get_running_tid)()));
}

static void return_from(LpSite *site, UWord counter, Addr sp, Addr target)
{
    lp_loader_return(sp);
    lp_probes.library_return(site, counter, sp, target);
}

static void leave(LpProbe *probe, LpSite *site, UWord counter, Addr sp, Addr target)
{
    LpText path = lp_object_at(target)->path;
    bool is_housekeeping = lp_loader_leave(sp, target, path, probe == lp_probes.call);
    probe(site, counter, sp, target);
    if (is_housekeeping && lp_running.top->sp == sp)
        lp_usage_note_housekeeping(lp_running_node());
}

static void call_out(LpSite *site, UWord counter, Addr sp, Addr target)
{
    leave(lp_probes.call, site, counter, sp, target);
}

static void jump_out(LpSite *site, UWord counter, Addr sp, Addr target)
{
    leave(lp_probes.jump, site, counter, sp, target);
}

/* Whether an instruction gets the loader's probes. musl's loader is its C library too, so its work
   is recognised by its system calls alone. */
static bool is_followed(const LpObject *object, Addr instruction)
{
    if (object != loader || object->group != LP_GROUP_LOADER)
        return false;
    const LpImage *image = &object->image;
    Addr start = lp_function_around(image, instruction - object->bias).start;
    const LpSymbol *symbol = lp_best_symbol_at(image, start);
    return !(symbol && symbol->flags & LP_SYMBOL_PUBLIC) &&
           !lp_is_in_stub(image, instruction - object->bias) &&
           !lp_cpu_is_tls_resolver(start + object->bias) &&
           !lp_cpu_is_address_thunk(start + object->bias);
}

LpProbe *lp_loader_probe_for(LpProbe *probe, const LpObject *object, Addr instruction)
{
    if (!is_followed(object, instruction))
        return probe;
    if (probe == lp_probes.library_return)
        return return_from;
    return probe == lp_probes.call ? call_out : jump_out;
}

static bool is_in_startup(void)
{
    return !lp_is_at_base() && lp_running.stack->frames[1].flags & LP_FRAME_STARTUP;
}

/* There is no program yet if the loader itself was run, with the program as an argument. */
static void start(const LpObject *first)
{
    const LpObject *program = lp_anonymous.next;
    while (program && (program->group != LP_GROUP_PROGRAM || program->image.is_static))
        program = program->next;
    phase = program && is_in_startup() ? STARTING : OFF;
    if (phase == OFF)
        return;
    loader = first;
    program_entry = program->bias + program->image.entry;
    lp_loader_start(file_of(program), update_clock);
}

void lp_loader_instrument(IRSB *out, LpObject *object, Addr address)
{
    if (phase == BEFORE_START) {
        start(object);
    } else if (phase == STARTING && address == program_entry) {
        phase = STARTED;
        lp_loader_end_start();
    }
    if (phase == OFF || object->group == LP_GROUP_PROGRAM)
        return;

    if (object->group != LP_GROUP_LOADER) {
        /* The tree lacks the calls that one such library makes to another. But a block is
           translated only when it is about to run, so translation shows that the library is
           used. */
        LpLibrary *library = lp_library_of(object->path);
        if (library && !lp_loader_is_housekeeping())
            lp_usage_note_run(library);
    } else if (lp_guest_function_start(address) == address && is_followed(object, address)) {
        lp_ir_call(out, NULL, enter, mkIRExprVec_1(lp_ir_word(address)));
    }
}

bool lp_loader_has_started_program(void)
{
    return phase == STARTED;
}

void lp_loader_end_system_call(const LpSystemCall *call)
{
    if (!lp_loader_is_at_work())
        return;
    bool is_in_loader = lp_object_at(VG_(get_IP)(call->thread)) == loader;
    bool maps_code =
        call->number == __NR_mmap && call->arguments[2] & VKI_PROT_EXEC && !call->error;
    const LpObject *object = maps_code ? lp_object_at(call->result) : &lp_anonymous;
    LpLoadedFile file = file_of(object);
    lp_loader_note_system_call(call, is_in_loader, lp_is_generated(object) ? NULL : &file);
}

void lp_loader_probes_enable(void)
{
    phase = BEFORE_START;
}
