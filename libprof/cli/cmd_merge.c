#include <getopt.h>

#include "cli/command.h"
#include "cli/output.h"
#include "core/emit.h"

static void write_profile(FILE *stream, const void *profile)
{
    lp_emit_profile(profile, lp_stream_sink, stream);
}

static int merge(int argc, char **argv)
{
    static const struct option options[] = {{"output", required_argument, NULL, 'o'}, {0}};
    const char *output = NULL;
    for (int option; (option = getopt_long(argc, argv, "o:", options, NULL)) != -1;) {
        if (option != 'o')
            return LP_EXIT_ERROR;
        output = optarg;
    }
    if (!output || !*output)
        return lp_error("merge needs a file to write: libprof merge -o OUT FILE...");

    LpProfile profile;
    if (!lp_load(&profile, argc - optind, argv + optind))
        return LP_EXIT_ERROR;
    bool written = lp_replace_file(output, write_profile, &profile);
    lp_profile_free(&profile);
    return written ? LP_EXIT_OK : LP_EXIT_ERROR;
}

const LpCommand lp_command_merge = {
    .name = "merge",
    .purpose = "sum several profiles into one file",
    .help = "Usage: libprof merge -o OUT [FILE]...\n"
            "Sum the profiles of several processes, runs or ranks into one, which is still a\n"
            "callgrind file. They must share a metric. The sum has the least of their detail.\n"
            "\n"
            "  -o, --output=OUT  the file to write, or - for standard output. It is replaced only\n"
            "                    once the sum is complete, and may be one of the FILEs.\n",
    .run = merge,
};
