// iconv loads a gconv module, libm and libresolv use libc, and getpwuid goes through NSS. All of
// that is inside the C library.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -lm -lresolv
// calls: iconv_open 1
// calls: iconv 5
// calls: iconv_close 1
// calls: getpwuid 2
// calls: nan 3
// calls: inet_net_pton 4
// calls: malloc 0
// calls: strlen 0
// calls: __errno_location 0
// exit: 0
#include <arpa/inet.h>
#include <iconv.h>
#include <math.h>
#include <pwd.h>
#include <stddef.h>

static const char *volatile payload = "1";

int main(void)
{
    int good = 0;
    iconv_t converter = iconv_open("UTF-8", "KOI8-R");
    for (int i = 0; i < 5; i++) {
        char from[] = "\xc1", to[8], *in = from, *out = to;
        size_t left = 1, room = sizeof to;
        good += iconv(converter, &in, &left, &out, &room) == 0;
    }
    iconv_close(converter);
    for (int i = 0; i < 2; i++)
        good += getpwuid(0) != NULL;
    for (int i = 0; i < 3; i++)
        good += __builtin_isnan(nan(payload)) != 0;
    for (int i = 0; i < 4; i++)
        good += inet_net_pton(AF_INET, "127/8", &(struct in_addr){0}, 4) == 8;
    return good != 14;
}
