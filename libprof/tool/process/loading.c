/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/loading.h"

#include "base/list.h"
#include "engine/observer.h"
#include "startup/loader.h"
#include "startup/records.h"
#include "startup/usage.h"
#include "tool/instrument/loader_probes.h"
#include "tool/os/files.h"
#include "tool/output/output.h"

/* Past these limits, a child may have used anything. */
enum { MOST_CHILDREN = 256, MOST_BYTES_READ = 32 << 20 };

static LpList children;

/* A child of posix_spawn runs none of the program's code. */
static void note_clone(const LpSystemCall *call)
{
    UWord flags = call->arguments[0];
    if (call->error || flags & VKI_CLONE_THREAD || (flags & VKI_CLONE_VFORK && call->result))
        return;
    lp_usage_note_fork(!call->result);
    if (!call->result)
        children.count = 0;
    else if (children.count <= MOST_CHILDREN)
        lp_list_add(&children, (uint32_t)call->result);
}

static void end_system_call(const LpSystemCall *call)
{
    if (call->number == __NR_clone)
        note_clone(call);
    lp_loader_end_system_call(call);
}

static void hear_from_children(void)
{
    Long bytes_left = children.count > MOST_CHILDREN ? 0 : MOST_BYTES_READ;
    for (uint32_t i = 0; i < children.count && lp_usage_depends_on_children(); i++) {
        char *path = lp_output_path((Int)children.items[i], true, 0);
        struct vg_stat status;
        bool can_read = lp_stat(path, &status) && (bytes_left -= status.size) >= 0;
        char *text = can_read ? lp_read_start(path, (Int)status.size) : NULL;
        lp_libraries_take_childs_profile(text ? text : "", &lp_strings);
        lp_free(text);
        lp_free(path);
    }
}

/* A run that the loader gave up on says nothing of what the program uses. */
static LpMoment moment_of(const LpProfile *profile)
{
    const LpProcess *process = lp_table_at(&profile->processes, profile->processes.count - 1);
    const char *ending = lp_profile_text(profile, process->ending);
    if (lp_starts_with(ending, "dump"))
        return LP_AT_DUMP;
    return lp_equal(ending, "running") || !lp_loader_has_started_program() ? LP_MIDWAY : LP_AT_END;
}

static void settle(void)
{
    lp_loader_settle();
    lp_usage_update(&lp_strings);
}

static void export_libraries(LpExport *export)
{
    LpMoment moment = moment_of(export->profile);
    settle();
    if (moment == LP_AT_END)
        hear_from_children();
    lp_libraries_export(export, moment);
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
