/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/loading.h"

#include "collector/engine/observer.h"
#include "collector/startup/loader.h"
#include "collector/startup/records.h"
#include "collector/startup/usage.h"
#include "tool/instrument/loader_probes.h"
#include "tool/support/strings.h"

/* A child of posix_spawn runs none of the program's code. */
static void note_clone(const LpSystemCall *call)
{
    UWord flags = call->arguments[0];
    if (call->error || flags & VKI_CLONE_THREAD || (flags & VKI_CLONE_VFORK && call->result))
        return;
    lp_usage_note_fork(!call->result);
}

static void end_system_call(const LpSystemCall *call)
{
    if (call->number == __NR_clone)
        note_clone(call);
    lp_loader_end_system_call(call);
}

/* If the loader failed before it started the program, the run says nothing about which libraries
   the program uses. */
static LpMoment moment_of(const LpExport *export)
{
    const LpProfile *profile = export->profile;
    const LpProcess *process = lp_table_at(&profile->processes, profile->processes.count - 1);
    const char *ending = lp_profile_text(profile, process->ending);
    if (lp_starts_with(ending, "dump"))
        return LP_AT_DUMP;
    return export->is_checkpoint || lp_equal(ending, "running") || !lp_loader_has_started_program()
               ? LP_MIDWAY
               : LP_AT_END;
}

static void settle(void)
{
    lp_loader_settle();
    lp_usage_update(&lp_strings);
}

static void export_libraries(LpExport *export)
{
    LpMoment moment = moment_of(export);
    if (!export->is_checkpoint) /* Settling ends the loader's work on the present library. */
        settle();
    lp_libraries_export(export, moment);
}

void lp_write_library_uses(LpWriter *lines)
{
    settle();
    lp_usage_write_for_parent(lines, &lp_strings);
}

static void zero(void)
{
    settle();
    lp_libraries_zero();
}

void lp_observe_loading(void)
{
    static const LpObserver observer = {
        .end_system_call = end_system_call, .export = export_libraries, .zero = zero};
    lp_add_observer(&observer);
    lp_loader_probes_enable();
}
