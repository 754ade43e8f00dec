/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/price_file.h"

#include "common/prices/prices.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/support/core_options.h"

enum { LONGEST_FILE = 64 << 10 };

/* Returns what is wrong, or NULL. */
static const char *read_prices(const char *path)
{
    LpFile file;
    if (!lp_file_open(&file, path))
        return lp_stat(path, &file.status) ? "it is not a regular file that may be read"
                                           : "there is no such file";
    char *text = lp_allocate(LONGEST_FILE + 2, 1);
    Word size = lp_kernel_read_at(file.fd, text, LONGEST_FILE + 1, 0);
    lp_file_close(&file);
    const char *fault = size < 0              ? lp_error_message((UWord)-size)
                        : size > LONGEST_FILE ? "the file is past the limit of 64 KiB"
                                              : lp_parse_prices(text, &lp_prices);
    if (!fault && lp_length(text) < (size_t)size)
        fault = "the file is not text";
    lp_free(text);
    return fault;
}

void lp_load_prices(const char *path)
{
    const char *fault = read_prices(path);
    if (fault) {
        VG_(fmsg)("Cannot use --prices=%s: %s\n", lp_string_of(lp_string("%s", path)), fault);
        VG_(exit)(1);
    }

    /* The program may change its directory before it executes another. */
    if (*path != '/')
        lp_pass_option(lp_format("--prices=%s/%s", VG_(get_startup_wd)(), path));
}
