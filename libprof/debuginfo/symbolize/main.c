/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libprof-symbolize, which the tool runs to get lines and inlined frames.
   common/protocols/symbolize.h says how they talk. */
#include <unistd.h>

#include "debuginfo/symbolize/serve.h"

int main(void)
{
    /* A pipe or socket of the profiled program must not stay open here. */
    closefrom(STDERR_FILENO + 1);

    LpDebugSession *session = lp_debug_begin(false);
    int status = lp_serve_symbols(session);
    lp_debug_end(session);
    return status;
}
