#include "cli/command.h"

static int run(int argc, char **argv)
{
    (void)argc;
    return lp_error("%s is not built yet", argv[0]);
}

const LpCommand lp_command_html = {.name = "html", .purpose = "", .help = "", .run = run};
