/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/lineage.h"

#include "tool/support/core_options.h"
#include "tool/support/strings.h"

static LpLineage lineage;

/* A child learns its parent from this: by the time that it could ask, the parent may have ended. */
static Int own_pid;

const LpLineage *lp_lineage(void)
{
    return &lineage;
}

Bool lp_lineage_take_option(const HChar *option)
{
    return VG_BINT_CLO(option, "--first-part", lineage.first_part, 0, INT32_MAX) ||
           VG_BINT_CLO(option, "--parent-pid", lineage.parent_pid, 0, INT32_MAX) ||
           VG_INT_CLO(option, "--job", lineage.job) ||
           VG_BOOL_CLO(option, "--forked", lineage.forked) ||
           VG_BOOL_CLO(option, "--dropped-root", lineage.dropped_root) ||
           VG_BOOL_CLO(option, "--confined", lineage.confined) ||
           VG_BOOL_CLO(option, "--was-collecting", lineage.was_collecting);
}

void lp_lineage_print_usage(void)
{
    static const char usage[] =
        "    --first-part=<number>      these are passed on by exec,\n"
        "    --forked=no|yes            so that no file replaces another\n"
        "    --dropped-root=no|yes      and none is lost,\n"
        "    --parent-pid=<number>      each process finds its place\n"
        "    --job=<number>             in its job,\n"
        "    --confined=no|yes          no helper is started in a sandbox,\n"
        "    --was-collecting=no|yes    and for --inherit-collection\n";
    VG_(printf)(usage);
}

void lp_lineage_start(void)
{
    struct vki_timeval now = {0};
    own_pid = VG_(getpid)();
    if (!lineage.job && VG_(gettimeofday)(&now, NULL) == 0)
        lineage.job = (Long)now.tv_sec * 1000000 + now.tv_usec;
}

/* The core has just asked for the pid too, so no sandbox forbids that. */
void lp_lineage_note_fork(void)
{
    lineage.parent_pid = own_pid;
    own_pid = VG_(getpid)();
    lineage.forked = True;
}

void lp_lineage_note_dropped_root(void)
{
    lineage.dropped_root = True;
}

void lp_lineage_note_confined(void)
{
    lineage.confined = True;
}

static void pass_flag(const char *name, bool value)
{
    lp_pass_option(lp_format("--%s=%s", name, value ? "yes" : "no"));
}

void lp_lineage_pass_on(uint32_t first_part, bool is_collecting)
{
    lp_pass_option(lp_format("--first-part=%u", first_part));
    lp_pass_option(lp_format("--parent-pid=%d", lineage.parent_pid));
    lp_pass_option(lp_format("--job=%lld", lineage.job));
    pass_flag("forked", lineage.forked);
    pass_flag("dropped-root", lineage.dropped_root);
    pass_flag("confined", lineage.confined);
    pass_flag("was-collecting", is_collecting);
}
