/* Turns log records into one JSON array. */
#include "../work.h"

enum { RECORDS = 5000 };

struct text {
    char *start, *end;
};

static void append(struct text *text, const char *piece)
{
#ifdef FIXED
    text->end = stpcpy(text->end, piece);
#else
    strcat(text->start, piece); /* WASTE */
#endif
}

static void append_quoted(struct text *text, const char *value, int first)
{
    append(text, first ? "\"" : ",\"");
    append(text, value);
    append(text, "\"");
}

int main(void)
{
    struct text json;
    json.start = json.end = calloc(RECORDS, 100);
    append(&json, "[");
    for (int i = 0; i < RECORDS; i++) {
        char record[96];
        make_record(record, i);
        append_quoted(&json, record, i == 0);
    }
    append(&json, "]");
    printf("%u\n", checksum(0, json.start));
}
