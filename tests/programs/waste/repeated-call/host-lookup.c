/* Finds the address of the collector for each record. It sends nothing. */
#include "../work.h"
#include <netdb.h>

static unsigned collector_family(void)
{
    static unsigned family;
#ifdef FIXED
    if (family)
        return family;
#endif
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, *found;
    if (getaddrinfo("localhost", NULL, &wanted, &found) != 0) /* WASTE */
        return 0;
    family = found->ai_family;
    freeaddrinfo(found);
    return family;
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 1000; i++) {
        char record[96];
        make_record(record, i);
        sum = checksum(sum, record) + collector_family();
    }
    printf("%u\n", sum);
}
