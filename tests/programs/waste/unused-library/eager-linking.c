/* A short-lived command that loads a large library for a feature which this run does not use.
 * The reports are of link-time dependencies; dlopen does the same work and needs no build flags. */
#include "../work.h"
#include <dlfcn.h>

static void *network_library(void)
{
    static void *library;
    if (!library)
        library = dlopen("libcurl.so.4", RTLD_NOW); /* WASTE */
    return library;
}

static void start_up(void)
{
#ifndef FIXED
    network_library();
#endif
}

int main(int argc, char **argv)
{
    start_up();
    if (argc > 1 && strcmp(argv[1], "--upload") == 0 && !network_library())
        return 1;
    printf("%u\n", checksum(0, make_log(500)));
}
