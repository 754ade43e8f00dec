/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/call_subjects.h"

#include "collector/elf/symbols.h"
#include "collector/engine/stacks.h"
#include "tool/code/objects.h"
#include "tool/os/descriptors.h"
#include "tool/os/files.h"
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

/* A kernel whose release cannot be read, as in a sandbox, is taken to be new. */
static bool vdso_has_getrandom(void)
{
    enum { LONGEST_RELEASE = 64 };
    char *text = lp_read_start("/proc/sys/kernel/osrelease", LONGEST_RELEASE), *end;
    Long major = VG_(strtoll10)(text, &end);
    uint32_t release = *end == '.' ? LP_LINUX(major, VG_(strtoll10)(end + 1, NULL)) : INT32_MAX;
    lp_free(text);
    return release >= LP_CPU_VDSO_GETRANDOM_SINCE;
}

/* glibc looks in the vDSO for getrandom from 2.41, the release that also added sched_setattr. In
   a static executable, that release still makes the system call. */
static bool libc_takes_getrandom_from_vdso(ThreadId caller)
{
    static bool is_known, does;
    if (!is_known) {
        const LpImage *image = &lp_object_at(VG_(get_IP)(caller))->image;
        does = lp_symbol_named(image, "sched_setattr") && image->soname && vdso_has_getrandom();
        is_known = true;
    }
    return does;
}

/* Only the C library's own functions look for the vDSO. */
static bool would_use_vdso(const LpSystemCall *call)
{
    const LpRoutine *maker = lp_running_node()->routine;
    const char *name = lp_string_of(maker->name);
    if (call->number == __NR_getrandom)
        return maker->group == LP_GROUP_LIBC && lp_is_listed(name, "getrandom arc4random* ") &&
               libc_takes_getrandom_from_vdso(call->thread);
    return lp_vdso_serves(call) && maker->group != LP_GROUP_PROGRAM && !lp_equal(name, "syscall");
}

void lp_describe_system_call(LpSystemCall *call)
{
    static char **subjects; /* for each thread */
    if (!subjects)
        subjects = lp_allocate(VG_N_THREADS, sizeof *subjects);
    char *subject = path_of(call);
    if (!subject)
        subject = descriptor_of(call);
    lp_free(subjects[call->thread]);
    call->subject = subjects[call->thread] = subject;
    call->is_vdso = !subject && would_use_vdso(call);
}

void lp_describe_result(LpSystemCall *call)
{
    if (call->type->size != LP_SIZE_IN_MESSAGES)
        return;
    for (uintptr_t i = 0; i < call->result; i++) {
        Addr message = call->arguments[1] + i * sizeof(struct vki_mmsghdr);
        call->message_bytes +=
            (uint32_t)lp_guest_word(message + offsetof(struct vki_mmsghdr, msg_len));
    }
}
