/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/children.h"

#include "profile/records.h"
#include "tool/os/files.h"
#include "tool/output/output.h"
#include "tool/support/core_options.h"
#include "tool/support/warnings.h"

enum { KEPT = 512 };

static Int children[KEPT]; /* the first ones, and then the latest */
static unsigned child_count;

void lp_note_child(Int pid)
{
    children[child_count < KEPT ? child_count : KEPT / 2 + child_count % (KEPT / 2)] = pid;
    child_count++;
}

void lp_forget_children(void)
{
    child_count = 0;
}

/* A child cannot tell its parent, except through the header of its own profile. */
static bool executed_unprofiled(Int child)
{
    char *path = lp_output_path(child, true, 0), *start = lp_read_start(path, LP_FLAGS_SIZE);
    bool found = lp_says_exec_unprofiled(start, lp_length(start));
    lp_free(start);
    lp_free(path);
    return found;
}

void lp_warn_of_unprofiled_children(void)
{
    bool traces = lp_traces_children(), found = false;
    if (traces && !*lp_core_option("trace-children-skip") &&
        !*lp_core_option("trace-children-skip-by-arg"))
        return;
    for (unsigned i = 0; i < child_count && i < KEPT && !found; i++)
        found = executed_unprofiled(children[i]);
    if (found)
        lp_warn(lp_string("Child processes ran other programs unprofiled%s",
                          traces
                              ? ", as --trace-children-skip or --trace-children-skip-by-arg asked."
                              : ". To profile those too, use --trace-children=yes or "
                                "`libprof run --children`."));
}
