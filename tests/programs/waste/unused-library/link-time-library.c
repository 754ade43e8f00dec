/* A short command that is linked with a large library for a feature which this run does not use.
 * The waste is in how it is linked, so no line is marked.
 * link: -l:libcurl.so.4 */
#include "../work.h"
#include <dlfcn.h>

const char *curl_version(void);

static const char *network_version(void)
{
#ifdef FIXED
    const char *(*curl_version)(void) = dlsym(dlopen("libcurl.so.4", RTLD_NOW), "curl_version");
#endif
    return curl_version();
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--version") == 0)
        puts(network_version());
    printf("%u\n", checksum(0, make_log(500)));
}
