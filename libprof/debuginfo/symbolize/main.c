/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libprof-symbolize is the helper that gives the tool lines and inlined frames.
   common/protocols/symbolize.h describes its requests and answers. */
#include <unistd.h>

#include "debuginfo/symbolize/serve.h"

int main(void)
{
    /* An inherited pipe or socket of the profiled program must not be held open by this process. */
    closefrom(STDERR_FILENO + 1);

    LpDebugSession *session = lp_debug_begin(false);
    int status = lp_serve_symbols(session);
    lp_debug_end(session);
    return status;
}
