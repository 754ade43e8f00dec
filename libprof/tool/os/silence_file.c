/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/silence_file.h"

#include "common/advice/silences.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/support/core_options.h"

static const HChar *inherited_path; /* "" if the first program found no file; NULL in that one */

Bool lp_silences_take_option(const HChar *option)
{
    return VG_STR_CLO(option, "--silences", inherited_path);
}

void lp_silences_print_usage(void)
{
    VG_(printf)("    --silences=<file>          the job's " LP_SILENCE_FILE "\n");
}

static bool exists(const char *path)
{
    struct vg_stat status;
    return lp_stat(path, &status);
}

/* Returns what is wrong, which the caller frees, or NULL. */
static char *read_silences(const char *path)
{
    LpFile file;
    if (!lp_file_open(&file, path))
        return lp_format("it is not a regular file that may be read");
    char *bytes = lp_allocate(LP_LONGEST_SILENCE_FILE + 1, 1);
    Word size = lp_kernel_read_at(file.fd, bytes, LP_LONGEST_SILENCE_FILE + 1, 0);
    lp_file_close(&file);
    char *fault = size < 0 ? lp_format("%s", lp_error_message((UWord)-size))
                           : lp_use_silences(bytes, (size_t)size);
    lp_free(bytes);
    return fault;
}

void lp_load_silence_file(void)
{
    if (inherited_path) {
        if (*inherited_path)
            lp_free(read_silences(inherited_path));
        return;
    }
    const char *directory = VG_(get_startup_wd)();
    char *path = directory ? lp_find_silence_file(directory, exists) : NULL;
    char *fault = path ? read_silences(path) : NULL;
    if (fault) {
        VG_(fmsg)("Cannot use %s: %s\n", lp_string_of(lp_string("%s", path)), fault);
        VG_(exit)(1);
    }
    lp_pass_option(lp_format("--silences=%s", path ?: ""));
    lp_free(path);
}
