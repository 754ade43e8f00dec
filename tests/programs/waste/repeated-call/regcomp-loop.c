/* Counts the log records that match a filter. */
#include "../work.h"
#include <regex.h>

static int matches(const char *pattern, const char *text)
{
    static regex_t compiled;
#ifdef FIXED
    static const char *last;
    if (pattern != last)
        regcomp(&compiled, last = pattern, REG_EXTENDED | REG_NOSUB);
    return regexec(&compiled, text, 0, NULL, 0) == 0;
#else
    regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB); /* WASTE */
    int found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
#endif
}

static int is_failed_write(const char *record)
{
    return matches("(PUT|POST) /[a-z]+/item/[0-9]+ status=4[0-9]{2}", record);
}

int main(void)
{
    int count = 0;
    for (int i = 0; i < 1500; i++) {
        char record[96];
        make_record(record, i);
        count += is_failed_write(record);
    }
    printf("%d failed writes\n", count);
}
