/* libprof-symbolize under the sanitizers, with the searches that only the command makes.
   Usage: symbolize [--debuginfod] [DEBUG_DIRECTORY]... */
#include <stdio.h>
#include <string.h>

#include "debuginfo/symbolize/serve.h"

int main(int argc, char **argv)
{
    bool may_use_debuginfod = argc > 1 && !strcmp(argv[1], "--debuginfod");
    LpDebugSession *session = lp_debug_begin(may_use_debuginfod);
    int error = 0;
    for (int i = 1 + may_use_debuginfod; i < argc && !error; i++)
        if ((error = lp_debug_add_directory(session, argv[i])))
            fprintf(stderr, "%s: %s\n", argv[i], strerror(error));
    int status = error ? 3 : lp_serve_symbols(session);
    lp_debug_end(session);
    return status;
}
