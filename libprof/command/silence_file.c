/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/silence_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/command.h"
#include "common/advice/silences.h"

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static bool read_silences(const char *path)
{
    char *bytes = lp_allocate(LP_LONGEST_SILENCE_FILE + 1, 1), *fault = NULL;
    FILE *file = fopen(path, "r");
    size_t size = file ? fread(bytes, 1, LP_LONGEST_SILENCE_FILE + 1, file) : 0;
    bool is_usable = file && !ferror(file) && !(fault = lp_use_silences(bytes, size));
    if (!is_usable)
        lp_error("cannot use %s: %s", path, fault ?: strerror(errno));
    if (file)
        fclose(file);
    lp_free(fault);
    lp_free(bytes);
    return is_usable;
}

bool lp_load_silences(void)
{
    char *directory = getcwd(NULL, 0);
    char *path = directory ? lp_find_silence_file(directory, exists) : NULL;
    bool is_usable = !path || read_silences(path);
    lp_free(path);
    free(directory);
    return is_usable;
}
