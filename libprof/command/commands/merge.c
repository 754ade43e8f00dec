/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "command/command.h"
#include "command/input/load.h"
#include "command/options.h"
#include "command/output.h"
#include "common/profile/write/emit.h"

static void write_profile(FILE *stream, const void *profile)
{
    lp_emit_profile(profile, lp_stream_sink, stream);
}

/* The length of "rank" in "rank.12.1", or 0 if the name does not end in a number. */
static size_t stem_length(const char *path)
{
    size_t length = strlen(path);
    while (length && (isdigit((unsigned char)path[length - 1]) || path[length - 1] == '.'))
        length--;
    return path[length] == '.' ? length : 0;
}

/* `libprof merge -o libprof.out.*` is an easy slip, and would destroy the first profile. */
static bool is_first_of_glob(const char *output, int count, char **paths)
{
    size_t stem = stem_length(output);
    for (int i = 0; i < count; i++)
        if (!strcmp(paths[i], output) || stem_length(paths[i]) != stem ||
            strncmp(paths[i], output, stem) != 0)
            return false;
    return stem && count && access(output, F_OK) == 0;
}

static int merge(LpArguments *arguments)
{
    bool drop_events = false;
    const char *output = NULL;
    const LpOption options[] = {
        {"output", "OUT",
         "the file to write, or - for standard output. It is replaced only once the sum is "
         "complete, and may be one of the FILEs",
         .text = &output, .letter = 'o', .path = LP_NAMES_FILE},
        {"drop-events",
         .help = "sum callgrind's files even if they have events besides Ir, such as cache misses, "
                 "which the sum cannot keep",
         .flag = &drop_events},
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    if (!output || !*output)
        return lp_error("merge needs a file to write: libprof merge -o OUT FILE...");

    if (is_first_of_glob(output, arguments->operand_count, arguments->operands))
        return lp_error(
            "%s seems to be one of the profiles; -o names the sum. To replace it, remove it first",
            output);

    LpProfile profile;
    if (!(drop_events ? lp_load : lp_load_every_event)(&profile, arguments->operand_count,
                                                       arguments->operands))
        return LP_EXIT_ERROR;
    bool written = lp_replace_file(output, write_profile, &profile);
    lp_profile_free(&profile);
    return written ? LP_EXIT_OK : LP_EXIT_ERROR;
}

const LpCommand lp_command_merge = {
    .name = "merge",
    .purpose = "sum several profiles into one file",
    .help = "Usage: libprof merge -o OUT [OPTION]... [FILE]...\n"
            "Sum the profiles of several processes, runs or ranks into one, which is still a\n"
            "callgrind file. They must share a metric. If they differ in --detail, the sum has\n"
            "the lowest level.\n",
    .run = merge,
};
