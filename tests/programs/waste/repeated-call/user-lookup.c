/* Lists records with the name of their owner, of whom there are three. */
#include "../work.h"
#include <pwd.h>

static const char *owner(uid_t user)
{
#ifdef FIXED
    static char *names[3];
    if (!names[user])
        names[user] = strdup(getpwuid(user) ? getpwuid(user)->pw_name : "");
    return names[user];
#else
    struct passwd *entry = getpwuid(user); /* WASTE */
    return entry ? entry->pw_name : "";
#endif
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 2000; i++) {
        char record[96];
        make_record(record, i);
        sum = checksum(checksum(sum, record), owner(next_random() % 3));
    }
    printf("%u\n", sum);
}
