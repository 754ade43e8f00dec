/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/call_subjects.h"

#include "engine/stacks.h"
#include "tool/os/descriptors.h"
#include "tool/os/guest_state.h"
#include "tool/support/strings.h"

static char *path_of(const LpSystemCall *call)
{
    if (call->type->path == LP_NO_ARGUMENT)
        return NULL;
    char *path = lp_guest_string(call->arguments[call->type->path], VKI_PATH_MAX);
    if (*path)
        return path;
    lp_free(path); /* an empty path stands for the descriptor before it */
    return NULL;
}

static char *descriptor_of(LpSystemCall *call)
{
    Int fd = call->type->descriptor == LP_NO_ARGUMENT
                 ? -1
                 : (Int)call->arguments[call->type->descriptor];
    if (fd < 0)
        return NULL;
    const LpDescriptor *descriptor = lp_descriptor(fd);
    if (!descriptor)
        return lp_format("descriptor %d", fd);
    call->medium = descriptor->medium;
    call->is_on_emptied_file = descriptor->was_emptied;
    return VG_(strdup)("lp.subject", descriptor->label);
}

/* Only the C library's own functions look for the vDSO. */
static bool would_use_vdso(const LpSystemCall *call)
{
    const LpRoutine *maker = lp_running_node()->routine;
    return lp_vdso_serves(call) && maker->group != LP_GROUP_PROGRAM &&
           !lp_equal(lp_string_of(maker->name), "syscall");
}

void lp_describe_system_call(LpSystemCall *call)
{
    static char **subjects; /* by thread */
    if (!subjects)
        subjects = lp_allocate(VG_N_THREADS, sizeof *subjects);
    char *subject = path_of(call);
    if (!subject)
        subject = descriptor_of(call);
    lp_free(subjects[call->thread]);
    call->subject = subjects[call->thread] = subject;
    call->is_vdso = !subject && would_use_vdso(call);
}
