/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/output/output.h"

#include "common/profile/file_names.h"
#include "common/profile/write/emit.h"
#include "tool/os/clock.h"
#include "tool/os/files.h"
#include "tool/os/keeper_channel.h"
#include "tool/os/kernel.h"
#include "tool/output/direct_file.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"

/* The pattern is expanded only once, except for the process's id, since the program may change its
   directory and its environment. */
static char *pattern;
static struct vg_stat directory;
static bool is_stream, has_failed, hides_checkpoints;
static bool has_direct_checkpoint;

/* A pipe or a device is opened once, and the whole job inherits it. The program may close its own
   standard output, or lead it elsewhere, and a FIFO's reader stops at the first close. */
static Int stream = -1;

Bool lp_output_take_option(const HChar *option)
{
    return VG_BINT_CLO(option, "--stream-fd", stream, -1, INT32_MAX);
}

void lp_output_print_usage(void)
{
    VG_(printf)("    --stream-fd=<number>       the pipe or device that the profiles go to\n");
}

static char *path_of_part(uint32_t part)
{
    LpFileName name = {(uint32_t)lp_lineage()->id, is_stream ? 0 : part,
                       !is_stream && lp_is_forked()};
    return lp_path_of_part(pattern, name);
}

bool lp_output_needs_path(void)
{
    return !is_stream && !lp_has_channel();
}

static const char *printable(const char *path)
{
    return lp_string_of(lp_string("%s", path));
}

static void complain(const char *path, UWord error)
{
    const char *cause = error == VKI_EPERM && !lp_may_use_paths() && lp_output_needs_path()
                            ? "the program's seccomp filter might kill it for that"
                            : lp_error_message(error);
    VG_(umsg)("libprof: cannot write %s: %s\n", printable(path), cause);
}

typedef struct {
    UWord error; /* Why the file could not be written where it belongs, or 0. */
    char *path;  /* The file that was written, or NULL. */
} Written;

/* Returns false if the keeper is gone. */
static bool write_through_keeper(const LpProfile *profile, uint32_t part, bool is_at_exit,
                                 Written *written)
{
    if (!lp_emit_profile(profile, lp_channel_send_input, NULL) ||
        !lp_channel_send(LP_KEEPER_WRITE, part, is_at_exit ? LP_KEEPER_AT_EXIT : 0))
        return false;
    if (lp_channel_is_shared()) {
        *written = (Written){0, path_of_part(part)};
        return true;
    }
    LpWriter path = {0};
    uint32_t error = 0;
    bool has_replied = lp_channel_await_reply(&path, &error);
    if (has_replied && path.size) {
        lp_write_char(&path, '\0');
        *written = (Written){error, path.bytes};
    } else {
        lp_free(path.bytes);
        *written = (Written){error, NULL};
    }
    return has_replied;
}

static Written write_directly(const LpProfile *profile, const char *path)
{
    Written written = {is_stream ? lp_write_to_descriptor(stream, profile)
                                 : lp_write_file_directly(path, profile),
                       NULL};
    if (!written.error)
        written.path = lp_format("%s", path);
    else if (!is_stream)
        written.path = lp_write_in_temporary_directory(lp_basename(path), profile);
    return written;
}

/* The program itself may remove the directory, or forbid writing in it. */
static bool may_be_programs_doing(UWord error)
{
    return error == VKI_ENOENT || error == VKI_ENOTDIR || error == VKI_EACCES || error == VKI_EROFS;
}

char *lp_output_write(const LpProfile *profile, uint32_t part, bool is_at_exit)
{
    vki_sigset_t pending = lp_kernel_pending_signals();
    char *path = path_of_part(part);
    Written written;
    if (is_stream || !write_through_keeper(profile, part, is_at_exit, &written))
        written = write_directly(profile, path);
    if (written.error)
        complain(path, written.error);
    if (written.error && written.path)
        VG_(umsg)("libprof: writing %s instead\n", printable(written.path));
    bool is_programs_doing = may_be_programs_doing(written.error) ||
                             ((is_stream || !lp_has_channel()) && lp_lineage()->changed_rights);
    has_failed |= written.error && !is_programs_doing;
    lp_free(path);
    lp_kernel_drop_write_signals(pending);
    return written.path;
}

bool lp_output_has_failed(void)
{
    return has_failed;
}

void lp_output_withdraw(uint32_t part)
{
    if (is_stream || lp_channel_send(LP_KEEPER_WITHDRAW, part, 0))
        return;
    char *path = path_of_part(part);
    lp_remove_file_directly(path);
    lp_free(path);
}

bool lp_output_takes_checkpoints(void)
{
    return !is_stream;
}

static void write_direct_checkpoint(const LpProfile *profile, uint32_t part)
{
    vki_sigset_t pending = lp_kernel_pending_signals();
    char *path = path_of_part(part);
    has_direct_checkpoint = lp_write_file_directly(path, profile) == 0;
    lp_free(path);
    lp_kernel_drop_write_signals(pending);
}

void lp_output_checkpoint(const LpProfile *profile, uint32_t part)
{
    enum { NS_PER_MS = 1000000 };
    if (is_stream || (lp_emit_profile(profile, lp_channel_send_input, NULL) &&
                      lp_channel_send(LP_KEEPER_CHECKPOINT, part, 0)))
        return;
    bool is_due = !hides_checkpoints && lp_clock_now() / NS_PER_MS >= LP_CHECKPOINT_AGE_MS;
    if ((is_due || has_direct_checkpoint) && lp_may_use_paths())
        write_direct_checkpoint(profile, part);
}

bool lp_is_output_directory(Int fd)
{
    struct vg_stat status;
    return lp_may_use_paths() && VG_(fstat)(fd, &status) == 0 && status.dev == directory.dev &&
           status.ino == directory.ino;
}

void lp_output_hide_checkpoints(uint32_t part)
{
    uint32_t unused;
    if (hides_checkpoints)
        return;
    hides_checkpoints = true;
    if (lp_channel_send(LP_KEEPER_HIDE_CHECKPOINTS, 0, 0))
        lp_channel_await_reply(NULL, &unused);
    else if (has_direct_checkpoint)
        lp_output_withdraw(part);
}

void lp_output_hold(const LpProfile *profile, uint32_t part)
{
    char *path = path_of_part(part);
    write_direct_checkpoint(profile, part);
    lp_hold_path(path);
    lp_free(path);
}

void lp_output_become_child(void)
{
    has_failed = has_direct_checkpoint = false;
    lp_release_path();
}

void lp_output_pass_on(bool is_traced)
{
    lp_channel_pass_on(is_traced);
    if (stream >= 0)
        lp_kernel_set_close_on_exec(stream, !is_traced);
    lp_pass_option(lp_format("--stream-fd=%d", is_traced ? stream : -1));
    char *name = lp_pattern_as_option(pattern);
    lp_pass_option(lp_format("--libprof-out-file=%s", name));
    lp_free(name);
}

/* Valgrind expands the other escapes, and makes the path absolute. */
static char *pattern_of_option(const char *option)
{
    LpWriter format = {0};
    for (const char *at = option; *at; at++) {
        bool is_escape = at[0] == '%' && at[1];
        if (is_escape && at[1] == 'p')
            lp_write_char(&format, LP_PATTERN_ID);
        else
            lp_write_bytes(&format, at, 1 + is_escape);
        at += is_escape;
    }
    lp_write_char(&format, '\0');
    char *expanded = VG_(expand_file_name)("--libprof-out-file", format.bytes);
    lp_free(format.bytes);
    return expanded;
}

/* A name such as /dev/stdout means something else in each process, whatever it leads to. */
static bool names_stream(const char *path)
{
    struct vg_stat status;
    return lp_is_listed(path, "/dev/stdout /dev/stderr /dev/fd/* /proc/* ") ||
           (lp_stat(path, &status) && !VKI_S_ISREG(status.mode));
}

/* Returns an error number, or 0, and leaves no file behind. */
static UWord try_writing(const char *path, const char *directory_path)
{
    struct vg_stat status;
    SysRes found = VG_(stat)(path, &status);
    if (sr_isError(found) && sr_Err(found) != VKI_ENOENT)
        return sr_Err(found);
    char *trial = lp_format("%s.libprof-%lld.tmp", directory_path, lp_lineage()->job);
    SysRes created = VG_(open)(trial, VKI_O_WRONLY | VKI_O_CREAT | VKI_O_EXCL, 0);
    if (!sr_isError(created)) {
        VG_(close)((Int)sr_Res(created));
        VG_(unlink)(trial);
    }
    lp_free(trial);
    return sr_isError(created) && sr_Err(created) != VKI_EEXIST ? sr_Err(created) : 0;
}

/* Returns an error number, or 0. /dev/stdout may lead to a file, whose contents must stay. */
static UWord open_stream(const char *path)
{
    if (stream < 0) {
        SysRes opened = VG_(open)(path, VKI_O_WRONLY | VKI_O_APPEND, 0);
        if (sr_isError(opened))
            return sr_Err(opened);
        stream = (Int)sr_Res(opened);
    }
    stream = lp_kernel_hide_descriptor(stream);
    return stream < 0 ? VKI_EMFILE : 0;
}

void lp_output_start(void)
{
    pattern = pattern_of_option(lp_options.out_file);
    char *path = lp_path_of_part(pattern, (LpFileName){.process = (uint32_t)lp_lineage()->id});
    char *directory_path = lp_format("%s", path);
    *(char *)lp_basename(directory_path) = '\0';
    lp_stat(directory_path, &directory);
    is_stream = stream >= 0 || names_stream(path);
    bool is_first_program = !lp_lineage()->first_part;
    UWord error = is_stream          ? open_stream(path)
                  : is_first_program ? try_writing(path, directory_path)
                                     : 0;

    /* Only a job's first program is stopped by a bad path. A program that another has executed must
       run, even if its profile is lost. */
    if (error && is_first_program) {
        complain(path, error);
        VG_(exit)(1);
    }
    lp_channel_start(pattern);
    lp_free(directory_path);
    lp_free(path);
}
